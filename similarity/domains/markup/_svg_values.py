"""The small languages inside SVG attributes: paths, transforms, lengths, colours and declarations."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, lru_cache

from similarity.domains._values import quantity
from similarity.domains.markup._vocabulary import collapsed

_NUMBER = r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]{1,3}(?![0-9]))?"
_TOKEN = re.compile(rf"({_NUMBER})|([^\W\d]+|[^\s,])")
_COMMAND = re.compile(r"([MZLHVCSQTAmzlhvcsqta])")
_PATH_NUMBER = re.compile(_NUMBER)
_GAP = r"[\s,]*+"
# An arc's two flags need nothing between them: "a5 5 0 011 1".
_ARC = re.compile(_GAP.join(["", *[f"((?>{_NUMBER}))"] * 3, "([01])", "([01])", *[f"((?>{_NUMBER}))"] * 2]))
# The axis of each argument, which tells what a relative command adds to it.
_AXES = {"M": "xy", "L": "xy", "T": "xy", "H": "x", "V": "y", "C": "xyxyxy", "S": "xyxy", "Q": "xyxy", "A": "-----xy"}
_RGB = re.compile(r"rgb\( ?([0-9]{1,3}%?) ?, ?([0-9]{1,3}%?) ?, ?([0-9]{1,3}%?) ?\)")
_DECLARATION = re.compile(r"""(?:[^;"'(]|"[^"]*+"?|'[^']*+'?|\([^)]*+\)?)++""")
_COLOURS = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"}
_LISTS = {"points", "viewBox", "transform", "gradientTransform", "patternTransform", "stroke-dasharray"}
_LENGTHS = {
    *("x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "dx", "dy", "width", "height"),
    *("stroke-width", "stroke-dashoffset", "font-size", "letter-spacing", "word-spacing"),
}
_NAMES = {"id", "class", "version", "href", "xlink:href"}


def svg_value(name: str, text: str) -> object:
    if name != "d":
        return _value(name, text)
    try:
        return tuple(_absolute_path(collapsed(text)))
    except ValueError:
        return collapsed(text)


@lru_cache(maxsize=1024)
def _value(name: str, text: str) -> object:
    text = collapsed(text)
    if name in _COLOURS:
        return _colour(text)
    if name in _LISTS or name in _LENGTHS:
        tokens = [Decimal(number) if number else word for number, word in _TOKEN.findall(text)]
        if name in _LENGTHS and tokens[1:] == ["px"]:
            del tokens[1]
        return tokens[0] if len(tokens) == 1 else tuple(tokens)
    return text if name in _NAMES else quantity(text)


def declarations(text: str) -> Iterator[tuple[str, str]]:
    """The names and values in a style attribute or a CSS rule."""
    for declaration in _DECLARATION.findall(text):
        name, _, value = declaration.partition(":")
        if declaration.strip():
            yield collapsed(name), value


def _colour(text: str) -> str:
    if "url(" in text or "var(" in text:
        return text
    text = text.lower()
    if len(text) == 4 and text.startswith("#"):
        return "#" + "".join(digit * 2 for digit in text[1:])
    if match := _RGB.fullmatch(text):
        levels = [int(each[:-1]) * 255 / 100 if each.endswith("%") else int(each) for each in match.groups()]
        if all(level == int(level) <= 255 for level in levels):
            return "#" + "".join(f"{int(level):02x}" for level in levels)
    return _named_colours().get(text, text)


@cache
def _named_colours() -> dict[str, str]:
    from PIL import ImageColor

    return {name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in list(ImageColor.colormap)}


def _absolute_path(text: str) -> Iterator[object]:
    """The path with every command spelled out, absolute, and with H and V as L."""
    before, *parts = _COMMAND.split(text)
    if before:
        raise ValueError("a path starts with a command")
    here = {"x": Decimal(0), "y": Decimal(0)}
    start = dict(here)
    for letter, written in zip(parts[::2], parts[1::2], strict=True):
        command, values = letter.upper(), _arguments(letter, written)
        if command == "Z" and not values:
            here = dict(start)
            yield command
            continue
        axes = _AXES.get(command, "")
        if not axes or not values or len(values) % len(axes):
            raise ValueError("wrong number of arguments")
        for at in range(0, len(values), len(axes)):
            step = values[at : at + len(axes)]
            if letter.islower():
                step = [value + here.get(axis, 0) for axis, value in zip(axes, step, strict=True)]
            here.update(zip(axes[-2:], step[-2:], strict=True))
            yield from ("L", here["x"], here["y"]) if len(axes) == 1 else (command, *step)
            if command == "M":
                command, start = "L", dict(here)


def _arguments(letter: str, text: str) -> list[Decimal]:
    if letter not in "Aa":
        written, rest = _PATH_NUMBER.findall(text), _PATH_NUMBER.sub("", text)
    else:
        written, end = [], 0
        while arc := _ARC.match(text, end):
            written += arc.groups()
            end = arc.end()
        rest = text[end:]
    if rest.strip(" ,"):
        raise ValueError("not a number")
    return [*map(Decimal, written)]
