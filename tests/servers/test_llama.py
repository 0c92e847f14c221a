"""What a real llama.cpp server does at its limits. The model is too small to edit anything, so no score is asserted."""

from pathlib import Path

import pytest

import roundtrip
from roundtrip.store import calls
from roundtrip.store.database import reading

SEED_YAML = "files: [notes.txt]\nedits: [{name: shout, forward: Write it in capitals., inverse: Write it as usual.}]\n"


@pytest.fixture
def run(cli, llama):
    def run_on(*lengths, params=(), stream=False, **settings):
        """One round trip on a seed of each length, in tokens. No two seeds begin alike, so they share no cache."""
        for length, word in zip(lengths, ("rope ", "lamp "), strict=False):
            Path("seeds", word.strip()).mkdir(parents=True, exist_ok=True)
            Path("seeds", word.strip(), "seed.yaml").write_text(SEED_YAML)
            Path("seeds", word.strip(), "notes.txt").write_text(word * length)
        model = {"model": "server/smol", "temperature": 0, "params": dict(params), "stream": stream}
        return roundtrip.run("seeds", model, round_trips=1, api_base=llama, out="run", progress=False, **settings)

    return run_on


NEVER_ENDS = {"ignore_eos": True}


@pytest.mark.parametrize("stream", [False, True])
def test_a_reply_that_reaches_its_cap_is_truncated(run, stream):
    results = run(5, params=NEVER_ENDS, stream=stream, max_tokens=4)
    assert results.steps[["outcome", "output_tokens"]].to_numpy().tolist() == [["truncated", 4]] * 2


def test_a_seed_that_overflows_the_context_is_not_scored(run):
    results = run(300)
    assert "too long for this model" in results.problems[0]
    assert results.steps.empty


@pytest.mark.parametrize("cap", [None, 1000])
def test_a_context_that_fills_during_the_reply_is_not_scored(run, cap):
    results = run(130, params=NEVER_ENDS, max_tokens=cap)
    assert "context filled up" in results.problems[0]
    assert results.steps.empty
    assert results.counts()["discarded"].tolist() == [1]


def test_calls_that_fill_the_shared_cache_are_sent_again_one_at_a_time(run):
    results = run(110, 110, params=NEVER_ENDS, max_tokens=8, concurrency=2)
    assert not results.problems
    assert results.steps["outcome"].tolist() == ["truncated"] * 4
    with reading("run") as store:
        assert "Context size has been exceeded" in calls.get_call(store, 1).reply["error"]


def test_tools_that_the_chat_template_drops_are_noticed(run):
    results = run(5, max_tokens=4, params=NEVER_ENDS, editors="tools", editor_options={"python": False})
    assert "dropped the tools" in results.problems[0]
    assert results.steps.empty
