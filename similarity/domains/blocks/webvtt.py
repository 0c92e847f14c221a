"""WebVTT captions."""

import html
import re
from collections.abc import Iterator

from similarity import Ignored, Prose, Record, domain
from similarity.spellings import TRAILING_SPACES, replacing

_TIME = r"(?:(\d{1,4}):)?(\d\d:\d\d\.\d{3})"
_TIMING = re.compile(rf"{_TIME}[ \t]*-->[ \t]*{_TIME}(?!\S)(.*)", re.ASCII)
_TAG = re.compile(r"(<[^<>]*+>)")
# Prose would make a line break free, but it decides how a cue looks on screen.
_LINE_BREAK = " ↵ "


@domain(
    "webvtt",
    extensions=[".vtt"],
    order="free: the times give it",
    free=[
        TRAILING_SPACES,
        replacing("no zero hours", r"(?:^|(?<=--> ))00:(?=\d\d:\d\d\.\d{3})", ""),
        replacing("extra blank lines", r"\n\n", "\n\n\n"),
    ],
    ignores=[Ignored("cue number", r"^ *(\d+) *\n.*-->", "players go by the times, and editors renumber")],
)
def parse(text: str) -> Iterator[Record]:
    """Cues: times, name, settings, and text with its voices, tags and line breaks; styles, regions and notes."""
    if not re.match(r"\s*WEBVTT(?!\S)", text):
        yield Record.error("it does not start with WEBVTT", 1)
    for line, lines in _blocks(text):
        at = next((index for index, each in enumerate(lines) if "-->" in each), None)
        if at is not None and (timing := _TIMING.fullmatch(lines[at])):
            yield _cue(timing, lines[0] if at else "", lines[at + 1 :], line)
        elif at is None and re.match(r"NOTE(?!\S)", lines[0]):
            yield Record.comment(" ".join(lines).removeprefix("NOTE"), line)
        elif at is None and re.match(r"(?:WEBVTT|STYLE|REGION)(?!\S)", lines[0]):
            kind = "header" if lines[0].startswith("WEBVTT") else lines[0].split()[0].lower()
            yield Record(kind, {"text": " ".join(" ".join(lines).split())}, kind, line=line)
        else:
            yield Record.error("a block has no valid timing", line, lines[at or 0])
            yield Record.opaque("\n".join(lines), line)


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    """A timing starts a cue even if the blank line before it is missing."""
    start, lines = 0, list[str]()
    for number, line in enumerate([*map(str.strip, text.split("\n")), ""], 1):
        starts_cue = "-->" in line and lines and (len(lines) > 1 or "-->" in lines[0] or lines[0].startswith("WEBVTT"))
        if lines and (not line or starts_cue):
            yield start, lines
            lines = []
        if line:
            start = start if lines else number
            lines.append(line)


def _cue(timing: re.Match[str], name: str, lines: list[str], line: int) -> Record:
    parts = _TAG.split(_LINE_BREAK.join(lines))
    parts[::2] = [html.escape(html.unescape(part), quote=False).replace("\xa0", "&nbsp;") for part in parts[::2]]
    words = Prose("".join(parts))
    # One field, so that the times do not outweigh the words.
    fields = {"time": f"{int(timing[1] or 0):02}:{timing[2]} --> {int(timing[3] or 0):02}:{timing[4]}", "text": words}
    if settings := timing[5].split():
        fields["settings"] = " ".join(sorted(settings))
    if name and not name.isdigit():
        fields["name"] = name
    # Known by its text, so that a cue at the wrong time is altered, not deleted and invented.
    return Record("cue" if words else "empty cue", fields, key=words, line=line)
