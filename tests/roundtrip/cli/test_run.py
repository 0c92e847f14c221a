"""Whole relays, through the real command, against a server on loopback."""

import asyncio
from pathlib import Path

import pytest

import roundtrip
from tests.support.server import fence
from tests.support.talk import SEED_YAML, edited, faithful, is_forward, talk, write_seeds


def curve(cli, system, key="score", run="run"):
    rows = cli("compare", run, "--format", "json").json["curve"]
    return [row[key] for row in rows if row["system"] == system and row["metric"] == "reconstruction"]


@pytest.mark.parametrize("route", ["server", "openai"])
def test_ten_round_trips_give_the_exact_curves(cli, server, monkeypatch, route):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-for-loopback")
    models = [part for name in ("faithful", "lossy", "copier") for part in ("-m", f"{route}/{name}")]
    ended = cli("run", write_seeds(2), *models, "--api-base", server.url, "--out", "run")

    assert server.count() == 3 * 2 * 20
    assert curve(cli, f"{route}/faithful") == curve(cli, f"{route}/faithful", "earned") == [1] * 10
    assert curve(cli, f"{route}/lossy") == pytest.approx([1 - trips / 20 for trips in range(1, 11)])
    assert curve(cli, f"{route}/lossy", "k") == list(range(2, 21, 2))
    assert curve(cli, f"{route}/copier") == [1] * 10
    assert curve(cli, f"{route}/copier", "earned") == curve(cli, f"{route}/copier", "compliance") == [0] * 10
    assert "50.0" in ended.out
    assert {each.headers.get("Authorization") for each in server.asked} == {
        "Bearer sk-only-for-loopback" if route == "openai" else None
    }


def test_one_skipped_edit_zeroes_the_earned_score_from_there_on(cli, server):
    def skips_the_second(asked):
        return fence("talk.srt", asked.files["talk.srt"]) if asked.number in (3, 4) else faithful(asked)

    server.models["m"] = skips_the_second
    cli("run", write_seeds(), "-m", "server/m", "-n", 4, "--api-base", server.url, "--out", "run")
    assert curve(cli, "server/m") == [1, 1, 1, 1]
    assert curve(cli, "server/m", "earned") == [1, 0, 0, 0]
    assert curve(cli, "server/m", "compliance") == pytest.approx([1, 1 / 2, 2 / 3, 3 / 4])


def test_the_copy_baseline_reconstructs_every_bundled_document_and_earns_nothing(cli):
    cli("run", "documents", "-m", "baseline/copy", "-n", 6, "--out", "run")
    assert curve(cli, "baseline/copy") == [1] * 6
    assert curve(cli, "baseline/copy", "compliance") == [0] * 6


def test_a_users_own_file_needs_nothing_else(cli):
    Path("My Talk.SRT").write_text(talk())
    cli("run", "My Talk.SRT", "-m", "baseline/copy", "-n", 6)
    assert roundtrip.load("runs/My Talk").steps["edit"].nunique() == 6


def test_distractors_are_shown_at_every_step_and_untouched_files_are_carried(cli, server):
    seed = write_seeds() / "talk0"
    (seed / "other.srt").write_text(talk("other"))
    (seed / "menu.txt").write_text("Soup of the day\n")
    settings = SEED_YAML.replace("files: [talk.srt]", "files: [talk.srt, other.srt]\ndistractors: [menu.txt]")
    (seed / "seed.yaml").write_text(settings + "    untouched: [other.srt]\n")
    server.models["m"] = lambda asked: faithful(asked) + fence("other.srt", "ruined\n") + fence("menu.txt", "ruined\n")

    cli("run", seed, "-m", "server/m", "-n", 3, "--api-base", server.url, "--out", "run")
    assert curve(cli, "server/m", "earned") == [1, 1, 1]
    assert {each.files["menu.txt"] for each in server.asked} == {"Soup of the day\n"}
    assert len({tuple(each.files) for each in server.asked}) > 1, "the files' order should vary"

    cli("run", seed, "-m", "server/m", "-n", 1, "--no-distractors", "--api-base", server.url, "--out", "bare")
    assert "menu.txt" not in server.asked[-1].prompt


