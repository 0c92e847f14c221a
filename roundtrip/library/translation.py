"""Sentences as seeds, and translation through pivot languages as their edits."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed, make_seed
from roundtrip.library.sentence_files import JSON_LINES, TABLES, Entry, has_text_field, read_entries
from roundtrip.library.settings import SeedSettings
from similarity import InputError
from similarity.documents import AnyDocument
from similarity.languages import find_language, language_name, nearest_language, other_language
from similarity.readable import readable

DEFAULT_LANGUAGE = "English"
DEFAULT_PIVOTS = (("German",), ("French",), ("Spanish",))
TEXT_FILE = "text.txt"
_FIRST_NAMES = {"Twi": "Akan", "Dari": "Persian"}

_Chains = tuple[tuple[str, ...], ...]


def pivot_edits(language: str, chains: Sequence[Sequence[str]]) -> list[Edit]:
    """The forward step passes through each language of a chain in turn; the inverse comes straight back."""
    language = language_name(language)
    return [
        Edit(
            name=" > ".join(chain),
            forward=f"Translate the text from {language} to {', then to '.join(chain)}.",
            inverse=f"Translate the text from {chain[-1]} to {language}.",
            pivots=chain,
            operations=("translation",),
        )
        for chain in dict.fromkeys(tuple(map(language_name, chain)) for chain in chains)
    ]


def with_first_names(seeds: Mapping[str, Seed], stored: Iterable[Seed], settings: SeedSettings) -> dict[str, Seed]:
    """Release 0.1.0 took the codes of Twi and Dari for Akan and Persian. A run that began so keeps those names."""
    used = {name for seed in stored for edit in seed.edits for name in (seed.language, *edit.pivots)}
    typed = [settings.language or "", *(name for chain in settings.pivots for each in chain for name in _split(each))]
    coded = {name for each in typed if (name := language_name(each)) != each.strip()}
    earlier = {new: old for new, old in _FIRST_NAMES.items() if new in coded - used and old in used}

    def renamed(text: str) -> str:
        return re.sub(r"\w+", lambda word: earlier.get(word[0], word[0]), text)

    def as_first(edit: Edit) -> Edit:
        wording = {key: renamed(getattr(edit, key)) for key in ("name", "forward", "inverse")}
        return edit.model_copy(update=wording | {"pivots": tuple(map(renamed, edit.pivots))}) if edit.pivots else edit

    return {
        name: seed.model_copy(update={"language": renamed(seed.language), "edits": tuple(map(as_first, seed.edits))})
        for name, seed in seeds.items()
    }


def looks_like_sentences(path: Path, settings: SeedSettings) -> bool:
    """Only where the content or the flags leave no doubt."""
    suffix = path.suffix.lower()
    if settings.domain not in (None, "text"):
        return False
    return (suffix in TABLES and bool(settings.pivots)) or (suffix in JSON_LINES and has_text_field(path))


def sentence_seeds(path: Path, settings: SeedSettings) -> list[Seed]:
    """A seed is named by its id, or else by its text, so that adding rows renames none. A repeated row counts once."""
    entries = read_entries(path, settings.language or DEFAULT_LANGUAGE)
    _refuse_other_language(path, " ".join(entry.text for entry in entries if not entry.language), settings)
    named: dict[str, Entry] = {}
    for entry in entries:
        first = named.setdefault(f"{path.stem}-{entry.id or _digest(entry)}", entry)
        if _words(first.text) != _words(entry.text):
            raise InputError(f"{entry.place}: the id '{entry.id}' is also that of {first.place}. Change one.")
        if first.rules != entry.rules:
            raise InputError(f"{entry.place} repeats {first.place} with other rules. Put them all in one cell.")
    return [_seed(name, entry, settings) for name, entry in named.items()]


def translation_seed(name: str, files: AnyDocument, domain: str, settings: SeedSettings) -> Seed:
    """A whole document, with the chosen pivots as its edits."""
    _refuse_other_language(name, "\n".join(readable(files).values()), settings)
    language = spelt_out(settings.language or DEFAULT_LANGUAGE)
    return make_seed(name, files, domain, _edits(language, settings.pivots), language=language)


def _words(text: str) -> str:
    """Stored runs name their seeds by a digest of this, so it must never change."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _digest(entry: Entry) -> str:
    content = _words(entry.text) + (language_name(entry.language) if entry.language else "")
    return hashlib.sha256(content.encode(errors="replace")).hexdigest()[:10]


def _seed(name: str, entry: Entry, settings: SeedSettings) -> Seed:
    try:
        language = spelt_out(entry.language or settings.language or DEFAULT_LANGUAGE)
        edits = _edits(language, settings.pivots)
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") if entry.language else error from None
    try:
        files, domain = {TEXT_FILE: entry.text}, settings.domain or "text"
        return make_seed(name, files, domain, edits, language=language, rules=entry.rules)
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None


@cache
def _edits(language: str, pivots: _Chains) -> list[Edit]:
    """A chain that would translate a language into itself is left out, since copying would then be right."""
    if not pivots:
        return pivot_edits(language, [(DEFAULT_LANGUAGE,) if language in each else each for each in DEFAULT_PIVOTS])
    chains = [[spelt_out(name) for typed in chain for name in _split(typed)] for chain in pivots]
    if not all(chains):
        raise InputError("A pivot names no language. Write one, such as German, or a chain, such as German,French.")
    for chain in chains:
        if repeated := [name for name, following in pairwise(chain) if name == following]:
            raise InputError(f"The chain {','.join(chain)} translates {repeated[0]} into itself. Leave one out.")
    if usable := [chain for chain in chains if language not in (chain[0], chain[-1])]:
        return pivot_edits(language, usable)
    raise InputError(
        f"The text is taken to be in {language}, so a pivot cannot begin or end with {language}: the way back is "
        "added for you. Choose another --pivot, or give the text's language with --language."
    )


def _split(typed: str) -> list[str]:
    """A relay file may write a chain as the flag does."""
    return [typed] if "(" in typed else [name for name in typed.split(",") if name.strip()]


def spelt_out(typed: str) -> str:
    """A language that is not known is passed on to the model, unless it is one letter away from one that is."""
    if find_language(typed) is None and (hint := nearest_language(typed.strip())):
        raise InputError(f"Unknown language '{typed}'.{hint} If you do mean it, write '{typed} language'.")
    return language_name(typed)


def _refuse_other_language(place: object, text: str, settings: SeedSettings) -> None:
    if settings.language is None and (found := other_language(text, DEFAULT_LANGUAGE)):
        raise InputError(f"{place} seems to be in {found}, not {DEFAULT_LANGUAGE}. Give its language with --language.")
