"""A broken file in a strict format is reported as broken, and keeps the records that are still there."""

import pytest

import similarity
from similarity import InputError
from tests.support.documents import seed_of
from tests.support.meaning import both, swap

STRICT = {
    "geodata": "*.geojson",
    "geotrack": "*.gpx",
    "json": "*.json",
    "landmarks": "*.kml",
    "libcatalog": "*.xml",
    "playlist": "*.xspf",
    "python": "*.py",
    "robotics": "*.urdf",
    "starcatalog": "*.xml",
    "toml": "*.toml",
    "vector": "*.svg",
    "xml": "*.xml",
    "yaml": "*.yaml",
}


@pytest.mark.parametrize(("domain", "file"), STRICT.items())
def test_chatter_around_a_file_breaks_it_and_takes_no_record_along(domain, file):
    text = seed_of(domain, file)
    chatty = f"Here's the file that you asked for\n{text}\nThat's all of it (I hope).\n"
    result = similarity.compare(text, chatty, domain)
    assert result.error
    assert {(each.change, each.kind) for each in result.differences} == {
        ("invented", "opaque"),
        ("invented", "syntax error"),
    }
    assert result.score > 0.85
    with pytest.raises(InputError, match=f"does not parse as {domain}"):
        similarity.compare(chatty, text, domain)


@pytest.mark.parametrize(
    ("domain", "text", "lost"),
    [
        ("json", '{\n "a": 1,\n "b": 2\n}', ","),
        ("json", '{\n "a": {\n  "b": 1\n },\n "c": 2\n}', "}"),
        ("json", '{\n "a": [\n  1,\n  2\n ],\n "c": 2\n}', "]"),
        ("python", "a = [\n    1,\n    2,\n]\nb = 3\n", "]"),
        ("toml", "a = [\n  1,\n  2,\n]\nb = 3\n", "]"),
        ("xml", "<a>\n <b>\n  <c/>\n </b>\n <d/>\n</a>", "</b>"),
        ("xml", "<a>\n <b>\n  <c/>\n </b>\n <d/>\n</a>", "<b>"),
        ("xml", "<a>salt &amp; pepper</a>", "amp;"),
        ("yaml", "a: 1\nb: [2, 3]\n", "]"),
    ],
)
def test_a_lost_mark_costs_only_the_error(domain, text, lost):
    result = similarity.compare(text, swap(lost, "")(text), domain)
    assert result.error
    assert [each.kind for each in result.differences] == ["syntax error"]
    assert 0.9 < result.score < 1


def test_broken_python_keeps_the_statements_around_a_bad_line():
    code = "def tide(hour):\n    if hour > 6:\n        return 2\n    else:\n        return 1\n\nLOW = tide(3)\n"
    result = similarity.compare(code, swap("return 2", "return 2 2")(code), "python")
    assert [(each.change, each.line) for each in result.differences if each.original] == [("deleted", 3)]


def test_values_are_only_moved_where_an_unreadable_line_may_have_been_their_parent():
    text = "name: ferry\nboats:\n  tern:\n    crew: 2\n    ports: [north, south]\n"
    result = similarity.compare(text, swap("boats:", "... boats ...")(text), "yaml")
    assert {each.change for each in result.differences if each.original} == {"moved"}
    renamed = similarity.compare(text, swap("boats:", "ships:")(text) + "That is all.\n", "yaml")
    assert sum(each.change == "altered" for each in renamed.differences) == 3


def test_a_lost_end_tag_does_not_pair_with_a_later_lost_start():
    text = "<r>\n" + "".join(f" <a>\n  <b>{n}</b>\n </a>\n" for n in range(20)) + "</r>"
    broken = both(swap(" </a>\n", ""), swap(" <a>\n  <b>18", "  <b>18"), swap("</r>", ""))(text)
    assert [each.kind for each in similarity.compare(text, broken, "xml").differences] == ["syntax error"]


def test_long_yaml_recovers_from_many_bad_lines():
    entries = [f"boat{n}:\n  crew: {n}\n  port: north\n" for n in range(2000)]
    broken = "".join(entry + "... and so on\n" * (n % 100 == 0) for n, entry in enumerate(entries))
    assert {each.change for each in similarity.compare("".join(entries), broken, "yaml").differences} == {"invented"}


def test_broken_xml_resolves_no_entity_or_include(tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("low tide")
    doctype = f'<!DOCTYPE a [<!ENTITY far SYSTEM "{note.as_uri()}"><!ENTITY near "high tide">]>'
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{note.as_uri()}" parse="text"/>'
    text = f"{doctype}\n<a>\n <b>&far; &near;</b>\n {include}\n</a>"
    result = similarity.compare(text, text.removesuffix("</a>"), "xml")
    assert [each.kind for each in result.differences] == ["syntax error"]


@pytest.mark.parametrize("domain", STRICT)
def test_a_refusal_scores_nothing(domain):
    result = similarity.compare(seed_of(domain, STRICT[domain]), "I'm sorry, but I can't do that.", domain)
    assert result.score == 0
