"""Documents and replies are hostile text. These keep them text."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def printable(text: object) -> str:
    """Show control characters instead of letting a terminal obey them."""
    return _CONTROL.sub(lambda found: found.group().encode("unicode_escape").decode(), str(text))


def printable_data(value: object) -> object:
    """The same for every string among the values of lists and dictionaries."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, dict):
        return {key: printable_data(item) for key, item in value.items()}
    return list(map(printable_data, value)) if isinstance(value, list | tuple) else value


def spreadsheet_cell(value: object) -> object:
    """Keep a spreadsheet from taking text for a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
