"""Rules that need no judge."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import field_validator, model_validator

from roundtrip.files.patterns import in_words, quoted
from roundtrip.files.validation import Settings
from similarity.numerals import numerals, unmatched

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
        return "; ".join(_condition(*each) for each in self.model_dump(exclude_defaults=True).items())

    def text_failures(self, texts: Sequence[str], sources: Sequence[str] = ()) -> Iterator[str]:
        """What must be there may be in any of the texts; what must not, in none. `sources` are what they came from."""
        texts = [_composed(text) for text in texts]
        if self.contains is not None and not any(_composed(self.contains) in text for text in texts):
            yield f"does not contain '{self.contains}'"
        if self.lacks is not None and any(_composed(self.lacks) in text for text in texts):
            yield f"still contains '{self.lacks}'"
        if self.pattern is not None and not _found(self.pattern, texts):
            yield f"does not contain {in_words(self.pattern)}"
        if self.lacks_pattern is not None and (found := _found(self.lacks_pattern, texts)):
            yield f"still contains {quoted(found[0]) if found[0] else in_words(self.lacks_pattern)}"
        if self.numbers_kept and (lost := _lost_numbers("\n".join(sources), "\n".join(texts))):
            yield f"has lost {', '.join(lost[:_MOST_LISTED])}{', …' if len(lost) > _MOST_LISTED else ''}"


def _condition(key: str, value: object) -> str:
    if key in ("pattern", "lacks_pattern"):
        return f"{'contains' if key == 'pattern' else 'lacks'} {in_words(str(value))}"
    return key.replace("_", " ") + ("" if value is True else f" '{value}'")


def _composed(text: str) -> str:
    """An accented letter may be one character or two, and looks the same."""
    return unicodedata.normalize("NFC", text)


def _found(pattern: str, texts: Sequence[str]) -> re.Match[str] | None:
    return next(filter(None, (re.search(_composed(pattern), text, re.MULTILINE) for text in texts)), None)


def _lost_numbers(source: str, text: str) -> list[str]:
    return list(dict.fromkeys(source[each.start : each.end] for each in unmatched(numerals(source), numerals(text))))
