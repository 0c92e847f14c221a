"""LilyPond's tokens, with Scheme expressions whole and in one spelling."""

from similarity import Record
from similarity.domains.code._brackets import nest, syntax_errors
from similarity.domains.code._tokens import STRING, UNCLOSED, Lexer, Token, without_comments

_SCHEME_STRING = STRING.replace(UNCLOSED, "")


def _open_list(depth: int) -> str:
    """A Scheme list without its closing bracket."""
    inner = rf"|{_open_list(depth - 1)}\)?" if depth else ""
    return rf'\((?:#\\.|[^()";#]++|#|;[^\n]*+|{_SCHEME_STRING}{inner})*+'


LEXER = Lexer(
    special={
        "scheme": rf"[#$]['`#]?(?:{_open_list(24)}(?:\)|{UNCLOSED})|{STRING}|\{{.*?(?:#\}}|\Z{UNCLOSED})"
        r'|[^\s(){}"]*+)',
        "command": r"\\(?:[^\W\d_]++(?:[-_][^\W\d_]++)*+|\S)",
    },
    comment=rf"%\{{.*?(?:%\}}|\Z{UNCLOSED})|%[^\n]*",
    string=STRING,
    number=r"[0-9]++(?:/[0-9]++|\.*+)(?: ?\* ?[0-9]++(?:/[0-9]++)?)*+",
    word=r"[^\W\d_]++(?:[-_.][^\W\d_]++)*+",
    symbol=r"<<|>>|[-^_][>.^+!_-]|[',]++",
)
_SCHEME = Lexer(string=STRING, number="", word=r'[^\s()"]+')
_BLOCKS = {"{": "}", "<<": ">>"}
_CHORDS = {"<": ">"}  # in markup these are text, and need not balance


def read_tokens(text: str) -> tuple[list[Token], list[Record]]:
    """The music, with its brackets paired, and the records of its comments and errors."""
    code, comments = without_comments(LEXER.tokens(text))
    for token in code:
        if token.kind == "scheme":
            token.text = _respelt_scheme(token.text)
        elif token.kind == "number":
            token.text = token.text.replace(" ", "")
    tokens = nest(code, _BLOCKS | _CHORDS)
    return tokens, [*comments, *syntax_errors(tokens, _BLOCKS)]


def _respelt_scheme(code: str) -> str:
    text = " ".join(each.text for each in _SCHEME.tokens(code))
    return text if '"' in text else text.replace("( ", "(").replace(" )", ")")
