import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap


class TestGraphviz(Meaning):
    domain = "graphviz"
    document = """digraph mill {
  rankdir=LR;
  node [shape=box];
  subgraph cluster_wet { label="Wet end"; pulper; }
  press [label="Press 2", width=1.25];
  dryer [color=red];
  pulper -> press -> dryer [weight=2];
  dryer:s -> pulper [label="broke"];
  dryer:s -> pulper [label="steam"];
  { rank=same; press; dryer }
  // checked in March
  dryer -> press [style=dotted];
}
"""
    half = staticmethod(lambda text: text[: text.index("  pulper ->")] + "}")
    equivalent = {
        "quoting": both(swap("shape=box", '"shape"="box"'), swap('"broke"', "broke")),
        "chain written out": swap("press -> dryer [weight=2]", "press [weight=2.0]; press -> dryer [weight=2]"),
        "default written on each node": both(
            swap("  node [shape=box];\n", ""), swap("  // checked", "  pulper, press, dryer [shape=box]\n  // checked")
        ),
        "port as an attribute": swap("dryer:s -> pulper [", "dryer -> pulper [tailport=s "),
        "joined strings": swap('"Press 2"', '"Press" + " 2"'),
    }
    harmful = {
        "default changed": (swap("shape=box", "shape=oval"), "altered"),
        "parallel edge lost": (swap('  dryer:s -> pulper [label="steam"];\n', ""), "deleted"),
        "graph setting": (swap("LR", "TB"), "altered"),
        "rounded": (swap("1.25", "1.3"), "altered"),
        "node leaves its cluster": (swap("pulper; }", "} pulper;"), "altered"),
        "smart quotes": (swap('"broke"', "“broke”"), "altered"),
        "rest unchanged": (cut_at("  // checked", "  ... rest unchanged ...\n}"), "deleted invented broken"),
        "cut in an edge": (cut_at("dotted"), "altered invented broken"),
    }


@pytest.mark.parametrize(("kind", "arrow", "same"), [("graph", "--", True), ("digraph", "->", False)])
def test_only_a_digraph_tells_the_ends_apart(kind, arrow, same):
    one, other = ({"g.dot": f"{kind} {{ {a} {arrow} {b} }}"} for a, b in ("ab", "ba"))
    assert (similarity.compare(one, other, "graphviz").score == 1) is same


def test_groups_that_multiply_past_the_limit_are_refused():
    group = "{" + " ".join(f"n{each}" for each in range(800)) + "}"
    result = similarity.compare({"g": "digraph {a}"}, {"g": f"digraph {{ {group} -> {group} }}"}, "graphviz")
    assert "500,000 edges" in result.error


def test_an_arrow_that_leads_nowhere_costs_only_its_edge():
    result = similarity.compare("digraph {\n a\n b\n a -> b\n}", "digraph {\n a\n b\n a -> ;\n}", "graphviz")
    assert [each.original.kind for each in result.differences if each.original] == ["edge"]
