"""Finding a round trip's new differences, and placing those of a targeted edit, whose output can be parsed."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from roundtrip.library.edits import Edit
from roundtrip.relay.attribution.traces import Traces, seed_record
from roundtrip.relay.targeted.edits import TargetedEdit, spliced
from roundtrip.store.binaries import digest_of
from roundtrip.store.relays import LostAt
from similarity import Result
from similarity.comparison import compare_in
from similarity.documents import AnyDocument
from similarity.readable import readable
from similarity.registry import Domain
from similarity.result import Difference

_MOST_RELAYS_KEPT, _MOST_DIFFERENCES_KEPT = 256, 100
# What came back from one round trip is the input of the next, so its differences need not be found twice.
_recent: dict[Hashable, Sequence[Difference]] = {}


def attribute(
    domain: Domain, seed: AnyDocument, edit: Edit, trip: tuple[AnyDocument, AnyDocument, AnyDocument], result: Result
) -> dict[int, LostAt]:
    """The step that made each new difference of `result`, by its index. Raises ParserError.

    `trip` is the round trip's input, its forward output, and what came back.
    """
    before, forward, restored = trip
    scored_against = domain, _digests(seed)
    earlier = _recent.pop((scored_against, _digests(before)), None)
    _remember((scored_against, _digests(restored)), result.differences)
    if not result.differences or restored == before:
        return {}

    def differences(document: AnyDocument) -> Sequence[Difference]:
        return () if document == seed else compare_in(domain, seed, document).differences

    earlier = differences(before) if earlier is None else earlier
    new = _beyond(result.differences, earlier)
    if not new or not any(text.strip() for name, text in forward.items() if name not in edit.untouched):
        return dict.fromkeys(new, "forward")
    if any(isinstance(content, bytes) for side in (seed, *trip) for content in side.values()):
        return dict.fromkeys(new, "unknown")  # both ways of telling read the files as text
    texts = readable(before), readable(forward), readable(restored)
    if isinstance(edit, TargetedEdit):
        intended = [*differences(spliced(texts[0], edit.splices)), *earlier]
        place = _by_parsing(list(_beyond(differences(forward), intended).values()))
    else:
        place = Traces(domain, readable(seed), edit, texts, earlier, result.differences).place
    return {at: place(difference) for at, difference in new.items()}


def _digests(document: AnyDocument) -> Hashable:
    """They stand for the files in a key, so that large ones are not kept in memory."""
    return tuple(
        (name, digest_of(content if isinstance(content, bytes) else content.encode(errors="surrogatepass")))
        for name, content in document.items()
    )


def _remember(key: Hashable, differences: Sequence[Difference]) -> None:
    if len(differences) <= _MOST_DIFFERENCES_KEPT:
        _recent[key] = differences
        if len(_recent) > _MOST_RELAYS_KEPT:
            del _recent[next(iter(_recent))]


def _beyond(differences: Sequence[Difference], known: Sequence[Difference]) -> dict[int, Difference]:
    """Those that are not among the known ones, by index."""
    left, found = Counter(map(_identity, known)), {}
    for at, difference in enumerate(differences):
        left[identity := _identity(difference)] -= 1
        if left[identity] < 0:
            found[at] = difference
    return found


def _identity(difference: Difference) -> Hashable:
    """A record that is out of place is the same difference whatever else happens to it."""
    after = None if difference.change == "moved" else difference.candidate
    return difference.change, _record_of(difference), after and after.identity


def _record_of(difference: Difference) -> Hashable:
    return difference.original and (difference.file, seed_record(difference.original))


def _by_parsing(slips: Sequence[Difference]) -> Callable[[Difference], LostAt]:
    """`slips` are the forward output's differences from the seed that nobody asked for."""
    same, records = set(map(_identity, slips)), set(map(_record_of, slips))
    changes = {each.change for each in slips}

    def place(difference: Difference) -> LostAt:
        if _identity(difference) in same:
            return "forward"
        if difference.change == "invented":  # it may be what the inverse made of a slip
            return "unknown" if changes & {"invented", "altered"} else "back"
        # Of two records that changed places, either may be the one that counts as moved.
        is_in_doubt = _record_of(difference) in records or (difference.change == "moved" and "moved" in changes)
        return "unknown" if is_in_doubt else "back"

    return place
