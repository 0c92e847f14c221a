"""Which edit each round trip applies. Every system meets the same schedule."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import count, repeat

from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed


def shuffled(names: Iterable[str], *place: object) -> list[str]:
    """An order fixed by `place`. It comes from hashes, since `random.shuffle` may change between Python releases."""
    return sorted(names, key=lambda name: hashlib.sha256(ascii((*place, name)).encode()).digest())


def schedule(seed: Seed, random_seed: int, repeat_number: int, single: bool | str = False) -> Iterator[Edit]:
    """Shuffled full cycles, without end. `single` repeats one edit: the one named, or else the first drawn."""
    edits = {edit.name: edit for edit in seed.edits}
    for cycle in count():
        for name in shuffled(edits, random_seed, seed.name, repeat_number, cycle):
            if single:
                yield from repeat(edits[name if single is True else single])
            yield edits[name]
