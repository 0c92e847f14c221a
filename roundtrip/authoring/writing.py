"""Seed folders from a user's own documents."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

import similarity
from roundtrip.authoring.checking import seed_files_in
from roundtrip.authoring.cutting import cut_seed
from roundtrip.files.validation import read_file
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import SEED_FILE, Seed, make_seed
from roundtrip.library.settings import SeedSettings
from roundtrip.library.targets import load_seeds
from similarity import InputError

_DEFAULT_FOLDER = Path("my-seeds")
_WIDTH = 110


def draft_seeds(
    paths: Sequence[Path], settings: SeedSettings, out: Path | None, together: bool, sizes: Sequence[int]
) -> dict[Path, Seed]:
    """Each seed under the folder that it would be written to. `out` is that folder, if one file makes one seed."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        if seed_files_in(path):
            raise InputError(
                f"{path} holds seeds already. Name the documents, or check it with `roundtrip seed check`."
            )
    seeds = [_joint_seed(paths, settings.domain)] if together else load_seeds(paths, settings, ())
    stems = Counter(Path(seed.name).stem.lower() for seed in seeds)
    named = {
        Path(seed.name).stem if stems[Path(seed.name).stem.lower()] == 1 else seed.name.replace(".", "-"): seed
        for seed in seeds
    }
    if sizes:
        named = {f"{name}-{size}": cut_seed(seed, size) for name, seed in named.items() for size in sizes}
    if out and len(named) == 1 and (together or not paths[0].is_dir()):
        return {out: next(iter(named.values()))}
    return {(out or _DEFAULT_FOLDER) / name: seed for name, seed in named.items()}


def _joint_seed(paths: Sequence[Path], domain: str | None) -> Seed:
    files = [each for path in paths for each in similarity.read(path, domain).items()]
    if not files:
        raise InputError(f"{paths[0]} holds no files.")
    [(name, uses)] = Counter(name for name, _ in files).most_common(1)
    if uses > 1:
        raise InputError(f"Two files are named {name}, and a seed's files share a folder. Rename one.")
    return make_seed(paths[0].resolve().name, dict(files), domain)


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
        return super().represent_scalar(tag, value, ">" if len(value) > 70 else style)


def _as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_WIDTH, default_flow_style=None)
