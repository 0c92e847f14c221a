"""The inside of a Word paragraph: its runs, and what is attached to them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from similarity.domains.office._properties import Properties, digest, renamed
from similarity.domains.office._reading import Reading
from similarity.domains.office._text import Run, last_word
from similarity.domains.office._xml import attribute, text_of

_REVISIONS = {
    "ins": "tracked insertion",
    "del": "tracked deletion",
    "moveTo": "tracked move to here",
    "moveFrom": "tracked move from here",
}
_WRAPPERS = {**_REVISIONS, "hyperlink": "link", "smartTag": "tag", "customXml": "tag", "dir": "tag", "bdo": "tag"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011", "softHyphen": "\u00ad"}
# The number that a note shows for itself, and the properties that the owner of an element reads.
_PASSED_OVER = ("footnoteRef", "endnoteRef", "annotationRef", "pPr", "rPr")
_REFRESHED_FIELD = re.compile(r"(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|DATE|TIME|PRINTDATE|SAVEDATE)\b", re.IGNORECASE)
_LONGEST_COVERED_TEXT = 200


@dataclass
class Attachment:
    """Something that belongs to a stretch of text, or to a point in it."""

    kind: str
    fields: Properties
    text: str = ""
    element: Element | None = None
    end: int = -1


@dataclass
class _Field:
    instruction: str = ""
    in_result: bool = False
    extra: Properties = field(default_factory=dict)

    @property
    def is_refreshed(self) -> bool:
        """Whether the text being read is a result that Word works out again by itself."""
        return self.in_result and bool(_REFRESHED_FIELD.match(self.instruction.strip()))


class ParagraphReader:
    """Reads the paragraphs of one story in turn. Fields, bookmarks and comments may stay open from one to the next."""

    def __init__(self, reading: Reading, part: str) -> None:
        self._reading, self._part = reading, part
        self._fields: list[_Field] = []
        self._bookmarks: dict[str | None, Attachment] = {}
        self._comments: dict[str | None, Attachment] = {}
        self._closed_comments: dict[str | None, Attachment] = {}
        self._runs: list[Run] = []
        self._attachments: list[Attachment] = []
        self._text = ""
        self._deleted: str | None = None

    def read(
        self, elements: list[Element], format: Callable[[Element], Properties]
    ) -> tuple[list[Run], list[Attachment]]:
        """`format` gives the formatting of a run."""
        self._runs, self._attachments, self._text, self._format = [], [], "", format
        for element in elements:
            self._inline(element, {})
        return self._runs, self._attachments

    def _inline(self, element: Element, format: Properties) -> None:
        tag = element.tag
        if tag == "r":
            self._inside(element, self._format(element))
        elif tag in ("t", "delText"):
            text = element.text or ""
            # Word drops white space at the ends of a text that does not ask to keep it.
            self._write(text if element.get("space") == "preserve" else text.strip(" \t\n"), format)
        elif tag == "br" and element.get("type") in ("page", "column"):
            self._attach(f"{element.get('type')} break", {"after": last_word(self._text)})
        elif tag in _CHARACTERS:
            self._write(_CHARACTERS[tag], format)
        elif tag in _WRAPPERS:
            self._wrapper(element)
        elif tag == "sdt":
            self._attach("content control", self._reading.properties(element.find("sdtPr"), self._part))
            for content in element.iterfind("sdtContent"):
                self._inside(content, format)
        elif tag in ("fldSimple", "fldChar", "instrText", "delInstrText"):
            self._field(element)
        elif tag.startswith(("bookmark", "commentRange")):
            self._range(element)
        elif tag in ("footnoteReference", "endnoteReference", "commentReference"):
            covered = self._closed_comments.get(element.get("id")) if tag == "commentReference" else None
            anchor = {} if covered and covered.text else {"after": last_word(self._text)}
            self._attach(tag.removesuffix("Reference"), anchor, covered.text if covered else "", element)
        elif tag in ("drawing", "pict", "object"):
            self._attach("drawing", {"after": last_word(self._text)}, element=element)
        elif tag in ("oMath", "oMathPara"):
            structure = digest(self._reading.properties(element, self._part))
            self._attach("equation", {"structure": structure}, text_of(element))
        elif tag not in _PASSED_OVER:
            self._attach("other", {}, element=element)

    def _inside(self, element: Element, format: Properties) -> None:
        for child in element:
            self._inline(child, format)

    def _attach(self, kind: str, fields: Properties, text: str = "", element: Element | None = None) -> None:
        self._attachments.append(Attachment(kind, fields, text, element, len(self._text)))

    def _write(self, text: str, format: Properties) -> None:
        if self._deleted is not None:
            self._deleted += text
        elif not (self._fields and any(each.is_refreshed for each in self._fields)):
            self._runs.append(Run(text, format))
            self._text += text
            for covering in (*self._bookmarks.values(), *self._comments.values()):
                covering.text += text[: _LONGEST_COVERED_TEXT - len(covering.text)]

    def _wrapper(self, element: Element) -> None:
        kind, start = _WRAPPERS[element.tag], len(self._text)
        fields = self._reading.properties(Element(element.tag, element.attrib), self._part, skip=("history",))
        fields = renamed(fields, {"r:id": "target"})
        if element.tag in ("del", "moveFrom"):
            outer, self._deleted = self._deleted, ""
            self._inside(element, {})
            text, self._deleted = self._deleted, outer
            fields["after"] = last_word(self._text)
        else:
            self._inside(element, {})
            text = self._text[start:]
        # A writer may cut one revision or link wherever it cuts the runs.
        previous = next((each for each in reversed(self._attachments) if each.kind == kind), None)
        if previous and (previous.fields, previous.end) == (fields, start):
            previous.text, previous.end = previous.text + text, len(self._text)
        else:
            self._attach(kind, fields, text)

    def _field(self, element: Element) -> None:
        step = element.get("fldCharType")
        if element.tag == "fldSimple":
            self._fields.append(_Field(element.get("instr", ""), in_result=True))
            self._inside(element, {})
            self._end_field()
        elif step == "begin":
            self._fields.append(_Field(extra=self._reading.properties(element.find("ffData"), self._part)))
        elif not self._fields:
            self._attach("other", {}, element=element)
        elif step == "separate":
            self._fields[-1].in_result = True
        elif step == "end":
            self._end_field()
        else:
            self._fields[-1].instruction += element.text or ""

    def _end_field(self) -> None:
        if self._fields:
            ended = self._fields.pop()
            self._attach("field", {"instruction": " ".join(ended.instruction.split()), **ended.extra})

    def _range(self, element: Element) -> None:
        number = element.get("id")
        if element.tag == "commentRangeStart":
            self._comments[number] = Attachment("comment", {})
        elif element.tag == "commentRangeEnd" and number in self._comments:
            self._closed_comments[number] = self._comments.pop(number)
        elif element.tag == "bookmarkStart" and (name := attribute(element, ".", "name")) != "_GoBack":
            self._bookmarks[number] = Attachment("bookmark", {"name": name})
        elif element.tag == "bookmarkEnd" and number in self._bookmarks:
            self._attachments.append(self._bookmarks.pop(number))
