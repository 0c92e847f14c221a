"""Flags that several commands take. Each is defined once, so that it means the same everywhere."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Run = Annotated[Path, Argument(metavar="RUN", help="A run folder.", show_default=False)]
Runs = Annotated[list[Path], Argument(metavar="RUN", help="Run folders.", show_default=False)]

Models = Annotated[
    list[str] | None,
    Option("-m", "--model", metavar="MODEL", help="hf/NAME, server/NAME, baseline/copy or a litellm name. Repeatable."),
]
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="The run folder. The same command continues it.")]
ApiBase = Annotated[
    str | None, Option("--api-base", metavar="URL", help="The server of the -m models and of a server/ judge.")
]
Temperature = Annotated[float | None, Option("--temperature", metavar="T", help="The temperature of the -m models.")]
MaxTokens = Annotated[
    int | None, Option("--max-tokens", metavar="N", help="Cap each reply. Default: the model's maximum.")
]
Prices = Annotated[
    list[str] | None,
    Option("--price", metavar="MODEL=IN,OUT", help="A model's US dollars for a million tokens. Repeatable."),
]

Judges = Annotated[list[str] | None, Option("--judge", metavar="MODEL", help="The model that judges. Repeatable.")]
JudgeApiBase = Annotated[str | None, Option("--judge-api-base", metavar="URL", help="The judge's server.")]
Votes = Annotated[int | None, Option("--votes", metavar="N", help="Ask each judge N times, and take the majority.")]
ShowReference = Annotated[bool, Option("--show-reference", help="Let the judge see the reference translation.")]

Concurrency = Annotated[
    int | None, Option("--concurrency", metavar="N", help="The most calls at once to each model. Default: 16.")
]
MaxCost = Annotated[
    float | None, Option("--max-cost", metavar="USD", help="Stop, resumably, at this total for the folder.")
]
Timeout = Annotated[float | None, Option("--timeout", metavar="SECONDS", help="For each call. Default: 1800.")]
Retries = Annotated[
    int | None, Option("--retries", metavar="N", help="For each call that fails in passing. Default: 7.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Print the calls, tokens and cost. Send nothing.")]
Cluster = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="A Dask scheduler for local models and scoring.")
]

Domain = Annotated[str | None, Option("--domain", metavar="NAME", help="The parser. Default: by the file's extension.")]
Plugins = Annotated[
    list[Path] | None, Option("--plugin", metavar="FILE", help="A Python file of parsers or metrics. Repeatable.")
]
Metrics = Annotated[list[str] | None, Option("--metric", metavar="NAME", help="A metric beside the score. Repeatable.")]
Only = Annotated[
    list[str] | None, Option("--only", metavar="GLOB", help="Only such names; '!GLOB' leaves them out. Repeatable.")
]
Limit = Annotated[int | None, Option("--limit", metavar="N", min=1, help="Only the first N.")]
Language = Annotated[str | None, Option("--language", metavar="NAME", help="The text's language. Default: English.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def load_plugins(plugins: list[Path] | None) -> None:
    import similarity

    for plugin in plugins or ():
        similarity.load_plugin(plugin)


def judge_setting(judges: list[str] | None, votes: int | None, show_reference: bool) -> dict[str, object] | None:
    """The judge's flags as a relay file's `judge`."""
    given = {"models": judges, "votes": votes, "show_reference": show_reference or None}
    return {key: value for key, value in given.items() if value is not None} or None


def price_setting(prices: list[str] | None) -> dict[str, dict[str, str]] | None:
    """The --price flags as a relay file's `prices`."""
    from similarity import InputError

    setting = {}
    for price in prices or ():
        model, _, amounts = price.rpartition("=")
        if not model or amounts.count(",") != 1:
            raise InputError(f"--price {price}: write MODEL=IN,OUT, such as server/llama=0.5,1.5")
        setting[model] = dict(zip(("input", "output"), amounts.split(","), strict=True))
    return setting or None
