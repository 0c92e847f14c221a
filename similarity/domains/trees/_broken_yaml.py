"""Finding the lines to take out of broken YAML, by asking its parser how far it gets without them."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

import yaml

from similarity import Record
from similarity.domains._recovery import Budget
from similarity.domains.trees._tree import UNNAMED
from similarity.limits import check_depth

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_LINES_READ_AGAIN = 50
_KEY_OR_ITEM = re.compile(r":\s|^\s*-\s")


class _Failure(NamedTuple):
    """Where the parser stopped, and where the construct and the last scalar that it read began. Lines count from 0."""

    line: int
    context: int
    scalar: int
    resume: int
    """The line of a top-level key well above, from which a trial may start instead of reading all the text again."""


def without_bad_lines(text: str) -> tuple[str, list[Record]]:
    """The text with its bad lines left blank or made parents, and an opaque record for each of them."""
    pieces = text.split("\n")
    unprintable = {at: line for at, line in enumerate(pieces) if yaml.reader.Reader.NON_PRINTABLE.search(line)}
    lines = "\n".join("" if at in unprintable else line for at, line in enumerate(pieces)).splitlines(keepends=True)
    removed, budget = dict(unprintable), Budget(text)
    gaps: set[int] = set()
    failure = _first_failure(lines, {}, 0, budget)
    while failure:
        repairs = [dict.fromkeys(suspects, "\n") for suspects in _suspects(lines, failure)]
        repairs = [*_stand_in(lines, gaps, failure), *repairs]
        trials = [(repair, _first_failure(lines, repair, failure.resume, budget)) for repair in repairs]
        if budget.spent or not trials:
            # The rest is unread. It stays in the text, since the error may lie far into a long line.
            removed = dict(list(enumerate(lines))[failure.line :]) | removed
            break
        best, failure = max(trials, key=lambda trial: (trial[1].line if trial[1] else len(lines) + 1, -len(trial[0])))
        gaps = best.keys() - removed.keys()
        for at, line in best.items():
            removed.setdefault(at, lines[at])
            lines[at] = line
    return "".join(lines), [Record.opaque(line, at + 1) for at, line in sorted(removed.items()) if _has_content(line)]


def _stand_in(lines: list[str], gaps: set[int], failure: _Failure) -> Iterator[dict[int, str]]:
    """The repair that puts a parent in the line just taken out, for the indented lines below it."""
    if not gaps or (gap := max(gaps)) >= failure.line:
        return
    below = filter(_has_content, lines[gap + 1 :])
    inner = _indent(next(below, ""))
    if inner:
        sibling = next((line for line in below if _indent(line) < inner), "")
        parent = "-" if sibling.lstrip().startswith("- ") else f"{UNNAMED}:"
        yield {gap: f"{' ' * _indent(sibling)}{parent}\n"}


def events_until_error(text: str) -> Iterator[Any]:
    """The parser's events. At an error, whatever is still open is ended."""
    depth, mark = 0, None
    try:
        for event in yaml.parse(text, LOADER):
            depth, mark = depth + _nesting(event), event.end_mark
            yield event
    except yaml.YAMLError:
        for _ in range(2 * depth):  # a mapping may be waiting for a value, which takes one of these
            yield yaml.CollectionEndEvent(mark, mark)


def _nesting(event: object) -> int:
    return isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)


def _first_failure(lines: list[str], repair: dict[int, str], start: int, budget: Budget) -> _Failure | None:
    rest = lines[start:]
    for at, replacement in repair.items():
        if at >= start:
            rest[at - start] = replacement
    text = "".join(rest)
    depth = scalar = read = 0
    keys = [0]
    try:
        for event in yaml.parse(text, LOADER):
            check_depth((depth := depth + _nesting(event)) - 1)
            if isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
                scalar, read = event.start_mark.line, event.end_mark.index
                if depth == 1 and not event.start_mark.column:
                    keys.append(scalar)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else scalar
        read = error.problem_mark.index if error.problem_mark else len(text)
        if line >= len(rest) and "flow" in (error.context or ""):
            return None  # the file is cut off inside brackets, and what they hold so far is sound
        context = error.context_mark.line if error.context_mark else line
        resume = next((key for key in reversed(keys) if key < scalar - _LINES_READ_AGAIN), 0)
        return _Failure(start + line, start + context, start + scalar, start + resume)
    finally:
        budget.spend(read + len(text) // 100)  # copying the text is far quicker than parsing it
    return None


def _suspects(lines: list[str], failure: _Failure) -> list[set[int]]:
    """The sets of lines that could be to blame. The parser often stops only at the sound line after a bad one."""

    def run(places: range, belongs: Callable[[str], bool]) -> list[int]:
        return list(takewhile(lambda at: belongs(lines[at]), (at for at in places if _has_content(lines[at]))))

    here = min(failure.line, len(lines) - 1)
    indent, above, below = _indent(lines[here]), range(here - 1, -1, -1), range(here, len(lines))
    suspects = [
        [here],
        [failure.context],
        [failure.scalar],
        run(above, lambda _: True)[:1],
        run(above, lambda line: not _KEY_OR_ITEM.search(line)),
        # Lines whose parent is lost, on either side.
        run(above, lambda line: _indent(line) > indent),
        run(below, lambda line: _indent(line) >= indent) if _indent(lines[failure.scalar]) < indent else [],
    ]
    kept = (tuple(at for at in each if at < len(lines) and lines[at].strip()) for each in suspects)
    return [set(each) for each in dict.fromkeys(kept) if each]


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
