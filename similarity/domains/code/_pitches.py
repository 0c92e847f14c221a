"""LilyPond's note names, and the octaves that they fall in."""

import re
from dataclasses import dataclass
from functools import lru_cache

_DUTCH = re.compile(r"[a-g](?:is|es|ih|eh){0,2}|[ae]s(?:es)?")
_ENGLISH = re.compile(r"[a-g](?:ss?|ff?|x|t?q[sf]|-?(?:sharp|flat){1,2}|-natural)?")
_GERMANIC = re.compile(r"[a-h](?:iss?|ess?|ih|eh){0,2}|[ae]ss?(?:[ea]ss?)?")
_SOLFEGE = re.compile(r"(do|r[eé]|mi|fa|sol|la|si)(?:[dsk]{1,2}|bb?|x|s[db]|[db]s[db])?")
_SOLFEGE_LETTERS = {"do": "c", "re": "d", "ré": "d", "mi": "e", "fa": "f", "sol": "g", "la": "a", "si": "b"}
_CONTRACTIONS = {"ees": "es", "aes": "as", "eeses": "eses", "aeses": "ases"}

DEFAULT_LANGUAGE = "nederlands"
LANGUAGES = {
    DEFAULT_LANGUAGE: _DUTCH,
    "english": _ENGLISH,
    **dict.fromkeys(("deutsch", "norsk", "suomi", "svenska"), _GERMANIC),
    **dict.fromkeys(("italiano", "français", "espanol", "español", "catalan", "portugues", "vlaams"), _SOLFEGE),
}


@lru_cache(maxsize=1024)
def step_of(name: str, language: str) -> int | None:
    """The place of a note name in the scale from C, or None if it is not a note."""
    if not (match := LANGUAGES[language].fullmatch(name)):
        return None
    return "cdefgab".index(_SOLFEGE_LETTERS[match[1]] if match.groups() else name[0].replace("h", "b"))


def octaves(marks: str) -> int:
    return marks.count("'") - marks.count(",")


@dataclass
class Octaves:
    """How octave marks are read: from the note before, or from a fixed octave. Heights count scale steps from c."""

    relative: bool = False
    height: int = 0

    def pitch(self, name: str, step: int, marks: str) -> str:
        """The pitch as absolute mode writes it."""
        if self.relative:
            self.height += (step - self.height + 3) % 7 - 3 + 7 * octaves(marks)
        octave = self.height // 7 + (0 if self.relative else octaves(marks))
        name = _CONTRACTIONS.get(name, name)
        return name + "'" * octave + "," * -octave if abs(octave) < 10 else f"{name} in octave {octave}"
