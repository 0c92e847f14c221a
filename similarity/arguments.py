"""Messages are written with flags, and a Python caller gets them with the names of arguments instead.

Text that is not ours stays as it is: whatever is quoted, the call's own arguments, and what was passed to `foreign`.
"""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

from similarity.errors import InputError, ParserError

P = ParamSpec("P")
T = TypeVar("T")

FLAG = r"(?<![^\s(])(?:--[a-z]+(?:-[a-z]+)*+|-m)(?![\w/=-]|\.\w)"
Rewording = Callable[[str], str]
"""Is given a message in which the flags that are not ours are hidden."""

_FLAG = re.compile(FLAG)
_QUOTED = re.compile(r"""`[^`\n]*`|(?<!\w)'[^\n]*?'(?!\w)|(?<!\w)"[^"\n]*"(?!\w)""")
_LOCATED = re.compile(r", line \d+: [A-Z]\w*: .*")  # an exception of a user's code, perhaps from another process
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w+\W*\Z"), re.compile(r"\W*\w+")
_REACH = 40
_HIDDEN = "\0"

_rewording: ContextVar[Rewording | None] = ContextVar("rewording", default=None)
_foreign: deque[str] = deque(maxlen=1000)
"""A pattern for each flag that was seen in foreign text, with the word on either side of it."""


def foreign(value: T) -> T:
    """Note that this text, or any text inside this value, is a user's or another program's. Returns the value."""
    for text in _texts_in(value, set()):
        for flag in _FLAG.finditer(text):
            before = _WORD_BEFORE.search(text, max(flag.start() - _REACH, 0), flag.start())
            after = _WORD_AFTER.match(text, flag.end(), flag.end() + _REACH)
            # A flag with no word beside it could not be told from ours.
            if before or after:
                words = text[(before or flag).start() : (after or flag).end()].split()
                _foreign.append(r"\s+".join(map(re.escape, words)))
    return value


def _texts_in(value: object, seen: set[int]) -> Iterator[str]:
    if isinstance(value, str | os.PathLike):
        yield os.fsdecode(value)
    elif isinstance(value, Mapping | list | tuple) and id(value) not in seen:
        seen.add(id(value))
        for each in (*value, *value.values()) if isinstance(value, Mapping) else value:
            yield from _texts_in(each, seen)


def for_caller(message: str) -> str:
    """The message as the present caller should get it. On the command line, it is unchanged."""
    return (_rewording.get() or str)(message)


@contextmanager
def on_command_line() -> Iterator[None]:
    """Commands call the Python API too, and their messages keep the flags."""
    token = _rewording.set(str)
    try:
        yield
    finally:
        _rewording.reset(token)


def reworded_by(
    rewording: Rewording, errors: tuple[type[Exception], ...]
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For a public function. It rewords these errors, and sets what `for_caller` does. The outermost call decides."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def public(*arguments: P.args, **keywords: P.kwargs) -> T:
            if _rewording.get():
                return function(*arguments, **keywords)
            token = _rewording.set(lambda message: _reworded(message, rewording, (arguments, keywords)))
            try:
                return function(*arguments, **keywords)
            except errors as error:
                error.args = (for_caller(str(error)),)
                raise
            finally:
                _rewording.reset(token)

        return public

    return decorate


def names_arguments(function: Callable[P, T]) -> Callable[P, T]:
    """For a public function of this package."""
    return reworded_by(_with_arguments, (InputError, ParserError))(function)


def _with_arguments(message: str) -> str:
    message = re.sub(r"--extension \S+ or (?=--domain)|(?<=--domain) or --extension", "", message)  # there is none here
    message = re.sub(rf"(?={FLAG})--domain(?: (?=NAME))?", "domain=", message)
    return re.sub(rf"(?={FLAG})--plugin", "load_plugin()", message)


def _reworded(message: str, rewording: Rewording, given: object) -> str:
    if _HIDDEN in message or not _FLAG.search(message):
        return message
    foreign(given)
    patterns = [_QUOTED, _LOCATED, *map(re.compile, set(_foreign.copy()))]
    kept = [found.span() for pattern in patterns for found in pattern.finditer(message)]

    def hidden(flag: re.Match[str]) -> str:
        return _HIDDEN * any(start <= flag.start() and flag.end() <= end for start, end in kept) + flag[0]

    return rewording(_FLAG.sub(hidden, message)).replace(_HIDDEN, "")
