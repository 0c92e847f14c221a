from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import print_json

_LISTED = 30


def score(
    original: Annotated[Path, Argument(help="A file, or a folder of files.", show_default=False)],
    candidate: Annotated[Path, Argument(help="What came back.", show_default=False)],
    domain: options.Domain = None,
    plugins: options.Plugins = None,
    everything: Annotated[bool, Option("--all", help=f"List every difference, not the {_LISTED} costliest.")] = False,
    as_json: options.Json = False,
) -> None:
    """Score one document against another, and explain every lost point.

    \b
    Example:
      roundtrip score before.ledger after.ledger
    """
    import similarity
    from roundtrip.report.differences import describe_losses, print_differences
    from roundtrip.report.terminal import points, say
    from similarity.describe import as_data
    from similarity.registry import find_domain, infer_domain

    options.load_plugins(plugins)
    before, after = similarity.read(original), similarity.read(candidate)
    parser = find_domain(domain) if domain else infer_domain(before)
    result = similarity.compare(before, after, parser.name)
    if as_json:
        about = {"domain": parser.name, "version": parser.version, "error": result.error, "losses": result.losses}
        print_json({"score": result.score, **about, "differences": [as_data(each) for each in result.differences]})
        return
    say(f"Score {points(result.score)} as {parser.name}: {describe_losses(result.losses) or 'no differences'}", "bold")
    if result.error:
        say(f"The candidate does not parse: {result.error}", "red")
    if result.score or not result.error:
        costliest = sorted(result.differences, key=lambda each: -each.loss)[: None if everything else _LISTED]
        listed = sorted(costliest, key=lambda each: (each.file or "", each.line or 0))
        print_differences([as_data(each) for each in listed], len(result.differences), max(len(before), len(after)) > 1)


def register(app: Typer) -> None:
    app.command()(score)
