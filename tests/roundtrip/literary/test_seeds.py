"""Marked units, followed through real relays."""

import json
from pathlib import Path

from roundtrip.literary.report.results import sections
from roundtrip.report.blocks import Chart, Curves
from tests.roundtrip.literary.scripted import by_system, labels, models, quoted, write_csv

ENGLISH = "The old ferry was a widow on the river, and every morning she counted the float before the sun came up."
GERMAN = "Die alte Fähre war eine Witwe auf dem Fluss, und jeden Morgen zählte sie das Geld, bevor die Sonne aufging."
WORN = ENGLISH.replace("a widow", "left alone")


def judge(asked):
    if "<translation-" in asked.prompt:
        return json.dumps(labels(asked, "Creative Shift" if "Waise" in asked.prompt else "Reproduction"))
    text = quoted(asked, "later-version")
    given = labels(asked, "Kept")
    return json.dumps(
        [each | {"label": "Kept" if each["highlighted_source"] in text else "Flattened"} for each in given]
    )


def test_units_are_counted_at_each_depth_and_set_against_reconstruction(cli, server):
    server.models |= {
        "judge": judge,
        "close": lambda asked: ENGLISH if "Fähre" in asked.prompt else GERMAN,
        "free": lambda asked: [GERMAN.replace("Witwe", "Waise"), ENGLISH, GERMAN, WORN][asked.number - 1],
    }
    write_csv("mine.csv", [{"book": "ferry", "source": ENGLISH, "UCPs": "a widow [metaphor]; the float [pun]"}], ";")
    command = ("run", "mine.csv", *models("close", "free"), "-m", "baseline/copy", "-n", 2, "--pivot", "German")
    command += ("--api-base", server.url, "--out", "run")
    estimate = cli(*command, "--judge", "server/judge", "--dry-run").out
    assert next(line for line in estimate.splitlines() if "server/judge" in line).split()[2] == "12"

    cli(*command)
    unjudged = cli("literary", "show", "run", "--json").json["relays"]
    assert [row["share"] for row in unjudged["survival"] if row["system"] == "server/free"] == [1, 0.5]

    cli(*command, "--judge", "server/judge")
    result = cli("literary", "show", "run", "--json").json["relays"]
    assert by_system(result["survival"], "k", "kept", "flattened", "verbatim", "earned") == {
        "baseline/copy": (4, 2, 0, 2, 0),
        "close": (4, 2, 0, 2, 1),
        "free": (4, 1, 1, 1, 0.5),
    }
    assert [(row["kind"], row["k"], row["kept"]) for row in result["kind"][-4:]] == [
        ("metaphor", 2, 1),
        ("metaphor", 4, 0),
        ("pun", 2, 1),
        ("pun", 4, 1),
    ]
    assert by_system(result["creativity"], "score", "first") == {
        "baseline/copy": (-1, 1),
        "close": (0, 1),
        "free": (1, 1),
    }
    assert "Creativity against reconstruction" in cli("literary", "show", "run").out
    [section] = sections(Path("run"))
    assert [block.name for block in section.blocks if isinstance(block, Chart | Curves)] == [
        "unit-survival",
        "reconstruction-creativity",
    ]
    assert "of the marked phrases, as judged by" in section.findings[0].text


def test_the_bundled_relay_runs_without_a_judge(cli):
    cli("run", "literary", "-m", "baseline/copy", "-n", 1)
    assert ["baseline/copy", "2", "26", "26"] in map(
        str.split, cli("literary", "show", "runs/literary").out.splitlines()
    )


def test_a_table_without_marked_units_is_an_ordinary_document(cli):
    Path("other.csv").write_text("book,note\nEmma,no UCPs here\nUlysses,long\n")
    cli("run", "other.csv", "-m", "baseline/copy", "-n", 1, "--out", "run")
    assert sections(Path("run")) == []
    assert "no literary results" in cli.refused("literary", "show", "run")
