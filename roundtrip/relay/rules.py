"""Rules in a relay: an edit's on its forward step, an item's on each translation, a seed's on the reconstruction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from roundtrip.calls.session import Session, for_each
from roundtrip.calls.usage import Usage
from roundtrip.editors.fences import fenced
from roundtrip.judge.panel import Panel
from roundtrip.judge.verdicts import Case, Rule, case_usage, judge_case
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.models.failures import CallError
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.stages import Stage
from roundtrip.relay.targeted.edits import possible_edits
from roundtrip.store import relays, verdicts
from roundtrip.store.database import Store
from roundtrip.store.verdicts import Scope, StepVerdict
from similarity.documents import AnyDocument
from similarity.readable import readable
from similarity.wording import counted

_TASK = "rules"
_RULES = TypeAdapter(tuple[Rule, ...])


@dataclass(frozen=True)
class _StepRules:
    """The rules of one scope at one step."""

    relay: int
    k: int
    seed: Seed
    edit: Edit
    scope: Scope
    rules: Sequence[Rule]


async def judge_rules(session: Session, seeds: Mapping[str, Seed], judge: Panel | None) -> None:
    """Fill in every verdict that the stored steps of these seeds lack."""
    store, name = session.store, judge.name if judge else ""
    done = verdicts.judged_places(store)
    had_judged = {panel for *_, panel in done} - {""}
    planned = _planned(store, seeds)
    if judge is None and not had_judged and any(isinstance(rule, str) for due in planned for rule in due.rules):
        session.observer.note("Rules in plain words were not judged. To judge them, add --judge MODEL.")
    due = [
        each for each in planned if any((each.relay, each.k, each.scope, by) not in done for by in _judges(each, name))
    ]
    if not due:
        return
    errors: list[str] = []
    counts: Counter[str] = Counter()

    async def settle(each: _StepRules) -> None:
        try:
            found = await judge_case(session.caller, judge, each.rules, _stored_case(store, each))
        except CallError as error:
            # None is stored, since the rules that did pass would make the step look passed.
            errors.append(str(error))
            return
        rows = [
            StepVerdict(
                each.scope,
                at,
                str(rule),
                name if isinstance(rule, str) else "",
                verdict.passed,
                verdict.reason,
                verdict.agreement,
            )
            for at, (rule, verdict) in enumerate(zip(each.rules, found, strict=True))
            if judge or not isinstance(rule, str)
        ]
        with store.transaction():
            verdicts.put_verdicts(store, each.relay, each.k, rows)
        counts.update(asked=sum(bool(verdict.votes) for verdict in found))
        counts.update(unjudged=sum(row.passed is None for row in rows))
        session.observer.advance(_TASK)

    session.observer.begin(_TASK, len(due))
    await for_each(due, settle, min(session.controls.concurrency, len(due)))
    if counts["unjudged"]:
        unjudged = counted(counts["unjudged"], "verdict is", "verdicts are")
        session.observer.note(f"{unjudged} unjudged: replies were unreadable, or votes tied.")
    if errors:
        unexplained = next((error for error in errors if error not in session.caller.stops), "")
        steps = counted(len(errors), "step")
        session.problems.append(f"The rules of {steps} are not judged yet. {unexplained}".strip())
        if name and name not in had_judged and not counts["asked"]:
            verdicts.forget_judge(store, name)  # a misspelt judge must not stay, with only the empty texts to its name


def rule_usage(seed: Seed, edit: Edit, judge: Panel) -> list[tuple[ModelSpec, Usage]]:
    """The most calls that judging one round trip takes, if every reply can be read."""
    return [
        usage
        for forward in (True, False)
        for scope, rules in _rules(seed, edit, forward)
        for usage in case_usage(judge, rules, _case(scope, seed, edit, seed.files, seed.files))
    ]


def _has_verdicts(store: Store, judge: Panel, relay: int, k: int) -> bool:
    return any(each.judge == judge.name for at in (k - 1, k) for each in verdicts.get_verdicts(store, relay, at))


RULES = Stage(judge_rules, rule_usage, _has_verdicts)


def _judges(due: _StepRules, panel: str) -> set[str]:
    """The names that its verdicts are stored under."""
    return {panel if isinstance(rule, str) else "" for rule in due.rules if panel or not isinstance(rule, str)}


def _planned(store: Store, seeds: Mapping[str, Seed]) -> list[_StepRules]:
    ruled = {
        (name, edit.name, forward): (edit, scopes)
        for name, seed in seeds.items()
        for edit in possible_edits(seed)
        for forward in (True, False)
        if (scopes := _rules(seed, edit, forward))
    }
    return [
        _StepRules(relay, k, seeds[seed], found[0], scope, rules)
        for relay, k, seed, edit, _ in (relays.all_steps(store) if ruled else ())
        if (found := ruled.get((seed, edit, k % 2 == 1)))
        for scope, rules in found[1]
    ]


def _rules(seed: Seed, edit: Edit, forward: bool) -> list[tuple[Scope, Sequence[Rule]]]:
    scopes: dict[Scope, Sequence[Rule]] = {"edit": edit.rules} if forward else {"reconstruction": seed.rules}
    if forward and (item := seed.annotations.get("ltb")) and edit.pivots[-1:] == (item["target_language"],):
        scopes["translation"] = _RULES.validate_python(item["rules"])
    return [(scope, rules) for scope, rules in scopes.items() if rules]


def _stored_case(store: Store, due: _StepRules) -> Case:
    follows_a_step = due.scope == "edit" and due.k > 1
    before = relays.get_step(store, due.relay, due.k - 1).files if follows_a_step else due.seed.files
    return _case(due.scope, due.seed, due.edit, before, relays.get_step(store, due.relay, due.k).files)


def _case(scope: Scope, seed: Seed, edit: Edit, before: AnyDocument, after: AnyDocument) -> Case:
    if scope == "edit":
        return Case(edited_text(edit, before), edited_text(edit, after), "result", task=edit.forward)
    if scope == "reconstruction":
        return Case(_text(before), _text(after), "reconstruction")
    item = seed.annotations["ltb"]
    languages = seed.language, item["target_language"]
    return Case(_text(before), _text(after), reference=item.get("reference"), languages=languages)


def edited_text(edit: Edit, document: AnyDocument) -> str:
    """The files that an edit works on, as a judge sees them."""
    return _text({name: text for name, text in document.items() if name not in edit.untouched})


def _text(document: AnyDocument) -> str:
    files = {name: text for name, text in sorted(readable(document).items()) if text.strip()}
    return "".join(fenced(files) if len(files) > 1 else files.values())
