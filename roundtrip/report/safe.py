"""Documents and replies are hostile text. These keep them text."""

import json
import re
from functools import cache

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# An escaped backslash is matched too, so that the letter after it is not taken for an escape.
_JSON_ESCAPE = re.compile(r"\\(?:[\\bfr]|u00[01].)")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def printable(text: object) -> str:
    """Show control characters instead of letting a terminal obey them."""
    return _CONTROL.sub(lambda found: found.group().encode("unicode_escape").decode(), str(text))


def printable_json(value: object) -> str:
    """JSON in which every string is printable. Two passes over the text are far quicker than a visit to each string."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False, ensure_ascii=False, check_circular=False)
    text = _JSON_ESCAPE.sub(lambda found: _printable_in_json(found.group()), text)
    return _CONTROL.sub(lambda found: _printable_in_json(found.group()), text)


@cache
def _printable_in_json(spelling: str) -> str:
    return json.dumps(printable(json.loads(f'"{spelling}"')))[1:-1]


def spreadsheet_cell(value: object) -> object:
    """Keep a spreadsheet from taking text for a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
