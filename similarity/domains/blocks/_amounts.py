"""Amounts in a Ledger or hledger journal: reading them, and writing each in one way."""

import re
from dataclasses import dataclass, field
from decimal import Context, Decimal
from typing import NamedTuple

_LONGEST = 120
# Wide enough that no sum or product of amounts is ever rounded.
EXACT = Context(prec=8 * _LONGEST)

_COMMODITY = r'"[^"]+"|[^\s\d"+\-.,;@=*/(){}\[\]]++'
_DIGITS = r"[0-9]++(?:[.,][0-9]++| [0-9]{3}(?![0-9]))*+[.,]?|[.,][0-9]++"
_AMOUNT = re.compile(rf"([+-]?) ?(?:({_COMMODITY}) ?)?([+-]?)({_DIGITS})([eE][+-]?[0-9]{{1,2}})? ?({_COMMODITY})?")


class Amount(NamedTuple):
    number: Decimal
    commodity: str

    def times(self, factor: Decimal) -> "Amount":
        return Amount(EXACT.multiply(self.number, factor), self.commodity)

    def __str__(self) -> str:
        whole, _, fraction = f"{self.number or 0:f}".partition(".")
        fraction = fraction.rstrip("0")
        number = f"{whole}.{fraction.ljust(2, '0')}" if fraction else whole
        return f"{number} {self.commodity}".strip()


@dataclass
class Notation:
    """What a journal has shown so far about how its amounts are written."""

    default_commodity: str = ""
    decimal_mark: str = ""
    decimal_marks: dict[str, str] = field(default_factory=dict)

    def read(self, text: str, *, bare: bool = False) -> Amount | None:
        """The amount, if the text is one. With `bare`, a lone number does not take the default commodity."""
        if not (parts := _parts(text)):
            return None
        sign, digits, exponent, commodity = parts
        commodity = commodity or ("" if bare else self.default_commodity)
        mark = _decimal_mark(digits, self.decimal_mark or self.decimal_marks.get(commodity, ""))
        whole, _, fraction = digits.rpartition(mark) if mark else (digits, "", "")
        if " " in fraction or (mark and mark in whole):
            return None
        if mark and len(fraction) != 3:  # beyond doubt, so it settles later amounts, as it does in Ledger
            self.decimal_marks.setdefault(commodity, mark)
        if not whole.isdigit():
            whole = whole.replace(".", "").replace(",", "").replace(" ", "")
        return Amount(Decimal(f"{sign}0{whole}.{fraction}{exponent}"), commodity)

    def learn(self, sample: str, *, default: bool = False) -> None:
        """Take a commodity's decimal mark from a sample such as `1.000,00 EUR`."""
        if parts := _parts(sample):
            _, digits, _, commodity = parts
            self.decimal_marks[commodity] = _decimal_mark(digits, "")
            if default:
                self.default_commodity = commodity


def _parts(text: str) -> tuple[str, str, str, str] | None:
    match = _AMOUNT.fullmatch(text) if len(text) <= _LONGEST else None
    if not match:
        return None
    sign, before, inner_sign, digits, exponent, after = match.groups("")
    if (sign and inner_sign) or (before and after):
        return None
    return sign or inner_sign, digits, exponent, (before or after).strip('"')


def _decimal_mark(digits: str, declared: str) -> str:
    """The mark before the fraction, if any. Only one mark before three digits is in doubt: `1,000` or `1.000`."""
    points, commas = digits.count("."), digits.count(",")
    if points and commas:
        return max(".,", key=digits.rfind)
    if points + commas != 1:
        return ""
    mark = "." if points else ","
    whole, _, fraction = digits.partition(mark)
    in_doubt = len(fraction) == 3 and whole.strip("0")
    return "" if in_doubt and mark != (declared or ".") else mark
