"""With the real multilingual model."""

import pytest

from similarity import InputError, Pair
from similarity.metrics import embedding
from similarity.metrics.registry import find_metric
from tests.support.prose import PARAGRAPHS, SENTENCES

pytest.importorskip("sentence_transformers")

METRIC = find_metric("embedding")


def test_a_short_text_gets_the_models_own_cosine_across_languages():
    original = "The museum is closed on Mondays."
    candidates = ["Das Museum ist montags geschlossen.", "博物馆周一闭馆。", SENTENCES[1]]
    model = embedding._load(METRIC.model)
    expected = model.similarity(model.encode([original]), model.encode(candidates))[0].tolist()

    values = METRIC.measure([Pair(original, each) for each in candidates])

    assert values == pytest.approx(expected, abs=1e-4)
    assert min(values[:2]) > 0.7
    assert values[2] < 0.3


def test_damage_past_the_models_limit_counts():
    whole, opening = "\n\n".join(PARAGRAPHS), "\n\n".join(PARAGRAPHS[:-1])
    run_on = " ".join(SENTENCES[:12]).replace(".", ",").lower()
    pairs = [(whole, whole), (whole, opening), (whole, f"{opening}\n\n{SENTENCES[0]}"), (whole, "")]
    pairs.append((run_on, run_on[:-200] + "and then the bananas were painted blue " * 5))

    same, cut, replaced, empty, late = METRIC.measure([Pair(*each) for each in pairs])

    assert (same, empty) == (1, 0)
    assert cut == pytest.approx(len(opening) / len(whole), abs=0.02)
    assert replaced < 0.85
    assert late < 0.95


def test_a_folder_that_holds_no_model_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="Cannot load"):
        find_metric(f"embedding:{tmp_path / 'absent'}").measure([Pair("a", "b")])
