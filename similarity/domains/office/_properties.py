"""Any XML as named values, with what is only spelling left out. What no parser models is compared in this form."""

import hashlib
import re
from collections.abc import Callable, Container, Mapping
from xml.etree.ElementTree import Element, SubElement

from similarity.domains.office._xml import RELATIONSHIP, text_of

Properties = dict[str, str]
Resolver = Callable[[str, str, str], str]
"""From an element's tag, an attribute's name and the id that it holds, to what the id refers to."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _defaults(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


# Ids, proofing marks, caches, and the state of the writer and of its window.
_FREE_TAGS = _words(
    """id creationId modId rowId colId axId crossAx uniqueId rsid rsids nsid tmpl docId lang noProof proofErr proofState
    lastRenderedPageBreak webHidden themeFontLang zoom view activeWritingStyle shapeDefaults hdrShapeDefaults
    shapelayout shapetype useLocalDpi fileVersion absPath revisionPtr bookViews calcFeatures dimension selection
    printSettings fileRecoveryPr sldGuideLst notesGuideLst"""
)
_FREE_ATTRIBUTES = _words(
    """id uid paraId textId anchorId editId durableId tplc tentative space Ignorable lang altLang dirty err smtClean
    noProof hint gfxdata count uniqueCount spans dyDescent calcId fullCalcOnLoad calcCompleted tabSelected topLeftCell
    activePane workbookViewId zoomScale zoomScaleNormal zoomScalePageLayoutView zoomScaleSheetLayoutView
    defaultThemeVersion xWindow yWindow shapeId relId fontId"""
)
# These say nothing by being there. Any other empty element is a switch that is on.
_CONTAINERS = _words(
    """pPr rPr tblPr trPr tcPr sdtPr sdtEndPr endParaRPr defRPr lstStyle avLst extLst ext spPr grpSpPr bodyPr nvPr cNvPr
    cNvSpPr cNvPicPr cNvGrpSpPr cNvCxnSpPr cNvGraphicFramePr nvSpPr nvPicPr nvGrpSpPr nvCxnSpPr nvGraphicFramePr cSld
    spTree txBody clientData layout sheetViews definedNames tableParts rowBreaks colBreaks left right top bottom
    diagonal border font fill numRef strRef tx"""
)
# In these elements of a workbook, an attribute that is left out means 0, unless it is listed with another value.
_DEFAULTS = {
    **{
        tag: {}
        for tag in _words(
            """workbookPr workbookProtection definedName pageSetUpPr autoFilter tableStyleInfo cfRule dataValidations
            conditionalFormatting hyperlink tableColumn calculatedColumnFormula"""
        )
    },
    "calcPr": _defaults("calcMode=auto refMode=A1 iterateCount=100 iterateDelta=0.001 fullPrecision=1 calcOnSave=1"),
    "sheetPr": _defaults("published=1 enableFormatConditionsCalculation=1"),
    "outlinePr": _defaults("summaryBelow=1 summaryRight=1 showOutlineSymbols=1"),
    "sheetView": _defaults(
        "showGridLines=1 showRowColHeaders=1 showZeros=1 showRuler=1 showOutlineSymbols=1 defaultGridColor=1 "
        "showWhiteSpace=1 view=normal colorId=64"
    ),
    "sheetFormatPr": _defaults("baseColWidth=8"),
    "sheetProtection": _defaults(
        "formatCells=1 formatColumns=1 formatRows=1 insertColumns=1 insertRows=1 insertHyperlinks=1 deleteColumns=1 "
        "deleteRows=1 sort=1 autoFilter=1 pivotTables=1"
    ),
    "printOptions": _defaults("gridLinesSet=1"),
    "headerFooter": _defaults("scaleWithDoc=1 alignWithMargins=1"),
    "dataValidation": _defaults("type=none errorStyle=stop imeMode=noControl operator=between"),
    "table": _defaults("headerRowCount=1 totalsRowShown=1"),
    "alignment": _defaults("horizontal=general vertical=bottom"),
    "protection": _defaults("locked=1"),
    "patternFill": _defaults("patternType=none"),
    "gradientFill": _defaults("type=linear"),
    "border": _defaults("outline=1"),
}
_REFERENCES = _words("spid dxfId dataDxfId headerRowDxfId totalsRowDxfId tableBorderDxfId headerRowBorderDxfId")
_REFERRING_TAGS = _words("stCxn endCxn sldId")
_WORDED_ATTRIBUTES = _words("name descr title author prompt promptTitle error errorTitle tooltip display displayName")
_BOOLEANS = {"true": "1", "on": "1", "false": "0", "off": "0"}
_DECIMAL = re.compile(r"-?[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)?")
_COLOUR = re.compile(r"[0-9a-fA-F]{6}")
_MOST_FIELDS = 40


def properties(element: Element | None, resolve: Resolver | None = None, skip: Container[str] = ()) -> Properties:
    """Each attribute and text in an element, by its path. Elements and attributes named in `skip` are left out."""
    found: Properties = {}
    if element is not None:
        _gather(element, "", found, resolve, skip)
    return found


def _gather(element: Element, path: str, found: Properties, resolve: Resolver | None, skip: Container[str]) -> None:
    tag, before, prefix = element.tag, len(found), path + "." if path else ""
    defaults = _DEFAULTS.get(tag)
    for name, value in element.items():
        if name in skip:
            continue
        if name.startswith(RELATIONSHIP) or name in _REFERENCES or (name == "id" and tag in _REFERRING_TAGS):
            if value := resolve(tag, name, value) if resolve else value:
                found[prefix + name] = value
        elif not _is_free(tag, name, value):
            value = value if name in _WORDED_ATTRIBUTES else _plain_value(name, value)
            if value and (defaults is None or value != defaults.get(name, "0")):
                found[path if name == "val" and path else prefix + name] = value
    if element.text and not element.text.isspace():
        found[path or "text"] = element.text
    inner = [child for child in element if child.tag not in _FREE_TAGS and child.tag not in skip]
    if tag == "p":
        inner = _with_runs_joined(inner)
    # Where no tag repeats, the schema fixes the order, and a plain path survives the loss of a neighbour.
    numbered = len({child.tag for child in inner}) < len(inner)
    number = 1
    for child in inner:
        size = len(found)
        _gather(child, f"{prefix}{child.tag}[{number}]" if numbered else prefix + child.tag, found, resolve, skip)
        number += len(found) > size
    if path and len(found) == before and tag not in _CONTAINERS and defaults is None:
        found[path] = "1"


def _with_runs_joined(elements: list[Element]) -> list[Element]:
    joined: list[Element] = []
    for element in elements:
        if joined and _run_format(element) is not None and _run_format(element) == _run_format(joined[-1]):
            run = Element("r")
            run.extend(element.findall("rPr"))
            SubElement(run, "t").text = text_of(joined.pop()) + text_of(element)
            element = run
        joined.append(element)
    return joined


def _run_format(element: Element) -> Properties | None:
    """None for anything but a run of plain text."""
    is_text = element.tag == "r" and all(child.tag in ("rPr", "t") for child in element)
    return properties(element.find("rPr")) if is_text else None


def _is_free(tag: str, name: str, value: str) -> bool:
    if name == "space":  # It is a distance too, as of a border.
        return value in ("preserve", "default")
    return name in _FREE_ATTRIBUTES or name.startswith("rsid") or (name == "uri" and tag == "ext")


def _plain_value(name: str, value: str) -> str:
    if name == "rgb":
        return value[-6:].upper()  # Excel ignores the opacity that comes first.
    if name == "sqref":
        return " ".join(sorted(value.split()))
    if _DECIMAL.fullmatch(value):
        return f"{float(value):.15g}"
    return value.upper() if _COLOUR.fullmatch(value) else _BOOLEANS.get(value, value)


def says_nothing(element: Element) -> bool:
    """Whether an element is only an id, view state, or an empty container."""
    holder = Element("holder")
    holder.append(element)
    return not properties(holder)


def digest(content: bytes | Mapping[str, str]) -> str:
    data = content if isinstance(content, bytes) else repr(sorted(content.items())).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def brief(found: Properties) -> Properties:
    """The properties, or their digest where they are too many to read."""
    return found if len(found) <= _MOST_FIELDS else {"digest": digest(found)}


def renamed(found: Properties, names: Mapping[str, str]) -> Properties:
    """The properties with the first step of each path in the user's words, where there are any."""
    paths = ((path.partition("."), value) for path, value in found.items())
    return {names.get(first, first) + dot + rest: value for (first, dot, rest), value in paths}
