"""Style sheets."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from similarity import Record, domain
from similarity.domains.programs._language import END, Language, Parts, text_of
from similarity.domains.programs._reader import read_program
from similarity.domains.programs._statements import COMMENT_FRAME
from similarity.spellings import OUTER_BLANK_LINES

if TYPE_CHECKING:
    from tree_sitter import Node

_VALUE_TOKEN = re.compile(
    r"""(?P<string>"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')|(?P<url>(?i:url)\([^"')]*+\))"""
    r"|(?P<colour>\#[0-9a-fA-F]{3,8}\b)|(?<![\w.\\-])(?P<number>-?(?:\d{0,20}\.)?\d{1,20})(?P<unit>[a-zA-Z]*+)"
    r"|\s++(?=[,/)!*])|(?P<mark>[,/(!*])\s*+|(?P<space>\s++)",
    re.DOTALL,
)


def _respell(node: "Node", parent: "Node") -> Parts:
    if node.type == ";":
        return [END]
    if node.type == "declaration" and "{" not in text_of(node) and "/*" not in text_of(node):
        name, _, value = map(str.strip, text_of(node).removesuffix(";").partition(":"))
        return [f"{name if name.startswith('--') else name.lower()}: {_VALUE_TOKEN.sub(_spelled, value)}", END]
    if node.type == "plain_value" and parent.type == "attribute_selector":
        return [f'"{text_of(node)}"']
    if node.type in ("string_value", "integer_value", "float_value", "color_value"):
        return [_VALUE_TOKEN.sub(_spelled, text_of(node).strip())]
    return None


def _spelled(token: re.Match[str]) -> str:
    if token["string"]:
        return token[0] if '"' in token[0][1:-1] else f'"{token[0][1:-1]}"'
    if token["number"]:
        whole, _, fraction = token["number"].partition(".")
        return (
            f"{whole if whole.strip('-') else whole + '0'}.{fraction}".rstrip("0").rstrip(".") + token["unit"].lower()
        )
    if token["mark"]:
        return ", " if token["mark"] == "," else token["mark"]
    return token["url"] or (token["colour"] or "").lower() or " " * bool(token["space"])


CSS = Language(
    ("tree_sitter_css", "language"),
    literals=(),
    declarations={"rule_set": ""},
    respell=_respell,
    spacing={"": True},
    loose={"{", "}", ",", ">", "+", "~", "@import", "feature_query :", "declaration :"},
    has_long_strings=False,
)


@domain("css", extensions=[".css"], ordered=True, free=[OUTER_BLANK_LINES], ignores=[COMMENT_FRAME])
def parse(text: str) -> Iterator[Record]:
    """Selectors, at-rules and declarations; comments. Quotes, the case of colours and 0.50 for .5 are free."""
    return read_program(CSS, text)
