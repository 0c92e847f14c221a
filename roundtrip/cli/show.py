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

    with reading(run) as store:
        relay, fitting = choose_relay(store, system, seed, repeat)
        if step is not None or prompt:
            for k in range(1, relay.reached + 1) if step is None else [step]:
                print_step(store, relay, k, prompt)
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


def register(app: Typer) -> None:
    app.command()(show)
