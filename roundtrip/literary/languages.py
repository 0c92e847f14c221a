"""Languages as the literary tables name them."""

import re

from similarity.languages import language_name

_FROM_ENGLISH = re.compile(r"en ?(?:[-_–>2]|->)? ?([a-z]{2})", re.IGNORECASE)


def target_name(written: str) -> str:
    """The name of a language, or of the target of a pair such as en-zh."""
    pair = _FROM_ENGLISH.fullmatch(written.strip())
    return language_name(pair[1].lower() if pair else written.strip()) if written.strip() else ""
