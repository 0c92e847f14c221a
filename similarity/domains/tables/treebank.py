"""Dependency treebanks in CoNLL-U."""

import re
from collections.abc import Iterator, Mapping

from similarity import Prose, Record, domain
from similarity.domains._errors import rejected
from similarity.spellings import TRAILING_SPACES, replacing

_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "features", "head", "relation", "enhanced", "misc")
_HEAD = _COLUMNS.index("head")
_ID = re.compile(r"[0-9]{1,6}(?:[-.][0-9]{1,6})?")
_HEADING = "heading"

_Line = tuple[int, str]


@domain(
    "treebank",
    version="2",
    extensions=[".conllu"],
    ordered=True,
    order="counts, except among a sentence's comments",
    free=[
        TRAILING_SPACES,
        replacing("extra blank lines", r"\n\n", "\n\n\n"),
        replacing("no spaces in attributes", r"^# (sent_id|text) = ", r"#\1="),
        replacing("order of features", r"(?<=\t)(\w+=\w+)\|(\w+=\w+)(?=\t)", r"\2|\1"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Sentences (id, text) and their attributes; words with every column, heads resolved; multiword tokens."""
    block: list[_Line] = []
    for number, raw in enumerate([*text.split("\n"), ""], 1):
        line = raw.strip()
        # Where a blank line is lost, the next sentence still begins at its comments.
        runs_on = line.startswith("#") and bool(block) and bool(_cells(block[-1][1]))
        if block and (runs_on or not line):
            yield from _sentence(block, runs_on)
            block = []
        if line:
            block.append((number, line))


def _cells(line: str) -> list[str]:
    if not line[0].isdigit():
        return []
    cells = list(map(str.strip, line.split("\t"))) if "\t" in line else line.split()
    return cells if len(cells) == len(_COLUMNS) and _ID.fullmatch(cells[0]) else []


def _sentence(block: list[_Line], runs_on: bool) -> Iterator[Record]:
    rows = {number: cells for number, line in block if (cells := _cells(line))}
    names = _names(list(rows.values()))
    sentence: dict[str, object] = {}
    if runs_on:
        yield Record.error("a sentence has no blank line after it", block[-1][0])
    if irregular := _irregular_ids([cells[0] for cells in rows.values()]):
        sentence["ids out of sequence"] = irregular
        yield Record.error("a sentence's ids are out of sequence", block[0][0])
    records = []
    for number, line in block:
        if row := rows.get(number):
            if "\t" not in line:
                yield Record.error("the columns are not parted by tabs", number)
            if row[_HEAD] not in names and row[_HEAD] != "_":
                yield Record.error("a head names no word", number)
            records.append(_token(row, names, number, tabbed="\t" in line))
            continue
        if not line.startswith("#"):
            records += rejected(line, number, "a comment or ten columns")
            continue
        name, equals, value = map(str.strip, line[1:].partition("="))
        if equals and name in ("sent_id", "text") and name not in sentence:
            sentence[name] = Prose(value) if name == "text" else value
        elif equals and " " not in name.removeprefix("newdoc ").removeprefix("newpar "):
            fields = {"name": name, "value": Prose(value) if " " in value else value}
            records.append(Record("attribute", fields, name, 0.5, number, tie=_HEADING))
        else:
            records.append(Record("comment", {"text": Prose(line[1:])}, weight=0.5, line=number, tie=_HEADING))
    if rows or sentence:
        yield Record("sentence", sentence, sentence.get("sent_id"), line=block[0][0], tie=_HEADING)
    yield from records


def _names(rows: list[list[str]]) -> dict[str, str]:
    """An id is a position, so a word is referred to by its form, and which of that form it is."""
    seen: dict[str, int] = {}
    names = {"0": "(root)"}
    for cells in rows:
        id_, form = cells[0], cells[1]
        if "-" not in id_:
            count = seen[form] = seen.get(form, 0) + 1
            names.setdefault(id_, form if count == 1 else f"{form} ({count})")
    return names


def _irregular_ids(ids: list[str]) -> list[str]:
    irregular, word, empty = [], 0, 0
    for id_ in ids:
        if "-" in id_:
            regular = id_.startswith(f"{word + 1}-")
        elif "." in id_:
            empty += 1
            regular = id_ == f"{word}.{empty}"
        else:
            regular, word, empty = id_ == str(word + 1), int(id_), 0
        if not regular:
            irregular.append(id_)
    return irregular


def _token(cells: list[str], names: Mapping[str, str], line: int, tabbed: bool) -> Record:
    def word(id_: str) -> str:
        return names.get(id_, f"(no word {id_})")

    fields = {column: cell for column, cell in zip(_COLUMNS, cells, strict=True) if cell != "_"}
    del fields["id"]
    if "head" in fields:
        fields["head"] = word(fields["head"])
    if "enhanced" in fields:
        edges = []
        for edge in fields["enhanced"].split("|"):
            head, _, relation = edge.partition(":")
            edges.append(f"{word(head)}:{relation}")
        fields["enhanced"] = "|".join(sorted(edges))
    for column in ("features", "misc"):
        if "|" in fields.get(column, ""):
            fields[column] = "|".join(sorted(fields[column].split("|")))
    if not tabbed:
        fields["separator"] = "spaces"
    if "-" in cells[0]:
        fields["spans"] = " to ".join(map(word, cells[0].split("-")))
        return Record("multiword token", fields, line=line)
    return Record("empty node" if "." in cells[0] else "word", fields, line=line)
