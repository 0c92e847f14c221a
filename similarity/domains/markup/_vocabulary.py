"""Cutting an XML format into the units that its users think in, with all that lies inside each as fields."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from similarity import Record
from similarity.domains._values import quantity
from similarity.domains.markup._broken_xml import recover_xml
from similarity.domains.markup._reader import SPACE, Element

ANY_CHILD = "*"
TEXT = "text"

_CHARACTERS_PER_WEIGHT = 60
_NUMBERS_PER_WEIGHT = 3
_INSTANT = re.compile(r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)?", re.ASCII)


@dataclass(slots=True, eq=False)
class Unit:
    """An element that makes a record. Its fields are named by path: `@lat`, `ele`, `origin/@xyz`."""

    element: Element
    parent: "Unit | None"
    fields: dict[str, object] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.element.name

    def first(self, *names: str) -> Hashable:
        """The first of these fields that has a value."""
        return next(filter(None, map(self.fields.get, names)), None)

    def ancestors(self) -> Iterator["Unit"]:
        if self.parent:
            yield self.parent
            yield from self.parent.ancestors()

    def record(
        self, kind: str, key: Hashable = None, *, sequence: Hashable = None, inside: Hashable = None, **context: object
    ) -> Record:
        """`inside` names a container in which order is free, but which the record cannot leave without being moved."""
        return Record(
            kind,
            self.fields | context,
            key,
            weight_of(self.fields.values()),
            self.element.line,
            sequence=sequence if inside is None else inside,
            tie=inside,
        )


@dataclass(frozen=True)
class Vocabulary:
    """One XML format.

    Attributes:
        roots: The names that its root may have.
        units: For each unit that holds others, the paths to them.
        value: Reads a text, given the element's name, the attribute's name (or "") and the text.
        record: Makes a unit's record.
        labels: For elements that repeat, the attribute that tells them apart, so that their order is free.
    """

    roots: tuple[str, ...]
    units: Mapping[str, Collection[str]]
    value: Callable[[str, str, str], object]
    record: Callable[[Unit], Record]
    labels: Mapping[str, str] = field(default_factory=dict)

    def parse(self, text: str) -> Iterator[Record]:
        root, asides = yield from recover_xml(text)
        require_root(root, self.roots)
        records: list[Record] = []
        self._add_records(Unit(root, None), records)
        yield from records
        yield from asides

    @cached_property
    def _holders(self) -> set[tuple[str, str]]:
        """Each unit's name with each path at which it holds units, where text has no business."""
        return {
            (name, "".join(f"{step}/" for step in path.split("/")[:depth]))
            for name, paths in self.units.items()
            for path in paths
            for depth in range(path.count("/") + 1)
        }

    def _add_records(self, unit: Unit, records: list[Record]) -> None:
        apart: list[Element | Record] = []
        self._flatten(unit, unit.element, "", apart)
        records.append(self.record(unit))
        for each in apart:
            if isinstance(each, Record):
                records.append(each)
            else:
                self._add_records(Unit(each, unit), records)

    def _flatten(self, unit: Unit, element: Element, path: str, apart: list[Element | Record]) -> None:
        """Fill in the unit's fields, and set apart what does not belong in them: inner units and stray text."""
        fields, inner = unit.fields, self.units.get(unit.element.name, ())
        label = self.labels.get(element.name) if path else None
        for name, text in element.attributes.items():
            if name != label:
                fields[f"{path}@{name}"] = self.value(element.name, name, text)
        if inner and (unit.name, path) in self._holders:
            apart += [Record.opaque(collapsed(text), element.line) for text in element.texts if text.strip(SPACE)]
            if path:
                fields[path[:-1]] = ""
        elif (text := element.text).strip(SPACE) or (
            path and not element.children and element.attributes.keys() <= {label}
        ):
            fields[path[:-1] or TEXT] = self.value(element.name, "", text)
        seen: dict[str, int] = {}
        for child in element.children:
            step = child.name
            if inner and (path + step in inner or ANY_CHILD in inner):
                apart.append(child)
                continue
            if step in self.labels and (told_by := child.attributes.get(self.labels[step])) is not None:
                step = f"{step}[{told_by!r}]"
            seen[step] = occurrence = seen.get(step, 0) + 1
            self._flatten(unit, child, f"{path}{numbered(step, occurrence)}/", apart)


def require_root(root: Element, names: tuple[str, ...]) -> None:
    if root.name not in names:
        raise ValueError(f"the root element is <{root.name}>, not " + " or ".join(f"<{name}>" for name in names))


def numbered(name: str, occurrence: int) -> str:
    return name if occurrence == 1 else f"{name}[{occurrence}]"


def weight_of(values: Iterable[object]) -> float:
    """One for each value, and more for a long text or a long list of numbers."""
    total = 0.0
    for value in values:
        if isinstance(value, str) and len(value) > _CHARACTERS_PER_WEIGHT:
            total += len(value) / _CHARACTERS_PER_WEIGHT
        elif isinstance(value, tuple) and len(value) > _NUMBERS_PER_WEIGHT:
            total += len(value) / _NUMBERS_PER_WEIGHT
        else:
            total += 1
    return total or 1


def collapsed(text: str) -> str:
    text = text.replace("\n", " ").replace("\t", " ").replace("\r", " ").strip(" ")
    return " ".join(filter(None, text.split(" "))) if "  " in text else text


def numbers(text: str) -> object:
    """One number, or several with spaces between. Anything else stays text."""
    text = collapsed(text)
    if " " not in text:
        return quantity(text)
    values = tuple(map(quantity, text.split(" ")))
    return text if str in map(type, values) else values


def instant(text: str) -> str:
    """An XML Schema dateTime, in UTC if it names a zone. It keeps every digit of its seconds."""
    match = _INSTANT.fullmatch(text.strip(SPACE))
    if not match:
        return collapsed(text)
    clock, fraction, zone = match.groups("")
    if zone not in ("", "Z"):
        try:
            clock = datetime.fromisoformat(clock + zone).astimezone(UTC).replace(tzinfo=None).isoformat()
        except (ValueError, OverflowError):
            return match.group()
    return clock + fraction.rstrip("0").rstrip(".") + ("Z" if zone else "")
