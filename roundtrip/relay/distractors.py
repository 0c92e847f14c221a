"""Unrelated files to show beside a seed, drawn from the bundled seeds of other domains."""

from functools import cache

from roundtrip.library import bundled
from roundtrip.library.edits import matches
from roundtrip.library.seeds import Seed, outline_of_seed
from roundtrip.models.messages import estimate_tokens
from roundtrip.relay.schedule import shuffled
from similarity.readable import readable


@cache
def _library() -> dict[str, tuple[str, dict[str, str]]]:
    """The domain and files of each seed that can be drawn."""
    files = bundled.first_seed_files()
    return {name: (file.parents[1].name, readable(outline_of_seed(file)[1])) for name, file in files.items()}


def draw_distractors(seed: Seed, tokens: int, random_seed: int) -> dict[str, str]:
    """Whole documents, as many as fit in `tokens`. None has a name that an edit could take for its own."""
    taken = [*seed.files, *seed.distractors, *(output for edit in seed.edits for output in edit.outputs)]
    drawn: dict[str, str] = {}
    for name in shuffled(_library(), random_seed, seed.name, "distractors"):
        domain, files = _library()[name]
        size = estimate_tokens(*files.values())
        clashes = any(matches(file.lower(), other.lower()) for file in files for other in (*taken, *drawn))
        if domain != seed.domain and size <= tokens and not clashes:
            drawn |= files
            tokens -= size
    return drawn
