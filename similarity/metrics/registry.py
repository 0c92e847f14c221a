"""The metrics that are known: built in, installed, or loaded from a plugin."""

import importlib
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from similarity.errors import InputError, located, needs_extra, suggestion
from similarity.plugins import code_version, is_live, load_entry_points

Function = TypeVar("Function", bound=Callable[..., Any])

_BUILT_IN = "similarity.metrics."
_BUILT_IN_MODULES = ("lexical", "embedding", "comet")
_metrics: dict[str, "Metric"] = {}


class MetricError(Exception):
    """A metric gave no number for a pair, which says nothing of the document."""


@dataclass(frozen=True)
class Pair:
    """What a metric scores.

    Attributes:
        original: The seed's text. The files of a document of several are joined.
        candidate: What came back. It may be empty.
        language: The language of both, by its English name.
        source: In a translation relay, the last pivot text, from which the candidate was translated.
        source_language: The language of `source`.
    """

    original: str
    candidate: str
    language: str = "English"
    source: str | None = None
    source_language: str | None = None


@dataclass(frozen=True, eq=False)
class Metric:
    """A registered function. The arguments of `metric` explain the fields."""

    name: str
    function: Callable[..., Any]
    higher_is_better: bool
    range: tuple[float | None, float | None]
    version: str
    model: str | None
    settings: Callable[[str], Mapping[str, object]] | None
    live: bool
    """Whether its version must be worked out again at each use."""

    @property
    def built_in(self) -> bool:
        return self.function.__module__.startswith(_BUILT_IN)

    @property
    def summary(self) -> str:
        return " ".join((self.function.__doc__ or "").partition("\n\n")[0].split())

    def settings_for(self, language: str) -> dict[str, object]:
        """All that decides its numbers, besides its version. Raises InputError if a library is missing."""
        own = self.settings(language) if self.settings else {}
        model = {"model": self.model} if self.model else {}
        return {"higher_is_better": self.higher_is_better, "range": list(self.range), **model, **own}

    def measure(self, pairs: Sequence[Pair]) -> list[float | MetricError]:
        """A pair on which the function fails costs only itself. InputError means that no pair can be scored."""
        try:
            values = list(self.function(list(pairs), self.model) if self.model else self.function(list(pairs)))
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            if len(pairs) > 1:
                return [value for pair in pairs for value in self.measure([pair])]
            code = getattr(self.function, "__code__", None)
            return [MetricError(f"The metric failed at {located(error, code and code.co_filename)}")]
        if len(values) != len(pairs):
            reason = f"The metric gave {len(values)} numbers for {len(pairs)} pairs. Return one for each."
            return [MetricError(reason)] * len(pairs)
        return [_finite(value) for value in values]


def _finite(value: Any) -> float | MetricError:
    try:
        if math.isfinite(value):
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    return MetricError(f"The metric gave {repr(value)[:60]}, which is not a finite number.")


def metric(
    name: str,
    *,
    higher_is_better: bool = True,
    range: tuple[float | None, float | None] = (None, None),
    version: str | None = None,
    model: str | None = None,
    settings: Callable[[str], Mapping[str, object]] | None = None,
) -> Callable[[Function], Function]:
    """Register a function from a list of `Pair` to a number for each. A later one replaces an earlier of its name.

    Args:
        name: What `--metric` calls it.
        higher_is_better: False for a distance or an error rate.
        range: Its lowest and highest values. None is no bound.
        version: Stored with every score. A plugin's defaults to a digest of its source.
        model: For a metric that holds a model, the default one. The function then takes the model's name as a
            second argument and runs where models stay loaded, and `--metric NAME:MODEL` chooses another.
        settings: From a language to whatever else decides the numbers. It is stored with every score.
    """
    if not isinstance(name, str) or not re.fullmatch(r"[\w+.-]+", name) or _key(name) == "reconstruction":
        raise ValueError('a metric needs a name of its own, without spaces or colons, as in @metric("length")')

    def register(function: Function) -> Function:
        own = function.__module__.startswith(_BUILT_IN)
        if not own:
            _import_built_in()  # first, so that a later import cannot displace the user's
        stored, live = version or ("1" if own else code_version(function)), not version and is_live(function)
        _metrics[_key(name)] = Metric(name, function, higher_is_better, range, stored, model, settings, live)
        return function

    return register


def library_version(distribution: str, extra: str, purpose: str) -> str:
    """For a metric's settings. It imports nothing, so a missing extra is refused at once."""
    from importlib.metadata import version

    with needs_extra(extra, purpose):
        return version(distribution)


def unloadable(name: str, error: Exception) -> InputError:
    reason = " ".join(str(error).split())[:300]
    return InputError(f"Cannot load {name}. Check its name on huggingface.co, or give a folder. ({reason})")


def _key(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _import_built_in() -> None:
    for module in _BUILT_IN_MODULES:
        importlib.import_module(_BUILT_IN + module)


def all_metrics() -> list[Metric]:
    _import_built_in()
    load_entry_points()
    current = (replace(each, version=code_version(each.function)) if each.live else each for each in _metrics.values())
    return sorted(current, key=lambda each: each.name)


def find_metric(typed: str) -> Metric:
    """By NAME, or NAME:MODEL. With a model other than the default, that is its name."""
    known = {_key(each.name): each for each in all_metrics()}
    name, _, model = typed.partition(":")
    if (found := known.get(_key(name))) is None:
        hint = suggestion(name, known)
        raise InputError(f"Unknown metric '{name}'.{hint} See `roundtrip list metrics`, or load yours with --plugin.")
    if not model or model == found.model:
        return found
    if found.model is None:
        raise InputError(f"The metric {found.name} takes no model. Leave out ':{model}'.")
    return replace(found, name=f"{found.name}:{model}", model=model)
