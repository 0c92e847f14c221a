"""Comparing two folders, with everything in them. Each file is read by its own domain."""

import hashlib
import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from similarity import limits
from similarity.comparison import compare_in, renames
from similarity.documents import Content, is_system_file, is_text, read_contents
from similarity.errors import InputError
from similarity.kernel import MOVED_KEEPS, compare_records
from similarity.notices import notify, some_of
from similarity.records import Record
from similarity.registry import LINES, domains_for_file, find_domain, notify_of_unclaimed
from similarity.result import Difference, Result, settle

BYTES = "bytes"
"""Stands in for a domain's name where a file is compared by its bytes."""
VERSION_CONTROL = (".git", ".hg", ".svn")


class _Digest(bytes):
    """Stands for a file that no domain can read, so that a large one is never held in memory."""


@dataclass
class _Group:
    """Files that are scored as one document. The candidate's have the original's names."""

    domain: str
    original: dict[str, Content] = field(default_factory=dict)
    candidate: dict[str, Content] = field(default_factory=dict)


def compare_folders(
    original: Path,
    candidate: Path,
    chosen: Callable[[str], str | None] = lambda _name: None,
    wanted: Callable[[str], bool] = lambda _name: True,
) -> tuple[Result, dict[str, str]]:
    """The result, and the domain that read each of the original's files.

    `chosen` gives the domain that the user named for a file, and `wanted` whether to compare it at all. Domains weigh
    their records in different units, so each domain's share of the score is its share of the files.
    """
    sides = [{name: file for name, file in _files_in(folder) if wanted(name)} for folder in (original, candidate)]
    left_out = {name for side in sides for name, file in side.items() if is_system_file(file.name)}
    if left_out:
        notify(f"Lock files and system files are not compared: {some_of(sorted(left_out))}.")
    before, after = (
        {name: _read(file, chosen(name)) for name, file in side.items() if name not in left_out} for side in sides
    )
    if not before:
        raise InputError(f"{original} has no files to compare.")
    is_small = len(before.keys() - after.keys()) * len(after.keys() - before.keys()) <= limits.MAX_FILES**2
    new_names = {old: new for new, old in renames(before, after)} if is_small else {}
    after |= {old: after.pop(new) for old, new in new_names.items()}
    moved = {old: new for old, new in new_names.items() if PurePath(old).parent != PurePath(new).parent}
    domains = {name: _domain_of(name, content, chosen(name)) for name, content in (after | before).items()}
    notify_of_unclaimed([name for name in before if domains[name] == LINES and not chosen(name)])
    scored = [each for group in _groups(before, after, domains, moved) for each in _scored(group)]
    read_by = {name: group.domain for group, _ in scored for name in group.original}
    if unparsed := [name for name, domain in read_by.items() if domain != domains[name] and before[name].strip()]:
        notify(f"The originals of {some_of(unparsed)} cannot be parsed, so they are compared exactly.")
    return _added_up(scored, moved), dict(sorted(read_by.items()))


def compare_bytes(original: Path, candidate: Path) -> Result:
    return _by_bytes({original.name: _digest(original)}, {original.name: _digest(candidate)})


def _files_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    """A link to a folder is not followed."""
    for path in sorted(path for path in folder.iterdir() if path.name not in VERSION_CONTROL):
        if path.is_file() or path.is_symlink():
            yield prefix + path.name, path
        elif path.is_dir():
            yield from _files_in(path, f"{prefix}{path.name}/")


def _read(file: Path, domain: str | None) -> Content:
    if domain:
        find_domain(domain)  # here, so that a misspelt name is not taken for a fault of the file
    if file.is_file() and (domain or domains_for_file(file.name) or is_text(file)):
        with suppress(InputError):
            return read_contents({file.name: file}, file, domain)[file.name]
    return _digest(file)


def _digest(file: Path) -> _Digest:
    if file.is_symlink() and not file.is_file():
        return _Digest(hashlib.sha256(os.fsencode(file.readlink())).hexdigest().encode())
    with file.open("rb") as opened:
        return _Digest(hashlib.file_digest(opened, "sha256").hexdigest().encode())


def _domain_of(name: str, content: Content, chosen: str | None) -> str:
    claiming = [find_domain(chosen)] if chosen else domains_for_file(name)
    if len(claiming) > 1:  # .xml is read as xml
        claiming = [each for each in claiming if name.lower().endswith(f".{each.name}")]
    if isinstance(content, bytes) and (isinstance(content, _Digest) or not (claiming and claiming[0].binary)):
        return BYTES
    return claiming[0].name if claiming else LINES


def _groups(
    before: Mapping[str, Content], after: Mapping[str, Content], domains: Mapping[str, str], moved: Mapping[str, str]
) -> list[_Group]:
    """The files of one domain are a group. A new file joins its domain's group, or else the only one."""
    own = {domains[name] for name in before if name not in moved}
    members: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name in {**before, **after}:
        domain = next(iter(own)) if name not in before and len(own) == 1 else domains[name]
        is_alone = name in moved or domain == BYTES or domain not in own
        members[domain, name * is_alone].append(name)
    return [
        _Group(domain, *({name: side[name] for name in names if name in side} for side in (before, after)))
        for (domain, _), names in members.items()
    ]


def _scored(group: _Group) -> Iterator[tuple[_Group, Result]]:
    """A group that cannot be one document is scored file by file, and such a file by its lines or else its bytes."""
    names = list({**group.original, **group.candidate})
    if group.original == group.candidate:
        yield group, Result(1.0)
    elif group.domain == BYTES or (len(names) == 1 and not group.original):
        yield group, _by_bytes(group.original, group.candidate)
    elif result := _as_one_document(group, len(names)):
        yield group, result
    elif len(names) == 1:
        yield from _scored(replace(group, domain=BYTES if group.domain == LINES else LINES))
    else:
        for name in names:
            sides = ({name: side[name]} if name in side else {} for side in (group.original, group.candidate))
            yield from _scored(_Group(group.domain, *sides))


def _as_one_document(group: _Group, files: int) -> Result | None:
    try:
        if files > 1:
            limits.check_document(group.candidate)
        return compare_in(find_domain(group.domain), group.original, group.candidate, pair_renamed=False)
    except (InputError, ValueError):
        return None


def _by_bytes(original: Mapping[str, Content], candidate: Mapping[str, Content]) -> Result:
    def records(files: Mapping[str, Content]) -> list[Record]:
        return [Record("file", {"bytes": _short_digest(each)}, name, file=name) for name, each in files.items()]

    return compare_records(records(original), records(candidate))


def _short_digest(content: Content) -> str:
    if isinstance(content, _Digest):
        return content.decode()[:16]
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()[:16]


def _added_up(scored: list[tuple[_Group, Result]], moved: Mapping[str, str]) -> Result:
    differences, errors, shares = [], [], []
    for group, result in scored:
        share, name = len(group.original) or 1, next(iter(group.original or group.candidate))
        shares.append(share)
        differences += [each.costing(each.loss * share) for each in result.differences]
        if name in moved and result.score:
            old, new = (Record("file", {"path": each}) for each in (name, moved[name]))
            differences.append(Difference("moved", result.score * (1 - MOVED_KEEPS), old, new, file=name))
        if result.error:
            errors.append(result.error if share > 1 else f"{name}: {result.error}")
    return settle(differences, math.fsum(shares), "; ".join(errors) or None)
