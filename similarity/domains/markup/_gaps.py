"""Whether the texts of two neighbouring elements touch, as in `<b>north</b><i>pier</i>`, or have a space between.

Without a schema, a line break there may be only layout. So a gap counts only where one document has a space within
a line and the other has nothing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from similarity import Record, Result, compare_records
from similarity.domains.markup._reader import SPACE, Element

_GAP = "space between elements"


def gap_records(element: Element) -> Iterator[Record]:
    """An element that has text of its own needs none, since its text shows the gaps."""
    if len(element.children) < 2 or element.text:
        return
    for left, between, right in zip(element.children, element.texts[1:], element.children[1:], strict=False):
        if "\n" in between:
            continue
        before, after = left.edge(-1), right.edge(0)
        if not before.strip() or not after.strip():
            continue
        gap = before[len(before.rstrip(SPACE)) :] + between + after[: len(after) - len(after.lstrip(SPACE))]
        if "\n" not in gap:
            words = (before.rsplit(maxsplit=1)[-1], after.split(maxsplit=1)[0])
            yield Record(_GAP, {"text": (" " if gap else "").join(words)}, words, line=right.line)


def compare_with_gaps(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    return compare_records(_with_disputed_gaps(original, candidate), _with_disputed_gaps(candidate, original))


def _with_disputed_gaps(records: Sequence[Record], others: Sequence[Record]) -> list[Record]:
    """The records, without any gap that the other document writes alike, writes as a line break or lacks."""
    own, theirs = (
        Counter((each.key, each.fields["text"]) for each in side if each.kind == _GAP) for side in (records, others)
    )
    unmatched, disputed = own - theirs, Counter(key for key, _ in (theirs - own).elements())
    kept = []
    for record in records:
        if record.kind == _GAP:
            gap = (record.key, record.fields["text"])
            if not unmatched[gap] or not disputed[record.key]:
                continue
            unmatched[gap] -= 1
            disputed[record.key] -= 1
        kept.append(record)
    return kept
