import gc
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import INCOMPLETE, print_json
from roundtrip.cli.setting_flags import with_settings

_LISTED = 30


def score(
    context: Context,
    original: Annotated[Path | None, Argument(help="A file, or a folder of files.", show_default=False)] = None,
    candidate: Annotated[Path | None, Argument(help="What came back.", show_default=False)] = None,
    more: Annotated[list[Path] | None, Argument(metavar="[PATH]...", hidden=True)] = None,
    revision: Annotated[
        str | None, Option("--git", metavar="REV", help="Score the working tree's changed files against this commit.")
    ] = None,
    fail_under: Annotated[
        float | None, Option(metavar="SCORE", help="Exit with 1 under this score, or if a file no longer parses.")
    ] = None,
    allow: Annotated[
        list[str] | None, Option(metavar="PATTERN", help="Do not count the changes that match this. Repeatable.")
    ] = None,
    source: Annotated[
        Path | None, Option(metavar="FILE", help="For COMET, the text that the candidate was translated from.")
    ] = None,
    everything: Annotated[bool, Option("--all", help=f"List every difference, not the {_LISTED} costliest.")] = False,
    as_json: options.Json = False,
) -> None:
    """Score one document against another, and explain every lost point.

    Two folders are compared with everything in them, each file by its own domain.
    With --git, name no documents, or only the files and folders to look at.

    \b
    Examples:
      roundtrip score before.ledger after.ledger --metric chrf
      roundtrip score --git HEAD --fail-under 100 --allow price
    """
    import similarity
    from roundtrip.cli.score_check import Check, exit_if_failed, print_scored
    from roundtrip.cli.scored_pair import score_pair, texts_for_metrics
    from roundtrip.report.terminal import say
    from roundtrip.tasks.settings import ScoreSettings, warn_unused
    from similarity.readable import require_readable

    gc.set_threshold(2_000_000)  # a large file makes millions of records, and they hold no cycles to collect
    settings = ScoreSettings.of(context.obj).with_plugins()
    settings.warn_of_unused((), settings.panel)
    check = Check.from_flags(fail_under, allow or ())
    most = None if everything else _LISTED
    if revision is not None:
        from roundtrip.cli.score_git import score_changes

        if settings.metrics or settings.judge or settings.language or source:
            raise similarity.InputError("--git gives only the score. For a --metric, name two documents.")
        paths = [each for each in (original, candidate, *(more or ())) if each]
        score_changes(revision, paths, settings, check, most, as_json)
        return
    if original is None or candidate is None or more:
        raise similarity.InputError("Name two documents, the original and the candidate, or use --git REV.")
    scored = score_pair(original, candidate, settings)
    checked = check.applied_to(scored)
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
        print_json({**checked.as_data(), "files": scored.domains, "metrics": opinions})
    else:
        print_scored(checked, "Score", most, map(_in_words, opinions))
    if unscored := [each for each in opinions if each["value"] is None]:
        say("\n".join(f"{each['name']}: {each['error']}" for each in unscored), stderr=True)
        raise SystemExit(INCOMPLETE)
    exit_if_failed({str(candidate): checked})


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
