"""PowerPoint decks."""

from xml.etree.ElementTree import Element

from similarity import Ignored, Prose, Record, domain
from similarity.domains.office import EXTENSIONS
from similarity.domains.office._drawings import add_text_body
from similarity.domains.office._free import PACKAGE_SPELLINGS, RUN_BOUNDARIES, WRITER_METADATA, in_part
from similarity.domains.office._package import Package
from similarity.domains.office._properties import brief, digest
from similarity.domains.office._reading import NOTABLE, Reading, records_of
from similarity.domains.office._shapes import add_shapes, placeholder, title_of
from similarity.domains.office._text import quoted
from similarity.domains.office._xml import attribute, children, text_of
from similarity.records import OPAQUE
from similarity.sentences import compare_prose

_IGNORED = (
    Ignored(
        "slide numbers and dates",
        r'<a:fld [^>]*type="(?:slidenum|datetime)(?:(?!</a:fld>).)*<a:t>([^<]*)',
        "PowerPoint works them out again",
    ),
    in_part("the notes master", r"ppt/notesMasters/.*", "writers add their own with the first notes"),
)
_EFFECTS = {"timing": "animation", "transition": "transition", "bg": "background"}
_PRINTED_WITH_NOTES = ("sldImg", "sldNum", "hdr", "ftr", "dt")


@domain(
    "pptx",
    extensions=EXTENSIONS["pptx"],
    binary=True,
    ordered=True,
    compare=compare_prose,
    free=[*PACKAGE_SPELLINGS, RUN_BOUNDARIES],
    ignores=[*WRITER_METADATA, *_IGNORED],
)
def parse(data: bytes) -> list[Record]:
    """Slides; their shapes, formatted sentences, tables, charts, pictures, notes, comments and animations."""
    return records_of(read_deck, data)


def read_deck(package: Package) -> Reading:
    reading = Reading(package, "presentation")
    slides = []
    for entry in children(reading.root, "sldIdLst/sldId"):
        part, slide = reading.open_target(reading.main, entry)
        if slide is None or ("slide", entry.get("id")) in reading.meanings:
            package.damaged("a slide is listed twice, shares its id or cannot be read")
        if slide is not None:
            slides.append((part, slide))
            # A link to a slide, or a section of slides, goes by the slide's title and not by its number.
            name = f"slide {quoted(title_of(slide) or Prose(text_of(slide)))}"
            reading.descriptions[part] = reading.meanings["slide", entry.get("id", "")] = name
    _, authors = reading.open_related(reading.main, "commentAuthors")
    _, modern_authors = reading.open_related(reading.main, "authors")
    names = {each.get("id"): each.get("name") for each in (*children(authors), *children(modern_authors))}
    for number, (part, slide) in enumerate(slides, 1):
        place = f"slide {number} {quoted(title)}" if (title := title_of(slide)) else f"slide {number}"
        reading.lines.add(f"# Slide {number}" + " (hidden)" * _is_hidden(slide) + f": {title}" * bool(title))
        _add_slide(reading, part, slide, place)
        _add_notes(reading, part, f"notes of {place}")
        _add_comments(reading, part, place, names)
    _add_templates(reading)
    for element in reading.root:
        if element.tag not in ("sldIdLst", "sldMasterIdLst", "notesMasterIdLst"):
            reading.opaque(element, reading.main, "the deck", key=element.tag)
    if settings := reading.properties(Element("deck", reading.root.attrib), reading.main):
        reading.add(OPAQUE, settings, "the deck's settings", key="settings")
    reading.finish()
    return reading


def _is_hidden(slide: Element) -> bool:
    return slide.get("show") in ("0", "false")


def _add_slide(reading: Reading, part: str, slide: Element, place: str) -> None:
    package = reading.package
    layout_part = next(iter(package.related(part, "slideLayout")), None)
    master_part = next(iter(package.related(layout_part, "slideMaster")), None) if layout_part else None
    layout, master = package.tree(layout_part), package.tree(master_part)
    for label in slide.iter("cNvPr"):
        reading.meanings[f"shape in {part}", label.get("id", "")] = f"shape {label.get('name')}"
    own = reading.properties(Element("slide", slide.attrib), part, skip=("show",))
    fields = {"title": Prose(title_of(slide)), "layout": attribute(layout, "cSld", "name"), "hidden": _is_hidden(slide)}
    reading.add("slide", {**fields, **own}, place, NOTABLE)
    add_shapes(reading, children(slide, "cSld/spTree/*"), part, place, (layout, master))
    for element in (*children(slide, "cSld/*"), *slide):
        if element.tag in _EFFECTS:
            reading.add(_EFFECTS[element.tag], brief(reading.properties(element, part)), place, NOTABLE)
        elif element.tag not in ("cSld", "spTree") and element.find("masterClrMapping") is None:
            reading.opaque(element, part, place)
    reading.duplicate_ids(slide, "cNvPr", place)


def _add_notes(reading: Reading, slide_part: str, place: str) -> None:
    part, notes = reading.open_related(slide_part, "notesSlide")
    for shape in children(notes, "cSld/spTree/*"):
        kind = placeholder(shape)[0]
        if kind == "body" or kind in _PRINTED_WITH_NOTES:
            # An empty notes page is the same as none, and writers make one as soon as it is looked at.
            if any(text_of(run).strip() for run in shape.iter("r")):
                add_text_body(reading, shape.find("txBody"), part, place, "notes")
        else:
            add_shapes(reading, [shape], part, place, (None, None))


def _add_comments(reading: Reading, slide_part: str, place: str, names: dict[str | None, str | None]) -> None:
    part, root = reading.open_related(slide_part, "comments")
    for comment in (*children(root, "cm"), *children(root, "cm/replyLst/reply")):
        text = Prose(comment.findtext("text") or " ".join(map(text_of, children(comment, "txBody/p"))))
        rest = reading.properties(comment, part, skip=("text", "txBody", "replyLst", "authorId", "idx", "sldMkLst"))
        fields = {"text": text, "author": names.get(comment.get("authorId")), **brief(rest)}
        reading.add("comment", fields, place, NOTABLE + len(text))
        reading.lines.add(text, "comment")


def _add_templates(reading: Reading) -> None:
    """Masters and layouts hold the formatting that the slides inherit."""
    for entry in children(reading.root, "sldMasterIdLst/sldMasterId"):
        part, master = reading.open_target(reading.main, entry)
        content = digest(reading.properties(master, part, skip=("sldLayoutIdLst",)))
        reading.add("slide master", {"digest": content}, "the slide master", NOTABLE, key="master")
        for layout_entry in children(master, "sldLayoutIdLst/sldLayoutId"):
            layout_part, layout = reading.open_target(part, layout_entry)
            name, content = attribute(layout, "cSld", "name"), digest(reading.properties(layout, layout_part))
            reading.add("layout", {"name": name, "digest": content}, f"the layout {quoted(name)}", key=name)
