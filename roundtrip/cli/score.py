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

    \b
    Example:
      roundtrip score before.ledger after.ledger --metric chrf
    """
    import similarity
    from roundtrip.report.differences import describe_losses, print_differences
    from roundtrip.report.terminal import points, say
    from roundtrip.tasks.settings import ScoreSettings, warn_unused
    from similarity.describe import as_data
    from similarity.readable import require_readable
    from similarity.registry import find_domain, infer_domain

    settings = ScoreSettings.of(context.obj).with_plugins()
    settings.warn_of_unused((), settings.panel)
    domain = settings.domain
    before = similarity.read(original, domain)
    parser = find_domain(domain) if domain else infer_domain(before)
    after = similarity.read(candidate, parser.name)
    result = similarity.compare(before, after, parser.name)
    opinions: list[dict[str, Any]] = []
    if settings.metrics:
        from roundtrip.relay.metrics.one_pair import pair_of, second_opinions

        translated = similarity.read(source) if source else None
        require_readable({**before, **(translated or {})}, "A metric")
        pair = pair_of(before, after, settings.language, translated)
        opinions = second_opinions(pair, settings)
    elif settings.judge:
        raise similarity.InputError("--judge serves only the rating here. Add --metric rating.")
    elif source or settings.language:
        warn_unused("source" if source else "language", "only a --metric uses it")
    if as_json:
        about = {"domain": parser.name, "version": parser.version, "error": result.error, "losses": result.losses}
        differences = [as_data(each) for each in result.differences]
        print_json({"score": result.score, **about, "metrics": opinions, "differences": differences})
    else:
        losses = describe_losses(result.losses) or "no differences"
        say(f"Score {points(result.score)} as {parser.name}: {losses}", "bold")
        for opinion in opinions:
            say(_in_words(opinion))
        if result.error:
            say(f"The candidate does not parse: {result.error}", "red")
        if result.score or not result.error:
            costliest = sorted(result.differences, key=lambda each: -each.loss)[: None if everything else _LISTED]
            listed = [as_data(each) for each in sorted(costliest, key=lambda each: (each.file or "", each.line or 0))]
            print_differences(listed, len(result.differences), max(len(before), len(after)) > 1)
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
