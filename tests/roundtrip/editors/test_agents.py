"""Real agents: several commands in a run, what they report, what they are told, and their outages."""

import json
import shlex
from functools import partial
from pathlib import Path

import pytest

import roundtrip
from tests.support.editing import earned, steps
from tests.support.talk import edited, write_seeds

SHIFT = 'if grep -q Delay; then a=00 b=01; else a=01 b=00; fi; sed -i "s/^$a:/$b:/; s/> $a:/> $b:/" talk.srt'


def reporting(**usage):
    return f'{SHIFT}; echo {shlex.quote(json.dumps(usage))} > "$ROUNDTRIP_USAGE"'


def run(cli, *flags, seeds=1, expect=0):
    return cli("run", write_seeds(seeds), "-n", 1, "--out", "run", *flags, expect=expect)


def spent():
    return roundtrip.load("run").cost()["cost"].sum()


def shift(instruction, files):
    return {"talk.srt": edited(files["talk.srt"], "Delay" in instruction)}


def test_each_command_is_a_system_and_the_first_keeps_its_label(cli):
    run(cli, "--command", SHIFT)
    run(cli, "--command", SHIFT, "--command", "true")
    assert earned(cli) == {"command": 1, "command 2": 0}


def test_commands_take_labels_in_order(cli):
    flags = "--command", SHIFT, "--command-label", "good", "--command", "true"
    assert "--command-label" in run(cli, *flags, expect=2).err
    assert "Two" in run(cli, *flags, "--command-label", "good", expect=2).err
    run(cli, *flags, "--command-label", "idle", "-m", "small")
    assert earned(cli) == {"small +good": 1, "small +idle": 0}
    results = roundtrip.run("seeds", command={"good": SHIFT}, round_trips=1, out="api")
    assert list(results.curve()["system"]) == ["good"]


def test_a_command_is_told_its_seed_repeat_and_step(cli):
    log = Path("told").resolve()
    run(cli, "--command", f"echo $ROUNDTRIP_SEED $ROUNDTRIP_REPEAT $ROUNDTRIP_STEP >> {log}", "--repeats", 2)
    assert sorted(log.read_text().splitlines()) == ["talk0 0 1", "talk0 0 2", "talk0 1 1", "talk0 1 2"]


def test_a_function_is_told_what_it_declares_and_keeps_a_random_seed_of_its_own(cli):
    told = []

    def asks(instruction, files, seed, *, step, repeat=None):
        told.append((seed, repeat, step))
        return files

    def has_its_own(instruction, files, seed=42, step=0):
        assert (seed, step) == (42, 7)
        return files

    assert not roundtrip.run(write_seeds(), editors=[asks, partial(has_its_own, step=7)], round_trips=1).problems
    assert told == [("talk0", 0, 1), ("talk0", 0, 2)]


def test_reported_usage_is_stored_shown_and_used_by_the_dry_run(cli):
    flags = "--command", reporting(input_tokens=700, output_tokens=30, cost=0.25)
    run(cli, *flags)
    assert [(step.input_tokens, step.output_tokens, step.cost) for step in steps()] == [(700, 30, 0.25)] * 2
    assert [list(step.files) for step in steps()] == [["talk.srt"]] * 2
    assert "$0.5000" in cli("compare", "run", "--show", "cost").out
    [left] = roundtrip.estimate("seeds", command=flags[1], round_trips=3, out="run").itertuples()
    assert left.cost_low < left.cost == 1 < left.cost_high


def test_tokens_without_a_cost_take_the_users_price(cli):
    ended = run(cli, "--command", reporting(input_tokens=1000, output_tokens=100), "-m", "m", "--price", "m=1,10")
    assert spent() == pytest.approx(0.004)
    assert "no effect" not in ended.err


def test_reported_cost_is_capped_across_concurrent_relays_and_sittings(cli):
    flags = "--command", reporting(cost=0.25)
    for cap, reached in ((1.1, 1), (1.1, 1), (2, 2)):
        assert "Reached --max-cost" in run(cli, *flags, "--max-cost", cap, seeds=6, expect=1).err
        assert spent() == reached
    run(cli, *flags, "--max-cost", 3, seeds=6)


def test_a_failed_attempt_counts_towards_the_cap(cli):
    flags = "--command", reporting(cost=0.4) + "; exit 3", "--max-cost", 1
    assert ["Reached --max-cost" in run(cli, *flags, expect=1).err for _ in range(3)] == [False, False, True]


def test_a_cap_stops_a_command_that_reports_no_cost_after_one_step(cli):
    assert "reported no cost" in run(cli, "--command", SHIFT, "--max-cost", 5, seeds=4, expect=1).err
    assert len(roundtrip.load("run").steps) == 1


@pytest.mark.parametrize("written", ["{", '{"cost": -1}', '{"cost": NaN}', '{"price": 1}', "[]", '{"cost": true}'])
def test_usage_that_cannot_be_read_is_unknown_and_the_step_is_kept(cli, written):
    ended = run(cli, "--command", f'{SHIFT}; echo {shlex.quote(written)} > "$ROUNDTRIP_USAGE"')
    assert "usage" in ended.err
    assert [step.cost for step in steps()] == [None, None]
    assert earned(cli) == {"command": 1}


def test_a_function_returns_its_usage_and_is_capped(cli):
    def agent(instruction, files):
        return shift(instruction, files), {"input_tokens": 5, "output_tokens": 2, "cost": 1}

    results = roundtrip.run(write_seeds(), editors=agent, round_trips=2, max_cost=3.5, out="run")
    assert "Reached max_cost=3.5" in results.problems[0]
    assert [(step.input_tokens, step.cost) for step in steps()] == [(5, 1)] * 3


def test_output_that_means_an_outage_leaves_the_relay_incomplete(cli):
    up = Path("up").resolve()
    flags = "--command", f"if [ -e {up} ]; then {SHIFT}; else echo 'APIError: 503'; seq 50000; fi"
    option = "--editor-option", r"provider_down=^APIError: 5\d\d", "--editor-option", "score_failures=true"
    assert "provider is down" in run(cli, *flags, *option, expect=1).err
    assert steps() == []
    up.touch()
    run(cli, *flags)
    assert earned(cli) == {"command": 1}
    for bad in ("(", ".*"):
        assert "provider_down" in run(cli, *flags, "--editor-option", f"provider_down={bad}", expect=2).err


def test_a_run_that_takes_no_step_says_so_for_commands_and_functions(cli):
    assert ["No call was made" in run(cli, "--command", SHIFT).err for _ in range(2)] == [False, True]
    again = partial(roundtrip.run, "seeds", editors=shift, round_trips=1, out="run")
    assert ["No call was made" in "".join(again().warnings) for _ in range(2)] == [False, True]
