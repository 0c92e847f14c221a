"""In the lenient domains, a syntax error is reported, and one bad line costs about that line."""

import pytest

import similarity
from similarity.registry import find_domain
from tests.support.documents import bundled, load, real, seed_of, with_placeholder
from tests.support.meaning import swap

TOKENISED = [
    "audiosyn",
    "chess",
    "dbschema",
    "fonteng",
    "graphviz",
    "infra",
    "malware",
    "mathlean",
    "musicsheet",
    "quantum",
]
CHATTER = ["Here's the file:", 'It is on a 5" disk', "A note (see below", "Use { here", "See src/*.c", "It's <b>so"]
# Notes and shell sessions follow this journal's transactions, and Ledger would reject them too.
MALFORMED_SAMPLES = {"trip-expenses.ledger"}


def test_no_seed_or_real_file_has_a_syntax_error():
    for domain, paths in (each.values for each in (*bundled(), *real())):
        parser = find_domain(domain)
        if paths[0].name not in MALFORMED_SAMPLES and not parser.together:
            for name, text in load(paths).items():
                assert [each.message for each in parser.read({name: text}).errors] == [], name


@pytest.mark.parametrize("domain", TOKENISED)
def test_chatter_takes_no_record_along(domain):
    text = seed_of(domain)
    middle = text.index("\n\n", len(text) // 2) + 1
    for chatter in CHATTER:
        for place in (0, middle):
            candidate = f"{text[:place]}{chatter}\n{text[place:]}"
            assert 0.93 < similarity.compare(text, candidate, domain).score < 1, (chatter, place)


def test_two_apostrophes_in_chatter_do_not_make_a_string():
    text = seed_of("dbschema")
    result = similarity.compare(text, f"Here's the schema:\n{text}\nThat's all of it.\n", "dbschema")
    assert {each.change for each in result.differences} == {"invented"}


@pytest.mark.parametrize(
    ("domain", "file", "lost", "error"),
    [
        ("audiosyn", "*", "endin\n", "an instrument or opcode is never closed"),
        ("audiosyn", "*", "<CsInstruments>\n", "</CsInstruments> closes nothing"),
        ("audiosyn", "*", "<CsScore>\n", "</CsScore> closes nothing"),
        ("calendar", "*", "END:VEVENT\n", "BEGIN:VEVENT is never closed"),
        ("calendar", "*", "END:VCALENDAR\n", "BEGIN:VCALENDAR is never closed"),
        ("chess", "*", "}", "is never closed"),
        ("circuit", "*", ".ends", ".subckt is never closed"),
        ("dbschema", "*", "$$", "a dollar quote is never closed"),
        ("edifact", "*", "UNZ", "UNB is never closed"),
        ("fonteng", "*", "} ccmp;\n", "{ is never closed"),
        ("fonteng", "*", ";", "a statement that ends with a semicolon"),
        ("genealogy", "*", "0 TRLR", "only one of HEAD and TRLR"),
        ("graphviz", "*", "\n}", "{ is never closed"),
        ("hamradio", "*", "<EOR>", "a contact is never closed"),
        ("infra", "*", "\n}", "{ is never closed"),
        ("infra", "*", "\n  }", "{ is never closed"),
        ("latex", "*.tex", "\\end{document}", "\\begin{document} is never closed"),
        ("latex", "*.tex", "\\end{tabular}", "\\begin{tabular} is never closed"),
        ("latex", "*.tex", "}", "{ is never closed"),
        ("latex", "*.tex", "$", "$ is never closed"),
        ("latex", "*.bib", "\n}", "an entry is never closed"),
        ("makefile", "*", "\nendif", "a conditional is never closed"),
        ("malware", "*", "\n}", "{ is never closed"),
        ("mathlean", "*", "⟩", "⟨ is never closed"),
        ("molecule", "*", "M  END\n", "no M  END"),
        ("molecule", "*", "$$$$\n", "not followed by $$$$"),
        ("musicsheet", "*", "\n}", "{ is never closed"),
        ("quantum", "*", "\n}", "{ is never closed"),
    ],
)
def test_a_lost_mark_is_reported_and_costs_little(domain, file, lost, error):
    text = seed_of(domain, file)
    result = similarity.compare(text, swap(lost, "")(text), domain)
    assert error in result.error
    assert 0.9 < result.score < 1


@pytest.mark.parametrize(
    ("domain", "before", "lost", "after"),
    [
        ("crystal", "data_a\n_one\n;\nwords\n", ";\n", "_two 2\n_three\n;\nmore\n;\n_last 9\n"),
        (
            "dbschema",
            "CREATE TRIGGER a AFTER DELETE ON b BEGIN\n  SELECT 1;\n",
            "END;\n",
            "CREATE TRIGGER c BEGIN END;",
        ),
        ("dbschema", "/* One.\n", "*/\n", "CREATE TABLE a (b int);\n/* Two. */\nCREATE TABLE c (d int);\n"),
        ("docker", "FROM a\nRUN <<EOF\n", "EOF\n", "USER b\nWORKDIR /c\n"),
        ("infra", "a = <<EOT\n", "EOT\n", "b = 1\nc = 2\n"),
        ("latex", "\\begin{verbatim}\n", "\\end{verbatim}\n", "\\section{Tides}\n\\section{Weirs}\n"),
        ("makefile", "define A\n", "endef\n", "B = 1\nall: b\n"),
        ("mathlean", "/- One.\n", "-/\n", "def a := 1\ndef b := 2\n"),
    ],
)
def test_what_follows_an_unclosed_block_survives(domain, before, lost, after):
    result = similarity.compare(before + lost + after, before + after, domain)
    assert "never closed" in result.error
    first_after = (before + lost).count("\n") + 1
    assert [each for each in result.differences if each.original and (each.line or 0) >= first_after] == []


@pytest.mark.parametrize(
    ("domain", "text"),
    [
        ("chess", '[Event "a"]\n\n1. e4 +- d5 2. exd6 e.p. { two\nlines } *\n'),
        ("dbschema", "INSERT INTO a VALUES ('two\nlines', 'C:\\', E'it\\'s');\nMERGE INTO a USING b ON c;\n"),
        ("dbschema", "CREATE FUNCTION f() RETURNS int AS $$\nreturn 1  # it's (so\n$$ LANGUAGE plpython3u;\n"),
        ("fonteng", "feature kern {\nignore\npos a' b;\nsub a'\nlookup L b;\n} kern;\n"),
        ("genealogy", "0 @I1@ INDI\n1 NAME Ann /Lee/\n"),
        ("infra", 'a = "${join(\n  "-",\n  b\n)}"\nc = <<END-OF-C\n{\nEND-OF-C\n'),
        ("latex", "\\newenvironment{a}{\\begin{b}}{\\end{b}}\n\\verb|{| \\$5 \\{ % }\n\\\\[2pt] a\n"),
        ("makefile", "$(eval $(call a,b))\nLEFT := (\nall:\n\techo (\n"),
        ("musicsheet", "\\markup { a > b }\n{ c4-> <c e>\\< d\\! }\n"),
        ("obj3d", "v 0 0 0\nvp 0.5\ncstype bezier\n"),
        ("quantum", "const int\n  n = 2;\nctrl @ x\n  a, b;\nc = measure\n  q;\nrz(1)\n  q[0];\n"),
    ],
)
def test_unusual_but_valid_text_has_no_error(domain, text):
    assert [each.message for each in find_domain(domain).read({"file": text}).errors] == []


def test_a_graph_without_its_first_line_keeps_its_nodes_and_edges():
    body = "  a -> b;\n  b -> c;\n}\n"
    result = similarity.compare("digraph {\n" + body, body, "graphviz")
    assert result.error
    assert [each.kind for each in result.differences if each.original] == ["graph"]


def test_a_molecule_without_its_counts_line_keeps_its_atoms():
    text = seed_of("molecule")
    counts = text.split("\n")[3]
    result = similarity.compare(text, swap(counts + "\n", "")(text), "molecule")
    assert "no counts line" in result.error
    assert result.score > 0.95


def test_a_comment_block_without_its_end_does_not_hide_the_journal():
    text = seed_of("accounting", "*.journal")
    [difference] = similarity.compare(text, swap("end comment\n", "")(text), "accounting").differences
    assert difference.kind == "comment"


def test_a_lost_semicolon_spares_the_next_gate():
    circuit = "qreg q[2];\nh q[0];\ncx q[0], q[1];\n"
    result = similarity.compare(circuit, circuit.replace("[0];", "[0]"), "quantum")
    assert "semicolon" in result.error
    assert [each.line for each in result.differences if each.original] == [2]


@pytest.mark.parametrize(
    ("domain", "file", "lost"),
    [
        ("accounting", "2024-q3.journal", "alias giro="),
        ("crystal", "olivine.cif", "_geom_bond_atom_site_label_2"),
        ("dns", "observatory.zone", "$ORIGIN"),
        ("fonteng", "features.fea", "feature locl"),
        ("graphviz", "treatment.dot", "node [shape=box"),
        ("markdown", "runbook.md", "```sh"),
        ("markdown", "runbook.md", "coldwatch silence ult-1"),
        ("markdown", "runbook.md", "```toml"),
        ("recipe", "sunday-pierogi/recipe.md", "## Method"),
        ("starcatalog", "variables.xml", '<FIELD name="HHV"'),
        ("vector", "site-plan.svg", "<svg "),
        ("yaml", "compose.yaml", "services:"),
    ],
)
def test_a_lost_line_that_governs_others_is_no_cliff(domain, file, lost):
    text = seed_of(domain, file)
    line = text.count("\n", 0, text.index(lost)) + 1
    for first in range(max(line - 2, 1), line + 1):
        assert 0.6 <= similarity.compare({file: text}, {file: with_placeholder(text, first)}, domain).score < 1
