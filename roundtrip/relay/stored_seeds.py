"""The seeds of a run folder. A run keeps the documents and wording that it began with, whatever a release changes."""

from collections.abc import Collection

from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed
from roundtrip.store.database import Store


def store_seed(store: Store, seed: Seed) -> None:
    store.entries.put("seed", seed.name, seed.identity)
    about = {"domain": seed.domain, "tokens": seed.tokens, "description": seed.description, "origin": seed.origin}
    store.entries.put(
        "about seed", seed.name, about | {"supplied": sorted(seed.supplied), "binary": bool(seed.binary_suffixes)}
    )


def stored_seeds(store: Store) -> dict[str, Seed]:
    about = store.entries.all("about seed")
    return {
        name: Seed.model_validate(about.get(name, {}) | identity)
        for name, identity in store.entries.all("seed").items()
    }


def as_begun(seed: Seed, store: Store) -> Seed:
    """The seed with the folder's version of each part that Roundtrip supplied. The user's own parts stay."""
    if (identity := store.entries.get("seed", seed.name)) is None:
        return seed
    stored = Seed.model_validate(identity)
    # The first release did not record what it had supplied.
    was_supplied: Collection[str] = (store.entries.get("about seed", seed.name) or {}).get("supplied", seed.supplied)
    parts = seed.supplied & set(was_supplied)
    if not seed.edits[0].pivots and stored.edits[0].pivots:
        parts -= {"edits"}  # the run began with --pivot, and so not with stock edits
    # Which of the same edits are scheduled is Roundtrip's choice too.
    schedule = (
        {"edits", "left_out", "stand_ins"} if "edits" in parts or _own_edits(seed) == _own_edits(stored) else set()
    )
    return seed.model_copy(update={part: getattr(stored, part) for part in parts | schedule} | {"supplied": parts})


def _own_edits(seed: Seed) -> list[Edit]:
    """The first release did not read a data set's operation tags, so they do not tell two edits apart."""
    own = (edit for edit in seed.edits if edit.name not in seed.stand_ins)
    return [edit.model_copy(update={"operations": ()}) if edit.imported else edit for edit in own]
