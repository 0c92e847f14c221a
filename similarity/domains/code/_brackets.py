"""Pairing brackets. Where they do not balance, indentation shows which one is at fault."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from similarity import Record
from similarity.domains._errors import closes_nothing, never_closed
from similarity.domains.code._tokens import Token, unclosed_error
from similarity.limits import check_depth

BRACKETS = {"(": ")", "[": "]", "{": "}"}


def nest(tokens: Sequence[Token], brackets: Mapping[str, str] = BRACKETS) -> list[Token]:
    """Fold each pair of brackets into one group.

    A group that is never closed holds only what is indented under it. A bracket that closes nothing stays a symbol.
    """
    # For each closing bracket, how many of it are missing. The number is negative if there are too many.
    missing = dict.fromkeys(brackets.values(), 0)
    either = {*brackets, *missing}
    places = [at for at, token in enumerate(tokens) if token.text in either and token.kind == "symbol"]
    for at in places:
        text = tokens[at].text
        missing[brackets.get(text, text)] += 1 if text in brackets else -1
    items: list[Token] = []
    waiting: list[tuple[int, list[Token]]] = []  # the place of each open bracket, and the items before it

    def abandon() -> list[Token]:
        at, outer = waiting.pop()
        opener = tokens[at]
        inside = items[: _extent(opener, items, outer)]
        outer += [_group(opener, inside, "", (inside[-1] if inside else opener).end), *items[len(inside) :]]
        missing[brackets[opener.text]] -= 1
        return outer

    copied = 0
    for at in places:
        token = tokens[at]
        items += tokens[copied:at]
        copied = at + 1
        if token.text in brackets:
            waiting.append((at, items))
            check_depth(len(waiting))
            items = []
            continue
        if missing[token.text] or not waiting or brackets[tokens[waiting[-1][0]].text] != token.text:
            openers = [each for each, _ in waiting if brackets[tokens[each].text] == token.text]
            partner = _partner(tokens, token, openers, missing[token.text])
            if partner is None:
                missing[token.text] += 1
                items.append(token)
                continue
            while waiting[-1][0] != partner:
                items = abandon()
        opened_at, outer = waiting.pop()
        outer.append(_group(tokens[opened_at], items, token.text, token.end))
        items = outer
    items += tokens[copied:]
    while waiting:
        items = abandon()
    return items


def _group(opener: Token, items: list[Token], closer: str, end: int) -> Token:
    return Token("group", opener.text, opener.line, opener.start, end, items, closer, opener.indent, opener.starts_line)


def _partner(tokens: Sequence[Token], closer: Token, openers: list[int], missing: int) -> int | None:
    """Which of the open brackets this one closes. It is the innermost, unless the counts and the layout disagree."""
    innermost = openers[-1] if openers else None
    if innermost is None or not missing or not closer.starts_line:
        return innermost
    if missing < 0:
        return None if closer.indent > tokens[innermost].indent else innermost
    aligned = (at for at in openers[::-1][: missing + 1] if tokens[at].indent == closer.indent)
    return max(aligned, key=lambda at: _is_on_next_line(tokens[at + 1]), default=innermost)


def _is_on_next_line(token: Token) -> bool:
    return token.starts_line or token.kind == "newline"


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


def syntax_errors(tokens: Iterable[Token], brackets: Mapping[str, str] = BRACKETS) -> list[Record]:
    """An error for each string or bracket among nested tokens that is never closed, or that closes nothing."""
    errors: list[Record] = []
    _add_errors(tokens, brackets, set(brackets.values()), errors)
    return errors


def _add_errors(tokens: Iterable[Token], brackets: Mapping[str, str], closers: set[str], errors: list[Record]) -> None:
    for token in tokens:
        if token.kind == "group":
            _add_errors(token.items, brackets, closers, errors)
            if not token.closer and token.text in brackets:
                errors.append(never_closed(token.text, token.line))
        elif token.unclosed:
            errors.append(unclosed_error(token))
        elif token.kind == "symbol" and token.text in closers:
            errors.append(closes_nothing(token.text, token.line))
