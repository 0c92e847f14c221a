"""How an edit declares the share of it that was done. docs/reference/seeds.md explains the kinds of measure."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from roundtrip.files.validation import Many, Settings

ALL_KINDS = "all"

_ON_TEXT = {"skip", "within", "terms"}
# The keys that each kind of measure takes, besides those that all do.
_OPTIONS = {
    "old_form": _ON_TEXT,
    "verbatim": _ON_TEXT,
    "new_form": _ON_TEXT | {"per", "per_record", "distinct"},
    "in_order": _ON_TEXT | {"per", "by", "descending", "restart"},
    "records": {"fields", "except_fields", "words_only"},
}
TERMS = "{terms}"
_SHARED = {"what", "file", "slack", "spare"}


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression ({error})") from None
    return pattern


_Pattern = Annotated[str, Field(min_length=1), AfterValidator(_compiles)]
_Kinds = Annotated[Many[str], BeforeValidator(lambda value: ALL_KINDS if value is True else value)]


class Measure(Settings):
    """One way to count the places that an edit must change, and those of them that a step missed.

    A match's text is its first group, if it has one. Count only what the instruction certainly demands.
    """

    what: str | None = None
    """What the places are, in the plural, for messages."""

    old_form: _Pattern | None = None
    verbatim: _Pattern | None = None
    new_form: _Pattern | None = None
    in_order: _Pattern | None = None
    records: _Kinds = ()

    per: _Pattern | None = None
    per_record: _Kinds = ()
    distinct: bool = False
    """Whether equal matches of `new_form` count once."""
    by: Literal["text", "number"] = "text"
    """How `in_order` sorts. By text, it accepts any usual alphabetical order."""
    descending: bool = False
    restart: _Pattern | None = None
    """`in_order` starts a new list at each match of this, and in each file."""
    fields: Many[str] = ()
    """This and the next two keep `records` away from what the edit rewrites."""
    except_fields: Many[str] = ()
    words_only: bool = False

    file: Many[str] = ()
    """The output files to look at. The default is all of them."""
    skip: _Pattern | None = None
    """Text that holds no places, such as comments. `new_form` and `in_order` still search all of the output."""
    within: _Pattern | None = None
    """The only text that holds any places."""
    terms: _Pattern | None = None
    """Finds the words, such as a contract's defined terms, for which {terms} stands in the other patterns."""
    spare: int = Field(0, ge=0)
    """How many places rightly stay as they are."""
    slack: float = Field(0, ge=0, lt=1)
    """The share of places that a right answer may miss, for a measure that cannot be exact."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        given = self.model_dump(exclude_defaults=True).keys()
        if len(kinds := given & _OPTIONS.keys()) != 1:
            raise ValueError(f"a measure needs exactly one of {', '.join(_OPTIONS)}")
        kind = kinds.pop()
        if strays := sorted(given - {kind} - _OPTIONS[kind] - _SHARED):
            raise ValueError(f"'{strays[0]}' does not go with '{kind}'. Remove it")
        if self.new_form and bool(self.per) == bool(self.per_record):
            raise ValueError("'new_form' needs either 'per' or 'per_record', to count the places in the input")
        if self.per_record and given & _ON_TEXT:
            raise ValueError("'skip' and 'within' apply to 'per', not to 'per_record'")
        if bool(self.terms) != bool(self._patterns_with_terms()):
            raise ValueError(f"'terms' and a pattern with {TERMS} in it go together. Give both or neither")
        return self

    def with_terms(self, found: Iterable[str]) -> Self:
        """The longest term comes first, so that one which begins with another is matched whole."""
        terms = sorted(set(found), key=lambda term: (-len(term), term))
        any_term = f"(?:{'|'.join(map(re.escape, terms))})" if terms else "(?!)"
        patterns = {key: pattern.replace(TERMS, any_term) for key, pattern in self._patterns_with_terms().items()}
        return self.model_copy(update=patterns)

    def _patterns_with_terms(self) -> dict[str, str]:
        keys = ("old_form", "verbatim", "new_form", "in_order", "per", "skip", "within")
        return {key: pattern for key in keys if TERMS in (pattern := getattr(self, key) or "")}

    @property
    def needs_parser(self) -> bool:
        return bool(self.records or self.per_record)

    @property
    def counts_work(self) -> bool:
        """Whether it can tell from the input alone how much there is to do."""
        return not self.records and not (self.in_order and not self.per)
