"""Saying in words what a check's regular expression looks for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice
from re import _parser  # type: ignore[attr-defined]  # Python has no public way to take a pattern apart
from typing import Any

_MOST_FORMS, _LONGEST_QUOTE = 8, 80
_ANYTHING = "…"
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_MEMBERS = {"CATEGORY_DIGIT": "1234567890", "CATEGORY_SPACE": " ", "CATEGORY_WORD": _LETTERS}
_STARTS = {"AT_BEGINNING": "line", "AT_BEGINNING_STRING": "text"}
_ENDS = {"AT_END": "line", "AT_END_STRING": "text"}
# By what the pattern is tied to at its start and at its end: the words for exact text, and those for an example.
_PHRASES = {
    (None, None): ("{}", "text like {}"),
    ("line", None): ("a line that begins with {}", "a line that begins like {}"),
    (None, "line"): ("a line that ends with {}", "a line that ends like {}"),
    ("line", "line"): ("the line {}", "a line like {}"),
    ("text", None): ("{} at its start", "text like {} at its start"),
    ("text", "line"): ("{} as its first line", "a first line like {}"),
    (None, "text"): ("{} at its end", "text like {} at its end"),
    ("line", "text"): ("{} as its last line", "a last line like {}"),
    ("text", "text"): ("{} and nothing else", "text like {} and nothing else"),
}
_OLD_FAILURE = re.compile(r"(has nothing|still has text) like /(.*?)/(?=\.?\Z| and (?:still has|has lost) )", re.DOTALL)
_OLD_RULE = re.compile(r"(?:\A|(?<=; ))(lacks )?pattern '(.*?)'(?=\Z|; (?:lacks pattern|numbers kept))", re.DOTALL)

_Item = tuple[Any, Any]


@lru_cache(maxsize=1024)
def in_words(pattern: str) -> str:
    """What could follow "contains", such as "a line that begins with 'total'". Raises re.error."""
    items = list(_parser.parse(pattern))
    start = _anchor(items[:1], _STARTS)
    end = _anchor(items[-1:], _ENDS)
    sketch = _Sketch()
    forms = sketch.forms(items[bool(start) : len(items) - bool(end)])
    if not any(form.strip(_ANYTHING) for form in forms):
        is_empty_line = start == end == "line" and sketch.is_exact
        return "an empty line" if is_empty_line else "text of the form that the check describes"
    *others, last = (quoted(re.sub(f"{_ANYTHING}+", _ANYTHING, form)) for form in forms if form)
    listed = f"{', '.join(others)} or {last}" if others else last
    phrase = _PHRASES[start, end][not sketch.is_exact].format(listed)
    return phrase + " in the surroundings that the check describes" * sketch.looks_around


def quoted(text: str) -> str:
    """On one line, and shortened if it is long."""
    text = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + _ANYTHING
    return "'" + text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + "'"


def stored_failure_in_words(failure: str) -> str:
    """Release 0.1.0 stored a failure with the pattern itself in it."""
    verbs = {"has nothing": "does not contain", "still has text": "still contains"}
    return _OLD_FAILURE.sub(lambda old: _instead(old, verbs[old[1]]), failure)


def stored_rule_in_words(rule: str) -> str:
    """Likewise for a rule that needs no judge."""
    return _OLD_RULE.sub(lambda old: _instead(old, "lacks" if old[1] else "contains"), rule)


def _instead(old: re.Match[str], verb: str) -> str:
    try:
        return f"{verb} {in_words(old[2])}"
    except re.error:  # it only looked like a pattern
        return old[0]


def _anchor(items: Sequence[_Item], anchors: dict[str, str]) -> str | None:
    return next((anchors.get(str(value)) for kind, value in items if str(kind) == "AT"), None)


class _Sketch:
    """Short texts that a pattern matches, with "…" where any text may stand."""

    def __init__(self) -> None:
        self.is_exact = True
        """Whether the forms are all that the pattern matches, rather than examples."""
        self.looks_around = False
        self._groups: dict[int, str] = {}

    def forms(self, items: Sequence[_Item]) -> list[str]:
        forms = [""]
        for kind, value in items:
            endings = self._forms_of(str(kind), value)
            forms = list(dict.fromkeys((form + ending)[: 2 * _LONGEST_QUOTE] for form in forms for ending in endings))
            if len(forms) > _MOST_FORMS:
                forms, self.is_exact = forms[:_MOST_FORMS], False
        return forms

    def _forms_of(self, kind: str, value: Any) -> list[str]:
        if kind == "LITERAL":
            return [chr(value)]
        if kind == "BRANCH":
            return [form for branch in value[1] for form in self.forms(branch)]
        if kind == "ATOMIC_GROUP":
            return self.forms(value)
        if kind == "SUBPATTERN":
            forms = self.forms(value[3])
            self._groups[value[0]] = forms[0]
            return forms
        if kind == "IN" and all(str(part) == "LITERAL" for part, _ in value):  # Python reads a|b as such a set too
            listed = [chr(code) for _, code in value]
            if set(listed) != {'"', "'"}:  # for these, one example is easier to read
                return listed
        self.is_exact = False
        if kind.endswith("_REPEAT"):
            return self._repeated(*value)
        if kind == "GROUPREF":
            return [self._groups.get(value, _ANYTHING)]
        self.looks_around |= kind.startswith("ASSERT")
        return [""] if kind == "AT" or kind.startswith("ASSERT") else [_members(kind, value)[0]]

    def _repeated(self, least: int, most: int, items: Sequence[_Item]) -> list[str]:
        times = min(least, _LONGEST_QUOTE + 1)
        if len(items) != 1 or str(items[0][0]) not in ("IN", "ANY", "NOT_LITERAL"):
            return [form * times for form in self.forms(items)] if times else [""]
        members = _members(str(items[0][0]), items[0][1])
        if members == _ANYTHING or (members == _LETTERS and most > least):
            return [_ANYTHING]
        return ["".join(islice(cycle(members), times))]


def _members(kind: str, parts: Any) -> str:
    """Some of the characters that a set allows."""
    if kind != "IN":
        return _ANYTHING
    first, value = parts[0]
    if str(first) == "RANGE":
        return "".join(map(chr, range(value[0], value[1] + 1)[: len(_LETTERS)]))
    return chr(value) if str(first) == "LITERAL" else _MEMBERS.get(str(value), _ANYTHING)
