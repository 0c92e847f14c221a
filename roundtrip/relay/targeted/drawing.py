"""Drawing an edit, and wording its inverse once the forward step is known. Both parse, so they run in a worker."""

import re
from collections.abc import Callable, Iterator, Sequence

from roundtrip.relay.targeted import edits
from roundtrip.relay.targeted.arranging import moves, removals, swaps
from roundtrip.relay.targeted.chance import Chance
from roundtrip.relay.targeted.edits import Change, TargetedEdit, Wording, instruction
from roundtrip.relay.targeted.reading import Reading, atoms
from roundtrip.relay.targeted.source import Source
from roundtrip.relay.targeted.targets import Targets
from roundtrip.relay.targeted.values import renamings, value_changes
from similarity.documents import Document
from similarity.registry import Domain

_MOST_VALUES = (3, 4, 5)
_QUOTE = re.compile("“(.*?)”")


def _one_at_a_time(draw: Callable[[Source], Iterator[Change]]) -> Callable[[Source], Iterator[list[Change]]]:
    return lambda source: ([change] for change in draw(source))


def _several_values(source: Source) -> Iterator[list[Change]]:
    wanted, chosen = source.chance.pick(_MOST_VALUES, "values"), list[Change]()
    for change in value_changes(source):
        if not chosen or _are_independent(source, [*chosen, change]):
            chosen.append(change)
        if len(chosen) == wanted:
            break
    if len(chosen) > 1:
        yield chosen


def _are_independent(source: Source, changes: Sequence[Change]) -> bool:
    """Whether each has records of its own, and none changes or repeats the text by which another is found."""
    now, splices = source.now, [splice for change in changes for splice in change.splices]
    together = source.tried(splices)
    singly = [now.after(change.splices) for change in changes]
    targets = sum(len(now.without(alone)) for alone in singly)
    if together is None or not len(now.without(together)) == len(together.without(now)) == targets:
        return False
    for change, alone in zip(changes, singly, strict=True):
        said = (quote for each in (change.forward, *change.inverses) for quote in _QUOTE.findall(each.text)[:-2])
        if any(together.occurrences(quote) != alone.occurrences(quote) for quote in said):
            return False
    return True


_CANDIDATES = {
    edits.VALUE: _one_at_a_time(value_changes),
    edits.VALUES: _several_values,
    edits.RENAME: _one_at_a_time(renamings),
    edits.SWAP: _one_at_a_time(swaps),
    edits.MOVE: _one_at_a_time(moves),
    edits.REMOVE: _one_at_a_time(removals),
}


def draw_edit(
    domain: Domain, seed: Document, document: Document, kinds: Sequence[str], place: tuple[object, ...]
) -> TargetedEdit | None:
    """An edit of the first of those kinds for which the document has an intact target. Raises ParserError."""
    now = Reading(domain, document)
    source = Source(now, Reading(domain, seed, now), Chance(place))
    for kind in kinds:
        for changes in _CANDIDATES[kind](source):
            if _is_sound(now, changes):
                return _edit(kind, changes, domain, seed, document)
    return None


def _is_sound(now: Reading, changes: Sequence[Change]) -> bool:
    """Whether the expected result is done in full, a copy is not done at all, and the score sees the difference."""
    copied = Targets(now, changes, now)
    expected = copied.expected
    return copied.done == 0 and Targets(now, changes, expected).done == 1 and now.compared_with(expected).score < 1


def _edit(kind: str, changes: Sequence[Change], domain: Domain, seed: Document, document: Document) -> TargetedEdit:
    files = {splice.file for change in changes for splice in change.splices}
    outputs = tuple(name for name in document if name in files)
    # The inverse step is asked for the seed's other files unless they are untouched, and one may have been lost.
    names = {**seed, **document} if files <= seed.keys() else document
    is_plain = domain.name == "text" and len(document) == 1  # which a model is shown without its name
    opening = "" if is_plain else f"Edit {', '.join(outputs)}. "
    return TargetedEdit(
        name=kind,
        forward=instruction(opening, [change.forward for change in changes]),
        inverse=instruction(opening, [change.inverses[0] for change in changes]),
        outputs=outputs,
        untouched=tuple(name for name in names if name not in files),
        operations=(edits.OPERATIONS[kind],),
        changes=tuple(changes),
        opening=opening,
    )


def word_inverse(domain: Domain, edit: TargetedEdit, before: Document, after: Document) -> TargetedEdit:
    """The edit with an inverse that gives back nothing that the forward step lost. Raises ParserError.

    A change that was not made is not undone either. Its target is spoilt, or else undoing it would do damage.
    """
    given = Reading(domain, before)
    targets = Targets(given, edit.changes, Reading(domain, after, given))

    def is_safe(wording: Wording) -> bool:
        return all(_survives(quote, targets.expected, targets.output) for quote in wording.quotes)

    chosen = (
        next(filter(is_safe, change.inverses), None)
        for change, progress in zip(edit.changes, targets.progress, strict=True)
        if progress.done or not progress.targets
    )
    return edit.model_copy(update={"inverse": instruction(edit.opening, list(filter(None, chosen)))})


def _survives(quote: str, expected: Reading, output: Reading) -> bool:
    """A quote that was only spelt another way still has all of its words in the records."""
    words = atoms(quote.casefold())
    return bool(output.occurrences(quote)) or all(output.words[word] >= expected.words[word] for word in words)
