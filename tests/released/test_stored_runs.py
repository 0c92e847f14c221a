"""After an upgrade, the command that made a run still continues it, and pays only for what is new."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released.record import RELEASES
from tests.released.scenarios import OUT, keys_in, play

each_run = pytest.mark.parametrize(
    "stored", sorted(RELEASES.glob("*/*.sqlite")), ids=lambda file: f"{file.parent.name}-{file.stem}"
)


def restore(stored):
    Path(OUT).mkdir(parents=True)
    return Path(shutil.copy(stored, Path(OUT, "run.sqlite")))


@each_run
def test_a_released_run_costs_nothing_again_and_goes_on_with_the_requests_that_the_release_sent(cli, server, stored):
    restore(stored)
    keys = keys_in(OUT)
    assert play(stored.stem, server) == []
    assert (
        play(stored.stem, server, more=True) == json.loads(stored.with_name("requests.json").read_text())[stored.stem]
    )
    assert keys <= keys_in(OUT)


@each_run
def test_reading_a_released_run_leaves_it_as_it_was(cli, stored):
    file = restore(stored)
    readers = {
        **{name: [("ltb", "stats"), ("ltb", "export")] for name in ("ltb", "drafts")},
        **{name: [("literary", "show")] for name in ("claims", "creativity", "annotations")},
        "prompts": [],
        "stock_edits": [("compare",), ("show",), ("export",), ("report",)],
    }
    for command in readers.get(stored.stem, [("compare",), ("show",), ("export",)]):
        assert cli(*command, OUT).out
    assert file.read_bytes() == stored.read_bytes()
