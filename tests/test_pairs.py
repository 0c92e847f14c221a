"""Stock edits, carried out from their words alone, come back whole through the real command.

The fixtures are model-written. Each inverse was written from the forward output and the inverse instruction alone,
without sight of the seed, so a score under 1 is a false alarm in a parser or an instruction that loses something.
"""

from pathlib import Path

import pytest
import yaml

from tests.support.server import fence

PAIRS = Path(__file__).parent / "fixtures" / "pairs"
SEEDS = Path(__file__).parents[1] / "seeds"


def files_in(folder):
    return {file.name: file.read_text(encoding="utf-8") for file in sorted(folder.iterdir())}


@pytest.mark.parametrize("domain", sorted(folder.name for folder in PAIRS.iterdir() if folder.is_dir()))
def test_an_edit_done_and_undone_as_instructed_passes_its_check_and_scores_one(cli, server, domain):
    pair = yaml.safe_load((PAIRS / domain / "pair.yaml").read_text(encoding="utf-8"))
    forward, inverse = files_in(PAIRS / domain / "forward"), files_in(PAIRS / domain / "inverse")
    replies = ["".join(fence(name, text) for name, text in files.items()) for files in (forward, inverse)]
    server.models["replay"] = lambda asked: replies[asked.number - 1]

    seed = SEEDS / domain / pair["seed"]
    cli("run", seed, "--edit", pair["edit"], "-n", 1, "-m", "server/replay", "--api-base", server.url, "--out", "run")

    assert server.count() == 2
    assert forward.items() <= server.asked[1].files.items()
    (row,) = [
        row for row in cli("compare", "run", "--format", "json").json["curve"] if row["metric"] == "reconstruction"
    ]
    assert (row["compliance"], row["score"], row["earned"]) == (1, 1, 1)
