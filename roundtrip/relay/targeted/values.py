"""Changing a value in one record, and renaming something everywhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from roundtrip.relay.done.places import values_in
from roundtrip.relay.targeted.edits import Change, Splice, Wording
from roundtrip.relay.targeted.naming import TOKEN_PATTERN, WORD, is_unique, name_of_record, quoted, surroundings
from roundtrip.relay.targeted.reading import SIGN, Reading, atoms, flat, values_of, words_of
from roundtrip.relay.targeted.replacements import other_name, other_number, other_word
from roundtrip.relay.targeted.source import Source
from similarity import Record

_TOKEN = re.compile(SIGN + TOKEN_PATTERN)
_PLAIN_FIELD = re.compile(r"[^\W\d][\w -]*")
_LONGEST_VALUE = 40
# Shorter words are mostly "the" and "with", which nobody asks to have changed.
_TELLING_LENGTH = 5
_SHORTEST_NAME = 3
_MOST_RENAMED = 15
# A parser may repeat a value in the records that refer to it, as a face repeats its vertices.
_MOST_DEPENDENTS = 12


@dataclass(frozen=True)
class _Token:
    file: str
    start: int
    text: str
    neighbours: tuple[str, str]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def replaced(self, text: str) -> Splice:
        return Splice(file=self.file, start=self.start, end=self.end, text=text)


def _tokens(source: Source, pattern: re.Pattern[str]) -> Iterator[_Token]:
    for name, text in source.now.files.items():
        found = list(pattern.finditer(text))
        texts = ["", *(each[0] for each in found), ""]
        yield from (_Token(name, each.start(), each[0], (texts[at], texts[at + 2])) for at, each in enumerate(found))


def _fields_by_word(source: Source) -> dict[str, tuple[str, str]]:
    """For each word and number in the values of intact records, the kind and field where it is first found."""
    found: dict[str, tuple[str, str]] = {}
    for record in filter(source.is_intact, source.now.records):
        for name, value in record.fields.items():
            for atom in atoms(" ".join(values_in(value))):
                found.setdefault(atom, (record.kind, str(name)))
    return found


def value_changes(source: Source) -> Iterator[Change]:
    """Changes of one number or word, each of which alters one intact record and any that are worked out from it."""
    fields, chance = _fields_by_word(source), source.chance
    peers = defaultdict(list)
    for word, field in fields.items():
        if not word[-1].isdigit():
            peers[field].append(word)
    known = {word.casefold() for word in fields}
    tokens = [
        token
        for token in _tokens(source, _TOKEN)
        if len(token.text) <= _LONGEST_VALUE and known.issuperset(atoms(token.text.casefold()))
    ]
    tokens = chance.ranked(tokens, lambda token: (token.text, token.neighbours))
    numbers = [token for token in tokens if re.search("[0-9]", token.text)]
    words = [token for token in tokens if token.text in fields and not token.text[-1].isdigit()]
    words.sort(key=lambda token: len(token.text) < _TELLING_LENGTH)
    in_turn = zip_longest(*chance.pick([(numbers, words), (numbers, words), (words, numbers)], "first"))
    for token in islice(filter(None, chain.from_iterable(in_turn)), source.tries):
        new = other_number(token.text, chance) or other_word(token.text, peers[fields[token.text]], chance)
        if change := _value_change(source, token, new):
            yield change


def _value_change(source: Source, token: _Token, new: str) -> Change | None:
    now, changed = source.now, source.tried([token.replaced(new)])
    if changed is None or not 0 < len(gone := now.without(changed)) <= _MOST_DEPENDENTS:
        return None
    made = changed.without(now)
    if list(map(_shape, gone)) != list(map(_shape, made)) or not all(map(source.is_intact, gone)):
        return None
    is_alone = now.counts[gone[0].identity] == changed.counts[made[0].identity] == 1
    if not is_alone or gone[0].fields == made[0].fields or _spans_two_values(token.text, gone[0]):
        return None
    wordings = _by_record(source, changed, token, new, gone[0], made[0]) if len(gone) == 1 else None
    wordings = wordings or _by_surroundings(now, changed, token, new)
    if wordings is None:
        return None
    bare = Wording(text=f"Change {quoted(new)} to {quoted(token.text)}.")
    inverses = (wordings[1], bare) if is_unique(new, changed) else (wordings[1],)
    return Change(splices=(token.replaced(new),), forward=wordings[0], inverses=inverses)


def _spans_two_values(token: str, record: Record) -> bool:
    """In a CSV row, "5,129.00" may be one amount, or a count beside a price."""
    return "," in token and not any(token in each or token.replace(",", "") in each for each in values_of(record))


def _shape(record: Record) -> tuple[str, set[str]]:
    return record.kind, set(record.fields)


def _by_record(
    source: Source, changed: Reading, token: _Token, new: str, before: Record, after: Record
) -> tuple[Wording, Wording] | None:
    """The forward and the inverse wording, if the record has a name and holds the value only once."""
    old, whole = token.text, source.now.files[token.file]
    text = source.text_of(token.file, before, whole.count("\n", 0, token.start) + 1)
    values = " ".join(values_of(before))
    held = Counter(_TOKEN.findall((text or values).casefold()))
    if held[old.casefold()] != 1 or held[new.casefold()] or Counter(_TOKEN.findall(values))[old] > 1:
        return None
    if (name := name_of_record(before, whole if text is None else text, (source.now, changed), old)) is None:
        return None
    field, *others = (each for each in before.fields if before.fields[each] != after.fields[each])
    is_whole_field = not others and (str(before.fields[field]), str(after.fields[field])) == (old, new)
    is_named = is_whole_field and len(before.fields) > 1 and _PLAIN_FIELD.fullmatch(str(field))
    if not is_named and ((text or values).count(old) > 1 or new in (text or values)):
        return None
    verb = f"change {field} from" if is_named else "change"
    forward, inverse = (
        Wording(text=f"In {name.phrase}, {verb} {quoted(first)} to {quoted(second)}.", quotes=name.quotes)
        for first, second in ((old, new), (new, old))
    )
    return forward, inverse


def _by_surroundings(now: Reading, changed: Reading, token: _Token, new: str) -> tuple[Wording, Wording] | None:
    old = token.text
    for left, right in surroundings(now.files[token.file], token.start, token.end):
        before, after = flat(left + old + right), flat(left + new + right)
        is_clear = before.count(old) == after.count(new) == 1 and before != old
        if is_clear and is_unique(before, now) and is_unique(after, changed):
            quotes = tuple(flat(side) for side in (left, right) if side)
            forward, inverse = (
                Wording(text=f"Where it says {quoted(said)}, change {quoted(a)} to {quoted(b)}.", quotes=quotes)
                for said, a, b in ((before, old, new), (after, new, old))
            )
            return forward, inverse
    return None


def renamings(source: Source) -> Iterator[Change]:
    """Of names that are always written the same way, and are never part of a longer word."""
    places = defaultdict(list)
    for token in _tokens(source, WORD):
        places[token.text].append(token)
    known = {word.casefold() for word in _fields_by_word(source)}
    names = [
        name
        for name, tokens in places.items()
        if 2 <= len(tokens) <= _MOST_RENAMED and _SHORTEST_NAME <= len(name) <= _LONGEST_VALUE and name[0].isalpha()
        if known.issuperset(atoms(name.casefold()))
    ]
    ranked = sorted(source.chance.ranked(names), key=lambda name: not _looks_like_a_name(source, places[name]))
    whole = "\0".join(source.now.files.values()).casefold()
    distinct = (name for name in ranked if whole.count(name.casefold()) == len(places[name]))
    for old in islice(distinct, source.tries):
        new = other_name(old, source.chance)
        splices = tuple(token.replaced(new) for token in places[old])
        if new.casefold() not in whole and _only_renames(source, source.tried(splices), old, new):
            forward, inverse = (
                Wording(text=f"Rename {quoted(first)} to {quoted(second)} everywhere that it appears.")
                for first, second in ((old, new), (new, old))
            )
            yield Change(splices=splices, forward=forward, inverses=(inverse,))


def _looks_like_a_name(source: Source, tokens: list[_Token]) -> bool:
    """An identifier of several parts, or a word that has a capital where no sentence or line begins."""
    name = tokens[0].text
    if not name.isupper() and re.search(r"_|\d|.[A-Z]", name):
        return True
    leads = (source.now.files[each.file][max(each.start - 4, 0) : each.start].rstrip(' "“') for each in tokens)
    return name.istitle() and any(lead and lead[-1] not in ".!?\n" for lead in leads)


def _only_renames(source: Source, changed: Reading | None, old: str, new: str) -> bool:
    """Whether the records differ in nothing but the name, which would not hold for a keyword of the format."""
    if changed is None:
        return False
    gone, made = source.now.without(changed), changed.without(source.now)
    names = {*atoms(old.casefold()), *atoms(new.casefold())}

    def outline(record: Record) -> tuple[object, ...]:
        words = [word.casefold() for word in words_of(record).elements()]
        return record.kind, len(words), *sorted(word for word in words if word not in names)

    are_alike = Counter(map(outline, gone)) == Counter(map(outline, made))
    return bool(gone) and are_alike and all(map(source.is_intact, gone))
