"""A shorter document from a longer one, for comparing sizes."""

from roundtrip.library.seeds import Seed, make_seed
from roundtrip.models.messages import estimate_tokens
from similarity import InputError
from similarity.comparison import compare_in, parse_seed
from similarity.documents import text_only
from similarity.registry import find_domain

_MOST_TRIES = 50
_LEAST_SHARE = 0.7


def cut_seed(seed: Seed, tokens: int) -> Seed:
    """The longest opening of at most `tokens` that ends between two records, and changes none."""
    if len(seed.files) > 1:
        raise InputError(f"{seed.name} has several files, and only a single one can be cut to --tokens.")
    if seed.tokens < _LEAST_SHARE * tokens:
        raise InputError(f"{seed.name} has about {seed.tokens:,} tokens, which is too few for --tokens {tokens}.")
    if seed.tokens <= tokens:
        return seed
    [(name, text)], parser = text_only(seed.files, "Cutting to --tokens").items(), find_domain(seed.domain)
    starts = {record.line for records in parse_seed(parser, seed.files).values() for record in records}
    lines, ends, size = text.split("\n"), [], 0.0
    for number, line in enumerate(lines, 1):
        if (number in starts or not lines[number - 2].strip()) and size >= _LEAST_SHARE * tokens:
            ends.append(number - 1)
        if (size := size + estimate_tokens(10 * f"{line}\n") / 10) > tokens:
            break
    # Before a blank line first, since the line above a record may be its comment or heading.
    for end in sorted(ends, key=lambda end: (bool(lines[end - 1].strip()), -end))[:_MOST_TRIES]:
        opening = {name: "\n".join(lines[:end]).rstrip("\n") + "\n"}
        result = compare_in(parser, seed.files, opening)
        if result.score and all(each.change == "deleted" for each in result.differences):
            return make_seed(seed.name, opening, seed.domain)
    raise InputError(
        f"{seed.name} cannot be cut near {tokens:,} tokens: no opening of that size is a whole {seed.domain} document. "
        "Shorten it by hand."
    )
