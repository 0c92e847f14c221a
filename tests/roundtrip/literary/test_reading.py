"""Replies and cells, as models and people really write them."""

import json

import pytest

from roundtrip.calls.replies import read_reply
from roundtrip.files.rows import read_rows
from roundtrip.literary.claim_prompt import claims_request, read_answers
from roundtrip.literary.excerpts import Excerpt, excerpts_of, stray_units
from roundtrip.literary.files import BUNDLED
from roundtrip.literary.labels import read_labels
from roundtrip.literary.languages import target_name
from roundtrip.literary.passages import Claim, Passage
from roundtrip.literary.rubrics import CREATIVITY
from roundtrip.literary.units import Unit, is_verbatim, parse_units
from roundtrip.models.messages import Reply

PASSAGE = Passage("b", "", "q", (Claim("7", "True love wins.", True, "", ""), Claim("12", "It rains.", False, "", "")))
BOTH = {"7": True, "12": False}
REPLIES = {
    "reordered": ('[{"idx": 12, "judgment": "False"}, {"idx": 7, "judgment": "True"}]', BOTH),
    "fenced": ('Sure:\n```json\n[{"idx":"7.","judgment":"**TRUE**"},{"Idx":"Claim 12","Judgement":false}]\n```', BOTH),
    "wrapped": ('{"answers": [{"idx": 7.0, "judgment": true}, {"idx": "012", "judgment": "false."}]}', BOTH),
    "keyed": ('{"12": "False", "7": {"judgment": "True"}}', BOTH),
    "python": ("[{'idx': 7, 'judgment': True}, {'idx': 12, 'judgment': 'False',},]", BOTH),
    "bare keys": ('[{idx: 7, judgment: "True"},\n{\n  idx: 12,\n  judgment: False\n}]', BOTH),
    "stray quotes": ('[{"idx": 7, "reasoning": "He says "no"\nhere", "judgment": "True"}]', {"7": True}),
    "lines": ("12. False: it is dry.\n**7.** True", BOTH),
    "cut off": ('[{"idx": 12, "judgment": "False"}, {"idx": 7, "judgment": "Tr', {"12": False}),
    "cut in the reason": ('[{"idx": 7, "judgment": "True", "reasoning": "Bec', {"7": True}),
    "negated": ('[{"idx": 7, "judgment": "not true"}, {"idx": 12, "judgment": "Untrue"}]', {"7": False, "12": False}),
    "hedged": ('[{"idx": 7, "judgment": "partly true"}, {"idx": 12, "judgment": "True" or "False"}]', {}),
    "contradicted": ('[{"idx": 7, "judgment": "True"}, {"idx": 7, "judgment": "False"}]', {}),
    "renumbered": ('[{"idx": 1, "judgment": "True"}, {"idx": 2, "judgment": "False"}]', {}),
    "unnumbered": ('[{"judgment": "True"}, {"judgment": "False"}]', {}),
    "second thoughts": ('<think>{"idx": 7, "judgment": "False"}</think>[{"idx": 7, "judgment": "True"}]', {"7": True}),
    "echoed": (claims_request(PASSAGE).messages[0].text, {}),
    "endless nesting": ('{"a":' * 3000, {}),
}


@pytest.mark.parametrize(("reply", "expected"), REPLIES.values(), ids=list(REPLIES))
def test_answers_are_matched_by_idx_and_never_guessed(reply, expected):
    assert read_answers(read_reply(Reply(reply)).text, PASSAGE) == expected


