"""`roundtrip ltb`: from arguments to work that has been checked, and not begun."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from roundtrip.files.validation import Location, validate
from roundtrip.ltb import export, sources
from roundtrip.ltb.drafting import Brief, Drafting
from roundtrip.ltb.jobs import Job, Setup, to_judge, with_translations
from roundtrip.models.spec import specs_for
from roundtrip.store.database import DATABASE
from similarity import InputError

_RUNS = Path("runs")
_OWN = (".", DATABASE)


def plan_run(
    source: Location,
    models: Sequence[str],
    out: Location | None,
    chosen: Mapping[str, Any],
    settings: Mapping[str, Any],
) -> Job:
    """`chosen` holds only, tag and limit."""
    setup = Setup.of(_folder(out, source, "ltb"), models, settings)
    setup.require_systems()
    return Job(setup, sources.load(source).narrowed(**chosen).items)


def plan_judging(
    source: Location,
    translations: Sequence[Location],
    systems: Sequence[str],
    out: Location | None,
    chosen: Mapping[str, Any],
    settings: Mapping[str, Any],
) -> Job:
    setup = Setup.of(_folder(out, source, "judged"), (), settings)
    if (run := sources.find_run(source)) and run.resolve() == setup.folder.resolve():
        raise InputError(f"Judging {run} again would replace its verdicts. Choose another --out.")
    data = sources.load(source)
    if translations:
        data = with_translations(data, [Path(file) for file in translations])
    data = data.narrowed(**chosen)
    return Job(setup, data.items, to_judge(data, systems))


def plan_drafting(
    brief: Mapping[str, Any],
    drafter: str,
    models: Sequence[str],
    avoid: Sequence[Location],
    out: Location | None,
    drafter_api_base: str | None,
    settings: Mapping[str, Any],
) -> Drafting:
    setup = Setup.of(_RUNS / "drafts" if out is None else Path(out), models, settings)
    # As with a judge, a hosted drafter's key must not go to the translators' server.
    api_base = drafter_api_base or (setup.controls.api_base if drafter.startswith("server/") else None)
    [spec] = specs_for([drafter], api_base, setup.controls.prices)
    known = [item.source for source in avoid for item in sources.load(source).items]
    return Drafting(setup, validate(Brief, brief, "Bad option"), spec, known)


def exported(source: Location, form: str, system: str | None, selected: bool) -> str:
    writers = {"ltb-ai": export.ltb_ai, "submission": export.submission}
    if form not in writers:
        raise InputError(f"Unknown format '{form}'. The formats are {' and '.join(writers)}.")
    data = sources.load(source)
    data = export.selected(data) if selected else data
    return writers[form](data if system is None else export.of_system(data, system))


def write_export(source: Location, out: Location, text: str) -> None:
    file = Path(out)
    if file.exists() and Path(source).exists() and file.resolve() in (Path(source).resolve() / at for at in _OWN):
        raise InputError(f"{out} is what is being exported. Choose another --out.")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", errors="backslashreplace")


def _folder(out: Location | None, source: Location, suffix: str) -> Path:
    return _RUNS / f"{Path(source).resolve().stem}-{suffix}" if out is None else Path(out)
