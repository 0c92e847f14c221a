"""Makes a command's flags from its settings class, in which each is declared."""

from collections.abc import Iterator
from functools import cached_property
from inspect import Parameter, Signature, get_annotations
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, Typer
from typer.core import TyperCommand
from typer.main import get_command

if TYPE_CHECKING:
    from roundtrip.files.validation import Flag


def with_settings(settings_class: str) -> type[TyperCommand]:
    """A command that takes the flags of "module:Class", and finds their values in `context.obj`, by setting.

    The class is imported only when this command is run, so that `roundtrip --help` stays quick.
    """

    class Command(TyperCommand):
        @cached_property
        def _declared(self) -> dict[str, tuple[str, "Flag", object]]:
            return {f"setting_{number}": each for number, each in enumerate(_declarations(settings_class))}

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._own = vars(self).pop("params")

        @cached_property
        def params(self) -> list[Any]:  # type: ignore[override]
            def command() -> None: ...

            parameters = [_parameter(name, flag, default) for name, (_, flag, default) in self._declared.items()]
            command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
            command.__annotations__ = {each.name: each.annotation for each in parameters}
            app = Typer(add_completion=False)
            app.command()(command)
            return [*self._own, *get_command(app).params]

        def invoke(self, ctx: Any) -> Any:
            ctx.obj = {}
            for name, (key, flag, _) in self._declared.items():
                if (typed := ctx.params.pop(name)) in (None, False, [], ()):
                    continue
                value = flag.parse(typed) if flag.parse else typed
                ctx.obj[key] = ctx.obj.get(key, {}) | {flag.part: value} if flag.part else value
            return super().invoke(ctx)

    return Command


def _declarations(settings_class: str) -> Iterator[tuple[str, "Flag", object]]:
    """Each setting's key, flag and default. A command's own settings come before those that it shares."""
    from roundtrip.files.validation import Flag

    shape = resolve_name(settings_class)
    for name in dict.fromkeys(name for base in shape.__mro__ for name in get_annotations(base)):
        if field := shape.model_fields.get(name):
            yield from ((field.alias or name, each, field.default) for each in field.metadata if isinstance(each, Flag))


def _parameter(name: str, flag: "Flag", default: object) -> Parameter:
    """Values stay text here, and the settings class checks them as it would a relay file's."""
    sentences = [flag.help, f"Default: {default}." * (type(default) in (int, float)), "Repeatable." * flag.repeatable]
    option = Option(flag.name, *flag.also, metavar=flag.metavar, help=" ".join(filter(None, sentences)))
    kind: Any = bool if flag.metavar is None else list[str] | None if flag.repeatable else str | None
    absent = False if kind is bool else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=absent, annotation=Annotated[kind, option])
