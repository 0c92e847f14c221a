"""Whether a plan's seeds can have targeted edits. It is settled before any call."""

from roundtrip.files.commands import flagged
from roundtrip.library.seeds import Seed
from roundtrip.relay.plan import Plan
from roundtrip.relay.targeted.drawing import draw_edit
from roundtrip.relay.targeted.edits import KINDS
from similarity import InputError
from similarity.readable import readable
from similarity.registry import find_domain

_MOST_NAMED = 5
# A relay draws other candidates than this check does, so one unlucky draw must not refuse a seed.
_DRAWS = 3


def check_targets(plan: Plan) -> None:
    """Raises InputError, naming the seeds that cannot."""
    targeting = [system.conditions for system in plan.systems if system.conditions.edits != "stock"]
    # A system that repeats one of the seed's own edits never meets a targeted one.
    for single in {each.single_edit for each in targeting} & {True, False, *KINDS}:
        kinds = (single,) if isinstance(single, str) else KINDS
        unfit = {name: reason for name, seed in plan.seeds.items() if (reason := _obstacle(seed, kinds))}
        if unfit:
            (name, reason), *others = unfit.items()
            listed = ", ".join(each for each, _ in others[:_MOST_NAMED])
            more = f" and {len(others) - _MOST_NAMED:,} more" * (len(others) > _MOST_NAMED)
            wanted = f"the edit {single}" if isinstance(single, str) else "targeted edits"
            raise InputError(
                f"{name} cannot have {wanted}: {reason}. "
                + f"Nor can {listed}{more}. " * bool(others)
                + f"Use --edits stock, or leave such seeds out, as in {flagged('--only', '!' + name)}."
            )


def _obstacle(seed: Seed, kinds: tuple[str, ...]) -> str | None:
    domain = find_domain(seed.domain)
    if domain.binary or not all(isinstance(content, str) for content in seed.files.values()):
        return "its document is binary, and targeted edits are made in text"
    if any(edit.pivots for edit in seed.edits):
        return "it is a text to translate"
    if clashes := [edit.name for edit in seed.edits if edit.name in KINDS]:
        return f"one of its own edits has the reserved name {clashes[0]}"
    texts = readable(seed.files)
    if not any(draw_edit(domain, texts, texts, kinds, (attempt,)) for attempt in range(_DRAWS)):
        return "no change was found that can be named beyond doubt and that its parser confirms"
    return None
