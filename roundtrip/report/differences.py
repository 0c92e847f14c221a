"""A readable account of what a document lost. The page and the terminal lay out the same headings and marks."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from rich.text import Text

from roundtrip.report.safe import printable
from roundtrip.report.terminal import console, say
from similarity.word_changes import Piece, around_changes, clip, word_changes

Difference = Mapping[str, Any]
"""As `similarity.describe.as_data` gives it."""

_STYLES = {"deleted": "red", "altered": "yellow", "invented": "magenta", "moved": "cyan"}
_LOST_AT = {"forward": "lost going forward", "back": "lost coming back", "unknown": "lost at an unknown step"}
_SHOWN = 66
_CONTEXT = 24
_ABSENT = "(none)"


def cost(loss: float) -> str:
    """In points, and never 0."""
    return f"{max(100 * loss, 0.01):.2f}"


def describe_losses(losses: Mapping[Any, float]) -> str:
    return ", ".join(f"{change} {cost(loss)}" for change, loss in losses.items() if loss)


def describe_steps(lost_at: Mapping[Any, float]) -> str:
    return ", ".join(f"{cost(loss)} {_LOST_AT[step]}" for step, loss in lost_at.items() if loss)


def describe_collateral(share: float | None) -> list[str]:
    return [f"collateral damage {cost(share)}"] if share else []


def in_order(differences: Iterable[Difference]) -> list[Difference]:
    return sorted(differences, key=lambda each: (each["file"] or "", each["line"] or 0))


def subject(difference: Difference, with_files: bool) -> str:
    """The kind of record, its place, and for a new difference the step that made it."""
    line = f"line {difference['line']}" if difference["line"] else ""
    place = ", ".join(filter(None, [difference["file"] if with_files else "", line]))
    step = f": {_LOST_AT[difference['lost']]}" if "lost" in difference else ""
    return str(difference["kind"]) + f" ({place})" * bool(place) + step


def label(difference: Difference) -> str:
    """What the record is known by, unless its values say so already."""
    name, values = str(difference["label"]), (difference["before"] or difference["after"] or {}).values()
    is_evident = name == difference["kind"] or any(value.startswith(name.removesuffix("…")) for value in values)
    return "" if is_evident else name


def altered_fields(difference: Difference) -> dict[str, Sequence[Piece]]:
    before, after = difference["before"] or {}, difference["after"] or {}
    return {
        name: marked(before[name], after[name])
        if name in before and name in after
        else [Piece(before.get(name, _ABSENT), after.get(name, _ABSENT))]
        for name in map(str, difference["fields"])
    }


@lru_cache(maxsize=4096)  # damage persists along a relay, so the same pairs come back
def marked(old: str, new: str) -> Sequence[Piece]:
    return tuple(Piece(*map(_visible, piece)) if piece.changed else piece for piece in word_changes(old, new))


def _visible(change: str) -> str:
    """Spells out a change that consists of characters with no look of their own, such as a zero-width space."""
    if change.strip(" ") and all(unicodedata.category(each) in ("Cf", "Zs") for each in change):
        return change.encode("unicode_escape").decode()
    return change


def print_differences(differences: Sequence[Difference], with_files: bool) -> None:
    for each in differences:
        say(f"{each['change']:<8} {'-' + cost(each['loss']):>6}  {subject(each, with_files)}", _STYLES[each["change"]])
        if name := label(each):
            say(f"    {_one_line(clip(name, _SHOWN))}", "dim")
        if each["change"] == "altered":
            for field, pieces in altered_fields(each).items():
                _print_change(field, pieces)
        elif content := " | ".join(filter(None, (each["before"] or each["after"] or {}).values())):
            say(f"    {_one_line(clip(content, _SHOWN))}")


def _print_change(name: str, pieces: Sequence[Piece]) -> None:
    old, new = _sides(pieces)
    if len(name) + len(old) + len(new) <= _SHOWN and "↵" not in old.plain + new.plain:
        line = Text.assemble(f"    {printable(name)}: ", old, " → ", new)
    else:
        if max(len(old), len(new)) > _SHOWN:
            old, new = _sides(around_changes(pieces, _CONTEXT, _SHOWN))
        line = Text.assemble(f"    {printable(name)}:\n      - ", old, "\n      + ", new)
    console().print(line, soft_wrap=True)


def _sides(pieces: Sequence[Piece]) -> list[Text]:
    return [
        Text.assemble(*((_one_line(piece[side]), "reverse" * piece.changed) for piece in pieces)) for side in (0, 1)
    ]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "↵")
