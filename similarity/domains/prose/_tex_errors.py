"""What LaTeX would stop at: a brace, an environment or a mathematics sign without its partner."""

import re
from collections import Counter
from collections.abc import Iterator

from similarity import Record
from similarity.domains._errors import closes_nothing, never_closed

VERBATIM = frozenset({"verbatim", "Verbatim", "lstlisting", "minted", "filecontents"})

_UNREAD = VERBATIM | {"comment", "alltt", "BVerbatim"}
_TOKEN = re.compile(
    r"%.*|(?P<blank>\n[ \t]*+(?=\n))|\\(?P<edge>begin|end) ?\{(?P<environment>[\w*]+)\}"
    r"|\\(?:verb\*?|lstinline)(?P<bar>[^\w\s{\[]).{0,200}?(?P=bar)|\\(?:url|href|path|lstinline)\{[^{}]*\}"
    r"|(?P<sign>[{}$]|\\[\[\]()])|\\."
)
_OPENERS = {"}": "{", r"\]": r"\[", r"\)": r"\("}


def tex_errors(text: str) -> Iterator[Record]:
    line, counted = 1, 0
    for token in sorted(unpaired(text), key=re.Match.start):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        closes = token["edge"] == "end" or token[0] in _OPENERS
        yield (closes_nothing if closes else never_closed)(token[0], line)


def unpaired(text: str) -> Iterator[re.Match[str]]:
    """Each kind is paired by itself, since a macro's definition may open an environment inside its braces."""
    signs: dict[str, list[re.Match[str]]] = {sign: [] for sign in (*_OPENERS.values(), "$")}
    environments: list[re.Match[str]] = []
    depths: Counter[str] = Counter()
    for token in _tokens(text):
        sign, name = token["sign"], token["environment"]
        if token["blank"]:  # mathematics cannot go on past a paragraph
            yield from signs["$"]
            signs["$"] = []
        elif sign == "$" and signs["$"]:
            signs["$"].pop()
        elif sign in signs:
            signs[sign].append(token)
        elif sign and signs[_OPENERS[sign]]:
            signs[_OPENERS[sign]].pop()
        elif token["edge"] == "begin":
            environments.append(token)
            depths[name] += 1
        elif name and depths[name]:
            while (innermost := environments.pop())["environment"] != name:
                depths[innermost["environment"]] -= 1
                yield innermost
            depths[name] -= 1
        elif sign or name:
            yield token
    yield from (token for opened in (environments, *signs.values()) for token in opened)


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """The tokens that LaTeX reads, which are not those in verbatim text or after the end of the document."""
    at, unended = 0, set()
    while token := _TOKEN.search(text, at):
        yield token
        at, name = token.end(), token["environment"] or ""
        if (token["edge"], name) == ("end", "document"):
            return
        if token["edge"] == "begin" and name.rstrip("*") in _UNREAD and name not in unended:
            if (end := text.find(f"\\end{{{name}}}", at)) < 0:
                unended.add(name)
            at = max(at, end)
