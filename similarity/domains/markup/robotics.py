"""URDF robot descriptions."""

from collections.abc import Iterator

from similarity import Ignored, Record, domain
from similarity.domains.markup._spellings import XML_FREE, XML_IGNORES
from similarity.domains.markup._vocabulary import ANY_CHILD, Unit, Vocabulary, collapsed, numbers

_NAMES = {"name", "link", "joint", "reference", "filename", "version"}
_POSE = ("origin/@xyz", "origin/@rpy")
_HAS_A_POSE = {"joint", "inertial", "visual", "collision"}
_ZEROS = (0, 0, 0)


def _value(element: str, attribute: str, text: str) -> object:
    return collapsed(text) if (attribute or element) in _NAMES else numbers(text)


def _record(unit: Unit) -> Record:
    if unit.name in _HAS_A_POSE:
        # URDF takes a missing origin, offset or rotation for zero.
        for part in ("origin", *_POSE):
            if unit.fields.get(part) in ("", _ZEROS):
                del unit.fields[part]
    name = unit.first("@name", "@reference")
    if unit.parent is None:
        return unit.record("robot", "robot")
    if unit.parent.parent is None:
        return unit.record(unit.name, name)
    owner = unit.parent.first("@name", "@reference") or "(robot)"
    return unit.record(f"{unit.parent.name} {unit.name}", (owner, name) if name else owner, of=owner)


_URDF = Vocabulary(
    roots=("robot",),
    units={"robot": {ANY_CHILD}, "link": {"inertial", "visual", "collision"}, "gazebo": {"plugin", "sensor"}},
    value=_value,
    record=_record,
    labels={"joint": "name", "actuator": "name", "param": "name"},
)


@domain(
    "robotics",
    extensions=[".urdf"],
    version="2",
    free=XML_FREE,
    ignores=[
        *XML_IGNORES,
        Ignored("zero origin", r"""<origin(?:\s+(?:xyz|rpy)=["'][-0. ]+["'])*\s*/>""", "it is URDF's default"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Links and their inertia, visuals and collisions; joints; materials; transmissions; Gazebo blocks and plugins."""
    return _URDF.parse(text)
