"""Csound: a unified file (.csd), or an orchestra (.orc) or score (.sco) alone."""

import re
from collections.abc import Iterator

from similarity import Record, domain
from similarity.domains._errors import closes_nothing, never_closed
from similarity.domains.code._csound import orchestra_records, score_records
from similarity.spellings import BLANK_LINES, replacing

_TAG_WEIGHT = 0.25
_TAG = re.compile(r"<(/?)(CsoundSynthesi[sz]er|Cs[A-Z]\w{0,20})((?: [^<>\n]{0,200})?)>")
_ORCHESTRA_LINE = re.compile(r"^[ \t]*(?:instr[ \t]|opcode[ \t]|(?:sr|kr|ksmps|nchnls|0dbfs)[ \t]*=)", re.MULTILINE)
_SCORE_LINE = re.compile(r'^[ \t]*[if][ \t]*[\d"]', re.MULTILINE)
_FIRST_LINES = {"CsInstruments": _ORCHESTRA_LINE, "CsScore": _SCORE_LINE}
_OPTION = re.compile(r'(?:"[^"]*"|[^\s"]|")+')


@domain(
    "audiosyn",
    version="2",
    extensions=[".csd", ".orc", ".sco"],
    order="counts in an instrument; free among a section's events",
    free=[BLANK_LINES, replacing("no space after a statement's letter", r"^([if]) +(?=\d+ +[\d.])", r"\1")],
)
def parse(text: str) -> Iterator[Record]:
    """Options, header rates, macros, each statement of an instrument, f-tables, notes with carried values, comments."""
    if not _TAG.search(text):
        is_score = _SCORE_LINE.search(text) and not _ORCHESTRA_LINE.search(text)
        yield from (score_records if is_score else orchestra_records)(text, 1)
        return
    inside, start, line = "", 0, 1
    opened: dict[str, int] = {}
    for tag in _TAG.finditer(text):
        content = text[start : tag.start()]
        if tag[1] and tag[2] != inside and (first := _FIRST_LINES.get(tag[2])) and (found := first.search(content)):
            # The opening tag was lost, so the section starts at its first line.
            yield from _section_records(inside, content[: found.start()], line)
            yield from _section_records(tag[2], content[found.start() :], line + content.count("\n", 0, found.start()))
        else:
            yield from _section_records(inside, content, line)
        line += text.count("\n", start, tag.start())
        written, name = (each.replace("Synthesiser", "Synthesizer") for each in tag.group(0, 2))
        yield Record("tag", {"tag": written}, weight=_TAG_WEIGHT, line=line)
        if not tag[1]:
            opened[name] = line
        elif not opened.pop(name, None):
            yield closes_nothing(written, line)
        inside, start = "" if tag[1] else tag[2], tag.end()
    yield from _section_records(inside, text[start:], line)
    yield from (never_closed(f"<{name}>", line) for name, line in opened.items())


def _section_records(section: str, text: str, first_line: int) -> Iterator[Record]:
    if section in ("CsInstruments", "CsScore"):
        yield from (score_records if section == "CsScore" else orchestra_records)(text, first_line)
        return
    for number, line in enumerate(text.split("\n"), first_line):
        if section == "CsOptions":
            options, _, remark = line.partition(";")
            for option in _OPTION.findall(options):
                yield Record("option", {"option": option}, weight=0.5, line=number, sequence="options")
            if remark.strip():
                yield Record.comment(remark, number)
        elif line.strip():
            # Csound skips what is outside its sections. That is a description, or else an editor's own markup.
            yield Record.opaque(line, number, weight=0.1) if "<" in line else Record.comment(line, number)
