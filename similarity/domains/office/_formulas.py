"""Cell addresses, and formulas in one spelling."""

import re
from functools import lru_cache

_TOKEN = re.compile(
    r"""'(?P<sheet>(?![A-Z]{1,3}[0-9]+'|[RC][0-9RC]*')[^\W\d]\w*+)'(?=!)  # a name that needs no quotes
    |(?P<kept>"(?:[^"]|"")*+"|'(?:[^']|'')*+'|\[(?:'.|[^\[\]])*+\])
    |(?<![\w.$])(?:
        (?P<reference>\$?[A-Z]{1,3}\$?[0-9]{1,7}|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?[0-9]{1,7}:\$?[0-9]{1,7})(?![\w.(!\[])
        |(?P<function>[A-Z][\w.]*+)(?=\()
    )
    # Between two references a space is an operator, so only that around other operators is dropped.
    |(?<=[-+*/^&=<>,(])\s++|(?<!\s)\s++(?=[-+*/^&=<>,)])""",
    re.VERBOSE | re.IGNORECASE,
)
_COORDINATE = re.compile(r"(\$?)(?:([A-Z]+)|([0-9]+))")
_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


@lru_cache(maxsize=20_000)
def column_letters(number: int) -> str:
    return "" if number <= 0 else column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26)


@lru_cache(maxsize=20_000)
def column_number(letters: str) -> int:
    return column_number(letters[:-1]) * 26 + ord(letters[-1]) - ord("A") + 1 if letters else 0


def position(address: str) -> tuple[int, int] | None:
    """The row and the column, from 1."""
    found = _ADDRESS.fullmatch(address)
    return (int(found[2]), column_number(found[1])) if found else None


def plain_formula(formula: str, rows: int = 0, columns: int = 0) -> str:
    """A formula as Excel would show it, with its relative references moved by so many rows and columns."""

    def moved(coordinate: re.Match[str]) -> str:
        fixed, letters, digits = coordinate.groups()
        if fixed:
            return coordinate[0]
        return column_letters(column_number(letters) + columns) if letters else str(int(digits) + rows)

    def respelt(token: re.Match[str]) -> str:
        if token["reference"]:
            return _COORDINATE.sub(moved, token[0].upper()) if rows or columns else token[0].upper()
        return token["sheet"] or token["kept"] or (token["function"] or "").upper()

    return "=" + _TOKEN.sub(respelt, formula.strip())
