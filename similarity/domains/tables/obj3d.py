"""Wavefront models (.obj) and their material libraries (.mtl)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from similarity import Ignored, Record, domain
from similarity.domains._errors import rejected
from similarity.domains._values import quantity
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

# In the order of a corner's indices, v/vt/vn: each list's record kind and axes.
_POINTS = {"v": ("vertex", "xyz"), "vt": ("texture point", "uvw"), "vn": ("normal", "xyz")}
_DEFAULT_W = {("v", 4): Decimal(1), ("vt", 3): Decimal(0)}
_ELEMENTS = {"f": "face", "l": "line", "p": "points"}
_STATES = {"o": "object", "g": "group", "usemtl": "material", "s": "smoothing", "usemap": "texture map"}
# The rest of the format: free-form geometry, and settings for renderers.
_UNREAD = {
    *("vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv", "sp", "end"),
    *("con", "mg", "bevel", "c_interp", "d_interp", "lod", "maplib", "shadow_obj", "trace_obj", "ctech", "stech"),
    *("call", "csh"),
}
_COLOURS = ("ka", "kd", "ks", "ke", "tf")
_CORNER = re.compile(r"-?[0-9]{1,12}(?:/(?:-?[0-9]{1,12})?){0,2}")
_COMMENT = re.compile(r"(?:^|\s)#")
_LIGHT = 0.25

_Point = tuple[Decimal | str, ...]


class _Element(NamedTuple):
    kind: str
    corners: list[list[tuple[str, int]]]
    state: dict[str, str]
    line: int


def _setting(keyword: str, words: list[str]) -> str:
    """The value that a state statement sets, which is empty for the default."""
    value = " ".join(sorted(words) if keyword == "g" else words)
    return "" if (keyword, value) in (("s", "off"), ("s", "0"), ("g", "default")) else value


class _Restated(Ignored):
    """Narrows the pattern to the statements that set what is already set."""

    def spans(self, text: str) -> list[tuple[int, int]]:
        state: dict[str, str] = {}
        restated = []
        for start, end in super().spans(text):
            keyword, *words = text[start:end].split()
            if state.get(keyword, "") == (value := _setting(keyword, words)):
                restated.append((start, end))
            state[keyword] = value
        return restated


@domain(
    "obj3d",
    version="2",
    extensions=[".obj", ".mtl"],
    order="free: indices are resolved to the points that they name; a face's winding counts",
    free=[
        INDENTATION,
        TRAILING_SPACES,
        replacing("trailing zeros", r"^(v[tn]? +-?\d+\.\d+)(?= )", r"\g<1>00"),
        replacing("a face's first corner", r"^f +([-\d/]+) +([-\d/ ]+)$", r"f \2 \1"),
    ],
    ignores=[
        _Restated("repeated setting", r"^[ \t]*((?:usemtl|s|g|o)\b.*)", "it sets what is already set"),
        Ignored("empty comment", r"^[ \t]*#+[ \t]*$", "it says nothing"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Vertices, UVs and normals; faces with their corners, object, group and material; material properties."""
    points: dict[str, list[_Point]] = {keyword: [] for keyword in _POINTS}
    elements, state, named = [], dict[str, str](), set()
    material = None
    for line, statement, comment in _statements(text):
        if comment:
            yield Record.comment(comment, line, weight=0.5)
        if not statement:
            continue
        keyword, *words = statement.split()
        if keyword in _POINTS:
            kind, axes = _POINTS[keyword]
            # Even a malformed point takes up its index.
            points[keyword].append(point := _point(keyword, words))
            if len(words) < (1 if keyword == "vt" else 3) or not all(map(_is_number, words)):
                yield Record.error("a point needs its coordinates", line)
            extra = {"more": point[3:]} if point[3:] else {}
            yield Record(kind, dict(zip(axes, point, strict=False)) | extra, line=line)
        elif keyword in _ELEMENTS and words and all(map(_CORNER.fullmatch, words)):
            elements.append(_Element(_ELEMENTS[keyword], [_indices(word, points) for word in words], state, line))
        elif keyword in _STATES:
            kind, value = _STATES[keyword], _setting(keyword, words)
            state = {name: each for name, each in (state | {kind: value}).items() if each}
            if value and (kind, value) not in named:
                named.add((kind, value))
                yield Record(kind, {"name": value}, weight=_LIGHT, line=line)
        elif keyword == "mtllib":
            yield Record("material library", {"files": " ".join(words)}, keyword, line=line)
        elif keyword == "newmtl":
            material = " ".join(words)
            yield Record("material definition", {"name": material}, line=line)
        elif material is not None and words and keyword.isidentifier():
            yield _property(material, keyword.lower(), words, line)
        elif keyword in _UNREAD:
            yield Record.opaque(" ".join([keyword, *words]), line)
        else:
            yield from rejected(" ".join([keyword, *words]), line, "a statement")
    for element in elements:
        if not all(0 < index <= len(points[keyword]) for corner in element.corners for keyword, index in corner):
            yield Record.error("an index names no point", element.line)
    yield from (_resolved(element, points) for element in elements)
    yield from _seams(elements, points)


