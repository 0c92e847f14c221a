"""A readable account of what a document lost."""

from collections.abc import Mapping, Sequence
from os.path import commonprefix
from typing import Any

from roundtrip.report.terminal import say

_STYLES = {"deleted": "red", "altered": "yellow", "invented": "magenta", "moved": "cyan"}
_LOST_AT = {"forward": "lost going forward", "back": "lost coming back", "unknown": "lost at an unknown step"}
_SHOWN = 66
_CONTEXT = 20


def describe_losses(losses: Mapping[Any, float]) -> str:
    return ", ".join(f"{change} {_cost(loss)}" for change, loss in losses.items() if loss)


def describe_steps(lost_at: Mapping[Any, float]) -> str:
    return ", ".join(f"{_cost(loss)} {_LOST_AT[step]}" for step, loss in lost_at.items() if loss)


def describe_collateral(share: float | None) -> list[str]:
    return [f"collateral damage {_cost(share)}"] if share else []


def print_differences(differences: Sequence[Mapping[str, Any]], total: int, with_files: bool) -> None:
    """`differences` are as `similarity.describe.as_data` gives them; `total` also counts those left out."""
    for each in differences:
        line = f"line {each['line']}" if each["line"] else ""
        place = ", ".join(filter(None, [each["file"] if with_files else "", line]))
        heading = f"{each['change']:<8} {'-' + _cost(each['loss']):>6}  {each['kind']}"
        heading += f" ({place})" * bool(place) + (f": {_LOST_AT[each['lost']]}" if "lost" in each else "")
        say(heading, _STYLES[each["change"]])
        before, after = each["before"] or {}, each["after"] or {}
        if not _is_evident(each["label"], each["kind"], before or after):
            say(f"    {_excerpt(each['label'], 0)}", "dim")
        if each["change"] != "altered":
            if content := " | ".join(filter(None, (before or after).values())):
                say(f"    {_excerpt(content, 0)}")
            continue
        for name in each["fields"]:
            _print_change(str(name), before.get(str(name), "(none)"), after.get(str(name), "(none)"))
    if total > len(differences):
        say(f"… and {total - len(differences):,} smaller differences.", "dim")


def _is_evident(label: str, kind: str, fields: Mapping[str, str]) -> bool:
    return label in ("", kind) or any(value.startswith(label.removesuffix("…")) for value in fields.values())


def _print_change(name: str, old: str, new: str) -> None:
    if len(name) + len(old) + len(new) <= _SHOWN and "\n" not in old + new:
        say(f"    {name}: {old} → {new}")
        return
    start = max(len(commonprefix([old, new])) - _CONTEXT, 0) if max(len(old), len(new)) > _SHOWN else 0  # noqa: RUF071
    say(f"    {name}:\n      - {_excerpt(old, start)}\n      + {_excerpt(new, start)}")


def _excerpt(text: str, start: int) -> str:
    shown = text[start : start + _SHOWN].replace("\n", "↵")
    return ("…" if start else "") + shown + ("…" if len(text) > start + _SHOWN else "")


def _cost(loss: float) -> str:
    return f"{max(100 * loss, 0.01):.2f}"
