"""Reading XML into a tree that loses nothing. No entity, DTD or include is ever resolved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from similarity import Record
from similarity.limits import check_depth

# XML's only white space. Any other, such as a no-break space, is text.
SPACE = " \t\r\n"

_USUAL_PREFIXES = {
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://www.w3.org/1999/xlink": "xlink",
    "http://www.w3.org/2001/XMLSchema-instance": "xsi",
}
SEPARATOR = "\x01"  # no XML document may hold it
# expat cannot be told to leave entities in attributes alone, so their ampersand is hidden behind a noncharacter.
_HIDDEN_AMPERSAND = "\ufdd0"
_ENTITY_NAME = r"""[^\s#%&;<>"'\ufdd0]++"""
_ENTITY = re.compile(rf"&(?!(?:lt|gt|amp|quot|apos);)(?={_ENTITY_NAME};)")
_HIDDEN_ENTITY = re.compile(f"{_HIDDEN_AMPERSAND}({_ENTITY_NAME});")
_PREFIX_IN_VALUE = re.compile(r"(?<![\w.-])([\w.-]++):(?=\w)")


@dataclass(slots=True)
class Element:
    """A name in the root's namespace is bare, and any other is `{namespace}name`, so prefixes do not show.

    `texts` holds the text before each child, and then the text after the last.
    """

    name: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """Its own text. Where text and elements are mixed, a mark shows the place of each child."""
        if not self.children:
            return self.texts[0]
        if not "".join(self.texts).strip(SPACE):
            return ""
        # A space just inside a child parts it from its neighbours, as one just outside does.
        marks = [f"{_padding(child, 0)}◊{_padding(child, -1)}" for child in self.children]
        return "".join(text + mark for text, mark in zip(self.texts, [*marks, ""], strict=True))

    def edge(self, side: int) -> str:
        """The text with which its content starts (side 0) or ends (side -1), however deep that lies."""
        return self.texts[side] or (self.children[side].edge(side) if self.children else "")

    def named(self, name: str) -> list["Element"]:
        return [child for child in self.children if child.name == name]


def _padding(element: Element, side: int) -> str:
    text = element.edge(side)
    is_layout = "\n" in text and not text.strip(SPACE)
    return " " if text and text[side] in SPACE and not is_layout else ""


class BrokenXmlError(ValueError):
    """The text is not well-formed. A text that is past a limit raises a plain ValueError."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def read_xml(text: str) -> tuple[Element, list[Record]]:
    """The root, and records for all that is not an element: comments, instructions, doctype and namespaces."""
    return Reader(text).read()


class Reader:
    def __init__(self, text: str) -> None:
        source = text.lstrip()
        self.skipped_lines = text.count("\n", 0, len(text) - len(source))
        self.hides_entities = "<!DOCTYPE" in text
        self.hidden_source = _ENTITY.sub(_HIDDEN_AMPERSAND, source) if self.hides_entities else source
        self.parser = expat.ParserCreate(namespace_separator=SEPARATOR)
        self.open = [Element("", {}, 0)]
        self.pending: list[str] = []
        self.in_cdata = False
        self.declaration: list[str] = []
        self.home = ""
        self.namespaces: dict[str, set[str]] = {}
        self.values: list[str] = []
        self.names: dict[str, str] = {}
        self.asides: list[Record] = []

    def read(self) -> tuple[Element, list[Record]]:
        parser = self.parser
        parser.buffer_text = True
        parser.specified_attributes = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.add_text if self.hides_entities else self.pending.append
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self.toggle_cdata
        parser.CommentHandler = self.comment
        parser.ProcessingInstructionHandler = self.instruction
        parser.StartNamespaceDeclHandler = self.declare_namespace
        parser.StartDoctypeDeclHandler = self.start_doctype
        parser.EndDoctypeDeclHandler = lambda: setattr(parser, "DefaultHandler", None)
        try:
            parser.Parse(self.hidden_source, True)
        except expat.ExpatError as error:
            inside = f", inside <{self.open[-1].name}>" if len(self.open) > 1 else ""
            line = error.lineno + self.skipped_lines
            place = f"line {line}, column {error.offset + 1}{inside}"
            raise BrokenXmlError(f"broken XML at {place}: {expat.ErrorString(error.code)}", line) from None
        return self.open[0].children[0], [*self.asides, *self.namespace_records()]

    @property
    def line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped_lines

    def shown(self, text: str, literal: bool = False) -> str:
        """A reference is shown as ⟨&name;⟩, unlike the same characters written as text."""
        if not self.hides_entities:
            return text
        return _HIDDEN_ENTITY.sub(r"&\1;" if literal else r"⟨&\1;⟩", text)

    def name(self, expanded: str, bare_in: str) -> str:
        namespace, _, local = expanded.rpartition(SEPARATOR)
        if namespace == bare_in:
            return local
        prefix = _USUAL_PREFIXES.get(namespace)
        return f"{prefix}:{local}" if prefix else f"{{{self.shown(namespace)}}}{local}"

    def start(self, name: str, attributes: dict[str, str]) -> None:
        opened = self.open
        check_depth(len(opened))
        if attributes:
            self.values += attributes.values()
            if self.hides_entities or ":" in (names := "".join(attributes)) or SEPARATOR in names:
                attributes = self.respelt(attributes)
        if len(opened) == 1:
            self.home = name.rpartition(SEPARATOR)[0]
            if self.home:
                attributes["xmlns"] = self.shown(self.home)
        if name not in self.names:
            self.names[name] = self.name(name, self.home)
        element, parent = Element(self.names[name], attributes, self.line, [], []), opened[-1]
        parent.texts.append("".join(self.pending))
        self.pending.clear()
        parent.children.append(element)
        opened.append(element)

    def respelt(self, written: dict[str, str]) -> dict[str, str]:
        attributes = {self.name(each, ""): self.shown(value) for each, value in written.items()}
        if locations := attributes.get("xsi:schemaLocation"):  # a list, which is usually wrapped and indented
            attributes["xsi:schemaLocation"] = " ".join(locations.split())
        return attributes

    def end(self, _name: str) -> None:
        self.open.pop().texts.append("".join(self.pending))
        self.pending.clear()

    def add_text(self, text: str) -> None:
        self.pending.append(self.shown(text, literal=self.in_cdata))

    def toggle_cdata(self) -> None:
        self.in_cdata = not self.in_cdata

    def comment(self, text: str) -> None:
        self.asides.append(Record.comment(self.shown(text, True), self.line))

    def instruction(self, target: str, data: str) -> None:
        fields = {"target": target, "data": " ".join(self.shown(data, True).split())}
        self.asides.append(Record("processing instruction", fields, target, line=self.line))

    def declare_namespace(self, prefix: str | None, namespace: str | None) -> None:
        if namespace:
            self.namespaces.setdefault(self.shown(namespace), set()).add(prefix or "")

    def namespace_records(self) -> Iterator[Record]:
        values = [value for value in self.values if ":" in value] if any(map(any, self.namespaces.values())) else []
        prefixes_in_values = set(_PREFIX_IN_VALUE.findall(" ".join(values)))
        for namespace, prefixes in self.namespaces.items():
            # A value such as type="xs:date" depends on the prefix itself.
            needed = prefixes & prefixes_in_values
            fields = {"name": namespace, **({"prefix": needed} if needed else {})}
            yield Record("namespace", fields, namespace, weight=0.25)

    def start_doctype(self, name: str, system: str | None, public: str | None, _has_subset: bool) -> None:
        fields = {"name": name, "system": system, "public": public}
        self.asides.append(Record("doctype", fields, name, line=self.line))
        self.parser.DefaultHandler = self.doctype_token

    def doctype_token(self, token: str) -> None:
        if token.strip():
            self.declaration.append(f'"{token[1:-1]}"' if token[0] == "'" else token)
        if token == ">" or (len(self.declaration) == 1 and token.startswith("%")):
            text = self.shown(" ".join(self.declaration))
            self.asides.append(Record("declaration", {"text": text}, " ".join(self.declaration[:2]), line=self.line))
            self.declaration.clear()
