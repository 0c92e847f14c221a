from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import INCOMPLETE, print_json
from roundtrip.cli.setting_flags import with_settings

_LISTED = 30


def score(
    context: Context,
    original: Annotated[Path, Argument(help="A file, or a folder of files.", show_default=False)],
    candidate: Annotated[Path, Argument(help="What came back.", show_default=False)],
    source: Annotated[
        Path | None, Option(metavar="FILE", help="For COMET, the text that the candidate was translated from.")
    ] = None,
    everything: Annotated[bool, Option("--all", help=f"List every difference, not the {_LISTED} costliest.")] = False,
    as_json: options.Json = False,
) -> None:
    """Score one document against another, and explain every lost point.

    Two folders are compared with everything in them, each file by its own domain.

    \b
    Example:
      roundtrip score before.ledger after.ledger --metric chrf
    """
    import similarity
    from roundtrip.relay.scored_pair import score_pair, texts_for_metrics
    from roundtrip.report.differences import describe_losses, print_differences
    from roundtrip.report.terminal import points, say
    from roundtrip.tasks.settings import ScoreSettings, warn_unused
    from similarity.describe import as_data
    from similarity.readable import require_readable

    settings = ScoreSettings.of(context.obj).with_plugins()
    settings.warn_of_unused((), settings.panel)
    scored = score_pair(original, candidate, settings)
    result = scored.result
    opinions: list[dict[str, Any]] = []
    if settings.metrics:
        from roundtrip.relay.metrics.one_pair import pair_of, second_opinions

        before, after = texts_for_metrics(original, candidate, scored, settings)
        translated = similarity.read(source) if source else None
        require_readable({**before, **(translated or {})}, "A metric")
        pair = pair_of(before, after, settings.language, translated)
        opinions = second_opinions(pair, settings)
    elif settings.judge:
        raise similarity.InputError("--judge serves only the rating here. Add --metric rating.")
    elif source or settings.language:
        warn_unused("source" if source else "language", "only a --metric uses it")
    if as_json:
        about = {"domain": scored.domain, "version": scored.version, "files": scored.domains}
        outcome = {"error": result.error, "losses": result.losses, "metrics": opinions}
        differences = [as_data(each) for each in result.differences]
        print_json({"score": result.score, **about, **outcome, "differences": differences})
    else:
        losses = describe_losses(result.losses) or "no differences"
        say(f"Score {points(result.score)} as {scored.domain}: {losses}", "bold")
        for opinion in opinions:
            say(_in_words(opinion))
        if result.error:
            say(f"The candidate does not parse: {result.error}", "red")
        if result.score or not result.error or scored.has_several_files:
            costliest = sorted(result.differences, key=lambda each: -each.loss)[: None if everything else _LISTED]
            listed = [as_data(each) for each in sorted(costliest, key=lambda each: (each.file or "", each.line or 0))]
            print_differences(listed, len(result.differences), scored.has_several_files)
    if unscored := [each for each in opinions if each["value"] is None]:
        say("\n".join(f"{each['name']}: {each['error']}" for each in unscored), stderr=True)
        raise SystemExit(INCOMPLETE)


def _in_words(opinion: dict[str, Any]) -> str:
    settings = opinion["settings"]
    notes = [
        settings.get("signature") or settings.get("model"),
        "" if settings["higher_is_better"] else "lower is better",
    ]
    value = "unscored" if opinion["value"] is None else f"{opinion['value']:.6g}"
    return "  ".join(filter(None, [f"{opinion['name']} {value}", *notes]))


def register(app: Typer) -> None:
    app.command(cls=with_settings("roundtrip.tasks.settings:ScoreSettings"))(score)
