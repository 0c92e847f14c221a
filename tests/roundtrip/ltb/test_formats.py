"""Reading items from files, and by name."""

from pathlib import Path

import pandas as pd
import pytest
from huggingface_hub import constants

from roundtrip.ltb import sources
from tests.roundtrip.ltb.support import counts, item, pool_row, write
from tests.support.samples import sample


@pytest.mark.parametrize(
    ("row", "named"),
    [
        (item(2, []), "verification_rules"),
        (item(2, [" "]), "verification_rules"),
        ({**item(2), "verification_rules": "['Say red.' 'Say blue.']"}, "verification_rules"),
        (item(2, [7]), "verification_rules"),
        (item(2, [{"pattern": "("}]), "pattern"),
        (item(2, target_lang=None), "target_lang"),
        (item(2, source_text=" "), "source_text"),
        (item(2, source_media="http://127.0.0.1/a.png"), "source_media"),
        (item(2, translations=[{"model": "m", "translation": "x", "verified": [True, True]}]), "verified"),
        (item(2, translations=[{"model": "m", "translation": "x", "verified": ["maybe"]}]), "verified"),
        (item(1), "id"),
        (item(None), "id"),
    ],
)
def test_a_malformed_row_is_named_before_any_call(ltb, server, row, named):
    message = ltb("run", write([item(1), row]), "-m", "server/red", expect=2).err
    assert "items.jsonl, line 2" in message and named in message
    assert server.count() == 0


def test_a_spreadsheet_gives_the_same_items(cli):
    Path("items.csv").write_text(
        "My items\n\nID;Source;Source language;Target language;Rule 1;Rule 2\n"
        'a;Satz a;German;English;Say red.;"{""lacks"": ""x""}"\n;;;;;\nb;Satz b;German;English;Say red.;\n'
    )
    file = write([item("a", ["Say red.", {"lacks": "x"}]), item("b")])
    assert sources.load("items.csv") == sources.load(file)
    assert " 4 " in cli("run", "items.csv", "-m", "baseline/copy", "-n", 1, "--dry-run").out


def test_items_that_have_been_through_pandas_are_the_same(cli):
    rows = [item(1, ["Say 'red'.", {"numbers_kept": True}], source_instructions="Be brief."), item(2)]
    clean, frame = sources.load(write(rows)), pd.DataFrame(rows)
    frame.to_csv("items.csv")
    assert sources.load("items.csv") == sources.load(write(frame.to_dict("records"))) == clean


def test_numbered_rules_are_in_the_order_of_their_numbers(cli):
    file = write([item(1, verification_rules=None, rule_10="c", rule_2="b", rule_1="a")])
    assert sources.load(file).items[0].rules == ("a", "b", "c")


def test_half_an_emoji_stops_no_count(cli):
    half = "Satz \ud83d"
    rows = [item(1, [half], source_text=half, mechanism=half, model_outputs={"m": half})]
    assert cli("ltb", "stats", write(rows), "--json").json["families"][0]["family"] == "Satz ?"


def test_the_release_counts_a_models_first_translation_and_keeps_the_reference_apart(cli):
    made = [("human", "ref", [True]), ("m", "x", [False]), ("m", "y", [True]), ("n", None, None), ("o", "z", None)]
    translations = [dict(zip(("model", "translation", "verified"), each, strict=True)) for each in made]
    stats = cli("ltb", "stats", write([item(1, translations=translations)], "v1.json"), "--json").json
    assert counts(stats) == {"m": (0, 1, 0), "o": (0, 0, 1)}
    assert (stats["reference"]["passed"], stats["all_fail"]) == (1, 0)


def test_names_of_one_language_make_one_pair(cli):
    rows = [item(n, target_lang=name, target_lang_iso="ory") for n, name in enumerate(["Odia", "Odia (Oriya)"])]
    pairs = cli("ltb", "stats", write([*rows, item(9, source_lang="de", target_lang="odia")]), "--json").json["pairs"]
    assert [(row["pair"], row["items"]) for row in pairs] == [("German → Odia", 3)]


def test_hub_names_are_read_from_the_hubs_cache(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "download the file" in cli.refused("ltb", "stats", "OLAResearchX/LTB-AI")

    release = Path("datasets--zouhar--last-translation-benchmark/snapshots/a483825ddbe2d7756f5bdfb1e4f611bee9026c4c")
    pool = Path("datasets--OLAResearchX--LTB-AI")
    for folder in (release / "data", pool / "refs", pool / "snapshots" / ("0" * 40)):
        folder.mkdir(parents=True, exist_ok=True)
    (pool / "refs/main").write_text("0" * 40)
    write([item(1, tags=["LTBv1", "LTBv1-eval"]), item(2, tags=["LTBv1"])], f"{release}/data/v1.json")
    write([pool_row(name, {"m": [True]}) for name in "ABC"], f"{pool}/snapshots/{'0' * 40}/ltb_all_models.jsonl")
    names = ["LTBv1-eval", "zouhar/last-translation-benchmark", "OLAResearchX/LTB-AI"]
    assert [cli("ltb", "stats", name, "--json").json["items"] for name in names] == [1, 2, 3]
    assert " 6 " in cli("run", names[2], "-m", "baseline/copy", "-n", 1, "--dry-run").out


def test_the_bundled_items_are_labelled_and_their_references_meet_the_deterministic_rules():
    items = sources.load("ltb").items
    assert (len(items), len({each.languages for each in items})) == (36, 14)
    for each in items:
        assert "model-written" in each.tags
        for rule in each.rules:
            assert isinstance(rule, str) or not list(rule.text_failures([each.reference], [each.source]))


def test_real_rows_give_their_own_counts(cli):
    def stats(name):
        return cli("ltb", "stats", sample(f"ltb/{name}.jsonl"), "--json").json

    snapshot, pool, validation = stats("LTBv1-eval"), stats("ltb_all_models"), stats("ltb_validation")
    assert (snapshot["items"], snapshot["rules"], snapshot["translations"]) == (20, 32, 0)
    assert (pool["translations"], pool["all_pass_items"], pool["all_fail_items"]) == (55, ["SYNAMB-01"], ["NEO-01"])
    assert sum(row["passed"] for row in pool["systems"]) == 12 + 14 + 0 + 12
    assert counts(pool)["gemini-2.5-pro"] == (2, 1, 0)
    assert (pool["candidates"]["strict_pass"], pool["candidates"]["rejected"]) == (1, 3)
    assert validation["portal"]["statuses"] == {"passed": 1, "disputed": 1}
    assert validation["portal"]["rules_passed_by_9_or_more"] == 1


@pytest.mark.parametrize("name", ["LTBv1-eval", "ltb_all_models", "ltb_validation"])
def test_real_rows_are_targets_and_survive_export(cli, name):
    file = sample(f"ltb/{name}.jsonl")
    cli("run", file, "-m", "baseline/copy", "--dry-run")
    cli("ltb", "export", file, "--out", "copy.jsonl")
    assert cli("ltb", "stats", "copy.jsonl", "--json").json == cli("ltb", "stats", file, "--json").json


def test_an_id_that_a_spreadsheet_has_respelt_is_still_its_number(cli):
    file = write([item(name) for name in (1.0, "2", "3.0", "007", "1.5", " a ")])
    assert [each.id for each in sources.load(file).items] == [1, 2, 3, "007", "1.5", "a"]
