"""Turning what a user names as a TARGET into seeds."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from roundtrip.files.commands import flagged
from roundtrip.files.listing import NESTED, Listing, list_folder
from roundtrip.files.selection import is_kept, is_named, names_of_path
from roundtrip.files.validation import read_file
from roundtrip.library import bundled, real
from roundtrip.library.real_list import RealDocument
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
from similarity.registry import LINES, is_unread, notify_of_unclaimed

DataSetReader = Callable[[str | Path, SeedSettings], Sequence[Seed] | None]
"""Gives the seeds of a path, or of a name that is no path, and None if that is not its kind of data set."""

Found = TypeVar("Found", bound=Seed | RealDocument)

_MOST_UNUSABLE_LISTED = 10
_RELAY_KEY = re.compile(r"""^\W*(?:seeds|systems|round[_ -]trips)["']? *:""", re.IGNORECASE | re.MULTILINE)
_SEED_KEYS = re.compile(r"(?=.*^files *:)(?=.*^(?:domain|edits) *:)", re.IGNORECASE | re.MULTILINE | re.DOTALL)
_MISNAMED_SEED_FILE = re.compile(r"seed\.ya?ml(\.txt)?", re.IGNORECASE)


def locate(target: str, relay_file: Path | None = None) -> str | Path:
    """A path that exists, else a bundled name's path, else the name as it is."""
    if "\n" in target:
        raise InputError("A target is the name of a file or a folder, and not its text. Save the text, and name that.")
    path = beside(relay_file, target) if relay_file else Path(target).expanduser()
    included = target if target == real.NAME else bundled.by_name().get(target)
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


def select_seeds(found: Sequence[Found], settings: Selecting) -> list[Found]:
    seeds = [seed for seed in found if is_selected(seed.name, seed.domain, settings)][: settings.limit]
    if not seeds:
        names = f" The seeds include {', '.join(seed.name for seed in found[:3])}." if found else ""
        wanted = f"matches {flagged('--only', *settings.only)}" if settings.only else "was found"
        raise InputError(f"No seed {wanted}.{names}")
    return seeds


def load_seeds(
    targets: Sequence[str | Path],
    settings: SeedSettings,
    readers: Sequence[DataSetReader],
    begun: Collection[str] = (),
    library: real.RealLibrary | None = None,
) -> list[Seed]:
    """`begun` holds the names of the seeds that the run has already, which stay even if git ignores them."""
    library = library or real.RealLibrary()
    found: list[Seed | RealDocument] = []
    for target in targets:
        listed = library.find(target) if isinstance(target, str) else None
        found += _seeds_of(target, settings, readers, begun) if listed is None else listed
    # Real documents are selected from their list, so that only those that will run are downloaded.
    selected = select_seeds(found, settings)
    downloaded = library.seeds([each for each in selected if isinstance(each, RealDocument)], settings)
    seeds = [each if isinstance(each, Seed) else downloaded[each.name] for each in selected]
    settings.warn_of_unmatched_extensions(name for seed in seeds for name in seed.files)
    notify_of_unclaimed([seed.name for seed in seeds if seed.domain == LINES and "domain" in seed.supplied])
    for name in (name for seed in seeds for name in (seed.name, *seed.files)):
        if encodable(name) != name:
            raise InputError(f"The name {name} is not UTF-8. Rename it.")
    [(name, uses)] = Counter(seed.name for seed in seeds).most_common(1)
    if uses > 1:
        raise InputError(f"Two seeds are named '{name}', and results are kept by name. Rename one, or leave it out.")
    return seeds


def is_selected(name: str, domain: str, settings: Selecting) -> bool:
    return is_kept(settings.only, *names_of_path(name), domain)


def _seeds_of(
    target: str | Path, settings: SeedSettings, readers: Sequence[DataSetReader], begun: Collection[str]
) -> Iterator[Seed]:
    if isinstance(target, Path) and target.resolve() == bundled.FIRST_SEEDS.resolve():
        yield from _library_seeds(bundled.first_seed_files().values(), settings)
        return
    mapped = settings.mapped_domain([target.name]) if isinstance(target, Path) and target.is_file() else None
    if mapped and isinstance(target, Path) and not _is_seed_file(target):
        # As with --domain, the file is then a document even if it looks like a data set.
        settings = settings.model_copy(update={"domain": mapped})
    for reader in readers if settings.kind in (None, "relay", "ltb") else ():
        if (seeds := reader(target, settings)) is not None:
            yield from seeds
            return
    if isinstance(target, str):
        names = [*bundled.by_name(), real.NAME]
        hint = suggestion(target, names) or " See `roundtrip list relays` and `roundtrip list seeds`."
        raise InputError(f"{target}: no such file, folder, or bundled relay or seed.{hint}")
    if target.is_dir():
        yield from _folder_seeds(target, settings, begun)
    elif settings.kind == "sentences" or (settings.kind is None and looks_like_sentences(target, settings)):
        yield from sentence_seeds(target, settings)
    elif settings.kind != "document" and _is_seed_file(target):
        yield _written_seed(target, settings)
    else:
        yield _document_seed(target, settings)


