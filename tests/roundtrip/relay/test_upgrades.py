"""What a later release may change, tried on the runs that the first one stored."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import roundtrip
from roundtrip.library import seeds
from roundtrip.relay import assessor
from roundtrip.store import relays
from roundtrip.store.database import reading, writing
from similarity import InputError, registry
from tests.released import scenarios
from tests.released.record import RELEASES
from tests.released.scenarios import OUT, play
from tests.released.test_stored_runs import restore

FIRST = min(RELEASES.glob("*/requests.json"))


def restored(name):
    restore(FIRST.with_name(f"{name}.sqlite"))
    return name


def scorer_versions():
    with reading(OUT) as store:
        return {each.version for each in relays.scorers_by_seed(store, relays.RECONSTRUCTION).values()}


def test_a_run_keeps_the_stock_edits_that_it_began_with_and_says_so(cli, server, monkeypatch, capsys):
    stock = seeds._fitted_stock_edits

    def reworded(domain, files):
        return tuple(edit.model_copy(update={"forward": f"Now: {edit.forward}"}) for edit in stock(domain, files)[1:])

    monkeypatch.setattr(seeds, "_fitted_stock_edits", reworded)
    assert play(restored("stock_edits"), server, more=True) == json.loads(FIRST.read_text())["stock_edits"]
    assert capsys.readouterr().err.count("keeps the bundled seeds and stock edits") == 1


def test_a_document_that_the_user_has_edited_is_refused(cli, server, monkeypatch):
    monkeypatch.setattr(scenarios, "LEDGER", scenarios.LEDGER.replace("Food", "Drink"))
    with pytest.raises(InputError, match="holds results for another seed"):
        play(restored("stock_edits"), server)


def test_a_changed_scorer_is_applied_again_once_and_no_model_is_called(cli, server, monkeypatch, capsys):
    restored("patch")
    before = scorer_versions()
    newer = replace(registry.find_domain("subtitles"), version="99")
    monkeypatch.setitem(registry._domains, "subtitles", newer)
    roundtrip.load(OUT).curve()
    assert scorer_versions() == before
    for notices in (1, 0):
        assert play("patch", server) == []
        assert capsys.readouterr().err.count("are scored again") == notices
    assert scorer_versions() == {"99"}


def test_changed_checks_are_applied_again(cli, server, monkeypatch, capsys):
    play(restored("patch"), server)
    capsys.readouterr()
    monkeypatch.setattr(assessor, "CHECKS_VERSION", "99")
    assert play("patch", server) == []
    assert "are scored again" in capsys.readouterr().err


def test_a_parser_that_the_user_has_changed_is_refused_until_a_rescore(cli, server, monkeypatch):
    monkeypatch.setattr(scenarios, "PARSER", scenarios.PARSER.replace("line}", "line.lower()}"))
    with pytest.raises(InputError, match="Run `roundtrip rescore"):
        play(restored("own_code"), server)
    roundtrip.rescore(OUT, plugins=Path("cues.py"))
    assert play("own_code", server) == []


@pytest.mark.parametrize("codes", ["twi_Latn,prs_Arab", "tw,prs"])
def test_a_run_that_took_twi_and_dari_for_akan_and_persian_continues_under_those_names(cli, codes):
    Path("text.txt").write_text("The bus has gone, and we must walk home tonight.")
    command = ("run", "text.txt", "-m", "baseline/copy", "--out", "run", "--pivot")
    cli(*command, "Akan,Persian", "-n", 1)
    assert "Twi > Dari" in cli.refused(*command, codes)
    with writing(Path("run"), "relay") as store:
        store.entries.put("run", "kind", {"kind": "relay", "edition": 1})
    cli(*command, codes, "-n", 2)
    assert list(roundtrip.load("run").steps["edit"]) == ["Akan > Persian"] * 4
    assert "Twi > Dari" in cli.refused(*command, "Twi,Dari")
