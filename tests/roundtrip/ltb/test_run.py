"""`ltb run` and `ltb judge`, through the real command."""

import json
from pathlib import Path

import pytest

from roundtrip.api.ltb import ltb_run
from tests.roundtrip.ltb.support import calls_in, counts, item, part, pool_row, word_judge, write
from tests.support.server import completion, error

BOTH = ("Say red.", "Say blue.")
IMAGE = "data:image/png;base64,AAAA"


def test_an_item_passes_only_if_every_rule_does(ltb, server):
    arguments = ("run", write([item(1), item(2, BOTH)]), "-m", "server/red", "-m", "server/both")
    stats = ltb(*arguments)
    assert counts(stats) == {"server/both": (2, 0, 0), "server/red": (1, 1, 0)}
    assert [stats[name] for name in ("translations", "judgements", "all_pass", "all_fail")] == [4, 6, 1, 0]
    assert ltb(*arguments) == stats
    assert (server.count("judge"), server.count()) == (6, 10)


def test_identical_text_gets_one_verdict_and_empty_text_fails_without_one(ltb, server):
    server.models |= {"twin": lambda asked: " red\n", "blank": lambda asked: " \n"}
    stats = ltb("run", write([item(1)]), "-m", "server/red", "-m", "server/twin", "-m", "server/blank")
    assert counts(stats) == {"server/red": (1, 0, 0), "server/twin": (1, 0, 0), "server/blank": (0, 1, 0)}
    assert server.count("judge") == 1


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["does not pass", "bypass"], (0, 0, 1)),
        (["does not pass", "<think>pass? No.</think>fail"], (0, 1, 0)),
        ([("pass", "length"), "pass"], (1, 0, 0)),
    ],
)
def test_an_unreadable_verdict_is_asked_again_and_then_unjudged(ltb, server, replies, expected):
    def judge(asked):
        reply = replies[asked.number - 1]
        return reply if isinstance(reply, str) else completion(*reply)

    server.models["judge"] = judge
    assert counts(ltb("run", write([item(1)]), "-m", "server/red")) == {"server/red": expected}
    assert server.count("judge") == 2


@pytest.mark.parametrize(
    ("flags", "seen"),
    [([], []), (["--show-context"], ["German", "Be brief"]), (["--show-reference"], ["German", "Be brief", "SECRET"])],
)
def test_the_judge_is_blind_unless_told_otherwise(ltb, server, flags, seen):
    ltb("run", write([item(1, reference="SECRET", source_instructions="Be brief")]), "-m", "server/red", *flags)
    translator, judge = server.asked
    assert [word for word in ("German", "Be brief", "SECRET") if word in judge.prompt] == seen
    assert [word for word in ("Be brief", "SECRET", "Say red") if word in translator.prompt] == ["Be brief"]


def test_several_judges_give_a_majority_and_their_agreement(ltb, server):
    server.models |= {"second": word_judge, "harsh": lambda asked: "fail"}
    arguments = ("run", write([item(1), item(2, ["Say blue."])]), "-m", "server/red", "--judge", "server/harsh")
    stats = ltb(*arguments, "--judge", "server/second")
    assert counts(stats) == {"server/red": (1, 1, 0)}
    assert [(row["agreement"], row["kappa"]) for row in stats["judges"]] == [(0.5, 0), (0.5, 0), (1, 1)]
    assert counts(ltb(*arguments, out="tied")) == {"server/red": (0, 1, 1)}


def test_one_vote_is_at_temperature_0_and_several_are_sampled(ltb, server):
    ltb("run", write([item(1)]), "-m", "server/red")
    ltb("run", "items.jsonl", "-m", "server/red", "--votes", 3, out="votes")
    assert [asked.body.get("temperature") for asked in server.asked if asked.model == "judge"] == [0, None, None, None]


