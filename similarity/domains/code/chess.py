"""Chess games in Portable Game Notation. Moves are read, not played."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from similarity import Ignored, Record, domain
from similarity.domains._errors import closes_nothing, never_closed, rejected
from similarity.domains._values import quantity
from similarity.domains.code._tokens import UNCLOSED, Lexer, Token, comment_text, unclosed_error
from similarity.limits import check_depth

_SAN = r"(?P<piece>[KQRBN]?[a-h]?[1-8]?)(?P<to>x?[a-h][1-8])(?:=?(?P<promotion>[QRBN]))?"
_LEXER = Lexer(
    special={
        "tag": r'\[[ \t]*+\w++[ \t]*+"(?:[^"\\\n]|\\[^\n])*+"[ \t]*+\]',
        "result": r"(?:1-0|0-1|1/2-1/2|½-½|\*)(?![\w-])",
        "move": rf"(?:{_SAN}|[O0]-[O0](?:-[O0])?|--)[+#]?(?![\w-])",
        "glyph": r"\$[0-9]++|[!?]{1,2}",
    },
    # An unclosed comment stops at the next game.
    comment=rf'\{{(?:(?!\n\[Event ")[^}}])*+(?:\}}|{UNCLOSED})|;[^\n]*|^%[^\n]*',
    string="",
    number=r"[0-9]{1,4}(?![\w-])[ .]*+",
    word=r"[^\s(){]+",
)
_MOVE = re.compile(rf"{_SAN}(?P<check>[+#]?)")
_TAG = re.compile(r'\[\s*(\w+)\s*"(.*)"\s*\]')
_COMMAND = re.compile(r"\[%(\w++)\s++([^\[\]]*+)\]")
_FEN_TURN = re.compile(r" ([wb]) \S+ \S+ [0-9]+ ([0-9]{1,4})$")
# Programs write signs of their own among the moves, such as +- and e.p., but no words.
_NO_MOVETEXT = re.compile(r"[^\W\d_]{3}|[\[\]`}]")
# What the standard has programs write for a required tag that they do not know.
_UNKNOWN = dict.fromkeys(("Event", "Site", "Round", "White", "Black"), "?") | {"Date": "????.??.??"}
_GLYPHS = {"!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6"}


@dataclass
class _Game:
    ply: int = 0
    """How many half-moves come before the next."""
    resume: list[int] = field(default_factory=list)
    """For each open variation, the ply at which the line around it goes on."""

    def turn(self, back: int = 0) -> dict[str, object]:
        number, black = divmod(self.ply - back, 2)
        depth = f" in a variation, depth {len(self.resume)}" if self.resume else ""
        return {"turn": f"{number + 1}{'...' if black else '.'}{depth}"}


@domain(
    "chess",
    version="2",
    extensions=[".pgn"],
    ordered=True,
    order="counts, except among a game's tags",
    free=[_LEXER.spacing],
    ignores=[
        Ignored(
            "unknown tag value",
            "|".join(rf'^\[{name} "{re.escape(value)}"\]' for name, value in _UNKNOWN.items()),
            "it says no more than a missing tag",
        )
    ],
)
def parse(text: str) -> Iterator[Record]:
    """For every game: tags; moves, in variations too; glyphs; clock and engine annotations; comments; the result."""
    for tokens in _games(_LEXER.tokens(text)):
        yield from _game_records(tokens)


def _games(tokens: list[Token]) -> Iterator[list[Token]]:
    game: list[Token] = []
    has_moves = False
    for token in tokens:
        if has_moves and token.kind == "tag":
            yield game
            game, has_moves = [], False
        game.append(token)
        has_moves |= token.kind == "move"
        if token.kind == "result":
            yield game
            game, has_moves = [], False
    if game:
        yield game


def _game_records(tokens: list[Token]) -> Iterator[Record]:
    game, unclosed = _Game(), _unclosed_variations(tokens)
    for at, token in enumerate(tokens):
        if token.kind == "number" and at + 1 < len(tokens) and tokens[at + 1].kind in ("move", "comment"):
            # Going by the written number lets a lost move cost one move, not the rest of the game.
            game.ply = 2 * int(token.text.rstrip(" .")) - 2 + (token.text.count(".") > 1)
        elif at in unclosed:
            yield never_closed("a variation", token.line)
        elif token.text == "(":
            game.resume.append(game.ply)
            game.ply -= 1
        elif token.text == ")" and game.resume:
            game.ply = game.resume.pop()
        elif token.text == ")":
            yield closes_nothing(")", token.line)
        elif token.kind == "move":
            yield Record("move", game.turn() | _move(token.text), line=token.line)
            game.ply += 1
        else:
            yield from _records(token, game)
    if tokens[-1].kind != "result" and any(token.kind in ("tag", "move") for token in tokens):
        yield Record.error("a game does not end with its result", tokens[-1].line)


def _unclosed_variations(tokens: list[Token]) -> set[int]:
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token.text == "(":
            opened.append(at)
            check_depth(len(opened))
        elif token.text == ")":
            del opened[-1:]
    return set(opened)


def _records(token: Token, game: _Game) -> Iterator[Record]:
    if token.kind == "tag" and (tag := _TAG.fullmatch(token.text)):
        if tag[1] == "FEN" and (turn := _FEN_TURN.search(tag[2])):
            game.ply = 2 * int(turn[2]) - 2 + (turn[1] == "b")
        if _UNKNOWN.get(tag[1]) != tag[2]:
            yield Record("tag", {tag[1]: tag[2]}, tag[1], line=token.line, tie="tags")
    elif token.kind == "result":
        yield Record("result", {"result": token.text.replace("½", "1/2")}, "result", line=token.line)
    elif token.kind == "glyph":
        fields = {**game.turn(back=1), "glyph": _GLYPHS.get(token.text, token.text)}
        yield Record("glyph", fields, weight=0.5, line=token.line, tie="annotations")
    elif token.unclosed:
        yield from (Record.opaque(token.text, token.line), unclosed_error(token))
    elif token.kind == "comment":
        text = comment_text(token)
        for name, value in _COMMAND.findall(text):
            fields = {**game.turn(back=1), name: quantity(" ".join(value.split()))}
            yield Record("annotation", fields, weight=0.5, line=token.line, tie="annotations")
        if words := _COMMAND.sub(" ", text).split():
            comment = Record.comment(" ".join(words), token.line, weight=1 + len(words) // 10)
            comment.tie = "annotations"
            yield comment
    elif _NO_MOVETEXT.search(token.text):
        yield from rejected(token.text, token.line, "a tag, a move or a comment")
    else:
        yield Record.opaque(token.text, token.line)


def _move(text: str) -> dict[str, str]:
    if not (move := _MOVE.fullmatch(text)):
        return {"piece": "none" if text[0] == "-" else "K", "to": text.replace("0", "O")}
    promotion = f"={move['promotion']}" if move["promotion"] else ""
    return {"piece": move["piece"] or f"{move['to'][0]} pawn", "to": move["to"] + promotion + move["check"]}
