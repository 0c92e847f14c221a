"""The YAML settings at the top of a Markdown file."""

import re

from similarity import Record
from similarity.domains.prose._paragraphs import comment

# Only lines that could be YAML, or a lost closing line would swallow the text up to the next rule.
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:#.*\n)*+[\w-]+:.*\n(?:(?>[ \t#\]}-].*|(?=.*:).*|)\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
_ENTRY = re.compile(r"^#.*|^\S.*(?:\n(?:[ \t-].*|$))*", re.MULTILINE)
# Loading would lose a comment or a tag, and could multiply an alias.
_NOT_PLAIN_DATA = re.compile(r"(?<![^\s\[{,])[#&*!]")
_LONGEST_LOADED = 2_000


def split_front_matter(text: str) -> tuple[list[Record], str]:
    """A record for each setting, in any order, and the text with empty lines in their place."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return [], text
    records, line, counted = [], 2, 0
    block = found[1]
    for entry in _ENTRY.finditer(block):
        line, counted = line + block.count("\n", counted, entry.start()), entry.start()
        source = entry.group().rstrip()
        if source.startswith("#"):
            records.append(comment(source[1:], line))
            continue
        name, _, rest = source.partition(":")
        value = _value(source, name, rest.strip())
        fields = {"name": name, "value": value}
        records.append(Record("setting", fields, name, len(f"{name} {value}"), line, sequence="settings", tie=True))
    return records, "\n" * found.group().count("\n") + text[found.end() :]


def _value(source: str, name: str, written: str) -> object:
    import yaml

    if len(source) > _LONGEST_LOADED or _NOT_PLAIN_DATA.search(source):
        return written
    try:
        loaded = yaml.load(source, yaml.BaseLoader)  # strings, lists and mappings only
    except (yaml.YAMLError, OverflowError):
        return written
    return loaded[name] if isinstance(loaded, dict) and list(loaded) == [name] else written
