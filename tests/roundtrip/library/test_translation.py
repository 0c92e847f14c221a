"""Sentences as seeds, and relays through pivot languages."""

import json
import re
import textwrap
from pathlib import Path

import pytest

from roundtrip.library.targets import load_seeds
from roundtrip.relay.experiment import Experiment
from similarity import InputError
from tests.support.prose import PARAGRAPHS, SENTENCES

ONE, TWO = SENTENCES[:2]
GERMAN = "Der Klempner sagte, er würde am Dienstag kommen, aber er sagte nicht, an welchem."


@pytest.fixture
def seeds(tmp_path):
    def load(name, content, **settings):
        (tmp_path / name).write_bytes(content.encode())
        return load_seeds([tmp_path / name], Experiment.model_validate({"as": "sentences", **settings}), ())

    return load


def texts(seeds):
    return [text for seed in seeds for text in seed.files.values()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.txt", f"\ufeff{ONE}\r\n\r\n  {TWO}\r\n{ONE}"),
        ("s.txt", f"{textwrap.fill(ONE, 30)}\n\n{textwrap.fill(TWO, 30)}\n"),
        ("s.csv", f'n,Text\n1,"{ONE}"\n\n2,{TWO}\n'),
        ("s.CSV", f"My sentences;\nnote;SENTENCE\na;{ONE}\n;\nb;{TWO}\n"),
        ("s.csv", f'"{ONE}"\n{TWO}\n'),
        ("s.csv", f'My sentences\ntext\n"{ONE}"\n{TWO}\n'),
        ("s.csv", f"text\n{ONE}\n{TWO}\n"),
        ("s.tsv", f"de\ten\n{GERMAN}\t{ONE}\nx\t{TWO}\n"),
        ("s.csv", f'source,en\nnews,"{ONE}"\nwiki,{TWO}\n'),
        (
            "s.jsonl",
            f"{json.dumps({'text': ONE, 'id': float('nan')})}\n\n{json.dumps({'text': TWO, 'source': 'a book'})}\n",
        ),
    ],
    ids=range(10),
)
def test_every_form_of_file_gives_the_same_seeds(seeds, name, content):
    found, clean = seeds(name, content), seeds("s.txt", f"{ONE}\n{TWO}\n")
    assert texts(found) == [ONE, TWO]
    assert [seed.name for seed in found] == [seed.name for seed in clean]


def test_lines_without_full_stops_are_not_joined(seeds):
    assert texts(seeds("s.txt", "good morning\nsee you soon\n\nthank you\n")) == [
        "good morning",
        "see you soon",
        "thank you",
    ]
    assert texts(seeds("s.txt", "\n".join(PARAGRAPHS))) == PARAGRAPHS


def test_adding_a_row_renames_no_seed(seeds):
    assert seeds("s.txt", f"{ONE}\n{TWO}")[1].name == seeds("s.txt", TWO)[0].name
    assert seeds("s.csv", f"ID,text\nq7,{TWO}")[0].name == "s-q7"
    assert seeds("s.csv", f"ID,text\n7.0,{TWO}")[0].name == "s-7"


@pytest.mark.parametrize(
    ("name", "content", "settings", "count"),
    [
        ("s.jsonl", '{"text": "One."}\n{"text": "Two."}', {}, 2),
        ("s.csv", "n,text\n1,One.\n2,Two.", {"pivots": "de"}, 2),
        ("s.csv", "n,text\n1,One.\n2,Two.", {}, 1),
        ("s.txt", "One.\nTwo.", {"pivots": "de"}, 1),
        ("s.jsonl", '{"text": "One."}\n{"text": "Two."}', {"domain": "markdown"}, 1),
    ],
)
def test_a_file_is_sentences_unasked_only_where_there_is_no_doubt(seeds, name, content, settings, count):
    assert len(seeds(name, content, **{"as": None}, **settings)) == count


