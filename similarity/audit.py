"""Whether a parser can be trusted: does every change cost, and is every declared spelling free?"""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from similarity.binary_changes import audited_size, binary_changes
from similarity.comparison import compare_in, parse_seed
from similarity.documents import AnyDocument, normalise
from similarity.errors import ParserError
from similarity.records import OPAQUE
from similarity.registry import Domain
from similarity.spellings import ALWAYS_FREE, Ignored

MOST_OPAQUE = 0.2

# Each change scores the whole document again, so a larger one gets fewer.
_CHARACTERS_SCORED = 4_000_000
_FEWEST_SAMPLED, _MOST_SAMPLED = 5, 1000

_TARGETS = {"number": re.compile(r"[0-9]+"), "word": re.compile(r"[^\W\d_]+"), "line": re.compile(r"\S(?:.*\S)?")}


@dataclass(frozen=True)
class Finding:
    problem: Literal["blind spot", "false alarm", "crash"]
    file: str
    line: int | None
    detail: str


@dataclass
class Audit:
    opaque_share: float
    changes: int = 0
    spellings: int = 0
    sampled: bool = False
    findings: list[Finding] = field(default_factory=list)
    ignored: Counter[Ignored] = field(default_factory=Counter)
    """How many free changes each of the domain's declarations excused."""

    @property
    def passed(self) -> bool:
        return not self.findings and self.opaque_share <= MOST_OPAQUE


def audit(domain: Domain, document: AnyDocument, sample: int | None = None) -> Audit:
    """Change each number, word and line of a valid document in turn: at most `sample` of each, in each file."""
    document = {name: each if isinstance(each, bytes) else normalise(each) for name, each in document.items()}
    records = [record for records in parse_seed(domain, document).values() for record in records]
    size = sum(audited_size(each) if isinstance(each, bytes) else len(each) for each in document.values())
    sample = sample or max(min(_MOST_SAMPLED, _CHARACTERS_SCORED // (size or 1) // len(document)), _FEWEST_SAMPLED)
    opaque = math.fsum(record.weight for record in records if record.kind == OPAQUE)
    report = Audit(opaque / math.fsum(record.weight for record in records))
    for name, content in document.items():
        if isinstance(content, bytes):
            _try_binary_changes(report, domain, document, name, content, sample)
        else:
            _try_changes(report, domain, document, name, content, sample)
        _try_spellings(report, domain, document, name)
    report.findings.sort(key=lambda finding: (finding.file, finding.line or 0))
    return report


def _try_changes(report: Audit, domain: Domain, document: AnyDocument, name: str, text: str, sample: int) -> None:
    excused = {ignored: ignored.spans(text) for ignored in domain.ignores}
    for (start, end), replacement, detail in _changes(report, text, sample):
        report.changes += 1
        line = text.count("\n", 0, start) + 1
        # A deleted line takes its line end along: a blank line left behind could be what is noticed.
        rest = text[end:] if replacement else text[end:].partition("\n")[2]
        head = text[:start] if replacement else text[: text.rfind("\n", 0, start) + 1]
        try:
            score = compare_in(domain, document, {**document, name: head + replacement + rest}).score
        except ParserError as error:
            report.findings.append(Finding("crash", name, line, f"{detail}: {error}"))
            continue
        if score < 1:
            continue
        reasons = [each for each, spans in excused.items() if any(a <= start and end <= b for a, b in spans)]
        if reasons:
            report.ignored[reasons[0]] += 1
        else:
            report.findings.append(Finding("blind spot", name, line, f"{detail} costs nothing"))


def _try_binary_changes(
    report: Audit, domain: Domain, document: AnyDocument, name: str, data: bytes, sample: int
) -> None:
    changes, sampled = binary_changes(data, domain.ignores, sample, _another)
    report.sampled |= sampled
    for content, detail, excuse in changes:
        report.changes += 1
        try:
            score = compare_in(domain, document, {**document, name: content}).score
        except ParserError as error:
            report.findings.append(Finding("crash", name, None, f"{detail}: {error}"))
            continue
        if score == 1 and excuse:
            report.ignored[excuse] += 1
        elif score == 1:
            report.findings.append(Finding("blind spot", name, None, f"{detail} costs nothing"))


def _changes(report: Audit, text: str, sample: int) -> Iterator[tuple[tuple[int, int], str, str]]:
    chooser = random.Random(0)
    for target, pattern in _TARGETS.items():
        matches = list(pattern.finditer(text))
        if len(matches) > sample:
            matches, report.sampled = chooser.sample(matches, sample), True
        for match in matches:
            old = match.group()
            if target == "line":
                yield match.span(), "", f"deleting the line '{old[:50]}'"
            else:
                new = old[:-1] + _another(old[-1])
                yield match.span(), new, f"changing '{old[-30:]}' to '{new[-30:]}'"


def _another(character: str) -> str:
    """A different digit or letter, so that the change keeps its width and its case."""
    if character.isascii() and character.isdigit():
        return "8" if character == "9" else str(int(character) + 1)
    letter = "j" if character.lower() == "q" else "q"
    return letter.upper() if character.isupper() else letter


def _try_spellings(report: Audit, domain: Domain, document: AnyDocument, name: str) -> None:
    for spelling in domain.free if domain.binary else (*ALWAYS_FREE, *domain.free):
        report.spellings += 1
        try:
            result = compare_in(domain, document, {**document, name: spelling.rewrite(document[name])})
        except Exception as error:  # the rewrite is the author's code too
            report.findings.append(Finding("crash", name, None, f"{spelling.name}: {error}"))
            continue
        if result.differences:
            first = result.differences[0]
            cause = result.error or f"{first.kind} {first.change}"
            detail = f"{spelling.name} should be free, but scores {100 * result.score:.1f} ({cause})"
            report.findings.append(Finding("false alarm", name, first.line, detail))
