"""Fields for formats in which a name may come more than once."""

from collections import defaultdict
from collections.abc import Iterable


def gather(pairs: Iterable[tuple[str, object]], *, ordered: bool = False) -> dict[str, object]:
    """One field for each name. A repeated name holds all of its values, so that none hides another."""
    pairs = list(pairs)
    if len(fields := dict(pairs)) == len(pairs):
        return fields
    values: dict[str, list[object]] = defaultdict(list)
    for name, value in pairs:
        values[name].append(value)
    return {
        name: found[0] if len(found) == 1 else tuple(found if ordered else sorted(found, key=str))
        for name, found in values.items()
    }
