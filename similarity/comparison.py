"""Comparing whole documents: parsing them, pairing their files, and adding the files up."""

import math
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from similarity import limits
from similarity.arguments import names_arguments
from similarity.broken import first_new_error, with_error
from similarity.documents import AnyDocument, Content, read
from similarity.errors import InputError, ParserError
from similarity.intact import with_intact_lines
from similarity.kernel import compare_records
from similarity.notices import notify
from similarity.records import COMMENT, OPAQUE, Record
from similarity.registry import Domain, Parsed, domain_for, is_unread
from similarity.result import Charge, Difference, Result, settle_charges

_UNNAMED = "document"
_LARGEST_CACHED_SEED = 100_000
# Files under different names are the same file if they share this much of their vocabulary.
_LEAST_SHARED_WORDS = 0.2

_Side = AnyDocument | Content | os.PathLike[str]


@names_arguments
def compare(original: _Side, candidate: _Side, domain: str | None = None) -> Result:
    """Score how much of `original` survives in `candidate`, and explain every lost point.

    A document is a mapping of file name to text or bytes, a Path, or just one file's text or bytes: a string is never
    a path. Without `domain`, the original's file names decide it. Two folders are compared with everything in
    them, each file by its own domain.
    Raises InputError if the original cannot be parsed, and ParserError if the parser has a bug.
    """
    for side in (original, candidate):
        if not isinstance(side, str | bytes | Mapping | os.PathLike):
            raise TypeError(f"a document is text, bytes, a Path or a mapping of files, not {type(side).__name__}")
    if all(map(_names_a_path, (original, candidate))):
        notify(
            f"The names {original!r} and {candidate!r} are compared as text. For their contents, pass each as a Path."
        )
    if isinstance(original, os.PathLike) and isinstance(candidate, os.PathLike):
        from similarity.folders import compare_bytes, compare_folders  # here, since that module imports this one

        paths = Path(original), Path(candidate)
        if all(path.is_dir() for path in paths):
            return compare_folders(*paths, lambda _name: domain)[0]
        if not domain and is_unread(paths[0]) and paths[1].is_file():
            return compare_bytes(*paths)
    if isinstance(original, os.PathLike):
        original = read(original, domain)
    if isinstance(original, bytes) and not domain:
        raise InputError('Bytes have no file name to tell their format. Name it, as in domain="docx".')
    if isinstance(original, str | bytes):
        original, domain = {_UNNAMED: original}, domain or "text"
    parser = domain_for(original, domain)
    if isinstance(candidate, os.PathLike):
        candidate = read(candidate, parser.name)
    if isinstance(candidate, str | bytes):
        candidate = {_UNNAMED: candidate}
    return compare_in(parser, original, candidate)


def _names_a_path(side: _Side) -> bool:
    if not isinstance(side, str) or "\n" in side or not side.strip("./"):
        return False
    return os.path.exists(side)  # noqa: PTH110, since Path.exists raises for a text that is too long to be a name


def compare_in(domain: Domain, original: AnyDocument, candidate: AnyDocument, *, pair_renamed: bool = True) -> Result:
    seed = _read_seed(domain, original)
    try:
        limits.check_document(candidate)
    except ValueError as error:
        return _all_deleted([record for unit in seed.values() for record in unit.records], f"the candidate {error}")
    if pair_renamed:
        candidate = under_original_names(original, candidate)
    if domain.together:
        return _compare_unit(domain, seed[""], original, candidate)
    charges: list[Charge] = []
    errors, weights = [], []
    for name in {**original, **candidate}:
        files = {name: candidate[name]} if name in candidate else {}
        if name in seed:
            result = _compare_unit(domain, seed[name], {name: original[name]}, files)
        else:
            result = _invented_file(domain, files)
        weight = result.weight or 0.0
        charges += [(each, each.loss * weight, name) for each in result.differences]
        weights.append(weight)
        if result.error:
            errors.append(result.error if len(original) == 1 else f"{name}: {result.error}")
    return settle_charges(charges, math.fsum(weights), "; ".join(errors) or None)


def parse_seed(domain: Domain, seed: AnyDocument) -> dict[str, list[Record]]:
    """The records of each file, or of all under "" if the domain reads them together."""
    return {name: unit.records for name, unit in _read_seed(domain, seed).items()}


def forget_parsed_seeds() -> None:
    """For a process that has checked its seeds, and leaves the scoring to others."""
    _parse_seed.cache_clear()


def _read_seed(domain: Domain, seed: AnyDocument) -> dict[str, Parsed]:
    small = sum(map(len, seed.values())) <= _LARGEST_CACHED_SEED
    return (_parse_seed if small else _parse_seed.__wrapped__)(domain, tuple(seed.items()))


