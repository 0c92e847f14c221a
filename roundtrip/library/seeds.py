"""A seed: a document with its edits, from a seed folder or from a user's own file."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

import similarity
from roundtrip.files.validation import Many, Settings, load_yaml
from roundtrip.judge.deterministic import TextRule
from roundtrip.library import bundled
from roundtrip.library.edits import Edit
from roundtrip.models.messages import estimate_tokens
from similarity import InputError
from similarity.comparison import parse_seed
from similarity.documents import AnyDocument, Content, read_contents, read_unparsed
from similarity.domains.office import is_office_name
from similarity.readable import readable
from similarity.registry import family_of, find_domain, infer_domain

SEED_FILE = "seed.yaml"
_CONTENT = frozenset({"domain", "files", "edits", "distractors", "language", "rules"})


class Seed(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    domain: str
    files: dict[str, Content]
    edits: tuple[Edit, ...]
    distractors: dict[str, Content] = {}
    language: str = "English"
    rules: tuple[str | TextRule, ...] = ()
    """For the reconstruction."""
    annotations: dict[str, Any] = {}
    """What a data set knows of this seed besides, for the stages that understand it."""
    left_out: tuple[str, ...] = ()
    """The edits that have too little to do on this document, and are not scheduled."""
    stand_ins: tuple[str, ...] = ()
    """The general edits that were added in their place."""
    description: str = ""
    origin: str = ""
    supplied: frozenset[str] = frozenset()
    """The fields that came with Roundtrip rather than from the user, and that a release may therefore change."""

    @property
    def scheduled(self) -> list[Edit]:
        return [edit for edit in self.edits if edit.name not in self.left_out]

    @property
    def tokens(self) -> int:
        return estimate_tokens(*readable(self.files).values())

    @property
    def binary_suffixes(self) -> frozenset[str]:
        """The extensions of the binary files that it holds, and of the Office files that its edits ask for."""
        names = [name for name, content in (self.files | self.distractors).items() if isinstance(content, bytes)]
        names += [name for edit in self.edits if not edit.imported for name in edit.outputs if is_office_name(name)]
        return frozenset(PurePosixPath(name).suffix.lower() for name in names)

    @property
    def identity(self) -> dict[str, Any]:
        """What the results depend on. Defaults are left out, so that a later release can add settings."""
        documents = {"files": dict(self.files)} | ({"distractors": dict(self.distractors)} if self.distractors else {})
        left_out = {"description", "origin", "supplied", *documents}
        return self.model_dump(mode="json", exclude=left_out, exclude_defaults=True) | documents

    @property
    def wording(self) -> tuple[object, ...]:
        """What a model is shown, and what its work is scored against."""
        return self.domain, self.files, self.distractors, self.rules, [edit.wording for edit in self.scheduled]

    def require_parsers(self) -> None:
        """Raises InputError if its own parser, or one that a check names, is not registered."""
        for name in (self.domain, *(check.parses_as for edit in self.edits for check in edit.checks)):
            if name:
                find_domain(name)


class SeedFile(Settings):
    domain: str | None = None
    files: Many[str] = Field(min_length=1)
    distractors: Many[str] = ()
    edits: Many[Edit] = ()
    language: str = "English"
    rules: Many[str | TextRule] = ()
    description: str = ""
    origin: str = ""


def load_seed(
    file: Path, domain: str | None = None, mapped: Callable[[Sequence[str]], str | None] = lambda _files: None
) -> Seed:
    """`file` is a seed.yaml. `domain` overrides the one that it names, and `mapped` gives one where it names none."""
    written = load_yaml(file, SeedFile)
    domain = domain if written.domain else mapped(written.files) or domain
    folder = file.resolve().parent
    try:
        seed = make_seed(
            folder.name if file.name == SEED_FILE else file.stem,
            read_contents(_paths(file, written.files), file.parent, domain or written.domain),
            domain or written.domain,
            written.edits,
            distractors=read_unparsed(_paths(file, written.distractors), file.parent),
            **{key: getattr(written, key) for key in ("language", "rules", "description", "origin")},
        )
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if folder.parent != (bundled.SEEDS / str(written.domain)).resolve():
        return seed
    return seed.model_copy(update={"supplied": _CONTENT - {"domain"} if domain else _CONTENT})


def outline_of_seed(file: Path) -> tuple[SeedFile, dict[str, Content]]:
    """What a seed.yaml says, and its document. Unlike `load_seed`, this needs no parser."""
    written = load_yaml(file, SeedFile)
    return written, read_unparsed(_paths(file, written.files), file.parent)


def _paths(file: Path, names: Sequence[str]) -> dict[str, Path]:
    return {name: _inside(file.parent, name) for name in names}


def _inside(folder: Path, name: str) -> Path:
    """A seed may come from anyone, and its files are sent to a model."""
    path = folder / name.replace("\\", "/")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"'{name}' is outside the seed's folder. Put a copy beside {SEED_FILE}.")
    return path


def seed_from_document(path: Path, domain: str | None = None) -> Seed:
    return make_seed(path.name, similarity.read(path, domain), domain)


def make_seed(name: str, files: AnyDocument, domain: str | None, edits: Sequence[Edit] = (), **more: Any) -> Seed:
    """Check that a seed can be run and scored. Without `edits`, the domain's stock edits apply."""
    parser = find_domain(domain) if domain else infer_domain(files)
    parse_seed(parser, files)
    if parser.binary and not edits and not _stock_file(parser.name).is_file():
        raise InputError(
            f"{name} is binary, and the general edits suit only text. Write its edits in a {SEED_FILE} beside it."
        )
    supplied = {"domain": not domain, "edits": not edits}
    seed = Seed(
        name=name,
        domain=parser.name,
        files=dict(files),
        edits=tuple(edit.fitted_to(list(files)) for edit in edits) or _fitted_stock_edits(parser.name, tuple(files)),
        supplied=frozenset(part for part, is_ours in supplied.items() if is_ours),
        **more,
    )
    _check_edits(seed)
    return seed


