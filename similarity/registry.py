"""The domains that are known: built in, installed, or loaded from a plugin."""

import importlib
import inspect
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple, TypeVar

from similarity import limits
from similarity.documents import AnyDocument, Content, is_binary, is_text, normalise
from similarity.errors import InputError, ParserError, located, suggestion
from similarity.notices import notify, some_of
from similarity.plugins import code_version, is_live, load_entry_points
from similarity.records import ErrorRecord, Record
from similarity.result import Result
from similarity.spellings import Ignored, Spelling

Parser = TypeVar("Parser", bound=Callable[..., Iterable[Record]])
Comparison = Callable[[Sequence[Record], Sequence[Record]], Result]

LINES = "lines"
_BUILT_IN = "similarity.domains."
_domains: dict[str, "Domain"] = {}


class Parsed(NamedTuple):
    records: list[Record]
    errors: list[ErrorRecord]


@dataclass(frozen=True, eq=False)
class Domain:
    """A registered parser. The arguments of `domain` explain the fields."""

    name: str
    parser: Callable[..., Iterable[Record]]
    extensions: tuple[str, ...]
    ordered: bool
    version: str
    named: bool
    together: bool
    compare: Comparison | None
    order: str
    free: tuple[Spelling, ...]
    ignores: tuple[Ignored, ...]
    live: bool
    """Whether its version must be worked out again at each use."""
    binary: bool = False

    @property
    def built_in(self) -> bool:
        return self.parser.__module__.startswith(_BUILT_IN)

    @property
    def summary(self) -> str:
        """The first paragraph of the parser's docstring, which says what its records are."""
        return " ".join((inspect.getdoc(self.parser) or "").partition("\n\n")[0].split())

    def parse(self, files: AnyDocument) -> list[Record]:
        """The records of one file, or of all for a domain that reads them together.

        ValueError means that the document is malformed, and ParserError that the parser is.
        """
        records, errors = self.read(files)
        if errors:
            raise ValueError(errors[0].message)
        return records

    def read(self, files: AnyDocument, *, recover: bool = False) -> Parsed:
        """Like `parse`, but errors are returned beside the records. A fatal one is raised, unless `recover` is set."""
        texts = {name: self._prepared(content) for name, content in files.items()}
        name = next(iter(texts), "")
        arguments = [texts] if self.together else [texts[name], name] if self.named else [texts[name]]
        records, errors = [], []
        try:
            parsed: Iterable[Record] | None = self.parser(*arguments)
            if parsed is None:
                raise ParserError(f"The {self.name} parser returned nothing. It must yield or return its records.")
            for record in islice(parsed, limits.MAX_RECORDS + 1):
                if not isinstance(record, ErrorRecord):
                    records.append(record)
                elif record.fatal and not recover:
                    raise ValueError(record.message)
                else:
                    errors.append(record)
        except (ValueError, InputError, ParserError):
            raise
        except RecursionError:
            raise ValueError(limits.TOO_DEEP) from None
        except (Exception, SystemExit) as error:
            raise self.blame(error) from error
        limits.check_records(len(records) + len(errors))
        if strays := [each for each in records if not isinstance(each, Record)]:
            raise ParserError(f"The {self.name} parser must yield Record objects, not {type(strays[0]).__name__}.")
        return Parsed(records, errors)

    def _prepared(self, content: Content) -> Content:
        """A file in the form that the parser asked for."""
        if self.binary:
            return content if isinstance(content, bytes) else content.encode(errors="replace")
        if isinstance(content, bytes):
            raise ValueError("it is a binary file, and this domain reads text")
        return unicodedata.normalize("NFC", normalise(content))

    def blame(self, error: BaseException) -> ParserError:
        code = getattr(self.parser, "__code__", None)
        return ParserError(f"The {self.name} parser failed at {located(error, code and code.co_filename)}")


def domain(
    name: str,
    *,
    extensions: Iterable[str] = (),
    ordered: bool = False,
    version: str | None = None,
    named: bool = False,
    together: bool = False,
    binary: bool = False,
    compare: Comparison | None = None,
    order: str | None = None,
    free: Iterable[Spelling] = (),
    ignores: Iterable[Ignored] = (),
) -> Callable[[Parser], Parser]:
    """Register a function from a document's text to its records. A later one replaces an earlier of its name.

    Args:
        name: What `--domain` and a seed call it.
        extensions: Endings (".todo") or whole names ("Makefile") of the files that it reads.
        ordered: Whether the order of the records counts.
        version: Stored with every score. A plugin's defaults to a digest of its source.
        named: Give the parser the file's name after its text.
        together: Give the parser a mapping of every file's name to its text, instead of one text at a time.
        binary: Give the parser each file's bytes, untouched, instead of its text.
        compare: Replaces the kernel. It takes the two lists of records and returns a `Result`.
        order: A few words on whose order counts, where `ordered` does not tell it all.
        free: Spellings that must score exactly 1.
        ignores: Text that is only formatting.
    """

    if not isinstance(name, str):
        raise TypeError('a domain needs a name, as in @domain("todo")')

    def register(parser: Parser) -> Parser:
        if not parser.__module__.startswith(_BUILT_IN):
            _import_built_in(name)  # first, so that a later import cannot displace the user's
        _domains[name] = Domain(
            name,
            parser,
            tuple(each.lower() for each in ([extensions] if isinstance(extensions, str) else extensions)),
            ordered,
            version or ("1" if parser.__module__.startswith(_BUILT_IN) else code_version(parser)),
            named,
            together,
            compare,
            order or ("counts" if ordered else "free"),
            tuple(free),
            tuple(ignores),
            not version and is_live(parser),
            binary,
        )
        return parser

    return register


