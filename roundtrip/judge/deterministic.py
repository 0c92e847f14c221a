"""Rules that need no judge."""

import re
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import field_validator, model_validator

from roundtrip.inputs import Settings


class TextRule(Settings):
    """Every condition that is set must hold."""

    contains: str | None = None
    lacks: str | None = None
    pattern: str | None = None
    lacks_pattern: str | None = None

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
        if not self.model_fields_set - {"file"}:
            raise ValueError("a check needs a condition, such as 'contains: TEXT'")
        return self

    def text_failures(self, texts: Sequence[str]) -> Iterator[str]:
        """What must be there may be in any of the texts; what must not, in none."""
        if self.contains is not None and not any(self.contains in text for text in texts):
            yield f"does not contain '{self.contains}'"
        if self.lacks is not None and any(self.lacks in text for text in texts):
            yield f"still contains '{self.lacks}'"
        if self.pattern is not None and not any(re.search(self.pattern, text, re.MULTILINE) for text in texts):
            yield f"has nothing like /{self.pattern}/"
        if self.lacks_pattern is not None and any(re.search(self.lacks_pattern, text, re.MULTILINE) for text in texts):
            yield f"still has text like /{self.lacks_pattern}/"
