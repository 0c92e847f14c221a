"""Reading items: the official release, its eval snapshot, both LTB-AI files, and a table of a user's own."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, StrictInt

from roundtrip.files.rows import Row, read_rows
from roundtrip.files.validation import validate
from roundtrip.library.cells import Names, Rules, Text, TextOrBlank
from roundtrip.library.sentence_files import plain_id
from roundtrip.ltb.items import REFERENCE, DataSet, Item, Role, Translation
from similarity import InputError

_SYNONYMS = {
    "source": "source_text",
    "source_language": "source_lang",
    "target_language": "target_lang",
    "rules": "verification_rules",
    "rule": "verification_rules",
    "instructions": "source_instructions",
    "perfect_translation": "reference",
    "mechanism_en": "mechanism",
}
_NUMBERED_RULE = re.compile(r"(?:verification_)?rule_?(\d+)")
_ABOUT = ("attribution", "date", "mechanism_zh", "notes", "candidate_verdict", "curator_override")


Id = Annotated[StrictInt | Text, BeforeValidator(plain_id)]
Verdicts = tuple[bool | None, ...] | None


class _Shape(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Official(_Shape):
    model: Text
    translation: str | None = None
    verified: Verdicts = None


class _Portal(_Shape):
    status: Text | None = None
    model_outputs: dict[str, str | None] | None = None
    rule_results: dict[str, Verdicts] | None = None


class _Row(_Shape):
    id: Id
    source_text: TextOrBlank = ""
    source_lang: Text
    target_lang: Text
    verification_rules: Rules
    source_lang_iso: str | None = None
    target_lang_iso: str | None = None
    source_instructions: str | None = None
    source_media: str | None = None
    reference: str | None = None
    mechanism: TextOrBlank | None = None
    linguistics: Names = ()
    tags: Names = ()
    translations: tuple[_Official, ...] = ()
    model_outputs: dict[str, str | None] = {}
    model_passed_each_rule: dict[str, Verdicts] = {}
    judge_reasons: dict[str, tuple[str | None, ...] | None] = {}
    providers: dict[str, str | None] = {}
    judges: dict[str, str | None] = {}
    reference_passed_each_rule: Verdicts = None
    portal: _Portal | None = None


class _Made(_Shape):
    id: Id
    translation: str | None = None
    system: str | None = None


def read_data_set(path: Path) -> DataSet:
    items: dict[str, Item] = {}
    translations: list[Translation] = []
    rows = [Row(row.place, _plain(row)) for row in read_rows(path)]
    has_ids = any("id" in row.values for row in rows)
    for number, row in enumerate(rows, 1):
        written = validate(_Row, row.values if has_ids else {"id": number, **row.values}, row.place)
        item = _item(written, row)
        if items.setdefault(item.key, item) is not item:
            raise InputError(f"{row.place}: id: '{item.key}' is already the id of an earlier item. Change one.")
        translations += _translations(written, item, row.place)
    return DataSet(list(items.values()), translations)


def read_translations(path: Path, items: Sequence[Item]) -> list[Translation]:
    """Translations made elsewhere. Their system is the one that a row names, or else the file's name."""
    keys = {item.key for item in items}
    found: dict[str, Translation] = {}
    for row in read_rows(path):
        values = {_key(name): _null_for_nan(value) for name, value in row.values.items()}
        if "translation" not in values:
            raise InputError(f"{row.place}: 'translation' is missing. Each row needs an id and a translation.")
        made = validate(_Made, {"system": values.get("model"), **values}, row.place)
        translation = Translation(str(made.id), made.system or path.stem, made.translation)
        if translation.item not in keys:
            raise InputError(f"{row.place}: id: no item has the id '{made.id}'. Check that the two files go together.")
        if found.setdefault(translation.key, translation) is not translation:
            raise InputError(f"{row.place}: id: {translation.system} has two translations of '{made.id}'. Keep one.")
    return [each for each in found.values() if each.text is not None]


def _null_for_nan(value: Any) -> Any:
    """An empty cell that has been through pandas."""
    return None if isinstance(value, float) and math.isnan(value) else value


@cache
def _key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _plain(row: Row) -> dict[str, Any]:
    """The row's values under their official names, less those that are empty."""
    values: dict[str, Any] = {}
    numbered = []
    for name, value in row.values.items():
        key = _SYNONYMS.get(_key(name), _key(name))
        if _null_for_nan(value) in (None, ""):
            continue
        if rule := _NUMBERED_RULE.fullmatch(key):
            numbered.append((int(rule[1]), value))
        elif values.setdefault(key, value) != value:
            raise InputError(f"{row.place}: {name}: another field also stands for '{key}'. Keep one.")
    if numbered and "verification_rules" in values:
        raise InputError(f"{row.place}: it has both a list of rules and numbered rules. Keep one form.")
    rules = [value for _, value in sorted(numbered, key=lambda each: each[0])]
    return values | {"verification_rules": rules} if rules else values


def _item(written: _Row, row: Row) -> Item:
    if not written.source_text.strip() and not written.source_media:
        raise InputError(f"{row.place}: 'source_text' is missing. Add it.")
    if written.source_media and not re.match(r"data:[^,]*,.", written.source_media):
        raise InputError(f"{row.place}: source_media: should be a data URI, such as data:image/png;base64,…")
    references = (each.translation for each in written.translations if each.model == REFERENCE and each.translation)
    about = {name: row.values[name] for name in _ABOUT if name in row.values}
    if written.portal:
        about["portal_status"] = written.portal.status or "pending"
    return Item(
        written.id,
        written.source_text,
        written.source_lang.strip(),
        written.target_lang.strip(),
        written.verification_rules,
        written.reference or next(references, None),
        (written.source_instructions or "").strip() or None,
        written.source_media,
        written.source_lang_iso,
        written.target_lang_iso,
        (written.mechanism.strip(),) if written.mechanism else written.linguistics,
        written.tags,
        about,
    )


def _translations(written: _Row, item: Item, place: str) -> Iterator[Translation]:
    def made(system: str, text: str, role: Role, verdicts: Verdicts, field: str, **more: Any) -> Translation:
        count = len(item.rules)
        if verdicts and len(verdicts) != count:
            raise InputError(f"{place}: {field}: {system} has {len(verdicts)} verdicts for {count} rules.")
        return Translation(item.key, system, text, role, verdicts or (None if text.strip() else False,) * count, **more)

    seen = set()
    for each in written.translations:
        if each.translation is not None and each.model not in seen:  # of a repeated model, the first counts
            seen.add(each.model)
            role: Role = "reference" if each.model == REFERENCE else "system"
            yield made(each.model, each.translation, role, each.verified, "verified")
    if item.reference and written.reference_passed_each_rule and REFERENCE not in seen:
        yield made(REFERENCE, item.reference, "reference", written.reference_passed_each_rule, "reference verdicts")
    for system, text in written.model_outputs.items():
        if text is not None and system not in seen:
            yield made(
                system,
                text,
                "system",
                written.model_passed_each_rule.get(system),
                "model_passed_each_rule",
                reasons=[reason or "" for reason in written.judge_reasons.get(system) or ()],
                judge=written.judges.get(system),
                provider=written.providers.get(system),
            )
    if portal := written.portal:
        for system, text in (portal.model_outputs or {}).items():
            if text is not None:
                yield made(system, text, "portal", (portal.rule_results or {}).get(system), "rule_results")