def test_a_judge_that_refuses_a_temperature_still_judges(ltb, server):
    server.models["judge"] = lambda asked: error(400, "temperature is fixed") if "temperature" in asked.body else "pass"
    assert counts(ltb("run", write([item(1)]), "-m", "server/red")) == {"server/red": (1, 0, 0)}


def test_a_failed_call_is_missing_or_unjudged_and_is_continued(ltb, server):
    server.models["m"] = lambda asked: error(500) if "Satz 1" in asked.prompt else "red"
    server.models["judge"] = lambda asked: error(500) if part(asked, "source") == "Satz 2" else "pass"
    arguments = ("run", write([item(1), item(2), item(3)]), "-m", "server/m")
    stats = ltb(*arguments, expect=1)
    assert (counts(stats), stats["systems"][0]["missing"]) == ({"server/m": (1, 0, 1)}, 1)
    server.models |= {"m": server.models["red"], "judge": word_judge}
    assert counts(ltb(*arguments)) == {"server/m": (3, 0, 0)}
    assert server.count("m") == 4


def test_misspelt_models_leave_nothing_behind(ltb):
    ltb("run", write([item(1), item(2)]), "-m", "server/rde", expect=1)
    ltb("run", write([item(1)]), "-m", "server/red", judge="server/jugde", expect=1)
    stats = ltb("run", "items.jsonl", "-m", "server/red")
    assert (stats["items"], counts(stats)) == (1, {"server/red": (1, 0, 0)})


def test_a_folder_never_mixes_unlike_results(ltb):
    ltb("run", write([item(1)]), "-m", "server/red")
    assert (
        "`roundtrip ltb judge run --judge server/judge --out run-judged-again`"
        in ltb("run", "items.jsonl", "-m", "server/both", "--votes", 3, expect=2).err
    )
    assert "temperature" in ltb("run", "items.jsonl", "-m", "server/red", "--temperature", 1, expect=2).err
    assert "rules" in ltb("run", write([item(1, BOTH)]), "-m", "server/red", expect=2).err


def test_media_go_to_models_that_take_them_and_the_rest_skip_the_item(ltb, server):
    server.models["blind"] = lambda asked: error(400, "This model does not support image input")
    file = write([item(1, source_text="", source_media=IMAGE)])
    stats = ltb("run", file, "-m", "server/red", "-m", "server/blind", "-m", "baseline/copy")
    assert {row["system"]: (row["passed"], row["failed"], row["skipped"]) for row in stats["systems"]} == {
        "server/red": (1, 0, 0),
        "server/blind": (0, 0, 1),
        "baseline/copy": (0, 0, 1),
    }
    assert [asked.body["messages"][0]["content"][1]["image_url"]["url"] for asked in server.asked] == [IMAGE] * 3


def test_an_error_that_only_looks_like_a_refusal_of_media_is_no_skip(ltb, server):
    server.models["m"] = lambda asked: error(400, "This revision was withdrawn, effective immediately")
    assert ltb("run", write([item(1, source_media=IMAGE)]), "-m", "server/m", expect=1)["systems"] == []


def test_a_dry_run_counts_what_is_left_and_sends_nothing(ltb, server):
    arguments = ("run", write([item(1), item(2, BOTH)]), "-m", "server/red")
    assert calls_in(ltb(*arguments, "--dry-run")) == 5
    assert server.count() == 0 and not Path("run").exists()
    ltb(*arguments, "--limit", 1)
    assert calls_in(ltb(*arguments, "--dry-run")) == 3


def test_deterministic_rules_need_no_judge(cli):
    stats = ltb_run(write([item(1, [{"contains": "Satz"}]), item(2, [{"lacks": "Satz"}])]), "baseline/copy")
    assert stats.systems[["passed", "failed"]].to_numpy().tolist() == [[1, 1]]
    assert "--judge" in cli.refused("ltb", "run", "ltb", "-m", "baseline/copy")


