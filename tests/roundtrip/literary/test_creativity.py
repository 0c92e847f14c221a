"""Translating, judging and pairing, through the real commands, against a server on loopback."""

import json
from pathlib import Path

import pytest

from roundtrip.api.literary import literary_annotations, literary_creativity, load_literary
from roundtrip.literary.files import BUNDLED
from roundtrip.literary.report.results import sections
from roundtrip.report import style
from roundtrip.report.blocks import Chart
from tests.roundtrip.literary.scripted import (
    EXCERPTS,
    UNITS,
    by_system,
    judge,
    labels,
    models,
    quoted,
    read_csv,
    reader,
    translator,
    write_csv,
)
from tests.support.server import completion, error

BASE = ("--strategy", "base")


@pytest.fixture
def creativity(cli, server):
    server.models |= {"judge": judge, "bold": translator("Creative Shift"), "plain": translator("Reproduction")}

    def run(*arguments, judged_by="server/judge", out="run", **options):
        flags = ("--judge", judged_by, "--api-base", server.url, "--out", out)
        return cli("literary", "creativity", *arguments, *flags, **options)

    return run


def test_scores_by_system_strategy_book_and_kind(creativity, server):
    server.models["m"] = lambda asked: (
        "Creative Shift" if "free hand" in asked.prompt else "Error" if "Odile" in asked.prompt else "Reproduction"
    )
    result = creativity(*models("m"), "--to", "nl", "--json").json
    low = pytest.approx(-4 / UNITS)
    assert {row["strategy"]: row["score"] for row in result["strategy"]} == {"base": low, "p1": low, "p2": low, "p3": 1}
    overall = pytest.approx((UNITS - 12) / (4 * UNITS))
    assert by_system(result["systems"], "language", "score", "mean", "best") == {"m": ("Dutch", overall, overall, 1)}
    assert {row["book"]: row["score"] for row in result["book"]}["the_ferry_clerk"] == -0.5
    assert {row["kind"]: (row["units"], row["score"]) for row in result["kind"]}["sound"] == (8, 0.25)
    assert [row["high_creativity"] for row in result["levels"]] == [0, 1, 0]

    assert {(each.model, each.body["temperature"]) for each in server.asked} == {("m", 0.7), ("judge", 0)}
    assert not any("[metaphor]" in each.prompt or "units" in each.prompt for each in server.asked if each.model == "m")
    paid = server.count()
    assert "Score by strategy" in creativity(*models("m"), "--to", "Dutch").out
    assert server.count() == paid


def test_every_unit_is_labelled_or_counted_as_unjudged(creativity, server):
    def untidy(asked):
        given = labels(asked, "Creative Shift (CS)")
        invented = {"highlighted_source": "not marked at all", "label": "Creative Shift"}
        return f"```json\n{str([invented, *given[::-1], given[0]]).replace('}', ',}')}\n```"

    server.models |= {
        "untidy": untidy,
        "two at a time": lambda asked: json.dumps(labels(asked, "Creative Shift")[:2]),
        "wordy": lambda asked: json.dumps(labels(asked, "Rather good")),
    }
    for name in ("untidy", "two at a time", "wordy"):
        result = creativity(*models("bold"), *BASE, "--json", judged_by=f"server/{name}").json
    assert {row["judge"]: (row["units"], row["shift"], row["unjudged"], row["score"]) for row in result["systems"]} == {
        "server/untidy": (UNITS, UNITS, 0, 1),
        "server/two at a time": (UNITS, 24, 2, 1),
        "server/wordy": (UNITS, 0, UNITS, None),
    }
    assert server.count("bold") == 6, "another judge needs no new translations"
    assert "server/wordy" in creativity(*models("bold"), *BASE).out


def test_translating_nothing_or_copying_never_wins(creativity, server):
    server.models["silent"] = lambda asked: completion("", "content_filter")
    server.models["clumsy"] = lambda asked: "Error" if "Odile" in asked.prompt else "Reproduction"
    systems = creativity(*models("silent", "clumsy"), "-m", "baseline/copy", *BASE, "--json").json["systems"]
    assert list(by_system(systems, "score", "strict").items()) == [
        ("clumsy", (-4 / UNITS, -4 / UNITS)),
        ("silent", (0, -1)),
        ("baseline/copy", (-1, -1)),
    ]
    assert server.count("judge") == 6


