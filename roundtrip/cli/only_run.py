"""The run that a command reads when it is given none."""

from pathlib import Path

from roundtrip.files.commands import pasteable


def only_run(command: str) -> Path:
    from roundtrip.report.terminal import say
    from roundtrip.store.database import DATABASE
    from roundtrip.tasks.contract import RUNS
    from similarity import InputError
    from similarity.notices import some_of

    # The first pattern also finds a run that is linked into the folder, which the second does not follow.
    runs = sorted({file.parent for pattern in ("*", "**") for file in RUNS.glob(f"{pattern}/{DATABASE}")})
    if not runs:
        raise InputError(f"No run is named, and there is none in {RUNS}/. Give the folder that --out named.")
    if len(runs) > 1:
        raise InputError(
            f"No run is named, and {RUNS}/ holds {len(runs):,}: {some_of(list(map(str, runs)))}. "
            f"Name the one that you mean, as in `{pasteable(command, runs[0])}`."
        )
    say(f"Using {runs[0]}, the only run in {RUNS}/.", "dim", stderr=True)
    return runs[0]
