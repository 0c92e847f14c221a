"""The files of a git working tree that differ from a commit."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from similarity import InputError

_NO_FILE, _REGULAR = "000000", "100"


@dataclass(frozen=True)
class ChangedFile:
    name: str
    """Its path from the top of the working tree."""
    old_name: str | None
    """Its path in the commit, or None if it is new."""
    is_deleted: bool = False
    was_regular: bool = True
    """False for a link or a submodule."""


class WorkingTree:
    def __init__(self, revision: str) -> None:
        self.top = Path(os.fsdecode(_git("rev-parse", "--show-toplevel")).removesuffix("\n"))
        try:
            found = _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except InputError:
            raise InputError(f"--git: '{revision}' is not a commit of this repository.") from None
        self._commit = found.decode().strip()

    def changed(self, paths: Sequence[Path]) -> list[ChangedFile]:
        """Staged or not, under `paths` or else anywhere."""
        for path in paths:
            if not path.exists() and not _git("ls-tree", self._commit, "--", str(path)):
                raise InputError(f"{path} is neither in the working tree nor in that commit. Check the path.")
        where = [str(each) for each in paths or [self.top]]
        raw = _git("diff", "--raw", "-z", "--find-renames", "--no-relative", self._commit, "--", *where)
        tracked = list(_read_changes(_fields(raw)))
        untracked = _fields(_git("ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", *where))
        return sorted([*tracked, *(ChangedFile(name, None) for name in untracked)], key=lambda each: each.name)

    def committed(self, name: str) -> bytes:
        """As a checkout would write it, which matters for a file that is kept by a filter such as LFS."""
        return _git("-C", str(self.top), "cat-file", "--filters", f"{self._commit}:{name}")


def _fields(output: bytes) -> Iterator[str]:
    return map(os.fsdecode, output.split(b"\0")[:-1])


def _read_changes(fields: Iterator[str]) -> Iterator[ChangedFile]:
    for heading in fields:
        old_mode, new_mode, _, _, status = heading.removeprefix(":").split()
        old_name = next(fields)
        name = next(fields) if status.startswith(("R", "C")) else old_name
        if old_mode == _NO_FILE:
            yield ChangedFile(name, None)
        else:
            yield ChangedFile(name, old_name, new_mode == _NO_FILE, old_mode.startswith(_REGULAR))


def _git(*arguments: str) -> bytes:
    try:
        ended = subprocess.run(["git", "--literal-pathspecs", *arguments], capture_output=True)
    except FileNotFoundError:
        raise InputError("--git needs the program git, which was not found.") from None
    if ended.returncode:
        reason = ended.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise InputError(f"--git: {reason}")
    return ended.stdout
