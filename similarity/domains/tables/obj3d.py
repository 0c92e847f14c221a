"""Wavefront models (.obj) and their material libraries (.mtl)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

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
    indices: dict[str, list[int | None]]
    """For each list of points that it uses, the index at each corner."""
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
    for line, words, comment in _statements(text):
        if comment:
            yield Record.comment(comment, line, weight=0.5)
        if not words:
            continue
        keyword = words.pop(0)
        if keyword in _POINTS:
            kind, axes = _POINTS[keyword]
            # Even a malformed point takes up its index.
            points[keyword].append(point := _point(keyword, words))
            has_text = str in map(type, point) and not all(map(_is_number, words))
            if has_text or len(words) < (1 if keyword == "vt" else 3):
                yield Record.error("a point needs its coordinates", line)
            fields: dict[str, object] = dict(zip(axes, point, strict=False))
            if len(point) > 3:
                fields["more"] = point[3:]
            yield Record(kind, fields, line=line)
        elif keyword in _ELEMENTS and words and all(map(_CORNER.fullmatch, words)):
            elements.append(_Element(_ELEMENTS[keyword], _indices(words, points), state, line))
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
        yield from _resolved(element, points)
    yield from _seams(elements, points)


def _statements(text: str) -> Iterator[tuple[int, list[str], str]]:
    """Each statement's line, its words with continuations joined, and its comment."""
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if not parts and "#" not in line and "\\" not in line:
            if line:
                yield number, line.split(), ""
            continue
        code, *comment = _COMMENT.split(line.strip(), maxsplit=1)
        parts.append(code.removesuffix("\\"))
        if comment or not code.endswith("\\"):
            yield number - len(parts) + 1, " ".join(parts).split(), "".join(comment).strip("# \t")
            parts = []


def _is_number(word: str) -> bool:
    return isinstance(quantity(word), Decimal) or word.lstrip("+-").lower() in ("nan", "inf")


def _point(keyword: str, words: list[str]) -> _Point:
    point = tuple(map(quantity, words))
    default = _DEFAULT_W.get((keyword, len(point)))
    return point[:-1] if default is not None and point[-1] == default else point


def _indices(corners: list[str], points: dict[str, list[_Point]]) -> dict[str, list[int | None]]:
    """A negative index counts back from the last point so far."""
    indices: dict[str, list[int | None]] = {}
    for keyword, given in zip(_POINTS, zip_longest(*[corner.split("/") for corner in corners]), strict=False):
        if any(given):
            end = len(points[keyword]) + 1
            indices[keyword] = [None if not each else at if (at := int(each)) >= 0 else end + at for each in given]
    return indices


def _resolved(element: _Element, points: dict[str, list[_Point]]) -> Iterator[Record]:
    found: dict[str, list[Any]] = {}
    complete = True
    for keyword, indices in element.indices.items():
        listed = points[keyword]
        found[keyword] = named = []
        for index in indices:
            if index is None or 0 < index <= len(listed):
                named.append(index and listed[index - 1])
            else:
                named.append((f"no {keyword} {index}",))
                complete = False
    if not complete:
        yield Record.error("an index names no point", element.line)
    vertices = found["v"]
    # The same polygon may start at any corner.
    first = vertices.index(_least(vertices)) if element.kind == "face" else 0
    fields = {f"corner {at}": vertex for at, vertex in enumerate(vertices[first:] + vertices[:first], 1)}
    for keyword, name in (("vt", "texture points"), ("vn", "normals")):
        if keyword in found:
            fields[name] = found[keyword][first:] + found[keyword][:first]
    yield Record(element.kind, fields | element.state, frozenset(vertices), line=element.line)


def _least(points: list[_Point]) -> _Point:
    try:
        return min(points)
    except TypeError:  # a malformed coordinate is text, which comes after every number
        return min(points, key=lambda point: [(isinstance(axis, str), axis) for axis in point])


def _seams(elements: list[_Element], points: dict[str, list[_Point]]) -> Iterator[Record]:
    """Coordinates cannot tell equal points apart, yet which one a face uses decides where the mesh is joined."""
    for keyword, listed in points.items():
        if len(set(listed)) == len(listed):
            continue
        kind = _POINTS[keyword][0]
        uses = Counter(index for element in elements for index in element.indices.get(keyword, ()))
        copies = defaultdict(list)
        for index, point in enumerate(listed, 1):
            copies[point].append(uses[index])
        for point, counts in copies.items():
            if len(counts) > 1:
                yield Record("seam", {kind: point, "corners at each copy": sorted(counts)}, (kind, point), _LIGHT)


def _property(material: str, name: str, words: list[str], line: int) -> Record:
    values = [quantity(word) for word in words]
    grey = name in _COLOURS and len(values) == 1
    fields = {"material": material, "property": name, "value": values * 3 if grey else values}
    return Record("material property", fields, (material, name), line=line)
