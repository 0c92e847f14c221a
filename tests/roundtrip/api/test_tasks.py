"""Every function takes models and settings in the same way."""

import json
from pathlib import Path

import pytest

import roundtrip
from tests.roundtrip.literary.scripted import reader
from tests.roundtrip.ltb.support import item, word_judge, write
from tests.support.talk import write_seeds


@pytest.fixture
def judged(cli, server):
    server.models |= {"judge": word_judge, "red": lambda asked: "red", "pink": lambda asked: "pink"}
    return {"judge": "server/judge", "api_base": server.url, "out": "run"}


def test_a_model_may_be_a_mapping(judged, server):
    server.models["right"] = reader()
    roundtrip.ltb_run(write([item(1)]), {"model": "server/red", "temperature": 0.9}, **judged)
    roundtrip.literary_claims(models={"model": "server/right", "temperature": 0.8, "api_base": server.url}, limit=1)
    assert {each.model: each.body["temperature"] for each in server.asked} == {"red": 0.9, "judge": 0, "right": 0.8}


def test_estimate_takes_what_run_takes(cli, server):
    settings = {"judge": "server/judge", "judge_api_base": server.url, "metrics": "rating", "progress": False}
    estimates = roundtrip.estimate(write_seeds(), "baseline/copy", round_trips=2, cluster=None, **settings)
    assert dict(zip(estimates["model"], estimates["calls"], strict=True)) == {"baseline/copy": 4, "server/judge": 2}
    assert server.count() == 0


def test_rescore_keeps_to_the_seeds_that_only_names(cli):
    Path("own").mkdir()
    Path("own/a.json").write_text(json.dumps({f"key{n}": f"some value {n}" for n in range(9)}, indent=1))
    Path("own/b.csv").write_text("name,size\n" + "".join(f"row {n},{n}\n" for n in range(9)))
    roundtrip.run("own", "baseline/copy", round_trips=1, out="run")
    steps = roundtrip.rescore("run", only="json", domain="text").steps
    assert len(steps) == 4
    rows = map(json.loads, cli("export", "run").out.splitlines())
    assert {row["seed"]: row["scorer"] for row in rows if row["k"] == 2} == {"a.json": "text", "b.csv": "spreadsheet"}


def test_translations_are_judged_and_exported(judged):
    write([{"id": 1, "translation": "red"}, {"id": 2, "translation": "pink"}], "mine.json")
    stats = roundtrip.ltb_judge(write([item(1), item(2), item(3)]), "mine.json", limit=2, **judged)
    assert [(row["passed"], row["failed"]) for row in stats.as_json()["systems"]] == [(1, 1)]
    roundtrip.ltb_export("run", "out/all.jsonl")
    rows = map(json.loads, Path("out/all.jsonl").read_text().splitlines())
    assert [row["model_passed_each_rule"] for row in rows] == [{"mine": [True]}, {"mine": [False]}]


def test_items_are_drafted(judged, server):
    server.models["drafter"] = lambda asked: json.dumps({"source": "Satz", "reference": "red", "rules": ["Say red."]})
    languages = {"source_lang": "de", "target_lang": "en"}
    stats = roundtrip.ltb_draft("Colours", "server/pink", drafter="server/drafter", count=1, **languages, **judged)
    assert [(row["drafted"], row["selected"]) for row in stats.as_json()["yields"]] == [(1, 1)]
    assert not stats.problems
