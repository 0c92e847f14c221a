import pytest

from similarity.domains.code._brackets import nest
from similarity.domains.code._tokens import C_COMMENT, Lexer, flatten, spell, split, without_comments

C = Lexer(comment=C_COMMENT, symbol="==")


def test_tokens_have_their_kind_and_line():
    tokens = C.tokens('a == "// b"\n/* c\nd */ 1.5e3 2x')
    assert [(each.kind, each.text, each.line) for each in tokens] == [
        ("word", "a", 1),
        ("symbol", "==", 1),
        ("string", '"// b"', 1),
        ("comment", "/* c\nd */", 2),
        ("number", "1.5e3", 3),
        ("word", "2x", 3),
    ]


def test_a_block_comment_equals_its_lines():
    block, lines = (without_comments(C.tokens(text))[1] for text in ("/* one\n two */", "// one\n//\n//two"))
    assert [each.fields for each in block] == [each.fields for each in lines] == [{"text": "one"}, {"text": "two"}]


def test_comments_can_nest():
    tokens = Lexer(nested=("/-", "-/")).tokens("/- a /- b -/ c -/ d")
    assert [each.text for each in tokens] == ["/- a /- b -/ c -/", "d"]


def test_a_special_pattern_may_refer_to_its_own_groups():
    lexer = Lexer(special={"heredoc": r"<<(?P<tag>\w+)\n.*?(?:^(?P=tag)$|\Z)"}, newlines=True)
    assert [each.kind for each in lexer.tokens("<<END\n{\nEND\nx")] == ["heredoc", "newline", "word"]


def test_separators_inside_brackets_do_not_split():
    assert [spell(each) for each in split(nest(C.tokens("f(a;b);;  g [ 1 ,2 ]")), ";")] == ["f (a; b)", "g [1, 2]"]


@pytest.mark.parametrize("text", ["a { b ( c } d", "a ) b", "{ [ (", '{ "open'])
def test_unbalanced_brackets_lose_nothing(text):
    tokens = C.tokens(text)
    assert list(flatten(nest(tokens))) == tokens


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="levels deep"):
        nest(C.tokens("(" * 101))
