"""The drafting pipeline: draft, drop duplicates, check the reference, probe a roster, select."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field

from roundtrip.calls.session import Session, for_each
from roundtrip.calls.usage import Usage
from roundtrip.files.validation import Flag, Location, Many, listed, validate
from roundtrip.judge.asking import ask_until_read, digest
from roundtrip.library.cells import Text
from roundtrip.library.translation import spelt_out
from roundtrip.ltb import results, sources
from roundtrip.ltb.benchmark import NO_MODEL
from roundtrip.ltb.drafter import draft_request, id_prefix, is_duplicate, read_draft
from roundtrip.ltb.items import REFERENCE, Item, Translation
from roundtrip.ltb.probe import Prober, is_settled, judging_usage, probe_usage
from roundtrip.ltb.results import DRAFTS, ITEMS
from roundtrip.models.failures import CallError
from roundtrip.models.spec import ModelSpec
from roundtrip.store.database import Store
from roundtrip.tasks.contract import RUNS, FixedEntry, PlannedCalls, Task
from roundtrip.tasks.settings import JudgingRules, NamedModel, NamedModels, Sampling
from similarity import InputError
from similarity.languages import language_name

_DRAFTING = "drafting"
_DRAFT_TOKENS = 180
_TYPICAL_ITEM = Item("", "x" * 120, "", "", ("x" * 180,) * 2, "x" * 120)


class Brief(JudgingRules, Sampling):
    mechanisms: Annotated[
        Many[Text],
        AfterValidator(lambda names: tuple(dict.fromkeys(map(str.strip, names)))),
        Flag("--mechanism", "NAME", "What makes an item hard.", repeatable=True),
    ] = ()
    count: Annotated[int, Field(ge=1, le=10_000), Flag("--count", "N", "Drafts for each mechanism.")] = 5
    more: Annotated[
        int, Field(ge=0, le=100_000), Flag("--more", "N", "Further drafts, shared among the mechanisms by their yield.")
    ] = 0
    max_passes: Annotated[
        int, Field(ge=0), Flag("--max-passes", "N", "Select the items that at most N systems pass.")
    ] = 0
    drafter_api_base: Annotated[str | None, Flag("--drafter-api-base", "URL", "The drafter's server.")] = None
    source_lang: Text = ""
    target_lang: Text = ""

    @property
    def languages(self) -> tuple[str, str]:
        return language_name(self.source_lang), language_name(self.target_lang)


@dataclass(kw_only=True)
class Drafting(Task):
    kind = "drafting"

    settings: Brief
    drafter: ModelSpec
    systems: Sequence[ModelSpec]
    known_sources: Sequence[str]

    @classmethod
    def of(
        cls,
        drafter: NamedModel,
        models: NamedModels,
        avoid: Location | Sequence[Location] | None,
        out: Location | None,
        keywords: Mapping[str, Any],
    ) -> Self:
        brief = Brief.of(keywords)
        if not (systems := brief.models(models)):
            raise InputError(NO_MODEL)
        if not brief.mechanisms:
            raise InputError("No mechanism to draft for. Name one, such as --mechanism 'Kinship terms'.")
        if spelt_out(brief.source_lang) == spelt_out(brief.target_lang):
            raise InputError(f"--from and --to are both {brief.languages[0]}. Change one.")
        if brief.judge is None:
            raise InputError("Drafting needs a judge. Add --judge MODEL.")
        if brief.max_passes >= len(systems):
            raise InputError(
                f"--max-passes {brief.max_passes} would select every item, with {len(systems)} "
                "systems. Lower it, or add systems with -m."
            )
        spec = brief.helper(validate(ModelSpec, drafter, "Bad model"), brief.drafter_api_base)
        return cls(
            settings=brief,
            folder=RUNS / "drafts" if out is None else Path(out),
            models=[spec, *systems],
            judge=brief.panel,
            drafter=spec,
            systems=systems,
            known_sources=[item.source for source in listed(avoid) for item in sources.load(source).items],
        )

    def fixed_entries(self, store: Store) -> Iterator[FixedEntry]:
        identities = {spec.model: spec.identity for spec in self.systems}
        yield from results.fixed_entries(store, (), identities, self.judge)
        if dropped := sorted(store.entries.all("system").keys() - identities.keys()):
            raise InputError(
                f"{store.folder} selects its items by {dropped[0]} too. Add -m {dropped[0]}, or choose another --out."
            )
        yield FixedEntry("setting", _DRAFTING, self._identity)

    def unpaid(self, store: Store | None) -> Iterator[PlannedCalls]:
        """The most that is left: every draft is taken to be new and sound, and to have two rules."""
        brief = self.settings
        extras, drafts = (_extras(store), store.entries.all(DRAFTS)) if store else ([], {})
        left = sum(_key(name, at) not in drafts for name, at in _places(self._wanted(extras)))
        left += max(brief.more - len(extras), 0)
        request = draft_request(brief.mechanisms[0], *brief.languages, [_TYPICAL_ITEM.source] * (brief.count // 2))
        each_draft: list[PlannedCalls] = [
            ("drafter", self.drafter, Usage(1, request.estimated_tokens, _DRAFT_TOKENS)),
            *probe_usage(None, [_TYPICAL_ITEM], self.systems, self.judge),
            *judging_usage([(_TYPICAL_ITEM, _TYPICAL_ITEM.source)], self.judge),
        ]
        yield from ((label, spec, usage * left) for label, spec, usage in each_draft)
        items = _items(store, [each for each in drafts.values() if each["status"] != "disputed"]) if store else []
        yield from probe_usage(store, items, self.systems, self.judge)
        unchecked = [(item, item.reference or "") for item in items if not is_settled(store, _reference(item))]
        yield from judging_usage(unchecked, self.judge)

    async def work(self, session: Session) -> None:
        prober = Prober(session, self.judge)
        await self._round(session, prober, self._wanted(_extras(session.store)))
        # Shared out only on whole results, so that an interrupted run ends as an unbroken one would.
        if not prober.has_failed and (extras := self._share_out(session)):
            await self._round(session, prober, self._wanted(extras))
        prober.finish()

    @property
    def _identity(self) -> dict[str, Any]:
        return {"drafter": self.drafter.identity, "languages": self.settings.languages}

    def _wanted(self, extras: Sequence[str]) -> dict[str, int]:
        return {name: self.settings.count + extras.count(name) for name in self.settings.mechanisms}

    def _share_out(self, session: Session) -> list[str] | None:
        """Give the further drafts to the mechanisms in proportion to their yields. None if there are none to give."""
        extras, drafts = _extras(session.store), session.store.entries.all(DRAFTS).values()
        if len(extras) >= self.settings.more:
            return None
        drafted = Counter(each["mechanism"] for each in drafts)
        selected = Counter(each["mechanism"] for each in drafts if each["status"] == "selected")
        yields = {name: selected[name] / drafted[name] for name in self.settings.mechanisms if selected[name]}
        if not yields:
            session.observer.note("No mechanism has yielded an item, so no more were drafted. Raise --count.")
            return None
        given: Counter[str] = Counter()
        for _ in range(self.settings.more - len(extras)):
            given[max(yields, key=lambda name: yields[name] / (given[name] + 1))] += 1
        extras += given.elements()
        session.store.entries.put("setting", "further drafts", {"mechanisms": extras})
        return extras

    async def _round(self, session: Session, prober: Prober, wanted: Mapping[str, int]) -> None:
        store = session.store
        done = store.entries.all(DRAFTS)
        seen = [*self.known_sources, *(item.source for item in _items(store, list(done.values())))]
        places = _places(wanted)
        session.observer.begin(_DRAFTING, len(places), sum(_key(*place) in done for place in places))
        draft = partial(self._draft_for, session, prober, seen)
        await for_each(wanted.items(), draft, session.controls.concurrency)
        drafts = store.entries.all(DRAFTS)
        items = _items(store, list(drafts.values()))
        await prober.judge_all("references", [(item, _reference(item)) for item in items])
        await prober.probe([item for item in items if _passed(store, _reference(item))], self.systems)
        roster = {spec.model for spec in self.systems}
        with store.transaction():
            for key, each in drafts.items():
                if each["item"]:
                    store.entries.put(DRAFTS, key, each | {"status": self._status(store, each["item"], roster)})

    async def _draft_for(self, session: Session, prober: Prober, seen: list[str], wanted: tuple[str, int]) -> None:
        """One after another, since each draft is shown those before it."""
        store, (mechanism, count) = session.store, wanted
        earlier: list[str] = []
        for number in range(1, count + 1):
            if (record := store.entries.get(DRAFTS, _key(mechanism, number))) is None:
                request = draft_request(mechanism, *self.settings.languages, earlier)
                place = ("draft", digest([self._identity, mechanism]), number)
                try:
                    draft = await ask_until_read(session.caller, self.drafter, request, read_draft, place)
                except CallError as error:
                    prober.failed(f"Drafting for {mechanism}", error)
                    return
                record = {"mechanism": mechanism, "item": None, "source": draft and draft.source}
                record["status"] = "duplicate" if draft else "unreadable"
                with store.transaction():
                    if draft and not is_duplicate(draft.source, seen):
                        item = replace(self._blank_item(mechanism, number), **vars(draft))
                        seen.append(item.source)
                        record |= {"item": item.key, "status": "incomplete"}
                        store.entries.put(ITEMS, item.key, item.record)
                    store.entries.put("setting", _DRAFTING, self._identity)
                    store.entries.put(DRAFTS, _key(mechanism, number), record)
                session.observer.advance(_DRAFTING)
            earlier += [record["source"]] if record["source"] else []

    def _blank_item(self, mechanism: str, number: int) -> Item:
        name = f"{id_prefix(mechanism)}-{digest(mechanism)[:6]}-{number:02}"
        about = {"date": date.today().isoformat(), "attribution": f"Written by the model {self.drafter.model}"}
        return Item(
            name, "", self.settings.source_lang, self.settings.target_lang, (), mechanisms=[mechanism], about=about
        )

    def _status(self, store: Store, item: str, roster: set[str]) -> str:
        sound = _passed(store, Translation(item, REFERENCE, None, "reference"))
        if not sound:
            return "incomplete" if sound is None else "disputed"
        outcomes = Counter(_passed(store, Translation(item, system, None)) for system in roster)
        if outcomes[True] > self.settings.max_passes:
            return "too easy"
        return "selected" if outcomes[True] + outcomes[None] <= self.settings.max_passes else "incomplete"


def _key(mechanism: str, number: int) -> str:
    return f"{mechanism}\n{number}"


def _places(wanted: Mapping[str, int]) -> list[tuple[str, int]]:
    return [(mechanism, number) for mechanism, count in wanted.items() for number in range(1, count + 1)]


def _extras(store: Store) -> list[str]:
    return list((store.entries.get("setting", "further drafts") or {}).get("mechanisms", ()))


def _items(store: Store, drafts: Sequence[Mapping[str, Any]]) -> list[Item]:
    return [Item.from_record(record) for each in drafts if (record := store.entries.get(ITEMS, each["item"] or ""))]


def _reference(item: Item) -> Translation:
    return Translation(item.key, REFERENCE, item.reference, "reference")


def _passed(store: Store, like: Translation) -> bool | None:
    stored = results.get_translation(store, like)
    return stored.passed if stored else None
