"""Items as seeds: each is translated into its target language and back."""

import logging
import re
from pathlib import Path

from roundtrip.library.seeds import Seed, make_seed
from roundtrip.library.settings import SeedSettings
from roundtrip.library.translation import TEXT_FILE, pivot_edits
from roundtrip.ltb import sources
from roundtrip.ltb.items import Item
from similarity import InputError
from similarity.languages import language_name

_BYTES_SNIFFED = 65_536
_JSON_SIGNS = (
    rb'"(verification.)?rule(s|.?\d+)?"\s*:|"source_media"\s*:',
    rb'"target.lang\w*"\s*:|"source_(text|media)"\s*:',
)
_TABLE_SIGNS = (rb'(^|[,;\t|]) *"?(verification.)?rule(s|.?\d+)?"? *([,;\t|\r]|$)', rb"target.lang")
_SIGNS = dict.fromkeys((".json", ".jsonl", ".ndjson"), _JSON_SIGNS) | dict.fromkeys((".csv", ".tsv"), _TABLE_SIGNS)


def read_ltb_seeds(target: str | Path, settings: SeedSettings) -> list[Seed] | None:
    """None if the target is something else."""
    recognised = sources.is_hub_name(target) if isinstance(target, str) else _holds_items(target)
    # Another parser, such as json, says that the file itself is the document.
    if settings.kind != "ltb" and not (recognised and settings.domain in (None, "text")):
        return None
    items = sources.load(target).items
    plain = [item for item in items if not item.media and not item.instructions]
    instead = "For a task that passes them on, see `roundtrip ltb run --help`."
    if not plain:
        raise InputError(f"{target}: every item has instructions or media, which a relay omits. {instead}")
    if skipped := len(items) - len(plain):
        logging.getLogger(__name__).warning(
            "Skipped %d of %d items: a relay passes on no instructions or media. %s", skipped, len(items), instead
        )
    return [_seed(item, settings) for item in plain]


def _holds_items(path: Path) -> bool:
    if not (signs := _SIGNS.get(path.suffix.lower())) or not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(_BYTES_SNIFFED)
    return all(re.search(sign, head, re.IGNORECASE | re.MULTILINE) for sign in signs)


def _seed(item: Item, settings: SeedSettings) -> Seed:
    source, target = item.languages
    # Pivots that the user names come before the target language, in which the rules are judged.
    chains = [[language_name(name) for name in chain] for chain in settings.pivots] or [[]]
    routes = dict.fromkeys((*(name for name in chain if name not in (source, target)), target) for chain in chains)
    edits = pivot_edits(source, list(routes))
    known = {"target_language": edits[0].pivots[-1], "rules": item.record["rules"], "reference": item.reference}
    try:
        return make_seed(
            item.key,
            {TEXT_FILE: item.source},
            settings.domain or "text",
            edits,
            language=source,
            annotations={"ltb": known},
            description="; ".join(item.mechanisms),
            origin=str(item.about.get("attribution", "")),
        )
    except InputError as error:
        raise InputError(f"Item {item.key}: {error}") from None
