"""hf/ models, with real weights."""

import json
from pathlib import Path

import pytest

from roundtrip.editors.rewrite import translation_request
from roundtrip.models import generation
from roundtrip.models.failures import ContextOverflow
from roundtrip.models.local import LocalModel
from roundtrip.models.messages import Request
from roundtrip.models.spec import ModelSpec
from similarity import InputError

pytest.importorskip("transformers")

FLAN, CHAT = "hf/google/flan-t5-small", "hf/HuggingFaceTB/SmolLM2-135M-Instruct"


def generate(model, *prompts, **settings):
    return generation.generate(ModelSpec(model=model, **settings), [Request.of(prompt) for prompt in prompts])


def test_a_relay_runs_in_batches_on_a_sequence_to_sequence_model(cli, monkeypatch):
    batches, real = [], generation.generate
    monkeypatch.setattr(generation, "generate", lambda spec, asked: batches.append(asked) or real(spec, asked))
    Path("s.txt").write_text("The house is very old and very beautiful.\nThe children are playing in the garden.\n")

    cli("run", "s.txt", "--as", "sentences", "--pivot", "de", "-m", FLAN, "-n", 1, "--max-tokens", 30)

    assert [len(batch) for batch in batches] == [2, 2]
    assert batches[0][0].messages[0].text == "Translate English to German: The house is very old and very beautiful."
    assert "Haus" in batches[1][0].messages[0].text
    [row] = cli("compare", "runs/s", "--format", "json").json["curve"]
    assert row["compliance"] == 1
    assert row["score"] > 0.4


@pytest.mark.parametrize(("model", "is_fenced"), [(FLAN, False), (CHAT, True)])
def test_only_a_chat_model_gets_plain_text_in_a_fence(cli, model, is_fenced):
    Path("note").mkdir()
    Path("note/a.txt").write_text("The house is very old.\n")
    Path("note/seed.yaml").write_text("files: [a.txt]\nedits: [{name: loud, forward: Shout it., inverse: Say it.}]\n")
    cli("run", "note", "-m", model, "-n", 1, "--max-tokens", 2, "--out", "run")
    assert ("```text" in cli("show", "run", "--step", 1, "--prompt").out) == is_fenced


def test_a_chat_model_gets_its_template_and_gives_only_its_answer():
    [reply] = generate(CHAT, "What is the capital of France?", max_tokens=20)
    assert (reply.text, reply.finish) == ("The capital of France is Paris.", "stop")
    assert reply.input_tokens > 20
    assert reply.output_tokens < 20


@pytest.mark.parametrize("model", [FLAN, CHAT])
def test_a_batch_gives_what_single_calls_give(model):
    prompts = ["Name a colour.", "Translate English to French: The old bridge is closed for the whole of the winter."]
    singly = [generate(model, prompt, max_tokens=8)[0] for prompt in prompts]
    assert generate(model, *prompts, max_tokens=8) == singly
    assert singly[0].text != singly[1].text


@pytest.mark.parametrize("model", [FLAN, CHAT])
def test_a_cut_reply_is_labelled_and_an_overlong_prompt_fails_alone(model):
    cut, overlong = generate(
        model, "Translate English to German: The old bridge is closed.", "a b " * 5000, max_tokens=3
    )
    assert (cut.finish, cut.output_tokens, cut.max_tokens) == ("truncated", 3, 3)
    assert isinstance(overlong, ContextOverflow)


def test_a_chat_model_is_sent_a_translation_as_it_is():
    model, request = LocalModel(ModelSpec(model=CHAT)), translation_request("Hello.", "English", "German")
    model._translator = generation.find_translator(model.spec)
    assert model.adapt(request) is request


@pytest.mark.parametrize("name", ["./absent", "./empty"])
def test_a_folder_without_a_model_is_refused_before_the_run(cli, name):
    Path("empty").mkdir()
    assert f"Cannot load hf/{name}" in cli.refused("run", "quickstart", "-m", f"hf/{name}", "--out", "run")
    assert not Path("run").exists()


def test_a_models_own_code_is_never_run(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="needs its own code"):
        generation.find_translator(ModelSpec(model=f"hf/{tmp_path}"))
    assert not (tmp_path / "ran").exists()
    with pytest.raises(InputError, match="remove 'trust_remote_code'"):
        generation.find_translator(ModelSpec(model=FLAN, params={"trust_remote_code": True}))
