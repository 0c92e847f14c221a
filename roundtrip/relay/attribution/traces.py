"""Looking for a damaged record's values in a forward output of any format."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property

from roundtrip.library.edits import Edit
from roundtrip.relay.done.places import Input, texts_of, values_in
from roundtrip.store.relays import LostAt
from similarity import Record
from similarity.comparison import parse_seed
from similarity.documents import Document
from similarity.meaning.fields import FIGURE, NEGATION, VALUES
from similarity.registry import Domain
from similarity.result import Difference

# A shorter value may be in the output by chance, as a line number or a count.
_SHORTEST_VALUE = 4
_FEWEST_WITNESSES, _MOST_WITNESSES = 3, 200
# Tracing a difference searches the whole document, so in a large one only the first are traced.
_CHARACTERS_SEARCHED = 100_000_000
_DERIVED_FIELDS = frozenset({FIGURE, NEGATION, VALUES, "key"})
_WORD = re.compile(r"\w+")
_BEGINS, _ENDS = re.compile(r"(?<!\w)(?<!\d[.,])"), re.compile(r"(?!\w|\.\d)")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\[nrt]|&#\d{9,}")

_SeedRecord = tuple[str, Hashable, int | None, object]


class _Text:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._whole = "\n".join(texts.values())
        self._last_found = 0

    @cached_property
    def exact(self) -> str:
        return " ".join(self._whole.split())

    @cached_property
    def _loose(self) -> set[str]:
        unescaped = html.unescape(_ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", self._whole))
        return set(map(_loosely, {self._whole, unescaped}))

    def _find(self, value: str, start: int = 0) -> int:
        """Where it next has the value word for word, and not as part of a longer word or number, or else -1."""
        while (start := self.exact.find(value, start)) >= 0:
            if _BEGINS.match(self.exact, start) and _ENDS.match(self.exact, start + len(value)):
                break
            start += 1
        return start

    def has(self, value: str) -> bool:
        # Values are mostly asked for in the document's order.
        if (found := self._find(value, self._last_found)) < 0 and self._last_found:
            found = self._find(value)
        self._last_found = max(found, 0)
        return found >= 0

    def count(self, value: str) -> int:
        count, start = 0, self._find(value)
        while start >= 0:
            count, start = count + 1, self._find(value, start + len(value))
        return count

    def lacks(self, value: str) -> bool:
        """Whether it has the value under no spelling of its case, punctuation, spacing or escapes."""
        return not any(_loosely(value) in text for text in self._loose)


def _loosely(text: str) -> str:
    return "".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


class Traces:
    """A field shows what the forward step kept only if the edit carries that field over word for word.

    The intact records are the witnesses of that: the output must have the field's value for every one of them.
    """

    def __init__(
        self,
        domain: Domain,
        seed: Document,
        edit: Edit,
        trip: tuple[Document, Document, Document],
        earlier: Sequence[Difference],
        now: Sequence[Difference],
    ) -> None:
        self._edit, self._given = edit, Input(edit, trip[0], domain)
        self._before, self._forward, self._restored = (_Text(texts_of(edit, each)) for each in trip)
        self._left_to_trace = _CHARACTERS_SEARCHED // (len(self._before.exact) + len(self._forward.exact) + 1)
        self._records = [record for records in parse_seed(domain, seed).values() for record in records]
        self._damaged_earlier, self._damaged = _damaged_in(earlier), _damaged_in(now)
        self._carried: dict[tuple[str, str], bool] = {}

    def place(self, difference: Difference) -> LostAt:
        old, new = difference.original, difference.candidate
        self._left_to_trace -= 1
        was_damaged = old is not None and seed_record(old) in self._damaged_earlier
        if self._left_to_trace < 0 or difference.change == "moved" or was_damaged:
            return "unknown"
        if old and new:
            names = [name for name in difference.fields if name not in _DERIVED_FIELDS]
            return _agreed(self._of_altered(old, new, name) for name in names)
        if old:
            return _agreed(self._of_value(value) for value in self._telling_values(old))
        # What the forward output has may be the edit's own work, which the inverse should have taken away.
        values = [_value(new, name) for name in new.fields if self._is_carried(new.kind, name)] if new else []
        unseen = [value for value in values if len(value) >= _SHORTEST_VALUE and self._before.lacks(value)]
        return "back" if unseen and all(map(self._forward.lacks, unseen)) else "unknown"

    def _of_altered(self, old: Record, new: Record, name: str) -> LostAt:
        value, wrong = _value(old, name), _value(new, name)
        if not self._is_carried(old.kind, name) or not self._is_telling(value):
            return "unknown"
        has_wrong_value = len(wrong) >= _SHORTEST_VALUE and self._forward.count(wrong) > self._before.count(wrong)
        if has_wrong_value and (value in wrong or not self._forward.has(value)):
            return "forward" if self._should_be_kept(value) else "unknown"
        # With both values in the output, it may already have had them in the wrong records.
        may_be_misplaced = bool(wrong) and wrong not in value and self._forward.has(wrong)
        found = self._of_value(value)
        return "unknown" if found == "back" and may_be_misplaced else found

    def _of_value(self, value: str) -> LostAt:
        if self._forward.has(value):
            return "back"
        return "forward" if self._forward.lacks(value) and self._should_be_kept(value) else "unknown"

    def _telling_values(self, record: Record) -> list[str]:
        carried = (_value(record, name) for name in record.fields if self._is_carried(record.kind, name))
        return list(filter(self._is_telling, carried))

    def _is_telling(self, value: str) -> bool:
        """Whether it stands for one record: no other has it, and the input spells it out once."""
        return len(value) >= _SHORTEST_VALUE and self._holders[value] == 1 and self._before.count(value) == 1

    def _should_be_kept(self, value: str) -> bool:
        """An edit may rightly rewrite just the records that then fail to come back, and leave the witnesses alone."""
        is_rewritten = any(text in value or value in text for text in self._rewritten)
        return not is_rewritten and self._restored.exact != self._forward.exact

    def _is_carried(self, kind: str, name: str) -> bool:
        if (kind, name) not in self._carried:
            self._carried[kind, name] = self._witnesses_agree(kind, name)
        return self._carried[kind, name]

    def _witnesses_agree(self, kind: str, name: str) -> bool:
        damaged_lines = {line for _, _, line, _ in self._damaged}
        intact = [
            values[name]
            for each, values in zip(self._records, self._values, strict=True)
            if each.kind == kind
            and len(values.get(name, "")) >= _SHORTEST_VALUE
            and (each.line not in damaged_lines or seed_record(each) not in self._damaged)
        ]
        witnesses = 0
        for value in dict.fromkeys(intact[:: len(intact) // _MOST_WITNESSES + 1]):
            if not self._forward.has(value):
                if self._before.has(value):
                    return False
            elif witnesses < _FEWEST_WITNESSES:
                witnesses += self._before.has(value)
        return witnesses == _FEWEST_WITNESSES

    @cached_property
    def _values(self) -> list[dict[str, str]]:
        """Each field of each record, as text."""
        return [{name: _as_text(value) for name, value in each.fields.items()} for each in self._records]

    @cached_property
    def _holders(self) -> Counter[str]:
        return Counter([value for values in self._values for value in set(values.values())])

    @cached_property
    def _rewritten(self) -> set[str]:
        """The text that the edit's measures expect to disappear."""
        measures = (each for each in self._edit.measures if each.old_form or each.verbatim)
        return {place.text for measure in measures for place in self._given.places(measure)}


def seed_record(record: Record) -> _SeedRecord:
    """Tells a seed's records apart. A comparison adds and drops the derived fields, so those play no part."""
    fields = {name: value for name, value in record.fields.items() if name not in _DERIVED_FIELDS}
    return record.kind, record.key, record.line, fields["text"] if "text" in fields else frozenset(fields.items())


def _damaged_in(differences: Sequence[Difference]) -> set[_SeedRecord]:
    return {seed_record(each.original) for each in differences if each.original and each.change != "moved"}


def _value(record: Record, name: str) -> str:
    return _as_text(record.fields.get(name))


def _as_text(value: object) -> str:
    text = value if isinstance(value, str) else " ".join(values_in(value))
    # Of all white space, only the plain space is printable.
    return text.strip(" ") if text.isprintable() and "  " not in text else " ".join(text.split())


def _agreed(findings: Iterable[LostAt]) -> LostAt:
    found = set(findings)
    return found.pop() if len(found) == 1 else "unknown"
