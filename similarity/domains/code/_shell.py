"""Shell commands, as they appear in recipes and build steps."""

import re

_WORD = re.compile(r"""(?:[^\s"'\\]++|\\.?|"(?:[^"\\]|\\.)*+"?|'[^']*+'?)++""", re.DOTALL)
_LINE_LENGTH = 60


def words(command: str) -> list[str]:
    """Split at white space outside quotes. The quotes stay."""
    return _WORD.findall(command)


def tidy(command: str) -> str:
    return " ".join(words(command))


def weight_of(code: str) -> float:
    """One for a line's worth of code or less, and more in proportion."""
    return max(1.0, len(code) / _LINE_LENGTH)
