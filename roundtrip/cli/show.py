from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from roundtrip.cli import options


def show(
    run: options.Run,
    system: Annotated[str | None, Option(metavar="LABEL", help="The relay's system.")] = None,
    seed: Annotated[str | None, Option(metavar="NAME", help="The relay's seed.")] = None,
    repeat: Annotated[int | None, Option(metavar="N", help="The relay's repeat, from 0.")] = None,
    step: Annotated[int | None, Option(metavar="K", help="One step: its reply and every difference.")] = None,
    prompt: Annotated[bool, Option("--prompt", help="Also print each prompt as it was sent.")] = False,
    save: Annotated[
        Path | None, Option(metavar="DIR", help="With --step, write the files after that step into a new folder.")
    ] = None,
) -> None:
    """Show one relay step by step.

    Of the relays that fit the flags, it shows the one that ended lowest.

    \b
    Example:
      roundtrip show runs/first --seed my.ledger --step 4 --prompt
    """
    import shlex

    from roundtrip.report.relay_view import choose_relay, print_relay, print_step
    from roundtrip.report.terminal import say
    from roundtrip.store.database import reading
    from roundtrip.store.relays import get_step
    from similarity import InputError

    if save and step is None:
        raise InputError("--save writes the files of one step. Name it with --step K.")
    if save and save.exists() and any(save.iterdir()):
        raise InputError(f"{save} is not empty, and nothing is overwritten. Choose another folder for --save.")
    with reading(run) as store:
        relay, fitting = choose_relay(store, system, seed, repeat)
        if step is not None or prompt:
            for k in range(1, relay.reached + 1) if step is None else [step]:
                print_step(store, relay, k, prompt)
            if save and step:
                _save(save, get_step(store, relay.id, step).files)
            return
        worst = print_relay(store, relay)
    if fitting > 1:
        say(f"\nThis is the lowest of {fitting} relays. Choose with --system, --seed and --repeat.", "dim")
    if worst:
        choice = (
            ["--system", relay.system, "--seed", relay.seed, "--repeat", str(relay.repeat)]
            if fitting > 1 or system or seed or repeat
            else []
        )
        say(f"The largest drop is at step {worst}:", "dim")
        say("  " + shlex.join(["roundtrip", "show", str(run), *choice, "--step", str(worst)]), "dim")


def _save(folder: Path, files: Mapping[str, str | bytes]) -> None:
    from roundtrip.editors.folders import write_folder
    from roundtrip.report.terminal import say
    from similarity import InputError

    try:
        write_folder(folder, files)
    except ValueError as error:  # a model chose the name
        raise InputError(f"The files cannot be saved: {error}. `roundtrip export --text` has them.") from None
    say(f"Wrote {', '.join(files) or 'no file'} to {folder}.")


def register(app: Typer) -> None:
    app.command()(show)
