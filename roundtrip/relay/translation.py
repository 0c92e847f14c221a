"""Sentences as seeds, and translation through pivot languages as their edits."""

from collections.abc import Sequence
from pathlib import Path

from roundtrip.inputs import read_file
from roundtrip.relay.edits import Edit
from roundtrip.relay.experiment import Experiment
from roundtrip.relay.seeds import Seed, make_seed

DEFAULT_LANGUAGE = "English"
DEFAULT_PIVOTS = (("German",), ("French",), ("Spanish",))
TEXT_FILE = "text.txt"


def pivot_edits(language: str, chains: Sequence[Sequence[str]]) -> list[Edit]:
    """The forward step passes through each language of a chain in turn; the inverse comes straight back."""
    return [
        Edit(
            name=" > ".join(chain),
            forward=f"Translate the text from {language} to {', then to '.join(chain)}.",
            inverse=f"Translate the text from {chain[-1]} to {language}.",
            pivots=tuple(chain),
            operations=("translation",),
        )
        for chain in chains
    ]


def looks_like_sentences(path: Path, experiment: Experiment) -> bool:
    return False


def sentence_seeds(path: Path, experiment: Experiment) -> list[Seed]:
    language = experiment.language or DEFAULT_LANGUAGE
    edits = pivot_edits(language, experiment.pivots or DEFAULT_PIVOTS)
    lines = [line.strip() for line in read_file(path).split("\n") if line.strip()]
    return [
        make_seed(f"{path.stem}-{number}", {TEXT_FILE: line}, experiment.domain or "text", edits, language=language)
        for number, line in enumerate(lines, 1)
    ]
