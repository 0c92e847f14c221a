"""Removing what a model says around a text that has no fence. Whatever the input itself had is left alone."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

_PREFACE = re.compile(
    r"\W{0,3}(?:(?:sure|certainly|of course|okay|ok)\b[^\n]{0,150}:"
    r"|(?:sure|certainly|of course)[!.](?= *\n)"
    r"|(?:here(?:'s|’s| is| are)|below is)\b[^\n]{0,100}\b(?:translat|text|version|result|file)[^\n]{0,80}:"
    r"|(?:the )?(?:\w+ )?translat(?:ion|ed text)(?: \(?(?:in|into|to|from|is)\b[\w ]{0,40}\)?)?:)[*_]*\s*",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"\n[^\S\n]*+\n\W{0,3}((?:translator'?s )?note\W{0,2}:|let me know|i hope th(?:is|at) helps|would you like)",
    re.IGNORECASE,
)
_MOST_SIGN_OFFS = 20
_SIGN_OFF_SAMPLE = 8
_OPENING = 200

# A translation may break a line after a colon of its own, so a lead-in must also speak of translating.
_LEAD_IN = re.compile(r"([^\n]{1,200})[:：][*_ ]*+\n\s*")
_SPEAKS_OF_TRANSLATING = re.compile(
    "translat|übersetz|tradu|vertal|översätt|oversæt|oversett|käänn|fordít|tłumacz|překlad|preklad|prevod|prijevod"
    "|çeviri|terjemah|tafsiri|dịch|перев[оеё]д|переклад|превод|μετάφρ|תרגום|ترجم|अनुवाद|অনুবাদ|แปล|翻[译譯訳]|[译譯]文|번역",
    re.IGNORECASE,
)
_BRACKETED_REMARK = re.compile(r"[*_]*[(（\[][^:：]{1,30}[:：].+[)）\]][*_.]*")
_LABELLED_REMARK = re.compile(
    r"\W{0,3}(?:notes?|notas?|hinweis|anmerkung|remarque|opmerking|uwaga|примечание|примітка|ملاحظة|नोट|[备備]?[注註]|참고)"
    r"[*_ \xa0]{0,3}[:：]",
    re.IGNORECASE,
)
_LIST_ITEM = re.compile(r"^[ *]*+(?:(?:\w{1,12} )?\d[.):：、]|[-•] |(?<=\* ))(.*)", re.MULTILINE)
_REFUSAL = re.compile(
    r"\W*(?:(?:I['’]m |I am )?sorry\b|I apologi[sz]e\b|unfortunately\b)?[^.\n]{0,20}"
    r"\bI(?: can(?:['’]t|not)| won['’]t|(?:['’]m| am) (?:not able|unable) to) (?:help|assist|comply|do|fulfil|provide)",
    re.IGNORECASE,
)
_FENCE_LINE = re.compile(r"^(`{3,}+)[^`\n]*+\n", re.MULTILINE)
_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»"}
_MOST_TEXTS_CUT_OUT = 5
_DECORATION = " \t`*_#:'" + "".join((*_QUOTES, *_QUOTES.values()))


def bare_text(reply: str, given: str, translated: bool = False) -> str:
    """The text itself. One that was `translated` should keep the shape of `given`, which shows more of the chatter."""
    text = reply.strip()
    if "```" not in given:
        if (block := _first_block(text)).strip() and 4 * len(block) >= min(len(text), len(given)):
            return block.strip()
        text = _without_stray_fences(text)
    # In a translation the input's own words are unknown, so its shape decides: a colon, or a last paragraph.
    if (preface := _PREFACE.match(text)) and text[preface.end() :] and not _begins_with_label(given, preface[0]):
        text = text[preface.end() :]
    text = text[: _sign_off_at(text, given)].rstrip()
    if translated:
        text = _without_remarks(_without_lead_in(text, given), given)
    quoted = len(text) > 2 and _QUOTES.get(text[0]) == text[-1] and text[0] not in text[1:-1]
    return text[1:-1] if quoted and given.lstrip()[:1].isalnum() else text


def _first_block(text: str) -> str:
    if (opener := _FENCE_LINE.search(text)) is None:
        return ""
    return text[opener.end() :].partition(opener[1])[0].removesuffix("\n")


def _without_stray_fences(text: str) -> str:
    """Those of a model that begins the text on the fence's own line, or that only closes the prompt's block."""
    inside = text.lstrip("`") if text.startswith("```") else text
    inside = inside.rstrip("`") if inside.endswith("```") else inside
    return inside.strip() if "```" in text and "```" not in inside else text


def _sign_off_at(text: str, given: str) -> int | None:
    for found in islice(_SIGN_OFF.finditer(text), _MOST_SIGN_OFFS):
        opening = text[found.start(1) : found.end() + _SIGN_OFF_SAMPLE].partition("\n")[0].split()
        is_own = " ".join(opening) in " ".join(given.split())
        if not is_own and _paragraphs(text[: found.start()]) >= _paragraphs(given):
            return found.start()
    return None


def _begins_with_label(given: str, preface: str) -> bool:
    opening = _first_line(given)
    return _has_colon(opening) if ":" in preface else len(opening) <= 2 * len(preface)


def _without_lead_in(text: str, given: str) -> str:
    if (lead_in := _LEAD_IN.match(text)) is None or not _SPEAKS_OF_TRANSLATING.search(lead_in[1]):
        return text
    rest, opening = text[lead_in.end() :], _first_line(given)
    is_own = _SPEAKS_OF_TRANSLATING.search(opening) or opening.rstrip("*_ ").endswith((":", "："))
    return text if is_own or len(_lines(rest)) < len(_lines(given)) else rest


def _without_remarks(text: str, given: str) -> str:
    """Last lines such as "(Note: ...)", past the number of lines that the input has."""
    own = _lines(given)
    if not own or _has_colon(own[-1]) or re.search(r"[(（\[]", own[-1]):
        return text
    lines = text.split("\n")
    spare = len(_lines(text)) - len(own)
    while spare > 0:
        last = lines[-1].strip()
        if last and not (_BRACKETED_REMARK.fullmatch(last) or _LABELLED_REMARK.match(last)):
            break
        spare -= bool(lines.pop().strip())
    return "\n".join(lines).rstrip()


def offers_alternatives(text: str, given: str) -> bool:
    """Whether a translation is a list of several, each about as long as the whole input."""
    if _LIST_ITEM.search(given):
        return False
    size = len(given.strip().encode(errors="replace"))
    return sum(len(item.encode(errors="replace")) > 0.6 * size for item in _LIST_ITEM.findall(text)) > 1


def has_chatter(reply: str, texts: Iterable[str], names: Collection[str] = ()) -> bool:
    """Whether a reply has words besides these texts, their fences and their files' names."""
    texts = list(texts)
    for text in texts[:_MOST_TEXTS_CUT_OUT]:  # which leaves only a few lines to look at
        lines = text if text.endswith("\n") else f"{text}\n"
        if (start := reply.find(f"\n{lines[:_OPENING]}") + 1) and reply.startswith(lines, start):
            reply = reply[:start] + reply[start + len(lines) :]
    unexplained = {
        words
        for line in reply.split("\n")
        if (words := line.strip(_DECORATION)) not in names
        and not line.lstrip().startswith(("```", "~~~"))
        and re.search(r"\w", words)
        and words.partition(" ")[2].strip(_DECORATION) not in names  # "File: a.csv"
    }
    if not unexplained or min(unexplained) not in "\n".join(texts):
        return bool(unexplained)
    return not unexplained <= {line.strip(_DECORATION) for text in texts for line in text.split("\n")}


def _first_line(text: str) -> str:
    return text.lstrip()[:_OPENING].partition("\n")[0]


def _has_colon(line: str) -> bool:
    return ":" in line or "：" in line


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _paragraphs(text: str) -> int:
    return len(re.split(r"\n\s*\n", text.strip()))


def is_refusal(reply: str) -> bool:
    return len(reply) < 1000 and _REFUSAL.match(reply) is not None
