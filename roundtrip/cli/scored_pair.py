"""Scoring one pair of files or folders, outside any run."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import similarity
from roundtrip.files.selection import is_kept, names_of_path
from roundtrip.tasks.settings import ScoreSettings, warn_unused
from similarity import Result
from similarity.documents import AnyDocument, is_text, read_files
from similarity.folders import BYTES, compare_bytes, compare_folders
from similarity.notices import notify, some_of
from similarity.registry import domain_for, find_domain, is_unread


@dataclass(frozen=True)
class ScoredPair:
    result: Result
    domains: dict[str, str]
    """The domain that read each of the original's files."""
    has_several_files: bool
    missing: Sequence[str] = ()
    """The original's files that lost points, and that the candidate's folder does not have."""

    @property
    def domain(self) -> str:
        return ", ".join(sorted(set(self.domains.values())))

    @property
    def version(self) -> str | None:
        """None unless one domain read every file."""
        names = set(self.domains.values())
        return find_domain(self.domain).version if len(names) == 1 and BYTES not in names else None


def score_pair(original: Path, candidate: Path, settings: ScoreSettings) -> ScoredPair:
    domain = settings.domain_of(original.name)
    if original.is_dir() and candidate.is_dir():
        result, domains = compare_folders(
            original, candidate, settings.domain_of, lambda name: is_kept(settings.only, *names_of_path(name))
        )
        scored = ScoredPair(result, domains, True)
    elif not domain and is_unread(original) and candidate.is_file():
        scored = ScoredPair(compare_bytes(original, candidate), {original.name: BYTES}, False)
    else:
        before = similarity.read(original, domain)
        domain = domain_for(before, settings.domain_of(*before)).name
        after = similarity.read(candidate, domain)
        result = similarity.compare(before, after, domain)
        scored = ScoredPair(result, dict.fromkeys(before, domain), max(len(before), len(after)) > 1)
    if settings.only and not (original.is_dir() and candidate.is_dir()):
        warn_unused("only", "it chooses among the files of two folders")
    settings.warn_of_unmatched_extensions(scored.domains)
    if not candidate.is_dir():
        return scored
    damaged = {each.file for each in scored.result.differences if each.change == "deleted"}
    return replace(
        scored, missing=[name for name in scored.domains if name in damaged and not os.path.lexists(candidate / name)]
    )


def texts_for_metrics(
    original: Path, candidate: Path, scored: ScoredPair, settings: ScoreSettings
) -> list[AnyDocument]:
    """A metric may send its texts to a judge, so it is given only the files that `run` would take."""
    if not (original.is_dir() and candidate.is_dir()):
        domain = scored.domain if scored.version else None
        return [similarity.read(path, domain) for path in (original, candidate)]
    from roundtrip.files.listing import list_folder

    listings = [list_folder(path, True, settings.only) for path in (original, candidate)]
    barred = {name.rstrip("/") for each in listings for names in each.passed_over.values() for name in names}
    barred |= {name for each in listings for name, file in each.files.items() if not is_text(file)}

    def is_wanted(name: str) -> bool:
        is_barred = any(each.as_posix() in barred for each in (Path(name), *Path(name).parents))
        return not is_barred and is_kept(settings.only, *names_of_path(name))

    if unread := [name for name in scored.domains if not is_wanted(name)]:
        notify(f"Metrics leave out hidden, git-ignored and binary files: {some_of(unread)}.")
    return [
        read_files({name: file for name, file in each.files.items() if is_wanted(name)}, each.folder)
        for each in listings
    ]
