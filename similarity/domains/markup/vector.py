"""SVG drawings."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from similarity import Prose, Record, domain
from similarity.domains.markup._broken_xml import recover_xml
from similarity.domains.markup._gaps import compare_with_gaps, gap_records
from similarity.domains.markup._reader import SPACE, Element
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._svg_defaults import DEFAULT_ATTRIBUTES, Defaults
from similarity.domains.markup._svg_values import declarations, svg_value
from similarity.domains.markup._vocabulary import collapsed, require_root

_WORDS = {"text", "tspan", "textPath", "title", "desc"}
_MAY_DRAW_TEXT = {"text", "tspan", "textPath", "a", "use", "foreignObject"}
_OF_TEXT = ("font", "text-anchor")
_INHERITED = ("fill", "stroke", "marker", "color", "visibility", *_OF_TEXT)
# These act on a group as a whole, on top of whatever its members say.
_CUMULATIVE = {"transform", "opacity", "display", "clip-path", "mask", "filter", "class"}
_PATH_TOKENS_PER_WEIGHT = 60
_CANVAS_WEIGHT = 4  # the viewBox frames everything


@dataclass(frozen=True)
class _Context:
    defaults: Defaults
    path: str = ""
    inherited: dict[str, object] = field(default_factory=dict)
    effects: tuple[object, ...] = ()
    unsettled: set[str] = field(default_factory=set)
    """The properties that may be inherited with a value other than their default."""


@domain(
    "vector",
    extensions=[".svg"],
    version="2",
    compare=compare_with_gaps,
    order="counts: it is the paint order",
    free=XML_FREE,
    ignores=[*XML_IGNORES, DEFAULT_ATTRIBUTES],
)
def parse(text: str) -> Iterator[Record]:
    """Elements by id or text: geometry, paint, group, and what they inherit; definitions; style rules."""
    root, asides = yield from recover_xml(text)
    require_root(root, ("svg",))
    yield from _records(root, _Context(Defaults(root)))
    yield from asides


def _records(element: Element, context: _Context) -> Iterator[Record]:
    unsettled = context.unsettled | context.defaults.unsettled_in(element)
    own = _properties(element, context.defaults, unsettled)
    fields = dict(own)
    text = element.text
    if text.strip(SPACE) and element.name != "style":
        keeps_space = element.name == "script" or element.attributes.get("xml:space") == "preserve"
        fields["(text)"] = text.strip() if keeps_space else Prose(text) if element.name in _WORDS else collapsed(text)
    if context.path:
        fields["(group)"] = context.path
    if not element.children:
        idle = () if element.name in _MAY_DRAW_TEXT else _OF_TEXT
        inherited = {
            name: value for name, value in context.inherited.items() if name not in own and not name.startswith(idle)
        }
        if inherited or context.effects:
            fields["(inherited)"] = (inherited, *context.effects)
    outline = own.get("d") or own.get("points")
    weight = max(len(outline) / _PATH_TOKENS_PER_WEIGHT, 1) if isinstance(outline, tuple) else 1
    key = (own.get("id") or fields.get("(text)") or None) if context.path else "canvas"
    yield Record(element.name, fields, key, weight if context.path else _CANVAS_WEIGHT, element.line, sequence="paint")
    if element.name == "style":
        yield from _style_rules(text, element.line)
    if element.name in _WORDS:
        yield from gap_records(element)
    if element.children:
        inner = _Context(
            context.defaults,
            f"{context.path.rstrip('/')}/{own.get('id') or element.name}" if context.path else "/",
            context.inherited | {name: value for name, value in own.items() if name.startswith(_INHERITED)},
            (*context.effects, *((name, own[name]) for name in sorted(own.keys() & _CUMULATIVE))),
            unsettled | own.keys(),
        )
        for child in element.children:
            yield from _records(child, inner)


def _properties(element: Element, defaults: Defaults, unsettled: set[str]) -> dict[str, object]:
    """Attributes and the declarations in `style`, which are two spellings of the same properties."""
    written = dict(element.attributes)
    style = list(declarations(written.pop("style"))) if "style" in written else []
    properties = _last_wins([*written.items(), *style])
    for name in defaults.needless(element, properties, unsettled):
        del properties[name]
    if "class" in element.attributes and (in_style := {name for name, _ in style} & properties.keys()):
        # A class outranks an attribute, but not `style`.
        properties["(set in style)"] = in_style
    return properties


def _last_wins(pairs: list[tuple[str, str]]) -> dict[str, object]:
    values: dict[str, object] = {}
    overridden = []
    for name, text in pairs:
        if name in values:
            overridden.append((name, values[name]))
        values[name] = svg_value(name, text)
    return values | {"(overridden)": overridden} if overridden else values


def _style_rules(sheet: str, line: int) -> Iterator[Record]:
    """An empty rule stands for the brace that closes an @media block."""
    for rule in sheet.strip().removesuffix("}").split("}") if sheet.strip() else ():
        selector, _, body = rule.rpartition("{")
        fields = {"(selector)": collapsed(selector), **_last_wins(list(declarations(body)))}
        yield Record("style rule", fields, collapsed(selector), line=line, sequence="cascade")
