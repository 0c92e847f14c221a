"""The comprehension task: every model decides the claims of every passage."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from roundtrip.calls.controls import Controls
from roundtrip.calls.estimate import price_usage
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, run_session, together
from roundtrip.calls.usage import Estimate, Usage
from roundtrip.files.validation import Location
from roundtrip.literary.batches import Term, is_unpaid, refuse_unlike, work_through
from roundtrip.literary.claim_prompt import claims_request, read_answers
from roundtrip.literary.files import KIND, digest, entry_key, folder_for, locate, select_books
from roundtrip.literary.passages import Passage, read_passages
from roundtrip.models.spec import ModelSpec
from roundtrip.store.calls import Place
from roundtrip.store.database import stored_so_far
from similarity import InputError

TEMPERATURE = 0.3
_TOKENS_FOR_AN_ANSWER = 60


@dataclass(frozen=True)
class ClaimSet:
    role: str
    """main or adversarial."""
    passages: list[Passage]
    selected: list[Passage]

    @property
    def term(self) -> Term:
        return "claim file", self.role, {"its fingerprint": digest(sorted(each.id for each in self.passages))}


@dataclass(frozen=True)
class ClaimsPlan:
    sets: list[ClaimSet]
    models: Sequence[ModelSpec]
    folder: Path

    @property
    def terms(self) -> list[Term]:
        return [*(each.term for each in self.sets), *map(_model_term, self.models)]


def plan_claims(
    file: Location | None,
    adversarial: Location | None,
    models: Sequence[ModelSpec],
    out: Location | None,
    only: Sequence[str] = (),
    limit: int | None = None,
) -> ClaimsPlan:
    if not models:
        raise InputError("Name a model with -m, such as -m openai/gpt-4o or -m baseline/copy.")
    paths = {"main": locate(file or "claims")} | ({"adversarial": locate(adversarial)} if adversarial else {})
    sets = []
    for role, path in paths.items():
        passages = read_passages(path)
        sets.append(ClaimSet(role, passages, select_books(passages, only, limit)))
    return ClaimsPlan(sets, models, folder_for(paths["main"], out))


def run_claims(plan: ClaimsPlan, controls: Controls, observer: Observer) -> list[str]:
    """Returns what was left incomplete, and why."""

    async def work(session: Session) -> list[str]:
        refuse_unlike(session.store, plan.terms)
        with session.store.transaction():
            for each in plan.sets:
                session.store.entries.put("claims", each.role, {one.id: asdict(one) for one in each.passages})
        await together(*(_ask(session, spec, each) for spec in plan.models for each in plan.sets))
        return [*session.caller.stops, *session.problems]

    return run_session(plan.folder, KIND, plan.models, work, controls, observer)


async def _ask(session: Session, spec: ModelSpec, claims: ClaimSet) -> None:
    entries = session.store.entries
    has_answered = False

    async def ask(passage: Passage) -> None:
        nonlocal has_answered
        reply = (await session.caller.ask(spec, claims_request(passage), _place(spec, claims, passage))).reply
        answers = {"answers": read_answers(reply.text, passage), "finish": reply.finish, "reply": reply.text}
        with session.store.transaction():
            if not has_answered:
                entries.pin(*claims.term)
                entries.pin(*_model_term(spec))
                planned = {"passages": [each.id for each in claims.selected]}
                entries.put("claims planned", entry_key(spec.model, claims.role), planned)
            entries.put("claim answers", entry_key(spec.model, claims.role, passage.id), answers)
        has_answered = True

    task = spec.model if claims.role == "main" else f"{spec.model} ({claims.role})"
    await work_through(session, task, claims.selected, ask)


def estimate_claims(plan: ClaimsPlan) -> list[Estimate]:
    def usage() -> Iterator[tuple[str, ModelSpec, Usage]]:
        for spec in plan.models:
            yield spec.model, spec, Usage()
            for claims in plan.sets:
                for passage in claims.selected:
                    if is_unpaid(store, _place(spec, claims, passage)):
                        written = _TOKENS_FOR_AN_ANSWER * len(passage.claims)
                        yield spec.model, spec, Usage(1, claims_request(passage).estimated_tokens, written)

    with stored_so_far(plan.folder) as store:
        refuse_unlike(store, plan.terms)
        return price_usage(usage())


def _model_term(spec: ModelSpec) -> Term:
    return "claims system", spec.model, spec.identity


def _place(spec: ModelSpec, claims: ClaimSet, passage: Passage) -> Place:
    return "claims", spec.model, claims.role, passage.id