def test_a_row_may_name_its_language_which_is_then_no_pivot(seeds):
    content = f"lang;text\nDE;{GERMAN}\n;{ONE}\n"
    routes = [(seed.language, [edit.name for edit in seed.edits]) for seed in seeds("s.csv", content)]
    assert routes == [("German", ["English", "French", "Spanish"]), ("English", ["German", "French", "Spanish"])]
    [german, _] = seeds("s.csv", content, pivots=["de", "fr, JA"])
    assert [edit.pivots for edit in german.edits] == [("French", "Japanese")]


@pytest.mark.parametrize(
    ("name", "content", "settings", "message"),
    [
        ("s.txt", "\n \n", {}, "holds no sentences"),
        ("s.csv", "a,b\n1,2", {}, "no column 'text'"),
        ("s.csv", "id,teks\n1,Satu.", {"language": "Indonesian"}, "no column 'text'"),
        ("s.jsonl", '{"text": null}\n{"text": "Two."}', {"as": None}, "line 1: 'text' holds no text"),
        ("s.csv", "id,text\n1,One.\n2,\n", {}, "line 3: 'text' holds no text"),
        ("s.jsonl", '{"text": "One."}\n{"text": 2}', {}, "line 2: 'text' holds no text"),
        ("s.csv", "id,text\n1,One.\n1,Two.\n", {}, "line 3: the id '1' is also that of"),
        ("s.txt", ONE, {"pivots": "Germn"}, "Did you mean 'German'"),
        ("s.txt", ONE, {"pivots": [["de", "en"]]}, "cannot begin or end with English"),
        ("s.txt", ONE, {"pivots": [["de", "German"]]}, "German into itself"),
        ("s.txt", ONE, {"pivots": ""}, "names no language"),
        ("s.txt", f"{GERMAN}\n{GERMAN}", {}, "seems to be in German"),
    ],
)
def test_bad_input_names_its_cause(seeds, name, content, settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        seeds(name, content, **settings)


def test_a_chain_hops_through_each_language_and_only_a_real_translation_complies(cli, server):
    def translator(asked):
        target = re.search(r" to (\w+)\.", asked.prompt)[1]
        return {"French": "Le plombier a dit qu'il viendrait mardi.", "German": GERMAN, "English": ONE}[target]

    server.models |= {"good": translator, "back": translator, "english": lambda _: ONE.replace("said", "told us")}
    Path("s.txt").write_text(ONE)
    models = ("-m", "server/good", "-m", "server/english", "-m", "baseline/copy", "--inverse-model", "server/back")
    cli("run", "s.txt", "--as", "sentences", "--pivot", "FR,german", "-n", 1, *models, "--api-base", server.url)

    hops = [re.search(r"from \w+ to \w+", each.prompt)[0] for each in server.asked if each.model == "good"]
    assert hops == ["from English to French", "from French to German"]
    assert all("from German to English" in each.prompt for each in server.asked if each.model == "back")
    curve = cli("compare", "runs/s", "--format", "json").json["curve"]
    assert {row["system"].split()[0]: (row["score"], row["earned"]) for row in curve} == {
        "server/good": (1, 1),
        "server/english": (1, 0),
        "baseline/copy": (1, 0),
    }


def test_the_ready_relay_runs_with_its_metrics(cli):
    cli("run", "translation", "-m", "baseline/copy", "-n", 1, "--out", "run")
    curve = cli("compare", "run", "--format", "json").json["curve"]
    assert {row["metric"]: row["n"] for row in curve} == {"reconstruction": 40, "chrf": 40, "bleu": 40}


def test_a_tables_rules_are_judged_on_what_comes_back(cli, server):
    Path("lines.csv").write_text(
        'id;text;Rules\nbus;The last bus has gone.;"It is the last one.\n{""contains"": ""tram""}"\n'
        "sun;The sun is up.;\n"
    )
    server.models["j"] = lambda asked: "pass"
    judge = ("--judge", "server/j", "--judge-api-base", server.url)
    ended = cli("run", "lines.csv", "--pivot", "de", "-m", "baseline/copy", "-n", 1, *judge, "--out", "run")
    assert "nothing to do" not in ended.err
    [asked] = server.asked
    assert "It is the last one." in asked.prompt
    [rates] = cli("compare", "run", "--json").json["rules"]
    assert (rates["scope"], rates["passed"], rates["failed"]) == ("reconstruction", 0, 1)
