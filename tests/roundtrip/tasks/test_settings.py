"""One declaration gives a flag, a key and a keyword, and no setting is ignored in silence."""

import warnings
from pathlib import Path
from typing import Annotated

import pytest
import typer

import roundtrip
from roundtrip.cli.setting_flags import with_settings
from roundtrip.files.validation import Flag, load_yaml
from roundtrip.tasks.settings import Calling, UnusedSetting
from similarity import InputError
from tests.support.talk import write_seeds


class Patient(Calling):
    patience: Annotated[int, Flag("--patience", "N", "How long to wait.")] = 3


def test_a_declaration_is_all_that_a_new_setting_needs(tmp_path, capsys):
    app, seen = typer.Typer(rich_markup_mode=None), []

    @app.command(cls=with_settings(f"{__name__}:Patient"))
    def wait(context: typer.Context):
        seen.append(Patient.of(context.obj))

    app(["--patience", "5", "--max-cost", "2"], standalone_mode=False)
    (tmp_path / "file.yaml").write_text("Patience: 5\nmax-cost: 2\n")
    for settings in (*seen, load_yaml(tmp_path / "file.yaml", Patient), Patient.of({"patience": 5, "max_cost": 2})):
        assert (settings.patience, settings.max_cost) == (5, 2)
    app(["--help"], standalone_mode=False)
    assert "How long to wait. Default: 3." in capsys.readouterr().out


def test_a_flag_outranks_a_system_which_outranks_the_file(cli, server):
    write_seeds()
    Path("relay.yaml").write_text(
        "seeds: [seeds]\nround_trips: 1\ntemperature: 0.1\n"
        "systems: [server/faithful, {model: server/lossy, temperature: 0.2}]\n"
    )
    for flags, expected in ([], {"faithful": 0.1, "lossy": 0.2}), (["--temperature", 0], {"faithful": 0, "lossy": 0}):
        cli("run", "relay.yaml", "--api-base", server.url, "--out", f"run{len(flags)}", *flags)
        assert {each.model: each.body["temperature"] for each in server.asked} == expected


@pytest.mark.parametrize(
    ("flags", "key"),
    [
        (["--votes", 3], "votes"),
        (["--judge-api-base", "http://127.0.0.1:9"], "judge_api_base"),
        (["--api-base", "http://127.0.0.1:9"], "api_base"),
        (["--language", "German"], "language"),
        (["--price", "server/other=1,2"], "prices"),
        (["--no-distractors", "--distractor-tokens", 100], "distractor_tokens"),
    ],
)
def test_a_flag_that_changes_nothing_gives_a_warning(cli, flags, key):
    ended = cli("run", write_seeds(), "-m", "baseline/copy", "--dry-run", *flags)
    assert f"Warning: The setting '{key}' has no effect" in ended.err


def test_settings_that_are_used_give_no_warning(cli, server):
    settings = {"api_base": server.url, "temperature": 0, "max_tokens": 900}
    settings |= {"prices": {"server/faithful": {"input": 1, "output": 2}}, "max_cost": 1, "retries": 0, "limit": 1}
    with warnings.catch_warnings(action="error", category=UnusedSetting):
        assert not roundtrip.run(write_seeds(), "server/faithful", round_trips=1, **settings).problems


def test_a_keyword_of_another_task_warns_and_an_unknown_one_is_refused(cli):
    Path("asks.csv").write_text("prompt\none\ntwo\n")
    with pytest.warns(UnusedSetting, match="'only' has no effect"):
        assert len(roundtrip.prompt("asks.csv", "baseline/copy", only="one")) == 2
    with pytest.raises(InputError, match="Did you mean 'temperature'"):
        roundtrip.prompt("asks.csv", "baseline/copy", temprature=1)
