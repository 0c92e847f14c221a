"""The values that SVG assumes, so that writing one out is free wherever it changes nothing."""

import re
from collections.abc import Iterator, Mapping

from similarity import Ignored
from similarity.domains.markup._reader import Element
from similarity.domains.markup._svg_values import declarations, svg_value

_AT_ORIGIN = {"x": "0", "y": "0"}
_BY_ELEMENT = {
    **dict.fromkeys(("rect", "use", "text", "foreignObject"), _AT_ORIGIN),
    **dict.fromkeys(("svg", "image"), _AT_ORIGIN | {"preserveAspectRatio": "xMidYMid meet"}),
    **{name: {"cx": "0", "cy": "0"} for name in ("circle", "ellipse")},
    "line": {"x1": "0", "y1": "0", "x2": "0", "y2": "0"},
    "stop": {"offset": "0", "stop-color": "black", "stop-opacity": "1"},
    "marker": {"refX": "0", "refY": "0", "markerWidth": "3", "markerHeight": "3", "markerUnits": "strokeWidth"},
    "clipPath": {"clipPathUnits": "userSpaceOnUse"},
}
# These take what they do not say from the element that they link to, if there is one.
_GRADIENT = {"gradientUnits": "objectBoundingBox", "spreadMethod": "pad"}
_BY_TEMPLATE = {
    "pattern": _AT_ORIGIN | {"patternUnits": "objectBoundingBox", "patternContentUnits": "userSpaceOnUse"},
    "linearGradient": _GRADIENT | {"x1": "0", "y1": "0", "x2": "100%", "y2": "0"},
    "radialGradient": _GRADIENT | {"cx": "50%", "cy": "50%", "r": "50%"},
}
_SQUARE_CORNERS = {"rx": "0", "ry": "0"}
_NOT_INHERITED = {"opacity": "1", "display": "inline", "clip-path": "none", "mask": "none", "filter": "none"}
_INHERITED = {
    **{"fill": "black", "fill-opacity": "1", "fill-rule": "nonzero", "clip-rule": "nonzero", "visibility": "visible"},
    **{"stroke": "none", "stroke-width": "1", "stroke-opacity": "1", "stroke-miterlimit": "4"},
    **{"stroke-linecap": "butt", "stroke-linejoin": "miter", "stroke-dasharray": "none", "stroke-dashoffset": "0"},
    **{"font-style": "normal", "font-weight": "normal", "text-anchor": "start"},
}
_EVERYWHERE = _NOT_INHERITED | _INHERITED
_TABLES = {name: _EVERYWHERE | table for name, table in _BY_ELEMENT.items()}
_PROPERTY_IN_SHEET = re.compile(r"(?<![\w-])([\w-]++)\s*+:")


def _written_defaults() -> Iterator[str]:
    for table in (*_BY_ELEMENT.values(), *_BY_TEMPLATE.values(), _SQUARE_CORNERS, _NOT_INHERITED, _INHERITED):
        for name, text in table.items():
            value = r"(?:black|#0+)" if text == "black" else rf"{text}(?:\.0*)?(?:px)?"
            yield rf"""{name}=["']{value}["']"""


DEFAULT_ATTRIBUTES = Ignored(
    "default value",
    rf"^(?:[ \t]*(?:{'|'.join(dict.fromkeys(_written_defaults()))}))+[ \t]*$",
    "SVG assumes it when the attribute is missing",
)


class Defaults:
    """Which properties of one drawing say nothing."""

    def __init__(self, root: Element) -> None:
        self.in_sheets: set[str] = set()
        self.reused: set[str] = set()
        self.set_on_uses: set[str] = set()
        if _has_sheet_or_use(root):
            self._survey(root, set())

    def _survey(self, element: Element, around: set[str]) -> None:
        written = [*element.attributes.items(), *declarations(element.attributes.get("style", ""))]
        around = around | {
            name for name, text in written if name in _INHERITED and not _is(name, svg_value(name, text), _INHERITED)
        }
        if element.name == "style":
            self.in_sheets.update(_PROPERTY_IN_SHEET.findall(element.text))
        elif element.name == "use":
            self.reused.add(_link(element).removeprefix("#"))
            self.set_on_uses |= around
        for child in element.children:
            self._survey(child, around)

    def unsettled_in(self, element: Element) -> set[str]:
        """The properties that an element may inherit from a `use`, which its place in the tree does not show."""
        return self.set_on_uses if element.attributes.get("id") in self.reused else set()

    def needless(self, element: Element, own: Mapping[str, object], unsettled: set[str]) -> set[str]:
        """The names in `own` that could be left out. `unsettled` names those that it may inherit another value of."""
        table = _TABLES.get(element.name, _EVERYWHERE)
        if element.name in _BY_TEMPLATE and not _link(element):
            table = table | _BY_TEMPLATE[element.name]
        if element.name == "rect" and own.get("rx", 0) == own.get("ry", 0):  # one radius alone stands for both
            table = table | _SQUARE_CORNERS
        defaults = {name for name in own.keys() & table.keys() if _is(name, own[name], table)}
        return {name for name in defaults - self.in_sheets if not (name in _INHERITED and name in unsettled)}


def _has_sheet_or_use(element: Element) -> bool:
    return element.name in ("style", "use") or any(map(_has_sheet_or_use, element.children))


def _is(name: str, value: object, table: Mapping[str, str]) -> bool:
    return value == svg_value(name, table[name]) or (table[name] == "0" and value == (0, "%"))


def _link(element: Element) -> str:
    return element.attributes.get("href") or element.attributes.get("xlink:href", "")
