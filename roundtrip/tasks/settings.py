"""The settings that tasks share. Each declaration gives a flag, a key of relay files and a keyword of the API.

A task's own settings class inherits the groups that it uses. The settings of calls are in `calls/controls.py`.
"""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr

import similarity
from roundtrip.calls.controls import Controls
from roundtrip.files.validation import Flag, Many, Settings, explicit, listed, plain_key, split_pairs, validate
from roundtrip.judge.panel import Panel
from roundtrip.models.spec import ModelSpec
from similarity import InputError
from similarity.registry import endings_of

NamedModel = str | Mapping[str, Any]
"""A model's name, or a mapping of its settings."""
NamedModels = NamedModel | Sequence[NamedModel] | None

_MISTAKEN_KEYWORDS = {
    "model": "Name one model or several with models=.",
    "dry_run": "For the price of a relay, call roundtrip.estimate in place of roundtrip.run.",
}


class UnusedSetting(UserWarning):
    """A setting was accepted, but changes nothing in this task."""


def warn_unused(key: str, reason: str) -> None:
    warnings.warn(f"The setting '{key}' has no effect: {reason}.", UnusedSetting, stacklevel=2)


class TaskSettings(Settings):
    """Decides precedence: a flag or keyword outranks a condition, then a system, a relay file and the default."""

    _given: dict[str, Any] = PrivateAttr({})

    @classmethod
    def of(cls, keywords: Mapping[str, Any], written: Self | None = None, known: type[Settings] | None = None) -> Self:
        """The flags or keywords, over what a relay file has `written`.

        A setting that only `known` has, or only other tasks use, gives a warning. Any other is refused.
        """
        fields = (known or AnyTask).model_fields | cls.model_fields
        names = {field.alias or name: name for name, field in fields.items()}
        given = {}
        for typed, value in keywords.items():
            name = names.get(plain_key(typed), plain_key(typed))
            if value in (None, [], ()):
                continue
            if name not in fields and name in _MISTAKEN_KEYWORDS:
                raise InputError(f"Bad option: unknown key '{typed}'. {_MISTAKEN_KEYWORDS[name]}")
            if name in fields and name not in cls.model_fields:
                warn_unused(typed, "this task does not use it")
                continue
            # A flag that sets part of the judge's block, such as --votes, leaves the rest of it as the file has it.
            if name == "judge" and isinstance(value, Mapping) and "model" not in value:
                value = {**dict(getattr(written, name, None) or {}), **value}
                if value and value.keys() <= Panel.model_fields.keys() - {"models"}:
                    warn_unused(next(iter(value)), "no judge is named")
                    continue
            given[(fields[name].alias if name in fields else None) or typed] = value
        values = explicit(validate(cls, given, "Bad option"), cls)
        written = written or cls()
        settings = written.model_copy(update=_overlaid(explicit(written, cls), values))
        settings._given = values
        return settings

    def was_given(self, key: str) -> bool:
        """Whether a flag or keyword set it, rather than a relay file."""
        return key in self._given

    def given_part(self, key: str) -> Mapping[str, Any]:
        """The entries of a mapping that flags or keywords set."""
        return dict(self._given.get(key, {}))

    def layered(self, shape: type[Settings], *inner: Settings | None) -> dict[str, Any]:
        """The values for the keys of `shape`, from the file, then each `inner` block in turn, then the flags."""
        flagged = {key: value for key, value in self._given.items() if key in shape.model_fields}
        return _overlaid(*(explicit(each, shape) for each in (self, *inner) if each), flagged)


