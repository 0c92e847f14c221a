"""Chess games in Portable Game Notation. Moves are read, not played."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from similarity import Record, domain
from similarity.domains._values import quantity
from similarity.domains.code._tokens import Lexer, Token, comment_text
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
    comment=r'\{(?:(?!\n\[Event ")[^}])*+\}?|;[^\n]*|^%[^\n]*',
    string="",
    number=r"[0-9]{1,4}(?![\w-])[ .]*+",
    word=r"[^\s(){]+",
)
_MOVE = re.compile(rf"{_SAN}(?P<check>[+#]?)")
_TAG = re.compile(r'\[\s*(\w+)\s*"(.*)"\s*\]')
_COMMAND = re.compile(r"\[%(\w++)\s++([^\[\]]*+)\]")
_FEN_TURN = re.compile(r" ([wb]) \S+ \S+ [0-9]+ ([0-9]{1,4})$")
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


@domain("chess", extensions=[".pgn"], ordered=True, order="counts, except among a game's tags", free=[_LEXER.spacing])
def parse(text: str) -> Iterator[Record]:
    """For every game: tags; moves, in variations too; glyphs; clock and engine annotations; comments; the result."""
    game, previous = _Game(), ""
    tokens = _LEXER.tokens(text)
    for at, token in enumerate(tokens):
        if token.kind == "result" or (token.kind == "tag" and previous != "tag"):
            yield from (Record.opaque("( is never closed", token.line) for _ in game.resume)
            game = _Game()
        previous = token.kind
        if token.kind == "number" and at + 1 < len(tokens) and tokens[at + 1].kind in ("move", "comment"):
            # Going by the written number lets a lost move cost one move, not the rest of the game.
            game.ply = 2 * int(token.text.rstrip(" .")) - 2 + (token.text.count(".") > 1)
        elif token.text == "(":
            game.resume.append(game.ply)
            game.ply -= 1
            check_depth(len(game.resume))
        elif token.text == ")" and game.resume:
            game.ply = game.resume.pop()
        else:
            yield from _records(token, game)
    yield from (Record.opaque("( is never closed", tokens[-1].line) for _ in game.resume)


def _records(token: Token, game: _Game) -> Iterator[Record]:
    if token.kind == "move":
        yield Record("move", {**game.turn(), **_move(token.text)}, line=token.line)
        game.ply += 1
    elif token.kind == "tag" and (tag := _TAG.fullmatch(token.text)):
        if tag[1] == "FEN" and (turn := _FEN_TURN.search(tag[2])):
            game.ply = 2 * int(turn[2]) - 2 + (turn[1] == "b")
        yield Record("tag", {tag[1]: tag[2]}, tag[1], line=token.line, tie="tags")
    elif token.kind == "result":
        yield Record("result", {"result": token.text.replace("½", "1/2")}, "result", line=token.line)
    elif token.kind == "glyph":
        fields = {**game.turn(back=1), "glyph": _GLYPHS.get(token.text, token.text)}
        yield Record("glyph", fields, weight=0.5, line=token.line, tie="annotations")
    elif token.kind == "comment" and (token.text[0] != "{" or token.text[-1] == "}"):
        text = comment_text(token)
        for name, value in _COMMAND.findall(text):
            fields = {**game.turn(back=1), name: quantity(" ".join(value.split()))}
            yield Record("annotation", fields, weight=0.5, line=token.line, tie="annotations")
        if words := _COMMAND.sub(" ", text).split():
            comment = Record.comment(" ".join(words), token.line, weight=1 + len(words) // 10)
            comment.tie = "annotations"
            yield comment
    else:
        yield Record.opaque(token.text, token.line)


def _move(text: str) -> dict[str, str]:
    if not (move := _MOVE.fullmatch(text)):
        return {"piece": "none" if text[0] == "-" else "K", "to": text.replace("0", "O")}
    promotion = f"={move['promotion']}" if move["promotion"] else ""
    return {"piece": move["piece"] or f"{move['to'][0]} pawn", "to": move["to"] + promotion + move["check"]}
