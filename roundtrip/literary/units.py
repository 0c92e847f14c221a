"""Units of creative potential: the marked spans of an excerpt, however its table lists them."""

import ast
import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from roundtrip.literary.replies import first_of

_KIND = r"[^\[\]()\n:]{1,60}"
_KINDED = (
    re.compile(rf"(?P<span>.*\S) ?[\[(（](?P<kind>{_KIND})[\])）]", re.DOTALL),
    re.compile(rf"(?P<kind>{_KIND}): (?P<span>.+)", re.DOTALL),
    re.compile(rf"(?P<span>.*\S)(?::| [-–—]) (?P<kind>{_KIND})", re.DOTALL),
)
_NUMBER = r"(?:UCP ?)?\(?\d{1,3}[.):]"
_BULLET = re.compile(rf"\A(?:{_NUMBER}|[-*•] )\s*", re.IGNORECASE)
_SEPARATORS = [re.compile(each) for each in (r"\n", rf"\s(?={_NUMBER})", r"\|", r"[;；]", r" / ", r"[,，]")]
_MARKED = re.compile(r"\*\*([^*]+)\*\*|<(\w+)>([^<]+)</\2>|\[+([^\[\]]+)\]+|\{+([^{}]+)\}+|<+([^<>]+)>+")
_ELLIPSIS = re.compile(r"\.\.\.|…")
# Chinese and Japanese have no spaces, so each of their characters stands alone.
_WORD = re.compile(r"[\u3041-\u9fff]|[^\W_\u3041-\u9fff]+")
_AROUND = " \t\n\"'“”‘’«»*;,|"
_LONGEST_CELL = 20_000


@dataclass(frozen=True)
class Unit:
    span: str
    kind: str = ""


def folded(text: str) -> str:
    """Without letter case, spacing and punctuation, in which a copied span often differs from its source."""
    return re.sub(r"[\W_]+", "", _caseless(text))


def _caseless(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def occurs(span: str, text: str) -> bool:
    """A span may skip words with an ellipsis."""
    parts = [part for part in map(folded, _ELLIPSIS.split(span)) if part]
    whole = folded(text)
    return bool(parts) and all(part in whole for part in parts)


def is_verbatim(span: str, text: str) -> bool:
    """As `occurs`, but on whole words: "art" is not in "party"."""

    def spaced(passage: str) -> str:
        return f" {' '.join(_WORD.findall(_caseless(passage)))} "

    return all(spaced(part) in spaced(text) for part in _ELLIPSIS.split(span) if folded(part))


def parse_units(written: str, source: str) -> list[Unit]:
    """The source settles what a comma or a bracket means: the right reading is the one whose spans occur in it.

    Raises ValueError.
    """
    if len(written) > _LONGEST_CELL:
        raise ValueError(f"is longer than {_LONGEST_CELL:,} characters, which is the limit")
    units = _listed(written, source) or _marked_in_place(written, source) or _split(written, source, 0)
    if not any(occurs(unit.span, source) for unit in units):
        raise ValueError("names nothing that occurs in the source. Write one unit a line, such as: a widow [metaphor]")
    return list({folded(unit.span): unit for unit in units}.values())


def _listed(written: str, source: str) -> list[Unit]:
    """A JSON array, or a list as pandas writes one."""
    if not written.startswith("["):
        return []
    for decode in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return [_item(item, source) for item in decode(written) if item]
    return []


def _item(item: object, source: str) -> Unit:
    if not isinstance(item, dict):
        return _unit(str(item), source)
    fields = {str(key).lower(): value for key, value in item.items()}
    span = first_of(fields, "span", "text", "unit", "ucp", "highlighted_source") or ""
    return Unit(str(span).strip(), str(first_of(fields, "kind", "type", "category") or "").strip().lower())


def _marked_in_place(written: str, source: str) -> list[Unit]:
    """The whole excerpt again, with its units in bold, tags or brackets."""
    if folded(_MARKED.sub(lambda found: found[found.lastindex or 0], written)) != folded(source):
        return []
    return [Unit(found[found.lastindex or 0].strip()) for found in _MARKED.finditer(written)]


def _split(written: str, source: str, level: int) -> list[Unit]:
    whole = _unit(written, source)
    # A line break or a bar always separates. Other marks do only in what is not one stretch of the source.
    is_list = "\n" in written.strip() or "|" in written.strip(_AROUND)
    if occurs(whole.span, source) and not is_list and not (whole.kind and _lists_more(whole.kind, source)):
        return [whole]
    for at, separator in enumerate(_SEPARATORS[level:], level):
        pieces = [piece for piece in separator.split(written) if folded(piece)]
        if len(pieces) > 1:
            units = [unit for piece in pieces for unit in _split(piece, source, at + 1)]
            found = [occurs(unit.span, source) for unit in units]
            # Prose is full of commas, so they separate only if every piece is a span.
            if is_list or (all if separator is _SEPARATORS[-1] else any)(found):
                return units
    return [whole]


def _lists_more(kind: str, source: str) -> bool:
    """Whether what looked like a kind runs on into the next unit, as in "a widow: metaphor; the float"."""
    return any(occurs(piece, source) for piece in re.split(r"[;,]", kind)[1:])


def _unit(written: str, source: str) -> Unit:
    text = written.strip(_AROUND)
    if text[:1] in "-•" or not occurs(text, source):
        text = _BULLET.sub("", text).strip(_AROUND)
    if occurs(text, source) and not text.endswith("]"):
        return Unit(text)
    readings = [
        Unit(found["span"].strip(_AROUND), found["kind"].strip().lower())
        for form in _KINDED
        if (found := form.fullmatch(text))
    ]
    otherwise = readings[0] if readings and text.endswith("]") else Unit(text)
    return next((unit for unit in readings if occurs(unit.span, source)), otherwise)
