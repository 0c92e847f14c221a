"""DELEGATE-52's environments as seeds."""

import base64
import json
from pathlib import Path

import pytest

from roundtrip.delegate52.seeds import read_delegate52
from roundtrip.relay.experiment import Experiment
from similarity import InputError
from tests.support.delegate52 import environment, logged_relay, unpack, write_lines
from tests.support.samples import sample
from tests.support.talk import talk

BINARY = "base64:" + base64.b64encode(b"\xff\xfe\x00").decode()


@pytest.fixture
def read(tmp_path):
    return lambda *rows, **settings: read_delegate52(write_lines(tmp_path / "d.jsonl", *rows), Experiment(**settings))


def test_its_own_export_is_read():
    first, second = read_delegate52(sample("delegate52/delegate52.jsonl"), Experiment())
    assert (first.name, second.name, first.domain) == ("subtitles1", "subtitles2", "subtitles")
    assert (list(first.files), first.distractors) == (["talk.srt"], {"notes.md": "Notes on the tides.\n"})
    assert [(edit.name, edit.outputs, edit.imported) for edit in first.edits] == [("late", ("*.srt",), True)]


def test_a_relay_shows_the_distractors_and_never_its_tests(cli, server):
    row = environment(files={"testing.py": "open('ran', 'w')\n", "basic_state/old/talk.srt": "an old take"})
    cli("run", unpack("all", row), "-m", "server/lossy", "-n", 2, "--api-base", server.url, "--out", "run")
    curve = cli("compare", "run", "--format", "json").json["curve"]
    assert [point["earned"] for point in curve] == pytest.approx([0.95, 0.9])
    assert {tuple(sorted(asked.files)) for asked in server.asked} == {("notes.md", "talk.srt")}
    assert not list(Path().rglob("ran"))


def test_a_folder_gives_the_same_seeds_as_its_export(read, tmp_path):
    rows = environment(), environment("subtitles2", {"basic_state/talk.srt": talk().replace("\n", "\r\n")})
    folder = unpack(tmp_path / "all", *rows)
    (folder / "subtitles1/basic_state/talk.bak.srt").write_text("skipped by its exporter")
    assert read_delegate52(folder, Experiment()) == read(*rows)
    assert read_delegate52(folder / "subtitles2", Experiment()) == read(rows[1])


def test_other_json_is_left_to_other_readers(tmp_path):
    file = write_lines(tmp_path / "sample.json", {"sample_id": 1, "states": ["Ohio"]})
    assert [read_delegate52(each, Experiment()) for each in (file, tmp_path, "quickstart")] == [None] * 3


def test_a_log_is_pointed_to_import(read):
    with pytest.raises(InputError, match="roundtrip import"):
        read(*logged_relay("a", 2))


def test_selection_comes_before_parsing(read, caplog):
    rows = environment("json1", {"basic_state/talk.srt": "{"}), environment(), environment("subtitles2"), {"files": 1}
    assert [seed.name for seed in read(*rows, only="subtitles", limit=1)] == ["subtitles1"]
    assert caplog.messages == []
    with pytest.raises(InputError, match=r"--only chess.*includes json1"):
        read(*rows, only="chess")


def test_unusable_environments_are_named_and_the_rest_run(cli):
    rows = [
        environment("json1", {"basic_state/talk.srt": "{"}),
        environment("subtitles2", {"basic_state/talk.srt": BINARY}),
        environment("audio1"),
        environment("subtitles3", metadata={}),
        environment(),
    ]
    ended = cli.spawned("run", write_lines("d.jsonl", *rows), "-m", "baseline/copy", "--dry-run")
    for said in ("json1: talk.srt does not parse", "subtitles2: talk.srt is not UTF-8", "audio1: Unknown domain"):
        assert f"Left out {said}" in ended.err
    assert "d.jsonl, line 4: 'start_state' is missing" in ended.err
    assert "1 of 5 environments" in ended.err


