import pytest

import similarity
from similarity.errors import InputError
from similarity.limits import MAX_NESTING
from similarity.registry import find_domain
from tests.support.meaning import Meaning, both, cut_at, swap

BOLT = '  <part id="bolt"><price>0.40</price><s:bin>007</s:bin><version>1.10</version></part>\n'
NUT = '  <part id="nut"><price>0.15</price><s:bin>012</s:bin><finish kind="zinc"/></part>\n'
NOTES = """  <note>Count these <b>twice</b> before the spring order goes out.</note>
  <check>if n &lt; 5:
    order("more")
      wait()</check>
"""


class TestXml(Meaning):
    domain = "xml"
    document = f"""<?xml version="1.0"?>
<?xml-stylesheet href="stock.xsl"?>
<stock xmlns:s="urn:example:shelves" site="north" year="2024">
  <!-- counted in March -->
{BOLT}{NUT}{NOTES}</stock>
"""
    half = swap(BOLT + NUT, "")
    equivalent = {
        "another prefix": both(swap("s:bin", "shelf:bin", -1), swap("xmlns:s=", "xmlns:shelf=")),
        "a default namespace for a prefix": swap("<s:bin>007</s:bin>", '<bin xmlns="urn:example:shelves">007</bin>'),
        "attributes reordered and requoted": swap('site="north" year="2024"', "year='2024' site='north'"),
        "CDATA for an escape": swap("&lt;", "<![CDATA[<]]>"),
        "character reference": swap("north", "n&#111;rth"),
        "indented": swap("><price>0.40<", ">\n    <price>\n      0.40\n    <"),
        "prose rewrapped": swap("spring order", "spring\n    order"),
        "blank line before the declaration": lambda text: "\n" + text,
    }
    harmful = {
        "version read as a number": (swap("1.10", "1.1"), "altered"),
        "prices swapped": (both(swap("0.15", "0.40"), swap("0.40", "0.15")), "altered"),
        "parts reordered": (swap(BOLT + NUT, NUT + BOLT), "moved"),
        "another namespace": (swap("shelves", "racks"), "deleted invented"),
        "comment dropped": (swap("<!-- counted in March -->", ""), "deleted"),
        "instruction changed": (swap("stock.xsl", "shop.xsl"), "altered"),
        "emphasis slid along": (swap("these <b>twice</b>", "<b>twice</b> these"), "altered"),
        "smart quotes in code": (swap('"more"', "“more”"), "altered"),
        "code reindented": (swap("      wait", "    wait"), "altered"),
        "code outdented": (both(swap("    order(", "order("), swap("      wait", "  wait")), "altered"),
        "rest unchanged": (cut_at(NUT, "<!-- ... rest unchanged ... --></stock>"), "deleted invented"),
        "cut inside an element": (cut_at("0.15"), "altered deleted broken"),
    }


def values(text):
    return [value for record in find_domain("xml").parse({"a.xml": text}) for value in record.fields.values()]


def score(original, candidate):
    return similarity.compare(original, candidate, domain="xml").score


def test_an_internal_entity_is_not_expanded_in_text_or_attributes():
    found = values('<!DOCTYPE a [<!ENTITY firm "Tern Ltd">]><a by="&firm;">From &firm;</a>')
    assert {"⟨&firm;⟩", "From ⟨&firm;⟩"} <= set(found)


def test_entities_that_nest_do_not_grow():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    text = f'<!DOCTYPE a [<!ENTITY e0 "ha">{levels}]><a b="&e9;">&e9;</a>'
    assert sum(len(str(value)) for value in values(text)) < 2 * len(text)


@pytest.mark.parametrize(
    "template",
    [
        '<!DOCTYPE a [<!ENTITY other SYSTEM "{}">]><a>&other;</a>',
        '<!DOCTYPE a [<!ENTITY % other SYSTEM "{}"> %other;]><a>&word;</a>',
        '<!DOCTYPE a SYSTEM "{}"><a>&word;</a>',
        '<a xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include parse="text" href="{}"/></a>',
    ],
)
def test_another_file_is_named_but_never_read(template, tmp_path):
    other = tmp_path / "other.dtd"
    other.write_text('<!ENTITY word "marmalade">')
    found = str(values(template.format(other.as_uri())))
    assert other.as_uri() in found
    assert "marmalade" not in found


