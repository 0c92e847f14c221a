"""Recipes: Markdown with a list of ingredients, or lines labelled `Ingredient N:`, `Step N:` and `Tip N:`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from similarity import Ignored, Prose, Record, domain
from similarity.domains.prose._markdown import LINE_BREAK, LIST_NUMBER, LITERAL, Block, read_markdown
from similarity.domains.prose._measures import MEASURE, read_measure, respell_measures
from similarity.domains.prose._paragraphs import heading, paragraph, without_first_break
from similarity.sentences import compare_prose

_LABEL = r"(ingredient|step|tip) (\d{1,4}) ?:"
_LABELLED = re.compile(_LABEL, re.IGNORECASE)
_SECTION = r"ingredients|directions|instructions|method|preparation|steps|notes|tips"
_PLAIN_HEADING = re.compile(rf"^\**({_SECTION}):?\**:?$", re.IGNORECASE | re.MULTILINE)
_EXACT = re.compile(rf"{LITERAL}|\d+(?:[./]\d+)?(?: ?(?:°[CF]|(?:g|ml|oz|tsp|tbsp|cup|min|hour|second)))?")
# A short line can ruin the dish, so an ingredient counts this much beyond its name.
_MEASURE_WEIGHT = 25


@domain(
    "recipe",
    version="2",
    ordered=True,
    compare=compare_prose,
    order="counts, except among ingredients and numbered tips",
    ignores=[
        LIST_NUMBER,
        Ignored("label number", r"(?i)^ *(?:ingredient|step) (\d+) ?:", "it only repeats the line's place"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Ingredients: quantity, unit (200 g is 0.2 kg), name and group; sentences with exact figures; tips; headings."""
    return without_first_break(_records(text))


def _records(text: str) -> Iterator[Record]:
    ingredients_level, group = 0, ""
    for part in _parts(text):
        if isinstance(part, Record):
            yield part
        elif part.kind == "comment":
            yield from part.records()
        elif part.kind == "heading":
            if "ingredient" in part.text.lower():
                ingredients_level, group = part.level, ""
            elif part.level > ingredients_level > 0 and not _PLAIN_HEADING.match(part.text):
                group = part.text
            else:
                ingredients_level, group = 0, ""
            yield heading(part.text, part.line, level=part.level, figures=re.findall(r"\d+", part.text))
        else:
            yield from _entry(part, bool(ingredients_level), group)


def _parts(text: str) -> Iterator[Block | Record]:
    """Markdown's blocks, with paragraphs parted at labels and at headings that are typed as plain lines."""
    for part in read_markdown(text):
        if isinstance(part, Record) or part.kind != "paragraph" or part.within:
            yield part
            continue
        line = part.line
        for index, piece in enumerate(_PLAIN_HEADING.split(part.text.replace(LINE_BREAK, ""))):
            if index % 2:
                yield Block("heading", piece, line, level=2)
                continue
            for entry in re.split(r"(?i)\n(?=(?:ingredient|step|tip) \d{1,4} ?:)", piece):
                yield replace(part, text=entry, line=line)
                line += entry.count("\n") + 1
            line -= 1


def _entry(block: Block, among_ingredients: bool, group: str) -> Iterator[Record]:
    found = _LABELLED.match(block.text)
    label, text = (found[1].lower(), block.text[found.end() :]) if found else ("", block.text)
    words = Prose(text)
    # Where the method has lost its heading, its numbered sentences stand among the ingredients.
    is_step = block.within.startswith("number") and words.endswith((".", "!")) and not MEASURE.match(words)
    if label == "ingredient" or (among_ingredients and not label and block.within and not is_step):
        yield _ingredient(words, group, block.line)
    elif among_ingredients and not label and MEASURE.match(words):
        lines = enumerate(text.split("\n"), block.line)
        yield from (_ingredient(Prose(each), group, line) for line, each in lines if each.strip())
    elif found and label == "tip":
        # Steps refer to a tip by its number.
        fields = {"text": Prose(respell_measures(words))}
        yield Record("tip", fields, int(found[2]), len(words) or 1, block.line, sequence="tips", tie=True)
    else:
        within = "number" if label else block.within
        yield from paragraph(
            respell_measures(words) or label, block.line, _EXACT, **({"within": within} if within else {})
        )


def _ingredient(text: str, group: str, line: int) -> Record:
    found = MEASURE.match(text)
    quantity, unit = read_measure(found) if found else ("", "")
    name, _, note = respell_measures(text[found.end() :] if found else text).strip().partition(", ")
    fields = {"quantity": quantity, "unit": unit, "name": name, "note": Prose(note), "group": group}
    present = {field: value for field, value in fields.items() if value or field == "name"}
    weight = len(name + note) + _MEASURE_WEIGHT
    return Record("ingredient", present, name, weight, line, sequence="ingredients", tie=True)
