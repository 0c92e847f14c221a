"""Dockerfiles."""

import json
import re
from collections import Counter, deque
from collections.abc import Iterator

from similarity import Ignored, Record, Spelling, domain
from similarity.domains._comments import empty_comment
from similarity.domains._errors import never_closed, rejected
from similarity.domains.code._shell import shell_words, words
from similarity.domains.code._source import weight_of

_KEYWORDS = {
    *("ADD", "ARG", "CMD", "COPY", "ENTRYPOINT", "ENV", "EXPOSE", "FROM", "HEALTHCHECK", "LABEL", "MAINTAINER"),
    *("ONBUILD", "RUN", "SHELL", "STOPSIGNAL", "USER", "VOLUME", "WORKDIR"),
}
_DIRECTIVE = re.compile(r"#\s*(syntax|escape|check)\s*=\s*(\S.*)", re.IGNORECASE)
_HEREDOC = re.compile(r"""\d*<<(-?)["']?([A-Za-z_]\w*)["']?""")
# Not before a character that would lengthen the name, nor in single quotes, where it is text.
_BRACED = re.compile(r"""\\.|'[^']*+'|\$\{([A-Za-z_]\w*+)\}(?!\w)""")
_VARIABLE = re.compile(r"\$\{?(\w+)")
_NEEDLESSLY_QUOTED = re.compile(r""""[^"\\]*"|'[^"'\\$]*'""")
_SETTINGS = ("ENV", "LABEL", "ARG")
_JOINERS = ("&&", "||", ";")
_STAGE_WEIGHT = 2.0  # the base image governs all that follows it

_Lines = deque[tuple[int, str]]


@domain(
    "docker",
    version="2",
    extensions=["Dockerfile", "Containerfile", ".dockerfile"],
    ordered=True,
    order="counts, except among neighbouring labels, ports, volumes and literal variables",
    free=[Spelling("blank lines at the end", lambda text: text + "\n\n")],
    ignores=[empty_comment("#"), Ignored("empty continuation", r"^[ \t]*\\[ \t]*$", "It only spaces a long command.")],
)
def parse(text: str) -> list[Record]:
    """Stages; instructions with flags and arguments; each command of a RUN; each variable, label and port; comments."""
    records = list(_records(text))
    first = next((record for record in records if record.kind in _KEYWORDS and record.kind != "ARG"), None)
    if first and first.kind != "FROM":
        records.append(Record.error("an instruction comes before the first FROM", first.line))
    settings = [record for record in records if record.kind in _SETTINGS]
    counts = Counter((record.kind, record.key) for record in settings)
    for record in settings:
        if counts[record.kind, record.key] > 1:  # the later one wins
            record.tie = None
    return records


def _records(text: str) -> Iterator[Record]:
    lines = deque(enumerate(text.split("\n"), 1))
    last_lines = {line.lstrip("\t"): number for number, line in lines}
    escape, directives = "\\", 0
    while lines:
        number, line = lines.popleft()
        line = line.strip()
        if number == directives + 1 and (directive := _DIRECTIVE.fullmatch(line)):
            directives, name = number, directive[1].lower()
            escape = directive[2][0] if name == "escape" else escape
            yield Record("directive", {"value": directive[2]}, name, line=number, tie="directives")
        elif line.startswith("#"):
            yield from _comment(line, number)
        elif line:
            parts, comments = [line], []
            while parts[-1].endswith(escape) and lines:
                following = lines.popleft()
                if following[1].lstrip().startswith("#"):
                    comments += _comment(following[1].strip(), following[0])
                elif following[1].strip():
                    parts[-1:] = [parts[-1][:-1], following[1].rstrip()]
            yield from comments
            yield from _instruction("".join(parts), number, lines, last_lines)


def _comment(line: str, number: int) -> list[Record]:
    return [Record.comment(line[1:], number)] if line[1:] else []