def _overlaid(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """A later layer replaces a value, but only adds to a mapping such as `prices`."""
    values: dict[str, Any] = {}
    for key, value in (item for layer in layers for item in layer.items()):
        values[key] = values.get(key, {}) | value if isinstance(value, dict) else value
    return values


class Extending(TaskSettings):
    plugins: Annotated[
        Many[Annotated[str, BeforeValidator(lambda path: os.fspath(path) if hasattr(path, "__fspath__") else path)]],
        Flag("--plugin", "FILE", "A Python file of parsers or metrics.", repeatable=True),
    ] = ()

    def with_plugins(self) -> Self:
        for plugin in self.plugins:
            similarity.load_plugin(plugin)
        return self


def _plain_extensions(written: dict[str, str]) -> dict[str, str]:
    for key, domain in written.items():
        if not key.strip("*. ") or not domain.strip():
            raise ValueError(f"'{key}' needs an extension and a domain, as in .cfg=ini")
    return {key.strip().lower().removeprefix("*"): domain.strip() for key, domain in written.items()}


class Parsing(Extending):
    domain: Annotated[str | None, Flag("--domain", "NAME", "The parser. Default: by the file's extension.")] = None
    extensions: Annotated[
        dict[str, str],
        AfterValidator(_plain_extensions),
        Flag("--extension", ".EXT=DOMAIN", "The parser for files of one extension or name.", True, split_pairs),
    ] = {}

    def mapped_domain(self, files: Iterable[str]) -> str | None:
        """The one domain that `extensions` gives all of these files, if there is one."""
        domains = {next((self.extensions[key] for key in self._keys_for(name)), None) for name in files}
        return domains.pop() if len(domains) == 1 else None

    def domain_of(self, *files: str) -> str | None:
        """The domain that the user chose for these files. An extension's own outranks `domain`."""
        return self.mapped_domain(files) or self.domain

    def warn_of_unmatched_extensions(self, files: Iterable[str]) -> None:
        """A relay file may well list more extensions than one run meets, so only flags and keywords are checked."""
        if unmatched := self.given_part("extensions").keys() - {key for name in files for key in self._keys_for(name)}:
            warn_unused("extensions", f"no file matches {', '.join(sorted(unmatched))}")

    def _keys_for(self, file: str) -> list[str]:
        endings = endings_of(file) if self.extensions else []
        return [key for ending in endings for key in (ending, ending.removeprefix(".")) if key in self.extensions]


class Descending(TaskSettings):
    recursive: Annotated[bool, Flag("--recursive", None, "Also take the documents in a folder's subfolders.")] = False


class Filtering(TaskSettings):
    only: Annotated[
        Many[str], Flag("--only", "GLOB", "Keep only what matches. '!GLOB' leaves it out.", repeatable=True)
    ] = ()


class Selecting(Filtering):
    limit: Annotated[int | None, Field(ge=1), Flag("--limit", "N", "Keep only the first N.")] = None


class InLanguage(TaskSettings):
    language: Annotated[str | None, Flag("--language", "NAME", "The text's language. Default: English.")] = None


class Measuring(TaskSettings):
    metrics: Annotated[Many[str], Flag("--metric", "NAME", "A metric beside the score.", repeatable=True)] = ()


class Clustered(TaskSettings):
    cluster: Annotated[str | None, Flag("--cluster", "ADDRESS", "A Dask scheduler for local models and scoring.")] = (
        None
    )


class ParserLimits(TaskSettings):
    parser_timeout: Annotated[
        float,
        Field(gt=0),
        Flag("--parser-timeout", "SECONDS", "The time to score a round trip, or each MB of a larger one."),
    ] = 60
    parser_memory: Annotated[
        int, Field(gt=0), Flag("--parser-memory", "MB", "The most memory for each scoring process, on Linux.")
    ] = 4096


class Sampling(Settings):
    """The settings of the models under test. Each is also a key of a single model."""

    temperature: Annotated[
        float | None, Field(ge=0), Flag("--temperature", "T", "The temperature of the -m models.")
    ] = None
    max_tokens: Annotated[
        int | None, Field(gt=0), Flag("--max-tokens", "N", "Cap each reply. Default: the model's maximum.")
    ] = None


class Calling(Controls, TaskSettings):
    api_base: Annotated[
        str | None, Flag("--api-base", "URL", "The server of the -m models and of a server/ judge.")
    ] = None

    usual_temperature: ClassVar[float | None] = None

    def model(self, entry: ModelSpec, *inner: Settings | None) -> ModelSpec:
        """A model under test, with its share of these settings."""
        values = {"temperature": self.usual_temperature} | self.layered(ModelSpec, entry, *inner)
        values["price"] = entry.price or self.prices.get(entry.model)
        return validate(ModelSpec, values, "Bad option")

    def models(self, named: NamedModels) -> list[ModelSpec]:
        """The models of a task that keeps its results by the model's name."""
        found: dict[str, ModelSpec] = {}
        for each in listed(named):
            spec = self.model(validate(ModelSpec, each, "Bad model"))
            if found.setdefault(spec.model, spec) != spec:
                raise InputError(f"{spec.model} is named twice, with different settings. Give each its own --out.")
        return list(found.values())

    def helper(self, spec: ModelSpec, api_base: str | None) -> ModelSpec:
        """A judge or a drafter. Only a server/ one shares `api_base`, so that a hosted one's key never goes there."""
        api_base = api_base or spec.api_base or (self.api_base if spec.kind == "server" else None)
        completed = {"api_base": api_base, "price": spec.price or self.prices.get(spec.model)}
        return validate(ModelSpec, {**dict(spec), **completed}, "Bad option")

    def warn_of_unused(self, tested: Sequence[ModelSpec], judge: Panel | None) -> None:
        """Warn of each setting that none of these models takes."""
        for key, reason in dict(self._unused(tested, judge.models if judge else ())).items():
            if key in self.model_fields_set:
                warn_unused(key, reason)

    def _unused(self, tested: Sequence[ModelSpec], judges: Sequence[ModelSpec]) -> Iterator[tuple[str, str]]:
        called = [*tested, *judges]
        if not any(spec.api_base and spec.kind in ("server", "litellm") for spec in called):
            yield "api_base", "no model is called at that address"
        if not called:
            yield from ((key, "no model is called") for key in Controls.model_fields.keys() - {"concurrency"})
        if not tested:
            yield from ((key, "no model is under test") for key in Sampling.model_fields)
        if not judges:
            yield "judge_api_base", "no judge is named"
        # A relay file may well list the prices of more models than one run uses.
        if self.was_given("prices") and called and not self.prices.keys() & {spec.model for spec in called}:
            yield "prices", f"no model is named {', '.join(self.prices)}"


_JUDGES = (
    Flag("--judge", "MODEL", "The model that judges.", repeatable=True, part="models"),
    Flag("--votes", "N", "Ask each judge N times, and take the majority.", part="votes"),
)


class Judging(Calling):
    judge: Annotated[Panel | None, *_JUDGES] = None
    """A model, a list of them, or a mapping of `models`, `votes`, `show_reference` and `show_context`."""
    judge_api_base: Annotated[str | None, Flag("--judge-api-base", "URL", "The judge's server.")] = None

    @property
    def panel(self) -> Panel | None:
        """The judges, with their addresses and prices."""
        models = tuple(self.helper(spec, self.judge_api_base) for spec in self.judge.models) if self.judge else ()
        return self.judge and self.judge.model_copy(update={"models": models})


class JudgingRules(Judging):
    judge: Annotated[
        Panel | None,
        *_JUDGES,
        Flag("--show-reference", None, "Let the judge see the reference translation.", part="show_reference"),
        Flag("--show-context", None, "Tell the judge the languages and any instructions.", part="show_context"),
    ] = None


class ScoreSettings(Judging, InLanguage, Measuring, Parsing, Filtering):
    """For one pair of documents or folders. It is here so that scoring them need not import the engine."""


class AnyTask(Judging, Sampling, Selecting):
    """The settings that every task accepts. A task that does not use one of them warns instead of refusing it."""
