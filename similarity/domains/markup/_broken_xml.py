"""Reading what is left of broken XML, with lxml. No entity, DTD or include is resolved here either."""

import re
from collections.abc import Generator
from typing import Any

from similarity import Record
from similarity.domains.markup._reader import SEPARATOR, BrokenXmlError, Element, Reader, read_xml
from similarity.domains.markup._tags import nest_tags

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def recover_xml(text: str) -> Generator[Record, None, tuple[Element, list[Record]]]:
    """Returns what `read_xml` does. For a broken text it first yields the error, and returns what is still there."""
    try:
        return read_xml(text)
    except BrokenXmlError as error:
        yield Record.error(str(error), error.line, fatal=True)
        if salvaged := _Salvager(text).salvage():
            return salvaged
        raise


class _Salvager(Reader):
    """Builds the same tree as its parent class, from lxml's events instead of expat's."""

    current_line = 0
    lost_prefix = ""
    """The root's prefix, if its declaration is lost. Names in the root's namespace are bare."""

    @property
    def line(self) -> int:
        return self.current_line + self.skipped_lines

    def salvage(self) -> tuple[Element, list[Record]] | None:
        from lxml import etree

        nested = nest_tags(_NOT_IN_XML.sub("\ufffd", self.hidden_source))
        if nested is None:
            return None
        # lxml is never given the doctype, so it knows of no entity that it could expand.
        parser = etree.XMLParser(recover=True, resolve_entities=False, huge_tree=True, encoding="utf-8")
        try:
            root = etree.fromstring(nested.root.encode(), parser)
        except etree.XMLSyntaxError:
            return None
        if root is None:
            return None
        if not root.tag.startswith("{"):
            self.lost_prefix = "".join(root.tag.rpartition(":")[:2])
        for event, node in etree.iterwalk(root.getroottree(), events=("start", "end", "start-ns", "comment", "pi")):
            self._handle(event, node)
        for doctype in nested.doctypes:
            try:
                self.asides += read_xml(f"{self.shown(doctype, literal=True)}<root/>")[1]
            except BrokenXmlError:
                self.asides.append(Record.opaque(doctype))
        return self.open[0].children[0], [*self.asides, *self.namespace_records(), *nested.unread]

    def _handle(self, event: str, node: Any) -> None:
        if event == "start-ns":
            self.declare_namespace(*node)
            return
        self.current_line = node.sourceline or 0
        if event == "comment":
            self.comment(node.text or "")
        elif event == "pi":
            self.instruction(node.target, node.text or "")
        elif isinstance(node.tag, str) and event == "start":
            attributes = {_expanded(name): value for name, value in node.items()}
            self.start(_expanded(node.tag).removeprefix(self.lost_prefix), attributes)
        elif isinstance(node.tag, str):
            self.end(node.tag)
        self.pending.append(self.shown((node.text if event == "start" else node.tail) or ""))


def _expanded(name: str) -> str:
    """lxml's `{namespace}name` as expat writes it."""
    namespace, _, local = name.rpartition("}")
    return f"{namespace[1:]}{SEPARATOR}{local}" if namespace else local