def _is_seed_file(path: Path) -> bool:
    return path.name == SEED_FILE or (path.suffix in (".yaml", ".yml") and bool(_SEED_KEYS.match(read_file(path))))


def _written_seed(file: Path, settings: SeedSettings) -> Seed:
    return load_seed(file, settings.domain, settings.mapped_domain)


def _library_seeds(files: Iterable[Path], settings: SeedSettings) -> Iterator[Seed]:
    """A bundled seed's path gives its name and domain, so one that is not wanted need not be read."""
    wanted = (file for file in files if is_selected(file.parent.name, file.parents[1].name, settings))
    return (_written_seed(file, settings) for file in wanted)


def _folder_seeds(folder: Path, settings: SeedSettings, begun: Collection[str]) -> Iterator[Seed]:
    seed_files = sorted([*folder.glob(f"*/{SEED_FILE}"), *folder.glob(f"*/*/{SEED_FILE}")])
    if (folder / SEED_FILE).is_file():
        yield _written_seed(folder / SEED_FILE, settings)
    elif folder.resolve().is_relative_to(bundled.SEEDS.resolve()) and seed_files:
        yield from _library_seeds(seed_files, settings)
    elif seed_files and not settings.recursive:
        listing = list_folder(folder, False, settings.only)
        holders = {file.relative_to(folder).parts[0] for file in seed_files}
        loose = [*listing.files, *(name for name in listing.passed_over[NESTED] if name[:-1] not in holders)]
        Listing(folder, passed_over={"not in a seed's folder (add --recursive)": loose}).notify()
        yield from (_written_seed(file, settings) for file in seed_files)
    elif has_run(folder):
        raise InputError(
            f"{folder} is a run, not a target. To continue it, repeat its command with {flagged('--out', folder)}."
        )
    else:
        listing = list_documents(folder, settings, begun)
        yield from _own_documents(folder, listing.files, settings)
        for name, inner in listing.units.items():
            yield _written_seed(inner / SEED_FILE, settings).model_copy(update={"name": name})


def list_documents(folder: Path, settings: SeedSettings, begun: Collection[str] = ()) -> Listing:
    """The files that can be documents, and the folders of seeds. It gives notice of all that it passes over."""
    listing = list_folder(
        folder, settings.recursive, settings.only, begun, lambda inner: has_run(inner) or (inner / SEED_FILE).is_file()
    )
    named = {name: file for name, file in listing.files.items() if is_named(settings.only, *names_of_path(name))}
    listing.files = named or listing.files
    for name, inner in list(listing.units.items()):
        if has_run(inner) or settings.kind == "document":
            listing.passed_over["runs or seeds"].append(f"{name}/")
            del listing.units[name]
    for name, file in list(listing.files.items()):
        if reason := _why_no_document(file, settings.domain_of(name)):
            listing.passed_over[reason].append(name)
            del listing.files[name]
    listing.notify()
    return listing


def _why_no_document(file: Path, domain: str | None) -> str | None:
    if not file.stat().st_size:
        return "empty"
    return "binary or not UTF-8, and read by no domain" if is_unread(file, domain) else None


def _own_documents(folder: Path, files: dict[str, Path], settings: SeedSettings) -> Iterator[Seed]:
    """Each file is a seed of its own, named by its path in the folder."""
    unusable: dict[str, str] = {}
    for name, file in files.items():
        if settings.kind != "document" and _MISNAMED_SEED_FILE.fullmatch(file.name):
            raise InputError(f"{file} would be run as a document. Rename it to {SEED_FILE}, or add --as document.")
        try:
            if is_relay_file(file, None if settings.kind == "relay" else settings.kind, settings.domain_of(name)):
                raise InputError(
                    f"{file} looks like a relay file. Run it by its own name, move it, or add --as document."
                )
            if settings.kind == "sentences":
                prefix = name.removesuffix(file.name)
                yield from (
                    each.model_copy(update={"name": prefix + each.name}) for each in sentence_seeds(file, settings)
                )
            else:
                yield _document_seed(file, settings).model_copy(update={"name": name})
        except InputError as error:
            unusable[name] = str(error) if name in str(error) else f"{name}: {error}"
    if unusable:
        raise InputError(_about_unusable(folder, unusable))


def _about_unusable(folder: Path, reasons: dict[str, str]) -> str:
    """All at once, so that a folder is put right in one go."""
    first = list(reasons)[:_MOST_UNUSABLE_LISTED]
    flags = flagged("--only", *(f"!{name}" for name in first))
    if len(reasons) == 1:
        return f"In {folder}: {reasons[first[0]]} To leave it out, add {flags}"
    listed = "".join(f"\n  {reasons[name]}" for name in first) + "\n  …" * (len(reasons) > len(first))
    return f"In {folder}, {len(reasons):,} files cannot be run:{listed}\nTo leave those out, add {flags}"


def _document_seed(path: Path, settings: SeedSettings) -> Seed:
    domain = settings.domain_of(path.name)
    if not domain and is_unread(path):
        raise InputError(f"{path} is not UTF-8 text, and no domain reads it. If it is text, save it as UTF-8.")
    seed = seed_from_document(path, domain)
    if not settings.pivots:
        return seed
    return translation_seed(seed.name, seed.files, seed.domain, settings)
