"""An edit: a forward instruction, its inverse, and how to tell that the forward step was done."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any, Self

from pydantic import Field

from roundtrip.files.validation import Many, Settings
from roundtrip.judge.deterministic import TextRule
from roundtrip.library.measures import Measure


class Check(TextRule):
    file: str | None = None
    parses_as: str | None = None
    file_count: int | None = Field(None, ge=1)
    min_files: int | None = Field(None, ge=1)


class Edit(Settings):
    """docs/reference/seeds.md explains the keys."""

    name: str = Field(min_length=1)
    forward: str = Field(min_length=1)
    inverse: str = Field(min_length=1)
    outputs: Many[str] = ()
    untouched: Many[str] = ()
    keeps_input: bool = False
    checks: Many[Check] = ()
    measures: Many[Measure] = ()
    rules: Many[str] = ()
    operations: Many[str] = ()
    pivots: Many[str] = ()
    """The languages that a translation passes through."""
    imported: bool = False
    """Written for a benchmark that does not say which edits keep their input."""

    @property
    def wording(self) -> tuple[object, ...]:
        """What decides a step, as opposed to how the step is checked."""
        return self.name, self.forward, self.inverse, self.outputs, self.untouched, self.keeps_input, self.pivots

    def fitted_to(self, files: Sequence[str]) -> Self:
        """Fill in the name of the seed's first file, and the default outputs."""
        first = PurePosixPath(files[0])
        names = {"{file}": str(first), "{stem}": str(first).removesuffix(first.suffix), "{suffix}": first.suffix}

        def filled(value: Any) -> Any:
            if isinstance(value, str):
                for placeholder, name in names.items():
                    value = value.replace(placeholder, name)
            elif isinstance(value, tuple):
                value = tuple(map(filled, value))
            elif isinstance(value, Check):
                value = value.model_copy(
                    update={key: filled(getattr(value, key)) for key in ("file", "contains", "lacks")}
                )
            elif isinstance(value, Measure):
                value = value.model_copy(update={"file": filled(value.file)})
            return value

        keys = ("forward", "inverse", "outputs", "untouched", "checks", "measures", "rules")
        update = {key: filled(getattr(self, key)) for key in keys}
        update["outputs"] = update["outputs"] or tuple(name for name in files if name not in update["untouched"])
        return self.model_copy(update=update)


def is_pattern(output: str) -> bool:
    return "*" in output or "?" in output


def matches(name: str, output: str) -> bool:
    """Only * and ? are special: brackets are common in real file names."""
    return name == output or (is_pattern(output) and fnmatchcase(name, output.replace("[", "[[]")))


def leaves_folder(name: str) -> bool:
    """On any system: Windows also takes backslashes and drives."""
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts
