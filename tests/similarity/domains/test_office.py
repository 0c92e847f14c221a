"""The three Office domains: what is free, what costs and how it is named, and damaged packages."""

import random
import re
import warnings
from copy import deepcopy

import pytest

import similarity
from similarity import InputError, limits
from similarity.archives import unzip, zipped
from similarity.audit import audit
from similarity.describe import as_data
from similarity.readable import readable_text
from similarity.registry import find_domain
from tests.support.documents import library
from tests.support.office import SEEDS, saved
from tests.support.samples import sample

DATA = {domain: path.read_bytes() for domain, path in SEEDS.items()}
BODY, SHEET, SLIDE = "word/document.xml", "xl/worksheets/sheet1.xml", "ppt/slides/slide2.xml"
MAIN = {"docx": BODY, "xlsx": SHEET, "pptx": SLIDE}
EVERY_FILE = [
    *(pytest.param(domain, [path], id=path.name) for domain, path in SEEDS.items()),
    *(each for each in library() if each.values[0] in SEEDS),
]


def with_part(domain, name, change):
    parts = unzip(DATA[domain]).parts
    changed = change(parts[name].decode())
    assert changed != parts[name].decode()
    return zipped({**parts, name: changed.encode()})


def swapped(domain, name, pattern, new, count=1):
    return with_part(domain, name, lambda xml: re.sub(pattern, new, xml, count=count, flags=re.DOTALL))


def without_part(domain, name):
    return zipped({other: data for other, data in unzip(DATA[domain]).parts.items() if other != name})


def scored(domain, candidate):
    return similarity.compare(DATA[domain], candidate, domain)


def named(result):
    return [(each["change"], each["kind"], each["label"]) for each in map(as_data, result.differences)]


@pytest.mark.parametrize(("domain", "paths"), EVERY_FILE)
def test_a_file_passes_the_audit_and_equals_itself_rezipped_and_saved_again(domain, paths):
    data = paths[0].read_bytes()
    report = audit(find_domain(domain), {"file": data}, sample=3)
    assert (report.findings, report.passed) == ([], True)
    assert similarity.compare(data, zipped(unzip(data).parts, compress=False), domain).score == 1
    if domain != "xlsx" or data == DATA[domain]:
        assert named(similarity.compare(data, saved(domain, data), domain)) == []


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("acquisition-financials", {"chart format", "opaque"}),
        ("build-request", {"validation", "cell format", "opaque"}),
        ("dashboard", {"sparklines", "chart format", "chart frame format", "picture format", "cell format", "opaque"}),
        ("examples", {"name", "cell format", "comment box", "comment format", "chart format", "chart frame format"}),
        ("policy-template", {"comment", "comment box", "comment format", "cell format"}),
        ("table-formulas", {"cell", "table", "opaque"}),
        ("threaded-comments", {"threaded comment", "comment box", "comment format"}),
    ],
)
def test_a_plain_save_by_openpyxl_shows_what_it_drops(name, dropped):
    data = sample(f"library/xlsx/{name}.xlsx").read_bytes()
    with warnings.catch_warnings(action="ignore"):
        result = similarity.compare(data, saved("xlsx", data), "xlsx")
    assert {each.kind for each in result.differences if each.change != "invented"} == dropped
    # It also fixes the height of rows that had been fitting their content.
    assert {each.kind for each in result.differences if each.change == "invented"} <= {"row"}


def frozen(book):
    book["Orders"]["H7"] = 777


def unvalidated(book):
    book["Orders"].data_validations.dataValidation.clear()


def retyped(book):
    book["Orders"]["A2"] = 4186


def reformatted(book):
    book["Summary"]["D4"].number_format = "0%"


def without_notes(deck):
    deck.slides[1].notes_slide.notes_text_frame.clear()


def nudged(deck):
    deck.slides[3].shapes[1].left += 100_000


