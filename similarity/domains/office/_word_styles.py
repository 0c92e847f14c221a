"""The formatting that a paragraph or a run of a Word document ends up with, whichever style it comes from."""

from collections.abc import Hashable
from xml.etree.ElementTree import Element

from similarity.domains.office._properties import Properties, digest, renamed
from similarity.domains.office._reading import Reading
from similarity.domains.office._xml import attribute, children, is_on

_NAMES = {
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "sz": "size",
    "rFonts": "font",
    "jc": "alignment",
    "ind": "indent",
    "shd": "shading",
    "rPr": "paragraph mark",
    "rPrChange": "tracked format change",
    "pPrChange": "tracked format change",
}
# The values that say the same as leaving a property out, where that is not 0.
_DEFAULTS = {
    **{"underline": "none", "color": "auto", "alignment": "left", "vertAlign": "baseline", "highlight": "none"},
    **dict.fromkeys(("widowControl", "autoSpaceDE", "autoSpaceDN", "snapToGrid", "wordWrap", "kinsoku"), "1"),
    "outlineLvl": "9",
}
_REFERENCES = ("pStyle", "rStyle", "sectPr")
_LONGEST_CHAIN = 50


class Styles:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._formats: dict[Hashable, Properties] = {}
        self._part, root = reading.open_related(reading.main, "styles")
        self._styles = {each.get("styleId", ""): each for each in children(root, "style")}
        self._default_style = {
            style.get("type"): name for name, style in self._styles.items() if is_on(style.get("default"))
        }
        self._defaults = {
            tag: self._own(next(children(root, f"docDefaults/{tag}Default/{tag}"), None)) for tag in ("pPr", "rPr")
        }
        self._inherited: dict[tuple[str, str], Properties] = {}
        self._plain_runs: dict[str, Properties] = {}
        self._numbering_part, numbering = reading.open_related(reading.main, "numbering")
        self._lists = {each.get("numId"): each for each in children(numbering, "num")}
        self._definitions = {each.get("abstractNumId"): each for each in children(numbering, "abstractNum")}
        self._counters: set[str] = set()

    def paragraph_style(self, paragraph: Element) -> str:
        return attribute(paragraph, "pPr/pStyle") or self._default_style.get("paragraph", "")

    def paragraph(self, paragraph: Element) -> Properties:
        style = self.paragraph_style(paragraph)
        found = {**self._defaults["pPr"], **self._from_style(style, "pPr"), **self._own(paragraph.find("pPr"))}
        numbering = self._list_format(found.pop("numPr.numId", ""), found.pop("numPr.ilvl", "0"))
        return {"style": self.name(style), **_without_defaults(found), **numbering}

    def run(self, run: Element, paragraph_style: str) -> Properties:
        if (own := run.find("rPr")) is None:
            if paragraph_style not in self._plain_runs:
                self._plain_runs[paragraph_style] = self._run_format(None, paragraph_style)
            return self._plain_runs[paragraph_style]
        return self._run_format(own, paragraph_style)

    def _run_format(self, own: Element | None, paragraph_style: str) -> Properties:
        found = {**self._defaults["rPr"], **self._from_style(paragraph_style, "rPr")}
        if style := attribute(own, "rStyle"):
            found |= {"style": self.name(style), **self._from_style(style, "rPr")}
        return _without_defaults(found | self._own(own))

    def table(self, table: Element) -> Properties:
        style = attribute(table, "tblPr/tblStyle") or self._default_style.get("table", "")
        formats = [each for link in self._chain(style) for each in link if each.tag.endswith("Pr")]
        found = {str(at): digest(self._reading.properties(each, self._part)) for at, each in enumerate(formats)}
        return {"style": self.name(style), "style definition": digest(found)}

    def name(self, style: str) -> str:
        """Word ignores the letter case of a style's name, and stores "Heading 1" as "heading 1"."""
        return (attribute(self._styles.get(style), "name") or style).lower()

    def _own(self, element: Element | None) -> Properties:
        if element is None:
            return {}
        # A document repeats a few formats thousands of times, and this key is far quicker to make than they are.
        key = tuple([(each.tag, len(each), each.text, *each.items()) for each in element.iter()])
        if key not in self._formats:
            self._formats[key] = renamed(self._reading.properties(element, self._part, skip=_REFERENCES), _NAMES)
        return self._formats[key]

    def _chain(self, style: str) -> list[Element]:
        """A style and those that it is based on, the most basic first."""
        chain: list[Element] = []
        while style in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.insert(0, self._styles[style])
            style = attribute(chain[0], "basedOn")
        return chain

    def _from_style(self, style: str, tag: str) -> Properties:
        if (style, tag) not in self._inherited:
            layers = (self._own(link.find(tag)) for link in self._chain(style))
            self._inherited[style, tag] = {name: value for layer in layers for name, value in layer.items()}
        return self._inherited[style, tag]

    def _list_format(self, number: str, level: str) -> Properties:
        if (instance := self._lists.get(number)) is None:
            return {}
        definition_id = attribute(instance, "abstractNumId")
        definition = self._definitions.get(definition_id)
        if linked := attribute(definition, "numStyleLink"):
            source = self._lists.get(attribute(self._styles.get(linked), "pPr/numPr/numId"))
            definition = self._definitions.get(attribute(source, "abstractNumId"))
        override = next((each for each in instance.iterfind("lvlOverride") if each.get("ilvl") == level), None)
        levels = (*children(override, "lvl"), *children(definition, "lvl"))
        format = next((each for each in levels if each.get("ilvl") == level), None)
        found = {
            "list": f"level {level}: {attribute(format, 'numFmt')} {attribute(format, 'lvlText')}",
            "list format": digest(self._reading.properties(format, self._numbering_part, skip=_REFERENCES)),
        }
        # Instances of one definition go on counting together, unless one sets its own start.
        restarts = instance.find("lvlOverride/startOverride") is not None
        counter = f"instance {number}" if restarts else f"definition {definition_id}"
        if counter not in self._counters and attribute(format, "numFmt") != "bullet":
            found["list starts at"] = attribute(override, "startOverride") or attribute(format, "start")
            self._counters.add(counter)
        return found


def _without_defaults(found: Properties) -> Properties:
    return {name: value for name, value in found.items() if value != _DEFAULTS.get(name, "0")}