def _instruction(code: str, line: int, lines: _Lines, last_lines: dict[str, int]) -> Iterator[Record]:
    keyword, *arguments = words(code) or [""]
    keyword = keyword.upper()
    if keyword not in _KEYWORDS or not arguments:
        yield from rejected(code, line, "an instruction with its arguments")
        return
    count = 0
    while count < len(arguments) and arguments[count].startswith("--"):
        count += 1
    flags: dict[str, object] = {"flags": " ".join(sorted(arguments[:count]))} if count else {}
    arguments = arguments[count:]
    listed = _exec_form(arguments)
    if not listed and "${" in code:
        arguments = [_BRACED.sub(_unbraced, word) if "${" in word else word for word in arguments]
    if keyword == "FROM":
        yield _stage(arguments, flags, line)
    elif keyword in _SETTINGS and not flags:
        yield from _settings(keyword, arguments, line)
    elif keyword in ("EXPOSE", "VOLUME") and not flags:
        for item in listed or arguments:
            item = re.sub(r"(?i)/tcp$", "", item) if keyword == "EXPOSE" else item
            yield Record(keyword, {"value": item}, keyword, line=line, tie=keyword)
    elif keyword == "RUN" and listed is None:
        yield Record("RUN", {"form": "shell", **flags}, weight=1.0 if flags else 0.25, line=line)
        yield from _commands(arguments, line)
    elif keyword in ("COPY", "ADD") and len(paths := listed or [*map(_unquoted, arguments)]) > 1:
        yield Record(keyword, {"from": paths[:-1], "to": paths[-1], **flags}, line=line)
    else:
        if keyword == "HEALTHCHECK" and arguments:
            flags["test"], arguments = arguments[0].upper(), arguments[1:]
            listed = _exec_form(arguments)
        text = " ".join(shell_words(" ".join(arguments)))
        yield Record(
            keyword, {"arguments": text if listed is None else listed, **flags}, keyword, weight_of(text), line
        )
    if "<<" in code and keyword in ("RUN", "COPY", "ADD", "ONBUILD"):
        for heredoc in filter(None, map(_HEREDOC.fullmatch, arguments)):
            if last_lines.get(heredoc[2], 0) > line:
                yield from _heredoc(heredoc[2], bool(heredoc[1]), lines)
            else:
                yield never_closed("a heredoc", line)


def _unbraced(match: re.Match[str]) -> str:
    return f"${match[1]}" if match[1] else match[0]


def _exec_form(arguments: list[str]) -> list[str] | None:
    """As in Docker, anything but a JSON array of strings is the shell form."""
    if not arguments or not arguments[0].startswith("["):
        return None
    try:
        listed = json.loads(" ".join(arguments))
    except (ValueError, RecursionError):
        return None
    return listed if isinstance(listed, list) and all(isinstance(each, str) for each in listed) else None


def _stage(arguments: list[str], flags: dict[str, object], line: int) -> Record:
    named = len(arguments) == 3 and arguments[1].upper() == "AS"
    image = (arguments[0] if named else " ".join(arguments)).removesuffix(":latest")
    fields = {"image": image, **({"stage": arguments[2]} if named else {}), **flags}
    return Record("FROM", fields, "FROM", _STAGE_WEIGHT, line)


def _settings(keyword: str, arguments: list[str], line: int) -> Iterator[Record]:
    if keyword != "ARG" and "=" not in arguments[0]:  # the older form, with a space
        arguments = [f"{arguments[0]}={' '.join(arguments[1:])}"]
    beside: set[str] = set()
    for argument in arguments:
        name, equals, value = argument.partition("=")
        name, used = _unquoted(name), set(_VARIABLE.findall(value))
        fields: dict[str, object] = {"value": _unquoted(value) if equals else None}
        if keyword == "ENV" and used & beside:  # one instruction does not see the values that it sets
            fields["uses the old value of"] = used & beside
        beside.add(name)
        yield Record(keyword, fields, name, line=line, tie=keyword if keyword == "LABEL" or not used else None)


def _unquoted(value: str) -> str:
    """Single quotes stay where they stop a variable from being expanded."""
    return value[1:-1] if _NEEDLESSLY_QUOTED.fullmatch(value) else value


def _commands(arguments: list[str], line: int) -> Iterator[Record]:
    """Each command of a chain. One that ends in && is the usual case, and so is the last."""
    command: list[str] = []
    chain = shell_words(" ".join(arguments))
    for word in (*(chain[:-1] if chain[-1:] == [";"] else chain), "&&"):
        if word not in _JOINERS:
            command.append(word)
        elif command or word != "&&":
            text = " ".join(command if word == "&&" else [*command, word])
            yield Record("command", {"command": text, "program": text.split(" ")[0]}, None, weight_of(text), line)
            command = []
    if chain[-1:] == ["&&"]:
        yield Record.error("&& has no command after it", line)


def _heredoc(marker: str, strip_tabs: bool, lines: _Lines) -> Iterator[Record]:
    while lines:
        number, line = lines.popleft()
        line = line.lstrip("\t") if strip_tabs else line
        if line == marker:
            return
        if line.strip():
            yield Record("heredoc line", {"text": line, "start": line.split()[0]}, None, weight_of(line), number)
    yield never_closed("a heredoc", None)