def test_a_split_into_files_that_match_a_pattern_comes_back_whole(cli, server):
    seed = write_seeds() / "talk0"
    (seed / "seed.yaml").write_text(SEED_YAML.replace("outputs: [talk.srt]", "outputs: ['part-*.srt']"))

    def splits(asked):
        if not is_forward(asked):
            return fence("srt", edited("".join(text for _, text in sorted(asked.files.items())), False))
        first, cut, second = edited(asked.files["talk.srt"], True).partition("11\n")
        return fence("part-1.srt", first) + fence("part-2.srt", cut + second) + fence("notes.md", "Done.\n")

    server.models["m"] = splits
    cli("run", seed, "-m", "server/m", "-n", 2, "--api-base", server.url, "--out", "run")
    assert curve(cli, "server/m", "earned") == [1, 1]
    assert set(server.asked[1].files) == {"part-1.srt", "part-2.srt"}


def test_every_system_meets_one_schedule_of_full_cycles_and_a_longer_relay_begins_alike(cli):
    Path("talk.srt").write_text(talk())
    Path("two.yaml").write_text(
        "seeds: talk.srt\nsystems: [{model: baseline/copy, label: a}, {model: baseline/copy, label: b}]"
    )

    def edits(*flags, system="a"):
        cli("run", "two.yaml", *flags, "--out", out := f"run{''.join(map(str, flags))}")
        return roundtrip.load(out).steps.query("k % 2 == 1 and system == @system")["edit"].tolist()

    long = edits("-n", 12)
    assert edits("-n", 12, system="b") == long
    assert edits("-n", 3) == long[:3]
    assert len(set(long[:6])) == len(set(long[6:])) == 6
    assert edits("-n", 12, "--random-seed", 1) != long
    assert edits("-n", 3, "--edit", "to-webvtt") == ["to-webvtt"] * 3


def test_conditions_make_a_system_each_and_distractors_can_be_drawn(cli, server):
    write_seeds()
    Path("ablation.yaml").write_text(
        "seeds: [seeds]\nround_trips: 1\ntemperature: 0.5\nconditions:\n"
        "  - {label: plain}\n  - {label: crowded, distractor_tokens: 6000, temperature: 1}\n"
    )
    cli("run", "ablation.yaml", "-m", "server/faithful", "--api-base", server.url, "--out", "run")
    assert curve(cli, "server/faithful (plain)") == curve(cli, "server/faithful (crowded)") == [1]
    assert {(each.body["temperature"], len(each.files) > 1) for each in server.asked} == {(0.5, False), (1, True)}


def test_show_gives_each_prompt_as_it_was_sent_and_names_the_loss(cli, server):
    cli(
        "run",
        write_seeds(),
        "-m",
        "server/lossy",
        "-m",
        "server/faithful",
        "-n",
        2,
        "--api-base",
        server.url,
        "--out",
        "run",
    )
    overview = cli("show", "run").out
    assert "server/lossy on talk0" in overview
    assert "deleted 10.00" in overview
    step = cli("show", "run", "--step", 2, "--prompt").out
    assert [each for each in server.asked if each.model == "lossy"][1].prompt in step
    assert "Line 19 of the talk0" in step.partition("RS@2: 95.0")[2]
    assert "no seed 'talk7'" in cli.refused("show", "run", "--seed", "talk7")


def test_a_reply_cannot_steer_the_terminal(cli, server):
    server.models["m"] = lambda asked: fence("talk.srt", "\x1b[2J[bold]x[/nothing]\x1b]0;title\x07\n")
    cli("run", write_seeds(), "-m", "server/m", "-n", 1, "--api-base", server.url, "--out", "run")
    shown = cli("show", "run", "--step", 2).out
    assert "\x1b" not in shown
    assert "[bold]x[/nothing]" in shown


def test_the_api_works_inside_a_running_event_loop(cli, server):
    async def notebook_cell():
        return roundtrip.run(write_seeds(), "server/lossy", round_trips=2, api_base=server.url, progress=False)

    results = asyncio.run(notebook_cell())
    assert results.problems == ()
    assert results.curve()["score"].tolist() == pytest.approx([0.95, 0.9])
    assert len(roundtrip.load(results.folders[0]).steps) == 4
