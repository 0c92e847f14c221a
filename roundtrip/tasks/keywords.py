"""How a flag in a message is written as a keyword of the Python API."""

import json
import re
from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import ParamSpec, TypeVar

from roundtrip.store.database import StoreError
from similarity import InputError, ParserError
from similarity.arguments import FLAG, reworded_by

P = ParamSpec("P")
T = TypeVar("T")

_SAME_NAME = """
    api-base ask-again cluster command concurrency count data-set domain editor edits excerpts history inverse-model
    judge judge-edits language max-cost max-drop max-outage max-passes max-tokens only out over parser-memory
    parser-timeout recursive repeats review selected system-prompt timeout tokens translations
"""
KEYWORDS = {f"--{name}": name.replace("-", "_") for name in _SAME_NAME.split()} | {
    "-m": "models",
    "--as": "kind",
    "--content-column": "columns",
    "--editor-option": "editor_options",
    "--extension": "extensions",
    "--from": "source_lang",
    "--mechanism": "mechanisms",
    "--metric": "metrics",
    "--pivot": "pivots",
    "--plugin": "plugins",
    "--price": "prices",
    "--strategy": "strategies",
    "--system": "systems",
    "--to": "target_lang",
}
"""For each flag that a message names. A function with a parameter of the flag's own name has that instead."""

_SWITCHES = {"--ask-again", "--judge-edits", "--recursive", "--selected"}
# After these, a word in lower case is a value unless the sentence goes on with it.
_TAKE_WORDS = {"--as", "--editor", "--edits", "--only", "--over", "--strategy", "--system"}
_PROSE = {"and", "in", "is", "needs", "or", "to"}
_VALUE = r"""(?:(?:'[^'\n]*'|"'")++|(?!\()[^\s`]*[^\s`.,:;)])"""
_USE = re.compile(rf"(?P<flag>{FLAG})(?: (?!{FLAG})(?P<values>{_VALUE}(?: (?P=flag) {_VALUE})*))?")
_WITHOUT_KEYWORD = ", or a file of models with --models-file"


def names_arguments(function: Callable[P, T]) -> Callable[P, T]:
    """For each function of the API, so that its errors, warnings and problems name its keywords."""
    return reworded_by(partial(with_keywords, function), (InputError, ParserError, StoreError))(function)


def with_keywords(function: Callable[..., object], message: str) -> str:
    parameters = signature(function).parameters

    def as_keyword(use: re.Match[str]) -> str:
        flag, values = use["flag"], use["values"] or ""
        if flag not in KEYWORDS:
            return use[0]
        name = flag[2:] if flag[2:] in parameters else KEYWORDS[flag]
        rest = use[0].removeprefix(flag)
        if flag in _SWITCHES:
            return f"{name}=True{rest}"
        if not values or values in _PROSE or (re.fullmatch("[a-z]+", values) and flag not in _TAKE_WORDS):
            return f"{name}={rest}"
        written = [_in_python(flag, value) for value in values.split(f" {flag} ")]
        return f"{name}=[{', '.join(written)}]" if written[1:] else f"{name}={written[0]}"

    return _USE.sub(as_keyword, message.replace(_WITHOUT_KEYWORD, ""))


def _in_python(flag: str, value: str) -> str:
    key, is_pair, entry = value.rpartition("=")
    if is_pair and flag == "--price":
        return f'{{{_literal(key)}: {{"input": IN, "output": OUT}}}}'
    if is_pair and flag in ("--editor-option", "--extension"):
        return f"{{{_literal(key)}: {_literal(entry)}}}"
    return _literal(value)


def _literal(value: str) -> str:
    if value in ("true", "false"):
        return value.title()
    if re.fullmatch(r"[A-Z]+|\$?\d+(\.\d+)?(e-?\d+)?", value):  # a placeholder, a number or an amount
        return value.removeprefix("$")
    if value.startswith("'") and value.endswith("'"):  # quoted for a shell
        value = value[1:-1].replace("'\"'\"'", "'")
    return json.dumps(value.replace("\0", ""), ensure_ascii=False)
