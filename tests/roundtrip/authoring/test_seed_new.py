"""Seed folders from a user's own documents."""

import json
import re
from pathlib import Path

import pytest

import similarity
from roundtrip.api.seeds import new_seeds
from roundtrip.authoring.writing import write_seed
from roundtrip.library import bundled
from roundtrip.library.seeds import load_seed, seed_from_document
from tests.support.talk import talk

PROPOSAL = {
    "name": "by-minute",
    "forward": "Split the talk: one file for each minute, named minute-N.srt.",
    "inverse": "Merge the minute files into talk.srt, in order of time.",
    "outputs": ["minute-*.srt"],
    "checks": [{"min_files": 2}, {"pattern": "(a+)+$"}],
    "keeps_input": True,
}


@pytest.fixture
def document(cli):
    Path("talk.srt").write_text(talk(cues=40))
    return Path("talk.srt")


def test_a_new_seed_has_the_stock_edits_and_passes_its_check(cli, document):
    cli("seed", "new", document)
    seed = load_seed(Path("my-seeds/talk/seed.yaml"))
    assert (seed.files, seed.edits) == ({"talk.srt": talk(cues=40)}, seed_from_document(document).edits)
    assert "passed" in cli("seed", "check", "my-seeds", "--sample", 2).out


def test_every_stock_edit_is_written_as_it_reads(tmp_path):
    for name, file in bundled.seed_files().items():
        write_seed(tmp_path / name, seed := load_seed(file))
        assert load_seed(tmp_path / name / "seed.yaml").edits == seed.edits


def test_a_folder_gives_a_seed_for_each_file_or_one_for_all(cli):
    Path("mine").mkdir()
    for name, text in {"a.srt": talk(), "a.txt": "A note on tides.\n", "b.srt": talk("b"), ".hidden": ""}.items():
        Path("mine", name).write_text(text)
    assert sorted(new_seeds("mine", out="each", progress=False)["folder"]) == ["each/a-srt", "each/a-txt", "each/b"]
    cli("seed", "new", "mine/a.srt", "mine/b.srt", "--together", "--out", "both")
    assert list(load_seed(Path("both/seed.yaml")).files) == ["a.srt", "b.srt"]


def test_nothing_is_overwritten(cli, document):
    Path("taken").mkdir()
    Path("taken/talk.srt").write_text("mine")
    assert "other content" in cli.refused("seed", "new", document, "--out", "taken")
    cli("seed", "new", document)
    Path("my-seeds/talk/seed.yaml").write_text("mine")
    assert "exists already" in cli.refused("seed", "new", document)
    assert "holds seeds already" in cli.refused("seed", "new", ".")
    Path("other.srt").write_text(talk())
    assert "Kept my-seeds/talk" in cli("seed", "new", document, "other.srt").out
    assert Path("my-seeds/talk/seed.yaml").read_text() == Path("taken/talk.srt").read_text() == "mine"


def test_a_document_is_cut_between_records(cli, document):
    cli("seed", "new", document, "--tokens", 200, "--tokens", 400)
    for size in (200, 400):
        seed = load_seed(Path(f"my-seeds/talk-{size}/seed.yaml"))
        assert 0.85 * size < seed.tokens <= size
        assert {each.change for each in similarity.compare(similarity.read(document), seed.files).differences} == {
            "deleted"
        }
    assert "too few" in cli.refused("seed", "new", document, "--tokens", 5000)
    Path("tree.json").write_text(json.dumps({f"key {n}": n for n in range(200)}, indent=1))
    assert "cannot be cut" in cli.refused("seed", "new", "tree.json", "--tokens", 200)


def test_proposals_are_validated_labelled_and_paid_for_once(cli, document, server):
    unusable = [
        PROPOSAL,
        PROPOSAL | {"name": "b", "inverse": "Undo that."},
        PROPOSAL | {"name": "c", "outputs": "../x"},
    ]
    replies = ["I would rather not.", f"Sure!\n```json\n{json.dumps([PROPOSAL, *unusable, 7])}\n```"]
    server.models["m"] = lambda asked: replies[asked.number - 1]
    command = "seed", "new", document, "-m", "server/m", "--api-base", server.url
    assert "Nothing was sent" in cli(*command, "--dry-run").out
    assert cli(*command, "--out", "first").err.count("dropped") == 4
    cli(*command, "--out", "second")

    edit = load_seed(Path("second/seed.yaml")).edits[-1]
    assert (edit.name, edit.keeps_input, [check.min_files for check in edit.checks]) == ("by-minute", False, [2])
    assert "# Model-written, by 'server/m'." in Path("second/seed.yaml").read_text()
    assert server.count() == 2
    assert server.asked[0].files == {"talk.srt": document.read_text()}


def test_a_model_with_no_usable_proposal_leaves_no_seed(cli, document, server):
    server.models["m"] = lambda asked: "[{"
    ended = cli("seed", "new", document, "-m", "server/m", "--api-base", server.url, expect=1)
    assert "no usable edit in 3 tries" in ended.err
    assert not Path("my-seeds").exists()


def test_a_proposal_gets_its_measure_as_literal_text_and_is_dropped_if_markers_beat_it(cli, server, document):
    delay = {"name": "late", "forward": "Delay every cue by an hour.", "inverse": "Advance every cue by an hour."}
    proposed = [delay | {"measure": {"old_form": "--> 00:<n>:"}}, delay | {"name": "unmeasured"}]
    server.models["m"] = lambda asked: json.dumps(proposed)
    assert "dropped proposal 2" in cli("seed", "new", document, "-m", "server/m", "--api-base", server.url).err
    edit = load_seed(Path("my-seeds/talk/seed.yaml")).edits[-1]
    assert (edit.name, len(re.findall(edit.measures[0].old_form, document.read_text()))) == ("late", 40)