BREAKDOWNS, SCOPE = "under the heading “Response to breakdowns”", "under the heading “Scope of the work”"
COSTS = {
    "formula made a value": (lambda: saved("xlsx", DATA["xlsx"], frozen), ("altered", "cell", "Orders!H7")),
    "text made a number": (lambda: saved("xlsx", DATA["xlsx"], retyped), ("altered", "cell", "Orders!A2")),
    "number format": (lambda: saved("xlsx", DATA["xlsx"], reformatted), ("altered", "cell format", "Summary!D4")),
    "lost validation": (lambda: saved("xlsx", DATA["xlsx"], unvalidated), ("deleted", "validation", "Orders!D2:D17")),
    "lost chart": (
        lambda: saved("xlsx", DATA["xlsx"], lambda book: book["Summary"]._charts.clear()),
        ("deleted", "chart", "Summary!F2, chart “Net sales by region”"),
    ),
    "lost footnote": (
        lambda: swapped("docx", BODY, r'<w:footnoteReference w:id="1"/>', ""),
        ("deleted", "footnote", f"footnote 1, {SCOPE}"),
    ),
    "accepted change": (
        lambda: swapped("docx", BODY, r"<w:del .*?</w:del><w:ins [^>]*>(.*?)</w:ins>", r"\1"),
        ("deleted", "tracked deletion", BREAKDOWNS),
    ),
    "link elsewhere": (
        lambda: swapped("docx", "word/_rels/document.xml.rels", "safety-manual", "home"),
        ("altered", "link", "under the heading “Health, safety and the environment”"),
    ),
    "frozen field": (
        lambda: swapped("docx", "word/footer1.xml", r"<w:fldSimple[^>]*>(.*?)</w:fldSimple>", r"\1"),
        ("deleted", "field", "the footer"),
    ),
    "lost emphasis": (
        lambda: swapped("docx", BODY, r'<w:rStyle w:val="Emphasis"/>', ""),
        ("deleted", "formatted text", "under the heading “Charges and payment”"),
    ),
    "lost notes": (
        lambda: saved("pptx", DATA["pptx"], without_notes),
        ("deleted", "sentence", "notes of slide 2 “Why we ran a trial”"),
    ),
    "moved shape": (
        lambda: saved("pptx", DATA["pptx"], nudged),
        ("altered", "chart frame", "slide 4 “Weekly visits, before and during”"),
    ),
}


@pytest.mark.parametrize("damage", COSTS)
def test_damage_costs_little_and_is_named_in_the_user_s_terms(damage):
    make, expected = COSTS[damage]
    domain = next(name for name, part in MAIN.items() if part in unzip(make()).parts)
    result = scored(domain, make())
    assert expected in named(result)
    assert 0.9 < result.score < 1
    assert result.error is None


def test_slides_that_swap_places_are_only_moved():
    def swap(deck):
        deck.slides._sldIdLst.insert(1, deck.slides._sldIdLst[2])

    assert {change for change, *_ in named(scored("pptx", saved("pptx", DATA["pptx"], swap)))} == {"moved"}


def test_a_renamed_sheet_costs_its_name_and_not_its_cells():
    result = scored("xlsx", swapped("xlsx", "xl/workbook.xml", 'name="Price list"', 'name="Tariff"'))
    assert named(result) == [("altered", "sheet", "sheet Price list")]


def test_many_cells_do_not_drown_a_validation():
    def grown(book):
        for row in range(2000):
            book["Orders"].append([row, "more"])

    large = saved("xlsx", DATA["xlsx"], grown)
    assert similarity.compare(large, saved("xlsx", large, unvalidated), "xlsx").score < 0.99


def every_part(domain, pattern, new):
    parts = unzip(DATA[domain]).parts
    changed = {name: re.sub(pattern, new, data) if name.endswith(".xml") else data for name, data in parts.items()}
    assert changed != parts
    return zipped(changed)


def cut_into_letters(document):
    for run in [run for paragraph in document.paragraphs[1:3] for run in paragraph.runs]:
        for letter in run.text:
            run._r.addprevious(copy := deepcopy(run._r))
            copy.text = letter
        run._r.getparent().remove(run._r)


