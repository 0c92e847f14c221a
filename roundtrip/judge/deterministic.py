"""Rules that need no judge."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import field_validator, model_validator

from roundtrip.files.validation import Settings

# Groups of three after one separator, then a fraction. Which mark means which differs between languages.
_NUMBER = re.compile(
    r"(\d{1,3}([,.'’٬ \u00a0\u202f\u2009])\d{3}(?:\2\d{3})*(?!\d)|\d{1,2}(?:,\d\d)+,\d{3}(?!\d)|\d+)"
    r"(?:[.,٫](\d+)(?![.,]?\d))?"
)
_CHAIN = re.compile(r"(?<![\d.,])\d+([.,])(?:\d{1,2}|\d{4,})(?:\1\d+)+")
_INDIAN = re.compile(r"\d{1,2}(?:,\d\d)+,\d{3}")
_MOST_LISTED = 5


class TextRule(Settings):
    """Every condition that is set must hold."""

    contains: str | None = None
    lacks: str | None = None
    pattern: str | None = None
    lacks_pattern: str | None = None
    numbers_kept: bool = False

    @field_validator("pattern", "lacks_pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"not a regular expression ({error})") from None
        return pattern

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self.model_dump(exclude_defaults=True).keys() - {"file"}:
            raise ValueError("a check needs a condition, such as 'contains: TEXT'")
        return self

    def __str__(self) -> str:
        conditions = self.model_dump(exclude_defaults=True).items()
        return "; ".join(
            name.replace("_", " ") + ("" if value is True else f" '{value}'") for name, value in conditions
        )

    def text_failures(self, texts: Sequence[str], sources: Sequence[str] = ()) -> Iterator[str]:
        """What must be there may be in any of the texts; what must not, in none. `sources` are what they came from."""
        texts = [_composed(text) for text in texts]
        if self.contains is not None and not any(_composed(self.contains) in text for text in texts):
            yield f"does not contain '{self.contains}'"
        if self.lacks is not None and any(_composed(self.lacks) in text for text in texts):
            yield f"still contains '{self.lacks}'"
        if self.pattern is not None and not _found(self.pattern, texts):
            yield f"has nothing like /{self.pattern}/"
        if self.lacks_pattern is not None and _found(self.lacks_pattern, texts):
            yield f"still has text like /{self.lacks_pattern}/"
        if self.numbers_kept and (lost := _lost_numbers("\n".join(sources), "\n".join(texts))):
            yield f"has lost {', '.join(lost[:_MOST_LISTED])}{', …' if len(lost) > _MOST_LISTED else ''}"


def _composed(text: str) -> str:
    """An accented letter may be one character or two, and looks the same."""
    return unicodedata.normalize("NFC", text)


def _found(pattern: str, texts: Sequence[str]) -> bool:
    return any(re.search(_composed(pattern), text, re.MULTILINE) for text in texts)


def _lost_numbers(source: str, text: str) -> list[str]:
    wanted = list(_numbers(source))
    lost = Counter(value for value, _ in wanted) - Counter(value for value, _ in _numbers(text))
    written = dict(wanted)
    return [written[value] for value in lost]


def _numbers(text: str) -> Iterator[tuple[str, str]]:
    """Each number's value, whatever its script and separators, and its spelling."""
    # A date or a version, such as 24.12.2026, is several numbers.
    text = _CHAIN.sub(lambda chain: chain[0] if _INDIAN.fullmatch(chain[0]) else chain[0].replace(chain[1], "/"), text)
    for found in _NUMBER.finditer(text):
        whole, fraction = _digits(found[1]).lstrip("0"), _digits(found[3] or "").rstrip("0")
        if found[2] and _digits(found[1][0]) == "0" and not found[3]:  # 0.125 has no thousands
            whole, fraction = "", _digits(found[1])[1:].rstrip("0")
        yield f"{whole}.{fraction}", found[0]


def _digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(character)) for character in text if character.isdecimal())
