"""What a review tells a model of its output: failed checks and syntax errors. This runs in a worker."""

from collections.abc import Iterator, Sequence

from roundtrip.library.edits import matches
from roundtrip.relay.checks import check_forward
from roundtrip.relay.scoring import ForwardStep, Parser
from similarity.broken import first_new_error
from similarity.documents import AnyDocument
from similarity.records import ErrorRecord
from similarity.registry import Domain, domains_for_file


def faults_of_forward(parser: Parser, seed: AnyDocument, step: ForwardStep) -> list[str]:
    """An edit's measures are left out, since they are part of the score."""
    domain, parsers = parser.load(), {name: each.load() for name, each in step.parsers.items()}
    found = list(check_forward(step.edit, step.before, step.after, parsers, domain).failures)
    known = _errors_in_seed(domain, seed)
    for name, content in step.after.items():
        # The output may be in another format than the seed, so only its name can tell which parser it must satisfy.
        claiming = domains_for_file(name)
        is_reported = any(each.startswith(f"{name} does not parse") for each in found)
        if len(claiming) == 1 and not claiming[0].together and not is_reported and name not in step.edit.untouched:
            found += _syntax_errors(claiming[0], {name: content}, known)
    return found


def faults_of_inverse(parser: Parser, seed: AnyDocument, outputs: Sequence[str], files: AnyDocument) -> list[str]:
    domain = parser.load()
    known = _errors_in_seed(domain, seed)
    missing = [f"{output} is missing" for output in outputs if not any(matches(name, output) for name in files)]
    return [*missing, *(error for unit in _units(domain, files) for error in _syntax_errors(domain, unit, known))]


def _units(domain: Domain, files: AnyDocument) -> list[AnyDocument]:
    return [files] if domain.together and files else [{name: content} for name, content in files.items()]


def _errors_in_seed(domain: Domain, seed: AnyDocument) -> list[ErrorRecord]:
    """A parser may reject valid text, and a model that was told to mend that would do damage."""
    return [error for unit in _units(domain, seed) for error in domain.read(unit).errors]


def _syntax_errors(domain: Domain, unit: AnyDocument, known: Sequence[ErrorRecord]) -> Iterator[str]:
    try:
        if new := first_new_error(known, domain.read(unit, recover=True).errors):
            raise ValueError(new.message)
    except ValueError as error:
        yield f"{', '.join(unit)} does not parse as {domain.name}: {error}"
