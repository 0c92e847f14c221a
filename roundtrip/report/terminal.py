"""Printing to a terminal or a pipe. No text that passes through here is read as markup."""

import shutil
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from roundtrip.report.safe import printable


def console(stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else shutil.get_terminal_size().columns
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=width)


def say(text: object = "", style: str = "", stderr: bool = False) -> None:
    """One line, which is left to the terminal to wrap, so that a path or a command in it can be copied."""
    console(stderr).print(Text(printable(text), style), soft_wrap=True)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], right: Iterable[int] = ()) -> Table:
    """`right` are the indices of the columns of numbers."""
    numbers = set(right)
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(headers):
        is_number = index in numbers
        result.add_column(
            Text(printable(header)), justify="right" if is_number else "left", overflow="fold", no_wrap=is_number
        )
    for row in rows:
        result.add_row(*(cell if isinstance(cell, Text) else Text(printable(cell)) for cell in row))
    return result


def points(score: float | None, decimals: int = 1) -> str:
    """A score of 0 to 1 as 0 to 100. Only a perfect one shows as 100."""
    if score is None or score != score:
        return "–"
    return f"{100 * score if score >= 1 else min(100 * score, 100 - 10**-decimals):.{decimals}f}"


def percent(share: float) -> str:
    return f"{points(share, 1 if 0.99 < share < 1 or 0 < share < 0.01 else 0)}%"


def dollars(amount: float | None) -> str:
    if amount is None or amount != amount:
        return "unknown"
    return f"${amount:,.2f}" if amount >= 1 or amount == 0 else f"${amount:.4f}"
