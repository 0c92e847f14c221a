"""A system prompt, history and review, as settings of a system."""

import json
from pathlib import Path

import pytest

import roundtrip
from roundtrip.store.database import reading
from tests.support.editing import calling, earned, steps
from tests.support.server import completion, error, fence
from tests.support.talk import edited, faithful, talk, write_seeds


def run(cli, server, model, *flags, expect=0):
    server.models["m"] = model
    where = "--api-base", server.url, "--out", "run", "--retries", 0
    return cli("run", write_seeds(), "-m", "server/m", "-n", 1, *where, *flags, expect=expect)


def roles(asked):
    return "".join(message["role"][0] for message in asked.body["messages"])


def is_review(asked):
    return "Review your last step" in asked.prompt


def reviewing(first, review):
    return lambda asked: review(asked) if is_review(asked) else first(asked)


def test_settings_at_their_defaults_leave_no_trace_in_the_stored_system(cli, server):
    run(cli, server, faithful, "--history", 0, "--review", 0, "--system-prompt", "")
    with reading("run") as store:
        assert not {"history", "review", "system_prompt"} & store.entries.get("system", "server/m").keys()
    assert [roles(each) for each in server.asked] == ["u", "u"]
    assert "review was unset and is now 1" in run(cli, server, faithful, "--review", 1, expect=2).err


def test_a_system_prompt_is_text_or_a_file_whose_text_may_not_change(cli, server):
    Path("care.txt").write_text("Take care.\n")
    run(cli, server, faithful, "--system-prompt", "care.txt")
    assert [each.body["messages"][0] for each in server.asked] == [{"role": "system", "content": "Take care."}] * 2
    assert "No call was made" in run(cli, server, faithful, "--system-prompt", "Take care.").err
    Path("care.txt").write_text("Hurry.")
    assert "system_prompt" in run(cli, server, faithful, "--system-prompt", "care.txt", expect=2).err
    assert "no such file" in run(cli, server, faithful, "--system-prompt", "crae.txt", expect=2).err


def test_a_relay_file_finds_its_system_prompt_beside_itself_and_compares_on_the_same_relays(cli, server):
    write_seeds(folder="plans/seeds")
    Path("plans/care.md").write_text("Take care.")
    Path("plans/p.yaml").write_text("seeds: [seeds]\nconditions: [{label: a}, {label: b, system_prompt: care.md}]")
    cli("run", "plans/p.yaml", "-m", "server/faithful", "--api-base", server.url, "-n", 1, "--out", "run")
    assert sorted(map(roles, server.asked)) == ["su", "su", "u", "u"]
    assert len({each.prompt for each in server.asked}) == 2


def test_history_is_the_last_steps_as_they_were_even_after_a_stop(cli, server):
    flags = "--history", 2, "-n", 2
    run(cli, server, lambda asked: error(400) if asked.number == 3 else faithful(asked), *flags, expect=1)
    ended = run(cli, server, faithful, *flags)
    first, second, lost, third, fourth = server.asked
    assert [roles(each) for each in (first, second, third, fourth)] == ["u", "uau", "uauau", "uauau"]
    assert lost.body == third.body
    said = [second.prompt, faithful(second), third.prompt, faithful(third), fourth.prompt]
    assert [message["content"] for message in fourth.body["messages"]] == said
    assert "may see the original" in " ".join((ended.out + ended.err).split())
    assert any("may see the original" in each for each in roundtrip.load("run").warnings)


def test_history_that_does_not_fit_is_not_damage(cli, server):
    too_long = "This model's maximum context length is 100 tokens"
    model = lambda asked: faithful(asked) if roles(asked) == "u" else error(400, too_long)  # noqa: E731
    assert "--history" in run(cli, server, model, "--history", 1, expect=1).err
    assert len(steps()) == 1


def test_a_review_is_told_the_failed_check_and_its_correction_is_scored_and_priced(cli, server):
    def lazy(asked):
        return fence("talk.srt", asked.files["talk.srt"]) if "Delay" in asked.prompt else faithful(asked)

    def mend(asked):
        return faithful(asked) if "the content is unchanged" in asked.prompt else "NO CHANGES"

    run(cli, server, reviewing(lazy, mend), "--review", 2, "--price", "server/m=1,10")
    assert [roles(each) for each in server.asked] == ["u", "uau", "uauau"] * 2
    assert earned(cli) == {"server/m": 1}
    for step in steps():
        assert (len(step.calls), step.output_tokens) == (3, 300)
        assert step.cost == pytest.approx((step.input_tokens + 3000) / 1e6)


