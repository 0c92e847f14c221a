"""The tasks of `ltb run` and `ltb judge`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

from roundtrip.calls.session import Session
from roundtrip.files.commands import flagged
from roundtrip.files.selection import is_kept
from roundtrip.files.validation import Flag, Location, listed
from roundtrip.judge.verdicts import Rule
from roundtrip.ltb import results, sources
from roundtrip.ltb.formats import read_translations
from roundtrip.ltb.items import DataSet, Item, Translation
from roundtrip.ltb.probe import Prober, is_settled, judging_usage, probe_usage
from roundtrip.store.database import Store
from roundtrip.tasks.contract import RUNS, FixedEntry, PlannedCalls, Task
from roundtrip.tasks.settings import JudgingRules, NamedModels, Sampling, Selecting
from similarity import InputError

NO_MODEL = "No model to translate with. Name one with -m, such as -m hf/google/flan-t5-small."
_ELSEWHERE = {"model": "made elsewhere"}


class JudgingItems(JudgingRules, Selecting):
    tag: Annotated[str | None, Flag("--tag", "TAG", "Only the items with this tag, such as LTBv1-eval.")] = None


class TranslatingItems(JudgingItems, Sampling):
    pass


@dataclass(kw_only=True)
class Benchmark(Task):
    """Translates the items with each model, and judges those translations and any that are given."""

    kind = "benchmark"

    items: Sequence[Item]
    given: Sequence[Translation] = ()
    """Translations that were made elsewhere."""

    def __post_init__(self) -> None:
        if self.judge is None and any(isinstance(rule, str) for item in self.items for rule in item.rules):
            raise InputError("These items have rules in plain words, which need a judge. Add --judge MODEL.")

    @classmethod
    def translating(
        cls, source: Location, models: NamedModels, out: Location | None, keywords: Mapping[str, Any]
    ) -> Self:
        settings = TranslatingItems.of(keywords)
        if not (specs := settings.models(models)):
            raise InputError(NO_MODEL)
        items = sources.load(source).narrowed(settings.only, settings.tag, settings.limit).items
        return cls(
            settings=settings, folder=_folder(out, source, "ltb"), models=specs, judge=settings.panel, items=items
        )

    @classmethod
    def judging(
        cls,
        source: Location,
        translations: Location | Sequence[Location] | None,
        systems: str | Sequence[str] | None,
        out: Location | None,
        keywords: Mapping[str, Any],
    ) -> Self:
        settings, folder = JudgingItems.of(keywords), _folder(out, source, "judged")
        if (run := sources.find_run(source)) and run.resolve() == folder.resolve():
            raise InputError(f"Judging {run} again would replace its verdicts. Choose another --out.")
        data = sources.load(source)
        if files := [Path(file) for file in listed(translations)]:
            data = _with_translations(data, files)
        data = data.narrowed(settings.only, settings.tag, settings.limit)
        given = _to_judge(data, listed(systems))
        return cls(settings=settings, folder=folder, judge=settings.panel, items=data.items, given=given)

    def fixed_entries(self, store: Store) -> Iterator[FixedEntry]:
        systems = {spec.model: spec.identity for spec in self.models} | dict.fromkeys(self._outsiders, _ELSEWHERE)
        return results.fixed_entries(store, self.items, systems, self.judge)

    def unpaid(self, store: Store | None) -> Iterator[PlannedCalls]:
        unjudged = [(item, each.text or "") for item, each in self._paired() if not is_settled(store, each)]
        distinct = {(item.key, text.strip()): (item, text) for item, text in unjudged}.values()
        yield from probe_usage(store, self.items, self.models, self.judge)
        yield from judging_usage(distinct, self.judge)

    async def work(self, session: Session) -> None:
        results.put_items(session.store, self.items)
        prober = Prober(session, self.judge)
        await prober.probe(self.items, self.models)
        if self.given:
            for system in self._outsiders:
                session.store.entries.put("system", system, _ELSEWHERE)
            await prober.judge_all("judging", self._paired())
        prober.finish()

    @property
    def _outsiders(self) -> list[str]:
        return list(dict.fromkeys(each.system for each in self.given if each.role == "system"))

    def _paired(self) -> list[tuple[Item, Translation]]:
        items = {item.key: item for item in self.items}
        return [(items[each.item], each) for each in self.given]


def _folder(out: Location | None, source: Location, suffix: str) -> Path:
    return RUNS / f"{Path(source).resolve().stem}-{suffix}" if out is None else Path(out)


def _with_translations(data: DataSet, files: Sequence[Path]) -> DataSet:
    """The items, with the translations of these files in place of their own."""
    owners: dict[str, Path] = {}
    translations = []
    for file in dict.fromkeys(files):
        for each in read_translations(file, data.items):
            if (other := owners.setdefault(each.key, file)) != file:
                raise InputError(f"{other} and {file} both hold {each.system}'s translations. Rename one file.")
            translations.append(each)
    return replace(data, translations=translations)


def _to_judge(data: DataSet, systems: Sequence[str]) -> list[Translation]:
    """Each translation, with the verdicts that it came with set aside. `systems` are patterns."""
    made = [each for each in data.translations if each.text is not None]
    if not made:
        raise InputError(
            "There are no translations to judge. Add --translations FILE. To make some, see `roundtrip ltb run --help`."
        )
    chosen = [each for each in made if is_kept(systems, each.system)]
    if not chosen:
        names = ", ".join(dict.fromkeys(each.system for each in made))
        raise InputError(f"No system matches {flagged('--system', *systems)}. The systems are: {names}.")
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
