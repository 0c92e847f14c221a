"""The library of real documents as seeds. Roundtrip carries only their list, and downloads what a command needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from roundtrip.files.commands import flagged
from roundtrip.files.downloads import MIRROR, RemoteFile, download
from roundtrip.files.selection import is_excluded
from roundtrip.library.real_list import RealDocument, distractors_of, listed_documents, versions
from roundtrip.library.seeds import Seed, make_seed
from roundtrip.library.settings import SeedSettings
from roundtrip.report.progress import progress_display
from roundtrip.store import relays
from roundtrip.store.database import Store, stored_so_far
from similarity import InputError
from similarity.documents import Content, read_contents
from similarity.errors import suggestion

NAME = "real"
"""The target, and the key of a seed's annotations that holds the library's version and the seed's distractors."""

_SIZES = "sizes"
_STORED_DISTRACTORS = "real distractor"
_TASK = "downloading"
_MOST_FAILURES_LISTED = 10


@dataclass
class _Begun:
    """What a run holds of the library."""

    version: int | None = None
    contents: dict[str, Content] = field(default_factory=dict)
    distractors: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class RealLibrary:
    """With the `folder` of a run, this is the version that the run began with, and what it holds is not downloaded."""

    folder: Path | None = None
    progress: bool = True

    @cached_property
    def version(self) -> int:
        version = self._begun.version or versions()[-1]
        if version not in versions():
            raise InputError(f"{self.folder} began with version {version} of the real library. Upgrade Roundtrip.")
        return version

    @cached_property
    def documents(self) -> dict[str, RealDocument]:
        return {each.name: each for each in listed_documents(self.version)}

    def find(self, target: str) -> list[RealDocument] | None:
        """The documents that `real`, `real/sizes` or `real/NAME` stands for, and None for any other target."""
        library, _, part = target.partition("/")
        if library != NAME:
            return None
        if part in ("", _SIZES):
            return [each for each in self.documents.values() if bool(each.lines) == bool(part)]
        if part not in self.documents:
            hint = suggestion(part, self.documents) or " See `roundtrip list real`, or choose a domain with --only."
            raise InputError(f"The real library has no document {part}.{hint}")
        return [self.documents[part]]

    def seeds(self, documents: Sequence[RealDocument], settings: SeedSettings) -> dict[str, Seed]:
        contents = self._contents(each.name for each in documents)
        return {each.name: self._seed(each, contents[each.name], settings) for each in documents}

    def distractors(self, seeds: Iterable[Seed]) -> dict[str, dict[str, Content]]:
        """By seed. They are kept apart from the seeds, so that a run that shows none need not download them."""
        names = {seed.name: seed.annotations[NAME]["distractors"] for seed in seeds if NAME in seed.annotations}
        contents = self._contents(name for each in names.values() for name in each)
        return {seed: {name: contents[name] for name in each} for seed, each in names.items()}

    def _seed(self, document: RealDocument, content: Content, settings: SeedSettings) -> Seed:
        begun = self._begun
        if (names := begun.distractors.get(document.name)) is None:
            names = distractors_of(document, list(self.documents.values()), settings.only)
        names = [name for name in names if name in begun.contents or not is_excluded(settings.only, name)]
        return make_seed(
            document.name,
            {document.name: content},
            settings.domain_of(document.name) or document.domain,
            annotations={NAME: {"version": self.version, "distractors": names}},
            description=document.description,
            origin=f"{document.credit} ({document.licence}), in version {self.version} of the real library",
        )

    def _contents(self, names: Iterable[str]) -> dict[str, Content]:
        wanted = list(dict.fromkeys(names))
        contents = {name: self._begun.contents[name] for name in wanted if name in self._begun.contents}
        lacking = [self.documents[name] for name in wanted if name not in contents]
        if missing := [source for source in dict.fromkeys(each.source for each in lacking) if not source.is_cached]:
            with progress_display(self.progress) as observer:
                observer.begin(_TASK, len(missing))
                failures = download(missing, lambda: observer.advance(_TASK))
            if failures:
                raise InputError(_about_failures(lacking, failures))
        return contents | {each.name: _read(each) for each in lacking}

    @cached_property
    def _begun(self) -> _Begun:
        if self.folder is None:
            return _Begun()
        with stored_so_far(self.folder) as store:
            return _held_by(store) if store else _Begun()


def store_distractors(store: Store, by_seed: Mapping[str, Mapping[str, Content]]) -> None:
    """With these, a run can be continued even if the cache and the files' repositories are gone."""
    for name, content in {name: content for each in by_seed.values() for name, content in each.items()}.items():
        store.entries.put(_STORED_DISTRACTORS, name, {"content": content})


def _held_by(store: Store) -> _Begun:
    begun = _Begun()
    _, names = relays.begun(store)
    for name, seed in store.entries.all("seed").items():
        if name in names and (about := seed.get("annotations", {}).get(NAME)):
            begun.version, begun.distractors[name] = about["version"], about["distractors"]
            begun.contents |= seed["files"]
    if begun.version:
        begun.contents |= {name: each["content"] for name, each in store.entries.all(_STORED_DISTRACTORS).items()}
    return begun


def _read(document: RealDocument) -> Content:
    file = document.source.cached
    content = read_contents({document.name: file}, file, document.domain)[document.name]
    if document.lines and isinstance(content, str):
        return "\n".join(content.split("\n")[: document.lines]) + "\n"
    return content


def _about_failures(documents: Sequence[RealDocument], failures: Mapping[RemoteFile, str]) -> str:
    reasons = {each.name: failures[each.source] for each in documents if each.source in failures}
    first = list(reasons)[:_MOST_FAILURES_LISTED]
    flags = flagged("--only", *(f"!{name}" for name in first))
    retry = f"Try again, or set {MIRROR} to another host."
    if len(reasons) == 1:
        [(name, reason)] = reasons.items()
        return f"The real document {name} cannot be used: {reason}. {retry} To go on without it, add {flags}"
    listed = "".join(f"\n  {name}: {reasons[name]}." for name in first) + "\n  …" * (len(reasons) > len(first))
    return f"{len(reasons):,} real documents cannot be used:{listed}\n{retry} To go on without those named, add {flags}"
