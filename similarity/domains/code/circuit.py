"""SPICE netlists. Included files are named, never read."""

import re
from collections.abc import Iterator

from similarity import Ignored, Record, domain
from similarity.domains._errors import closes_nothing, never_closed, rejected
from similarity.domains.code._spice import split_parameters, split_words, unbracketed, value_of
from similarity.limits import check_depth
from similarity.spellings import INDENTATION, TRAILING_SPACES, replacing

_PINS = {**dict.fromkeys("bcdfhiklrvw", 2), **dict.fromkeys("jquz", 3), **dict.fromkeys("egmosty", 4)}
_WAVEFORMS = re.compile(r"pulse|sine?|exp|pwl|sffm|am|trnoise|trrandom")
_MODEL_TYPE = re.compile(r"\w+")
_COMPONENT = re.compile(r"[a-z][^\s=(){}]*")
_INLINE_COMMENT = re.compile(r'"[^"]*"|(;|(?<=\s)\$(?=\s)|(?<!\S)//)')
_AROUND_OPERATOR = re.compile(r" ?([-+*/^<>?]) ?")
_CONDITION = re.compile(r"^(\.if|\.elseif)\(", re.IGNORECASE)
_CLOSES = {".ends": ".subckt", ".endl": ".lib", ".endif": ".if"}
_OPTIONS = (".opt", ".option", ".options")
_LIGHT = 0.5


@domain(
    "circuit",
    version="2",
    extensions=[".cir", ".sp", ".spice", ".ckt"],
    order="counts for pins and in control blocks",
    free=[
        INDENTATION,
        TRAILING_SPACES,
        replacing("letter case", r"(?<=\n)\.(subckt|ends|model|param)\b", lambda match: match[0].upper()),
        replacing("continuation lines", r"(?<=\n)(\.model \S+) ", r"\1\n+ "),
        replacing("1000 for 1k", r"(?<=\n)([Rr]\w+ +\w+ +\w+ +\d+)k$", r"\g<1>000"),
    ],
    ignores=[Ignored("empty comment", r"^[ \t]*(?:\*[* \t]*|//[ \t]*)$", "it only spaces out the netlist")],
)
def parse(text: str) -> Iterator[Record]:
    """Components by name: pins, values, parameters; subcircuits, models, parameters, directives, control lines."""
    statements, comments = _statements(text)
    yield from comments
    scopes: list[tuple[str, str]] = []  # the directive that opened each, and its name
    keywords = [statement.split(maxsplit=1)[0].lower() for _, statement in statements]
    yield from _unpaired(keywords, [line for line, _ in statements])
    lost_ends = keywords.count(".subckt") - keywords.count(".ends")
    in_control = False
    for (line, statement), keyword in zip(statements, keywords, strict=True):
        if in_control and keyword != ".endc":
            fields = {"command": keyword, "arguments": " ".join(statement.split()[1:])}
            yield Record("control line", fields, line=line, sequence="control")
            continue
        in_control = keyword == ".control"
        head, *words = _words(statement, keyword) or [statement]
        if scopes and _CLOSES.get(head) == scopes[-1][0]:
            closed = scopes.pop()[1]
            words = [closed, *(word for word in words if word != closed)]  # .ends need not repeat the name
        elif lost_ends > 0 and scopes and head == scopes[-1][0] == ".subckt":  # it follows, and is not nested
            scopes.pop()
            lost_ends -= 1
        scope = "/".join([name for _, name in scopes])
        for record in _records(head, words, {"in": scope} if scope else {}) or _unread(statement, line):
            record.line = line
            yield record
        count = statement.count
        if (count("(") != count(")") or count("{") != count("}")) and head != ".title":
            yield Record.error("the brackets do not balance", line)
        if head in (".subckt", ".if") or (head == ".lib" and len(words) == 1 and words[0].isidentifier()):
            scopes.append((head, value_of("".join(words[:1]))))
        elif head in (".else", ".elseif") and scopes:
            scopes[-1] = (".if", f"{scopes[-1][1][:200]} else {value_of(''.join(words))}".strip())
        elif head in (".end", ".alter"):  # what follows is not part of the circuit so far
            scopes = [(head, " ".join(["after", head, *words]))]
        check_depth(len(scopes))


def _unpaired(keywords: list[str], lines: list[int]) -> Iterator[Record]:
    directives = [(keyword, line) for keyword, line in zip(keywords, lines, strict=True) if keyword[0] == "."]
    for opener, closer in ((".subckt", ".ends"), (".if", ".endif"), (".control", ".endc")):
        opened = []
        for keyword, line in directives:
            if keyword.partition("(")[0] == opener:
                opened.append(line)
            elif keyword == closer and opened:
                opened.pop()
            elif keyword == closer:
                yield closes_nothing(closer, line)
        yield from (never_closed(opener, line) for line in opened)


