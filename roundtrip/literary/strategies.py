"""The ways of asking for a translation. None reveals the marked units."""

import os
from collections.abc import Sequence
from pathlib import Path

from roundtrip.files.commands import flagged
from roundtrip.files.validation import Location, read_file
from roundtrip.models.messages import Request, Translation
from similarity import InputError
from similarity.errors import suggestion

_TEXT = "{text}"
_ENDING = "Reply with the {language} translation alone, with no notes.\n\n{text}"
_FAITHFUL = (
    "You translate literature for publication. Put the excerpt below into fluent {language}. Carry over what it "
    "means and how it sounds: its tone, its style, its images, the voice that speaks and its cultural shading. "
)
STRATEGIES = {
    "base": f"Translate this literary excerpt into {{language}}. {_ENDING}",
    "p1": _FAITHFUL + _ENDING,
    "p2": _FAITHFUL
    + "Stay faithful as a rule, and be inventive where it is called for: if a close rendering would read awkwardly "
    "or lose a nuance, you may choose other words or another image. " + _ENDING,
    "p3": "You translate literature for publication. The excerpt below is highly inventive, and its {language} "
    "version should be too. Make creative shifts: deliberate departures from the wording, such as a new image, pun "
    "or turn of phrase, that do for the new reader what the original does for its own. In style you have a free "
    "hand, so long as the central meaning and the feeling remain. " + _ENDING,
}


def choose_strategies(wanted: Sequence[Location]) -> dict[str, str]:
    """Prompts by name. Each of `wanted` is a built-in name, or a file whose stem becomes its name."""
    chosen: dict[str, str] = {}
    for each in [os.fspath(name) for name in wanted] or list(STRATEGIES):
        name, prompt = (each.lower(), STRATEGIES[each.lower()]) if each.lower() in STRATEGIES else _own(Path(each))
        if chosen.setdefault(name, prompt) != prompt:
            raise InputError(f"Two strategies are named '{name}'. Rename the file of one.")
    return chosen


def _own(path: Path) -> tuple[str, str]:
    if not path.is_file():
        hint = suggestion(str(path), STRATEGIES) or f" The built-in ones are: {', '.join(STRATEGIES)}."
        raise InputError(f"{flagged('--strategy', path)}: no such strategy or file.{hint}")
    prompt = read_file(path).strip()
    if prompt.count(_TEXT) != 1:
        raise InputError(f"{path} must hold {_TEXT} once, where the excerpt goes. {{language}} names the target.")
    if path.stem in ("mean", "best"):
        raise InputError(f"{path}: '{path.stem}' names a summary of all strategies. Rename the file.")
    return path.stem, prompt


def translation_request(prompt: str, text: str, source: str, target: str) -> Request:
    before, _, after = prompt.replace("{language}", target).partition(_TEXT)
    # Any other strategy is more than a plain translation, and its wording must reach the model.
    plain = Translation(text, source, target) if prompt == STRATEGIES["base"] else None
    return Request.of(*filter(None, (before, text, after)), translation=plain, copy=(text,))
