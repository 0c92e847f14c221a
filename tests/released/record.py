"""Pins a release. Run it once, from the top of a clone, when the release is made: python -m tests.released.record"""

import contextlib
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from roundtrip.cli import app
from roundtrip.judge.panel import Panel
from roundtrip.library.edits import Check, Edit
from roundtrip.library.seeds import SeedFile
from roundtrip.relay.experiment import Condition, Experiment, SystemEntry
from tests.released import scenarios, surface
from tests.support.server import Server

RELEASES = Path(__file__).parents[1] / "fixtures/released"


def current_surface():
    return {
        "flags": surface.flags(app),
        "signatures": surface.signatures(),
        "keys": surface.relay_file_keys(Experiment, SystemEntry, Condition, Panel, SeedFile, Edit, Check),
    }


def record(folder):
    folder.mkdir(parents=True)
    requests = {}
    for name in scenarios.SCENARIOS:
        with Server() as server, tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            scenarios.play(name, server)
            shutil.copy(Path(scenarios.OUT, "run.sqlite"), folder / f"{name}.sqlite")
            requests[name] = scenarios.play(name, server, more=True)
    for name, pinned in (current_surface() | {"requests": requests}).items():
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in pinned.items()]
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(RELEASES / version("roundtrip-bench"))
