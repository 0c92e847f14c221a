"""The settings of relays: what to run, on which systems, and for how long. A relay file holds them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from roundtrip.files.validation import Flag, Many, load_yaml, plain_key, split_pairs
from roundtrip.library.settings import SeedSettings, beside
from roundtrip.library.targets import may_be_configuration
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.system_prompts import found_from
from roundtrip.tasks.settings import Clustered, JudgingRules, Measuring, ParserLimits, Sampling
from similarity import InputError


class Conditions(Sampling):
    """What, besides its model, makes a system. Each can be set for the file, for a system, or as a condition."""

    editor: str = "rewrite"
    """The way of editing: rewrite (the default), patch, tools or command."""
    editor_options: Annotated[
        dict[str, Any],
        AfterValidator(lambda options: {plain_key(key): value for key, value in options.items()}),
        Flag("--editor-option", "KEY=VALUE", "Set an editor's option, such as max_turns=10.", True, split_pairs),
    ] = {}
    distractors: Annotated[bool, Flag("--no-distractors", None, "Show no distractors.", parse=lambda _: False)] = True
    """Whether the model is shown the distractors."""
    distractor_tokens: Annotated[
        int,
        Field(ge=0, le=1_000_000),
        Flag("--distractor-tokens", "N", "Add up to N tokens of other seeds as distractors."),
    ] = 0
    edits: Annotated[
        Literal["stock", "targeted", "all"],
        Flag("--edits", "WHICH", "stock (the default), targeted (small changes, drawn afresh) or all."),
    ] = "stock"
    single_edit: Annotated[bool | str, Flag("--edit", "NAME", "Repeat this one edit.")] = False
    """The name of one edit to repeat, as with `--edit`, or `true` to repeat the first that is drawn."""
    bare_text: Annotated[
        bool, Flag("--bare-text", None, "Send plain text without a fence, as a translation model needs.")
    ] = False
    inverse_model: Annotated[
        ModelSpec | None, Flag("--inverse-model", "MODEL", "Another model for the inverse steps.")
    ] = None
    system_prompt: Annotated[
        str,
        BeforeValidator(lambda given: os.fspath(given) if isinstance(given, os.PathLike) else given),
        Flag("--system-prompt", "TEXT", "The system message, or a file that holds it."),
    ] = ""
    history: Annotated[
        int, Field(ge=0, le=1000), Flag("--history", "N", "Show the model its last N steps as earlier turns.")
    ] = 0
    review: Annotated[
        int, Field(ge=0, le=100), Flag("--review", "N", "Give the model N turns to correct each step.")
    ] = 0


Layer = TypeVar("Layer", bound=Conditions)


class Condition(Conditions):
    label: str


class SystemEntry(ModelSpec, Conditions):
    label: str | None = None


class Assessing(Clustered, JudgingRules, Measuring, ParserLimits):
    """How stored steps are scored and judged, whether by `run` or by `rescore`."""

    judge_edits: Annotated[
        bool, Flag("--judge-edits", None, "Have the judge say how much was done of each edit that has no measures.")
    ] = False


# Pydantic's plugin for mypy gives two bases the same generated method, and mypy then finds them at odds.
class Experiment(Assessing, Conditions, SeedSettings):  # type: ignore[misc, unused-ignore]
    """A relay file. `make docs` lists its keys, each with its docstring or else its flag."""

    description: str = ""
    """What `roundtrip list relays` says of the file."""
    seeds: Many[str] = ()
    """What to run: any targets that `roundtrip run` takes."""
    systems: Many[SystemEntry] = ()
    """The models, each with an optional `label`. `-m` replaces them, but a model that is listed keeps its settings."""
    editors: Many[str] = ()
    """Each system is run with each of these editors."""
    conditions: Many[Condition] = ()
    """Each system is run under each of these. A condition has a `label` and settings of its own."""

    round_trips: Annotated[
        int, Field(ge=1, le=10_000), Flag("-n", "N", "The round trips in each relay.", also=("--round-trips",))
    ] = 10
    repeats: Annotated[int, Field(ge=1, le=10_000), Flag("--repeats", "N", "Relays for each seed.")] = 1
    random_seed: Annotated[int, Flag("--random-seed", "N", "Fixes the schedule of edits.")] = 0
    ask_again: Annotated[
        bool, Flag("--ask-again", None, "Redo steps in which an earlier release scored a provider's fault.")
    ] = False

    def _unused(self, tested: Sequence[ModelSpec], judges: Sequence[ModelSpec]) -> Iterator[tuple[str, str]]:
        """Relays without a model have a command or a function, whose reported usage is priced and capped."""
        return (each for each in super()._unused(tested, judges) if tested or each[0] not in ("max_cost", "prices"))


def load_experiment(file: Path) -> Experiment:
    try:
        experiment = load_yaml(file, Experiment)
    except InputError as error:
        hint = " If it is not a relay file, add --as document." if may_be_configuration(file) else ""
        raise InputError(f"{error}{hint}") from None
    paths = {
        "plugins": tuple(str(beside(file, name)) for name in experiment.plugins),
        "systems": tuple(_with_prompt_beside(file, each) for each in experiment.systems),
        "conditions": tuple(_with_prompt_beside(file, each) for each in experiment.conditions),
    }
    return _with_prompt_beside(file, experiment).model_copy(update=paths)


def _with_prompt_beside(file: Path, layer: Layer) -> Layer:
    if not layer.system_prompt:
        return layer
    return layer.model_copy(update={"system_prompt": found_from(file.parent, layer.system_prompt)})
