"""The languages that share the tree-sitter reader."""

import pytest

import similarity
from similarity.registry import find_domain
from tests.similarity.domains.test_bad_lines import CHATTER
from tests.support.documents import example_of
from tests.support.meaning import Meaning, both, cut_at, swap

LANGUAGES = ["c", "css", "go", "java", "javascript", "rust", "shell", "typescript"]


class TestC(Meaning):
    domain = "c"
    document = example_of(domain)
    equivalent = {
        "brace on the same line": swap(")\n{", ") {", -1),
        "spaces in a macro": swap("(((i) + 1) % CAPACITY)", "\\\n  (((i)+1)%CAPACITY)"),
        "trailing spaces": swap("\n", " \n", -1),
        "trailing comma": swap("57600}", "57600,\n}"),
        "comment rewrapped": swap("full ring\n * differs", "full\n * ring differs"),
    }
    harmful = {
        "operator": (swap("== r->tail)", "!= r->tail)"), "altered"),
        "macro takes no argument": (swap("NEXT(i)", "NEXT (i)"), "deleted invented"),
        "comment dropped": (swap(" // nothing is waiting", ""), "deleted"),
        "body elided": (swap("    r->slots[r->head] = value;\n", "    /* as before */\n"), "deleted invented"),
        "semicolon lost": (swap("return 0;\n}\n\nint", "return 0\n}\n\nint"), "altered broken"),
    }
    half = cut_at("    if (NEXT(r", "}")


class TestCss(Meaning):
    domain = "css"
    document = example_of(domain)
    equivalent = {
        "minified": both(swap(" {\n  ", "{", -1), swap(";\n}", "}", -1), swap(" > ", ">")),
        "numbers and colours": both(swap("0.50rem", ".5rem"), swap("#1F2A44", "#1f2a44")),
        "quotes": both(swap("'Gill Sans'", '"Gill Sans"'), swap("=vegan", '="vegan"')),
    }
    harmful = {
        "descendant space lost": (swap(".menu .dish", ".menu.dish"), "deleted invented"),
        "space in a string": (swap("V  G", "V G"), "altered"),
        "space in a sum": (swap("100% - 2rem", "100%-2rem"), "altered"),
        "no longer important": (swap(" !important", ""), "altered"),
        "brace lost": (swap("left;\n  }", "left;"), "deleted broken"),
    }
    half = cut_at(".dish:hover")


class TestGo(Meaning):
    domain = "go"
    document = example_of(domain)
    equivalent = {
        "imports sorted": swap('"fmt"\n\t"errors"', '"errors"\n\t"fmt"'),
        "semicolons": swap("Hour   int\n", "Hour int; "),
        "literal on one line": swap('{\n\t"quay": 4.2,\n\t"road": 5.1,\n}', '{"quay": 4.2, "road": 5.1}'),
    }
    harmful = {
        "bound": (swap("i := 1", "i := 2"), "altered"),
        "directive made a comment": (swap("//go:build", "// go:build"), "deleted invented"),
        "raw string indented": (swap("  prints", "    prints"), "altered"),
        "entry dropped": (swap('\t"road": 5.1,\n', ""), "deleted"),
        "brace lost": (swap("\t\t}\n", ""), "deleted broken"),
    }
    half = cut_at("func Highest")


class TestJava(Meaning):
    domain = "java"
    document = example_of(domain)
    equivalent = {
        "indented further": swap("\n", "\n    ", -1),
        "imports sorted": swap("Map;\nimport java.util.HashMap", "HashMap;\nimport java.util.Map"),
        "annotation on the same line": swap("@Override\n   ", "@Override"),
    }
    harmful = {
        "condition": (swap("&& !band", "|| !band"), "altered"),
        "text block": (swap("  Lost bands", "Lost bands"), "deleted invented"),
        "Javadoc made a comment": (swap("/**", "/*"), "altered"),
        "statement dropped": (swap("        holders.remove(number);\n", ""), "deleted"),
        "last brace lost": (swap("    }\n}", "    }"), "deleted broken"),
    }
    half = cut_at("        if (holders.cont", "}}")


class TestJavaScript(Meaning):
    domain = "javascript"
    document = example_of(domain)
    equivalent = {
        "quotes": both(swap("'", '"', -1), swap('"standard"', "standard")),
        "semicolons": both(swap("4500\n", "4500;\n"), swap("395\n", "395;\n")),
        "brackets": both(swap("line =>", "(line) =>"), swap("new Set", "new Set()"), swap("(net >", "((net) >")),
        "numbers": both(swap("0.20", "0.2"), swap(".05", "0.05")),
        "JSX wrapped": swap("You have <b>", '\n  You have{" "}\n  <b>'),
    }
    harmful = {
        "needed brackets": (swap("(1 + RATES.standard)", "1 + RATES.standard"), "altered"),
        "line break after return": (swap("return net", "return\n net"), "altered invented"),
        "space in a template": (swap("of  $", "of $"), "altered"),
        "space in JSX": (swap("</b> items", "</b>items"), "altered"),
        "rest unchanged": (cut_at("export class", "// ... rest unchanged ..."), "deleted invented"),
    }
    half = cut_at("  return net + 395", "}")


