"""LilyPond's tokens, with Scheme expressions whole and in one spelling."""

from similarity import Record
from similarity.domains.code._tokens import STRING, Lexer, Token, nest, without_comments


def _scheme_list(depth: int) -> str:
    inner = f"|{_scheme_list(depth - 1)}" if depth else ""
    return rf'\((?:#\\.|[^()";#]++|#|;[^\n]*+|{STRING}{inner})*+\)?'


LEXER = Lexer(
    special={
        "scheme": rf"""[#$]['`#]?(?:{_scheme_list(24)}|{STRING}|\{{.*?(?:#\}}|\Z)|[^\s(){{}}"]*+)""",
        "command": r"\\(?:[^\W\d_]++(?:[-_][^\W\d_]++)*+|\S)",
    },
    comment=r"%\{.*?(?:%\}|\Z)|%[^\n]*",
    string=STRING,
    number=r"[0-9]++(?:/[0-9]++|\.*+)(?: ?\* ?[0-9]++(?:/[0-9]++)?)*+",
    word=r"[^\W\d_]++(?:[-_.][^\W\d_]++)*+",
    symbol=r"<<|>>|[-^_][>.^+!_-]|[',]++",
)
_SCHEME = Lexer(string=STRING, number="", word=r'[^\s()"]+')
_BRACKETS = {"{": "}", "<<": ">>", "<": ">"}


def read_tokens(text: str) -> tuple[list[Token], list[Record]]:
    """The music, with its brackets paired, and the comments."""
    code, comments = without_comments(LEXER.tokens(text))
    return nest(map(_canonical, code), _BRACKETS), comments


def _canonical(token: Token) -> Token:
    if token.kind == "scheme":
        text = " ".join(each.text for each in _SCHEME.tokens(token.text))
        return token._replace(text=text.replace("( ", "(").replace(" )", ")") if '"' not in text else text)
    return token._replace(text=token.text.replace(" ", "")) if token.kind == "number" else token