SOURCE = "The ferry was a widow; she waited. The float, which stayed, sank (slowly) in a quiet spell."
PLAIN = [Unit("a widow"), Unit("The float, which stayed"), Unit("quiet spell")]
KINDED = [Unit("a widow", "metaphor"), Unit("The float, which stayed", "pun"), Unit("quiet spell", "idiom")]
CELLS = [
    ("a widow\nThe float, which stayed\nquiet spell", PLAIN),
    ("a widow; The float, which stayed; quiet spell;", PLAIN),
    ("a widow | The float, which stayed | quiet spell", PLAIN),
    ("1. a widow 2. The float, which stayed 3. quiet spell", PLAIN),
    ('- "a widow"\n- "The float, which stayed"\n- "quiet spell"', PLAIN),
    ("['a widow', 'The float, which stayed', 'quiet spell']", PLAIN),
    ("The ferry was **a widow**; she waited. [The float, which stayed], sank (slowly) in a <u>quiet spell</u>.", PLAIN),
    ("a widow [Metaphor]\nThe float, which stayed [pun]\nquiet spell [idiom]", KINDED),
    ("a widow (metaphor); The float, which stayed (pun); quiet spell (idiom)", KINDED),
    ("metaphor: a widow; pun: The float, which stayed; idiom: quiet spell", KINDED),
    ("a widow: metaphor; The float, which stayed: pun; quiet spell: idiom", KINDED),
    (json.dumps([{"span": unit.span, "type": unit.kind} for unit in KINDED]), KINDED),
    ("a widow, quiet spell", [Unit("a widow"), Unit("quiet spell")]),
    ("a widow; she waited", [Unit("a widow; she waited")]),
    ("sank (slowly)", [Unit("sank (slowly)")]),
    ("The float … sank", [Unit("The float … sank")]),
]


@pytest.mark.parametrize(("cell", "expected"), CELLS)
def test_units_are_read_however_they_are_listed(cell, expected):
    assert parse_units(cell, SOURCE) == expected


def test_verbatim_means_whole_words_in_any_script():
    assert is_verbatim("The float … sank", SOURCE)
    assert not is_verbatim("wait", SOURCE)
    assert is_verbatim("寡妇", "渡船成了寡妇了。")


def test_an_accent_is_the_same_however_it_is_encoded():
    assert parse_units("cafe\u0301 noir", "A café noir.") == [Unit("cafe\u0301 noir")]
    assert is_verbatim("cafe\u0301 noir", "A café noir.")


@pytest.mark.parametrize(
    ("written", "source", "name"),
    [
        *((each, "English", "Dutch") for each in ("nl", "dutch", "en-nl", "ENNL", "EN → NL", "English to Dutch")),
        ("en-zh-TW", "English", "Traditional Chinese"),
        ("pt-BR", "English", "Brazilian Portuguese"),
        ("en-CA", "Dutch", "Canadian English"),
        ("de-nl", None, "Dutch"),
        ("Swiss German", None, "Swiss German"),
        ("", None, ""),
    ],
)
def test_a_language_is_named_alone_or_in_a_pair(written, source, name):
    assert target_name(written, source) == name


def test_a_worked_example_serves_its_languages_varieties():
    excerpt = Excerpt("b", "s", (), examples={"Chinese": "zh", "": "any"})
    assert [excerpt.example(each) for each in ("Simplified Chinese", "Dutch", "Elvish")] == ["zh", "any", "any"]


def test_every_bundled_unit_has_a_kind_and_is_in_its_excerpt():
    excerpts = excerpts_of(BUNDLED, read_rows(BUNDLED / "excerpts.csv"))
    assert [sum(bool(unit.kind) for unit in each.units) for each in excerpts] == [4, 4, 5, 4, 4, 5]
    assert stray_units(excerpts) == []


def test_labels_go_to_the_span_that_the_judge_quotes_and_only_to_marked_ones():
    reply = [
        {"unit": 1, "highlighted_source": "a Quiet Spell", "label": "Creative Shift (CS)"},
        {"unit": 2, "highlighted_source": "she waited", "label": "Creative Shift"},
        {"unit": 1, "label": "Not acceptable (Error))"},
        {"unit": 2, "label": "Brilliant"},
    ]
    read = read_labels(json.dumps(reply), dict(zip("123", PLAIN, strict=True)), CREATIVITY)
    assert {number: each["label"] for number, each in read.items()} == {"3": "shift", "1": "error"}
