"""Git's rules for which files to ignore. They are read here, so git need not be installed."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pathspec import GitIgnoreSpec

_ANY_NAME = "\x01"


@dataclass(frozen=True)
class IgnoreRules:
    rules: tuple[tuple[Path, GitIgnoreSpec], ...] = ()
    """Each line, with the folder that it is relative to. A later one outranks an earlier."""
    spared: Path | None = None
    """A folder that may not be ignored as a whole."""

    @classmethod
    def above(cls, folder: Path, spared: Path | None = None) -> Self:
        """The rules that reach a resolved folder from its repository, apart from those of its own .gitignore."""
        found = cls(spared=spared)
        if root := next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None):
            settings = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))  # noqa: PTH111
            found = found._with(settings / "git/ignore", root)._with(root / ".git/info/exclude", root)
            for parent in reversed(folder.parents):
                found = found.inside(parent) if parent.is_relative_to(root) else found
        return found

    def inside(self, folder: Path) -> Self:
        return self._with(folder / ".gitignore", folder)

    def ignores(self, path: Path) -> bool:
        ending = "/" * path.is_dir()
        verdicts = (spec.check_file(path.relative_to(base).as_posix() + ending) for base, spec in reversed(self.rules))
        return next((each.include for each in verdicts if each.include is not None), False)

    def _with(self, file: Path, base: Path) -> Self:
        added = [(base, spec) for spec in _lines_of(file) if not self._ignores_all(base, spec)]
        return type(self)((*self.rules, *added), self.spared)

    def _ignores_all(self, base: Path, spec: GitIgnoreSpec) -> bool:
        if self.spared is None or not self.spared.is_relative_to(base):
            return False
        return spec.match_file((self.spared / _ANY_NAME).relative_to(base).as_posix())


def _lines_of(file: Path) -> Iterator[GitIgnoreSpec]:
    for line in file.read_text(encoding="utf-8-sig", errors="replace").splitlines() if file.is_file() else ():
        try:
            spec = GitIgnoreSpec.from_lines([line])
        except ValueError:  # git passes over a malformed pattern too
            continue
        if len(spec):
            yield spec