def _check_edits(seed: Seed) -> None:
    [(name, uses)] = Counter(edit.name for edit in seed.edits).most_common(1)
    if uses > 1:
        raise InputError(f"two edits are named '{name}'. Rename one.")
    if shared := seed.files.keys() & seed.distractors.keys():
        raise InputError(f"{shared.pop()} is listed under both files and distractors. Keep it under one.")
    for edit in seed.edits:
        if strangers := set(edit.untouched) - seed.files.keys():
            raise InputError(f"edit '{edit.name}' leaves {strangers.pop()} untouched, but it is not under files.")
        if seed.files.keys() <= set(edit.untouched):
            raise InputError(f"edit '{edit.name}' leaves every file untouched.")
        if clashes := set(edit.outputs) & {*seed.distractors, *edit.untouched}:
            raise InputError(f"edit '{edit.name}' outputs {clashes.pop()}, a distractor or untouched file. Rename it.")
        if edit.pivots and len(seed.files) > 1:
            raise InputError(f"edit '{edit.name}' has pivots, which need a seed of one file.")
    seed.require_parsers()


def current_edits(seed: Seed) -> list[Edit]:
    """A stored seed's edits, with this release's checks and measures wherever it words the edit the same."""
    supplied = general_edits(seed) + _fitted_stock_edits(seed.domain, tuple(seed.files))
    if (file := bundled.SEEDS / seed.domain / seed.name / SEED_FILE).is_file():
        supplied += tuple(edit.fitted_to(list(seed.files)) for edit in load_yaml(file, SeedFile).edits)
    by_wording = {edit.wording: edit for edit in supplied}
    edits = []
    for edit in seed.edits:
        today = by_wording.get(edit.wording, edit)
        # A user's copy of a stock edit keeps the checks and measures that it has.
        as_copied = edit if edit.measures else edit.model_copy(update={"measures": today.measures})
        edits.append(today if "edits" in seed.supplied or edit.name in seed.stand_ins else as_copied)
    return edits


def general_edits(seed: Seed) -> tuple[Edit, ...]:
    """They suit any text, and no binary file."""
    is_text = all(isinstance(content, str) for content in seed.files.values())
    return _fitted_stock_edits("general", tuple(seed.files)) if is_text else ()


@lru_cache(maxsize=256)
def _fitted_stock_edits(domain: str, files: tuple[str, ...]) -> tuple[Edit, ...]:
    return tuple(edit.model_copy(update={"untouched": files[1:]}).fitted_to(files) for edit in stock_edits(domain))


@cache
def stock_edits(domain: str) -> list[Edit]:
    file = _stock_file(domain)
    return load_yaml(file if file.is_file() else bundled.SEEDS / "general.yaml", list[Edit])


def _stock_file(domain: str) -> Path:
    # A user's parser that takes a built-in name still reads that format, so the edits suit it.
    own = bundled.SEEDS / domain / "edits.yaml"
    return own if own.is_file() else bundled.SEEDS / f"{family_of(domain)}.yaml"