class TestRust(Meaning):
    domain = "rust"
    document = example_of(domain)
    equivalent = {
        "names sorted": swap("{self, Display}", "{Display, self}"),
        "arm in braces": swap("time.as_secs() / 60,", "{\n time.as_secs() / 60\n}"),
        "trailing comma": swap("from: u32)", "from: u32,\n)"),
    }
    harmful = {
        "no longer a tuple": (swap("(1300,)", "(1300)"), "altered"),
        "result thrown away": (swap('cold")', 'cold");'), "altered"),
        "attribute dropped": (swap("#[derive(Debug, Clone)]\n", ""), "deleted"),
        "documentation made a comment": (swap("/// The", "// The"), "altered"),
        "brace lost": (swap("(Duration),\n}", "(Duration),"), "deleted broken"),
    }
    half = cut_at("        Stage::Hold(time)", "}}")


class TestShell(Meaning):
    domain = "shell"
    document = example_of(domain)
    equivalent = {
        "then on its own line": swap("; then", "\n  then"),
        "substitution": swap("`date +%F`", "$(date +%F)"),
        "continued line": swap(" && echo", " \\\n    && echo"),
    }
    harmful = {
        "space in an assignment": (swap("KEEP=14", "KEEP= 14"), "altered"),
        "quotes lost": (swap('copy "$folder"', "copy $folder"), "altered"),
        "descriptor made a word": (swap("2>/dev/null", "2 >/dev/null"), "altered"),
        "here-document indented": (swap("  Finished", "Finished"), "deleted invented"),
        "done lost": (swap("done\n", ""), "deleted broken"),
    }
    half = cut_at("\nfor folder")


class TestTypeScript(Meaning):
    domain = "typescript"
    document = example_of(domain)
    equivalent = {
        "no semicolons": swap(";\n", "\n", -1),
        "leading bar": swap("= 'early' |", "=\n  | 'early'\n  |"),
        "double quotes": swap("'", '"', -1),
    }
    harmful = {
        "no longer optional": (swap("prefers?", "prefers"), "altered"),
        "type loosened": (swap("hours: number", "hours: any"), "altered"),
        "modifier dropped": (swap("private readonly", "private"), "deleted invented"),
        "member dropped": (swap("  Senior = 7,\n", ""), "deleted"),
        "brace lost": (swap("Shift;\n}", "Shift;"), "deleted broken"),
    }
    half = cut_at("  const length", "}")


@pytest.mark.parametrize("domain", LANGUAGES)
def test_chatter_takes_no_record_along(domain):
    text = example_of(domain)
    for chatter in (*CHATTER, "```", "A ` tick"):
        result = similarity.compare(text, f"{chatter}\n{text}", domain)
        assert 0.85 < result.score < 1, chatter
        assert result.error or domain == "shell", chatter  # where most words make a valid command


def test_a_change_still_costs_in_a_broken_file():
    text = example_of("go")
    result = similarity.compare(text, "```\n" + text.replace("// Highest returns", "// Lowest finds"), "go")
    assert [each.line for each in result.differences if each.original] == [24]


def test_code_that_is_commented_out_is_lost():
    assert similarity.compare("a();\nb();\nc();\n", "/*\na();\nb();\nc();\n*/\n", "javascript").score == 0


def test_a_comment_that_lost_its_end_does_not_take_the_code_before_the_next():
    text = "/* One.\n*/\nint a;\nint b;\n/* Two. */\nint c;\n"
    result = similarity.compare(text, text.replace("\n*/", "", 1), "c")
    assert "a comment is never closed" in result.error
    assert [each for each in result.differences if each.original and each.kind == "statement"] == []


def test_one_wrong_term_does_not_cost_a_long_statement():
    text = "ok = " + " || ".join(f"isKind{number}(entry)" for number in range(40))
    assert 0.95 < similarity.compare(text, text.replace("isKind7", "isOther"), "javascript").score < 1


def test_valid_code_that_the_grammar_rejects_is_a_seed_and_not_broken():
    text = "BEGIN_DECLS\nextern int f(int a) THROWS NONNULL((1));\nFOR_EACH(a, b) { g(a); }\nint h = 1;\n"
    assert find_domain("c").read({"a.h": text}).errors
    result = similarity.compare(text, text.replace("= 1", "= 2"), "c")
    assert (result.error, len(result.differences)) == (None, 1)


def test_an_error_in_c_is_reported_on_its_own_line():
    text = example_of("c")
    errors = find_domain("c").read({"a.c": text.replace("= value;", "= value")}).errors
    assert [each.line for each in errors] == [23]


def test_tsx_has_a_grammar_of_its_own():
    assert find_domain("typescript").read({"a.tsx": "const a = <p>{b as string}</p>\n"}).errors == []