def test_base64_is_decoded_and_never_shown(read, caplog):
    files = {
        "basic_state/talk.srt": "base64:" + base64.b64encode(talk("café").encode()).decode(),
        "distractor_context/logo.png": BINARY,
        "distractor_context/notes.md": "base64: how it works\n",
    }
    [seed] = read(environment(files=files))
    assert (seed.files, seed.distractors) == ({"talk.srt": talk("café")}, {"notes.md": "base64: how it works\n"})
    assert "logo.png" in caplog.text


@pytest.mark.parametrize("path", ["../x.srt", "basic_state/../../x.srt", "/x.srt", "..\\x.srt", "C:x.srt"])
def test_a_path_cannot_leave_its_folder(read, path):
    for row in (environment(files={path: "x"}), environment(outputs=[path]), environment(sample_id=path)):
        with pytest.raises(InputError, match="leaves the environment's folder"):
            read(row)


def test_an_unpacked_environment_cannot_reach_outside(tmp_path):
    first, second = environment(), environment("subtitles2")
    first["states"][0]["solution_folder"] = "../subtitles2/basic_state"
    folder = unpack(tmp_path / "all", first, second)
    (tmp_path / "private.md").write_text("private")
    (folder / "subtitles2/distractor_context/link.md").symlink_to(tmp_path / "private.md")
    for name in ("subtitles1", "subtitles2"):
        with pytest.raises(InputError, match="leaves the environment's folder"):
            read_delegate52(folder / name, Experiment())


@pytest.mark.parametrize(
    ("context", "outputs", "scored", "shown"),
    [
        (["talk.srt"], ["*.srt"], ["talk.srt"], ["notes.md", "more.srt"]),
        ({"talk.srt": "the talk"}, ["more.srt", "notes.md"], ["more.srt", "talk.srt"], []),
        (["[mt]*.srt"], ["all.vtt"], ["more.srt", "talk.srt"], ["notes.md"]),
        (["restored.srt"], ["all.vtt"], ["more.srt", "talk.srt"], ["notes.md"]),
    ],
)
def test_only_files_that_a_state_asks_for_are_scored(read, context, outputs, scored, shown):
    [seed] = read(environment(files={"basic_state/more.srt": talk("more")}, context=context, outputs=outputs))
    assert (list(seed.files), list(seed.distractors)) == (scored, shown)


def test_prompts_are_kept_word_for_word_and_the_first_of_a_target_wins(read, caplog):
    row = environment()
    prompts = [("late", "Name it {file}."), ("late", "Never used."), ("nowhere", "No way back.")]
    row["states"][0]["prompts"] = [{"target_state": state, "prompt": prompt} for state, prompt in prompts]
    assert [edit.forward for edit in read(row)[0].edits] == ["Name it {file}."]
    assert "'nowhere' is left out" in caplog.text


def test_a_damaged_data_set_names_its_line(cli):
    Path("d.jsonl").write_text(json.dumps(environment()) + "\n{oops\n")
    assert "d.jsonl, line 2: not valid JSON" in cli.refused("run", "d.jsonl", "-m", "baseline/copy")


def tagged(tags):
    row = environment()
    row["states"][1]["semantic_operations"] = tags
    return row


@pytest.mark.parametrize(
    ("tags", "operations"),
    [(["Split_&_Merge", "split and merge", "sorting"], ("split and merge", "sorting")), (None, ()), ([{"a": 1}], ())],
)
def test_operation_tags_are_read_in_our_spelling(read, tags, operations):
    assert read(tagged(tags))[0].edits[0].operations == operations


def test_a_run_that_began_without_the_tags_continues(cli):
    for row, out in ((environment(), "old"), (tagged(["sorting"]), "old"), (tagged(["sorting"]), "new")):
        cli("run", write_lines("d.jsonl", row), "-m", "baseline/copy", "-n", 1, "--out", out)
    assert "sorting" in cli("compare", "new", "--by", "operation").out
