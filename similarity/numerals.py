"""Reading numbers as people write them: in any script's digits, with any separators, and with words of scale."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

# Each pattern gives the powers of ten that it may stand for. The longer of two that begin alike comes first.
_SCALE_WORDS = {
    r"mil millones|mil milhões|mil milions": (9,),
    r"lakh crores?|लाख करोड़": (12,),
    r"hundred": (2,),
    r"thousands?|tausend|mille|mila|duizend|tusen|tys|tysi[ąę]c\w*|ribu|nghìn|ngàn|bin|тис\w*|тыс\w*": (3,),
    r"हज़ार|हजार|হাজার|ألف|ألفا|آلاف|هزار|ہزار|אלף": (3,),
    r"mil": (3, 6),
    r"lakhs?|lacs?|लाख|লাখ|লক্ষ|لاکھ": (5,),
    r"mill?i[oó]n\w*|mill[oó]n\w*|milh[ãõ]\w+|miljo\w+|milyon|mio|mln|mn|juta|triệu|м[иі]л[лиьі]+[оой]+н\w*|млн": (6,),
    r"मिलियन|مليون|ملايين|میلیون|מיליון": (6,),
    r"crores?|करोड़|কোটি|کروڑ": (7,),
    r"mill?[ij]ard\w*|milyar|miliar|mrd|mld|bn|bilh[ãõ]\w+|tỷ|tỉ|м[иі]л[лиь]+[ая]рд\w*|млрд": (9,),
    r"(?-i:billion)|अरब|बिलियन|مليار\w*|میلیارد|מיליארד": (9,),
    r"billions?": (9, 12),
    r"billionen|bill[oó]n\w*|biljo\w+|bilion\w*|trillions?|trilh[ãõ]\w+|triliun|trilyon|триллион\w*|трлн": (12,),
}
_SCALE_SIGNS = {
    "十": 1, "百": 2, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8, "兆": 12,
    "십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12,
    "พัน": 3, "หมื่น": 4, "แสน": 5, "ล้าน": 6,
}  # fmt: skip
# These may also be units, so they may stand for no scale at all.
_SCALE_LETTERS = {"k": (3, 0), "m": (6, 0), "b": (9, 0)}
# 千米 is a kilometre, and 百分 begins a percentage.
_SIGN = re.compile(rf"(?!千[米克瓦卡焦伏赫]|百分)(?:{'|'.join(_SCALE_SIGNS)})")
_SCALE = re.compile(
    rf"[^\S\n]?(?:[多余餘]?(?P<signs>(?:{_SIGN.pattern}){{1,3}})|(?P<word>{'|'.join(_SCALE_WORDS)})(?!\w))"
    r"|(?P<letter>[kmb])(?!\w)",
    re.IGNORECASE,
)
# Groups of three after one separator, then a fraction. Which mark means which differs between languages.
_NUMBER = re.compile(
    r"(\d(?:\d{0,2}([,.'’٬ \u00a0\u202f\u2009])\d{3}(?:\2\d{3})*(?!\d)|\d?(?:,\d\d){1,9},\d{3}(?!\d)|\d*))"
    r"(?:[.,٫．](\d+)(?![.,]?\d))?"
)
_CHAIN = re.compile(r"\d(?<![\d.,].)\d*([.,])(?:\d{1,2}|\d{4,})(?:\1\d+)+")
_INDIAN = re.compile(r"\d{1,2}(?:,\d\d)+,\d{3}")
_LONGEST_RANGE_WORD = 7
_MOST_DIGITS_JOINED = 20


class Numeral(NamedTuple):
    start: int
    end: int
    bare: Decimal
    """Its value without a word of scale: 3 for 3万."""
    values: tuple[Decimal, ...]
    """What it may stand for, the likeliest first."""
    powers: tuple[int, ...] = ()
    """The powers of ten that its word of scale may stand for."""


def numerals(text: str) -> list[Numeral]:
    """Each number that is written with digits. A date or a version, such as 24.12.2026, is several."""
    text = _CHAIN.sub(lambda chain: chain[0] if _INDIAN.fullmatch(chain[0]) else chain[0].replace(chain[1], "/"), text)
    found: list[Numeral] = []
    for numeral in _scaled_numbers(text):
        last = found[-1] if found else None
        gap = text[last.end : numeral.start] if last else ""
        if last and _continues(last, gap, numeral):
            found[-1] = _joined(last, numeral)
            continue
        if last and numeral.powers and not last.powers and len(gap) <= _LONGEST_RANGE_WORD:  # 2 to 3 million
            found[-1] = last._replace(values=(*last.values, *_shifted(last.bare, numeral.powers)))
        found.append(numeral)
    return found


def unmatched(wanted: Sequence[Numeral], found: Sequence[Numeral]) -> list[Numeral]:
    """The wanted numbers that have no partner of their own among those found."""
    left, spare = list(wanted), dict(enumerate(found))
    for readings in (_likeliest, _possible, _unscaled):
        places: dict[object, list[int]] = defaultdict(list)
        for at, numeral in spare.items():
            for reading in readings(numeral, False):
                places[reading].append(at)
        left = [each for each in left if not any(_take(places[reading], spare) for reading in readings(each, True))]
    return left


def _likeliest(numeral: Numeral, _is_wanted: bool) -> Sequence[object]:
    return numeral.values[:1]


def _possible(numeral: Numeral, _is_wanted: bool) -> Sequence[object]:
    return numeral.values


def _unscaled(numeral: Numeral, is_wanted: bool) -> Sequence[object]:
    """Where only one side has a word of scale, the other may have one that is not known here."""
    return [(numeral.bare, bool(numeral.powers) == is_wanted)]


def _take(places: list[int], spare: dict[int, Numeral]) -> bool:
    while places:
        if spare.pop(places.pop(), None) is not None:
            return True
    return False


def _scaled_numbers(text: str) -> Iterator[Numeral]:
    for number in _NUMBER.finditer(text):
        whole, fraction = _digits(number[1]), _digits(number[3] or "")
        could_be_fraction = number[2] in (",", ".") and number[1].count(number[2]) == 1 and not fraction
        if could_be_fraction and whole.startswith("0"):  # 0.125 has no thousands
            whole, fraction = whole[:-3], whole[-3:]
        bare = Decimal(f"{whole}.{fraction}")
        if scale := _SCALE.match(text, number.end()):
            powers = _powers(scale)
            values = _shifted(bare, powers)
            if could_be_fraction:  # 1.234 billion
                values += _shifted(bare, tuple(power - 3 for power in powers if power))
            yield Numeral(number.start(), scale.end(), bare, values, powers)
        else:
            yield Numeral(number.start(), number.end(), bare, (bare,))


def _powers(scale: re.Match[str]) -> tuple[int, ...]:
    if scale["letter"]:
        return _SCALE_LETTERS.get(scale["letter"].casefold(), (0,))
    if scale["signs"]:
        power = sum(_SCALE_SIGNS[sign] for sign in _SIGN.findall(scale["signs"]))
        return (power, 6) if scale["signs"] == "兆" else (power,)  # in mainland China it may be a million
    return next(powers for words, powers in _SCALE_WORDS.items() if re.fullmatch(words, scale["word"], re.IGNORECASE))


def _continues(last: Numeral, gap: str, numeral: Numeral) -> bool:
    """Whether the two are one number, as in 3万5000 and 1 lakh 20 thousand."""
    if not last.powers or 0 in last.powers or not (gap == "" or (gap == " " and numeral.powers)):
        return False
    power = (numeral.powers or (0,))[0]
    is_short = max(last.values[0], numeral.values[0]).adjusted() < _MOST_DIGITS_JOINED
    is_smaller = numeral.values[0].adjusted() < last.powers[0]
    return is_short and (is_smaller or (not gap and last.powers[0] < 4 <= power))


def _joined(last: Numeral, numeral: Numeral) -> Numeral:
    power, total = (numeral.powers or (0,))[0], last.values[0]
    if power > last.powers[0]:  # in 2千5百万, the 万 also scales the 2千
        below = total % 10_000
        total += below.scaleb(4 * (power // 4)) - below
    values = [total + numeral.values[0]]
    if not power and numeral.end - numeral.start == 1:  # in speech, 3万5 is 35,000
        values.append(total + numeral.bare.scaleb(last.powers[0] - 1))
    return Numeral(last.start, numeral.end, values[0], tuple(values), (power,))


def _shifted(value: Decimal, powers: tuple[int, ...]) -> tuple[Decimal, ...]:
    return tuple(Decimal(f"{value:f}e{power}") for power in powers)


def _digits(text: str) -> str:
    if not text or (text.isascii() and text.isdecimal()):
        return text
    return "".join(str(unicodedata.decimal(character)) for character in text if character.isdecimal())
