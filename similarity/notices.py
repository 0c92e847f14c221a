"""Telling the user what was decided for them, so that no file is passed over in silence."""

import warnings
from collections.abc import Sequence

from similarity.arguments import for_caller, foreign

_MOST_NAMED = 20


class Notice(UserWarning):
    """Some files were left out, or were read in another way than their user may expect."""


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(foreign(names[:_MOST_NAMED])) + f" and {more:,} more" * (more > 0)


def notify(message: str) -> None:
    warnings.warn(for_caller(message), Notice, stacklevel=2)
