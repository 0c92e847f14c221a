"""The flags of a literary command, or the keywords of its function."""

from pydantic import Field

from roundtrip.files.validation import Many
from roundtrip.judge.settings import JudgedSettings


class TaskSettings(JudgedSettings):
    only: Many[str] = ()
    limit: int | None = Field(None, ge=1)
