"""Metrics in `run`, `rescore` and `score`."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest
import sacrebleu

import roundtrip
from roundtrip.judge.rating import read_rating
from roundtrip.store.database import DATABASE
from similarity import metric
from similarity.metrics import registry
from tests.support.prose import SENTENCES
from tests.support.server import error

ONE, TWO = SENTENCES[:2]
PLUGIN = """
from similarity import metric

@metric("mine", higher_is_better=False)
def mine(pairs):
    "Of my own."
    return [{} for pair in pairs]
"""


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    registry.all_metrics()
    monkeypatch.setattr(registry, "_metrics", dict(registry._metrics))


@pytest.fixture
def run(cli, server):
    """Two sentences, which go into a made-up language backwards and lose their last word on each way back."""

    def reverser(asked):
        text = asked.files["text"].strip()[::-1]
        return text if "to Mirror" in asked.prompt else text.rpartition(" ")[0]

    server.models["m"] = reverser
    Path("s.csv").write_text(f'id,text\none,"{ONE}"\ntwo,"{TWO}"\n')
    fixed = ("run", "s.csv", "--pivot", "Mirror", "-m", "server/m", "--api-base", server.url, "--out", "run")
    return lambda *more, trips=1, **options: cli(*fixed, "-n", trips, *more, **options)


def stored(name, column="value"):
    query = f"""SELECT {column} FROM scores JOIN relays ON relays.id = relay JOIN scorers ON scorers.id = scorer
                WHERE metric = ? ORDER BY seed, k"""
    with closing(sqlite3.connect(Path("run", DATABASE))) as database:
        return [value for (value,) in database.execute(query, (name,))]


def plugin(expression):
    Path("mine.py").write_text(PLUGIN.format(expression))
    return "--plugin", "mine.py", "--metric", "mine"


def test_each_inverse_step_is_scored_against_the_seed_and_stored_with_its_signature(run):
    run("--metric", "chrF", trips=2)

    expected = [sacrebleu.sentence_chrf(text.rsplit(" ", lost)[0], [text]) for text in (ONE, TWO) for lost in (1, 2)]
    assert stored("chrf") == pytest.approx([each.score for each in expected])
    assert stored("chrf", "k") == [2, 4, 2, 4]
    settings = json.loads(stored("chrf", "settings")[0])
    assert (settings["higher_is_better"], settings["range"]) == (True, [0, 100])
    assert settings["signature"].endswith(f"version:{sacrebleu.__version__}")


def test_a_plugins_metric_gets_the_last_pivot_text_and_the_languages(cli, run):
    own = "(pair.source[::-1], pair.language, pair.source_language) == (pair.original, 'English', 'Mirror')"
    run(*plugin(own), trips=2)

    assert stored("mine") == [1, 0, 1, 0]
    listed = {each["name"]: each for each in cli("list", "metrics", "--plugin", "mine.py", "--json").json}
    assert (listed["mine"]["description"], listed["mine"]["higher_is_better"]) == ("Of my own.", False)
    assert listed.keys() >= {"chrf", "chrf++", "bleu", "ter", "embedding", "comet", "comet-qe", "rating"}


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        ("1 / 0", "mine.py, line 7: ZeroDivisionError"),
        ("float('nan')", "nan, which is not a finite number"),
        ("'high'", "'high', which is not a finite number"),
        ("__import__('os')._exit(3)", "process ended"),
    ],
)
def test_a_failing_metric_leaves_only_its_own_step_unscored(run, failure, reason):
    ended = run(*plugin(f"{failure} if 'plumber' in pair.original else 7"), expect=1)

    assert stored("mine") == [None, 7]
    assert reason in stored("mine", "scores.error")[0]
    assert "mine: 1 unscored" in ended.err
    assert None not in stored("reconstruction")


def test_a_changed_metric_is_refused_before_any_call_until_it_is_rescored(cli, run, server):
    run(*plugin(1))
    calls = server.count()

    assert "roundtrip rescore run --metric mine" in run(*plugin(2), trips=2, expect=2).err
    assert (server.count(), stored("mine")) == (calls, [1, 1])
    cli("rescore", "run", *plugin(2))
    assert (server.count(), stored("mine")) == (calls, [2, 2])
    run(*plugin(2), trips=2)
    assert stored("mine") == [2] * 4


def test_a_metric_that_holds_a_model_scores_in_batches_and_only_what_is_lacking(run):
    batches = []

    @metric("held", model="small", version="1")
    def held(pairs, model):
        batches.append((len(pairs), model))
        return [len(model)] * len(pairs)

    run("--metric", "held:larger", trips=2)
    run("--metric", "held:larger", trips=3)
    assert batches == [(4, "larger"), (2, "larger")]
    assert stored("held:larger") == [6] * 6

    with closing(sqlite3.connect(Path("run", DATABASE))) as database, database:
        database.execute("DELETE FROM scores WHERE metric = 'held:larger' AND k = 6")
    for _ in range(2):  # the first finishes what was interrupted, and the second replaces it all
        roundtrip.rescore("run", metrics=["held:larger"], progress=False)
    assert batches[2:] == [(2, "larger"), (6, "larger")]


def test_a_metric_defined_in_a_notebook_reaches_the_workers(run):
    metric("length")(lambda pairs: [len(pair.original) for pair in pairs])
    run("--metric", "length")
    assert stored("length") == [len(ONE), len(TWO)]


@pytest.mark.parametrize(
    ("name", "message"),
    [("chrff", "Did you mean 'chrf'"), ("rating", "--judge"), ("bleu:x", "takes no model"), ("comet", "'.[comet]'")],
)
def test_a_metric_that_cannot_run_is_refused_before_any_call(run, server, name, message):
    if name == "comet" and find_spec("comet"):
        pytest.skip("COMET is installed")
    assert message in run("--metric", name, expect=2).err
    assert server.count() == 0


def test_ratings_are_averaged_over_judges_priced_and_paid_for_once(cli, run, server):
    server.models |= {"a": lambda _: "80", "b": lambda _: '{"rating": 61}'}
    judged = ("--metric", "rating", "--judge", "server/a", "--judge", "server/b")
    assert "server/b" in run(*judged, "--dry-run").out

    run(*judged)
    cli("rescore", "run", *judged, "--api-base", server.url)

    assert stored("rating") == [70.5, 70.5]
    assert (server.count("a"), server.count("b")) == (2, 2)
    assert "'judges' was" in run(*judged[:4], expect=2).err


def test_a_rating_that_fails_is_unscored_and_then_continued(run, server):
    judged = ("--metric", "rating", "--judge", "server/j")
    server.models["j"] = lambda asked: "Between 60 and 70" if "plumber" in asked.prompt else error(400)
    run(*judged, expect=1)
    assert stored("rating") == [None, None]

    server.models["j"] = lambda _: "55"
    assert "no number from 0 to 100" in run(*judged, expect=1).err
    assert stored("rating") == [None, 55]


def test_an_empty_document_is_rated_nought_without_a_call(run, server):
    server.models["m"] = lambda _: ""
    run("--metric", "rating", "--metric", "ter", "--judge", "server/j")
    assert (stored("rating"), stored("ter"), server.count("j")) == ([0, 0], [100, 100], 0)


@pytest.mark.parametrize("reply", ["85", "85.0", "**85**", "Rating: 85/100", "85.", '```json\n{"score": 85}\n```'])
def test_a_plain_rating_is_read(reply):
    assert read_rating(reply) == 85


@pytest.mark.parametrize("reply", ["", "101", "-5", "–5", "<50", "8/10", "70-80", ".85", "Not 100", '{"rating": true}'])
def test_any_other_rating_is_not_guessed(reply):
    assert read_rating(reply) is None


def test_score_gives_metrics_beside_the_domains_score(cli, server):
    server.models["j"] = lambda _: "40"
    Path("a.txt").write_text("我们沿着河边走。\n", encoding="utf-8")
    Path("b.txt").write_text("我们沿着河走。\n", encoding="utf-8")
    score = ("score", "a.txt", "b.txt", "--language", "zh", "--metric", "rating", "--metric", "bleu")
    score += ("--judge", "server/j", "--api-base", server.url)

    values = {each["name"]: each["value"] for each in cli(*score, "--json").json["metrics"]}

    bleu = sacrebleu.sentence_bleu("我们沿着河走。", ["我们沿着河边走。"], tokenize="zh").score
    assert values == {"rating": 40, "bleu": pytest.approx(bleu)}
    assert "tok:zh" in cli(*score).out
    assert "ZeroDivisionError" in cli("score", "a.txt", "b.txt", *plugin("1 / 0"), expect=1).err
    assert sorted(file.name for file in Path().iterdir()) == ["a.txt", "b.txt", "mine.py"]


def test_score_without_a_metric_loads_no_engine(tmp_path):
    (tmp_path / "a.json").write_text("[1]")
    command = [sys.executable, "-X", "importtime", "-m", "roundtrip", "score", "a.json", "a.json", "--domain", "json"]
    imported = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert not [name for name in ("roundtrip.relay", "babel", "sacrebleu") if name in imported]


def test_bleu_warns_of_chinese_text_whose_language_is_unset(cli):
    Path("a.txt").write_text("我们沿着河边走。\n", encoding="utf-8")
    score = ("score", "a.txt", "a.txt", "--metric", "bleu", "--metric", "chrf")

    assert cli(*score).err.count("--language") == 1
    assert "--language" not in cli(*score, "--language", "zh").err
    run = ("run", "a.txt", "-m", "baseline/copy", "-n", "1", "--metric", "bleu", "--out", "run")
    assert "without spaces" in cli(*run).err
