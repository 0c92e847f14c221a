"""Writing results in LTB-AI's format, and in the leaderboard's."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from roundtrip.files.pipes import open_output
from roundtrip.files.validation import Location
from roundtrip.ltb import sources
from roundtrip.ltb.items import EVAL, DataSet, Item, Translation
from roundtrip.store.database import DATABASE
from similarity import InputError
from similarity.errors import suggestion

_CLAUDE = "claude"
_EVAL_ITEMS = 911


def exported(source: Location, form: str, system: str | None, only_selected: bool) -> str:
    writers = {"ltb-ai": ltb_ai, "submission": submission}
    if form not in writers:
        raise InputError(f"Unknown format '{form}'. The formats are {' and '.join(writers)}.")
    data = sources.load(source)
    data = selected(data) if only_selected else data
    return writers[form](data if system is None else of_system(data, system))


def write_export(source: Location, out: Location, text: str) -> None:
    file = Path(out)
    if file.exists() and file.resolve() in (Path(source).resolve(), Path(source).resolve() / DATABASE):
        raise InputError(f"{out} is what is being exported. Choose another --out.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with TextIOWrapper(open_output(file), "utf-8", "backslashreplace") as stream:
        stream.write(text)


def selected(data: DataSet) -> DataSet:
    """What a drafting run selected, by family and id."""
    if not any("status" in item.about for item in data.items):
        raise InputError("Only a run that drafted items has selected ones. Leave out --selected.")
    items = [item for item in data.items if item.about.get("status") == "selected"]
    if not items:
        raise InputError("No item was selected. Draft more with --count, or raise --max-passes.")
    return data.keeping(sorted(items, key=lambda item: (item.mechanisms[0].partition(":")[0], item.key)))


def of_system(data: DataSet, system: str) -> DataSet:
    systems = _systems(data)
    if system not in systems:
        raise InputError(f"No system is called '{system}'.{suggestion(system, systems)} Systems: {', '.join(systems)}.")
    return replace(
        data, translations=[each for each in data.translations if each.system == system or each.role != "system"]
    )


def submission(data: DataSet) -> str:
    """One system's translation of every item, or of every eval item if there are such."""
    systems = _systems(data)
    if len(systems) != 1:
        raise InputError(
            f"A submission holds one system. Choose with --system: {', '.join(systems)}."
            if systems
            else "There are no translations to submit. To make some, see `roundtrip ltb run --help`."
        )
    texts = {each.item: each.text for each in data.translations if each.role == "system"}
    tagged = [item for item in data.items if EVAL in item.tags]
    items = tagged or data.items
    if missing := [item.key for item in items if texts.get(item.key) is None]:
        raise InputError(
            f"{systems[0]} has no translation of {len(missing)} items, such as {missing[0]}, and the leaderboard "
            "needs them all. Finish the run first."
        )
    if 0 < len(tagged) < _EVAL_ITEMS:
        logging.getLogger(__name__).warning(
            "This holds %d of the %d items of %s. The leaderboard needs them all.", len(tagged), _EVAL_ITEMS, EVAL
        )
    rows = [{"id": item.id, "translation": texts[item.key]} for item in items]
    return json.dumps(rows, ensure_ascii=False, indent=2) + "\n"


def ltb_ai(data: DataSet) -> str:
    by_item = defaultdict(list)
    for each in data.translations:
        if each.text is not None:
            by_item[each.item].append(each)
    roster = _systems(data)
    return "".join(json.dumps(_row(item, by_item[item.key], roster), ensure_ascii=False) + "\n" for item in data.items)


def _systems(data: DataSet) -> list[str]:
    return sorted({each.system for each in data.translations if each.role == "system"})


def _row(item: Item, translations: Sequence[Translation], roster: Sequence[str]) -> dict[str, Any]:
    made = {each.system: each for each in sorted(translations, key=lambda each: each.system) if each.role == "system"}
    judged = [each for each in made.values() if each.passed is not None]
    claude = [each for each in judged if _CLAUDE in each.system.casefold()]
    providers = {system: each.provider or system for system, each in made.items()}
    reference = next((each for each in translations if each.role == "reference"), None)
    about = {name: value for name, value in item.about.items() if name not in ("candidate_verdict", "portal_status")}
    row = {
        "id": item.id,
        "date": None,
        "mechanism_zh": None,
        "mechanism_en": item.mechanisms[0] if len(item.mechanisms) == 1 else None,
        "source_lang": item.source_lang,
        "target_lang": item.target_lang,
        "source": item.source,
        "perfect_translation": item.reference,
        "verification_rules": item.record["rules"],
        "candidate_verdict": _candidate_verdict(item, judged, len(roster), reference),
        "notes": "",
        "n_rules": len(item.rules),
        "translators": list(made),
        "providers": providers,
        "judges": {system: each.judge for system, each in made.items()},
        "model_outputs": {system: each.text for system, each in made.items()},
        "model_passed_rules": {system: each.passed for system, each in made.items()},
        "model_passed_each_rule": {system: each.verdicts or [None] * len(item.rules) for system, each in made.items()},
        "judge_reasons": {system: each.reasons for system, each in made.items()},
        **{f"n_translators_{name}": count for name, count in _tally(judged).items()},
        **{f"n_claude_{name}": count for name, count in _tally(claude).items()},
        "family_pass": {
            provider: _tally([each for each in judged if providers[each.system] == provider])
            for provider in dict.fromkeys(providers.values())
        },
        **about,
    }
    sparse = {
        "missing_models": [system for system in roster if system not in made],
        "reference_passed_each_rule": reference and reference.verdicts,
        "source_instructions": item.instructions,
        "source_media": item.media,
        "source_lang_iso": item.source_iso,
        "target_lang_iso": item.target_iso,
        "linguistics": item.mechanisms if len(item.mechanisms) > 1 else None,
        "tags": item.tags,
        "portal": _portal(item, [each for each in translations if each.role == "portal"]),
    }
    if sparse["portal"]:  # as in LTB-AI's validation file, the portal's status takes its place
        del row["candidate_verdict"]
    return row | {name: value for name, value in sparse.items() if value}


def _tally(translations: Sequence[Translation]) -> dict[str, int]:
    return {"passed": sum(bool(each.passed) for each in translations), "total": len(translations)}


def _candidate_verdict(
    item: Item, judged: Sequence[Translation], roster: int, reference: Translation | None
) -> str | None:
    """Over the whole roster, and null while a missing verdict could change it."""
    passed = _tally(judged)["passed"]
    if passed > 1 or item.about.get("curator_override") or (reference and reference.passed is False):
        return "rejected"
    if not judged or len(judged) < roster:
        return None
    return "marginal_pass" if passed else "strict_pass"


def _portal(item: Item, translations: Sequence[Translation]) -> dict[str, Any] | None:
    if "portal_status" not in item.about:
        return None
    return {
        "status": item.about["portal_status"],
        "translators": [each.system for each in translations],
        "model_outputs": {each.system: each.text for each in translations},
        "rule_results": {each.system: each.verdicts for each in translations},
    }
