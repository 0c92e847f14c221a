"""New values and names. Each keeps the shape of the old one, so that it suits fixed columns and typed fields."""

import re
from collections.abc import Iterable

from roundtrip.relay.targeted.chance import Chance

_LAST_DIGITS = re.compile(r"[0-9]{1,2}(?=[^0-9]*\Z)")
# Two digits stay within their range, so that a month, an hour, a day or a minute is still one.
_RANGES = ((1, 12), (13, 23), (24, 28), (29, 59), (60, 99))
_LAST_DAY = 31
_LAST_LETTERS = re.compile(r"[^\W\d_]{3,}(?=[\d_]*\Z)")
_CONSONANTS, _VOWELS = "bdlmnrstvz", "aeiou"


def other_number(token: str, chance: Chance) -> str | None:
    """The token with other last digits, or None if it has no digit."""
    if (found := _LAST_DIGITS.search(token)) is None:
        return None
    old, head = int(found[0]), token[: found.start()]
    if len(found[0]) == 1:
        low, high = 1, 9
    elif _RANGES[2][0] <= old <= _LAST_DAY:
        low, high = _RANGES[2]
    else:
        low, high = next(each for each in _RANGES if old <= each[1])
    if len(found[0]) == 2 and old >= 10 and head in ("", "-"):
        low = max(low, 10)  # or it would gain a leading zero
    new = chance.pick([each for each in range(low, high + 1) if each != old], "number", token)
    return f"{head}{new:0{len(found[0])}}{token[found.end() :]}"


def other_word(word: str, peers: Iterable[str], chance: Chance) -> str:
    """Another word that the same field has elsewhere, which keeps to the document's language, or an invented one."""
    fitting = (
        peer
        for peer in peers
        if peer.isascii() == word.isascii()
        and _case_of(peer) == _case_of(word)
        and 0 <= len(peer) - len(word) <= 2
        and word.casefold() not in peer.casefold()
        and peer.casefold() not in word.casefold()
    )
    return min(fitting, key=lambda peer: chance.number(word, peer), default=None) or other_name(word, chance)


def _case_of(word: str) -> tuple[bool, bool]:
    return word.isupper(), word.islower()


def other_name(name: str, chance: Chance) -> str:
    """The name with invented syllables for its last letters, as "wash_kolu" for "wash_tank"."""
    found = _LAST_LETTERS.search(name)
    start, end = found.span() if found else (0, len(name))
    letters = (chance.pick(_VOWELS if at % 2 else _CONSONANTS, "name", name, at) for at in range(end - start))
    cased = (new.upper() if old.isupper() else new for old, new in zip(name[start:end], letters, strict=True))
    return name[:start] + "".join(cased) + name[end:]