def _statements(text: str) -> Iterator[tuple[int, str, str]]:
    """Each statement's line, its text with continuations joined, and its comment."""
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        code, *comment = _COMMENT.split(line.strip(), maxsplit=1)
        parts.append(code.removesuffix("\\"))
        if comment or not code.endswith("\\"):
            yield number - len(parts) + 1, " ".join(parts).strip(), "".join(comment).strip("# \t")
            parts = []


def _is_number(word: str) -> bool:
    return isinstance(quantity(word), Decimal) or word.lstrip("+-").lower() in ("nan", "inf")


def _point(keyword: str, words: list[str]) -> _Point:
    point = tuple(map(quantity, words))
    return point[:-1] if _DEFAULT_W.get((keyword, len(point))) in point[-1:] else point


def _indices(corner: str, points: dict[str, list[_Point]]) -> list[tuple[str, int]]:
    """A negative index counts back from the last point so far."""
    given = [(keyword, int(index)) for keyword, index in zip(_POINTS, corner.split("/"), strict=False) if index]
    return [(keyword, index + len(points[keyword]) + 1 if index < 0 else index) for keyword, index in given]


def _resolved(element: _Element, points: dict[str, list[_Point]]) -> Record:
    def look_up(keyword: str, index: int) -> _Point:
        return points[keyword][index - 1] if 0 < index <= len(points[keyword]) else (f"no {keyword} {index}",)

    corners = [{keyword: look_up(keyword, index) for keyword, index in corner} for corner in element.corners]
    if element.kind == "face":
        # The same polygon may start at any corner.
        ranks = [[(isinstance(axis, str), axis) for axis in corner["v"]] for corner in corners]
        first = ranks.index(min(ranks))
        corners = corners[first:] + corners[:first]
    fields: dict[str, object] = {f"corner {at}": corner["v"] for at, corner in enumerate(corners, 1)}
    for keyword, name in (("vt", "texture points"), ("vn", "normals")):
        if any(keyword in corner for corner in corners):
            fields[name] = [corner.get(keyword) for corner in corners]
    return Record(element.kind, fields | element.state, frozenset(corner["v"] for corner in corners), line=element.line)


def _seams(elements: list[_Element], points: dict[str, list[_Point]]) -> Iterator[Record]:
    """Coordinates cannot tell equal points apart, yet which one a face uses decides where the mesh is joined."""
    uses = Counter(index for element in elements for corner in element.corners for index in corner)
    copies = defaultdict(list)
    for keyword, listed in points.items():
        for index, point in enumerate(listed, 1):
            copies[_POINTS[keyword][0], point].append(uses[keyword, index])
    for (kind, point), counts in copies.items():
        if len(counts) > 1:
            yield Record("seam", {kind: point, "corners at each copy": sorted(counts)}, (kind, point), _LIGHT)


def _property(material: str, name: str, words: list[str], line: int) -> Record:
    values = [quantity(word) for word in words]
    grey = name in _COLOURS and len(values) == 1
    fields = {"material": material, "property": name, "value": values * 3 if grey else values}
    return Record("material property", fields, (material, name), line=line)
