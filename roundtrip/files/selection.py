"""What `--only` keeps."""

from collections.abc import Sequence
from fnmatch import fnmatchcase


def is_excluded(only: Sequence[str], *names: str) -> bool:
    """A pattern that begins with ! leaves out what the rest of it matches."""
    return _matches([glob[1:] for glob in only if glob.startswith("!")], names)


def is_named(only: Sequence[str], *names: str) -> bool:
    return _matches([glob for glob in only if not glob.startswith("!")], names)


def is_kept(only: Sequence[str], *names: str) -> bool:
    """Whether a thing that goes by these names is wanted."""
    return not is_excluded(only, *names) and (all(glob.startswith("!") for glob in only) or is_named(only, *names))


def names_of_path(path: str) -> list[str]:
    """A relative path also goes by each of its folders, and by the last part of each."""
    parts = path.split("/")
    return [*("/".join(parts[:end]) for end in range(len(parts), 1, -1)), *parts]


def _matches(globs: Sequence[str], names: Sequence[str]) -> bool:
    """A name matches itself, even if it has brackets."""
    pairs = ((name.casefold(), glob.casefold()) for glob in globs for name in names)
    return any(name == glob or fnmatchcase(name, glob) for name, glob in pairs)