def test_a_review_sees_a_syntax_error_and_neither_the_seed_nor_the_score(cli, server):
    def careless(asked):
        text = faithful(asked).replace("Line 7 of", "Lime of")
        return text if "Delay" in asked.prompt else text.replace("00:03:00,000 -->", "00:03:00,000 ->")

    run(cli, server, reviewing(careless, lambda asked: "NO CHANGES"), "--review", 1)
    assert "talk.srt does not parse as subtitles" in server.asked[3].prompt
    assert "faults" not in server.asked[1].prompt
    last = json.dumps(server.asked[3].body)
    assert "Line 7 of" not in last and "score" not in last.lower()


@pytest.mark.parametrize(
    "reply",
    [
        "NO CHANGES",
        "Looks right to me.",
        "```text\nNo changes.\n```",
        completion("```talk.srt\n1\n", "length", (1000, 100)),
    ],
    ids=["asked for", "own words", "fenced", "cut off"],
)
def test_a_review_that_makes_no_whole_correction_leaves_the_output(cli, server, reply):
    def review(asked):
        return reply if asked.number == 2 else "NO CHANGES"

    run(cli, server, reviewing(faithful, review), "--review", 1, "--max-tokens", 100)
    assert earned(cli) == {"server/m": 1}
    assert [step.outcome for step in steps()] == ["ok", "ok"]


def test_a_stopped_review_continues_without_paying_again_and_is_capped(cli, server):
    model = reviewing(faithful, lambda asked: "NO CHANGES")
    flags = "--review", 1, "--price", "server/m=0,1000", "--max-tokens", 100
    assert "--max-cost" in run(cli, server, model, *flags, "--max-cost", 0.15, expect=1).err
    assert (server.count(), steps()) == (1, [])
    run(cli, server, model, *flags)
    assert server.count() == 4


def test_a_patch_is_corrected_by_a_patch(cli, server):
    def mend(asked):
        return "talk.srt\n<<<<<<< SEARCH\nLime 7\n=======\nLine 7\n>>>>>>> REPLACE\n"

    first = lambda asked: faithful(asked).replace("Line 7", "Lime 7")  # noqa: E731
    run(cli, server, reviewing(first, mend), "--review", 1, "--editor", "patch")
    assert earned(cli) == {"server/m +patch": 1}


def test_tool_loops_are_reviewed_and_remembered_as_well_formed_conversations(cli, server):
    def model(asked):
        if is_review(asked):
            assert "Its input was" in asked.prompt and "Lime 7" in asked.prompt
            mend = {"filename": "talk.srt", "old": "Lime 7", "new": "Line 7"}
            return calling(("replace_in_file", mend), ("finish", {}))
        text = edited(talk("talk0"), True) if "Delay" in asked.prompt else talk("talk0")
        return calling(
            ("write_file", {"filename": "talk.srt", "content": text.replace("Line 7", "Lime 7")}), ("finish", {})
        )

    run(cli, server, model, "--review", 1, "--history", 1, "--editor", "tools", "--editor-option", "python=false")
    assert earned(cli) == {"server/m +tools": 1}
    assert [roles(each) for each in server.asked] == ["uatta" * n + "u" for n in range(4)]
    assert cli("show", "run", "--step", 1, "--prompt").out.count("replace_in_file") >= 2


def test_a_command_cannot_take_them(cli):
    assert "--review" in cli.refused("run", write_seeds(), "--command", "true", "--review", 1)


def test_the_bundled_relay_compares_them_and_the_dry_run_prices_each(cli):
    rows = roundtrip.estimate("what-helps", "baseline/copy").set_index("label")
    plain, prompt, history, review = (rows.loc[label] for label in rows.index)
    assert plain.input_tokens < prompt.input_tokens < review.input_tokens < history.input_tokens
    assert review.calls == 2 * plain.calls == 2 * history.calls
    cli("run", "what-helps", "-m", "baseline/copy", "-n", 1, "--limit", 2, "--out", "run")
    assert set(roundtrip.load("run").curve()["score"]) == {1}