def test_translations_made_elsewhere_are_judged_and_a_null_is_missing(ltb):
    write([{"id": 1, "translation": "red"}, {"id": 2, "translation": None}, {"id": 3, "translation": ""}], "mine.json")
    Path("theirs.csv").write_text("ID;System;Translation\n1;a;red\n1;b;green\n")
    files = ("--translations", "mine.json", "--translations", "theirs.csv")
    stats = ltb("judge", write([item(1), item(2), item(3)]), *files)
    assert counts(stats) == {"mine": (1, 1, 0), "a": (1, 0, 0), "b": (0, 1, 0)}
    assert stats["against_stored"] is None
    assert "no item has the id '3'" in ltb("judge", write([item(1), item(2)]), *files, expect=2).err


def test_a_judge_is_measured_against_stored_verdicts(ltb):
    stored = {"a": [True, False], "b": [True, False], "c": [True, True], "d": [False, True], "e": [True, None]}
    against = ltb("judge", write([pool_row("A", stored)]))["against_stored"]
    assert against == {
        "compared": 9,
        "agreement": pytest.approx(6 / 9),
        "kappa": pytest.approx((6 / 9 - 42 / 81) / (1 - 42 / 81)),
        "pass_to_fail": 2,
        "fail_to_pass": 1,
        "unjudged": 0,
    }


def test_a_judge_gets_no_credit_for_what_it_was_never_asked(ltb, server):
    server.models |= {"blank": lambda asked: " ", "harsh": lambda asked: "fail"}
    ltb("run", write([item(1, ["Say red.", {"contains": "red"}])]), "-m", "server/red", "-m", "server/blank")
    against = ltb("judge", "run", judge="server/harsh", out="again")["against_stored"]
    assert (against["compared"], against["agreement"]) == (1, 0)


def test_a_reference_is_not_shown_to_its_own_judge(ltb, server):
    ltb("judge", write([item(1, translations=[{"model": "human", "translation": "SECRET"}])]), "--show-reference")
    assert server.asked[0].prompt.count("SECRET") == 1


def test_a_submission_of_part_of_the_eval_items_is_warned_of(ltb, cli, caplog):
    ltb("run", write([item(1, tags=["LTBv1-eval"]), item(2)]), "-m", "server/red")
    assert cli("ltb", "export", "run", "--format", "submission").json == [{"id": 1, "translation": "red"}]
    assert "1 of the 911" in caplog.text


def test_a_run_is_judged_again_without_translating_again(ltb, server):
    ltb("run", write([item(1)]), "-m", "server/red")
    server.models["harsh"] = lambda asked: "fail"
    assert ltb("judge", "run", judge="server/harsh", out="again")["against_stored"]["pass_to_fail"] == 1
    assert server.count("red") == 1
    assert "another --out" in ltb("judge", "run", expect=2).err


def test_exports_hold_what_the_run_does(ltb, cli):
    stats = ltb("run", write([item(1), item(2, BOTH)]), "-m", "server/red", "-m", "server/both")
    cli("ltb", "export", "run", "--out", "pool.jsonl")
    assert cli("ltb", "stats", "pool.jsonl", "--json").json == stats
    row = json.loads(Path("pool.jsonl").read_text().splitlines()[1])
    assert (row["candidate_verdict"], row["n_translators_passed"]) == ("marginal_pass", 1)
    assert row["judge_reasons"]["server/red"] == ["Looked for red.", "Looked for blue."]

    submit = ("ltb", "export", "run", "--format", "submission")
    assert cli(*submit, "--system", "server/red").json == [{"id": n, "translation": "red"} for n in (1, 2)]
    assert "--system" in cli.refused(*submit)
    ltb("run", write([item(3)]), "-m", "server/both")
    assert "no translation of 1 items" in cli.refused(*submit, "--system", "server/red")
    assert "another --out" in cli.refused("ltb", "export", "run", "--out", "run/run.sqlite")
