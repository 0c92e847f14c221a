"""`score` as a check on one real edit: --fail-under, --allow and --git."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

PRICES = "item,price,stock\n" + "".join(f"part{n},{n}.50,{100 + n}\n" for n in range(10))
SETTINGS = json.dumps({f"key{n}": n for n in range(40)}, indent=1)


def pair(after, before=PRICES, suffix="csv"):
    Path(f"before.{suffix}").write_text(before)
    Path(f"after.{suffix}").write_text(after)
    return "score", f"before.{suffix}", f"after.{suffix}"


def git(*arguments):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def repository(cli):
    if shutil.which("git") is None:
        pytest.skip("git is not installed")
    Path("data").mkdir()
    files = {"data/price list.csv": PRICES, "settings.json": SETTINGS, "logo.xyz9": "\0", "bad.json": "{"}
    for name, text in files.items():
        Path(name).write_text(text)
    git("init")
    git("add", ".")
    git("commit", "-m", "Begin")


def test_fail_under_fails_only_below_the_score(cli):
    command = pair("[1, 2, 3, 4, 5, 6, 7, 8, 9]", "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]", "json")
    score = cli(*command, "--json").json["score"]
    cli(*command, "--fail-under", 100 * score)
    assert "Failed: after.json scores" in cli(*command, "--fail-under", 100 * score + 0.1, expect=1).err
    assert "0 to 100" in cli.refused(*command, "--fail-under", 101)


def test_a_file_that_no_longer_parses_fails_whatever_it_scores_and_whatever_is_allowed(cli):
    command = pair(SETTINGS[:-1], SETTINGS, "json")
    assert cli(*command, "--json").json["score"] > 0.9
    assert "no longer parses" in cli(*command, "--fail-under", 0, "--allow", ".*", expect=1).err


def test_allowed_changes_are_listed_and_not_counted(cli):
    command = *pair(PRICES.replace(".50", ".75")), "--fail-under", 100
    cli(*command, expect=1)
    result = cli(*command, "--allow", "price", "--json").json
    assert (result["score"], result["differences"], len(result["allowed"])) == (1, [], 10)
    assert "0.50 → 0.75" in cli(*command, "--allow", "price", "--all").out.replace("0.5 ", "0.50 ")


@pytest.mark.parametrize("damage", [("103", "130"), ("part9,9.75,109\n", "")])
def test_an_allowed_field_excuses_neither_another_field_nor_a_lost_record(cli, damage):
    command = pair(PRICES.replace(".50", ".75").replace(*damage))
    result = cli(*command, "--allow", "price", "--fail-under", 100, "--json", expect=1).json
    assert result["differences"] and len(result["allowed"]) == 9


def test_a_pattern_matches_whole_words(cli):
    command = pair(PRICES.replace("103", "130"))
    assert cli(*command, "--allow", "red", "--allow", "13", "--json").json["allowed"] == []
    assert cli(*command, "--allow", "103 -> 130", "--json").json["score"] == 1


def test_a_long_allowed_addition_does_not_dilute_damage(cli):
    shorter = PRICES.replace("part9,9.50,109\n", "")
    alone = cli(*pair(shorter), "--json").json["score"]
    added = "".join(f"new{n},77,{900 + n}\n" for n in range(90))
    assert cli(*pair(shorter + added), "--allow", "^invented", "--json").json["score"] == pytest.approx(alone)


def test_bad_patterns_and_arguments_are_refused(cli):
    assert "regular expression" in cli.refused(*pair(PRICES), "--allow", "*price")
    assert "empty" in cli.refused(*pair(PRICES), "--allow", "")
    assert "two documents" in cli.refused("score", "before.csv")
    assert "two documents" in cli.refused(*pair(PRICES), "after.csv")


def test_git_scores_each_changed_file_and_names_the_rest(cli, repository):
    assert "No file differs" in cli("score", "--git", "HEAD", "--fail-under", 100).out
    git("mv", "data/price list.csv", "data/parts.csv")
    Path("data/parts.csv").write_text(PRICES.replace("103", "130"))
    Path("settings.json").write_text(json.dumps(json.loads(SETTINGS)))
    for name in ("logo.xyz9", "bad.json", "new.csv"):
        Path(name).write_text("{}")
    ended = cli("score", "--git", "HEAD", "--fail-under", 100, "--json", expect=1)
    assert {each["file"]: each["score"] == 1 for each in ended.json["files"]} == {
        "data/parts.csv": False,
        "settings.json": True,
    }
    assert [each["file"] for each in ended.json["not_scored"]] == ["bad.json", "logo.xyz9", "new.csv"]
    assert "Failed: data/parts.csv" in ended.err
    cli("score", "--git", "HEAD", "--fail-under", 100, "--allow", "stock")
    cli("score", "--git", "HEAD", "--fail-under", 100, "settings.json", "new.csv", "bad.json")


@pytest.mark.parametrize("content", [None, b"", b"\xff\xfe{", SETTINGS[:-1].encode()])
def test_git_fails_a_deleted_emptied_unreadable_or_broken_file_from_any_folder(cli, repository, monkeypatch, content):
    Path("settings.json").unlink() if content is None else Path("settings.json").write_bytes(content)
    monkeypatch.chdir("data")
    assert "Failed: settings.json" in cli("score", "--git", "HEAD", "--fail-under", 50, expect=1).err
    cli("score", "--git", "HEAD", "--fail-under", 50, ".")


def test_git_refuses_what_would_pass_on_nothing(cli, repository):
    assert "not a commit" in cli.refused("score", "--git", "nowhere")
    assert "Check the path" in cli.refused("score", "--git", "HEAD", "setings.json")


def test_a_broken_file_is_said_to_be_scored_as_far_as_it_can_be_read(cli):
    out = cli(*pair(SETTINGS[:-1], SETTINGS, "json")).out
    assert "The candidate does not parse" in out
    assert "Whatever could still be read was scored." in out
    assert "could still be read" not in cli(*pair(SETTINGS, SETTINGS, "json")).out
