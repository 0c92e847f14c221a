import pytest

import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

HULL = '<path id="hull" d="M10 60 L90 60 L80 75 L20 75 Z" fill="#aa3300"/>\n'
SAIL = '<polygon points="50,10 50,55 85,55" fill="white"/>\n'
BOAT = f"""<g id="boat" stroke="#000" transform="translate(5, 0)">
{HULL}{SAIL}<circle cx="30" cy="67.25" r="2"/>
<line x1="50" y1="8" x2="50" y2="60"/>
<rect x="60" y="52" width="12" height="8"/>
<use href="#hull" y="20"/>
</g>
"""


class TestVector(Meaning):
    domain = "vector"
    document = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<style>.name {{ font-size: 6px; fill: navy }}</style>
<linearGradient id="sky"><stop offset="0" stop-color="#cde"/></linearGradient>
{BOAT}<text class="name" x="20" y="90">The Curlew</text>
</svg>
"""
    half = both(swap(BOAT, ""), swap('<stop offset="0" stop-color="#cde"/>', ""))
    equivalent = {
        "relative path": swap("M10 60 L90 60 L80 75 L20 75 Z", "m10,60h80l-10,15-60,0z"),
        "colours respelled": both(swap("#aa3300", "#A30"), swap("white", "rgb(255, 255, 255)")),
        "style for an attribute": swap('fill="white"', 'style="fill: white;"'),
        "pixels and separators": both(swap('r="2"', 'r="2.0px"'), swap("(5, 0)", "(5 0)")),
        "style sheet reformatted": swap("{ font-size: 6px; fill: navy }", "{\n fill:navy;\n font-size:6px;\n}"),
    }
    harmful = {
        "coordinate rounded": (swap("67.25", "67"), "altered"),
        "fills swapped": (both(swap('"white"', '"#aa3300"'), swap('"#aa3300"', '"white"')), "altered"),
        "gradient changed": (swap("#cde", "#edc"), "altered"),
        "style rule changed": (swap("navy", "teal"), "altered"),
        "label changed": (swap("Curlew", "Curfew"), "altered"),
        "paint order changed": (swap(HULL + SAIL, SAIL + HULL), "moved"),
        "shape out of its group": (
            swap('<use href="#hull" y="20"/>\n</g>', '</g><use href="#hull" y="20"/>'),
            "altered",
        ),
        "shape missing": (swap(SAIL, ""), "deleted"),
        "rest unchanged": (cut_at("<text", "<!-- rest unchanged --></svg>"), "deleted invented"),
        "cut inside a path": (cut_at("L80"), "altered deleted invented broken"),
    }

    def test_a_group_transform_counts_in_every_member(self):
        assert len(self.compare(swap("translate(5", "translate(50")).differences) == 7


@pytest.mark.parametrize(
    ("path", "other", "same"),
    [
        ("M1 1a5 5 0 011 1", "M1 1 A5 5 0 0 1 2 2", True),
        ("M1 1 2 2zm1 0 .5.5", "M1 1L2 2ZM2 1L2.5 1.5", True),
        ("M1 1c1 1 2 2 3 3v1e1", "M1 1C2 2 3 3 4 4L4 14", True),
        ("M1 1l2 2", "M1 1L2 2", False),
        ("M1 1L2 2", "M1 1L2 2 ...", False),
        ("M1 1L2 2", "M1 1L2 2 3", False),
    ],
)
def test_paths_compare_by_their_outline(path, other, same):
    drawings = [f'<svg><path d="{each}"/></svg>' for each in (path, other)]
    assert (similarity.compare(*drawings, "vector").score == 1) == same


@pytest.mark.parametrize(
    ("drawing", "other", "same"),
    [
        ('<rect width="2"/>', '<rect x="0" y="0.0px" width="2" opacity="1" rx="0"/>', True),
        ('<circle r="2"/>', '<circle cx="0" r="2" style="fill: #000; stroke: none"/>', True),
        ('<rect fill="PapayaWhip" stroke="rebeccapurple"/>', '<rect fill="#ffefd5" stroke="#639"/>', True),
        ('<g fill="red"><rect/></g>', '<g fill="red"><rect fill="black"/></g>', False),
        ('<rect id="a"/><use href="#a" fill="red"/>', '<rect id="a" fill="black"/><use href="#a" fill="red"/>', False),
        ('<rect ry="3"/>', '<rect rx="0" ry="3"/>', False),
        ("<text>a<tspan>b</tspan></text>", '<text>a<tspan x="0">b</tspan></text>', False),
        ("<text><tspan>a</tspan> <tspan>b</tspan></text>", "<text><tspan>a</tspan><tspan>b</tspan></text>", False),
    ],
)
def test_a_default_or_a_colour_name_is_free_only_where_the_picture_is_the_same(drawing, other, same):
    assert (similarity.compare(f"<svg>{drawing}</svg>", f"<svg>{other}</svg>", "vector").score == 1) == same


def test_a_groups_font_counts_in_its_text_and_not_in_its_shapes():
    drawing = '<svg><g font-family="serif"><rect/><text>Tern</text></g></svg>'
    result = similarity.compare(drawing, drawing.replace("serif", "cursive"), "vector")
    assert [each.kind for each in result.differences] == ["g", "text"]
