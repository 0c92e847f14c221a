"""Job boards: postings that open with `[ID] Title` and go on in `Label: value` lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from similarity import Prose, Record, domain
from similarity.domains.blocks._banners import LONGER_RULES, RULES, banner_records, is_rule, labelled
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_OPENING = re.compile(r"\[([A-Za-z]{0,12}[-_]?\d[\w-]*)\](.*)")
_AMOUNT = re.compile(r"(?<![\d.,])(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?(?![\d,])")
_JOINER = re.compile(r" ?([-/]) ?")
_ISO_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DATE_SPELLINGS = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")

_DATES = frozenset({"posted", "closes", "deadline"})
_PROSE = frozenset({"description", "summary", "notes", "requirements", "responsibilities", "benefits"})
_KNOWN = _DATES | _PROSE | {"company", "location", "type", "salary", "skills"}


@dataclass
class _Posting:
    id: str
    line: int
    entries: list[tuple[str, list[str]]] = field(default_factory=list)


@domain(
    "jobboard",
    free=[
        INDENTATION,
        TRAILING_SPACES,
        LONGER_RULES,
        replacing("no thousands separator", r"^(Salary: \D?\d+),(\d{3})\b(?!,)", r"\1\2"),
    ],
    ignores=[RULES],
)
def parse(text: str) -> Iterator[Record]:
    """Postings by id: title, company, location, type, salary, skills, dates and any other label; header lines."""
    postings: list[_Posting] = []
    posting, after_gap = None, False
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := " ".join(raw.split())):
            after_gap = True
            continue
        pair = labelled(line)
        if opening := _OPENING.match(line):
            posting = _Posting(opening[1], number, [("title", [opening[2].strip()])])
            postings.append(posting)
        # After a blank line, an unfamiliar line is the board's own, such as a total or a footer.
        elif posting is None or is_rule(line) or (after_gap and not (pair and pair[0] in _KNOWN)):
            posting = None
            yield from banner_records(line, number)
        elif pair:
            posting.entries.append((pair[0], [pair[1]]))
        else:
            posting.entries[-1][1].append(line)
        after_gap = False
    yield from map(_record, postings)


def _record(posting: _Posting) -> Record:
    fields: dict[str, object] = {"id": posting.id}
    for place, (label, lines) in enumerate(posting.entries):
        fields[f"{label} #{place}" if label in fields else label] = _value(label, " ".join(lines).strip())
    return Record("posting", fields, key=posting.id, line=posting.line)


def _value(label: str, text: str) -> object:
    if label == "skills":
        return sorted(map(str.strip, text.split(",")))
    if label == "salary":
        return "".join(_JOINER.split(_AMOUNT.sub(_plain_amount, text)))
    if label in _DATES:
        return _date(text)
    return Prose(text) if label in _PROSE else text


def _plain_amount(amount: re.Match[str]) -> str:
    whole, fraction = amount[1].replace(",", ""), amount[2] or ""
    if len(fraction) == 3:  # 52.000 may well be fifty-two thousand
        return f"{whole}.{fraction}"
    return f"{whole}.{fraction.rstrip('0')}".removesuffix(".")


def _date(text: str) -> str:
    """The ISO date for a spelling that has one reading. 03/04/2024 has two, and stays as it is."""
    if _ISO_DATE.fullmatch(text):
        return text
    for spelling in _DATE_SPELLINGS:
        try:
            return datetime.strptime(text, spelling).date().isoformat()
        except ValueError:
            continue
    return text
