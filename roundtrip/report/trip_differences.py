"""A round trip's differences from the seed, parted into those that it made and those that it inherited."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from roundtrip.files.commands import pasteable
from roundtrip.report.differences import Difference, cost, in_order
from roundtrip.store import relays
from roundtrip.store.database import Store
from similarity.wording import counted

_COLLATERAL_SIDES = ("Expected", "Returned")


@dataclass(frozen=True)
class Listing:
    heading: str
    differences: Sequence[Difference]
    left_out: str = ""
    is_folded: bool = False
    sides: tuple[str, str] = ("In the seed", "Now")


def list_differences(
    store: Store, relay: int, k: int, most_new: int | None, most_earlier: int | None, show: str
) -> list[Listing]:
    """The new ones, and then any earlier ones. `show` is the command that shows this step.

    A forward step has only the collateral damage of a targeted edit.
    """
    if k % 2:
        return _collateral(store, relay, k, most_new, show)
    stored = relays.get_explanation(store, relay, k, "differences")
    if stored is None:
        return []
    listed, unlisted = stored["listed"], stored["count"] - len(stored["listed"])
    if is_marked := "new" in stored:
        is_new = ["lost" in each for each in listed]
    else:  # the first release stored only the costliest, and did not say which were new
        previous = relays.get_explanation(store, relay, k - 2, "differences") or {}
        known = set(map(_identity, previous.get("listed", ())))
        is_new = [_identity(each) not in known for each in listed]
    new, earlier = ([each for each, flag in zip(listed, is_new, strict=True) if flag == side] for side in (True, False))

    shown = _costliest(new, most_new)
    notes = _not_listed(len(new) - len(shown), show)
    heading = f"{counted(len(new), 'new difference') if new else 'No new difference'} in this round trip"
    if unlisted and not is_marked:
        heading = f"{counted(len(new), 'new difference')} among the {len(listed)} costliest"
        notes.append(
            f"An earlier release did not store {counted(unlisted, 'more difference')}, which may be new. "
            f"To store all that is new, run `{pasteable('rescore', store.folder)}`."
        )
    elif not is_marked and any(each["change"] == "altered" and each["before"] == each["after"] for each in new):
        rescore = pasteable("rescore", store.folder)
        notes.append(f"An earlier release cut some values before their change. To see it, run `{rescore}`.")
    listings = [Listing(heading, shown, " ".join(notes))]

    if count := len(earlier) + unlisted * is_marked:
        shown = _costliest(earlier, most_earlier)
        note = f"Not listed here: {count - len(shown):,}. Each is listed at the step where it was new."
        heading = f"{counted(count, 'difference')} from earlier round trips"
        listings.append(Listing(heading, shown, note * (len(shown) < count), is_folded=True))
    return listings


def _collateral(store: Store, relay: int, k: int, most: int | None, show: str) -> list[Listing]:
    checked = relays.get_compliance(store, relay, k)
    if not (checked and checked.collateral and checked.differences):
        return []
    listed = json.loads(checked.differences)["listed"]
    shown = _costliest(listed, most)
    heading = f"Collateral damage at step {k}: {cost(checked.collateral)}"
    return [Listing(heading, shown, " ".join(_not_listed(len(listed) - len(shown), show)), sides=_COLLATERAL_SIDES)]


def _costliest(differences: Sequence[Difference], most: int | None) -> list[Difference]:
    return in_order(sorted(differences, key=lambda each: -each["loss"])[:most])


def _not_listed(count: int, show: str) -> list[str]:
    return [f"Not listed: {counted(count, 'more new difference')}. To list them all, run `{show} --all`."] * bool(count)


def _identity(difference: Difference) -> str:
    return repr([difference[key] for key in ("change", "kind", "label", "before", "after")])
