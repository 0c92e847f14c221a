"""Ways past the slowest parts of markdown-it-py, for text where their result is known beforehand."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline

    _InlineRule = Callable[[StateInline, bool], bool]

# All that can begin inline markup, the extensions' included, apart from a link by reference.
_MAY_BE_MARKUP = re.compile(r"[\\*_`<&$]|~~|\{[{%]|\][(\]]|\[\^|\n(?:[ \t]|(?<= \n))")


def add_shortcuts(reader: "MarkdownIt") -> None:
    from markdown_it.rules_inline import image, link
    from markdown_it.token import Token

    def inline(state: "StateCore") -> None:
        has_references = bool(state.env.get("references"))
        for token in state.tokens:
            if token.type != "inline":
                continue
            if _MAY_BE_MARKUP.search(token.content) or (has_references and "]" in token.content):
                token.children = reader.inline.parse(token.content, reader, state.env, [])
            else:
                token.children = [Token("text", "", 0, content=token.content)]

    reader.core.ruler.at("inline", inline)
    reader.inline.ruler.at("link", _only_with_a_target(link))
    reader.inline.ruler.at("image", _only_with_a_target(image))


def _only_with_a_target(rule: "_InlineRule") -> "_InlineRule":
    """At each opening bracket, the library looks a hundred brackets deep before it asks whether a target follows."""

    def guarded(state: "StateInline", silent: bool) -> bool:
        if state.src[state.pos] not in "![":
            return False
        if state.env.get("searched") is not state.src:
            state.env.update(
                searched=state.src, last_target=state.src.rfind("]" if state.env.get("references") else "](")
            )
        return state.pos < state.env["last_target"] and rule(state, silent)

    return guarded