FREE = {
    "runs of one letter": ("docx", lambda: saved("docx", DATA["docx"], cut_into_letters)),
    "ids of notes and changes": ("docx", lambda: every_part("docx", rb'w:id="(?=\d)', b'w:id="7')),
    "ids of styles": ("docx", lambda: every_part("docx", rb'"Heading1"', b'"Titre1"')),
    "ids of shapes": ("pptx", lambda: every_part("pptx", rb'<p:cNvPr id="', b'<p:cNvPr id="9')),
    "results of formulas": ("xlsx", lambda: swapped("xlsx", SHEET, r"</f><v ?(/>|></v>)", "</f><v>12</v>", 0)),
    "needless quotes": ("xlsx", lambda: every_part("xlsx", rb"Orders!", b"'Orders'!")),
    "an inline string": (
        "xlsx",
        lambda: swapped("xlsx", SHEET, r'(<c r="A1"[^>]*) t="\w+">.*?</c>', r'\1 t="str"><v>Order</v></c>'),
    ),
    "a shared formula": (
        "xlsx",
        lambda: with_part(
            "xlsx",
            "xl/worksheets/sheet3.xml",
            lambda xml: xml.replace("<f>C4/", '<f t="shared" si="0" ref="D4:D5">C4/').replace(
                "<f>C5/$C$7</f>", '<f t="shared" si="0"/>'
            ),
        ),
    ),
    "an empty notes page": (
        "pptx",
        lambda: saved("pptx", DATA["pptx"], lambda deck: [slide.notes_slide for slide in deck.slides]),
    ),
}


@pytest.mark.parametrize("spelling", FREE)
def test_spelling_is_free(spelling):
    domain, make = FREE[spelling]
    assert named(scored(domain, make())) == []


@pytest.mark.parametrize("domain", MAIN)
def test_a_part_that_is_cut_off_loses_what_was_cut(domain):
    scores = []
    for share in (0.9, 0.5, 0.2):
        result = scored(domain, with_part(domain, MAIN[domain], lambda xml, share=share: xml[: int(share * len(xml))]))
        assert f"{MAIN[domain]} is not well-formed XML" in result.error
        scores.append(result.score)
    assert 1 > scores[0] > scores[1] > scores[2] > 0
    assert scores[0] > 0.7


@pytest.mark.parametrize("domain", MAIN)
@pytest.mark.parametrize(
    ("pattern", "new"), [("</[^>]*>", ""), ("</[^>]*>", "{0}{0}"), (r"<\w[^>]*[^/]>", ""), ('"(?=/?>)', "")]
)
def test_one_tag_too_many_or_too_few_costs_only_what_it_touches(domain, pattern, new):
    xml = unzip(DATA[domain]).parts[MAIN[domain]].decode()
    for found in random.Random(0).sample(list(re.finditer(pattern, xml))[1:], 3):
        damaged = xml[: found.start()] + new.format(found[0]) + xml[found.end() :]
        assert 0.95 < scored(domain, with_part(domain, MAIN[domain], lambda _, damaged=damaged: damaged)).score < 1


@pytest.mark.parametrize(
    ("domain", "make", "error"),
    [
        ("docx", lambda: without_part("docx", "word/footnotes.xml"), "the part word/footnotes.xml is missing"),
        ("pptx", lambda: without_part("pptx", SLIDE), f"the part {SLIDE} is missing"),
        ("xlsx", lambda: DATA["xlsx"][:-200], "the zip archive is cut short"),
        ("docx", lambda: swapped("docx", BODY, "Pier Road", "Pier & Road"), "not well-formed"),
        ("docx", lambda: swapped("docx", BODY, "Pier Road", "&#xD83D;&#xDEA2;\x0b"), "not well-formed"),
        ("docx", lambda: swapped("docx", BODY, "<w:p>", '<w:p w99:id="1"><w99:mark/>'), "not well-formed"),
        ("docx", lambda: swapped("docx", BODY, 'mc:Ignorable="', 'mc:Ignorable="w99 '), "undeclared prefix 'w99'"),
        ("docx", lambda: swapped("docx", BODY, 'hyperlink r:id="', 'hyperlink r:id="x'), "does not exist"),
    ],
)
def test_a_damaged_package_is_broken_and_keeps_the_rest(domain, make, error):
    result = scored(domain, make())
    assert error in result.error
    assert 0.85 < result.score < 1


def test_no_entity_is_resolved(tmp_path):
    (tmp_path / "other.txt").write_text("not part of the document")
    doctype = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    data = swapped("docx", "word/header1.xml", r"(<w:hdr.*)Draft", doctype + r"\1&e;")
    assert "has a DOCTYPE" in scored("docx", data).error
    assert "not part of" not in readable_text(data)


