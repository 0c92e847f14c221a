"""The comprehension task: every model decides the claims of every passage."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import product
from typing import Any, Self

from roundtrip.calls.replies import read_reply
from roundtrip.calls.session import Session, together
from roundtrip.calls.usage import Usage
from roundtrip.files.validation import Location
from roundtrip.literary.claim_prompt import claims_request, read_answers
from roundtrip.literary.files import KIND, digest, entry_key, folder_for, locate, select_books
from roundtrip.literary.passages import Passage, read_passages
from roundtrip.models.spec import ModelSpec
from roundtrip.store.calls import Place, is_unpaid
from roundtrip.store.database import Store
from roundtrip.tasks.batches import work_through
from roundtrip.tasks.contract import FixedEntry, PlannedCalls, Task
from roundtrip.tasks.settings import Calling, NamedModels, Sampling, Selecting
from similarity import InputError

_TOKENS_FOR_AN_ANSWER = 60


class ClaimSettings(Calling, Sampling, Selecting):
    usual_temperature = 0.3


@dataclass(frozen=True)
class ClaimSet:
    role: str
    """main or adversarial."""
    passages: list[Passage]
    selected: list[Passage]

    @property
    def fingerprint(self) -> FixedEntry:
        return FixedEntry(
            "claim file", self.role, {"its fingerprint": digest(sorted(each.id for each in self.passages))}
        )


@dataclass(kw_only=True)
class Claims(Task):
    kind = KIND

    settings: ClaimSettings
    sets: list[ClaimSet]

    @classmethod
    def of(
        cls,
        file: Location | None,
        adversarial: Location | None,
        models: NamedModels,
        out: Location | None,
        keywords: Mapping[str, Any],
    ) -> Self:
        settings = ClaimSettings.of(keywords)
        if not (specs := settings.models(models)):
            raise InputError("Name a model with -m, such as -m openai/gpt-4o or -m baseline/copy.")
        paths = {"main": locate(file or "claims")} | ({"adversarial": locate(adversarial)} if adversarial else {})
        sets = []
        for role, path in paths.items():
            passages = read_passages(path)
            sets.append(ClaimSet(role, passages, select_books(passages, settings.only, settings.limit)))
        return cls(settings=settings, folder=folder_for(paths["main"], out), models=specs, sets=sets)

    def fixed_entries(self, store: Store) -> list[FixedEntry]:
        return [*(each.fingerprint for each in self.sets), *map(_system_entry, self.models)]

    def unpaid(self, store: Store | None) -> Iterator[PlannedCalls]:
        for spec, claims in product(self.models, self.sets):
            yield spec.model, spec, Usage()
            for passage in claims.selected:
                if is_unpaid(store, _place(spec, claims, passage)):
                    written = _TOKENS_FOR_AN_ANSWER * len(passage.claims)
                    yield spec.model, spec, Usage(1, claims_request(passage).estimated_tokens, written)

    async def work(self, session: Session) -> None:
        with session.store.transaction():
            for each in self.sets:
                session.store.entries.put("claims", each.role, {one.id: asdict(one) for one in each.passages})
        await together(*(_ask(session, spec, each) for spec in self.models for each in self.sets))


async def _ask(session: Session, spec: ModelSpec, claims: ClaimSet) -> None:
    entries = session.store.entries
    has_answered = False

    async def ask(passage: Passage) -> None:
        nonlocal has_answered
        reply = (await session.caller.ask(spec, claims_request(passage), _place(spec, claims, passage))).reply
        answers = {
            "answers": read_answers(read_reply(reply).text, passage),
            "finish": reply.finish,
            "reply": reply.text,
        }
        with session.store.transaction():
            if not has_answered:
                entries.pin(*claims.fingerprint)
                entries.pin(*_system_entry(spec))
                planned = {"passages": [each.id for each in claims.selected]}
                entries.put("claims planned", entry_key(spec.model, claims.role), planned)
            entries.put("claim answers", entry_key(spec.model, claims.role, passage.id), answers)
        has_answered = True

    task = spec.model if claims.role == "main" else f"{spec.model} ({claims.role})"
    await work_through(session, task, claims.selected, ask)


def _system_entry(spec: ModelSpec) -> FixedEntry:
    return FixedEntry("claims system", spec.model, spec.identity)


def _place(spec: ModelSpec, claims: ClaimSet, passage: Passage) -> Place:
    return "claims", spec.model, claims.role, passage.id
