"""tests/fixtures/runs/mislabelled is a run that release 0.1.0 made with COMMAND, on the model `troubled`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import roundtrip
from tests.support.server import completion, error, fence
from tests.support.talk import faithful, is_forward, talk, write_seeds

STORED = Path(__file__).parents[2] / "fixtures/runs/mislabelled"
COMMAND = ("run", "seeds", "-m", "server/m", "-n", 2, "--price", "server/m=1,1", "--out", "run")
FAULTS = {
    "talk1": lambda asked: completion(None, usage=(0, 0)),
    "talk2": lambda asked: error(500, "Context size has been exceeded."),
    "talk3": lambda asked: error(403, "Blocked by the content filtering policy"),
    "talk4": lambda asked: completion("```talk.srt\n" + talk("talk4", 10), "length", (700, 324)),
    "talk5": lambda asked: completion(faithful(asked), usage=(2048, 100)),
    "talk6": lambda asked: completion("I'm sorry, but I can't help with that."),
    "talk7": lambda asked: completion(""),
}


def troubled(asked):
    """Fails in its own way at the first inverse step of each seed but talk0. The last two faults are the model's."""
    seed = next(f"talk{number}" for number in range(8) if f"talk{number}" in asked.prompt)
    if not is_forward(asked) and seed in FAULTS:
        return FAULTS.pop(seed)(asked)
    if seed == "talk2":  # only a document that has grown can overflow
        return fence("talk.srt", faithful(asked).split("\n", 1)[1].removesuffix("```\n") + "\n" * 200)
    return faithful(asked)


@pytest.fixture
def run(cli, server):
    write_seeds(8)
    shutil.copytree(STORED, "run")
    server.models["m"] = faithful
    return lambda *flags: cli(*COMMAND, "--api-base", server.url, *flags)


def last_scores():
    return roundtrip.load("run").steps.query("k == 4").sort_values("seed")["score"].tolist()


def stored_calls():
    with closing(sqlite3.connect("run/run.sqlite")) as database:
        return set(database.execute("SELECT id, request, reply, charged FROM calls"))


def test_continuing_points_out_the_doubtful_steps_and_changes_none(run, server):
    for _ in range(2):
        assert "provider's fault: 5. Add --ask-again" in run().err
    assert (server.count(), last_scores()) == (0, [1, 0, 0, 0, 0.5, 1, 0, 0])


def test_only_the_providers_faults_are_asked_again_and_nothing_that_was_paid_for_is_lost(run, server):
    paid = stored_calls()
    assert " 15 " in run("--ask-again", "--dry-run").out
    run("--ask-again")
    assert last_scores() == [1] * 6 + [0, 0]
    # The new reply for talk5 is the same as the old, so its later steps are answered from the store.
    assert server.count() == 4 * 3 + 1
    assert paid <= stored_calls()
    assert roundtrip.load("run").counts()["discarded"].tolist() == [1]


def test_asking_again_never_draws_a_step_a_third_time(run, server):
    server.models["m"] = lambda asked: completion("")
    run("--ask-again")
    assert server.count() == 5
    assert "No step needs asking again" in run("--ask-again").err
    assert server.count() == 5


def test_a_shorter_command_takes_back_no_step_that_it_would_not_make_again(run, server):
    run("--ask-again", "-n", 1)
    assert (server.count(), len(last_scores())) == (0, 8)