def test_a_package_past_the_limit_is_refused_as_a_seed_and_scores_nothing_as_a_candidate(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNZIPPED_SIZE", 1_000_000)
    large = zipped(unzip(DATA["xlsx"]).parts | {"padding": bytes(1_000_000)})
    assert (scored("xlsx", large).score, scored("xlsx", large).error[:28]) == (0, "it unzips to more than 1 MB,")
    with pytest.raises(InputError, match="unzips to more than 1 MB"):
        similarity.compare(large, large, "xlsx")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"\xd0\xcf\x11\xe0\0", "has a password"),
        (b"Dear all,", "not a zip archive"),
        (DATA["xlsx"], "an Excel workbook"),
    ],
    ids=["locked", "text", "workbook"],
)
def test_a_file_that_is_no_word_document_is_told_what_it_is(cli, tmp_path, data, said):
    (tmp_path / "a.docx").write_bytes(data)
    assert said in " ".join(cli.refused("score", "a.docx", "a.docx").split())


@pytest.mark.parametrize("domain", DATA)
def test_no_damage_crashes_the_parser(domain):
    parts, chooser = unzip(DATA[domain]).parts, random.Random(domain)
    noise = [b"", b"<", b"&", b'"', b"\xff", b"<a>" * 300, b"-1", b"9" * 5000, b"nan", b"</x>", b"<y:z a='1' a='2'>"]
    names = [name for name in parts if len(parts[name]) < 100_000 and "Layout" not in name]
    for _ in range(60):
        data = parts[name := chooser.choice([MAIN[domain], chooser.choice(names)])]
        start, end = chooser.choice([found.span(1) for found in re.finditer(rb'(?=["<>]([^"<>]*))', data)] or [(0, 0)])
        end = chooser.choice([end, end, start, end + 200])
        candidate = zipped(parts | {name: data[:start] + chooser.choice(noise) + data[end:]})
        result = scored(domain, candidate)
        assert sum(result.losses.values()) == pytest.approx(1 - result.score)
        assert readable_text(candidate) or result.score < 0.5


@pytest.mark.parametrize(
    ("domain", "excerpts"),
    [
        (
            "docx",
            [
                "\n# Scope of the work\n",
                "\n[table]\n| Ship | Built | Length (m) | Passengers | Cars | Next survey |\n",
                "\n- an overhaul of each main engine after every 12,000 running hours;\n[footnote] Running hours",
                "\n[tracked deletion] force 8\n[tracked insertion] force 9\n",
            ],
        ),
        ("xlsx", ["# Sheet Orders\n[list] A1:H17\nA1: Order\n", "\nB2: 2031-03-03\n", "\nD4: =C4/$C$7\n"]),
        (
            "pptx",
            ["\n# Slide 2: Why we ran a trial\n- Visits fell", "\n  - Only Marlow Cross", "\n[notes] Stress that"],
        ),
    ],
)
def test_readable_text_has_the_paragraphs_cells_and_slides(domain, excerpts):
    assert [each for each in excerpts if each not in readable_text(DATA[domain])] == []


def test_readable_text_tells_a_typed_dash_from_a_list_and_gives_the_size_of_other_files():
    typed = saved("docx", DATA["docx"], lambda document: document.add_paragraph("- by hand"))
    assert "\n\\- by hand\n" in readable_text(typed)
    assert (readable_text(b"\x89PNG\0"), readable_text("as it is")) == ("[binary file] 5 bytes\n", "as it is")


def test_score_and_audit_take_office_files_and_a_metric_reads_their_text(cli, tmp_path):
    (tmp_path / "after.xlsx").write_bytes(saved("xlsx", DATA["xlsx"], frozen))
    assert "Orders!H7" in cli("score", SEEDS["xlsx"], "after.xlsx").out
    assert (
        95 < cli("score", SEEDS["xlsx"], "after.xlsx", "--metric", "chrf", "--json").json["metrics"][0]["value"] < 100
    )
    assert cli("audit", SEEDS["xlsx"], "--sample", 5, "--json").json["passed"]


def test_the_audit_excuses_the_title_that_a_writer_gives_by_default():
    data = swapped("pptx", "docProps/core.xml", "(?=<dc:creator>)", "<dc:title>PowerPoint Presentation</dc:title>")
    assert scored("pptx", data).score == 1
    core = f"docProps/core.xml\n{unzip(data).parts['docProps/core.xml'].decode()}"
    excused = [core[start:end] for each in find_domain("pptx").ignores for start, end in each.spans(core)]
    assert "PowerPoint Presentation" in excused
