"""`roundtrip prompt`, against a server on loopback."""

from pathlib import Path

import pytest

from roundtrip.api.literary import prompt
from tests.roundtrip.literary.scripted import models, read_csv, write_csv
from tests.support.server import error

TABLE = "out/server_m_asks_prompt_0.3.csv"


@pytest.fixture
def send(cli, server):
    server.models["m"] = lambda asked: f"<think>Hm.</think>{asked.prompt.upper()}"
    prompts = ["one", 'two; "2"\nlines 雪', "", "one"]
    write_csv("asks.csv", [{"n": -at, "prompt": text, "p1": f"other {at}"} for at, text in enumerate(prompts)], ";")
    return lambda *arguments, **options: cli("prompt", *arguments, "--api-base", server.url, **options)


def test_the_table_comes_back_with_the_replies(send, server):
    assert f"{TABLE}: 3 of 4" in send("asks.csv", *models("m"), "--out", "out").out
    rows = read_csv(TABLE)
    assert [(row["n"], row["response"], row["status"]) for row in rows] == [
        ("0", "ONE", "ok"),
        ("-1", 'TWO; "2"\nLINES 雪', "ok"),
        ("-2", "", "no prompt"),
        ("-3", "ONE", "ok"),
    ]
    assert (rows[0]["full_response"], rows[0]["model"]) == ("<think>Hm.</think>ONE", "server/m")
    assert [each.body["temperature"] for each in server.asked] == [0.3] * 3


def test_the_original_flags_and_a_file_of_models(send, server):
    server.models["n"] = lambda asked: "reply"
    Path("models.txt").write_text("\ufeff# mine\r\nserver/m\r\n\r\nserver/n  # new\r\n")
    flags = ("--file", "asks.csv", "--temperature", 0.7, "--content-column", "P1", "--output-dir", "out")
    send(*flags, "--models-file", "models.txt", "--test-size", 2)
    assert [row["response"] for row in read_csv("out/server_m_asks_p1_0.7_first2.csv")] == ["OTHER 0", "OTHER 1"]
    send(*flags, "--model", "server/n")
    assert (server.count("m"), server.count("n")) == (2, 4)


def test_one_failure_costs_one_row_and_only_force_pays_twice(send, server):
    command = ("asks.csv", *models("m"), "--out", "out")
    server.models["m"] = lambda asked: error(400, "not this one") if "two" in asked.prompt else "first"
    send(*command, expect=1)
    assert [row["status"][:6] for row in read_csv(TABLE)] == ["ok", "failed", "no pro", "ok"]
    server.models["m"] = lambda asked: "second"
    send(*command)
    assert [row["response"] for row in read_csv(TABLE)] == ["first", "second", "", "first"]
    send(*command, "--force")
    assert send(*command, "--dry-run").out.splitlines()[2].split()[1] == "0"
    send(*command)
    assert [row["response"] for row in read_csv(TABLE)] == ["second", "second", "", "second"]
    assert server.count() == 7


def test_the_budget_stops_it_and_what_was_paid_for_is_written(send, server):
    budget = ("--price", "server/m=1000,0", "--max-cost", 1.5, "--concurrency", 1)
    send("asks.csv", *models("m"), "--out", "out", *budget, expect=1)
    assert [row["status"] for row in read_csv(TABLE)].count("ok") == server.count() == 1


def test_a_reply_stays_text_in_the_table_and_exact_in_python(send, server):
    server.models["m"] = lambda asked: "=1+1"
    send("asks.csv", *models("m"), "--out", "out")
    assert read_csv(TABLE)[0]["response"] == read_csv(TABLE)[0]["full_response"] == "'=1+1"
    assert prompt("asks.csv", "server/m", out="out", api_base=server.url, progress=False)["response"][0] == "=1+1"


def test_python_says_what_was_left_undone(send, server):
    server.models["m"] = lambda asked: error(400, "not this one") if "two" in asked.prompt else "fine"
    [problem] = prompt("asks.csv", "server/m", api_base=server.url, progress=False).attrs["problems"]
    assert "1 of 3 not done" in problem


def test_earlier_replies_in_the_table_are_kept(send):
    write_csv("asks.csv", [{"prompt": "judge this", "response": "earlier", "model": "other"}])
    send("asks.csv", *models("m"), "--out", "out")
    [row] = read_csv(TABLE)
    assert (row["response"], row["new_response"], row["new_model"]) == ("earlier", "JUDGE THIS", "server/m")


def test_a_table_of_one_column_keeps_its_commas_and_semicolons(send):
    Path("asks.csv").write_text('prompt\na, b\nc, d\n"e;\nf"\ng; h, i\n')
    send("asks.csv", *models("m"), "--out", "out")
    assert [row["response"] for row in read_csv(TABLE)] == ["A, B", "C, D", "E;\nF", "G; H, I"]


def test_a_missing_column_is_named(send):
    ended = send("asks.csv", *models("m"), "--content-column", "p2", expect=2)
    assert "no column 'p2'. Its columns are: n, prompt, p1" in ended.err