@pytest.mark.parametrize("change", [swap("Tern", "Gull"), swap('"&firm;"', '"&form;"'), swap(">&firm;", ">&amp;firm;")])
def test_an_entity_and_its_references_count(change):
    text = '<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY firm "Tern">]><a by="&firm;">&firm;</a>'
    assert 0 < score(text, change(text)) < 1


def test_what_looks_like_a_reference_in_cdata_is_text():
    assert score("<!DOCTYPE a><a><![CDATA[&nbsp;]]></a>", "<!DOCTYPE a><a>&amp;nbsp;</a>") == 1


def test_a_prefix_counts_where_a_value_uses_it():
    assert score('<a xmlns:t="urn:t" type="t:date"/>', '<a xmlns:u="urn:t" type="t:date"/>') < 1


def test_space_counts_where_the_document_preserves_it():
    assert score('<a xml:space="preserve"><b> x</b></a>', '<a xml:space="preserve"><b>x</b></a>') < 1


def test_nesting_is_accepted_up_to_the_limit_and_refused_past_it():
    assert len(values("<a>" * MAX_NESTING + "</a>" * MAX_NESTING)) == MAX_NESTING
    with pytest.raises(ValueError, match="levels deep"):
        values("<a>" * (MAX_NESTING + 1) + "</a>" * (MAX_NESTING + 1))


def test_broken_xml_is_reported_with_its_place():
    with pytest.raises(InputError, match=r"line 3, column 3, inside <b>: mismatched tag"):
        score("\n<a><b>\n</a>", "<a/>")


def test_an_xml_file_needs_its_domain_named():
    with pytest.raises(InputError, match="libcatalog, starcatalog, xml"):
        similarity.compare({"a.xml": "<a/>"}, {"a.xml": "<a/>"})


def test_another_format_is_refused_by_its_root():
    with pytest.raises(InputError, match="the root element is <a>, not <gpx>"):
        similarity.compare("<a/>", "<a/>", domain="geotrack")


@pytest.mark.parametrize("name", ["firm·ltd", "_firm.2"])
def test_an_entity_is_not_expanded_whatever_its_name(name):
    assert f"⟨&{name};⟩" in values(f'<!DOCTYPE a [<!ENTITY {name} "Tern">]><a>&{name};</a>')


def test_schema_locations_may_be_wrapped():
    text = '<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:a a.xsd"/>'
    assert score(text, text.replace(" a.xsd", "\n    a.xsd")) == 1


def test_a_value_belongs_to_the_element_that_a_child_names():
    text = "<a><lib><libId>x</libId><version>{}</version></lib><lib><libId>y</libId><version>{}</version></lib></a>"
    result = similarity.compare(text.format(1, 2), text.format(2, 1), "xml")
    assert [each.change for each in result.differences] == ["altered", "altered"]


@pytest.mark.parametrize(
    ("text", "other", "same"),
    [
        ("<b>north</b> <i>pier</i>", "<b>north</b><i>pier</i>", False),
        ("Take the<b> last</b> ferry.", "Take the<b>last</b> ferry.", False),
        ("Take the <b>last</b> ferry.", "Take the <b>last</b>ferry.", False),
        ("10\u00a0km", "10 km", False),
        ("<b>north</b>\u00a0<i>pier</i>", "<b>north</b> <i>pier</i>", False),
        ("<b>north</b> <i>pier</i>", "<b>north</b>  <i>pier</i>", True),
        ("<b>north</b><i>pier</i>", "\n  <b>north</b>\n  <i>pier</i>\n", True),
    ],
)
def test_a_space_in_running_text_counts_and_indentation_does_not(text, other, same):
    assert (similarity.compare(f"<p>{text}</p>", f"<p>{other}</p>", "xml").score == 1) == same
