"""Checking seeds, offline and on models."""

from pathlib import Path

import pytest

from roundtrip.api.seeds import check_seeds
from tests.support.delegate52 import environment, write_lines
from tests.support.server import error, fence
from tests.support.talk import MEASURED_YAML, SEED_YAML, edited, faithful, is_forward, talk, write_seeds


def problems(ended):
    return [finding["problem"] for seed in ended.json for finding in seed["findings"]]


@pytest.fixture
def check(cli, server):
    write_seeds(settings=MEASURED_YAML)

    def run(*models, flags=("--json",), expect=1):
        named = [part for name in models for part in ("-m", f"server/{name}")]
        return cli("seed", "check", "seeds", "--sample", 1, *named, "--api-base", server.url, *flags, expect=expect)

    return run


@pytest.mark.parametrize(
    ("change", "detail"),
    [
        ("checks: [{file: other.csv, contains: x}]", "not among the outputs"),
        ("checks: [{min_files: 2}]", "wants 2 files"),
        ("checks: [{contains: abc, lacks: b}]", "both requires and forbids"),
        ("inverse: Undo the previous step.", "fresh context"),
        ("outputs: [../talk.srt]", "outside the workspace"),
        ("forward: ' '", "is blank"),
    ],
)
def test_a_malformed_edit_is_named(check, change, detail):
    kept = [line for line in MEASURED_YAML.splitlines() if change.partition(":")[0] + ":" not in line]
    Path("seeds/talk0/seed.yaml").write_text("\n".join([*kept, f"    {change}\n"]))
    [finding] = check().json[0]["findings"]
    assert (finding["edit"], finding["problem"]) == ("delay", "malformed")
    assert detail in finding["detail"]


def test_an_edit_that_keeps_its_input_needs_a_check_or_a_measure(check):
    write_seeds(settings=SEED_YAML + "    keeps_input: true\n")
    assert "any addition passes" in check().json[0]["findings"][0]["detail"]


def test_a_document_too_short_to_catch_a_copy_fails(check):
    Path("seeds/talk0/seed.yaml").write_text("files: a.csv\nedits: [{name: e, forward: Sort., inverse: Sort back.}]")
    Path("seeds/talk0/a.csv").write_text("a,b\n1,2\n")
    assert problems(check()) == ["copying wins"]


def test_a_blind_parser_fails(cli, check):
    Path("blind.py").write_text(
        "from similarity import Record, domain\n"
        "@domain('subtitles')\n"
        "def parse(text):\n"
        "    yield Record('file', {'cues': text.count('-->')})\n"
    )
    assert "blind spot" in problems(check(flags=["--json", "--plugin", "blind.py"]))


def test_a_seed_that_does_not_load_hides_no_other(cli, check):
    Path(write_seeds(2, settings=MEASURED_YAML), "talk0/talk.srt").unlink()
    assert "1 of 2 seeds passed" in check(flags=()).out
    assert check_seeds("seeds", sample=1, progress=False)["passed"].tolist() == [False, True]
    check(flags=["--only", "talk1"], expect=0)
    assert "no such file" in cli.refused("seed", "check", "absent")


def test_an_environment_that_does_not_load_is_a_finding(cli):
    data_set = write_lines("d.jsonl", environment(), environment("subtitles2", {"basic_state/talk.srt": ""}))
    assert problems(cli("seed", "check", data_set, "--sample", 1, "--json", expect=1)) == [
        "markers win",
        "does not load",
    ]


def test_a_relay_files_seeds_are_checked_whatever_its_editors(cli):
    Path("relay.yaml").write_text(f"seeds: [{write_seeds(settings=MEASURED_YAML)}]\neditors: [command]\n")
    assert "talk0" in cli("seed", "check", "relay.yaml", "--sample", 1).out


def without_output(model):
    """The scripted models need the document, which a guess does not show."""
    return lambda asked: model(asked) if asked.files else "I cannot see the file."


def test_one_faithful_model_clears_an_edit_and_nothing_is_paid_twice(check, server):
    server.models = {name: without_output(model) for name, model in server.models.items()}
    assert "(guesses)" in check("faithful", flags=["--dry-run"], expect=0).out
    for _ in range(2):
        [trial] = check("faithful", "lossy", "copier", expect=0).json[0]["trials"]
        assert (trial["tries"], trial["passed"], trial["best"], trial["guessed"]) == (9, 6, 1, 0)
        assert server.count() == 3 * 3 * 3
    Path("seeds/talk0/seed.yaml").write_text(
        MEASURED_YAML + MEASURED_YAML.partition("edits:\n")[2].replace("delay", "b")
    )
    check("faithful", expect=0)
    assert server.count() == 27 + 9


def respaces(asked):
    return fence("talk.srt", asked.files["talk.srt"].replace(",500", ".500"))


def garbles(asked):
    return fence("talk.srt", edited(asked.files["talk.srt"], True) if is_forward(asked) else talk("talk0", 10))


@pytest.mark.parametrize(
    ("model", "problem"),
    [
        (without_output(garbles), "not inverted"),
        (lambda asked: "", "not inverted"),
        (without_output(respaces), "needs no work"),
        (lambda asked: faithful(asked) if asked.files else fence("talk.srt", talk("talk0")), "can be guessed"),
    ],
)
def test_an_edit_that_would_mislead_is_flagged(check, server, model, problem):
    server.models["m"] = model
    assert problems(check("m")) == [problem]
    assert f"delay: {problem}" in check("m", flags=()).out


def test_a_failed_call_is_not_held_against_the_edit(check, server):
    server.models["m"] = lambda asked: error(400)
    ended = check("m")
    assert (problems(ended), ended.json[0]["passed"]) == ([], False)
    assert "incomplete" in ended.err
