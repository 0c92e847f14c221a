"""The changes that the audit makes to a binary file."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from similarity.archives import is_zip, unzip, zipped
from similarity.spellings import Ignored

_ELEMENT_TEXT = re.compile(r"(?<=>)[^<>]+(?=</)")
# A character reference is matched only so that it is passed over.
_WORD_OR_NUMBER = re.compile(r"&[^;]*;|([0-9]+|[^\W\d_]+)")


class Change(NamedTuple):
    content: bytes
    detail: str
    excuse: Ignored | None = None


def binary_changes(
    data: bytes, ignores: Sequence[Ignored], sample: int, another: Callable[[str], str]
) -> tuple[Iterator[Change], bool]:
    """Changes to the text inside a zip of XML, or else to single bytes, and whether they are only a sample."""
    parts = unzip(data).parts if is_zip(data) else {}
    # Each part's name goes on a line before its XML, so that a pattern of `ignores` can name the part.
    texts = {
        name: f"{name}\n{content.decode(errors='surrogateescape')}"
        for name, content in parts.items()
        if content.removeprefix(b"\xef\xbb\xbf").startswith(b"<")
    }
    if not texts:
        places = random.Random(0).sample(range(len(data)), min(sample, len(data)))
        return map(partial(_changed_byte, data), sorted(places)), len(data) > sample

    @cache
    def excused(name: str) -> list[tuple[Ignored, int, int]]:
        return [(ignored, *span) for ignored in ignores for span in ignored.spans(texts[name])]

    def change(name: str, start: int, end: int, delete: bool) -> Change:
        text, old = texts[name], texts[name][start:end]
        new = "" if delete else old[:-1] + another(old[-1])
        content = (text[len(name) + 1 : start] + new + text[end:]).encode(errors="surrogateescape")
        detail = f"deleting the text '{old[:50]}'" if delete else f"changing '{old[-30:]}' to '{new[-30:]}'"
        excuse = next((ignored for ignored, first, last in excused(name) if first <= start and end <= last), None)
        return Change(zipped({**parts, name: content}), f"{detail} in {name}", excuse)

    groups, chooser = _targets(texts), random.Random(0)
    chosen = [target for group in groups for target in chooser.sample(group, min(sample, len(group)))]
    return (change(*target) for target in chosen), any(len(group) > sample for group in groups)


def audited_size(data: bytes) -> int:
    """How much a parser has to read, which for a zip is more than the file's length."""
    return sum(map(len, unzip(data).parts.values())) if is_zip(data) else len(data)


def _changed_byte(data: bytes, place: int) -> Change:
    return Change(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :], f"changing the byte at offset {place}")


def _targets(texts: dict[str, str]) -> list[list[tuple[str, int, int, bool]]]:
    """The numbers and the words to change, and the texts to delete."""
    numbers, words, wholes = [], [], []
    for name, text in texts.items():
        for whole in _ELEMENT_TEXT.finditer(text):
            if found := [each for each in _WORD_OR_NUMBER.finditer(text, *whole.span()) if each[1]]:
                wholes.append((name, whole.start(), whole.end(), True))
                numbers += [(name, each.start(), each.end(), False) for each in found if each[1].isdigit()]
                words += [(name, each.start(), each.end(), False) for each in found if not each[1].isdigit()]
    return [numbers, words, wholes]
