"""The seeds and relays that come with Roundtrip."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# The wheel carries them inside the package; a clone keeps them at its top.
_ROOT = _PACKAGE if (_PACKAGE / "seeds").is_dir() else _PACKAGE.parent

SEEDS = _ROOT / "seeds"
RELAYS = _ROOT / "relays"
FIRST_SEEDS = SEEDS / "first-release.txt"
"""It names the seeds that the released relays run and draw distractors from. Later seeds must not change those."""


def seed_files() -> dict[str, Path]:
    return {file.parent.name: file for file in sorted(SEEDS.glob("*/*/seed.yaml"))}


def first_seed_files() -> dict[str, Path]:
    names = FIRST_SEEDS.read_text(encoding="utf-8").splitlines()
    return {name: file for name, file in seed_files().items() if name in names}


def relay_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(RELAYS.glob("*.yaml"))}


def by_name() -> dict[str, Path]:
    """Everything that a TARGET can name. A domain's name stands for all of its seeds."""
    seeds = seed_files()
    return {file.parents[1].name: file.parents[1] for file in seeds.values()} | seeds | relay_files()
