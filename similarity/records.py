"""What a parser yields."""

import math
import re
import unicodedata
from collections.abc import Hashable, Mapping, Set
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from enum import Enum
from typing import Self

OPAQUE = "opaque"
COMMENT = "comment"
_NO_BREAK_SPACE = re.compile(r"[\u00a0\u2007\u202f]")
_UNBROKEN = re.compile(r"[\S\u00a0\u2007\u202f]+")
_LONGEST_QUOTED_TEXT = 200


class Prose(str):
    """Text that is graded by chrF instead of compared exactly. Runs of white space count as one space.

    A no-break space is not white space here, since it is put in on purpose.
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        text = text.replace("\n", " ").strip(" ")
        if "  " in text or not text.isprintable():  # of all white space, only the plain space is printable
            has_no_break = not text.isascii() and _NO_BREAK_SPACE.search(text)
            text = " ".join(_UNBROKEN.findall(text) if has_no_break else text.split())
        return str.__new__(cls, unicodedata.normalize("NFC", text))


class _Constant(Enum):
    """Stand-ins for values that Python compares unlike a document does: True equals 1, and NaN nothing."""

    TRUE = "true"
    FALSE = "false"
    NAN = "NaN"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


_PLAIN = frozenset({str, Prose, int, type(None)})


def _comparable(value: object) -> Hashable:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, (tuple, list)):
        for item in value:
            if type(item) not in _PLAIN and (type(item) is not Decimal or item.is_nan()):
                return tuple(map(_comparable, value))
        return tuple(value)
    if type(value) is frozenset:  # before the abstract classes, which are slow to test for
        return frozenset(map(_comparable, value))
    if isinstance(value, Decimal):
        return _Constant.NAN if value.is_nan() else value
    if isinstance(value, bool):
        return _Constant.TRUE if value else _Constant.FALSE
    if isinstance(value, float):
        return _Constant.NAN if math.isnan(value) else Decimal(str(value))
    if isinstance(value, Mapping):
        return frozenset((name, _comparable(item)) for name, item in value.items())
    if isinstance(value, Set):
        return frozenset(map(_comparable, value))
    hash(value)  # now, so that the parser's own line is blamed for a value that cannot be compared
    return value


@dataclass(slots=True)
class Record:
    """One unit of a document's meaning: a transaction, a cue, an atom.

    Attributes:
        kind: Only records of one kind can match.
        fields: Strings are exact, numbers compare by value, and `Prose` is graded. Lists, sets and mappings
            of these are exact as a whole.
        key: What the record is known by. Records with equal keys match, however much else differs.
        weight: How much it counts against the others.
        line: Where it starts in its file, from 1.
        sequence: Records that share a sequence must keep their order. An ordered domain puts every record
            that names none into one.
        tie: Neighbours in a sequence that share a tie may swap places freely (entries of the same day).
        file: Its file, for a domain that parses several together.
        place: Where it is, in a file that has no lines: "slide 3", or "Budget!B7". It names the record in
            explanations, and is never compared.
    """

    kind: str
    fields: Mapping[str, object]
    key: Hashable = None
    weight: float = 1.0
    line: int | None = None
    _: KW_ONLY
    sequence: Hashable = None
    tie: Hashable = None
    file: str | None = None
    place: str | None = None
    _identity: Hashable = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not 0 < self.weight < math.inf:
            # Not ValueError, which would blame the document for the parser's mistake.
            raise TypeError(f"a record's weight must be a positive number, not {self.weight!r}")
        fields = self.fields = {**self.fields}
        for name, value in fields.items():
            if type(value) not in _PLAIN and (type(value) is not Decimal or value.is_nan()):
                fields[name] = _comparable(value)
        if type(self.key) not in _PLAIN:
            self.key = _comparable(self.key)
        hash((self.kind, self.sequence))  # here, so that the parser's own line is blamed for a list

    @property
    def identity(self) -> Hashable:
        """Equal for records that say the same. It is made on first use, since it takes more memory than the record."""
        if self._identity is None:
            self._identity = (self.kind, self.key, frozenset(self.fields.items()))
        return self._identity

    def with_fields(self, fields: Mapping[str, object]) -> Self:
        """A copy with other fields. For a plain record it is several times faster than `dataclasses.replace`."""
        if type(self) is not Record:
            return replace(self, fields=fields)
        return type(self)(
            self.kind,
            fields,
            self.key,
            self.weight,
            self.line,
            sequence=self.sequence,
            tie=self.tie,
            file=self.file,
            place=self.place,
        )

    def says_the_same(self, other: "Record") -> bool:
        """Whether the two have one identity."""
        return self.fields == other.fields and self.key == other.key and self.kind == other.kind

    @classmethod
    def opaque(cls, text: str, line: int | None = None, *, weight: float = 1.0, file: str | None = None) -> Self:
        """Text that the parser does not understand. It is compared exactly, apart from its indentation."""
        return cls(OPAQUE, {"text": text.strip()}, weight=weight, line=line, file=file)

    @classmethod
    def comment(cls, text: str, line: int | None = None, *, weight: float = 1.0, file: str | None = None) -> Self:
        """A comment, without its marker. It is graded as prose."""
        return cls(COMMENT, {"text": Prose(text)}, weight=weight, line=line, file=file)

    @staticmethod
    def error(
        reason: str, line: int | None = None, text: str = "", *, fatal: bool = False, file: str | None = None
    ) -> "Record":
        """A place that the format's own tools would reject. It marks the file as broken, and holds no content.

        Args:
            reason: What is wrong. It should hold no position, since errors are matched with the seed's by it.
            line: Where it is.
            text: The offending text, which tells two errors of one reason apart.
            fatal: The file is certainly malformed, so a seed that has this error is refused. The reason is then
                the whole message, and may hold a position.
            file: Its file, for a domain that parses several together.
        """
        quoted = {"text": text.strip()[:_LONGEST_QUOTED_TEXT]} if text.strip() else {}
        return ErrorRecord("syntax error", {"reason": reason, **quoted}, line=line, file=file, fatal=fatal)


@dataclass(slots=True, kw_only=True)
class ErrorRecord(Record):
    """What `Record.error` makes. It is set aside before records are aligned."""

    fatal: bool = False

    @property
    def message(self) -> str:
        place = f"line {self.line}: " if self.line and not self.fatal else ""
        return f"{self.file + ': ' if self.file else ''}{place}{self.fields['reason']}"
