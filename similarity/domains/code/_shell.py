"""Shell commands, as they appear in recipes and build steps."""

import re

_QUOTED = r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?"""
_WORD = re.compile(rf"""(?:[^\s"'\\]++|\\.?|{_QUOTED})++""", re.DOTALL)
# A redirection keeps its descriptor, as in 2>&1. Brackets are kept whole, since $(...) may be make's.
_OPERATOR = r"&&|\|[|&]?|;;?|[0-9&]?>[>&|]?"
_WORD_OR_OPERATOR = re.compile(
    rf"""{_OPERATOR}|(?:[^\s"'\\&|;>(]++|&(?![&>])|\([^\s()"']*+\)?|\\.?|{_QUOTED})++""", re.DOTALL
)
_LITERAL = re.compile(r"""\\.|"([^"\\$`]*+)"|'([^'"\\$`]*+)'|""" + _QUOTED, re.DOTALL)
_NEEDS_NO_QUOTES = re.compile(r"[\w./:@%+,-]+")


def words(command: str) -> list[str]:
    """Split at white space outside quotes. The quotes stay."""
    return _WORD.findall(command) if _has_quoting(command) else command.split()


def shell_words(command: str) -> list[str]:
    """Words and operators, the same however they are spaced, and however text that expands nothing is quoted."""
    found = _WORD_OR_OPERATOR.findall(command)
    if not _has_quoting(command):
        return found
    return [_LITERAL.sub(_requoted, word) if _has_quoting(word) and word[:2] != "<<" else word for word in found]


def _has_quoting(text: str) -> bool:
    return '"' in text or "'" in text or "\\" in text


def _requoted(match: re.Match[str]) -> str:
    text = match[1] if match[2] is None else match[2]
    if text is None:
        return match[0]
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else f'"{text}"'
