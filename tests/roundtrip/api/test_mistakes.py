"""What people write on a first try either works, or gets a message that names the fix."""

from pathlib import Path

import pytest

import roundtrip
import similarity
from similarity import InputError, ParserError, Record
from similarity.notices import Notice
from tests.support.server import completion

STOCK = "part,count\nbolt,40\nnut,12\n"


@pytest.fixture(autouse=True)
def stock(cli):
    Path("stock.csv").write_text(STOCK)


@pytest.mark.parametrize(
    ("keywords", "fix"),
    [
        ({"model": "baseline/copy"}, "with models="),
        ({"n": 2}, "Did you mean 'round_trips'"),
        ({"edit": "transpose"}, "Did you mean 'single_edit'"),
        ({"dry_run": True}, "roundtrip.estimate"),
        ({"api_key": "abc"}, "ROUNDTRIP_API_KEY"),
        ({"prices": {"server/a": (1, 2)}}, '{"input": IN, "output": OUT}'),
        ({"models": lambda instruction, files: files}, "editors="),
        ({"targets": STOCK * 50}, "not its text"),
    ],
)
def test_a_mistaken_argument_is_told_the_right_one(keywords, fix):
    with pytest.raises(InputError, match=fix):
        roundtrip.run(**{"targets": "stock.csv", **keywords})


def test_a_relay_file_is_told_where_its_model_goes(cli):
    Path("mine.yaml").write_text("seeds: [json]\nmodel: baseline/copy\n")
    assert "line 2: unknown key 'model'. Did you mean 'systems'?" in cli.refused("run", "mine.yaml")


def test_targets_may_come_from_a_glob_and_runs_in_a_list():
    roundtrip.run(Path().glob("*.csv"), "baseline/copy", round_trips=1, out="run", progress=False)
    assert roundtrip.load(["run"]).steps["seed"].tolist() == ["stock.csv"] * 2


def test_a_command_that_is_no_function_points_to_its_equivalent():
    with pytest.raises(AttributeError, match=r"Use similarity\.compare"):
        roundtrip.score("stock.csv", "stock.csv")


def test_file_names_that_are_compared_as_text_give_a_notice():
    Path("copy.csv").write_text(STOCK)
    with pytest.warns(Notice, match="pass each as a Path"):
        assert similarity.compare("stock.csv", "copy.csv").score < 1
    assert similarity.compare("word " * 100, "word " * 100).score == 1


def test_arguments_of_the_wrong_type_are_named():
    with pytest.raises(TypeError, match="not NoneType"):
        similarity.compare(STOCK, None, "spreadsheet")
    with pytest.raises(TypeError, match="given by its name"):
        similarity.compare(STOCK, STOCK, str.split)


def test_a_parser_that_returns_nothing_is_told_so():
    similarity.domain("forgetful")(lambda text: None)
    with pytest.raises(ParserError, match="parser returned nothing"):
        similarity.compare("a", "b", "forgetful")


def test_an_extension_without_its_dot_is_pointed_out():
    similarity.domain("chores", extensions=["chores"])(lambda text: [Record.opaque(text)])
    with pytest.warns(Notice, match=r"Write '\.chores'"):
        similarity.compare({"week.chores": "a"}, {"week.chores": "a"})


def test_show_says_why_a_step_was_skipped(cli, server):
    server.models["silent"] = lambda _asked: completion("")
    cli("run", "stock.csv", "-m", "server/silent", "--api-base", server.url, "-n", 1, "--out", "run")
    assert "skipped: nothing was left to edit" in cli("show", "run", "--step", 2).out
