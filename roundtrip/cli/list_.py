from enum import StrEnum
from typing import Annotated

from typer import Argument, Context, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import print_json
from roundtrip.cli.setting_flags import with_settings


class Subject(StrEnum):
    DOMAINS = "domains"
    SEEDS = "seeds"
    REAL = "real"
    RELAYS = "relays"
    METRICS = "metrics"


_COLUMNS = {
    Subject.DOMAINS: ("name", "extensions", "records"),
    Subject.SEEDS: ("name", "domain", "tokens", "description"),
    Subject.REAL: ("name", "domain", "tokens", "licence", "description"),
    Subject.RELAYS: ("name", "description"),
    Subject.METRICS: ("name", "description"),
}


def list_(
    context: Context,
    subject: Annotated[
        Subject, Argument(metavar="SUBJECT", help="domains, seeds, real, relays or metrics.", case_sensitive=False)
    ],
    as_json: options.Json = False,
) -> None:
    """List the domains, bundled seeds, real documents, bundled relays or metrics.

    \b
    Example:
      roundtrip list domains --plugin todo.py
    """
    from roundtrip.cli import catalogue
    from roundtrip.report.terminal import console, table
    from roundtrip.tasks.settings import Extending

    Extending.of(context.obj).with_plugins()
    entries = getattr(catalogue, subject.value)()
    if as_json:
        print_json(entries)
        return
    cells = ([entry[column] for column in _COLUMNS[subject]] for entry in entries)
    rows = [[" ".join(cell) if isinstance(cell, list) else cell for cell in row] for row in cells]
    listing = table(_COLUMNS[subject], rows)
    listing.columns[0].no_wrap = True
    console().print(listing)


def register(app: Typer) -> None:
    app.command("list", cls=with_settings("roundtrip.tasks.settings:Extending"))(list_)
