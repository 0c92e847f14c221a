"""Checking a targeted forward step against its expected result."""

from dataclasses import replace

from roundtrip.relay.targeted.edits import TargetedEdit
from roundtrip.relay.targeted.reading import Reading
from roundtrip.relay.targeted.targets import Targets
from roundtrip.store.relays import Compliance
from similarity import Result
from similarity.documents import Document
from similarity.registry import Domain


def check_targeted(
    checked: Compliance, edit: TargetedEdit, before: Document, after: Document, domain: Domain
) -> tuple[Compliance, Result]:
    """The general checks with `done` added, and what else the step changed. Raises ParserError."""
    given = Reading(domain, before)
    targets = Targets(given, edit.changes, Reading(domain, after, given))
    undone = [
        (f"not done in {each.targets - each.done} of {each.targets} records: " if each.done else "not done: ")
        + change.forward.text
        for change, each in zip(edit.changes, targets.progress, strict=True)
        if each.done < each.targets
    ]
    return replace(checked, done=targets.done, undone=undone, has_measures=True), _collateral(edit, targets)


def _collateral(edit: TargetedEdit, targets: Targets) -> Result:
    """A place that was left as it was is undone work and no damage, so the output is not held to those changes."""
    kept, result = edit.splices, targets.expected.compared_with(targets.output)
    for splice in edit.splices if targets.done != 1 else ():
        fewer = [each for each in kept if each != splice]
        if (without := targets.given.after(fewer).compared_with(targets.output)).score > result.score:
            kept, result = fewer, without
    if targets.done == 0:  # one place of a name, changed alone, may not even parse
        return max(result, targets.given.compared_with(targets.output), key=lambda each: each.score)
    return result
