"""What is only spelling in every XML format."""

import re
from collections.abc import Callable

from similarity import Ignored, Spelling
from similarity.spellings import replacing

_ATTRIBUTE = re.compile(r"""([^\s=<>]++)\s*+=\s*+("[^"]*+"|'[^']*+')""")
_START_TAG = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<!(?:[^"'>\[]|"[^"]*+"|'[^']*+')*+"""
    rf"|<(?P<name>[\w:.-]++)(?P<attributes>(?:\s++{_ATTRIBUTE.pattern})*+)\s*+(?P<slash>/?)>",
    re.DOTALL,
)


def _retagged(name: str, write: Callable[[str, list[str], str], str]) -> Spelling:
    """The spelling that rewrites each start tag from its name, its attributes and its closing slash."""

    def retag(match: re.Match[str]) -> str:
        if not match["name"]:
            return match.group()
        return write(
            match["name"], ["=".join(each) for each in _ATTRIBUTE.findall(match["attributes"])], match["slash"]
        )

    return Spelling(name, lambda text: _START_TAG.sub(retag, text) if text.lstrip().startswith("<") else text)


def _tag(name: str, attributes: list[str], slash: str = "", gap: str = " ") -> str:
    return f"<{gap.join([name, *attributes])}{slash}>"


def _single_quoted(attribute: str) -> str:
    return attribute if "'" in attribute else attribute.replace('"', "'")


XML_FREE = (
    _retagged("attribute order", lambda name, attributes, slash: _tag(name, attributes[::-1], slash)),
    _retagged("quoting", lambda name, attributes, slash: _tag(name, [*map(_single_quoted, attributes)], slash)),
    _retagged("line breaks in tags", lambda name, attributes, slash: _tag(name, attributes, slash, "\n  ")),
    _retagged("<a></a> for <a/>", lambda name, attributes, slash: _tag(name, attributes) + (slash and f"</{name}>")),
    replacing("no XML declaration", r"\A<\?xml\s[^>]*>", ""),
)
XML_IGNORES = (
    Ignored("XML declaration", r"\A\s*<\?xml\s[^>]*>", "it tells how the bytes were stored, not what they say"),
    Ignored("namespace prefix", r"xmlns:([\w.-]+)\s*=", "a prefix only abbreviates its namespace"),
    Ignored(
        "second name for the default namespace",
        r"""(xmlns:[\w.-]+=("[^"]*"))(?=[^<>]*xmlns=\2)""",
        "the namespace stays declared",
    ),
)
