import pytest

from roundtrip.library.edits import Edit
from roundtrip.relay.checks import check_forward
from similarity.registry import find_domain

TEXT = "The plumber said he would come on Tuesday, but he did not say which Tuesday."
GERMAN = "Der Klempner sagte, er würde am Dienstag kommen, aber er sagte nicht, an welchem."


def check(after, before=None, **keys):
    edit = Edit(name="e", forward="f", inverse="i", **{"outputs": ["a.txt"], **keys})
    after = {"a.txt": after} if isinstance(after, str) else after
    return check_forward(edit, before or {"a.txt": TEXT}, after, {"json": find_domain("json")})


@pytest.mark.parametrize(
    ("after", "keys", "failure"),
    [
        ({"b.txt": GERMAN}, {}, "a.txt is missing"),
        (" \n", {}, "a.txt is missing"),
        (TEXT.replace(" ", "\n"), {}, "the content is unchanged"),
        ({"b.md": TEXT}, {"outputs": "*.md"}, "the content is unchanged"),
        (f"{GERMAN}\n{TEXT}", {}, "the input is carried along whole"),
        (TEXT.replace("said", "told us"), {"pivots": ["French", "de"]}, "the output is in English, not German"),
        (GERMAN, {"checks": {"contains": "Montag"}}, "Montag"),
        (GERMAN, {"checks": {"lacks": "Dienstag"}}, "Dienstag"),
        (GERMAN, {"checks": {"file_count": 2}}, "has 1 files, not 2"),
        (GERMAN, {"checks": {"min_files": 2}}, "fewer than 2"),
        (GERMAN, {"checks": {"parses_as": "json"}}, "json"),
    ],
)
def test_a_step_that_was_certainly_not_done_fails(after, keys, failure):
    compliance = check(after, **keys)
    assert compliance.passed is False
    [reason] = compliance.failures
    assert failure in reason


@pytest.mark.parametrize(
    ("after", "before", "keys"),
    [
        (GERMAN, None, {"pivots": ["French", "German"]}),
        (TEXT.replace("said", "told us"), None, {}),
        (TEXT.replace("said", "told us"), None, {"pivots": "High Elvish"}),
        ("Berlin, 1234567890 1234567890", {"a.txt": "Berlin, 1234567890 1234567890"}, {"pivots": "German"}),
        (f"{GERMAN}\n{TEXT}", None, {"keeps_input": True}),
        ({"a.txt": GERMAN, "b.txt": TEXT}, {"a.txt": TEXT, "b.txt": TEXT}, {"untouched": "b.txt"}),
        ('{"a": 1}', None, {"checks": {"parses_as": "json", "file_count": 1}}),
    ],
)
def test_a_step_that_may_be_right_passes(after, before, keys):
    compliance = check(after, before, **keys)
    assert (compliance.passed, compliance.failures) == (True, [])


def test_an_imported_edit_only_warns_of_a_carried_input():
    compliance = check(f"{GERMAN}\n{TEXT}", imported=True)
    assert (compliance.passed, compliance.warnings) == (True, ["the input is carried along whole"])


@pytest.mark.parametrize(
    ("domain", "before", "after", "passed"),
    [
        ("json", "[1]", '{"a": [1, 2}', False),
        ("graphviz", "graph { a }", "graph { a -- b", False),
        ("graphviz", "graph { a }", "graph { a -- b }", True),
        ("graphviz", "graph {\n a\n % odd\n}", "graph {\n a -- b\n % odd\n}", True),
    ],
)
def test_parses_as_fails_on_a_syntax_error_that_the_input_lacks(domain, before, after, passed):
    edit = Edit(name="e", forward="f", inverse="i", outputs=["a.txt"], checks={"parses_as": domain})
    assert check_forward(edit, {"a.txt": before}, {"a.txt": after}, {domain: find_domain(domain)}).passed is passed
