"""A folder as people really keep one."""

import shlex
from pathlib import Path

import pytest

import roundtrip

COPY = ("-m", "baseline/copy", "-n", 1)


@pytest.fixture(autouse=True)
def folder(cli):
    Path("mine").mkdir()
    Path("mine/stock.csv").write_text("part,count\nbolt,40\nnut,12\n")
    Path("mine/app.yaml").write_text("prod:\n  retries: 3\n  timeout: 30\n")


def test_every_unusable_file_is_named_at_once_with_flags_that_leave_them_out(cli):
    unusable = {"blank.py": b"\n", "it's.json": b"{", "notes.txt": b"caf\xe9"}
    for name, content in unusable.items():
        Path("mine", name).write_bytes(content)
    *reasons, fix = cli("run", "mine", *COPY, expect=2).err.splitlines()[1:]
    assert [name in reason for name, reason in zip(unusable, reasons, strict=True)] == [True] * 3
    cli("run", "mine", *COPY, "--out", "run", *shlex.split(fix.partition("add ")[2]))
    by_seed = cli("compare", "run", "--by", "seed", "--json").json["by_seed"]
    assert [(each["seed"], each["score"]) for each in by_seed] == [("app.yaml", 1), ("stock.csv", 1)]


def test_the_run_cannot_go_among_its_documents(cli):
    assert "another --out" in cli.refused("run", "mine", *COPY, "--out", "mine")
    assert len(list(Path("mine").iterdir())) == 2


def test_a_configuration_that_lists_seeds_is_told_how_to_run(cli):
    Path("train.yaml").write_text("name: trial\nseeds: [1, 2]\n")
    assert "--as document" in cli.refused("run", "train.yaml", *COPY)


def test_an_extension_given_as_the_domain_leads_to_its_name(cli):
    assert "'spreadsheet'" in cli.refused("run", "mine/stock.csv", *COPY, "--domain", "csv")


def test_a_deleted_value_is_shown_with_its_key(cli):
    Path("after.yaml").write_text("prod:\n  retries: 3\n")
    assert "timeout" in cli("score", "mine/app.yaml", "after.yaml").out


def test_a_judge_with_nothing_to_judge_is_pointed_out(cli, server):
    assert "nothing to do" in cli("run", "mine", *COPY, "--judge", "server/j", "--judge-api-base", server.url).err


def test_results_show_their_problems_and_make_a_report():
    def broken(instruction, files):
        raise KeyError("lost")

    results = roundtrip.run("mine", "baseline/copy", editors=["rewrite", broken], round_trips=1, progress=False)
    assert "broken: 2 incomplete" in repr(results)
    assert results.steps["passed"].dtype == "boolean"
    assert "stock.csv" in roundtrip.write_report(results, "page.html").read_text(encoding="utf-8")
