"""The judge: one call for each rule, and a verdict with a one-line reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from roundtrip.calls.caller import Caller
from roundtrip.calls.usage import Usage
from roundtrip.judge.asking import QUOTING, Vote, all_of, ask_panel, panel_usage, quoted, read_json
from roundtrip.judge.deterministic import TextRule
from roundtrip.judge.panel import Panel
from roundtrip.models.messages import Message, Request
from roundtrip.models.spec import ModelSpec
from similarity.documents import encodable

Rule = str | TextRule

_BARE = {"pass": True, "passed": True, "fail": False, "failed": False}
_IN_JSON = _BARE | {"true": True, "yes": True, "false": False, "no": False}
_DECORATION = " \t\r\n.!\"'*`_"
_LONGEST_REASON = 300
_REPLY_TOKENS = 45


@dataclass(frozen=True)
class Case:
    """A text to be judged, and what it was made from."""

    source: str
    candidate: str
    kind: str = "translation"
    """What the judge is told that the candidate is."""
    task: str | None = None
    """The edit that was asked for."""
    media: tuple[str, ...] = ()
    reference: str | None = None
    languages: tuple[str, str] | None = None
    instructions: str | None = None


@dataclass(frozen=True)
class Verdict:
    passed: bool | None
    """None if unjudged."""
    reason: str = ""
    agreement: float | None = None
    """The larger side's share of the votes that could be read, if there were several."""
    votes: tuple[tuple[str, bool | None], ...] = ()


async def judge_case(caller: Caller, panel: Panel | None, rules: Sequence[Rule], case: Case) -> list[Verdict]:
    """A verdict for each rule. Without a panel, those in plain words are unjudged. Raises CallError."""

    async def verdict(rule: Rule) -> Verdict:
        if not case.candidate.strip():
            return Verdict(False, "The text is empty.")
        if isinstance(rule, TextRule):
            failures = " and ".join(rule.text_failures([case.candidate], [case.source]))
            return Verdict(not failures, failures and f"The text {failures}.")
        if panel is None:
            return Verdict(None, "No judge was named.")
        return _majority(await ask_panel(caller, panel, _request(panel, rule, case), read_verdict, _REPLY_TOKENS))

    return await all_of(map(verdict, rules))


def case_usage(panel: Panel | None, rules: Sequence[Rule], case: Case) -> list[tuple[ModelSpec, Usage]]:
    if panel is None or not case.candidate.strip():
        return []
    requests = (_request(panel, rule, case) for rule in rules if isinstance(rule, str))
    return [usage for request in requests for usage in panel_usage(panel, request, _REPLY_TOKENS)]


def read_verdict(reply: str) -> Verdict | None:
    """A JSON {verdict, reason}, or a bare pass or fail. A word found inside a sentence proves nothing."""
    data = read_json(reply)
    if isinstance(data, dict):
        fields = {key.lower(): value for key, value in data.items()}
        passed = _IN_JSON.get(str(fields.get("verdict")).strip(_DECORATION).lower())
        reason = " ".join(encodable(str(fields.get("reason") or "")).split())
    else:
        passed, reason = _BARE.get(reply.strip(_DECORATION).lower()), ""
    return None if passed is None else Verdict(passed, reason[:_LONGEST_REASON])


def _majority(votes: Sequence[Vote[Verdict]]) -> Verdict:
    cast = tuple((vote.judge, vote.value.passed if vote.value else None) for vote in votes)
    read = [vote.value for vote in votes if vote.value]
    if not read:
        return Verdict(None, "No reply could be read as pass or fail.", votes=cast)
    side = max(([each for each in read if each.passed is passed] for passed in (True, False)), key=len)
    agreement = len(side) / len(read) if len(read) > 1 else None
    if 2 * len(side) == len(read):
        return Verdict(None, "The votes are tied.", agreement, cast)
    return Verdict(side[0].passed, next((each.reason for each in side if each.reason), ""), agreement, cast)


def _request(panel: Panel, rule: str, case: Case) -> Request:
    parts = [f"Decide whether the {case.kind} below satisfies one rule. {QUOTING}\n\n"]
    if panel.show_context or panel.show_reference:
        if case.languages:
            parts.append("It should be a translation from {} into {}.\n\n".format(*case.languages))
        if case.instructions:
            parts += ["The translator was told:\n", *quoted("instructions", case.instructions)]
    if case.task:
        parts += ["It was made from the source by this edit:\n", *quoted("edit", case.task)]
    if case.media:
        parts.append("The attachment is context for the source.\n" if case.source else "The source is attached.\n\n")
    if case.source:
        parts += quoted("source", case.source.strip())
    if panel.show_reference and case.reference:
        parts += ["This is one acceptable rendering among many:\n", *quoted("reference", case.reference)]
    parts += [
        *quoted(case.kind, case.candidate.strip()),
        f"The rule: {rule}\n\n"
        "Weigh this rule alone. Faults that it does not concern do not count, and other wording that meets it is fine. "
        'Reply with one JSON object and nothing else. Its "verdict" is "pass" or "fail", and its "reason" is one line.',
    ]
    return Request((Message("user", tuple(parts), case.media),))
