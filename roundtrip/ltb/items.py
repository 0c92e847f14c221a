"""An item, a translation of it, and a set of both."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from roundtrip.files.commands import flagged
from roundtrip.files.selection import is_kept
from roundtrip.judge.verdicts import Case, Rule
from roundtrip.store.verdicts import passes
from similarity import InputError
from similarity.errors import suggestion
from similarity.languages import find_language, language_name

Role = Literal["system", "reference", "portal"]
"""Whose a translation is: a system's under test, the item's author's, or a system's at the benchmark's portal."""

REFERENCE = "human"
"""The official release's name for the reference."""
EVAL = "LTBv1-eval"

_RULES = TypeAdapter(tuple[Rule, ...])
_DECISIVE = ("source", "source_lang", "target_lang", "rules", "reference", "instructions", "media")


@dataclass(frozen=True)
class Item:
    id: int | str
    source: str
    source_lang: str
    target_lang: str
    rules: tuple[Rule, ...]
    reference: str | None = None
    instructions: str | None = None
    media: str | None = None
    source_iso: str | None = None
    target_iso: str | None = None
    mechanisms: Sequence[str] = ()
    tags: Sequence[str] = ()
    about: dict[str, Any] = field(default_factory=dict)
    """What its file says besides, such as its attribution, or a curator's decision."""

    @property
    def key(self) -> str:
        return str(self.id)

    @property
    def languages(self) -> tuple[str, str]:
        return language_name(self.source_lang), language_name(self.target_lang)

    @property
    def record(self) -> dict[str, Any]:
        """As it is stored and analysed."""
        pair = f"{_group(self.source_lang, self.source_iso)} → {_group(self.target_lang, self.target_iso)}"
        rules = [rule if isinstance(rule, str) else rule.model_dump(exclude_defaults=True) for rule in self.rules]
        return {**vars(self), "rules": rules, "pair": pair}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Item":
        fields = {name: value for name, value in record.items() if name in cls.__dataclass_fields__}
        fields["rules"] = _RULES.validate_python(record["rules"])
        return cls(**fields)

    @property
    def identity(self) -> dict[str, Any]:
        """What the results depend on."""
        record = self.record
        return {name: record[name] for name in _DECISIVE}

    def case(self, candidate: str) -> Case:
        return Case(
            self.source,
            candidate,
            media=(self.media,) if self.media else (),
            reference=self.reference,
            languages=self.languages,
            instructions=self.instructions,
        )


def _group(name: str, iso: str | None) -> str:
    """Names are free text, so the code decides which items share a language."""
    if not iso:
        return language_name(name)
    known = find_language(iso)
    return known.name if known else iso


@dataclass(frozen=True)
class Translation:
    item: str
    system: str
    text: str | None
    role: Role = "system"
    verdicts: Sequence[bool | None] = ()
    """One for each rule, or none before it is judged."""
    reasons: Sequence[str] = ()
    judge: str | None = None
    provider: str | None = None
    votes: Sequence[Sequence[tuple[str, bool | None]]] = ()
    """For each rule, if there were several."""
    stored: Sequence[bool | None] = ()
    """The verdicts that it came with, if it has been judged again."""
    skipped: str | None = None
    """Why the system was not given the item."""
    finish: str = "stop"

    @property
    def key(self) -> str:
        return f"{self.role}\n{self.system}\n{self.item}"

    @property
    def passed(self) -> bool | None:
        return passes(self.verdicts)


@dataclass(frozen=True)
class DataSet:
    items: Sequence[Item]
    translations: Sequence[Translation] = ()

    def keeping(self, items: Sequence[Item]) -> "DataSet":
        keys = {item.key for item in items}
        return replace(self, items=items, translations=[each for each in self.translations if each.item in keys])

    def narrowed(self, only: Sequence[str] = (), tag: str | None = None, limit: int | None = None) -> "DataSet":
        """`only` holds patterns for an item's id or mechanism."""
        if limit is not None and limit < 1:
            raise InputError(f"The limit is {limit}, and should be 1 or more.")
        items = [item for item in self.items if tag is None or tag.casefold() in map(str.casefold, item.tags)]
        if tag is not None and not items:
            tags = sorted({each for item in self.items for each in item.tags})
            raise InputError(f"No item has the tag '{tag}'.{suggestion(tag, tags)} Tags: {', '.join(tags) or 'none'}.")
        if only:
            items = [item for item in items if is_kept(only, item.key, *item.mechanisms)]
            if not items:
                raise InputError(f"No item matches {flagged('--only', *only)}. The first id is {self.items[0].key}.")
        return self.keeping(items[:limit])
