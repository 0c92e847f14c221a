"""Languages as people name them, and telling when a text is certainly not in one."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from similarity.errors import suggestion

# Names in common use that differ from Unicode's.
_OTHER_NAMES = {"bengali": "bn", "farsi": "fa", "mandarin": "zh", "mandarin chinese": "zh", "slovene": "sl"}
_OTHER_NAMES |= {"maori": "mi", "oriya": "or", "panjabi": "pa"}
# Languages that Unicode does not name, and that are spelt like the codes of others.
_NOT_CODES = ("Ho", "Mon", "Yi")
# Codes that Unicode folds into those of Akan and Persian.
_FOLDED_CODES = {"tw": "Twi", "twi": "Twi", "prs": "Dari"}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?")
_QUALIFIED = re.compile(r"(.+?) ?\((.+)\)")

# The detector takes a language for another of its group often enough that doing so proves nothing.
_CLOSE = (
    "af nl fy lb",
    "de lb",
    "da nb nn no sv fo is",
    "en sco",
    "es gl pt ca oc ia ie",
    "it co la rm ia ie",
    "fr oc ht mfe crs",
    "ht mfe crs",
    "cs sk pl",
    "bs hr sr sl",
    "ru uk be bg mk sr bs",
    "ru kk ky tt ba tg mn uz tk ab",
    "tr az tk uz",
    "ar fa ur ps sd ks ug ku",
    "hi mr ne sa bh ks",
    "bn as",
    "am ti",
    "he yi",
    "bo dz",
    "zh ja",
    "id ms jv su",
    "fil ceb war",
    "ga gd gv",
    "fi et",
    "rw rn lg sw ny sn",
    "zu xh ss nr",
    "st tn nso",
)
_DETECTORS_CODES = {"nb": "no", "he": "iw", "jv": "jw", "fil": "tl"}
_FEWEST_LETTERS = 20
_CHARACTERS_READ = 200_000
_LEAST_PERCENT = 90
# A text of few words must also be typical of the other language, by the detector's own measure.
_FEWEST_WORDS, _MANY_WORDS, _TYPICAL = 6, 20, 1100
# Below this share of letters a text is code or data, whose keywords stay English in any translation.
_LEAST_PROSE = 0.88
# Scripts that some languages are written in by choice, as Unicode's names of their letters begin.
_ALPHABETS = {"Latn": "LATIN", "Cyrl": "CYRILLIC", "Arab": "ARABIC", "Deva": "DEVANAGARI", "Guru": "GURMUKHI"}
_HAN = re.compile("[\u4e00-\u9fff]")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
# A name may keep its own form of a character, so the other form must be frequent and far the commoner.
_FEWEST_FORMS, _LEAST_SHARE_OF_FORMS, _LEAST_LEAD = 3, 0.1, 5


@dataclass(frozen=True)
class Language:
    name: str
    """In English, for a prompt."""
    code: str
    """ISO 639: two letters where it has them."""
    script: str | None = None
    """ISO 15924, where one was named."""
    standard: bool = True
    """False for a dialect or other variety, which may look like anything."""


@lru_cache(maxsize=1024)
def find_language(typed: str) -> Language | None:
    """By English name or by code, in any case: German, de, DEU, pt-BR, zho_Hans, Spanish (Mexico)."""
    typed = " ".join(typed.split())
    folded = typed.casefold()
    is_name = typed in _NOT_CODES or typed in _names().values()  # Ga is a language, and ga is Irish
    if not is_name and (tag := _TAG.fullmatch(folded)) and (found := _from_tag(*tag.groups())):
        return found
    if code := _codes().get(folded):
        base, *rest = code.split("_")
        script = next((part for part in rest if len(part) == 4), None)
        return Language(typed.title() if folded in _OTHER_NAMES else _names()[code], _alias(base), script)
    if (qualified := _QUALIFIED.fullmatch(typed)) and (language := find_language(qualified[1])):
        return _variety(language, qualified[2])
    return None


def language_name(typed: str) -> str:
    """The name for a prompt. A language that is not known keeps the name that it was given."""
    language = find_language(typed)
    return language.name if language else " ".join(typed.split())


def nearest_language(typed: str) -> str:
    """A sentence that offers the language that `typed` seems to misspell, with a space before it, or nothing."""
    from rapidfuzz.distance import OSA

    near = [name for name in _codes() if len(name) > 4 and OSA.distance(name, typed.casefold()) == 1]
    return suggestion(typed, [_names()[_codes()[name]] for name in near])


def other_language(text: str, expected: str) -> str | None:
    """The name of the language or the script that `text` is in, if that is certainly not `expected`."""
    language = find_language(expected)
    if language is None or not language.standard:
        return None
    sample = "".join(filter(str.isprintable, " ".join(text[:_CHARACTERS_READ].split())))
    if language.script not in (None, "Hans", "Hant"):
        return _other_alphabet(sample, language.script)
    if language.script and (form := _other_chinese(sample, language.script)):
        return form
    hint = _DETECTORS_CODES.get(language.code, language.code)
    if hint not in _detectable() or not _is_prose(sample):
        return None
    found = _certain_language(sample, language, hint)
    return found.name if found else None


def _other_alphabet(sample: str, script: str | None) -> str | None:
    if script not in _ALPHABETS or not _is_prose(sample):
        return None
    names = [unicodedata.name(letter, "").partition(" ")[0] for letter in sample if letter.isalpha()]
    others = (name for code, name in _ALPHABETS.items() if code != script)
    found = next((name for name in others if 100 * names.count(name) >= _LEAST_PERCENT * len(names)), None)
    return found and f"{found.title()} letters"


def _other_chinese(sample: str, script: str) -> str | None:
    """A character is of one form if only that form's national encoding has it."""
    characters = [] if _KANA.search(sample) else _HAN.findall(sample)
    simplified, traditional = (
        {each for each in set(characters) if each.encode(encoding, "ignore")} for encoding in ("gb2312", "big5")
    )
    asked, other = (traditional, simplified) if script == "Hant" else (simplified, traditional)
    right, wrong = asked - other, other - asked
    right_count, wrong_count = (sum(each in forms for each in characters) for forms in (right, wrong))
    least = max(_LEAST_SHARE_OF_FORMS * len(characters), _LEAST_LEAD * right_count)
    if len(wrong) < _FEWEST_FORMS or wrong_count < least:
        return None
    return "Simplified Chinese" if script == "Hant" else "Traditional Chinese"


