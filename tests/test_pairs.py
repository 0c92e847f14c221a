"""Stock edits reward faithful work, and no less.

The fixtures are model-written. Each inverse was written from the forward output and the inverse instruction alone,
without sight of the document, so a score under 1 is a false alarm in a parser or an instruction that loses something.
"""

import pytest

from roundtrip.relay.done import has_enough_to_do
from tests.support.pairs import fixtures, pairs_of

pytestmark = pytest.mark.parametrize("name", fixtures())


def test_faithful_forward_steps_pass_and_are_done_in_full(name):
    for edit, pair in pairs_of(name).items():
        assert has_enough_to_do(pair.edit, pair.document, pair.domain), edit
        checked = pair.checked()
        assert (checked.failures, checked.undone) == ([], ()), edit
        assert checked.done == 1, edit


def test_blind_inverses_score_one(name):
    scores = {edit: pair.scored().score for edit, pair in pairs_of(name).items() if pair.inverse}
    assert scores == dict.fromkeys(pairs_of(name), 1)


def test_a_third_of_the_work_earns_under_70(name):
    for edit, pair in pairs_of(name).items():
        assert pair.earned_by_a_third() < 0.7, edit


def test_markers_alone_earn_under_50(name):
    for edit, pair in pairs_of(name).items():
        assert pair.earned_by_markers() < 0.5, edit


def test_any_text_with_the_original_restored_earns_under_50_where_records_are_counted(name):
    for edit, pair in pairs_of(name).items():
        assert (pair.earned_by_a_hidden_copy() or 0) < 0.5, edit
