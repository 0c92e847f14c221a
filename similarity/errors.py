"""Errors that are shown to a user as they are, without a traceback."""

import difflib
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Something that the user supplied cannot be used. The message names the place and the fix."""


class ParserError(Exception):
    """A parser failed with something other than ValueError: its own bug, which says nothing of the document."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a missing optional library into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs {error.name}, from the '{extra}' extra. "
            f"In a clone of Roundtrip, run: pip install '.[{extra}]'"
        ) from error


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with a space before it, or nothing."""
    nearest = difflib.get_close_matches(name.lower(), list(known), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def located(error: BaseException, file: str | None) -> str:
    """Describe an exception with the last line that it passed through in `file`, or else anywhere."""
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == file:
        return f"{file}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    frames_in_file = [frame for frame in frames if frame.filename == file] or frames
    return f"{frames_in_file[-1].filename}, line {frames_in_file[-1].lineno}: {what}" if frames else what
