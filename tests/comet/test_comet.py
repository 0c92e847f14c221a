"""COMET through the real library, in its own environment: `make test-comet`."""

from pathlib import Path

import pytest

from similarity import InputError, Pair
from similarity.metrics import comet as ours
from similarity.metrics.registry import find_metric
from tests.support.prose import SENTENCES

pytestmark = pytest.mark.filterwarnings("ignore")

SEED, PIVOT, BACK = SENTENCES[1], "Lassen Sie den Teig an einem warmen Ort gehen.", "Let the dough rise in the warm."


def library_score(folder, **sample):
    from comet import load_from_checkpoint

    model = load_from_checkpoint(folder / "checkpoints" / "model.ckpt")
    return pytest.approx(model.predict([sample], gpus=0, progress_bar=False).scores[0], abs=1e-6)


@pytest.fixture
def predicted(monkeypatch):
    samples, real = [], ours._predict

    def watched(model, keys, segments):
        samples.extend(dict(zip(keys, each, strict=True)) for each in segments)
        return real(model, keys, segments)

    monkeypatch.setattr(ours, "_predict", watched)
    return samples


def test_in_a_relay_the_source_is_the_pivot_text_and_the_reference_is_the_seed(cli, server, checkpoints):
    server.models["m"] = lambda asked: PIVOT if "to German" in asked.prompt else BACK
    Path("s.txt").write_text(SEED)
    names = f"comet:{checkpoints['regression']}", f"comet-qe:{checkpoints['referenceless']}"
    run = ("run", "s.txt", "--pivot", "de", "-n", 1, "-m", "server/m", "--api-base", server.url, "--out", "run")

    ended = cli.spawned(*run, "--metric", names[0], "--metric", names[1])

    scores = {row["metric"]: row["score"] for row in cli("compare", "run", "--format", "json").json["curve"]}
    assert scores[names[0]] == library_score(checkpoints["regression"], src=PIVOT, mt=BACK, ref=SEED)
    assert scores[names[1]] == library_score(checkpoints["referenceless"], src=PIVOT, mt=BACK)
    assert not [noise for noise in ("GPU", "Warning", "Lightning", "frozen") if noise in ended.err]


def test_score_takes_a_source_or_else_the_original(cli, checkpoints):
    for name, text in {"a.txt": SEED, "b.txt": BACK, "c.txt": PIVOT}.items():
        Path(name).write_text(text)
    score = ("score", "a.txt", "b.txt", "--json", "--metric", f"comet-qe:{checkpoints['unified']}")
    for flags, source in ((("--source", "c.txt"), PIVOT), ((), SEED)):
        [opinion] = cli(*score, *flags).json["metrics"]
        assert opinion["value"] == library_score(checkpoints["unified"], src=source, mt=BACK)


def test_a_long_text_is_scored_sentence_by_sentence_with_its_own_source(checkpoints, predicted):
    sources = [f"Dies ist der Satz Nummer {number} des Textes." for number in range(len(SENTENCES))]
    kept = [*SENTENCES[1:-1], BACK]
    pair = Pair(" ".join(SENTENCES), " ".join(kept), source=" ".join(sources[1:]))

    find_metric(f"comet:{checkpoints['regression']}").measure([pair])

    triples = zip(SENTENCES[1:], kept, sources[1:], strict=True)
    assert predicted == [{"ref": ref, "mt": mt, "src": src} for ref, mt, src in triples]


def test_nothing_is_cut_off_where_the_sentences_do_not_pair_up(checkpoints, predicted):
    source, candidate = " ".join([PIVOT] * 20 + ["Ende."]), " ".join(SENTENCES)
    find_metric(f"comet-qe:{checkpoints['unified']}").measure([Pair("unused", candidate, source=source)])

    tokenizer = ours._load(str(checkpoints["unified"])).encoder.tokenizer
    assert " ".join(each["mt"] for each in predicted) == candidate
    assert max(len(tokenizer(each["mt"], each["src"]).input_ids) for each in predicted) <= 510


def test_an_empty_document_scores_nought(checkpoints):
    assert find_metric(f"comet:{checkpoints['regression']}").measure([Pair(SEED, "", source="")]) == [0]


def test_an_unsuitable_model_is_explained(checkpoints, tmp_path):
    with pytest.raises(InputError, match="needs a reference"):
        find_metric(f"comet-qe:{checkpoints['regression']}").measure([Pair(SEED, BACK)])
    with pytest.raises(InputError, match="Cannot load"):
        find_metric(f"comet:{tmp_path}").measure([Pair(SEED, BACK)])
