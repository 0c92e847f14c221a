"""What `ltb run` and `ltb judge` carry out. Making a job checks its input, and pays for nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from roundtrip.calls.estimate import price_usage
from roundtrip.calls.observer import Observer
from roundtrip.calls.session import Session, run_session
from roundtrip.calls.usage import Estimate
from roundtrip.files.selection import is_kept
from roundtrip.judge.panel import Panel
from roundtrip.judge.settings import JudgedSettings
from roundtrip.judge.verdicts import Rule
from roundtrip.ltb import results
from roundtrip.ltb.formats import read_translations
from roundtrip.ltb.items import DataSet, Item, Translation
from roundtrip.ltb.probe import Prober, is_settled, judging_usage, probe_usage
from roundtrip.models.spec import ModelSpec
from roundtrip.store.database import Store, stored_so_far
from similarity import InputError

_ELSEWHERE = {"model": "made elsewhere"}


@dataclass(frozen=True)
class Setup:
    """The folder, the models and the controls of one command."""

    folder: Path
    systems: Sequence[ModelSpec]
    judge: Panel | None
    controls: JudgedSettings

    @classmethod
    def of(cls, folder: Path, models: Sequence[str], settings: Mapping[str, Any]) -> "Setup":
        given = JudgedSettings.of(**settings)
        return cls(folder, given.specs(models), given.panel, given)

    @property
    def specs(self) -> list[ModelSpec]:
        return [*self.systems, *(self.judge.models if self.judge else ())]

    @property
    def identities(self) -> dict[str, dict[str, Any]]:
        return {spec.model: spec.identity for spec in self.systems}

    def require_systems(self) -> None:
        if not self.systems:
            raise InputError("No model to translate with. Name one with -m, such as -m hf/google/flan-t5-small.")


@dataclass(frozen=True)
class Job:
    setup: Setup
    items: Sequence[Item]
    given: Sequence[Translation] = ()
    """Translations that were made elsewhere."""

    def __post_init__(self) -> None:
        if self.setup.judge is None and any(isinstance(rule, str) for item in self.items for rule in item.rules):
            raise InputError("These items have rules in plain words, which need a judge. Add --judge MODEL.")

    def run(self, observer: Observer) -> list[str]:
        """Returns what was left incomplete, and why."""
        setup = self.setup

        async def work(session: Session) -> list[str]:
            self._refuse_unlike(session.store)
            results.put_items(session.store, self.items)
            prober = Prober(session, setup.judge)
            await prober.probe(self.items, setup.systems)
            if self.given:
                for system in self._outsiders:
                    session.store.entries.put("system", system, _ELSEWHERE)
                await prober.judge_all("judging", self._paired())
            return prober.finish()

        return run_session(setup.folder, results.KIND, setup.specs, work, setup.controls, observer)

    def estimate(self) -> list[Estimate]:
        setup = self.setup
        with stored_so_far(setup.folder) as store:
            if store:
                self._refuse_unlike(store)
            unjudged = [(item, each.text or "") for item, each in self._paired() if not is_settled(store, each)]
            distinct = {(item.key, text.strip()): (item, text) for item, text in unjudged}.values()
            probing = probe_usage(store, self.items, setup.systems, setup.judge)
            return price_usage([*probing, *judging_usage(distinct, setup.judge)])

    @property
    def _outsiders(self) -> dict[str, Mapping[str, Any]]:
        return {each.system: _ELSEWHERE for each in self.given if each.role == "system"}

    def _refuse_unlike(self, store: Store) -> None:
        results.refuse_unlike(store, self.items, {**self.setup.identities, **self._outsiders}, self.setup.judge)

    def _paired(self) -> list[tuple[Item, Translation]]:
        items = {item.key: item for item in self.items}
        return [(items[each.item], each) for each in self.given]


def with_translations(data: DataSet, files: Sequence[Path]) -> DataSet:
    """The items, with the translations of these files in place of their own."""
    owners: dict[str, Path] = {}
    translations = []
    for file in dict.fromkeys(files):
        for each in read_translations(file, data.items):
            if (other := owners.setdefault(each.key, file)) != file:
                raise InputError(f"{other} and {file} both hold {each.system}'s translations. Rename one file.")
            translations.append(each)
    return replace(data, translations=translations)


def to_judge(data: DataSet, systems: Sequence[str]) -> list[Translation]:
    """Each translation, with the verdicts that it came with set aside. `systems` are patterns."""
    made = [each for each in data.translations if each.text is not None]
    if not made:
        raise InputError("There are no translations to judge. Add --translations FILE, or make some with `ltb run`.")
    chosen = [each for each in made if is_kept(systems, each.system)]
    if not chosen:
        names = ", ".join(dict.fromkeys(each.system for each in made))
        raise InputError(f"No system matches --system {', '.join(systems)}. The systems are: {names}.")
    rules = {item.key: item.rules for item in data.items}
    return [
        replace(each, stored=_from_a_judge(each, rules[each.item]), verdicts=(), reasons=(), votes=(), judge=None)
        for each in chosen
    ]


def _from_a_judge(translation: Translation, rules: Sequence[Rule]) -> list[bool | None]:
    """No judge is asked about a condition or an empty text, so agreeing on those would flatter it."""
    has_text = bool((translation.text or "").strip())
    verdicts = zip(translation.verdicts, rules, strict=False)
    return [passed if has_text and isinstance(rule, str) else None for passed, rule in verdicts]
