"""What can be told of a seed without a model: is its parser sound, are its edits, and does skipping the work fail?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from roundtrip.editors.fences import name_for
from roundtrip.library import lazy
from roundtrip.library.edits import Check, Edit, is_pattern, leaves_folder, matches
from roundtrip.library.seeds import Seed
from roundtrip.relay.checks import check_forward
from similarity import audit
from similarity.documents import AnyDocument
from similarity.registry import find_domain

DEFAULT_SAMPLE = 40
_LAZY_WINS = 0.5

# Narrow, since a document may have steps of its own, and "reverse it" may mean its order.
_LOOKS_BACK = re.compile(
    r"\b(?:undo|revert|reverse) (?:the|your) (?:previous|last|earlier|forward) (?:step|edit|change|instruction)"
    r"|^\s*(?:undo|revert) (?:that|it|this|(?:the|your) (?:change|edit)s?)(?=\s*(?:[.!]|$))"
    r"|\byou just (?:did|made)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Finding:
    """A reason not to trust a seed, or one of its edits."""

    problem: str
    detail: str
    edit: str | None = None


def lint_seed(seed: Seed, sample: int = DEFAULT_SAMPLE) -> list[Finding]:
    return [*_audit_findings(seed, sample), *(finding for edit in seed.scheduled for finding in lint_edit(seed, edit))]


def lint_edit(seed: Seed, edit: Edit) -> list[Finding]:
    findings = [Finding("malformed", fault, edit.name) for fault in _faults(edit)]
    if any(_gets_away(seed, edit, output) for output in _copies(seed, edit)):
        detail = "a copy of the input passes the forward step. Add a check that it fails, or use a longer document"
        findings.append(Finding("copying wins", detail, edit.name))
    elif any(_gets_away(seed, _on_text(edit), output) for output in lazy.markers_only(edit, seed.files)):
        fix = "Make its measures stricter" if edit.measures else "Add a measure, or run it with --judge-edits"
        if "edits" in seed.supplied:
            fix = "The document is too short for this stock edit: use a longer one, or write edits of your own"
        detail = f"the input earns 50 or more if only the markers that the instruction mentions are added. {fix}"
        findings.append(Finding("markers win", detail, edit.name))
    return findings


def _on_text(edit: Edit) -> Edit:
    """Markers are added to the text of an Office file, which must not then be held to parse as one."""
    checks = tuple(each for each in edit.checks if not (each.parses_as and find_domain(each.parses_as).binary))
    return edit.model_copy(update={"checks": checks})


def _audit_findings(seed: Seed, sample: int) -> Iterator[Finding]:
    report = audit.audit(find_domain(seed.domain), seed.files, sample)
    for each in report.findings:
        yield Finding(each.problem, f"{each.file}{f', line {each.line}' if each.line else ''}: {each.detail}")
    if report.opaque_share > audit.MOST_OPAQUE:
        detail = f"the {seed.domain} parser does not understand {report.opaque_share:.0%} of it. Check the domain"
        yield Finding("opaque", detail)


def _faults(edit: Edit) -> Iterator[str]:
    for direction in ("forward", "inverse"):
        if not getattr(edit, direction).strip():
            yield f"the {direction} instruction is blank"
    if found := _LOOKS_BACK.search(edit.inverse):
        yield f"the inverse says '{found[0]}', but is given in a fresh context. Spell out what to do"
    yield from (f"the output {name} is outside the workspace" for name in edit.outputs if leaves_folder(name))
    if edit.keeps_input and not edit.checks and not edit.measures:
        yield "it keeps its input and has no checks, so any addition passes. Add a check"
    for check in edit.checks:
        yield from _check_faults(check, edit.outputs)


def _check_faults(check: Check, outputs: tuple[str, ...]) -> Iterator[str]:
    if check.file is not None:
        outputs = tuple(each for each in outputs if _overlap(each, check.file))
        if not outputs:
            yield f"a check looks at {check.file}, which is not among the outputs"
            return
    named = {each for each in outputs if not is_pattern(each)}
    needed = check.file_count or check.min_files or 0
    if (len(named) == len(outputs) and needed > len(named)) or (check.file_count or len(named)) < len(named):
        yield f"a check wants {needed} files, but the outputs name {len(named)}"
    if check.contains is not None and check.lacks is not None and check.lacks in check.contains:
        yield f"a check both requires and forbids '{check.lacks}'"


def _overlap(one: str, other: str) -> bool:
    """Two patterns get the benefit of the doubt."""
    return matches(one, other) or matches(other, one) or (is_pattern(one) and is_pattern(other))


def _copies(seed: Seed, edit: Edit) -> list[AnyDocument]:
    """The input as it is, and under the names that the edit asks for."""
    texts = [text for name, text in seed.files.items() if name not in edit.untouched]
    names = [name_for(output) for output in edit.outputs]
    renamed = dict.fromkeys(names, "") | dict(zip(names, texts, strict=False))
    return [seed.files, renamed] if len(texts) <= len(names) else [seed.files]


def _gets_away(seed: Seed, edit: Edit, output: AnyDocument) -> bool:
    """With a perfect inverse, which is easy after so little work."""
    parsers = {check.parses_as: find_domain(check.parses_as) for check in edit.checks if check.parses_as}
    return check_forward(edit, seed.files, output, parsers, find_domain(seed.domain), seed.files).credit >= _LAZY_WINS
