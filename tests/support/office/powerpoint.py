import json
import re
from contextlib import contextmanager
from pathlib import Path

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml.ns import qn


@contextmanager
def opened(file):
    deck = pptx.Presentation(file)
    yield deck
    deck.save(file)


def title_of(slide):
    return " ".join(slide.shapes.title.text.split()) if slide.shapes.title else ""


def bodies_of(slide):
    kinds = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
    return [each for each in slide.placeholders if each.placeholder_format.type in kinds and each.has_text_frame]


def notes_of(slide):
    return slide.notes_slide.notes_text_frame


def arrange(deck, slides):
    """Slides that are not listed are deleted."""
    listing = deck.slides._sldIdLst
    entries = {entry.id: entry for entry in listing}
    kept = [entries.pop(slide.slide_id) for slide in slides]
    for entry in entries.values():
        deck.part.drop_rel(entry.rId)
    listing[:] = kept


def move(paragraphs, frame):
    """To the end of a frame, whose one empty paragraph is only there because a frame must have one."""
    if paragraphs and not frame.text:
        frame._txBody.remove(frame.paragraphs[0]._p)
    for paragraph in paragraphs:
        for link in paragraph._p.iter(qn("a:hlinkClick")):
            old = paragraph.part.rels[link.rId]
            link.rId = frame.part.relate_to(old._target, old.reltype, old.is_external)
        delete(paragraph)
        frame._txBody.append(paragraph._p)


def delete(paragraph):
    body = paragraph._p.getparent()
    body.remove(paragraph._p)
    body.unclear_content()


def reorder_slides(file, some=list):
    with opened(file) as deck:
        slides = list(deck.slides)
        chosen = some(slides)
        for number, slide in enumerate(chosen, 1):
            notes_of(slide).add_paragraph().text = f"Was slide {number}"
        arrange(deck, sorted(chosen, key=lambda slide: title_of(slide).lower()) + slides[len(chosen) :])


def undo_reorder_slides(file):
    with opened(file) as deck:
        arrange(deck, sorted(deck.slides, key=lambda slide: int(notes_of(slide).text.split()[-1])))
        for slide in deck.slides:
            delete(notes_of(slide).paragraphs[-1])


def bullets_to_notes(file, some=list):
    with opened(file) as deck:
        filled = [(slide, body) for slide in deck.slides for body in bodies_of(slide) if body.text]
        for slide, body in some(filled):
            notes_of(slide).add_paragraph().text = f"From placeholder {body.placeholder_format.idx}:"
            move(body.text_frame.paragraphs, notes_of(slide))


def undo_bullets_to_notes(file):
    with opened(file) as deck:
        for slide in (each for each in deck.slides if each.has_notes_slide):
            following = []
            for paragraph in reversed(notes_of(slide).paragraphs):
                if found := re.fullmatch(r"From placeholder (\d+):", paragraph.text):
                    move(following, slide.placeholders[int(found[1])].text_frame)
                    delete(paragraph)
                    following = []
                else:
                    following.insert(0, paragraph)


def split_crowded_slides(file, some=list):
    with opened(file) as deck:
        order, chosen = [], some(filter(title_of, deck.slides))
        for slide in list(deck.slides):
            order.append(slide)
            bullets = 0
            for body in bodies_of(slide) if slide in chosen else ():
                for paragraph in body.text_frame.paragraphs:
                    if paragraph.text.strip() and (bullets := bullets + 1) > 3:
                        order.append(deck.slides.add_slide(slide.slide_layout))
                        order[-1].shapes.title.text, bullets = f"{title_of(slide)} (continued)", 1
                    if order[-1] is not slide:
                        move([paragraph], order[-1].placeholders[body.placeholder_format.idx].text_frame)
        arrange(deck, order)


def undo_split_crowded_slides(file):
    with opened(file) as deck:
        kept = []
        for slide in deck.slides:
            if not title_of(slide).endswith(" (continued)"):
                kept.append(slide)
                continue
            for body in (body for body in bodies_of(slide) if body.text):
                move(body.text_frame.paragraphs, kept[-1].placeholders[body.placeholder_format.idx].text_frame)
        arrange(deck, kept)


def run_texts(deck):
    pages = [*deck.slides, *(slide.notes_slide for slide in deck.slides if slide.has_notes_slide)]
    return [text for page in pages for text in page.element.xpath(".//a:r/a:t")]


def extract_for_translation(file, some=list):
    with opened(file) as deck:
        strings = {}
        for number, text in enumerate(some(each for each in run_texts(deck) if re.search(r"[^\W\d]", each.text or ""))):
            strings[f"⟦{number + 1}⟧"], text.text = text.text, f"⟦{number + 1}⟧"
        Path("strings.json").write_text(json.dumps(strings))


def undo_extract_for_translation(file):
    with opened(file) as deck:
        strings = json.loads(Path("strings.json").read_text())
        for text in run_texts(deck):
            text.text = strings.get(text.text, text.text)
        Path("strings.json").unlink()


def first_run(slide):
    return slide.shapes.title.element.xpath(".//a:t")[0]


def agenda_and_numbers(file, some=list):
    with opened(file) as deck:
        slides = list(deck.slides)
        numbered = some((number, slide) for number, slide in enumerate(slides, 1) if title_of(slide))
        for number, slide in numbered:
            first_run(slide).text = f"§{number} {first_run(slide).text}"
        agenda = deck.slides.add_slide(next(each for each in deck.slide_layouts if bodies_of(each)))
        agenda.shapes.title.text = "Agenda of this deck"
        bodies_of(agenda)[0].text = "\n".join(title_of(slide) for _, slide in numbered)
        arrange(deck, [agenda, *slides])


def undo_agenda_and_numbers(file):
    with opened(file) as deck:
        arrange(deck, [slide for slide in deck.slides if title_of(slide) != "Agenda of this deck"])
        for slide in filter(title_of, deck.slides):
            first_run(slide).text = re.sub(r"^§\d+ ", "", first_run(slide).text)
