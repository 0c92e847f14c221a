"""Which of a folder's files are meant as documents. Those are sent to a provider, so secrets must stay out."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from roundtrip.files.ignoring import IgnoreRules
from roundtrip.files.selection import is_excluded, names_of_path
from similarity.arguments import foreign
from similarity.documents import is_hidden
from similarity.notices import notify, some_of

_HIDDEN = "hidden (name one to use it)"
_IGNORED = "ignored by git (name one to use it)"
NESTED = "subfolders (add --recursive)"
_NO_FILES = "links to folders, or other things that are not files"


@dataclass
class Listing:
    """Names are relative to `folder`, with forward slashes. That of a folder which was passed over ends in one."""

    folder: Path
    files: dict[str, Path] = field(default_factory=dict)
    units: dict[str, Path] = field(default_factory=dict)
    """The subfolders that are one thing, and were not entered."""
    passed_over: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The names, by reason."""

    def notify(self) -> None:
        if reasons := "".join(f"\n  {why}: {some_of(names)}" for why, names in self.passed_over.items() if names):
            notify(f"Passed over in {self.folder}:{reasons}")


def list_folder(
    folder: Path,
    recursive: bool,
    only: Sequence[str] = (),
    named: Collection[str] = (),
    is_unit: Callable[[Path], bool] = lambda _folder: False,
) -> Listing:
    """A hidden or ignored file is taken only if `only` or `named` holds its exact name. No pattern takes one."""
    root = folder.resolve()
    exact = {name for name in (*only, *named) if _is_file_in(root, name)}

    def walk(listing: Listing, inside: Path, rules: IgnoreRules) -> Listing:
        for path in sorted(inside.iterdir()):
            name = foreign(path.relative_to(root).as_posix())
            if is_excluded(only, *names_of_path(name)) or name in exact:
                continue
            if reason := _reason_to_pass_over(path, rules, recursive):
                listing.passed_over[reason].append(name + "/" * path.is_dir())
            elif path.is_dir() and not is_unit(path):
                walk(listing, path, rules.inside(path))
            else:
                (listing.files if path.is_file() else listing.units)[name] = folder / name
        return listing

    found = walk(Listing(folder), root, IgnoreRules.above(root).inside(root))
    if not found.files and found.passed_over[_IGNORED]:
        # Naming a folder that is ignored as a whole names its files. Rules for particular files still hold.
        found = walk(Listing(folder), root, IgnoreRules.above(root, spared=root).inside(root))
    files = found.files | {name: folder / name for name in exact if not is_excluded(only, *names_of_path(name))}
    found.files = dict(sorted(files.items()))
    return found


def _is_file_in(root: Path, name: str) -> bool:
    path = PurePosixPath(name)
    return str(path) == name and not path.is_absolute() and ".." not in path.parts and (root / name).is_file()


def _reason_to_pass_over(path: Path, rules: IgnoreRules, recursive: bool) -> str | None:
    if is_hidden(path.name):
        return _HIDDEN
    if rules.ignores(path):
        return _IGNORED
    if path.is_file():
        return None
    if path.is_symlink() or not path.is_dir():
        return _NO_FILES
    return None if recursive else NESTED
