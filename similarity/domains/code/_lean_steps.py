"""The steps of a Lean proof or body, which are the same wherever its lines are broken.

As in Lean, a block takes its column from its first token. A line in that column is the block's next step, and a
line further to the right goes on with the step before it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from similarity.domains.code._tokens import Token, text_at
from similarity.limits import check_depth

_OPEN_A_SEQUENCE = {"by", "do", "where", "all_goals", "any_goals", "repeat", "try", "focus"}
_ALTERNATIVES = {"|", "case", "next"}
_BINDINGS = {"let", "have"}
_CLAUSES = {"deriving", "termination_by", "decreasing_by"}
_RELATIONS = set("=≠<>≤≥↔⊆∣≡")
# No step starts or ends with one of these.
_JOINERS = {*_RELATIONS, *",:+→←∧∨", ":=", "<;>", "<|", "|>", "then", "else", "at", "with"}
# Inside a line, only these can end a step or open a block.
_STRUCTURE = {*_OPEN_A_SEQUENCE, *_CLAUSES, "|", "_", ";", "·", "=>"}


class _Block(NamedTuple):
    column: int
    is_sequence: bool
    """Whether it holds tactics, statements or fields, as opposed to one term."""
    is_alternative: bool = False


def is_bar(tokens: Sequence[Token], at: int) -> bool:
    """Whether this bar opens an alternative. Those of an absolute value touch what they enclose."""
    if tokens[at].text != "|" or at + 1 == len(tokens):
        return False
    return tokens[at].end < tokens[at + 1].start and (not at or tokens[at - 1].end < tokens[at].start)


def steps(
    tokens: Sequence[Token], columns: Mapping[int, int], margin: int, is_sequence: bool
) -> Iterator[tuple[list[Token], int]]:
    """Each step with its depth. `margin` is the column of the declaration."""
    blocks: list[_Block] = []
    step: list[Token] = []
    opening: _Block | None = _Block(0, is_sequence)  # the block that the next token will give a column
    for at, token in enumerate(tokens):
        if not (opening or token.starts_line or token.text in _STRUCTURE):
            step.append(token)
            continue
        column, depth = columns[token.start], len(blocks)
        if opening and step and token.text in ("by", "do"):
            step.append(token)
            opening = opening._replace(is_sequence=True)
            continue
        if opening:
            blocks.append(opening._replace(column=column))
            check_depth(len(blocks))
            starts_step = not step or step[-1].text != "·"
        else:
            starts_step = _starts_step(tokens, at, column, margin, blocks, step)
        if step and (starts_step or token.text == ";"):
            yield step, depth
            step = []
        if token.text != ";":
            step.append(token)
        opening = _opened(step, blocks[-1])
    if step:
        yield step, len(blocks)


def _opened(step: list[Token], block: _Block) -> _Block | None:
    """The block that the last token of this step opens, if any."""
    last = step[-1].text if step else ""
    if last in _OPEN_A_SEQUENCE or (last == "·" and len(step) == 1):
        return _Block(0, True)
    return _Block(0, block.is_sequence, True) if last == "=>" and step[0].text in _ALTERNATIVES else None


def _starts_step(
    tokens: Sequence[Token], at: int, column: int, margin: int, blocks: list[_Block], step: list[Token]
) -> bool:
    """Whether the token starts a step. If it does, the blocks that it leaves are taken off `blocks`."""
    token = tokens[at]
    around = next((index for index in reversed(range(len(blocks))) if blocks[index].column <= column), 0)
    if token.text in _CLAUSES:
        around = 0
    elif is_bar(tokens, at) or (token.text == "_" and text_at(tokens, at + 1) in _RELATIONS):
        if not token.starts_line or around == len(blocks) - 1:
            around = len(blocks) - 1 - (blocks[-1].is_alternative and token.text == "|")
    elif not token.starts_line:
        return False
    elif column > margin:
        if token.text in _JOINERS or tokens[at - 1].text in _JOINERS or column > blocks[around].column:
            return False
        if not (blocks[around].is_sequence or token.text in _BINDINGS or not step or step[0].text in _BINDINGS):
            return False
    del blocks[around + 1 :]
    return True
