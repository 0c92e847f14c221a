import pytest

import similarity
from similarity.audit import audit
from similarity.registry import find_domain
from tests.support.documents import seed_of
from tests.support.meaning import Meaning, both, cut_at, swap

PAGE = seed_of("html")


class TestHtml(Meaning):
    domain = "html"
    document = PAGE
    equivalent = {
        "no indentation": lambda text: "\n".join(map(str.strip, text.split("\n"))),
        "implied tags": both(swap("</li>", "", -1), swap("<tbody>", ""), swap("</tbody>", ""), swap("</body>", "")),
        "case and quotes": swap('<p class="notice" role="note">', "<P ROLE=note class='notice'>"),
        "entities": both(swap("£38", "&pound;38"), swap("&nbsp;", "\xa0")),
        "script respelled": swap('"#entry");', "'#entry')"),
    }
    harmful = {
        "link target": (swap("consent.pdf", "form.pdf"), "altered"),
        "no-break space": (swap("16&nbsp;", "16 "), "altered"),
        "space between inline elements": (swap("m<sup>", "m <sup>"), "altered"),
        "attribute dropped": (swap(' method="post"', ""), "altered"),
        "script changed": (swap("DISCOUNT = 5", "DISCOUNT = 6"), "altered"),
        "rest unchanged": (cut_at("  <footer>", "<!-- rest unchanged -->"), "deleted invented"),
    }
    half = cut_at("      <p>Wetsuits become")


@pytest.mark.parametrize(
    "lost", ["</strong>", "</style>", "<style>", "</title>", "<script>", "-->", '<table class="waves">', "</h1>"]
)
def test_a_lost_tag_is_reported_and_reaches_no_further(lost):
    result = similarity.compare(PAGE, swap(lost, "")(PAGE), "html")
    assert result.error
    assert 0.97 < result.score < 1


def test_a_stray_quote_in_a_script_costs_its_line():
    result = similarity.compare(PAGE, swap("<script>\n", "<script>\n```\n")(PAGE), "html")
    assert result.error
    assert [each for each in result.differences if each.original] == []


def test_white_space_counts_where_it_is_preformatted():
    assert similarity.compare("<pre>a\n  b</pre>", "<pre>a\nb</pre>", "html").score < 1


def test_rows_without_a_table_keep_their_tags():
    assert similarity.compare("<tr><td>a</td><td>b</td></tr>", "<tr><td>a</td><th>b</th></tr>", "html").score < 1


def test_the_audit_excuses_a_row_tag_that_a_browser_supplies():
    page = "<table>\n<tr>\n<td>tide</td>\n</tr>\n<tr>\n<td>wind</td>\n</tr>\n</table>\n"
    assert audit(find_domain("html"), {"page.html": page}).findings == []
