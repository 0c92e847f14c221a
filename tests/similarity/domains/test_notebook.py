import json

import pytest

import similarity
from tests.support.documents import seed_of, with_placeholder
from tests.support.meaning import Meaning, swap

NOTEBOOK = seed_of("notebook")


def each_cell(change):
    def rewrite(text):
        notebook = json.loads(text)
        notebook["cells"] = [cell | change(cell) for cell in notebook["cells"]]
        return json.dumps(notebook)

    return rewrite


class TestNotebook(Meaning):
    domain = "notebook"
    document = NOTEBOOK
    equivalent = {
        "layout and key order": lambda text: json.dumps(json.loads(text, object_pairs_hook=lambda it: dict(it[::-1]))),
        "sources as strings": each_cell(lambda cell: {"source": "".join(cell["source"])}),
        "ids and counts": each_cell(lambda cell: {"id": "a", "execution_count": None}),
        "view state": each_cell(lambda cell: {"metadata": cell["metadata"] | {"collapsed": True}}),
    }
    harmful = {
        "outputs cleared": (each_cell(lambda cell: {"outputs": []}), "deleted"),
        "tags lost": (each_cell(lambda cell: {"metadata": {}}), "deleted"),
        "line end lost": (swap("worthless.\\n", "worthless."), "altered deleted"),
        "indentation": (swap('"    return sums', '"return sums'), "altered"),
        "kernel": (swap('"python3"', '"ir"'), "altered"),
        "comma lost": (swap('"nbformat": 4,', '"nbformat": 4'), "broken"),
    }
    half = swap(NOTEBOOK[NOTEBOOK.index('    "# A ratio that') :], '"a"]}]}')


@pytest.mark.parametrize("line", [1, 2, 5, 213, 214, 215])
def test_a_cell_that_lost_its_type_name_or_brackets_keeps_its_text(line):
    result = similarity.compare(NOTEBOOK, with_placeholder(NOTEBOOK, line), "notebook")
    assert result.error
    assert 0.9 < result.score < 1


def test_valid_json_that_is_no_valid_notebook_is_broken():
    assert "lacks its type" in similarity.compare(NOTEBOOK, swap('"cell_type"', '"type"')(NOTEBOOK), "notebook").error


def test_a_picture_counts_but_its_wrapping_does_not():
    def showing(data):
        output = {"output_type": "display_data", "data": {"image/png": data}}
        return json.dumps({"cells": [{"cell_type": "code", "source": "plot()", "outputs": [output]}]})

    assert similarity.compare(showing("AAAABBBB"), showing(["AAAA\n", "BBBB\n"]), "notebook").score == 1
    assert similarity.compare(showing("AAAABBBB"), showing("AAAABBBC"), "notebook").score < 1
