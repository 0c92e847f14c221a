"""Languages as the literary tables name them: alone, or as a pair such as en-zh."""

import re

from similarity.languages import find_language, language_name

_PAIR = re.compile(r"(en(?=[a-z]{2}$)|[a-z]+(?![a-z]))(?: to | ?(?:->|[-_–→>/2])? ?)(.+)")


def target_name(written: str, source: str | None = "English") -> str:
    """The name of a language, or of a pair's target. Only from `source` is it a pair, since pt-BR is not one.

    With no `source`, it is a pair from any language.
    """
    pair = _PAIR.fullmatch(written.strip().lower())
    if pair and (first := find_language(pair[1])) and (target := find_language(pair[2])):
        return target.name if source in (None, first.name) else language_name(written)
    return language_name(written)
