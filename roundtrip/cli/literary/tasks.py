"""The commands that call models."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from roundtrip.cli import options
from roundtrip.cli.ending import carry_out, exit_if_incomplete, print_dry_run, print_json
from roundtrip.cli.literary import flags
from roundtrip.files.commands import pasteable

if TYPE_CHECKING:
    from roundtrip.literary.claims import Claims
    from roundtrip.literary.creativity import Creativity


def claims(
    context: Context,
    file: flags.File = None,
    models: options.Models = None,
    models_file: flags.ModelsFile = None,
    adversarial: Annotated[
        str | None, Option(metavar="FILE", help="A second claim file to compare with. Bundled: adversarial.")
    ] = None,
    out: options.Out = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Ask whether claims about passages are true.

    FILE has the columns book, idx_claim, quote, Claim and agreed_labels. The temperature is 0.3 unless it is set.

    \b
    Example:
      roundtrip literary claims -m openai/gpt-4o --adversarial adversarial
    """
    from roundtrip.literary.claims import Claims

    task = Claims.of(file, adversarial, flags.model_names(models, models_file), out, context.obj)
    _finish(task, ["claims"], dry_run, as_json)


def creativity(
    context: Context,
    file: flags.File = None,
    models: options.Models = None,
    models_file: flags.ModelsFile = None,
    targets: Annotated[
        list[str] | None, Option("--to", metavar="LANGUAGE", help="The target. Default: Chinese. Repeatable.")
    ] = None,
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", metavar="NAME", help="base, p1, p2, p3, or a file with your prompt. Repeatable."),
    ] = None,
    translations: Annotated[
        list[str] | None, Option(metavar="FILE", help="Human or collected translations to judge too. Repeatable.")
    ] = None,
    annotations: Annotated[
        list[str] | None, Option(metavar="FILE", help="Annotated translations to check the judge on. Repeatable.")
    ] = None,
    out: options.Out = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Translate excerpts and score their creativity.

    FILE has the columns book, source and UCPs. The temperature is 0.7 unless it is set, and the judge's is 0.

    \b
    Example:
      roundtrip literary creativity -m openai/gpt-4o --to Dutch \\
          --judge openai/gpt-4.1
    """
    from roundtrip.literary.creativity_plan import plan_creativity

    task = plan_creativity(
        file,
        flags.model_names(models, models_file),
        out,
        context.obj,
        targets=targets,
        strategies=strategies,
        translations=translations,
        annotations=annotations,
    )
    _finish(task, ["creativity", *(["annotations"] if annotations else [])], dry_run, as_json)


def annotations(
    context: Context,
    files: Annotated[
        list[str] | None, Argument(metavar="FILE", help="Default: the bundled one.", show_default=False)
    ] = None,
    excerpts: Annotated[
        str | None, Option(metavar="FILE", help="The marked units, if the annotations do not name them.")
    ] = None,
    target: Annotated[
        str | None, Option("--to", metavar="LANGUAGE", help="The target language, if there is no 'pair' column.")
    ] = None,
    out: options.Out = None,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Score annotation files, and check a judge on them.

    A FILE has a row for each labelled unit, with the columns pair, book, source, model, Translation and Label1.
    Without --judge, no model is called.

    \b
    Example:
      roundtrip literary annotations task2_ennl_all.csv --judge openai/gpt-4.1
    """
    from roundtrip.literary.creativity_plan import plan_annotations

    _finish(plan_annotations(files, excerpts, target, out, context.obj), ["annotations"], dry_run, as_json)


def _finish(task: "Claims | Creativity", shown: Sequence[str], dry_run: bool, as_json: bool) -> None:
    if dry_run:
        print_dry_run(task, as_json)
        return
    problems = carry_out(task)

    from roundtrip.literary.analysis.frames import load_literary
    from roundtrip.literary.analysis.tables import task_tables
    from roundtrip.literary.report.results import json_of, print_tasks
    from roundtrip.report.terminal import say

    frames = load_literary([task.folder], task.settings.only)
    tables = {name: task_tables(frames, name) for name in shown}
    if as_json:
        first, *others = shown
        print_json({**json_of(tables[first]), **{name: json_of(tables[name]) for name in others}})
    else:
        print_tasks({name: own for name, own in tables.items() if any(map(len, own.values()))})
    say(f"\nStored in {task.folder}. Next: {pasteable('report', task.folder)}", "dim", stderr=True)
    exit_if_incomplete(problems)
