"""Removing what a model says around its answer. Whatever the input itself had is left alone."""

import re
from itertools import islice

_REASONING_TAGS = "think|thinking|reasoning|thought"
_LEADING_REASONING = re.compile(rf"\s*<({_REASONING_TAGS})>.*?(?:</\1>|\Z)\s*", re.DOTALL | re.IGNORECASE)
_REASONING_END = re.compile(rf"</({_REASONING_TAGS})>\s*", re.IGNORECASE)
_JSON_OPENING = re.compile(r'\s*(?:```json\s*)?(?:\[\s*)?\{\s*"')
_PREFACE = re.compile(
    r"\W{0,3}(?:(?:sure|certainly|of course|okay|ok)\b[^\n]{0,150}:"
    r"|(?:sure|certainly|of course)[!.](?= *\n)"
    r"|(?:here(?:'s|’s| is| are)|below is)\b[^\n]{0,100}\b(?:translat|text|version|result|file)[^\n]{0,80}:"
    r"|(?:the )?(?:\w+ )?translat(?:ion|ed text)(?: \(?(?:in|into|to|from|is)\b[\w ]{0,40}\)?)?:)[*_]*\s*",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"\n\s*\n\W{0,3}((?:translator'?s )?note\W{0,2}:|let me know|i hope th(?:is|at) helps|would you like)",
    re.IGNORECASE,
)
_MOST_SIGN_OFFS = 20
_SIGN_OFF_SAMPLE = 8
_REFUSAL = re.compile(
    r"\W*(?:(?:I['’]m |I am )?sorry\b|I apologi[sz]e\b|unfortunately\b)?[^.\n]{0,20}"
    r"\bI(?: can(?:['’]t|not)| won['’]t|(?:['’]m| am) (?:not able|unable) to) (?:help|assist|comply|do|fulfil|provide)",
    re.IGNORECASE,
)
_FENCED = re.compile(r"^(`{3,})[^`\n]*\n(.*?)(?:\n?\1|\Z)", re.DOTALL | re.MULTILINE)
_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»"}


def without_reasoning(reply: str, given: str = "") -> str:
    if "</" not in reply and "<" not in reply[:100]:
        return reply
    if (block := _LEADING_REASONING.match(reply)) and not _LEADING_REASONING.match(given):
        return reply[block.end() :]
    # Some chat templates open the block themselves, so only its end is in the reply.
    end = _REASONING_END.search(reply)
    if end is None or _REASONING_END.search(given) or _JSON_OPENING.match(reply):
        return reply
    # One that is opened inside a file is an element of it, as when a column named "reasoning" becomes XML.
    opened = reply.rfind(f"<{end[1]}", 0, end.start())
    return reply if opened > 0 and re.search("```|~~~|<", reply[:opened]) else reply[end.end() :]


def bare_text(reply: str, given: str) -> str:
    """The text itself, out of a reply to a prompt that showed `given` without a fence."""
    text = without_reasoning(reply, given).strip()
    if "```" not in given and (block := _FENCED.search(text)) and 4 * len(block[2]) >= min(len(text), len(given)):
        return block[2].strip()
    # In a translation the input's own words are unknown, so its shape decides: a colon, or a last paragraph.
    if (preface := _PREFACE.match(text)) and text[preface.end() :] and not _begins_with_label(given, preface[0]):
        text = text[preface.end() :]
    text = text[: _sign_off_at(text, given)]
    quoted = len(text) > 2 and _QUOTES.get(text[0]) == text[-1] and text[0] not in text[1:-1]
    return text[1:-1] if quoted and given.lstrip()[:1].isalnum() else text


def _sign_off_at(text: str, given: str) -> int | None:
    for found in islice(_SIGN_OFF.finditer(text), _MOST_SIGN_OFFS):
        opening = text[found.start(1) : found.end() + _SIGN_OFF_SAMPLE].partition("\n")[0].split()
        is_own = " ".join(opening) in " ".join(given.split())
        if not is_own and _paragraphs(text[: found.start()]) >= _paragraphs(given):
            return found.start()
    return None


def _begins_with_label(given: str, preface: str) -> bool:
    opening = given.lstrip()[:200].partition("\n")[0]
    return ":" in opening or "：" in opening if ":" in preface else len(opening) <= 2 * len(preface)


def _paragraphs(text: str) -> int:
    return len(re.split(r"\n\s*\n", text.strip()))


def is_refusal(reply: str) -> bool:
    return len(reply) < 1000 and _REFUSAL.match(reply) is not None
