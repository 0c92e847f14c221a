import json
import re
from contextlib import contextmanager
from copy import deepcopy
from itertools import count
from pathlib import Path

import docx
from docx.opc.part import PartFactory, XmlPart
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

for kind in ("footnotes", "endnotes"):
    content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
    PartFactory.part_type_for[content_type] = XmlPart

BODY_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"


@contextmanager
def opened(file):
    document = docx.Document(file)
    yield document
    document.save(file)


def texts(paragraph):
    return [each for each in paragraph.iter(qn("w:t")) if next(each.iterancestors(qn("w:p"))) is paragraph]


def body_texts(document):
    return [each for paragraph in document.element.body.xpath(BODY_PARAGRAPHS) for each in texts(paragraph)]


def text_of(paragraph):
    return "".join(each.text or "" for each in texts(paragraph))


def write(element, text):
    element.text = text
    element.set(qn("xml:space"), "preserve")


def splice(paragraph, start, end, new=""):
    """Replace a stretch of a paragraph's text, whichever runs it lies in. `new` joins the run that follows it."""
    elements = texts(paragraph)
    for element in elements:
        text = element.text or ""
        if start < len(text) or element is elements[-1]:
            write(element, text[: max(start, 0)] + new + text[max(end, 0) :])
            new = ""
        start, end = start - len(text), end - len(text)


def every_paragraph(document):
    parts = (part for part in document.part.package.iter_parts() if isinstance(part, XmlPart))
    return [paragraph for part in parts for paragraph in part.element.iter(qn("w:p"))]


def matches(pattern, paragraphs):
    return [(paragraph, found) for paragraph in paragraphs for found in re.finditer(pattern, text_of(paragraph))]


def remove(pattern, paragraphs):
    for paragraph, found in reversed(matches(pattern, paragraphs)):
        splice(paragraph, *found.span())


def rename_defined_terms(file, some=list):
    with opened(file) as document:
        paragraphs = every_paragraph(document)
        terms = {found[1] for _, found in matches(r"[“\"]([A-Z][\w -]*)[”\"](?=\)|\smeans)", paragraphs)}
        uses = matches(rf"\b(?:{'|'.join(sorted(terms, key=len, reverse=True))})\b", paragraphs)
        for paragraph, found in reversed(some(uses)):
            splice(paragraph, found.start(), found.start(), "Designated ")


def undo_rename_defined_terms(file):
    with opened(file) as document:
        remove("Designated (?=[A-Z])", every_paragraph(document))


def tables_to_appendix(file, some=list):
    with opened(file) as document:
        tables = some(document.element.body.xpath(".//w:tbl[not(ancestor::w:tbl or ancestor::w:txbxContent)]"))
        document.add_paragraph("Appendix of tables")
        for number, table in enumerate(tables, 1):
            table.addprevious(document.add_paragraph(f"See Table A{number} in the appendix.")._p)
            document.add_paragraph(f"Table A{number}")._p.addnext(table)


def undo_tables_to_appendix(file):
    with opened(file) as document:
        paragraphs = {text_of(each): each for each in document.element.body.xpath(BODY_PARAGRAPHS)}
        for text, reference in paragraphs.items():
            if found := re.fullmatch(r"See (Table A\d+) in the appendix\.", text):
                label = paragraphs[found[1]]
                reference.getparent().replace(reference, label.getnext())
                label.getparent().remove(label)
        document.element.body.remove(paragraphs["Appendix of tables"])


def run_like(run, tag, text):
    new = OxmlElement("w:r")
    new.extend(deepcopy(each) for each in run.findall(qn("w:rPr")))
    new.append(OxmlElement(tag))
    write(new[-1], text)
    return new


def redact_numbers(file, some=list):
    ids = count(9000)

    def tracked(tag, run):
        change = OxmlElement(tag, {qn("w:id"): str(next(ids)), qn("w:author"): "Redaction"})
        change.append(run)
        return change

    with opened(file) as document:
        elements = body_texts(document)
        places = [(each, found) for each in elements for found in re.finditer(r"\d+(?:[.,]\d+)*", each.text or "")]
        for element, found in reversed(some(places)):
            run = element.getparent()
            rest = run_like(run, "w:t", element.text[found.end() :])
            rest.extend(list(element.itersiblings()))
            write(element, element.text[: found.start()])
            run.addnext(rest)
            run.addnext(tracked("w:ins", run_like(run, "w:t", "●")))
            run.addnext(tracked("w:del", run_like(run, "w:delText", found[0])))


def undo_redact_numbers(file):
    with opened(file) as document:
        for change in document.element.body.xpath(".//*[@w:author='Redaction']"):
            for run in change if change.tag == qn("w:del") else ():
                change.addprevious(run_like(run, "w:t", run.findtext(qn("w:delText"))))
            change.getparent().remove(change)


def extract_for_translation(file, some=list):
    with opened(file) as document:
        strings, worded = {}, [each for each in body_texts(document) if re.search(r"[^\W\d]", each.text or "")]
        for number, element in enumerate(some(worded), 1):
            strings[f"⟦{number}⟧"], element.text = element.text, f"⟦{number}⟧"
        Path("strings.json").write_text(json.dumps(strings))


def undo_extract_for_translation(file):
    with opened(file) as document:
        strings = json.loads(Path("strings.json").read_text())
        for element in body_texts(document):
            element.text = strings.get(element.text, element.text)
        Path("strings.json").unlink()


def sections_of(document):
    sections = []
    for block in document.element.body.xpath("*[not(self::w:sectPr)]"):
        if block.tag == qn("w:p") and text_of(block) and Paragraph(block, document).style.name == "Heading 1":
            sections.append([])
        if sections:
            sections[-1].append(block)
    return sections


def put_last(document, sections):
    for block in (block for section in sections for block in section):
        document.element.body.sectPr.addprevious(block)


def sort_sections(file, some=list):
    with opened(file) as document:
        sections = sections_of(document)
        chosen = some(sections)
        put_last(document, sorted(chosen, key=lambda each: text_of(each[0]).lower()) + sections[len(chosen) :])
        for number, (heading, *_) in enumerate(chosen, 1):
            splice(heading, len(text_of(heading)), len(text_of(heading)), f" (was {number})")


def undo_sort_sections(file):
    with opened(file) as document:
        sections = sections_of(document)
        put_last(document, sorted(sections, key=lambda each: int(re.search(r"(\d+)\)$", text_of(each[0]))[1])))
        remove(r" \(was \d+\)$", [heading for heading, *_ in sections])
