"""What a judge is asked about marked units, and the labels that it may give."""

from collections.abc import Mapping
from dataclasses import dataclass

from roundtrip.literary.replies import words

LEVELS = ("creativity", "acceptability", "deviation")


@dataclass(frozen=True)
class Rubric:
    task: str
    subject: str
    """What the text to be judged is called."""
    form: str
    spellings: Mapping[str, str]
    """The stored label for each way of writing one, in lower case and without punctuation."""
    if_empty: str
    if_copied: str
    shows_example: bool = False

    def read(self, written: object) -> str | None:
        return self.spellings.get(" ".join(words(written)))


def read_level(written: object) -> str | None:
    level = " ".join(words(written))
    return level if level in ("low", "medium", "high") else None


_REPLY = (
    "Reply with a JSON array and nothing else, with one object for each marked unit and for no other span:\n"
    '{"unit": <its number>, "highlighted_source": <its words, copied>, "translated_span": <the words that stand for '
    'it now, or "">, "reasoning": <why, briefly>, "label": <one of the labels>'
)

CREATIVITY = Rubric(
    """You assess literary translations. Below are a source text, a numbered list of units marked in it, and a \
translation into {language}. Each unit sets a translator a problem, such as an image, a pun, a sound effect, an odd \
word or an allusion. Find what became of each unit, and give it one label:

- Creative Shift: it departs from the wording for a reason that the source supplies, and the departure works.
- Reproduction: it gives the same idea or image.
- Omission: nothing in the translation stands for it.
- Not acceptable (Error): it is ungrammatical, or so literal that it fails.
- Not acceptable (Not Applicable): it distorts the source, makes no sense, or invents too much. A shift that adds \
meaning for which the source gives no ground belongs here.
- Uncertain: you cannot decide.

Also rate each unit low, medium or high on three scales:

- creativity: from a routine solution to an inventive one.
- acceptability: unusable, flawed, or fit to publish as literature.
- deviation: the original is preserved, partly preserved, or imagined anew.

Your reasoning must account for any high acceptability, and for any deviation above low. A worked example, if there \
is one, shows how another translation was labelled.""",
    "translation",
    _REPLY + ', "creativity_level": <level>, "acceptability_level": <level>, "deviation_level": <level>}',
    {
        **dict.fromkeys(("creative shift", "creative shift cs", "cs", "shift"), "shift"),
        **dict.fromkeys(("not acceptable error", "error"), "error"),
        **dict.fromkeys(("not acceptable not applicable", "not applicable"), "not applicable"),
        **{label: label for label in ("not acceptable", "reproduction", "omission", "uncertain")},
    },
    if_empty="omission",
    if_copied="error",
    shows_example=True,
)

SURVIVAL = Rubric(
    """Below are a literary text, a numbered list of units marked in it, such as images, puns, sound effects and \
allusions, and a later version in {language} that has been through translation and back. Find what became of each \
unit, and give it one label:

- Kept: the same image, pun or effect is still at work, even if in other words.
- Replaced: another image, pun or effect stands in its place.
- Flattened: the plain sense is there, but the figure is gone.
- Lost: it is missing, or garbled so that even the sense is gone.""",
    "later-version",
    _REPLY + "}",
    {label: label for label in ("kept", "replaced", "flattened", "lost")},
    if_empty="lost",
    if_copied="kept",
)
