"""What programs and files are written against: flags, signatures, and the keys of relay and seed files."""

import dataclasses
import inspect

import typer

import roundtrip
import similarity


def flags(app):
    """For each command, the shape of each argument and of each spelling of each flag."""
    return dict(_commands(typer.main.get_command(app), "roundtrip"))


def _commands(command, name):
    shapes, position = {}, 0
    for each in command.params:
        shape = {"required": each.required, "many": each.multiple or each.nargs == -1}
        if each.param_type_name == "argument":
            shapes[f"argument {(position := position + 1)}"] = shape
        else:
            shapes |= dict.fromkeys(each.opts, shape | {"switch": each.is_flag})
    yield name, shapes
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def signatures():
    """The parameters of each public function, class and method. An attribute has none."""
    found = {}
    for package in (roundtrip, similarity):
        for name in package.__all__:
            value = getattr(package, name)
            found[f"{package.__name__}.{name}"] = _parameters(value)
            if inspect.isclass(value) and not issubclass(value, Exception | str):
                fields = [each.name for each in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
                for member in {*fields, *(each for each in dir(value) if not each.startswith("_"))}:
                    method = getattr(value, member, None)
                    found[f"{package.__name__}.{name}.{member}"] = _parameters(method) if callable(method) else []
    return dict(sorted(found.items()))


def _parameters(value):
    if inspect.isclass(value) and issubclass(value, Exception):
        return []
    return [
        {
            "name": each.name,
            "kind": each.kind.name,
            "default": None if each.default is each.empty else repr(each.default),
        }
        for each in inspect.signature(value).parameters.values()
    ]


def relay_file_keys(*shapes):
    return {shape.__name__: sorted(each.alias or name for name, each in shape.model_fields.items()) for shape in shapes}
