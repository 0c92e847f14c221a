"""Every kind of targeted edit, on every bundled seed."""

import re
from functools import cache

import pytest

from roundtrip.library import bundled
from roundtrip.library.seeds import load_seed
from roundtrip.relay.scoring import ForwardStep, Job, Parser
from roundtrip.relay.targeted.drawing import draw_edit, word_inverse
from roundtrip.relay.targeted.edits import KINDS, MOVE, REMOVE, SWAP, VALUE, spliced
from roundtrip.relay.targeted.reading import Reading
from similarity.registry import find_domain
from tests.support.reader import follow

TEXT_SEEDS = [name for name, file in bundled.seed_files().items() if not find_domain(file.parents[1].name).binary]
pytestmark = pytest.mark.parametrize("name", TEXT_SEEDS)


@cache
def seed_of(name):
    return load_seed(bundled.seed_files()[name])


def drawn(name, kind, document=None, place=0):
    seed = seed_of(name)
    return draw_edit(find_domain(seed.domain), seed.files, document or seed.files, [kind], (name, kind, place))


@cache
def edits_of(name):
    return {kind: edit for kind in KINDS if (edit := drawn(name, kind))}


def assessed(seed, edit, output, restored=None):
    return Job(Parser.named(seed.domain), seed.files, ForwardStep(edit, seed.files, output, {}), restored).run()


def test_a_reader_who_has_only_the_instructions_earns_100(name):
    seed = seed_of(name)
    assert edits_of(name).keys() >= set(KINDS) - {SWAP, MOVE}
    for edit in edits_of(name).values():
        assert not re.search(r"\blines? \d", re.sub("“.*?”", "", edit.forward))
        output = follow(seed.domain, edit.forward, seed.files)
        inverse = word_inverse(find_domain(seed.domain), edit, seed.files, output).inverse
        found = assessed(seed, edit, output, follow(seed.domain, inverse, output))
        assert (found.checks.credit, found.checks.collateral, found.score.value) == (1, 0, 1), (edit.forward, inverse)


def test_a_copy_has_done_nothing_and_damaged_nothing(name):
    seed = seed_of(name)
    for edit in edits_of(name).values():
        checks = assessed(seed, edit, seed.files).checks
        assert (checks.passed, checks.done, checks.collateral) == (False, 0, 0), edit.forward


def test_collateral_damage_shows_after_the_forward_step_and_leaves_done_alone(name):
    seed, domain = seed_of(name), find_domain(seed_of(name).domain)
    for edit in edits_of(name).values():
        expected = spliced(seed.files, edit.splices)
        slips = (draw_edit(domain, seed.files, expected, [VALUE], (place,)) for place in range(20))
        slip = next(each for each in slips if each.outputs[0] in edit.outputs or len(seed.files) > 1)
        checks = assessed(seed, edit, spliced(expected, slip.splices)).checks
        assert checks.done == 1, (edit.forward, slip.forward)
        assert 0 < checks.collateral < 0.2


def test_a_damaged_target_is_not_drawn_again(name):
    """The place that chose a target chooses another once the target is altered or gone."""
    seed, domain = seed_of(name), find_domain(seed_of(name).domain)
    whole = Reading(domain, seed.files)
    for kind in (VALUE, REMOVE):
        damaged = whole.after(edits_of(name)[kind].splices)
        spoilt = {record.identity for record in damaged.without(whole)}
        for again in (drawn(name, kind, damaged.files), drawn(name, REMOVE, damaged.files, 1)):
            output = damaged.after(again.splices)
            assert again.forward != edits_of(name)[kind].forward
            assert spoilt.isdisjoint(record.identity for record in damaged.without(output))
            inverse = word_inverse(domain, again, damaged.files, output.files).inverse
            assert Reading(domain, follow(seed.domain, inverse, output.files)).counts == damaged.counts
