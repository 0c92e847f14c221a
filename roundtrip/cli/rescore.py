from typer import Context, Typer

from roundtrip.cli import options
from roundtrip.cli.ending import carry_out, exit_if_incomplete
from roundtrip.cli.setting_flags import with_settings


def rescore(context: Context, run: options.Run) -> None:
    """Score a run's stored documents again.

    Applies today's parsers, or the one that --domain names, and adds any metrics. No model is called, unless you
    name a judge.

    \b
    Example:
      roundtrip rescore runs/first --plugin todo.py --metric chrf
    """
    from roundtrip.analysis.frames import load_frames
    from roundtrip.api.extensions import STAGES
    from roundtrip.relay.rescore import Rescoring
    from roundtrip.report.summary import print_summary

    problems = carry_out(Rescoring.of(run, context.obj, STAGES))
    print_summary(load_frames([run]))
    exit_if_incomplete(problems)


def register(app: Typer) -> None:
    app.command(cls=with_settings("roundtrip.relay.rescore:RescoreSettings"))(rescore)
