"""Forward checks. Copying must not win, yet a step fails only when that is certain."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from roundtrip.library.edits import Check, Edit, matches
from roundtrip.relay.done import measure_step
from roundtrip.store.binaries import digest_of
from roundtrip.store.relays import Compliance
from similarity import InputError
from similarity.broken import first_new_error
from similarity.comparison import compare_in
from similarity.documents import AnyDocument, Content
from similarity.languages import language_name, other_language
from similarity.readable import readable, readable_text
from similarity.records import OPAQUE, ErrorRecord
from similarity.registry import Domain

# Raise it whenever a change to the checks or measures changes results, so that stored steps are checked again.
CHECKS_VERSION = "3"

# A name or a number can rightly come through an edit unchanged.
_FEWEST_LETTERS = 20
_ASCII_SPACE = {code: None for code in range(128) if chr(code).isspace()}


def check_forward(
    edit: Edit,
    before: AnyDocument,
    after: AnyDocument,
    parsers: dict[str, Domain],
    domain: Domain | None = None,
    restored: AnyDocument | None = None,
) -> Compliance:
    """`parsers` holds the domains that the edit's checks name, and `domain` is the seed's. Raises ParserError.

    `restored` is what the inverse step made of `after`, if it has been taken.
    """
    measured = measure_step(edit, before, after, domain, restored)
    before, after = (
        {name: text for name, text in side.items() if name not in edit.untouched} for side in (before, after)
    )
    failures = [f"{output} is missing" for output in edit.outputs if not _has(after, output)]
    warnings: list[str] = []
    given, made = _essences(before), _essences(_with_saving_undone(before, after, domain))
    if measured.nothing_to_do:
        # The right output may then be the input itself, with none of the markers that the checks look for.
        failures = [] if sorted(given) == sorted(made) else failures
        return Compliance(not failures, failures, warnings, measured.done, measured.undone, bool(edit.measures))
    if _is_long_enough("".join(given), letters_only=bool(edit.pivots)):
        if sorted(given) == sorted(made):
            failures.append("the content is unchanged")
        elif not edit.keeps_input and all(any(text in output for output in made) for text in given):
            (warnings if edit.imported else failures).append("the input is carried along whole")
    if edit.pivots and not failures and (found := other_language("\n".join(readable(after).values()), edit.pivots[-1])):
        failures.append(f"the output is in {found}, not {language_name(edit.pivots[-1])}")
    if not failures:
        failures += [failure for check in edit.checks for failure in _declared(check, before, after, parsers)]
    return Compliance(not failures, failures, warnings, measured.done, measured.undone, bool(edit.measures))


def _essences(files: AnyDocument) -> list[str]:
    """What must differ if a file has changed: a text apart from its white space, or a binary file's digest."""
    filled = (content for content in files.values() if content.strip())
    return [_without_space(content) if isinstance(content, str) else digest_of(content) for content in filled]


def _without_space(text: str) -> str:
    return text.translate(_ASCII_SPACE) if text.isascii() else "".join(text.split())  # the first is far quicker


def _with_saving_undone(before: AnyDocument, after: AnyDocument, domain: Domain | None) -> AnyDocument:
    """Opening and saving a binary file changes its bytes. One that still scores 1 is replaced by the one given."""

    def as_given(name: str, content: Content) -> Content:
        if domain is None or isinstance(content, str):
            return content
        # The text is at hand already, and tells most changed files apart.
        for old in (each for each in before.values() if readable_text(each) == readable_text(content)):
            with suppress(InputError):  # an earlier step damaged it
                if compare_in(domain, {name: old}, {name: content}).score == 1:
                    return old
        return content

    return {name: as_given(name, content) for name, content in after.items()}


def _has(files: AnyDocument, output: str) -> bool:
    """An empty file may be right (a list of comments, where there are none), but not if all are."""
    return any(matches(name, output) for name in files) and any(text.strip() for text in files.values())


def _is_long_enough(text: str, letters_only: bool) -> bool:
    counted = filter(str.isalpha if letters_only else str.isalnum, text)
    return len(list(zip(range(_FEWEST_LETTERS), counted, strict=False))) == _FEWEST_LETTERS


def _declared(check: Check, before: AnyDocument, files: AnyDocument, parsers: dict[str, Domain]) -> Iterator[str]:
    files = {name: text for name, text in files.items() if check.file is None or matches(name, check.file)}
    subject = check.file or "the output"
    texts, sources = (list(readable(side).values()) for side in (files, before))
    yield from (f"{subject} {failure}" for failure in check.text_failures(texts, sources))
    if check.file_count not in (None, len(files)):
        yield f"{subject} has {len(files)} files, not {check.file_count}"
    if len(files) < (check.min_files or 0):
        yield f"{subject} has {len(files)} files, fewer than {check.min_files}"
    if check.parses_as:
        yield from _parse_failures(parsers[check.parses_as], before, files)


def _parse_failures(domain: Domain, before: AnyDocument, files: AnyDocument) -> Iterator[str]:
    understood = False
    for name, text in files.items():
        try:
            records, errors = domain.read({name: text}, recover=domain.binary) if text.strip() else ([], [])
            if errors and (new := first_new_error(_errors_given(domain, before, name), errors)):
                raise ValueError(new.message)
        except ValueError as error:
            yield f"{name} does not parse as {domain.name}: {error}"
            return
        understood = understood or any(record.kind != OPAQUE for record in records)
    if files and not understood:
        yield f"{', '.join(files)} holds no {domain.name} records"


def _errors_given(domain: Domain, before: AnyDocument, output: str) -> list[ErrorRecord]:
    """The errors of the input files of the output's type, which a parser may find in valid text too."""
    errors = []
    for name, text in before.items():
        if PurePath(name).suffix == PurePath(output).suffix:
            with suppress(ValueError):
                errors += domain.read({name: text}, recover=domain.binary).errors
    return errors
