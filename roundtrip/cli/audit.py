from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import INCOMPLETE, print_json
from roundtrip.cli.setting_flags import with_settings


def audit(
    context: Context,
    file: Annotated[Path, Argument(help="A valid document: a file, or a folder of files.", show_default=False)],
    sample: Annotated[
        int | None, Option(metavar="N", min=1, help="The most numbers, words and lines to change, of each.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Find a parser's blind spots, false alarms and crashes.

    Changes each number, word and line in turn, and applies the spellings that the domain declares free. Exits 1 on
    any finding, or if opaque records hold over 20% of the weight.

    \b
    Example:
      roundtrip audit week.todo --plugin todo.py
    """
    import similarity
    from roundtrip.report.audits import audit_data, print_audit
    from roundtrip.tasks.settings import Parsing
    from similarity import audit as auditing
    from similarity.registry import domain_for

    settings = Parsing.of(context.obj).with_plugins()
    document = similarity.read(file, settings.domain_of(file.name))
    parser = domain_for(document, settings.domain_of(*document))
    settings.warn_of_unmatched_extensions(document)
    report = auditing.audit(parser, document, sample)
    if as_json:
        print_json(audit_data(parser, report))
    else:
        print_audit(parser, report, with_files=len(document) > 1)
    if not report.passed:
        raise Exit(INCOMPLETE)


def register(app: Typer) -> None:
    app.command(cls=with_settings("roundtrip.tasks.settings:Parsing"))(audit)
