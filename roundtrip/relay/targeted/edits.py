"""The kinds of targeted edit, and a drawn edit as it is stored with its step."""

from collections.abc import Iterable, Sequence

from pydantic import BaseModel, ConfigDict

from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from similarity.documents import Document

VALUE, VALUES, RENAME = "targeted-value", "targeted-values", "targeted-rename"
SWAP, MOVE, REMOVE = "targeted-swap", "targeted-move", "targeted-remove"
OPERATIONS = {
    VALUE: "string manipulation",
    VALUES: "string manipulation",
    RENAME: "referencing",
    SWAP: "sorting",
    MOVE: "sorting",
    REMOVE: "split and merge",
}
KINDS = tuple(OPERATIONS)

_TYPICAL_TASK = "In the entry with “these four quoted words”, change the named field from “1234” to “1256”."


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Splice(_Stored):
    """New text for a stretch of the step's input."""

    file: str
    start: int
    end: int
    text: str


class Wording(_Stored):
    text: str
    quotes: tuple[str, ...] = ()
    """The text of the document by which it names its place."""
    passage: str = ""
    """The text to put back, which is shown after the instruction."""


class Change(_Stored):
    """One thing that an edit asks for."""

    splices: tuple[Splice, ...]
    forward: Wording
    inverses: tuple[Wording, ...]
    """With the best first. The others serve if the forward step damages what it quotes."""


class TargetedEdit(Edit):
    changes: tuple[Change, ...] = ()
    """Empty until the edit is drawn."""
    opening: str = ""
    """The sentence that names the files."""

    @property
    def splices(self) -> list[Splice]:
        return [splice for change in self.changes for splice in change.splices]


def spliced(document: Document, splices: Iterable[Splice]) -> dict[str, str]:
    files = dict(document)
    for each in sorted(splices, key=lambda splice: -splice.start):
        files[each.file] = files[each.file][: each.start] + each.text + files[each.file][each.end :]
    return files


def instruction(opening: str, wordings: Sequence[Wording]) -> str:
    if not wordings:
        return f"{opening}Leave everything exactly as it is."
    if len(wordings) > 1:
        listed = "".join(f"- {each.text}\n" for each in wordings)
        return f"{opening}Make these {len(wordings)} changes.\n{listed}Change nothing else."
    [only] = wordings
    fence = "```"
    while fence in only.passage:
        fence += "`"
    passage = f"\n{fence}\n{only.passage}\n{fence}" if only.passage else ""
    return f"{opening}{only.text} Change nothing else.{passage}"


def undrawn_edits(seed: Seed) -> list[TargetedEdit]:
    """An edit of each kind, of a typical size. It holds that kind's place in schedules and estimates."""
    largest = max(seed.files, key=lambda name: len(seed.files[name]))
    others = tuple(name for name in seed.files if name != largest)
    typical = instruction(f"Edit {largest}. ", [Wording(text=_TYPICAL_TASK)])
    return [
        TargetedEdit(name=kind, forward=typical, inverse=typical, outputs=(largest,), untouched=others)
        for kind in KINDS
    ]


def possible_edits(seed: Seed) -> list[Edit]:
    """An edit for every name that a step of this seed can have."""
    return [*undrawn_edits(seed), *seed.edits]
