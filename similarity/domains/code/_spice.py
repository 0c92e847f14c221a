"""The words of a SPICE statement, each in one spelling."""

import re
from collections import Counter
from decimal import MAX_PREC, Context, Decimal
from functools import lru_cache

from similarity.limits import check_depth

_SCALES = {"t": 12, "g": 9, "meg": 6, "k": 3, "": 0, "m": -3, "u": -6, "µ": -6, "μ": -6, "n": -9, "p": -12, "f": -15}
_MIL = Decimal("25.4e-6")
_EXACT = Context(prec=MAX_PREC)
_MAGNITUDE = r"(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:e[+-]?[0-9]{1,3})?"
# SPICE skips any letters after the scale. Only real units are free here, so that a mangled scale still costs.
_NUMBER = re.compile(rf"([+-]?{_MAGNITUDE})(meg|mil|[tgkmuµμnpf]|)(?:v|a|f|h|hz|s|sec|w|ohms?)?")
_GROUPING = re.compile(r"""[({'"]""")
_PIECE = re.compile(r"""[(){}']|"[^"]*"|[ ,]+|[^(){}'" ,]+|\"""")
_TERM = re.compile(rf"\b[vi]\([^(){{}}]*\)|(?<![\w.]){_MAGNITUDE}[^\W\d_]*(?![\w.])|\"[^\"]*\"| ")
_UNQUOTED = re.compile(r'("[^"]*")|[^"]+')
_NAMED = re.compile(r"([^\W\d][\w.]*)=(.+)")


def split_words(text: str) -> list[str]:
    """Split at spaces and commas outside brackets and quotes. Letter case counts only inside double quotes."""
    text = " ".join(text.split())
    text = _UNQUOTED.sub(lambda match: match[1] or _folded(match[0]), text) if '"' in text else _folded(text)
    if not _GROUPING.search(text):
        return text.replace(",", " ").split()
    words: list[list[str]] = [[]]
    depth, quoted = 0, False
    for piece in _PIECE.findall(text):
        if piece[0] in " ," and not depth and not quoted:
            words.append([])
            continue
        if piece == "'":  # HSPICE's brackets for an expression
            piece, quoted = "}" if quoted else "{", not quoted
        elif piece in ("(", "{", ")", "}"):
            check_depth(depth := max(depth + (1 if piece in "({" else -1), 0))
        words[-1].append(piece)
    return ["".join(word) for word in words if word]


def _folded(text: str) -> str:
    return text.lower().replace(" =", "=").replace("= ", "=")


def unbracketed(words: list[str], heads: re.Pattern[str]) -> list[str]:
    """Drop the optional brackets of `PULSE(0 1)` or `NPN (BF=100)`, after a word that `heads` matches."""
    flat: list[str] = []
    for word in words:
        head, bracket, inside = word.partition("(")
        if bracket and word.endswith(")") and heads.fullmatch(head or "".join(flat[-1:])):
            flat += [*filter(None, [head]), *split_words(inside[:-1])]
        else:
            flat.append(word)
    return flat


@lru_cache(maxsize=1024)
def value_of(word: str) -> str:
    """A number in plain form, or an expression without its spaces and outer braces."""
    if word[:1] == "{" and word.find("}") == len(word) - 1:
        word = word[1:-1].strip()
    return _number(word) or _TERM.sub(_term, word)


def _term(match: re.Match[str]) -> str:
    text, start, end = match[0], *match.span()
    if text == " ":
        return " " if re.fullmatch(r"[\w.] [\w.]", match.string[max(start - 1, 0) : end + 1]) else ""
    # The 1k of v(1k) is a node's name.
    return _number(text) or (text if text[0] == '"' else ",".join(text.replace(",", " ").split()))


def _number(word: str) -> str | None:
    if not (match := _NUMBER.fullmatch(word)):
        return None
    scale = _MIL if match[2] == "mil" else Decimal(f"1e{_SCALES[match[2]]}")
    value = _EXACT.multiply(Decimal(match[1]), scale).normalize(_EXACT) or Decimal(0)
    return format(value, "f" if -4 < value.adjusted() < 7 else "e")


def split_parameters(words: list[str]) -> tuple[list[str], dict[str, str]]:
    """The words whose order counts, and the `name=value` pairs after them, whose order does not."""
    words = [word for word in words if word != "params:"]
    if not words or "=" not in words[-1]:
        return words, {}
    names = Counter(word.partition("=")[0] for word in words)
    parameters = {}
    while words and (match := _NAMED.fullmatch(words[-1])) and names[match[1]] == 1:
        parameters[match[1]] = value_of(match[2])
        words.pop()
    return words, dict(reversed(parameters.items()))
