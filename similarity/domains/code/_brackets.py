"""Pairing brackets. Where they do not balance, indentation shows which one is at fault."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from similarity import Record
from similarity.domains._errors import closes_nothing, never_closed
from similarity.domains.code._tokens import Token, unclosed_error
from similarity.limits import check_depth

BRACKETS = {"(": ")", "[": "]", "{": "}"}


def nest(tokens: Iterable[Token], brackets: Mapping[str, str] = BRACKETS) -> list[Token]:
    """Fold each pair of brackets into one group.

    A group that is never closed holds only what is indented under it. A bracket that closes nothing stays a symbol.
    """
    tokens = list(tokens)
    symbols = Counter(token.text for token in tokens if token.kind == "symbol")
    # For each closing bracket, how many of it are missing. The number is negative if there are too many.
    missing = {closer: -symbols[closer] for closer in brackets.values()}
    for opener, closer in brackets.items():
        missing[closer] += symbols[opener]
    ends_line = {a.start for a, b in pairwise(tokens) if b.starts_line or b.kind == "newline"}
    items: list[Token] = []
    waiting: list[tuple[Token, list[Token]]] = []

    def close(closer: Token | None) -> list[Token]:
        opener, outer = waiting.pop()
        inside = items if closer else items[: _extent(opener, items, outer)]
        end = (closer or (inside[-1] if inside else opener)).end
        outer.append(opener._replace(kind="group", end=end, items=inside, closer=closer.text if closer else ""))
        if not closer:
            missing[brackets[opener.text]] -= 1
            outer += items[len(inside) :]
        return outer

    for token in tokens:
        if token.kind == "symbol" and token.text in brackets:
            waiting.append((token, items))
            check_depth(len(waiting))
            items = []
        elif token.kind == "symbol" and token.text in missing:
            openers = {at: each for at, (each, _) in enumerate(waiting) if brackets[each.text] == token.text}
            partner = _partner(token, openers, missing[token.text], ends_line)
            if partner is None:
                missing[token.text] += 1
                items.append(token)
                continue
            while len(waiting) > partner + 1:
                items = close(None)
            items = close(token)
        else:
            items.append(token)
    while waiting:
        items = close(None)
    return items


def _partner(closer: Token, openers: Mapping[int, Token], missing: int, ends_line: set[int]) -> int | None:
    """Which of the open brackets this one closes. It is the innermost, unless the counts and the layout disagree."""
    innermost = max(openers, default=None)
    if innermost is None or not missing or not closer.starts_line:
        return innermost
    if missing < 0:
        return None if closer.indent > openers[innermost].indent else innermost
    aligned = (at for at in sorted(openers, reverse=True)[: missing + 1] if openers[at].indent == closer.indent)
    return max(aligned, key=lambda at: openers[at].start in ends_line, default=innermost)


def _extent(opener: Token, items: Sequence[Token], before: Sequence[Token]) -> int:
    """How many of the items after an unclosed bracket belong to it."""
    starts = [at for at, item in enumerate(items) if item.starts_line]
    ends_line = all(item.kind == "newline" for item in items[: starts[0] if starts else None])
    margin = opener.indent
    if not ends_line:  # a stray line may stand to the left of its neighbours, without holding them
        margin = max(margin, next((item.indent for item in reversed(before) if item.line < opener.line), 0))
    # The group ends where the most lines before are indented under it, and the most lines after are not.
    votes = list(accumulate((1 if items[at].indent > margin else -1 for at in starts), initial=0))
    lines = votes.index(max(votes))
    if ends_line and not lines and not any(item.text == opener.text and _is_indented(item) for item in items):
        # The file does not indent its blocks, so its layout says nothing.
        return len(items)
    end = [*starts, len(items)][lines]
    while end and items[end - 1].kind == "newline":
        end -= 1
    return end - 1 if end and opener.text != "{" and items[end - 1].text in (",", ";") else end


def _is_indented(group: Token) -> bool:
    return any(item.starts_line and item.indent > group.indent for item in group.items)


def syntax_errors(tokens: Iterable[Token], brackets: Mapping[str, str] = BRACKETS) -> Iterator[Record]:
    """An error for each string or bracket among nested tokens that is never closed, or that closes nothing."""
    for token in tokens:
        if token.kind == "group":
            yield from syntax_errors(token.items, brackets)
            if not token.closer and token.text in brackets:
                yield never_closed(token.text, token.line)
        elif token.unclosed:
            yield unclosed_error(token)
        elif token.kind == "symbol" and token.text in brackets.values():
            yield closes_nothing(token.text, token.line)