def test_a_failing_judge_leaves_units_unjudged_until_the_run_is_continued(creativity, server):
    creativity(*models("bold"), *BASE, "--concurrency", 1, judged_by="server/misspelt", expect=1)
    server.models["judge"] = lambda asked: error(400) if "Odile" in asked.prompt else judge(asked)
    systems = creativity(*models("bold"), *BASE, "--json", expect=1).json["systems"]
    assert [(row["unjudged"], row["complete"]) for row in systems] == [(4, False)]
    estimate = creativity(*models("bold"), *BASE, "--dry-run").out.splitlines()
    assert [line.split()[-4] for line in estimate[2:4]] == ["0", "1"]
    server.models["judge"] = judge
    assert by_system(creativity(*models("bold"), *BASE, "--json").json["systems"], "unjudged") == {"bold": (0,)}
    assert server.count("bold") == 6


def test_a_panel_needs_a_majority(creativity, server):
    server.models["other"] = lambda asked: json.dumps(labels(asked, "Reproduction"))
    systems = creativity(*models("bold", "plain"), *BASE, "--judge", "server/other", "--json").json["systems"]
    assert by_system(systems, "unjudged") == {"plain": (0,), "bold": (UNITS,)}


def test_own_strategy_worked_example_and_human_translations(creativity, server):
    rows = [row | {"book_idx": at, "example_zh": "EXAMPLE", "example_nl": "OTHER"} for at, row in enumerate(EXCERPTS)]
    write_csv("mine.csv", rows, ";", "utf-8-sig")
    write_csv("human.csv", [{"Book": row["book"], "translation": "Uncertain"} for row in EXCERPTS])
    Path("terse.txt").write_text("{language}, {please}: {text}")
    result = creativity("mine.csv", *models("bold"), "--strategy", "terse.txt", "--translations", "human.csv", "--json")
    assert by_system(result.json["strategy"], "strategy", "uncertain") == {"bold": ("terse", 0), "human": ("given", 26)}
    assert f"Chinese, {{please}}: {EXCERPTS[0]['source']}" in [each.prompt for each in server.asked]
    assert {quoted(each, "worked-example") for each in server.asked if each.model == "judge"} == {"EXAMPLE"}

    flags = {"judge": "server/judge", "api_base": server.url, "out": "run", "progress": False}
    assert not literary_creativity(Path("mine.csv"), "server/bold", strategies=Path("terse.txt"), **flags).problems

    Path("terse.txt").write_text("Now otherwise: {text}")
    assert "another strategy" in creativity("mine.csv", *models("bold"), "--strategy", "terse.txt", expect=2).err


def test_a_table_of_collected_translations_is_judged_as_it_is(creativity):
    said = {"base": "Omission", "p3": "Creative Shift"}
    rows = [row | {"response": text, "model": "m", "prompt": name} for row in EXCERPTS for name, text in said.items()]
    rows = [row | {"status": "ok"} for row in rows] + [rows[0] | {"response": "", "status": "failed: HTTP 500"}]
    systems = creativity(write_csv("collected.csv", rows), "--json").json["systems"]
    assert by_system(systems, "units", "mean", "best", "strict") == {"m": (2 * UNITS, 0.5, 1, 0)}


def test_given_translations_are_never_pooled_with_a_models_own(creativity):
    creativity(*models("bold"), *BASE)
    write_csv("given.csv", [row | {"response": "Omission", "model": "server/bold"} for row in EXCERPTS])
    assert "another translation system 'server/bold'" in creativity("--translations", "given.csv", expect=2).err


def test_systems_with_unlike_strategies_are_pointed_out(creativity):
    assert "compare them by strategy" not in creativity(*models("bold"), *BASE, "--limit", 1).out
    assert "compare them by strategy" in creativity(*models("plain"), "--strategy", "p3", "--limit", 1).out


def test_a_doubtful_language_is_refused_before_any_call(creativity, server):
    assert "Did you mean" in creativity(*models("bold"), "--to", "Chinse", expect=2).err
    rows = read_csv(BUNDLED / "annotations.csv")
    write_csv("dutch.csv", [{name: row[name] for name in ("source", "Translation")} for row in rows])
    assert "seem to be in Dutch" in creativity("--translations", "dutch.csv", expect=2).err
    assert server.count() == 0


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("book;source\nb;A text.", "has no column 'UCPs'"),
        ("book;source;UCPs\nb;A text.;3", "line 2: 'UCPs' names nothing"),
    ],
)
def test_a_bad_excerpt_table_is_refused(creativity, table, message):
    Path("bad.csv").write_text(table)
    assert message in creativity("bad.csv", *models("bold"), expect=2).err


