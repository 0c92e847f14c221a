"""Reading the values that every format has."""

import re
from decimal import Decimal

# No leading zeros, which mark an id; a short exponent, since Decimal hashes a huge one slowly or not at all.
_NUMBER = re.compile(r"[+-]?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?")
_PADDED_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?")


def number_or_text(text: str) -> Decimal | str:
    """For a value that may be anything: `2` equals `2.0`, while `007` is an id and stays text."""
    return Decimal(text) if _NUMBER.fullmatch(text) else text


def quantity(text: str) -> Decimal | str:
    """For a value that the format defines as a number, so that `007` is 7. Anything else stays text."""
    return Decimal(text) if _PADDED_NUMBER.fullmatch(text) else text
