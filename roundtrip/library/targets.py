"""Turning what a user names as a TARGET into seeds."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from roundtrip.files.selection import is_excluded, is_kept, is_named
from roundtrip.files.validation import read_file
from roundtrip.library import bundled
from roundtrip.library.seeds import SEED_FILE, Seed, load_seed, seed_from_document
from roundtrip.library.settings import SeedSettings, beside
from roundtrip.library.translation import (
    looks_like_sentences,
    sentence_seeds,
    translation_seed,
)
from roundtrip.store.database import has_run
from roundtrip.tasks.settings import Selecting
from similarity import InputError
from similarity.documents import encodable
from similarity.errors import suggestion

DataSetReader = Callable[[str | Path, SeedSettings], Sequence[Seed] | None]
"""Gives the seeds of a path, or of a name that is no path, and None if that is not its kind of data set."""

_MOST_UNUSABLE_LISTED = 10
_RELAY_KEY = re.compile(r"""^\W*(?:seeds|systems|round[_ -]trips)["']? *:""", re.IGNORECASE | re.MULTILINE)
_SEED_KEYS = re.compile(r"(?=.*^files *:)(?=.*^(?:domain|edits) *:)", re.IGNORECASE | re.MULTILINE | re.DOTALL)
_MISNAMED_SEED_FILE = re.compile(r"seed\.ya?ml(\.txt)?", re.IGNORECASE)


def locate(target: str, relay_file: Path | None = None) -> str | Path:
    """A path that exists, else a bundled name's path, else the name as it is."""
    path = beside(relay_file, target) if relay_file else Path(target).expanduser()
    included = bundled.by_name().get(target)
    # A run's folder is often named after what was run.
    return path if path.exists() and not (included and has_run(path)) else included or target


def is_relay_file(target: str | Path, kind: str | None, domain: str | None) -> bool:
    if not isinstance(target, Path) or not target.is_file():
        return False
    if kind == "relay" or target.parent == bundled.RELAYS:
        return True
    is_yaml = target.suffix.lower() in (".yaml", ".yml")
    return is_yaml and kind != "document" and domain != "yaml" and _RELAY_KEY.search(read_file(target)) is not None


def may_be_configuration(file: Path) -> bool:
    """Whether only weak signs made it pass for a relay file. Many other files have one of its keys, or nest them."""
    keys = [found[0].rpartition("\n")[2] for found in _RELAY_KEY.finditer(read_file(file))]
    return bool(keys) and sum(key[0].isalpha() for key in keys) < 2


def select_seeds(found: Sequence[Seed], settings: Selecting) -> list[Seed]:
    seeds = [seed for seed in found if is_selected(seed.name, seed.domain, settings)][: settings.limit]
    if not seeds:
        names = f" The seeds include {', '.join(seed.name for seed in found[:3])}." if found else ""
        wanted = f"matches --only {', '.join(settings.only)}" if settings.only else "was found"
        names = names or " A folder's documents must lie directly inside it."
        raise InputError(f"No seed {wanted}.{names}")
    return seeds


def load_seeds(targets: Sequence[str | Path], settings: SeedSettings, readers: Sequence[DataSetReader]) -> list[Seed]:
    seeds = select_seeds([seed for target in targets for seed in _seeds_of(target, settings, readers)], settings)
    for name in (name for seed in seeds for name in (seed.name, *seed.files)):
        if encodable(name) != name:
            raise InputError(f"The name {name} is not UTF-8. Rename it.")
    [(name, uses)] = Counter(seed.name for seed in seeds).most_common(1)
    if uses > 1:
        raise InputError(f"Two seeds are named '{name}', and results are kept by name. Rename one, or leave it out.")
    return seeds


def is_selected(name: str, domain: str, settings: Selecting) -> bool:
    return is_kept(settings.only, name, domain)


