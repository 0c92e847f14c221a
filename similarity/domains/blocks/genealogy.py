"""GEDCOM family trees."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from similarity import Ignored, Prose, Record, domain
from similarity.alignment import align
from similarity.domains._errors import rejected
from similarity.domains.blocks._repeats import gather
from similarity.kernel import compare_records
from similarity.result import Result
from similarity.spellings import BLANK_LINES, INDENTATION, replacing

_LINE = re.compile(r"\s*+(\d\d?) ++(?:(@[^@\s]++@) ++)?(\w++)(?: (.*))?")
_POINTER = re.compile(r"@[^@#\s][^@\s]*@")
_PADDING = re.compile(r"\b0(?=\d )")
_KINDS = {"INDI": "person", "FAM": "family", "SOUR": "source", "NOTE": "note", "HEAD": "header", "TRLR": "trailer"}
_LINKS = {"HUSB", "WIFE", "CHIL", "FAMC", "FAMS"}
_PROSE = {"NOTE", "SNOTE", "TEXT"}
_ARROW = "→ "
_SPOUSES = " and "
_LINK_WEIGHT = 0.5  # against 1 for a fact, since a link is stated at both of its ends


@dataclass(slots=True)
class _Node:
    tag: str
    line: int
    xref: str
    pieces: list[str]
    children: list["_Node"]

    @property
    def value(self) -> str:
        text = "".join(self.pieces).strip(" ")
        if self.tag == "DATE":
            return _PADDING.sub("", " ".join(text.upper().split()))
        return " ".join(text.replace("/", " / ", 1).split()).replace("/ ", "/", 1) if self.tag == "NAME" else text

    def find(self, tag: str, *deeper: str) -> str:
        for child in self.children:
            if child.tag == tag:
                return child.find(*deeper) if deeper else child.value
        return ""


def _compare(original: Sequence[Record], candidate: Sequence[Record]) -> Result:
    """Links go by name, so call everyone as the original does: a misspelt name must not break all of its links."""
    before, after = ([each for each in side if each.kind not in ("link", "family")] for side in (original, candidate))
    known = {str(each.key) for each in before}
    if all(str(each.key) in known for each in after):
        return compare_records(original, candidate)
    pairs = [(str(after[j].key), str(before[i].key)) for i, j in align(before, after, False).items()]
    names = {new: old for new, old in pairs if new not in known}
    return compare_records(original, [_renamed(each, names) for each in candidate] if names else candidate)


def _renamed(record: Record, names: Mapping[str, str]) -> Record:
    def label(text: str) -> str:
        return names.get(text) or _SPOUSES.join([names.get(spouse, spouse) for spouse in text.split(_SPOUSES)])

    fields = dict(record.fields)
    for name, value in fields.items():
        if type(value) is str and value.startswith(_ARROW):
            fields[name] = _ARROW + label(value.removeprefix(_ARROW))
        elif name == "from":
            fields[name] = label(str(value))
    key = record.key and label(str(record.key))
    return record if key == record.key and fields == record.fields else replace(record, fields=fields, key=key)


@domain(
    "genealogy",
    version="2",
    compare=_compare,
    extensions=[".ged"],
    free=[INDENTATION, BLANK_LINES, replacing("days with a leading zero", r"(?<=^2 DATE )(?=\d [A-Z])", "0")],
    ignores=[Ignored("record id", r"^\s*0 (@[^@\s]+@)", "programs renumber on export; what a pointer reaches counts")],
)
def parse(text: str) -> Iterator[Record]:
    """People, families, sources and notes, with every tag, and the links between them."""
    roots: list[_Node] = []
    yield from _read(text, roots)
    tags = {root.tag for root in roots}
    if ("HEAD" in tags) != ("TRLR" in tags):  # an excerpt has neither
        yield Record.error("the file has only one of HEAD and TRLR")
    labels = _labels({root.xref: root for root in roots if root.xref})
    for root in roots:
        label = labels.get(root.xref, root.tag)
        links = [child for child in root.children if child.tag in _LINKS]
        root.children = [child for child in root.children if child.tag not in _LINKS]
        fields = gather(_pairs(root, "", labels), ordered=True)
        yield Record(_KINDS.get(root.tag, root.tag), fields, label, len(fields) or _LINK_WEIGHT, root.line)
        for link in links:
            fields = {"from": label, **gather(_pairs(link, link.tag, labels), ordered=True)}
            yield Record("link", fields, weight=_LINK_WEIGHT, line=link.line)


def _read(text: str, roots: list[_Node]) -> Iterator[Record]:
    """Build the trees, and yield the lines that have no place in them. Two-digit levels bound their depth."""
    stack: list[_Node] = []
    for number, line in enumerate(text.split("\n"), 1):
        match = _LINE.fullmatch(line)
        if not match or (level := int(match[1])) > len(stack) or (level and match[2]):
            if line.strip():
                yield from rejected(line, number, "a level that follows from the line before, and a tag")
            continue
        del stack[level:]
        _, xref, tag, value = match.groups("")
        tag = tag.upper()
        if stack and tag in ("CONC", "CONT"):
            stack[-1].pieces.append(value if tag == "CONC" else f"\n{value}")
            continue
        node = _Node(tag, number, xref, [value], [])
        (stack[-1].children if stack else roots).append(node)
        stack.append(node)


def _labels(records: Mapping[str, _Node]) -> dict[str, str]:
    """What each id stands for, in words that survive renumbering. Only records that are alike need their ids."""
    others = {xref: node for xref, node in records.items() if node.tag != "FAM"}
    labels = {
        xref: " ".join((node.find("NAME") or node.find("TITL") or node.value[:30] or node.tag).split())
        for xref, node in others.items()
    }
    labels = _told_apart(labels, {xref: node.find("BIRT", "DATE") for xref, node in others.items()})
    families = {}
    for xref, node in records.items():
        if node.tag == "FAM":
            spouses = [labels.get(spouse, spouse) for tag in ("HUSB", "WIFE") if (spouse := node.find(tag))]
            children = [labels.get(child.value, "") for child in node.children if child.tag == "CHIL"]
            families[xref] = _SPOUSES.join(spouses) or f"parents of {min(children, default='nobody')}"
    return labels | _told_apart(families, {xref: records[xref].find("MARR", "DATE") for xref in families})


def _told_apart(labels: dict[str, str], dates: Mapping[str, str]) -> dict[str, str]:
    for details in (dates, {xref: xref for xref in labels}):
        uses = Counter(labels.values())
        if len(uses) == len(labels):
            break
        labels = {xref: f"{label} ({details[xref]})" if uses[label] > 1 else label for xref, label in labels.items()}
    return labels


def _pairs(node: _Node, path: str, labels: Mapping[str, str]) -> list[tuple[str, object]]:
    value = node.value
    pairs: list[tuple[str, object]] = []
    if "@" in value and _POINTER.fullmatch(value):
        pairs.append((path or "text", _ARROW + labels[value] if value in labels else f"{value} (missing)"))
    elif value and node.tag in _PROSE:
        pairs.append((path or "text", Prose(value.replace("\n", " ↵ "))))
    elif value or (path and not node.children):
        pairs.append((path or "text", value))
    repeats: dict[str, bool] = {}
    for child in node.children:
        repeats[child.tag] = child.tag in repeats
    for child in node.children:
        name = child.tag
        if repeats[name]:
            # Named by content, so that each place stays with its date and order is free.
            mark = child.find("DATE") or labels.get(child.value) or child.value or child.find("PLAC")
            name = f"{name}[{' '.join(mark.split())[:24]}]"
        pairs += _pairs(child, f"{path}.{name}" if path else name, labels)
    return pairs
