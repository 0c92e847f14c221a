"""The settings that decide which seeds a target gives."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from roundtrip.files.validation import Flag, Many
from roundtrip.tasks.settings import Descending, InLanguage, Parsing, Selecting

CHOOSING_FILES = {"domain", "extensions", "recursive", "only", "limit"}
"""The settings that `seed new` and `seed check` share with `run`."""


def _split_chains(typed: list[str]) -> list[list[str]]:
    return [[name.strip() for name in chain.split(",")] for chain in typed]


class SeedSettings(InLanguage, Parsing, Descending, Selecting):
    kind: Annotated[
        Literal["document", "sentences", "relay", "ltb"] | None,
        Flag("--as", "KIND", "What a file is: document, sentences, relay or ltb."),
    ] = Field(None, alias="as")
    pivots: Annotated[
        Many[Many[str]],
        Flag("--pivot", "LANGUAGES", "Translate through German, or a chain: German,French.", True, _split_chains),
    ] = ()


def beside(file: Path, name: str) -> Path:
    """A path in a relay file is relative to that file."""
    return file.parent / Path(name.replace("\\", "/")).expanduser()
