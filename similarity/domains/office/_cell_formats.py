"""The format that a cell's style number stands for."""

import re
from xml.etree.ElementTree import Element

from similarity.domains.office._properties import Properties, properties, renamed
from similarity.domains.office._reading import Reading
from similarity.domains.office._xml import children, integer

# The built-in formats that are the same in every locale. A writer may spell any of them out instead.
_BUILT_IN = {
    **dict(enumerate(["General", "0", "0.00", "#,##0", "#,##0.00"])),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "mm-dd-yy", "d-mmm-yy", "d-mmm", "mmm-yy"], 9)),
    **dict(enumerate(["h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss", "m/d/yy h:mm"], 18)),
    **dict(enumerate(["mm:ss", "[h]:mm:ss", "mmss.0", "##0.0E+0", "@"], 45)),
}
# Some writers spell out the palette that applies when a workbook has none.
_USUAL_PALETTE = (
    "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF "
    "800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF "
    "000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 "
    "3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"
)
_FONT_NAMES = {"b": "bold", "i": "italic", "u": "underline", "sz": "size", "rFont": "name"}
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


def font_properties(font: Element | None) -> Properties:
    found = renamed(properties(font), _FONT_NAMES)
    if found.get("underline") == "single":
        found["underline"] = "1"
    return {name: value for name, value in found.items() if "." in name or value not in ("0", "none", "baseline")}


def shows_date(format: Properties) -> bool:
    return bool(re.search("[dy]", _LITERAL.sub("", format.get("number format", "")), re.IGNORECASE))


class CellFormats:
    def __init__(self, reading: Reading) -> None:
        part, root = reading.open_related(reading.main, "styles")
        self._formats = list(children(root, "cellXfs/xf"))
        self._tables = {name: list(children(root, f"{name}s/{name}")) for name in ("font", "fill", "border")}
        self._codes = _BUILT_IN | {
            integer(each.get("numFmtId")): each.get("formatCode", "") for each in children(root, "numFmts/numFmt")
        }
        self._style_names = {each.get("xfId"): each.get("name", "") for each in children(root, "cellStyles/cellStyle")}
        self._resolved: dict[str | None, Properties] = {}
        self._package = reading.package
        for number, each in enumerate(children(root, "dxfs/dxf")):
            found = sorted(properties(each, skip=("numFmtId",)).items())
            reading.meanings["format", str(number)] = ", ".join(f"{name} {value}" for name, value in found)
        self._default = self._whole(0) if self._formats else {}
        reading.add("default format", self._default, "the workbook", key=("", "default format"))
        for style in children(root, "tableStyles/tableStyle"):
            reading.opaque(style, part, "the workbook's styles")
        for palette in children(root, "colors/indexedColors"):
            if " ".join(properties(palette).values())[: len(_USUAL_PALETTE)] != _USUAL_PALETTE:
                reading.opaque(palette, part, "the workbook's styles")

    def get(self, number: str | None) -> Properties:
        """How the format differs from the workbook's default."""
        if number not in self._resolved:
            whole = self._whole(integer(number)) if integer(number) else self._default
            differing = {name: value for name, value in whole.items() if self._default.get(name) != value}
            self._resolved[number] = differing | {name: "not set" for name in self._default if name not in whole}
        return self._resolved[number]

    def _whole(self, number: int) -> Properties:
        if not 0 <= number < len(self._formats):
            self._package.damaged("a cell has a format that does not exist")
            return {}
        format = self._formats[number]
        code = integer(format.get("numFmtId"))
        found = {
            "number format": self._codes.get(code, f"built-in format {code}"),
            "style": self._style_names.get(format.get("xfId", "0"), "Normal"),
            **properties(_without_attributes(format)),
        }
        for name, table in self._tables.items():
            index = integer(format.get(f"{name}Id"))
            element = table[index] if 0 <= index < len(table) else None
            own = font_properties(element) if name == "font" else properties(element)
            found |= {f"{name} {path}": value for path, value in own.items()}
        return found


def _without_attributes(element: Element) -> Element:
    bare = Element(element.tag)
    bare.extend(element)
    return bare