def _unread(statement: str, line: int) -> list[Record]:
    if statement[0] in "#$;/":  # each opens a comment in some dialect
        return [Record.opaque(statement)]
    return rejected(statement, line, "a component or a directive")


def _statements(text: str) -> tuple[list[tuple[int, str]], list[Record]]:
    """Statements with their continuation lines joined, and the comments. The first line is a title."""
    statements: list[tuple[int, list[str]]] = []
    comments = []
    first = True
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := raw.strip()):
            continue
        if line[0] == "*" or (first and line[0] != "."):
            line, comment = "", line.strip("* \t")
        elif marker := _comment_marker(line):
            line, comment = line[: marker.start()].rstrip(), line[marker.end() :].strip()
        else:
            comment = ""
        first = False
        if comment:
            comments.append(Record.comment(comment, number, weight=_LIGHT))
        if line.startswith("+") and statements:
            statements[-1][1].append(line[1:])
        elif line:
            statements.append((number, [line]))
    return [(number, " ".join(parts)) for number, parts in statements], comments


def _comment_marker(line: str) -> re.Match[str] | None:
    if ";" not in line and "$" not in line and "//" not in line:
        return None
    return next((each for each in _INLINE_COMMENT.finditer(line) if each[1]), None)


def _words(statement: str, keyword: str) -> list[str]:
    if keyword in (".include", ".inc", ".lib"):  # a path keeps its case
        return [keyword.replace(".include", ".inc"), *(word.strip("\"'") for word in statement.split()[1:])]
    if keyword == ".param" or keyword[0] == "b":  # these take expressions without braces
        before, equals, after = " ".join(statement.split()).partition("=")
        statement = before + equals + _AROUND_OPERATOR.sub(r"\1", after)
    return split_words(_CONDITION.sub(r"\1 (", statement) if keyword[0] == "." else statement)


def _records(head: str, words: list[str], scope: dict[str, str]) -> list[Record]:
    def named(kind: str, name: str, fields: dict[str, str], weight: float = 1.0) -> Record:
        key = "/".join([*scope.values(), name])
        # Of two definitions of one name the later wins, so their order counts.
        fields = {label: value for label, value in fields.items() if value}
        return Record(kind, {"name": name} | fields | scope, key, weight, sequence=key if kind == "parameter" else None)

    if head == ".model" and words:
        values, parameters = split_parameters(unbracketed(words[1:], _MODEL_TYPE))
        return [named("model", words[0], {"type": " ".join(values)} | _labelled(parameters), 1 + len(parameters) / 4)]
    if head in (".param", *_OPTIONS) and words:
        kind = "parameter" if head == ".param" else "option"
        pairs = (word.partition("=") for word in words)
        return [
            named(kind, name, {"value": value_of(value)}, 1 if head == ".param" else _LIGHT) for name, _, value in pairs
        ]
    if _COMPONENT.fullmatch(head):
        return [named("component", head, _component(head[0], words))] if len(words) > 1 else []
    values, parameters = split_parameters(words)
    if head == ".subckt" and values:
        return [named("subcircuit", values[0], {"ports": " ".join(values[1:])} | _labelled(parameters))]
    if head[0] == "." and head[1:].isidentifier():
        literal = head in (".inc", ".lib", ".global", *_CLOSES)
        arguments = " ".join(values if literal else map(value_of, values))
        weight = _LIGHT if head in (*_CLOSES, ".end", ".control", ".endc") else 1
        return [named("directive", head, {"arguments": arguments} | _labelled(parameters), weight)]
    return []


def _component(letter: str, words: list[str]) -> dict[str, str]:
    if letter in "vi":
        words = unbracketed([part for word in words for part in _without_equals(word)], _WAVEFORMS)
        words = words[:2] + words[3:] if words[2:3] == ["dc"] else words
    values, parameters = split_parameters(words)
    # A subcircuit call has any number of pins, and a controlled source with an expression only two.
    count = _PINS.get(letter, len(values) - 1)
    count = next((at for at, word in enumerate(values[:count]) if at > 1 and word[-1] in ")}"), count)
    pins = {f"pin {at}": node for at, node in enumerate(values[:count], 1)}
    return pins | {"value": " ".join(map(value_of, values[count:]))} | _labelled(parameters)


def _without_equals(word: str) -> list[str]:
    return word.split("=", 1) if word.startswith(("dc=", "ac=")) and word[3:] else [word]


def _labelled(parameters: dict[str, str]) -> dict[str, str]:
    """A parameter may be called `name` or `value`, like a field."""
    return {f"{name}=": value for name, value in parameters.items()}
