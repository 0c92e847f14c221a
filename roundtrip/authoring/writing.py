"""Seed folders from a user's own documents."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from roundtrip.authoring.checking import seed_files_in
from roundtrip.authoring.cutting import cut_seed
from roundtrip.files.commands import pasteable
from roundtrip.files.validation import read_file
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import SEED_FILE, Seed, make_seed
from roundtrip.library.settings import SeedSettings
from roundtrip.library.targets import list_documents, load_seeds
from similarity import InputError
from similarity.documents import read_contents
from similarity.registry import LINES, notify_of_unclaimed

_DEFAULT_FOLDER = Path("my-seeds")
_WIDTH = 110


def draft_seeds(
    paths: Sequence[Path], settings: SeedSettings, out: Path | None, together: bool, sizes: Sequence[int]
) -> dict[Path, Seed]:
    """Each seed under the folder that it would be written to. `out` is that folder, if one file makes one seed."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        if path.name == SEED_FILE or (path / SEED_FILE).exists() or (seed_files_in(path) and not settings.recursive):
            raise InputError(
                f"{path} holds seeds already. Name the documents, or run `{pasteable('seed', 'check', path)}`."
            )
    seeds = [_joint_seed(paths, settings)] if together else load_seeds(paths, settings, ())
    named = dict(zip(_folder_names([seed.name for seed in seeds]), seeds, strict=True))
    if sizes:
        named = {f"{name}-{size}": cut_seed(seed, size) for name, seed in named.items() for size in sizes}
    if out and len(named) == 1 and (together or not paths[0].is_dir()):
        return {out: next(iter(named.values()))}
    return {(out or _DEFAULT_FOLDER) / name: seed for name, seed in named.items()}


def _folder_names(names: Sequence[str]) -> list[str]:
    """The seeds' folders lie side by side, so docs/a.md gives docs--a. An extension stays if it tells two apart."""
    stems = [name.removesuffix(Path(name).suffix).replace("/", "--") for name in names]
    uses = Counter(map(str.lower, stems))
    folders = [
        stem if uses[stem.lower()] == 1 else name.replace("/", "--").replace(".", "-")
        for name, stem in zip(names, stems, strict=True)
    ]
    [(folder, most)] = Counter(folders).most_common(1)
    if most > 1:
        raise InputError(f"Two documents would both make the seed {folder}. Rename one, or leave it out.")
    return folders


def _joint_seed(paths: Sequence[Path], settings: SeedSettings) -> Seed:
    found = [list_documents(path, settings).files if path.is_dir() else {path.name: path} for path in paths]
    documents = (read_contents(files, path, settings.domain) for files, path in zip(found, paths, strict=True))
    files = [each for document in documents for each in document.items()]
    if not files:
        raise InputError(f"{paths[0]} holds no files.")
    [(name, uses)] = Counter(name for name, _ in files).most_common(1)
    if uses > 1:
        raise InputError(f"Two files are named {name}, and a seed's files share a folder. Rename one.")
    seed = make_seed(paths[0].resolve().name, dict(files), settings.domain_of(*dict(files)))
    settings.warn_of_unmatched_extensions(seed.files)
    notify_of_unclaimed(list(seed.files) if seed.domain == LINES and "domain" in seed.supplied else [])
    return seed


def still_to_write(drafts: dict[Path, Seed]) -> dict[Path, Seed]:
    """Nothing is ever overwritten: a seed.yaml may hold edits that the user wrote."""
    new = {folder: seed for folder, seed in drafts.items() if not (folder / SEED_FILE).exists()}
    if not new:
        raise InputError(f"{next(iter(drafts)) / SEED_FILE} exists already. Delete it, or choose another --out.")
    for folder, seed in new.items():
        for name, content in seed.files.items():
            read = read_file if isinstance(content, str) else Path.read_bytes
            if (folder / name).exists() and read(folder / name) != content:
                raise InputError(f"{folder / name} exists already, with other content. Choose another --out.")
    return new


def write_seed(folder: Path, seed: Seed, proposed: Sequence[Edit] = (), proposer: str = "") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in seed.files.items():
        if not (folder / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    parts = [_as_yaml({"domain": seed.domain, "files": list(seed.files)}), "edits:\n"]
    for comment, edits in (("Stock edits.", seed.edits), (f"Model-written, by {proposer!r}.", proposed)):
        if edits:
            parts += [f"\n# {comment}\n", "\n".join(_as_yaml([_written(edit)]) for edit in edits)]
    # Last, so that a folder that has it is whole.
    (folder / SEED_FILE).write_text("".join(parts), encoding="utf-8", newline="\n")


def _written(edit: Edit) -> dict[str, Any]:
    return edit.model_dump(mode="json", exclude_defaults=True)


class _Dumper(yaml.SafeDumper):
    """Writes instructions as folded blocks, in which a user can type any character without quoting it."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        # PyYAML folds an indented line too, which adds a line break, so text with lines of its own is kept literally.
        block = "|" if "\n" in value else ">"
        return super().represent_scalar(tag, value, block if len(value) > 70 else style)


def _as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_WIDTH, default_flow_style=None)