@lru_cache(maxsize=256)  # a relay compares with the same seed at every depth
def _parse_seed(domain: Domain, files: tuple[tuple[str, Content], ...]) -> dict[str, Parsed]:
    seed = dict(files)
    names = ", ".join(list(seed)[:3]) or "The original"
    try:
        limits.check_document(seed)
    except ValueError as error:
        raise InputError(f"{names} {error}.") from None
    parsed, records = {}, 0
    for name, unit in ({"": seed} if domain.together else {name: {name: text} for name, text in files}).items():
        try:
            parsed[name] = domain.read(unit)
            records += len(parsed[name].records)
            limits.check_records(records)
        except limits.TooManyRecords as error:
            raise InputError(f"{names} is too large: {error}. Split it, and score the parts.") from None
        except ValueError as error:
            raise InputError(
                f"{name or names} does not parse as {domain.name}: {error}. Fix it, or choose another --domain."
            ) from None
    kinds = {record.kind for unit in parsed.values() for record in unit.records}
    # Where nothing but opaque text is left, a built-in parser was given another format. A user's may mean it.
    if not kinds or (domain.built_in and kinds - {COMMENT} == {OPAQUE}):
        raise InputError(f"{names} has no {domain.name} records to score. Check the file, or choose another --domain.")
    return parsed


def _compare_unit(domain: Domain, seed: Parsed, seed_files: AnyDocument, files: AnyDocument) -> Result:
    try:
        candidate = domain.read(files, recover=True) if any(each.strip() for each in files.values()) else Parsed([], [])
    except ValueError as error:
        return _all_deleted(seed.records, str(error))
    result = compare_parsed(domain, seed.records, candidate.records)
    if new_error := first_new_error(seed.errors, candidate.errors):
        before, after = (next(iter(side.values())) for side in (seed_files, files))
        if guided := with_intact_lines(before, seed.records, after, candidate.records):
            result = max(result, compare_parsed(domain, seed.records, guided), key=lambda each: each.score)
        lines = sum(len(_filled_lines(content)) for content in seed_files.values())
        return with_error(result, new_error, max(lines, len(seed.records)))
    return result


def compare_parsed(domain: Domain, original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """Apply the kernel or the domain's own comparison, which is held to the same laws."""
    if domain.compare is None or not original:
        return compare_records(original, candidate, ordered=domain.ordered)
    try:
        result = domain.compare(original, candidate)
    except Exception as error:
        raise domain.blame(error) from error
    if not isinstance(result, Result) or not 0 <= result.score <= 1:
        raise ParserError(f"The {domain.name} comparison must return a Result with a score from 0 to 1.")
    unexplained = 1 - result.score - math.fsum(each.loss for each in result.differences)
    if unexplained < -1e-9:
        raise ParserError(f"The {domain.name} comparison's losses add up to more than 1 − score.")
    if unexplained > 1e-9:
        result = replace(result, differences=(*result.differences, Difference("altered", unexplained)))
    return replace(result, weight=result.weight or math.fsum(record.weight for record in original))


def _all_deleted(original: Sequence[Record], error: str) -> Result:
    return replace(compare_records(original, []), error=error)


def _invented_file(domain: Domain, files: AnyDocument) -> Result:
    [(name, text)] = files.items()
    try:
        records = domain.read(files).records
    except ValueError:
        records = [Record.opaque(line) for line in _filled_lines(text)]
    return compare_records([], records or [Record("file", {"name": name})])


def _filled_lines(content: Content) -> list[str]:
    return [line for line in content.splitlines() if line.strip()] if isinstance(content, str) else []


def under_original_names(original: AnyDocument, candidate: AnyDocument) -> AnyDocument:
    """Give each renamed file its old name back."""
    if len(original) == len(candidate) == 1:
        return dict(zip(original, candidate.values(), strict=True))
    renamed = dict(renames(original, candidate))
    return {renamed.get(name, name): text for name, text in candidate.items()}


def renames(original: AnyDocument, candidate: AnyDocument) -> Iterator[tuple[str, str]]:
    """The new and the old name of each renamed file."""
    missing = {name: set(text.split()) for name, text in original.items() if name not in candidate}
    if not missing:
        return
    extra = {name: set(text.split()) for name, text in candidate.items() if name not in original}
    shared = Counter(
        {
            (new, old): len(words & old_words) / max(len(words), len(old_words), 1) if words != old_words else 1
            for new, words in extra.items()
            for old, old_words in missing.items()
        }
    )
    only_choice = len(shared) == 1
    for (new, old), share in shared.most_common():
        if new in extra and old in missing and (only_choice or share >= _LEAST_SHARED_WORDS):
            del extra[new], missing[old]
            yield new, old
