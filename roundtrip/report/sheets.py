"""A table as text: for a terminal, Markdown or LaTeX."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import pandas as pd
from rich.cells import cell_len

from roundtrip.report import terminal
from roundtrip.report.blocks import Table
from roundtrip.report.safe import printable

SUGGESTED_COMMAND = re.compile("`(roundtrip .+?)`")

_MOST_HEADINGS = 2
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&#!]|(?<!RS)@|(?<=\w):(?=//)|(?<=www)\.")
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{character: f"{{{character}}}" for character in "[]*"},  # after \\, these would be its arguments
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "–": "--",
        "−": "$-$",
        "²": r"\textsuperscript{2}",
    }
)


@dataclass(frozen=True)
class Sheet:
    """Every cell as one line of plain text."""

    headers: list[str]
    rows: list[list[str]]
    right: list[bool]

    @cached_property
    def widths(self) -> list[int]:
        return [max(map(cell_len, column)) for column in zip(self.headers, *self.rows, strict=True)]

    def width(self, headings: int = 0) -> int:
        """In a terminal, if so many columns become indented headings."""
        return sum(self.widths[headings:]) + 2 * (len(self.widths) - 1)


def sheet_of(table: Table) -> Sheet:
    columns, right = [], []
    for name, values in table.rows.items():
        form = table.formats.get(str(name))
        columns.append(["–" if pd.isna(value) else _one_line((form or _plain)(value)) for value in values.tolist()])
        right.append(form is not None or pd.api.types.is_numeric_dtype(values))
    return Sheet(
        [_one_line(name) for name in table.rows.columns], [list(row) for row in zip(*columns, strict=True)], right
    )


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else f"{value:.4g}" if isinstance(value, float) else str(value)


def _one_line(text: object) -> str:
    return printable(text).replace("\n", "↵").replace("\t", " ")


def print_blocks(blocks: Iterable[Table | str]) -> None:
    """Tables and paragraphs, with an empty line between them."""
    for place, block in enumerate(blocks):
        if place:
            terminal.say()
        if isinstance(block, str):
            print_paragraph(block)
        else:
            print_table(block)


def print_table(table: Table) -> None:
    if table.title:
        terminal.say(table.title, "bold")
    sheet = sheet_of(table)
    if sheet.rows:
        _print_sheet(sheet)
    else:
        terminal.say("Nothing to show.")
    if table.note and sheet.rows:
        print_paragraph(table.note, "dim")


def _print_sheet(sheet: Sheet) -> None:
    """Nothing wraps. Where the table is too wide, its first columns of names become headings over their rows."""
    screen = terminal.console()
    names = min(sheet.right.index(True), _MOST_HEADINGS) if True in sheet.right else 0
    headings = next((count for count in range(names) if sheet.width(count) <= screen.width), names)
    if not headings and sheet.width() > screen.width:
        screen.print(terminal.table(sheet.headers, sheet.rows, [at for at, right in enumerate(sheet.right) if right]))
        return
    widths = sheet.widths

    def lines(cells: Sequence[str], above: Sequence[str] = ()) -> Iterator[str]:
        yield from ("  " * at + cells[at] for at in range(headings) if cells[: at + 1] != above[: at + 1])
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        padded = [
            gap + cell if right else cell + gap for cell, gap, right in zip(cells, gaps, sheet.right, strict=True)
        ]
        yield ("  " * headings + "  ".join(padded[headings:])).rstrip()

    terminal.say("\n".join(lines(sheet.headers)), "bold")
    terminal.say("─" * min(sheet.width(headings), screen.width))
    terminal.say("\n".join(line for above, row in pairwise([[], *sheet.rows]) for line in lines(row, above)))


def print_paragraph(text: str, style: str = "", stderr: bool = False) -> None:
    """A suggested command stays on one line, so that it can be copied."""
    joined = SUGGESTED_COMMAND.sub(lambda found: found.group().replace(" ", "\0"), printable(text))
    lines = textwrap.fill(joined, terminal.console(stderr).width, break_on_hyphens=False, break_long_words=False)
    terminal.say(lines.replace("\0", " "), style, stderr)


def markdown(table: Table | str) -> str:
    if isinstance(table, str):
        return _markdown_text(table)
    sheet = sheet_of(table)
    header, *rows = ([_markdown_text(cell) for cell in row] for row in (sheet.headers, *sheet.rows))
    rule = ["---:" if right else ":---" for right in sheet.right]
    grid = "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
    parts = [table.title and f"### {_markdown_text(table.title)}", grid, _markdown_text(table.note)]
    return "\n\n".join(filter(None, parts))


def _markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _one_line(text))


def latex(table: Table | str) -> str:
    """Needs the booktabs package."""
    if isinstance(table, str):
        return _latex_text(table)
    sheet = sheet_of(table)
    header, *rows = (" & ".join(map(_latex_text, row)) + r" \\" for row in (sheet.headers, *sheet.rows))
    caption = _latex_text(". ".join(filter(None, [table.title, table.note])))
    columns = "".join("r" if right else "l" for right in sheet.right)
    opening = [r"\begin{table}", r"\centering", rf"\caption{{{caption}}}", rf"\begin{{tabular}}{{{columns}}}"]
    closing = [r"\bottomrule", r"\end{tabular}", r"\end{table}"]
    return "\n".join([*opening, r"\toprule", header, r"\midrule", *rows, *closing])


def _latex_text(text: str) -> str:
    return _one_line(text).replace("↵", " ").translate(_LATEX)
