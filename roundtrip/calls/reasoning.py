"""Removing the reasoning and special tokens that a server leaves in a reply. What the input had is left alone."""

import re

_TAGS = ("think", "thinking", "reasoning", "thought", "seed:think", "mm:think")
# What opens each family's reasoning, and what ends it.
_MARKERS = [
    (re.compile(opening), re.compile(closing))
    for opening, closing in (
        *((rf"<(?i:{tag})(?: [^<>\n]{{0,200}})?>", rf"</(?i:{tag})>") for tag in _TAGS),
        (r"<\|channel\|>(?:analysis|commentary)", r"<\|channel\|>final(?: ?<\|constrain\|>\w{1,20})?<\|message\|>"),
        (r"\Aanalysis(?=(?s:.*)assistantfinal)", "assistantfinal"),  # gpt-oss again, with its tokens hidden
        (r"<\|channel>thought", r"<channel\|>"),  # Gemma
        ("<unused94>", "<unused95>"),  # MedGemma
        (r"\[THINK\]", r"\[/THINK\]"),  # Mistral
        ("◁think▷", "◁/think▷"),  # Kimi
        (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),  # Command
        (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),  # OpenThinker
        (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),  # Apertus
        (r"\AHere are my reasoning steps:(?=(?s:.*)\[BEGIN FINAL)", r"\[BEGIN FINAL RESPONSE\]"),  # Apriel
        (r"\AHere is my thought process:(?=(?s:.*)Here is my response:)", "Here is my response:"),  # Granite
    )
]
_TURN_OPENING = re.compile(r"\s*(?:<\|\w{1,20}\|>assistant\s*)?")
_JSON_OPENING = re.compile(r'\s*(?:```json\s*)?(?:\[\s*)?\{\s*"')
_ANSWER_ELEMENT = re.compile(r"<(answer|response)>\s*+([^<].*)</\1>\s*", re.DOTALL)
_QUOTED = re.compile(r"""(?<!`)`\0`(?!`)|(?<!\S)["'“‘]\0["'”’]""")
_IN_A_SENTENCE = re.compile(r"\w \0(?: [a-z]|[.,;:])")

_TOKEN = re.compile(
    r"<\|\w{1,40}\|>|<｜[^｜\n]{1,40}｜>|<(?:start_of_turn|end_of_turn|bos|eos|seed:eos|turn\||/s)>"
    r"|\[\|endofturn\|\]|\[e~\[|\[END FINAL RESPONSE\]"
)
_LEADING_TOKENS = re.compile(rf"(?:\s*+(?:{_TOKEN.pattern})(?:(?:assistant|model)(?=[\n<]))?)++\n*")
_RUN_OF_TOKENS = re.compile(rf"(?:(?:{_TOKEN.pattern})\s*+)++")
_LONGEST_TOKEN = 50


def without_reasoning(reply: str, given: str = "") -> str:
    start = _turn_start(reply)
    for opening, closing in _MARKERS:
        if opening.match(reply, start) and not opening.match(given, _turn_start(given)):
            end = _real_end(reply, opening, closing)
            return _answer_in(reply[end.end() :], given) if end else ""
    if _JSON_OPENING.match(reply):
        return reply
    # Some chat templates open the block themselves, so only its end is in the reply.
    ends = [
        end
        for opening, closing in _MARKERS[:-1]  # Granite's marker is ordinary words
        if (end := _real_end(reply, opening, closing)) and not closing.search(given) and not _is_element(end, opening)
    ]
    return _answer_in(reply[min(end.end() for end in ends) :], given) if ends else reply


def _turn_start(text: str) -> int:
    found = _TURN_OPENING.match(text)
    return found.end() if found else 0


def _real_end(reply: str, opening: re.Pattern[str], closing: re.Pattern[str]) -> re.Match[str] | None:
    """A model may speak of its own closing marker while it reasons."""
    if closing.pattern.lstrip("\\")[0] not in reply:  # many times faster than the search
        return None
    doubtful = None
    for end in closing.finditer(reply):
        around = f"{reply[max(end.start() - 2, 0) : end.start()]}\0{reply[end.end() : end.end() + 2]}"
        if _QUOTED.search(around):
            continue
        if not _IN_A_SENTENCE.search(around):
            return doubtful if doubtful and opening.search(reply, doubtful.end(), end.start()) else end
        doubtful = end
    return doubtful


def _is_element(end: re.Match[str], opening: re.Pattern[str]) -> bool:
    """One that is opened inside a file belongs to it, as when a column named "reasoning" becomes XML."""
    opened = max((found.start() for found in opening.finditer(end.string, 0, end.start())), default=0)
    return re.search("```|~~~|<", end.string[:opened]) is not None


def _answer_in(rest: str, given: str) -> str:
    """Some models put the answer in an element of its own. One that holds other elements is the document's root."""
    element = _ANSWER_ELEMENT.fullmatch(rest := rest.lstrip())
    name = element and element[1]
    return element[2] if element and f"<{name}" not in given and f"<{name}>" not in element[2] else rest


def without_special_tokens(reply: str, given: str = "") -> str:
    """Only those at either end go, and only if the text has none of its own or a fence shows where it ends."""
    leading, end = _LEADING_TOKENS.match(reply), len(reply)
    start = leading.end() if leading else 0
    if _TOKEN.search(reply.rstrip()[-_LONGEST_TOKEN:]):
        end = next((run.start() for run in _RUN_OF_TOKENS.finditer(reply, start) if run.end() == end), end)
    if (start, end) == (0, len(reply)):
        return reply
    text = reply[start:end]
    is_own = _TOKEN.search(text) or _TOKEN.search(given) or ("</s>" in reply[end:] and re.search("<s[ >]", text))
    return reply if is_own and not text.rstrip().endswith("```") else text
