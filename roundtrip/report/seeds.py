"""What `seed check` prints."""

from collections.abc import Mapping, Sequence
from typing import Any

from roundtrip.report.terminal import console, points, say, table
from similarity.wording import counted

SeedData = Mapping[str, Any]
"""A seed as `seed check --json` gives it."""


def print_checks(seeds: Sequence[SeedData]) -> None:
    for seed in seeds:
        edits = counted(seed["edits"] or 0, "edit")
        about = f" ({seed['domain']}, {seed['tokens']:,} tokens, {edits})" if seed["domain"] else ""
        verdict = "failed" if seed["findings"] else "passed" if seed["passed"] else "incomplete"
        say(f"{seed['name']}{about}: {verdict}", "" if seed["passed"] else "bold")
        if seed["left_out"]:
            say(f"  Left out, with too little to do: {', '.join(seed['left_out'])}.", "dim")
        if seed["trials"]:
            _print_trials(seed["trials"])
        for finding in seed["findings"]:
            place = f"{finding['edit']}: " if finding["edit"] else ""
            say(f"  {place}{finding['problem']}: {finding['detail']}.", "red")
        if seed["trials"]:
            say()
    if len(seeds) > 1:
        say(f"{sum(seed['passed'] for seed in seeds)} of {len(seeds)} seeds passed.", "bold")


def _print_trials(trials: Sequence[Mapping[str, Any]]) -> None:
    rows = [
        (each["edit"], f"{each['passed']}/{each['tries']}", points(each["best"]), points(each["guessed"]))
        for each in trials
    ]
    console().print(table(["edit", "forward passed", "best earned", "best guess"], rows, right=(1, 2, 3)))
