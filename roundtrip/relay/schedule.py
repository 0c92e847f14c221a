"""Which edit each round trip applies. Every system meets the same schedule."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import count, repeat

from roundtrip.files.commands import pasteable
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed, general_edits
from roundtrip.relay.done import has_enough_to_do
from roundtrip.relay.targeted.edits import undrawn_edits
from similarity.registry import find_domain
from similarity.wording import counted

_MOST_NOTICES = 5


def shuffled(names: Iterable[str], *place: object) -> list[str]:
    """An order fixed by `place`. It comes from hashes, since `random.shuffle` may change between Python releases."""
    return sorted(names, key=lambda name: hashlib.sha256(ascii((*place, name)).encode()).digest())


def schedule(
    seed: Seed, random_seed: int, repeat_number: int, single: bool | str = False, which: str = "stock"
) -> Iterator[Edit]:
    """Shuffled full cycles, without end. `single` repeats one edit: the one named, or else the first drawn."""
    edits = {edit.name: edit for edit in edits_to_schedule(seed, which, isinstance(single, str))}
    for cycle in count():
        for name in shuffled(edits, random_seed, seed.name, repeat_number, cycle):
            if single:
                yield from repeat(edits[name if single is True else single])
            yield edits[name]


def edits_to_schedule(seed: Seed, which: str, with_left_out: bool) -> list[Edit]:
    """`which` is the setting `edits`. A targeted edit is only drawn when its turn comes."""
    own = [] if which == "targeted" else seed.edits if with_left_out else seed.scheduled
    return [*(undrawn_edits(seed) if which != "stock" else ()), *own]


def with_enough_to_do(seed: Seed) -> Seed:
    """Leaves out the edits that have too little to do on its document. General edits make up the number."""
    domain = find_domain(seed.domain)
    idle = [edit.name for edit in seed.edits if not has_enough_to_do(edit, seed.files, domain)]
    if not idle:
        return seed
    names, others = {edit.name for edit in seed.edits}, {*seed.distractors, *list(seed.files)[1:]}
    fitting = (each for each in general_edits(seed) if each.name not in names and others.isdisjoint(each.outputs))
    added = [each for each in fitting if has_enough_to_do(each, seed.files, domain)][: len(idle)]
    if len(idle) == len(seed.edits) and not added:  # a tiny document still runs
        return seed
    stand_ins = tuple(each.name for each in added)
    return seed.model_copy(update={"edits": (*seed.edits, *added), "left_out": tuple(idle), "stand_ins": stand_ins})


def left_out_notices(seeds: Iterable[Seed], targets: Iterable[object]) -> list[str]:
    notices = [
        f"{seed.name} has too little to do for {', '.join(seed.left_out)}. "
        + (f"In its schedule instead: {', '.join(seed.stand_ins)}." if seed.stand_ins else "Its other edits are used.")
        for seed in seeds
        if seed.left_out
    ]
    if len(notices) > _MOST_NOTICES + 1:
        more = len(notices) - _MOST_NOTICES
        others = counted(more, "more seed has", "more seeds have")
        notices[_MOST_NOTICES:] = [f"{others} edits left out. `{pasteable('seed', 'check', *targets)}` names them."]
    return notices
