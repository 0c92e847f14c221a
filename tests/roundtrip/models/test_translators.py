"""Dedicated translation models, through the real library. Their weights are random, so only the form is tested."""

import io
import json
from pathlib import Path

import pytest

from roundtrip.models import generation
from roundtrip.models.failures import CallError
from roundtrip.models.messages import Message, Request, Translation
from roundtrip.models.spec import ModelSpec
from similarity.languages import language_name
from tests.support.prose import SENTENCES

transformers = pytest.importorskip("transformers")
sentencepiece = pytest.importorskip("sentencepiece")

pytestmark = pytest.mark.filterwarnings("ignore:Recommended")

TEXT = "The bus has gone."
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
SIZES = {"d_model": 8, "max_position_embeddings": 64, "pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 2}
SIZES |= {f"{side}_{key}": 1 for side in ("encoder", "decoder") for key in ("layers", "attention_heads", "ffn_dim")}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder, trained = tmp_path_factory.mktemp("models"), io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(SENTENCES), model_writer=trained, vocab_size=100, minloglevel=2
    )
    spm = folder / "spm"
    spm.write_bytes(trained.getvalue())
    pieces = SPECIAL + [sentencepiece.SentencePieceProcessor(str(spm)).id_to_piece(n) for n in range(3, 100)]

    def numbered(*more):
        return {piece: number for number, piece in enumerate([*pieces, *more])}

    def written(*more):
        (folder / "vocab").write_text(json.dumps(numbered(*more)))
        return str(folder / "vocab")

    def marian(target, *codes):
        return transformers.MarianTokenizer(str(spm), str(spm), written(*codes), source_lang="en", target_lang=target)

    # Before version 5, transformers builds every tokenizer from a SentencePiece file.
    from_file = [str(spm)] * transformers.__version__.startswith("4.")
    unigrams = [(piece, 0.0) for piece in ["<unk>", *pieces[1:]]]
    made = {
        "marian": ("Marian", marian("de")),
        "marian-many": ("Marian", marian("mul", ">>deu<<", ">>cmn_Hans<<", ">>cmn_Hant<<")),
        "m2m": ("M2M100", transformers.M2M100Tokenizer(written(), str(spm))),
        "nllb": ("M2M100", transformers.NllbTokenizer(*from_file or (numbered(), []))),
        "mbart": ("MBart", transformers.MBart50Tokenizer(*from_file or [unigrams])),
    }
    transformers.set_seed(0)
    for name, (family, tokenizer) in made.items():
        config = getattr(transformers, f"{family}Config")(vocab_size=400, **SIZES)
        model = transformers.AutoModelForSeq2SeqLM.from_config(config)
        model.generation_config.suppress_tokens = list(range(len(tokenizer) + 100 * (name == "m2m"), 400))
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return {name: ModelSpec(model=f"hf/{folder / name}", max_tokens=5) for name in made}


def form(spec, source, target):
    return generation.find_translator(spec).form(Translation(TEXT, source, target))


@pytest.mark.parametrize(
    ("name", "english", "german", "french"),
    [
        ("nllb", "eng_Latn", "deu_Latn", "fra_Latn"),
        ("m2m", "__en__", "__de__", "__fr__"),
        ("mbart", "en_XX", "de_DE", "fr_XX"),
    ],
)
def test_each_text_of_a_mixed_batch_gets_its_own_language_tokens(models, monkeypatch, name, english, german, french):
    loaded, seen = generation._load(models[name].name), []
    real, token = loaded.model.generate, loaded.tokenizer.convert_ids_to_tokens

    def watched(**arguments):
        output = real(**arguments)
        seen.extend((token(int(a[0])), token(int(b[1]))) for a, b in zip(arguments["input_ids"], output, strict=True))
        return output

    monkeypatch.setattr(loaded.model, "generate", watched)
    hops = [("English", "German"), ("German", "French"), ("French", "German")]
    requests = [Request((Message("user", (TEXT,)),), translation=Translation(TEXT, *hop)) for hop in hops]

    replies = generation.generate(models[name], requests)

    assert sorted(seen) == sorted([(english, german), (german, french), (french, german)])
    assert not any(reply.text.startswith((german, french)) for reply in replies)


@pytest.mark.parametrize(
    ("name", "language", "token"),
    [
        ("nllb", "Chinese", "zho_Hans"),
        ("nllb", "Traditional Chinese", "zho_Hant"),
        ("nllb", "Arabic", "arb_Arab"),
        ("nllb", "Persian", "pes_Arab"),
        ("nllb", "Dari", "prs_Arab"),
        ("nllb", language_name("prs_Arab"), "prs_Arab"),
        ("nllb", "Twi", "twi_Latn"),
        ("nllb", language_name("twi_Latn"), "twi_Latn"),
        ("nllb", "Akan", "aka_Latn"),
        ("m2m", "Dari", "__fa__"),
        ("nllb", "Norwegian", "nob_Latn"),
        ("nllb", "Brazilian Portuguese", "por_Latn"),
        ("nllb", "ajp_Arab", "ajp_Arab"),
        ("m2m", "Filipino", "__tl__"),
        ("mbart", "Simplified Chinese", "zh_CN"),
    ],
)
def test_a_language_finds_the_models_own_code(models, name, language, token):
    assert form(models[name], "English", language).first_token == token


def test_marian_gets_the_bare_text_or_its_target_code(models):
    assert form(models["marian"], "English", "German").prefix == ""
    assert form(models["marian-many"], "English", "German").prefix == ">>deu<< "
    assert form(models["marian-many"], "English", "Traditional Chinese").prefix == ">>cmn_Hant<< "


@pytest.mark.parametrize("name", ["nllb", "m2m", "mbart", "marian-many"])
def test_a_language_that_the_model_lacks_is_an_error_and_not_damage(models, name):
    with pytest.raises(CallError, match="no code for Klingon"):
        form(models[name], "English", "Klingon")


def test_a_one_way_model_needs_another_for_the_way_back(cli, models):
    Path("s.txt").write_text(TEXT)
    run = ("run", "s.txt", "-m", models["marian"].model, "-n", 1, "--max-tokens", 5)
    assert "--inverse-model" in cli(*run, "--pivot", "de", "--out", "a", expect=1).err
    assert "can only translate" in cli(*run, "--out", "b", expect=1).err
    cli(*run, "--pivot", "de", "--inverse-model", models["nllb"].model, "--out", "c")


def test_the_first_t5_gets_the_prefix_that_it_was_trained_on():
    spec = ModelSpec(model="hf/google-t5/t5-small", max_tokens=20)
    prefix = form(spec, "English", "German").prefix
    assert prefix == "translate English to German: "
    assert generation.generate(spec, [Request.of(prefix, "The house is old.")])[0].text == "Das Haus ist alt."