def test_annotations_give_their_own_scores_and_the_judges_agreement(cli, server):
    server.models["judge"] = lambda asked: json.dumps(
        labels(asked, "Creative Shift" if "pont" in quoted(asked, "translation") else "Reproduction")
    )
    flags = ("--judge", "server/judge", "--api-base", server.url)
    result = cli("literary", "annotations", *flags, "--json").json
    assert by_system(result["systems"], "score") == {
        "model-written-free": (7 / 13,),
        "model-written-literal": (-5 / 13,),
    }
    assert result["levels"][0]["high_creativity"] == 6 / 13
    [agreement] = result["agreement"]
    same, chance = 12 / 26, (8 * 4 + 10 * 22) / 26**2
    assert (agreement["units"], agreement["agreement"]) == (26, same)
    assert agreement["kappa"] == pytest.approx((same - chance) / (1 - chance))
    assert "kappa" in cli("literary", "show").out

    unnamed = [{k: v for k, v in reversed(row.items()) if k != "UCP"} for row in read_csv(BUNDLED / "annotations.csv")]
    unnamed[0] |= {name: unnamed[0][name].replace('"', "”") for name in ("source", "Translation")}
    write_csv("unnamed.csv", unnamed, ";")
    assert "Add a column 'UCP'" in cli.refused("literary", "annotations", "unnamed.csv", *flags)
    tables = literary_annotations(
        "unnamed.csv", excerpts="excerpts", judge="server/judge", api_base=server.url
    ).annotations
    assert tables["systems"]["score"].tolist() == [7 / 13, -5 / 13]
    assert tables["agreement"].loc[0, ["units", "translations", "rho"]].tolist() == [0, 6, agreement["rho"]]


def test_a_trial_has_only_the_chosen_annotations_judged(cli, creativity, server):
    server.models["judge"] = lambda asked: json.dumps(labels(asked, "Reproduction"))
    cli("literary", "annotations", "--judge", "server/judge", "--api-base", server.url, "--limit", 1)
    assert server.count("judge") == 2
    creativity(*models("bold"), *BASE, "--annotations", "annotations", "--only", "the_ferry*")
    assert server.count("judge") == 2 + 3
    assert "No book matches" in cli.refused("literary", "annotations", "--only", "Emma")


def test_the_annotations_that_are_scored_are_those_last_named(cli):
    rows = read_csv(BUNDLED / "annotations.csv")
    for label in ("Error", "Reproduction"):
        write_csv(f"{label}.csv", [row | {"Label1": label} for row in rows])
    assert "label the same translations" in cli.refused("literary", "annotations", "Error.csv", "Reproduction.csv")
    for label, score in (("Error", -1), ("Reproduction", 0), ("Error", -1)):
        systems = literary_annotations(Path(f"{label}.csv"), out="run", progress=False).annotations["systems"]
        assert systems[["units", "score"]].to_numpy().tolist() == [[13, score]] * 2


@pytest.mark.parametrize("second", ["run", "other"])
def test_comprehension_is_paired_with_creativity_over_systems(cli, server, creativity, second):
    skills = {
        "a": ((), "Creative Shift"),
        "b": (["High"], "Reproduction"),
        "c": (["High", "Medium"], "Error"),
        "only reads": ((), None),
    }
    server.models |= {name: reader(wrong_on=wrong) for name, (wrong, _) in skills.items()}
    cli("literary", "claims", *models(*skills), "--api-base", server.url, "--out", "run")
    assert "no creativity results" in cli.refused("literary", "pair", "run")
    server.models |= {name: translator(label) for name, (_, label) in skills.items()}
    creativity(*models("a", "b", "c"), *BASE, out=second)
    literary_creativity(None, "server/a", strategies="p3", judge="server/judge", api_base=server.url, out=second)

    result = cli("literary", "pair", "run", second, "--json", "--plot", "pair.svg").json
    mean = result["correlations"][0]
    assert (mean["strategy"], mean["n"], mean["rho"], mean["p"]) == ("mean", 3, 1, pytest.approx(2 / 6))
    assert result["left_out"] == [{"system": "server/only reads"}]
    assert "<svg" in Path("pair.svg").read_text()
    assert load_literary("run", second).pairing["points"]["score"].tolist()[:3] == [1, 0, -1]
    assert max(map(len, cli("literary", "show", "run", second).out.splitlines())) <= 80
    if second == "run":
        [chart] = [block for section in sections(Path("run")) for block in section.blocks if isinstance(block, Chart)]
        assert style.render(chart.figure, "pdf").startswith(b"%PDF")
        headline, *others = " ".join(cli("report", "run").out.split()).split(" What was done: ")
        assert "out of 100 for understanding literature, and so does" in headline
        assert "for creative translation into" in others[0]
        assert "rank correlation of comprehension with creativity" in others[1]
