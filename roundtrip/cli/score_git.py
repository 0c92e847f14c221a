"""`score --git`: each changed file of a working tree against a commit, as a document of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import similarity
from roundtrip.cli.ending import print_json
from roundtrip.cli.score_check import Check, Scored, exit_if_failed, print_scored
from roundtrip.cli.scored_pair import ScoredPair
from roundtrip.files.git import ChangedFile, WorkingTree
from roundtrip.files.selection import is_kept, names_of_path
from roundtrip.report.terminal import say
from roundtrip.tasks.settings import ScoreSettings
from similarity import InputError, Result
from similarity.documents import AnyDocument, encodable
from similarity.registry import Domain, find_domain, infer_domain, is_unread


class _Unscorable(Exception):
    """The commit holds nothing that this file could be scored against."""


def score_changes(
    revision: str, paths: Sequence[Path], settings: ScoreSettings, check: Check, most: int | None, as_json: bool
) -> None:
    tree = WorkingTree(revision)
    changed = [file for file in tree.changed(paths) if is_kept(settings.only, *names_of_path(file.name))]
    scored: dict[str, Scored] = {}
    left_out: dict[str, str] = {}
    for file in changed:
        try:
            parser, before = _original(tree, file, settings)
            pair = ScoredPair(_compared(tree, file, parser, before), {file.name: parser.name}, False)
            scored[encodable(file.name)] = check.applied_to(pair)
        except _Unscorable as error:
            left_out[encodable(file.name)] = encodable(str(error))
    if as_json:
        files = [{"file": name, **each.as_data()} for name, each in scored.items()]
        not_scored = [{"file": name, "reason": reason} for name, reason in left_out.items()]
        passed = not any(each.failure for each in scored.values())
        print_json({"passed": passed, "files": files, "not_scored": not_scored})
    else:
        for name, each in scored.items():
            print_scored(each, f"{name}:", most)
        for name, reason in left_out.items():
            say(f"{name}: not scored. {reason}", "dim")
        if not scored and not left_out:
            say(f"No file differs from {revision}.")
    exit_if_failed(scored)


def _original(tree: WorkingTree, file: ChangedFile, settings: ScoreSettings) -> tuple[Domain, AnyDocument]:
    if file.old_name is None:
        raise _Unscorable("It is new.")
    if not file.was_regular:
        raise _Unscorable("It is a link or a submodule.")
    name = Path(file.old_name).name
    chosen = settings.domain_of(name)
    # A failure of git itself must stop the check, and not pass the file over.
    committed = tree.committed(file.old_name)
    with TemporaryDirectory(prefix="roundtrip-") as folder:
        Path(folder, name).write_bytes(committed)
        if is_unread(Path(folder, name), chosen):
            raise _Unscorable("It is a binary file that no domain reads.")
        try:
            parser = find_domain(chosen) if chosen else infer_domain([name])
            return parser, similarity.read(Path(folder, name), parser.name)
        except InputError as error:
            raise _Unscorable(str(error).replace(str(Path(folder, name)), "Its committed form")) from None


def _compared(tree: WorkingTree, file: ChangedFile, parser: Domain, before: AnyDocument) -> Result:
    after: AnyDocument = {}
    unreadable = None
    try:
        after = {} if file.is_deleted else similarity.read(tree.top / file.name, parser.name)
    except InputError as error:
        unreadable = str(error)
    try:
        result = similarity.compare(before, after, parser.name)
    except InputError as error:
        raise _Unscorable(f"In the commit, {error}") from None
    return replace(result, error=unreadable or result.error)
