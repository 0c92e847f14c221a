from roundtrip.library import bundled
from roundtrip.library.edits import matches
from roundtrip.library.seeds import load_seed
from roundtrip.models.messages import estimate_tokens
from roundtrip.relay.distractors import draw_distractors
from tests.support.talk import write_seeds


def test_distractors_fill_their_budget_and_never_pass_for_the_document():
    for name in ("harbour-bakery", "ferry-booking-config", "the-tuner"):
        seed = load_seed(bundled.seed_files()[name])
        drawn = draw_distractors(seed, 10_000, 0)
        assert 8_500 < estimate_tokens(*drawn.values()) <= 10_005
        own = [*seed.files, *(output for edit in seed.edits for output in edit.outputs)]
        assert not [file for file in drawn for each in own if matches(file.lower(), each.lower())]
        assert drawn == draw_distractors(seed, 10_000, 0) != draw_distractors(seed, 10_000, 1)


def test_the_ablation_shows_them_to_only_one_of_its_systems(cli, server):
    flags = "--only", "talk0", "-n", 1, "--api-base", server.url
    cli("run", "distractors", write_seeds(), "-m", "server/faithful", *flags)
    assert sorted(len(asked.files) > 1 for asked in server.asked) == [False, False, True, True]
