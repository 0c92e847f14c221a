"""Shell commands, as they appear in recipes and build steps."""

import re

_WORD = re.compile(r"""(?:[^\s"'\\]++|\\.?|"(?:[^"\\]|\\.)*+"?|'[^']*+'?)++""", re.DOTALL)


def words(command: str) -> list[str]:
    """Split at white space outside quotes. The quotes stay."""
    return _WORD.findall(command)


def tidy(command: str) -> str:
    return " ".join(words(command))