def _certain_language(sample: str, expected: Language, hint: str) -> Language | None:
    """The hint gives the expected language the benefit of the doubt."""
    import pycld2

    reliable, _, found = pycld2.detect(sample, isPlainText=True, hintLanguage=hint)
    _, code, percent, likeness = found[0]
    likeliest = find_language(code) if reliable and percent >= _LEAST_PERCENT else None
    seen = [each for _, code, share, _ in found if share and (each := find_language(code))]
    if likeliest is None or any(_are_close(expected.code, each.code) for each in seen):
        return None
    # Latin letters prove less, since names and borrowed terms keep them in any language.
    other_script = script_of(likeliest) not in ("Latn", script_of(expected))
    words = sample.count(" ") + 1
    # The detector takes even long Romance text for English at times, though never for typical English.
    is_long = words >= _MANY_WORDS and likeliest.code != "en"
    return likeliest if other_script or is_long or (words >= _FEWEST_WORDS and likeness >= _TYPICAL) else None


def _is_prose(text: str) -> bool:
    letters = sum(unicodedata.category(character)[0] in "LM" for character in text)
    visible = len(text) - text.count(" ")
    return sum(map(str.isalpha, text)) >= _FEWEST_LETTERS and letters >= _LEAST_PROSE * visible


def _are_close(one: str, other: str) -> bool:
    return one == other or any({one, other} <= set(group.split()) for group in _CLOSE)


def _from_tag(base: str, script: str | None, region: str | None) -> Language | None:
    from babel import Locale

    code = _alias(base)
    if code not in _names():
        return None
    english, script, region = Locale("en"), script and script.title(), region and region.upper()
    if (code, script, region) in (("zh", None, "TW"), ("zh", None, "HK")):
        script, region = "Hant", None
    if script and script == _usual_script(code) and code != "zh":
        script = None
    parts = [part for part in (script, region) if part in english.scripts or part in english.territories]
    described = ", ".join(english.scripts.get(part) or english.territories[part] for part in parts if part)
    name = _names().get("_".join([code, *filter(None, parts)])) or f"{_names()[code]} ({described})"
    return Language(name if script or region else _FOLDED_CODES.get(base, name), code, script)


def _variety(language: Language, qualifier: str) -> Language:
    from babel import Locale

    english = Locale("en")
    scripts = {name.casefold(): (name, code) for code, name in english.scripts.items()}
    places = {name.casefold(): (name, None) for name in english.territories.values()}
    name, script = (places | scripts).get(qualifier.casefold(), (qualifier, None))
    return Language(f"{language.name} ({name})", language.code, script, qualifier.casefold() in places | scripts)


def script_of(language: Language) -> str | None:
    return language.script or _usual_script(language.code)


def _usual_script(code: str) -> str | None:
    from babel.core import get_global

    likely: str | None = get_global("likely_subtags").get(code)
    return likely and likely.split("_")[1]


def _alias(code: str) -> str:
    from babel.core import get_global

    return str(get_global("language_aliases").get(code, code).partition("_")[0])


@cache
def _names() -> dict[str, str]:
    from babel import Locale

    return {code: name for code, name in Locale("en").languages.items() if code not in ("mul", "und", "zxx")}


@cache
def _codes() -> dict[str, str]:
    return {name.casefold(): code for code, name in _names().items()} | _OTHER_NAMES


@cache
def _detectable() -> set[str]:
    import pycld2

    return {code for name, code in pycld2.LANGUAGES if name in pycld2.DETECTED_LANGUAGES}
