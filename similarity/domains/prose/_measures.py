"""A cook's quantities, in one spelling. Only exact conversions are made: a cup is not 240 ml everywhere."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

_SPELLINGS: dict[tuple[str, int | Fraction], str] = {
    ("g", 1): "g gram grams gramme grammes",
    ("g", 1000): "kg kilo kilos kilogram kilograms",
    ("g", Fraction(1, 1000)): "mg milligram milligrams",
    ("ml", 1): "ml millilitre millilitres milliliter milliliters",
    ("ml", 10): "cl",
    ("ml", 100): "dl",
    ("ml", 1000): "l litre litres liter liters",
    ("oz", 1): "oz ounce ounces",
    ("oz", 16): "lb lbs pound pounds",
    ("tsp", 1): "tsp teaspoon teaspoons",
    ("tbsp", 1): "tbsp tablespoon tablespoons",
    ("cup", 1): "cup cups",
    ("pinch", 1): "pinch pinches",
}
_UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_VULGAR = "[¼-¾⅐-⅞]"
_NUMBER = (
    rf"(?:[0-9]{{1,4}} )?[0-9]{{1,3}}/[1-9][0-9]?|(?:[0-9]{{1,4}} ?)?{_VULGAR}"
    r"|[1-9][0-9]{0,2},[0-9]{3}|[0-9]{1,9}(?:[.,][0-9]{1,9})?"
)
MEASURE = re.compile(
    rf"(?<![\w.,/])({_NUMBER})(?: ?(?:-|–|to) ?({_NUMBER}))?(?![0-9/])(?: ?((?ai:{'|'.join(_UNITS)}))(?![\w'’]))?"
)


def read_measure(found: re.Match[str]) -> tuple[str, str]:
    """The amount or range of a `MEASURE`, and its base unit."""
    unit, factor = _UNITS.get((found[3] or "").lower(), ("", 1))
    return "-".join(_written(_value(number) * factor) for number in found.group(1, 2) if number), unit


def respell_measures(text: str) -> str:
    return MEASURE.sub(lambda found: " ".join(read_measure(found)).rstrip(), text)


def _value(number: str) -> Fraction:
    if re.fullmatch(r"[1-9][0-9]*,[0-9]{3}", number):
        return Fraction(number.replace(",", ""))
    spaced = re.sub(_VULGAR, lambda found: " " + unicodedata.normalize("NFKC", found.group()), number)
    return sum(map(Fraction, spaced.replace("\N{FRACTION SLASH}", "/").replace(",", ".").split()), Fraction())


def _written(value: Fraction) -> str:
    decimal = Decimal(value.numerator) / value.denominator
    return f"{decimal:f}" if decimal == value else str(value)
