"""The claims task, through the real command, against a server on loopback."""

import json
from pathlib import Path

import pytest

from roundtrip.api.literary import literary_claims
from roundtrip.literary.files import BUNDLED
from tests.roundtrip.literary.scripted import answers, by_system, claims_in, models, read_csv, reader, write_csv
from tests.support.server import error

COUNTS = ("tp", "fp", "fn", "tn", "unanswered")


@pytest.fixture
def claims(cli, server):
    server.models["right"] = reader()

    def run(*arguments, **options):
        return cli("literary", "claims", *arguments, "--api-base", server.url, "--out", "run", **options)

    return run


def test_reordered_incomplete_fenced_and_malformed_replies(claims, server):
    server.models |= {
        "reordered": lambda asked: f"Here you are:\n```json\n{json.dumps(answers(asked)[::-1])}\n```",
        "malformed": lambda asked: str(answers(asked)).replace("}", ",}")[:-20],
        "incomplete": reader(silent_on=["High"]),
        "prose": lambda asked: "Most of these are true.",
    }
    systems = claims(*models("reordered", "malformed", "incomplete", "prose"), "--json").json["systems"]
    assert by_system(systems, *COUNTS, "f1") == {
        "reordered": (18, 0, 0, 18, 0, 1),
        "malformed": (18, 0, 0, 18, 0, 1),
        "incomplete": (12, 0, 0, 12, 12, pytest.approx(2 / 3)),
        "prose": (0, 0, 0, 0, 36, 0),
    }
    assert server.count() == 4 * 6
    assert {each.body["temperature"] for each in server.asked} == {0.3}


def test_abstaining_ranks_no_higher_than_answering_wrongly(claims, server):
    server.models |= {"abstains": reader(silent_on=["High"]), "errs": reader(wrong_on=["High"])}
    result = claims(*models("abstains", "errs", "right"), "--adversarial", "adversarial", "--json").json
    assert list(by_system(result["systems"], "f1_answered").items()) == [
        ("right", (1,)),
        ("errs", (pytest.approx(2 / 3),)),
        ("abstains", (1,)),
    ]
    assert [(row["difficulty"], row["accuracy"]) for row in result["difficulty"][3:6]] == [
        ("low", 1),
        ("medium", 1),
        ("high", 0),
    ]
    assert sum(row["claims"] for row in result["aspect"]) == 3 * 36
    assert by_system(result["adversarial"], "claims", "change")["errs"] == (18, pytest.approx(6 / 8 - 2 / 3))


@pytest.mark.parametrize(("counts", "f1"), [((89, 9, 4, 115), 0.931937), ((81, 25, 10, 99), 0.822335)])
def test_the_published_counts_give_the_published_f1(claims, server, counts, f1):
    cases = zip(("True True", "False True", "True False", "False False"), counts, strict=True)
    rows = [
        {"book": "b", "idx_claim": at, "context": "", "quote": f"q{at % 11}", "Claim": said, "agreed_labels": truth}
        for at, (truth, said) in enumerate(case.split() for case, count in cases for _ in range(count))
    ]
    server.models["m"] = lambda asked: json.dumps([{"idx": idx, "judgment": said} for idx, said in claims_in(asked)])
    [system] = claims(write_csv("task1.csv", rows, ";", "utf-8-sig"), *models("m"), "--json").json["systems"]
    tp, fp, fn, tn = counts
    assert tuple(system[name] for name in COUNTS) == (*counts, 0)
    assert round(system["f1"], 6) == round(system["f1_answered"], 6) == f1
    assert (system["precision"], system["recall"]) == (tp / (tp + fp), tp / (tp + fn))
    assert system["accuracy"] == (tp + tn) / sum(counts)
    assert system["macro_f1"] == pytest.approx((system["f1"] + 2 * tn / (2 * tn + fp + fn)) / 2)
    assert system["f1_low"] < f1 < system["f1_high"]


def test_f1_has_no_interval_where_no_claim_is_true(claims, server):
    server.models["denies"] = lambda asked: json.dumps([{"idx": idx, "judgment": False} for idx, _ in claims_in(asked)])
    rows = [
        {"book": "b", "idx_claim": n, "context": "", "quote": f"q{n}", "Claim": "c", "agreed_labels": "False"}
        for n in range(4)
    ]
    claims_file = write_csv("false.csv", rows, ";", "utf-8-sig")
    [system] = claims(claims_file, *models("denies"), "--json").json["systems"]
    assert (system["accuracy"], system["f1_low"], system["f1_high"]) == (1, None, None)


def test_a_failed_call_is_pending_not_wrong_and_only_it_is_paid_for_again(claims, server):
    server.models["m"] = lambda asked: error(400) if "Pruitt" in asked.prompt else reader()(asked)
    server.models["errs"] = reader(wrong_on=["High"])
    systems = claims(*models("m", "errs"), "--json", expect=1).json["systems"]
    assert by_system(systems[1:], "pending", "unanswered", "f1", "complete") == {"m": (6, 0, 1, False)}
    assert "server/m      1" in claims(*models("m"), "--dry-run").out

    server.models["m"] = reader()
    assert claims(*models("m")).out.splitlines()[3].split()[:4] == ["server/m", "36", "0", "100.0"]
    assert server.count("m") == 7


def test_the_budget_stops_the_run(claims, server):
    ended = claims(*models("right"), "--price", "server/right=1000,0", "--max-cost", 2.5, "--concurrency", 1, expect=1)
    assert 0 < server.count() < 4
    assert "pending" in ended.out


def test_a_folder_refuses_unlike_runs_but_takes_a_corrected_label_for_free(claims, server):
    claims("adversarial", *models("misspelt"), expect=1)
    assert list(by_system(claims(*models("right"), "--json").json["systems"])) == ["right"]
    assert "temperature was 0.3 and is now 1" in claims(*models("right"), "--temperature", 1, expect=2).err
    assert "another claim file" in claims("adversarial", *models("right"), expect=2).err

    rows = read_csv(BUNDLED / "claims.csv")[::-1]
    next(row for row in rows if row["agreed_labels"] == "True")["agreed_labels"] = "ONWAAR"
    assert claims(write_csv("mine.csv", rows), *models("right"), "--json").json["systems"][0]["fp"] == 1
    assert server.count("right") == 6


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("book,idx_claim,quote,Claim\nb,1,q,c", "has no column 'agreed_labels'"),
        ("book,idx_claim,quote,Claim,agreed_labels\nb,1,q,c,maybe", "line 2: 'agreed_labels' is 'maybe'"),
        ("book,idx_claim,quote,Claim,agreed_labels\nb,1,q,c,1\nb,1.0,q,d,0", "line 3: this passage already has"),
        ("book,idx_claim,quote,Claim,agreed_labels\nb,1,q,,True", "line 2: 'Claim' is empty"),
    ],
)
def test_a_bad_table_is_refused_before_any_call(claims, server, table, message):
    Path("bad.csv").write_text(table)
    assert message in claims("bad.csv", *models("right"), expect=2).err
    assert server.count() == 0


def test_python_gives_data_frames(cli, server):
    server.models["m"] = reader(wrong_on=["Low"])
    results = literary_claims(models="server/m", api_base=server.url, only="night*", progress=False)
    assert results.claims["systems"].loc[0, ["claims", "accuracy"]].tolist() == [6, 4 / 6]
    assert results.claims["systems"]["f1_low"].isna().all(), "one passage gives no interval"
    assert cli("literary", "export", "claims").out.count("night_shift") == 6
