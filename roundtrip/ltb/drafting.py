"""The drafting pipeline: draft, drop duplicates, check the reference, probe a roster, select."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from roundtrip.calls.estimate import price_usage
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, for_each, run_session
from roundtrip.calls.usage import Estimate, Usage
from roundtrip.files.validation import Many, Settings
from roundtrip.judge.asking import ask_until_read, digest
from roundtrip.library.cells import Text
from roundtrip.library.translation import spelt_out
from roundtrip.ltb import results
from roundtrip.ltb.drafter import draft_request, id_prefix, is_duplicate, read_draft
from roundtrip.ltb.items import REFERENCE, Item, Translation
from roundtrip.ltb.jobs import Setup
from roundtrip.ltb.probe import Prober, is_settled, judging_usage, probe_usage
from roundtrip.models.failures import CallError
from roundtrip.models.spec import ModelSpec
from roundtrip.store.database import Store, stored_so_far
from roundtrip.store.verdicts import DRAFTS, ITEMS
from similarity import InputError
from similarity.languages import language_name

_DRAFTING = "drafting"
_DRAFT_TOKENS = 180
_TYPICAL_ITEM = Item("", "x" * 120, "", "", ("x" * 180,) * 2, "x" * 120)


class Brief(Settings):
    mechanisms: Annotated[Many[Text], AfterValidator(lambda names: tuple(dict.fromkeys(map(str.strip, names))))]
    source_lang: Text
    target_lang: Text
    count: int = Field(5, ge=1, le=10_000)
    """Drafts for each mechanism."""
    more: int = Field(0, ge=0, le=100_000)
    """Further drafts in all, shared out by yield."""
    max_passes: int = Field(0, ge=0)

    @property
    def languages(self) -> tuple[str, str]:
        return language_name(self.source_lang), language_name(self.target_lang)


@dataclass(frozen=True)
class Drafting:
    setup: Setup
    brief: Brief
    drafter: ModelSpec
    known_sources: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.setup.require_systems()
        if not self.brief.mechanisms:
            raise InputError("No mechanism to draft for. Name one, such as --mechanism 'Kinship terms'.")
        if spelt_out(self.brief.source_lang) == spelt_out(self.brief.target_lang):
            raise InputError(f"--from and --to are both {self.brief.languages[0]}. Change one.")
        if self.setup.judge is None:
            raise InputError("Drafting needs a judge. Add --judge MODEL.")
        if self.brief.max_passes >= len(self.setup.systems):
            raise InputError(
                f"--max-passes {self.brief.max_passes} would select every item, with {len(self.setup.systems)} "
                "systems. Lower it, or add systems with -m."
            )

    def run(self, observer: Observer) -> list[str]:
        """Returns what was left incomplete, and why."""
        setup = self.setup

        async def work(session: Session) -> list[str]:
            self._refuse_unlike(session.store)
            prober = Prober(session, setup.judge)
            await self._round(session, prober, self._wanted(_extras(session.store)))
            # Shared out only on whole results, so that an interrupted run ends as an unbroken one would.
            if not prober.has_failed and (extras := self._share_out(session)):
                await self._round(session, prober, self._wanted(extras))
            return prober.finish()

        specs = [self.drafter, *setup.specs]
        return run_session(setup.folder, results.DRAFT_KIND, specs, work, setup.controls, observer)

    def estimate(self) -> list[Estimate]:
        """The most that is left: every draft is taken to be new and sound, and to have two rules."""
        setup, brief = self.setup, self.brief
        with stored_so_far(setup.folder) as store:
            if store:
                self._refuse_unlike(store)
            extras, drafts = (_extras(store), store.entries.all(DRAFTS)) if store else ([], {})
            left = sum(_key(name, at) not in drafts for name, at in _places(self._wanted(extras)))
            left += max(brief.more - len(extras), 0)
            items = _items(store, [each for each in drafts.values() if each["status"] != "disputed"]) if store else []
            unchecked = [(item, item.reference or "") for item in items if not is_settled(store, _reference(item))]
            planned = [*probe_usage(store, items, setup.systems, setup.judge), *judging_usage(unchecked, setup.judge)]
        request = draft_request(brief.mechanisms[0], *brief.languages, [_TYPICAL_ITEM.source] * (brief.count // 2))
        each_draft = [
            ("drafter", self.drafter, Usage(1, request.estimated_tokens, _DRAFT_TOKENS)),
            *probe_usage(None, [_TYPICAL_ITEM], setup.systems, setup.judge),
            *judging_usage([(_TYPICAL_ITEM, _TYPICAL_ITEM.source)], setup.judge),
        ]
        return price_usage([*((label, spec, usage * left) for label, spec, usage in each_draft), *planned])

    @property
    def _identity(self) -> dict[str, Any]:
        return {"drafter": self.drafter.identity, "languages": self.brief.languages}

    def _refuse_unlike(self, store: Store) -> None:
        results.refuse_unlike(store, (), self.setup.identities, self.setup.judge)
        if dropped := sorted(store.entries.all("system").keys() - self.setup.identities.keys()):
            raise InputError(
                f"{store.folder} selects its items by {dropped[0]} too. Add -m {dropped[0]}, or choose another --out."
            )
        store.entries.check("setting", _DRAFTING, self._identity)

    def _wanted(self, extras: Sequence[str]) -> dict[str, int]:
        return {name: self.brief.count + extras.count(name) for name in self.brief.mechanisms}

    def _share_out(self, session: Session) -> list[str] | None:
        """Give the further drafts to the mechanisms in proportion to their yields. None if there are none to give."""
        extras, drafts = _extras(session.store), session.store.entries.all(DRAFTS).values()
        if len(extras) >= self.brief.more:
            return None
        drafted = Counter(each["mechanism"] for each in drafts)
        selected = Counter(each["mechanism"] for each in drafts if each["status"] == "selected")
        yields = {name: selected[name] / drafted[name] for name in self.brief.mechanisms if selected[name]}
        if not yields:
            session.observer.note("No mechanism has yielded an item, so no more were drafted. Raise --count.")
            return None
        given: Counter[str] = Counter()
        for _ in range(self.brief.more - len(extras)):
            given[max(yields, key=lambda name: yields[name] / (given[name] + 1))] += 1
        extras += given.elements()
        session.store.entries.put("setting", "further drafts", {"mechanisms": extras})
        return extras

    async def _round(self, session: Session, prober: Prober, wanted: Mapping[str, int]) -> None:
        store = session.store
        done = store.entries.all(DRAFTS)
        sources = [*self.known_sources, *(item.source for item in _items(store, list(done.values())))]
        places = _places(wanted)
        session.observer.begin(_DRAFTING, len(places), sum(_key(*place) in done for place in places))
        draft = partial(self._draft_for, session, prober, sources)
        await for_each(wanted.items(), draft, session.controls.concurrency)
        drafts = store.entries.all(DRAFTS)
        items = _items(store, list(drafts.values()))
        await prober.judge_all("references", [(item, _reference(item)) for item in items])
        await prober.probe([item for item in items if _passed(store, _reference(item))], self.setup.systems)
        roster = set(self.setup.identities)
        with store.transaction():
            for key, each in drafts.items():
                if each["item"]:
                    store.entries.put(DRAFTS, key, each | {"status": self._status(store, each["item"], roster)})

    async def _draft_for(self, session: Session, prober: Prober, sources: list[str], wanted: tuple[str, int]) -> None:
        """One after another, since each draft is shown those before it."""
        store, (mechanism, count) = session.store, wanted
        earlier: list[str] = []
        for number in range(1, count + 1):
            if (record := store.entries.get(DRAFTS, _key(mechanism, number))) is None:
                request = draft_request(mechanism, *self.brief.languages, earlier)
                place = ("draft", digest([self._identity, mechanism]), number)
                try:
                    draft = await ask_until_read(session.caller, self.drafter, request, read_draft, place)
                except CallError as error:
                    prober.failed(f"Drafting for {mechanism}", error)
                    return
                record = {"mechanism": mechanism, "item": None, "source": draft and draft.source}
                record["status"] = "duplicate" if draft else "unreadable"
                with store.transaction():
                    if draft and not is_duplicate(draft.source, sources):
                        item = replace(self._blank_item(mechanism, number), **vars(draft))
                        sources.append(item.source)
                        record |= {"item": item.key, "status": "incomplete"}
                        store.entries.put(ITEMS, item.key, item.record)
                    store.entries.put("setting", _DRAFTING, self._identity)
                    store.entries.put(DRAFTS, _key(mechanism, number), record)
                session.observer.advance(_DRAFTING)
            earlier += [record["source"]] if record["source"] else []

    def _blank_item(self, mechanism: str, number: int) -> Item:
        name = f"{id_prefix(mechanism)}-{digest(mechanism)[:6]}-{number:02}"
        about = {"date": date.today().isoformat(), "attribution": f"Written by the model {self.drafter.model}"}
        return Item(name, "", self.brief.source_lang, self.brief.target_lang, (), mechanisms=[mechanism], about=about)

    def _status(self, store: Store, item: str, roster: set[str]) -> str:
        sound = _passed(store, Translation(item, REFERENCE, None, "reference"))
        if not sound:
            return "incomplete" if sound is None else "disputed"
        outcomes = Counter(_passed(store, Translation(item, system, None)) for system in roster)
        if outcomes[True] > self.brief.max_passes:
            return "too easy"
        return "selected" if outcomes[True] + outcomes[None] <= self.brief.max_passes else "incomplete"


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
