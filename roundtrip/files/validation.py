"""Validating users' files once, at the edge, with errors that name the file, the line and the fix."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from similarity import InputError, limits
from similarity.arguments import foreign
from similarity.documents import read_files
from similarity.errors import suggestion

T = TypeVar("T")
Shape = TypeVar("Shape", bound=BaseModel)

# YAML's aliases let a tiny file stand for a vast one.
_MOST_VALUES = 1_000_000
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_QUOTE_IT = " Indent with spaces, and put text that holds ':', '*', '{' or a backslash in single quotes."
_SLIPS = {
    r"^```": "is a Markdown fence. Remove it",
    r"^[ -]*(?:[\w-]+:)?\xa0": "has a no-break space, as text from a web page may. Type an ordinary space",
    r"^\t": "is indented with a tab. Indent with spaces",
}
# People write these flags as keys, and the right key is spelt too differently to be suggested.
_KEY_OF_FLAG = {"n": "round_trips", "model": "systems", "models": "systems", "edit": "single_edit"}

Location = str | os.PathLike[str]


def listed(value: Any) -> list[Any]:
    """Wherever several values may be given, one may be given bare."""
    return [] if value is None else list(value) if isinstance(value, list | tuple | Iterator) else [value]


Many = Annotated[tuple[T, ...], BeforeValidator(listed)]


@dataclass(frozen=True)
class Flag:
    """Annotates a setting with the flag that sets it. A flag without a `metavar` is a switch."""

    name: str
    metavar: str | None
    help: str
    repeatable: bool = False
    parse: Callable[[Any], Any] | None = None
    """Turns what was typed into what a relay file would hold."""
    part: str | None = None
    """The key that the flag sets, if its setting is a block of keys."""
    also: tuple[str, ...] = ()
    """Other spellings of the flag."""


class Settings(BaseModel):
    """A block of a user's file. Its keys may differ in letter case or use hyphens, and may be left empty."""

    # Validators are built on first use, so that a command does not pay for those of the others.
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if plain_key(key) not in known:
                hint = _hint_for(key, known)
                raise PydanticCustomError("unknown_key", "unknown key '{key}'.{hint}", {"key": key, "hint": hint})
        return {plain_key(key): value for key, value in data.items() if value is not None}


def _hint_for(key: object, known: Sequence[str]) -> str:
    if plain_key(key) == "api_key" and "api_base" in known and "api_key_env" not in known:
        return " Keys are read from the environment: the provider's own variable, or ROUNDTRIP_API_KEY for server/."
    if (meant := _KEY_OF_FLAG.get(plain_key(key))) in known:
        return f" Did you mean '{meant}'?"
    return suggestion(str(key), known) or f" The keys here are: {', '.join(known)}."


def explicit(settings: Settings, keys_of: type[Settings]) -> dict[str, Any]:
    """The values that the user set, as opposed to defaults, for the keys that `keys_of` has too."""
    return {key: getattr(settings, key) for key in settings.model_fields_set & keys_of.model_fields.keys()}


def plain_key(key: object) -> str:
    """The name of a key, an editor or an option, however it was typed."""
    return str(key).strip().lower().replace("-", "_").replace(" ", "_")


def split_pairs(typed: list[str]) -> dict[str, str]:
    """For a repeatable flag whose values are KEY=VALUE."""
    return dict(each.partition("=")[::2] for each in typed)


def as_share(score: float, name: str = "The threshold") -> float:
    """People write a score as tables show it, 80, or as data holds it, 0.8."""
    if not 0 <= score <= 100:
        raise InputError(f"{name} is {score:g}. Give a score from 0 to 100, such as 80.")
    return score / 100 if score > 1 else score


def read_file(path: Path) -> str:
    return read_files({path.name: path}, path)[path.name]


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)  # making one takes longer than reading a seed


def load_yaml(path: Path, shape: type[T]) -> T:
    text = read_file(path)
    try:
        _check_nesting(text)
        loader = _Loader(text)
        root = loader.get_single_node()
        if root is None:
            raise ValueError("it is empty")
        _check_nodes(root)
        data = loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: {error.problem}.{_slip_in(text) or _QUOTE_IT}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: {str(error).splitlines()[0]}.") from None
    if "--" in text:  # a quick test, since most files hold no flag
        foreign(data)
    try:
        return cast(T, _adapter(shape).validate_python(data))
    except ValidationError as error:
        problem = _clearest(error)
        place = (*problem["loc"], *([problem["ctx"]["key"]] if problem["type"] == "unknown_key" else []))
        raise InputError(f"{path}, line {_line_of(root, place)}: {_explain(problem)}{_slip_in(text)}") from None


def _slip_in(text: str) -> str:
    """A sentence about what pasting has left in a file that failed to load, with a space before it, or nothing."""
    for pattern, remark in _SLIPS.items():
        if found := re.search(pattern, text, re.MULTILINE):
            line = text.count("\n", 0, found.start()) + 1
            return f" Line {line} {remark}."
    return ""


def validate(shape: type[Shape], data: object, place: str) -> Shape:
    """Validate data that came from `place`, such as "items.jsonl, line 7"."""
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{place}: {_explain(_clearest(error))}") from None


def _clearest(error: ValidationError) -> ErrorDetails:
    """A value that fits no member of a union gets a complaint from each. This picks the most specific one."""
    problems = error.errors()
    return next((each for each in problems if each["type"] in ("unknown_key", "value_error")), problems[0])


def _explain(problem: ErrorDetails) -> str:
    names = [part for part in problem["loc"] if isinstance(part, str) and part.isidentifier()]
    if problem["type"] == "unknown_key":
        return problem["msg"]
    if problem["type"] == "missing":
        return f"'{names[-1]}' is missing. Add it."
    if problem["type"] in ("model_type", "dict_type"):
        message = "expected keys with values, such as 'name: value'"
    else:
        message = problem["msg"].removeprefix("Value error, ").replace("valid tuple", "list").rstrip(".")
        message = message.replace("Input should", "should").replace("Tuple should", "should")
        if problem["type"] != "value_error":
            message += f", not {repr(problem['input'])[:60]}"
    return f"{names[-1]}: {message}." if names else f"{message}."


def _check_nesting(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        limits.check_depth(depth)


def _check_nodes(root: yaml.Node) -> None:
    waiting = [root]
    for _ in range(_MOST_VALUES):
        if not waiting:
            return
        waiting.extend(_children(waiting.pop()))
    raise ValueError(f"it holds more than {_MOST_VALUES:,} values, which is the limit")


def _children(node: yaml.Node) -> Iterator[yaml.Node]:
    if isinstance(node, yaml.SequenceNode):
        yield from node.value
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:  # YAML would silently keep the last
                raise ValueError(f"line {key.start_mark.line + 1} repeats the key '{key.value}'. Keep one")
            seen.add(str(key.value))
            yield value


def _line_of(node: yaml.Node, place: Sequence[object]) -> int:
    mark = node.start_mark
    for part in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
            mark = node.start_mark
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if plain_key(key.value) == plain_key(part):
                    node, mark = value, key.start_mark
    return int(mark.line) + 1
