from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics.chrf import CHRF

from similarity.chrf import chrf

TEXT = st.text("ab c\n\u00a0é語", max_size=14)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(TEXT, TEXT, TEXT, TEXT)
def test_it_is_sacrebleus_figure_to_the_last_bit(beginning, old, new, ending):
    reference, hypothesis = beginning + old + ending, beginning + new + ending
    assert chrf(reference, hypothesis) == CHRF().sentence_score(hypothesis, [reference]).score