def _current(name: str) -> Domain:
    found = _domains[name]
    if found.live and (version := code_version(found.parser)) != found.version:
        _domains[name] = replace(found, version=version)
    return _domains[name]


@cache
def _built_in_modules() -> dict[str, str]:
    """A built-in domain is the module of its name, so finding one imports no other."""
    files = (Path(__file__).parent / "domains").glob("*/[!_]*.py")
    return {file.stem: f"{_BUILT_IN}{file.parent.name}.{file.stem}" for file in files}


def family_of(name: str) -> str | None:
    """The folder of the built-in domain of this name, such as "programs"."""
    module = _built_in_modules().get(name)
    return module and module.split(".")[-2]


def _import_built_in(name: str) -> None:
    if module := _built_in_modules().get(name):
        importlib.import_module(module)


def all_domains() -> list[Domain]:
    load_entry_points()
    for name in _built_in_modules():
        _import_built_in(name)
    return [_current(name) for name in sorted(_domains)]


def find_domain(name: str) -> Domain:
    if not isinstance(name, str):
        raise TypeError('a domain is given by its name, such as "todo" for a parser under @domain("todo")')
    load_entry_points()
    for spelling in (name, name.lower()):
        _import_built_in(spelling)
        if spelling in _domains:
            return _current(spelling)
    by_extension = " or ".join(f"'{each.name}'" for each in domains_for_file(f"file.{name.lstrip('.')}"))
    hint = f" Did you mean {by_extension}?" if by_extension else suggestion(name, _domains)
    raise InputError(f"Unknown domain '{name}'.{hint} See `roundtrip list domains`, or load yours with --plugin.")


def endings_of(name: str) -> list[str]:
    """A file's own name and each of its extensions, from the longest, in lower case."""
    path = PurePath(name.lower())
    return [path.name, *("".join(path.suffixes[at:]) for at in range(len(path.suffixes)))]


def domains_for_file(name: str) -> list[Domain]:
    """The domains that claim a file's name. A user's outranks the built-in ones, and .txt is plain text."""
    whole_name, *_ = spellings = endings_of(name)
    claiming = [each for each in all_domains() if set(spellings) & set(each.extensions)]
    users = [each for each in claiming if not each.built_in]
    by_whole_name = [each for each in claiming if whole_name in each.extensions]
    return users or by_whole_name or claiming


def takes_bytes(file_name: str, domain: str | None = None) -> bool:
    """Whether the named domain, or else one that claims the file's name, asks for bytes."""
    return find_domain(domain).binary if domain else any(each.binary for each in domains_for_file(file_name))


def is_unread(path: Path, domain: str | None = None) -> bool:
    """Whether it is a binary file that no domain asks for, or one that is not text and that no domain claims."""
    if not path.is_file() or takes_bytes(path.name, domain):
        return False
    return is_binary(path) if domain or domains_for_file(path.name) else not is_text(path)


def domain_for(names: Collection[str], domain: str | None) -> Domain:
    """The named domain, or else the inferred one, with a notice if no domain claims the files."""
    found = find_domain(domain) if domain else infer_domain(names)
    notify_of_unclaimed(list(names) if found.name == LINES and not domain else [])
    return found


def notify_of_unclaimed(names: Sequence[str]) -> None:
    if not names:
        return
    fix = "To choose a domain, add --extension .EXT=DOMAIN or --domain NAME."
    suffixes = {PurePath(name.lower()).suffix[1:] for name in names}
    for each in all_domains():
        if not each.built_in and (undotted := sorted(suffixes.intersection(each.extensions))):
            fix = f"The {each.name} domain lists '{undotted[0]}', which is a whole name. Write '.{undotted[0]}'."
    notify(f"No domain claims {some_of(names)}, so each line is compared exactly. {fix}")


def infer_domain(names: Iterable[str]) -> Domain:
    """The one domain that claims all of a document's files, or `lines` if none claims any."""
    claims = {name: domains_for_file(name) for name in names}
    if not claims:
        raise InputError("The document has no files. Name a file, or a folder with files directly inside it.")
    if not any(claims.values()):
        return find_domain(LINES)
    for name, claiming in claims.items():
        if not claiming:
            raise InputError(
                f"No domain reads files named like {name}. Name one with --domain (see `roundtrip list domains`), "
                "or use --plugin to load a parser whose @domain lists that extension."
            )
    shared = [each for each in all_domains() if all(each in claiming for claiming in claims.values())]
    if len(shared) == 1:
        return shared[0]
    options = sorted({each.name for claiming in ([shared] if shared else claims.values()) for each in claiming})
    raise InputError(
        f"{', '.join(list(claims)[:3])} could be any of: {', '.join(options)}. Choose with --domain or --extension."
    )