def _seeds_of(target: str | Path, settings: SeedSettings, readers: Sequence[DataSetReader]) -> Iterator[Seed]:
    for reader in readers if settings.kind in (None, "relay", "ltb") else ():
        if (seeds := reader(target, settings)) is not None:
            yield from seeds
            return
    if isinstance(target, str):
        hint = suggestion(target, bundled.by_name()) or " See `roundtrip list relays` and `roundtrip list seeds`."
        raise InputError(f"{target}: no such file, folder, or bundled relay or seed.{hint}")
    if target.is_dir():
        yield from _folder_seeds(target, settings)
    elif settings.kind == "sentences" or (settings.kind is None and looks_like_sentences(target, settings)):
        yield from sentence_seeds(target, settings)
    elif settings.kind != "document" and _is_seed_file(target):
        yield load_seed(target, settings.domain)
    else:
        yield _document_seed(target, settings)


def _is_seed_file(path: Path) -> bool:
    return path.name == SEED_FILE or (path.suffix in (".yaml", ".yml") and bool(_SEED_KEYS.match(read_file(path))))


def _folder_seeds(folder: Path, settings: SeedSettings) -> Iterator[Seed]:
    if (folder / SEED_FILE).is_file():
        yield load_seed(folder / SEED_FILE, settings.domain)
    elif seed_files := sorted([*folder.glob(f"*/{SEED_FILE}"), *folder.glob(f"*/*/{SEED_FILE}")]):
        # A seed is named after its folder, so one that is not wanted need not be read, or even be valid.
        in_library = folder.resolve().is_relative_to(bundled.SEEDS.resolve())
        for file in seed_files:
            if not in_library or is_selected(file.parent.name, file.parents[1].name, settings):
                yield load_seed(file, settings.domain)
    elif has_run(folder):
        raise InputError(f"{folder} is a run, not a target. To continue it, repeat its command with --out {folder}.")
    else:
        yield from _own_documents(folder, settings)


def _own_documents(folder: Path, settings: SeedSettings) -> Iterator[Seed]:
    """Each file directly inside is a seed of its own."""
    files = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith((".", "~$")))
    files = [file for file in files if not is_excluded(settings.only, file.name)]
    named = [file for file in files if is_named(settings.only, file.name)]
    unusable: dict[str, str] = {}
    for file in named or files:
        if file.name.lower() in ("thumbs.db", "desktop.ini"):
            continue
        if settings.kind != "document" and _MISNAMED_SEED_FILE.fullmatch(file.name):
            raise InputError(f"{file} would be run as a document. Rename it to {SEED_FILE}, or add --as document.")
        if is_relay_file(file, None if settings.kind == "relay" else settings.kind, settings.domain):
            raise InputError(f"{file} looks like a relay file. Run it by its own name, move it, or add --as document.")
        try:
            if settings.kind == "sentences":
                yield from sentence_seeds(file, settings)
            else:
                yield _document_seed(file, settings)
        except InputError as error:
            unusable[file.name] = str(error)
    if unusable:
        raise InputError(_about_unusable(folder, unusable))


def _about_unusable(folder: Path, reasons: dict[str, str]) -> str:
    """All at once, so that a folder is put right in one go."""
    first = list(reasons)[:_MOST_UNUSABLE_LISTED]
    flags = " ".join(f"--only {shlex.quote('!' + name)}" for name in first)
    if len(reasons) == 1:
        return f"In {folder}: {reasons[first[0]]} To leave it out, add {flags}"
    listed = "".join(f"\n  {reasons[name]}" for name in first) + "\n  …" * (len(reasons) > len(first))
    return f"In {folder}, {len(reasons):,} files cannot be run:{listed}\nTo leave those out, add {flags}"


def _document_seed(path: Path, settings: SeedSettings) -> Seed:
    seed = seed_from_document(path, settings.domain)
    if not settings.pivots:
        return seed
    return translation_seed(seed.name, seed.files, seed.domain, settings)
