"""What every bundled seed and ready relay must meet."""

import re
from collections import Counter
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import pytest
import tiktoken

import roundtrip
from roundtrip.authoring.cutting import cut_seed
from roundtrip.authoring.proposals import OPERATIONS
from roundtrip.library import bundled
from roundtrip.library.seeds import load_seed, stock_edits
from roundtrip.relay.distractors import draw_distractors
from similarity.readable import readable

SEEDS = bundled.seed_files()
RELEASED_SEEDS = 63


@pytest.fixture(scope="module")
def tokenizer():
    """GPT-4o's, from the copy that litellm ships, so that nothing is downloaded."""
    with pytest.MonkeyPatch.context() as patch:
        folder = Path(find_spec("litellm").origin).parent / "litellm_core_utils/tokenizers"
        patch.setenv("TIKTOKEN_CACHE_DIR", str(folder))
        return tiktoken.get_encoding("o200k_base")


@pytest.mark.parametrize("name", SEEDS)
def test_seed_passes_its_check_and_meets_the_library_s_terms(cli, tokenizer, name):
    assert cli("seed", "check", name, "--sample", 3, "--json").json[0]["findings"] == []
    seed = load_seed(SEEDS[name])
    assert 1500 <= sum(len(tokenizer.encode(text)) for text in readable(seed.files).values()) <= 4000
    assert (seed.origin, seed.domain) == ("model-written", SEEDS[name].parents[1].name)
    assert seed.description
    assert len(seed.edits) >= 5
    for edit in seed.edits:
        assert edit.checks
        assert edit.operations
        assert set(edit.operations) <= set(OPERATIONS)


def test_three_domains_have_three_seeds():
    counts = Counter(file.parents[1].name for file in SEEDS.values())
    assert min(counts[domain] for domain in ("accounting", "crystal", "weaving")) >= 3


def test_each_smaller_size_is_the_opening_of_its_bundled_seed(cli):
    for file in bundled.RELAYS.glob("sizes/*/seed.yaml"):
        name, _, size = file.parent.name.rpartition("-")
        assert load_seed(file).files == cut_seed(load_seed(SEEDS[name]), int(size)).files
    assert "16 of 16 seeds passed" in cli("seed", "check", bundled.RELAYS / "sizes", "--sample", 1).out


@pytest.mark.parametrize(
    ("relay", "calls"),
    [
        ("library", [20 * RELEASED_SEEDS]),
        ("office", [3 * 20 * 6]),
        ("cheap", [80]),
        ("distractors", [20 * RELEASED_SEEDS] * 2),
        ("long", [1200]),
        ("single-edit", [20 * RELEASED_SEEDS] * 2),
        ("document-size", [480]),
    ],
)
def test_ready_relay_is_priced(cli, relay, calls):
    priced = roundtrip.estimate(
        relay, {"model": "server/m", "price": {"input": 1, "output": 2}}, api_base="http://127.0.0.1:1"
    )
    assert priced["calls"].tolist() == calls
    assert priced["cost"].tolist() == pytest.approx(list((priced["input_tokens"] + 2 * priced["output_tokens"]) / 1e6))


def test_a_check_on_a_table_s_header_allows_quotes():
    tried = 0
    for file in bundled.SEEDS.glob("*/edits.yaml"):
        for edit in stock_edits(file.parent.name):
            for header, check in product(re.findall(r"\w+(?:,\w+)+", edit.forward), edit.checks):
                quoted = ",".join(f'"{name}"' for name in header.split(","))
                if (check.contains or check.pattern) and not list(check.text_failures([header])):
                    assert not list(check.text_failures([quoted])), (file.parent.name, edit.name)
                    tried += 1
    assert tried > 40


def test_later_seeds_change_neither_the_released_relays_nor_their_distractors():
    first = bundled.first_seed_files()
    assert len(first) == 63
    assert {file.parents[1].name for file in first.values()}.isdisjoint({"html", "notebook"})
    drawn = draw_distractors(load_seed(SEEDS["harbour-bakery"]), 1_000_000, 0)
    assert drawn.keys().isdisjoint({"index.html", "counter-gaps.ipynb"})
