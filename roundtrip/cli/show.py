from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from roundtrip.cli import options
from roundtrip.cli.only_run import only_run


def show(
    run: options.RunIfSeveral = None,
    system: Annotated[str | None, Option(metavar="LABEL", help="The relay's system.")] = None,
    seed: Annotated[str | None, Option(metavar="NAME", help="The relay's seed.")] = None,
    repeat: Annotated[int | None, Option(metavar="N", help="The relay's repeat, from 0.")] = None,
    step: Annotated[int | None, Option(metavar="K", help="One step: its reply and its differences.")] = None,
    prompt: Annotated[bool, Option("--prompt", help="Also print each prompt as it was sent.")] = False,
    save: Annotated[
        Path | None, Option(metavar="DIR", help="With --step, write the files after that step into a new folder.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="List every new difference, not only the costliest.")] = False,
) -> None:
    """Show one relay step by step.

    Of the relays that fit the flags, it shows the one with the lowest earned score.

    \b
    Example:
      roundtrip show runs/first --seed my.ledger --step 4 --prompt
    """
    from roundtrip.analysis.cohort import form_cohort
    from roundtrip.analysis.frames import load_frames
    from roundtrip.report.relay_view import choose_relay, print_relay, print_step, show_command
    from roundtrip.report.terminal import say
    from roundtrip.store.database import reading
    from roundtrip.store.relays import get_step
    from similarity import InputError

    if save and step is None:
        raise InputError("--save writes the files of one step. Name it with --step K.")
    if save and save.exists() and any(save.iterdir()):
        raise InputError(f"{save} is not empty, and nothing is overwritten. Choose another folder for --save.")
    run = run or only_run("show")
    cohort = form_cohort(load_frames([run], any_kind=True))
    with reading(run) as store:
        relay, fitting = choose_relay(store, cohort, system, seed, repeat)
        if step is not None or prompt or everything:
            for k in range(1, relay.taken + 1) if step is None else [step]:
                print_step(store, relay, k, prompt, everything)
            if save and step:
                _save(run, save, get_step(store, relay.id, step).files)
            return
        print_relay(store, cohort, relay)
    if relay.broke:
        say("  " + show_command(relay, "--step", relay.broke), "dim")
    if fitting > 1:
        say(f"This is the lowest of {fitting:,} relays. Choose with --system, --seed and --repeat.", "dim")


def _save(run: Path, folder: Path, files: Mapping[str, str | bytes]) -> None:
    from roundtrip.editors.folders import write_folder
    from roundtrip.files.commands import pasteable
    from roundtrip.report.terminal import say
    from similarity import InputError

    try:
        write_folder(folder, files)
    except ValueError as error:  # a model chose the name
        export = pasteable("export", run, "--text")
        raise InputError(f"The files cannot be saved: {error}. `{export}` has them.") from None
    say(f"Wrote {', '.join(files) or 'no file'} to {folder}.")


def register(app: Typer) -> None:
    app.command()(show)
