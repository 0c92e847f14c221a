"""LaTeX source, read without expanding any macro."""

import re
from bisect import bisect_right
from collections import deque

from similarity import Record
from similarity.domains.prose._paragraphs import code_lines, comment, heading, table_row
from similarity.domains.prose._tex_errors import VERBATIM, unpaired
from similarity.limits import check_depth
from similarity.sentences import PARAGRAPH_BREAK, SENTENCE, sentence_records

_TOKEN = re.compile(
    r"%(?P<comment>.*)(?:\n[ \t]*+(?!\n))?|(?P<blank>\n[ \t]*+\n)|\\(?P<edge>begin|end) ?\{(?P<environment>[\w*]+)\}"
    r"|(?P<display>\$\$|\\[\[\]])|\\verb\*?(?P<bar>[^\w\s]).{0,200}?(?P=bar)|\\(?:url|href)\{[^{}]*\}"
    r"|\\(?P<command>[A-Za-z@]+\*?)|\\."
)
_OPTION = re.compile(r"\[[^\[\]]*\]")
_INLINE_MATH = re.compile(r"(?<!\\)\$((?:[^$\\]|\\.)++)\$|\\\(((?:[^\\]|\\[^()])++)\\\)", re.DOTALL)
_EXACT = re.compile(
    r"(?<!\\)\$[^$]*\$|\\\w{0,12}(?:cite|ref|url|SI|qty)\w{0,9}(?:\[[^\[\]]*\]|\{[^{}]*\})+|\d+(?:\.\d+)?"
)
_MEANINGLESS_SPACE = re.compile(r"(?<![\w\\{]) (?!\w*\})| (?![\w}])(?<!\\ )")

_MODES = {
    **dict.fromkeys(["equation", "align", "alignat", "gather", "multline", "eqnarray", "displaymath"], "formula"),
    **dict.fromkeys(["tabular", "tabularx", "longtable"], "table"),
    **dict.fromkeys(["tikzpicture", "picture", "algorithmic"], "drawing"),
}
_HEADINGS = frozenset({"part", "chapter", "section", "subsection", "subsubsection", "paragraph", "title", "caption"})
_STATEMENTS = re.compile(
    r"documentclass|usepackage|(?:re)?new(?:command|environment|theorem)|label|item|bibitem|input|include\w*|author"
    r"|date|maketitle|tableofcontents|centering|bibliography\w*|printbibliography|appendix|newpage|clearpage"
)
_RULE = re.compile(r"(\\(?:hline|toprule|midrule|bottomrule)\b)")


def tex_records(text: str) -> list[Record]:
    return _Reader(text).read()


def _tight(code: str) -> str:
    """Code without the spaces that TeX skips."""
    return _MEANINGLESS_SPACE.sub("", " ".join(code.split()))


def _letters(source: str) -> int:
    return sum(map(str.isalnum, source))


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_ends = [found.start() for found in re.finditer("\n", text)]
        self.closers = _closing_braces(text)
        self.unclosed = {found.start() for found in unpaired(text) if found["edge"] == "begin"}
        self.abandoned = ""  # an open environment that has no end, and so stops at the next blank line
        self.records: list[Record] = []
        self.open: list[tuple[str, str]] = []  # each environment, and the mode inside it
        self.pending: list[str] = []
        # Held back, so as not to cut a sentence in two, each with the number of pending letters before it.
        self.comments: deque[tuple[int, Record]] = deque()
        self.start = self.letters = 0
        self.in_preamble = self.after_text = self.new_paragraph = False

    @property
    def mode(self) -> str:
        return self.open[-1][1] if self.open else "text"

    def line(self, at: int) -> int:
        return bisect_right(self.line_ends, at - 1) + 1

    def read(self) -> list[Record]:
        at = 0
        while token := _TOKEN.search(self.text, at):
            self.hold(at, token.start())
            at = self.take(token)
        self.hold(at, len(self.text))
        self.flush()
        return self.records

    def hold(self, start: int, end: int) -> None:
        if self.pending or self.text[start:end].strip():
            self.start = self.start if self.pending else start
            self.pending.append(self.text[start:end])
            self.letters += _letters(self.pending[-1])

    def add(self, record: Record) -> None:
        self.records.append(record)
        self.after_text = record.kind in (SENTENCE, "formula") or (self.after_text and record.kind == "end")
        self.new_paragraph = False

    def take(self, token: re.Match[str]) -> int:
        """Handle one token, and say where to go on."""
        line, end, command = self.line(token.start()), token.end(), token["command"] or ""
        if token["comment"] is not None:
            if token["comment"].strip():
                self.comments.append((self.letters, comment(token["comment"], line)))
        elif token["blank"] and self.open and self.open[-1][0] == self.abandoned:
            self.flush()
            self.open.pop()
            self.abandoned, self.new_paragraph = "", True
        elif token["blank"] and self.mode in ("text", "formula"):
            self.flush()
            while self.mode == "formula":  # as in TeX, so that a lost end costs only its own formula
                self.open.pop()
            self.new_paragraph = True
        elif token["display"] and self.mode in ("text", "formula"):
            closes = token[0] == r"\]" or (token[0] == "$$" and self.mode == "formula")
            self.edge("end" if closes else "begin", "displaymath", "", line)
        elif token["edge"]:
            return self.environment(token, line)
        elif command and self.mode == "text" and self.stands_alone(command.rstrip("*")):
            return self.statement(command, end, line)
        else:
            self.hold(token.start(), end)
        return end

    def stands_alone(self, command: str) -> bool:
        return self.in_preamble or command in _HEADINGS or bool(_STATEMENTS.fullmatch(command))

    def arguments_end(self, at: int) -> int:
        while True:
            if at in self.closers:
                at = self.closers[at]
            elif option := _OPTION.match(self.text, at):
                at = option.end()
            else:
                return at

    def statement(self, command: str, start: int, line: int) -> int:
        self.flush()
        end = self.arguments_end(start)
        arguments = " ".join(self.text[start:end].split())
        self.in_preamble |= command == "documentclass"
        if command.rstrip("*") in _HEADINGS:
            self.add(heading(arguments, line, "caption" if command == "caption" else "heading", command=command))
        else:
            fields = {"command": command, "arguments": re.sub(r" ?, ?", ",", arguments)}
            self.add(Record("command", fields, command, len(command + arguments), line))
        return end

    def environment(self, token: re.Match[str], line: int) -> int:
        name, begins = token["environment"], token["edge"] == "begin"
        end = self.arguments_end(token.end()) if begins and self.mode != "formula" else token.end()
        self.in_preamble &= name != "document"
        self.edge(token["edge"], name, _tight(self.text[token.end() : end]), line)
        if token.start() in self.unclosed and self.mode != "text":
            self.abandoned = name
        elif begins and name.rstrip("*") in VERBATIM and token.start() not in self.unclosed:
            start, end = end, self.text.find(f"\\end{{{name}}}", end)
            end = len(self.text) if end < 0 else end
            self.records += code_lines(re.sub(r"\A[ \t]*\n", "", self.text[start:end].rstrip(" \t")), line + 1)
        return end

    def edge(self, edge: str, name: str, arguments: str, line: int) -> None:
        self.flush()
        if edge == "begin":
            self.open.append((name, _MODES.get(name.rstrip("*"), self.mode)))
            check_depth(len(self.open))
        elif any(name == each for each, _ in self.open):
            while self.open.pop()[0] != name:
                pass
        self.add(Record(edge, {"environment": name, "arguments": arguments}, name, len(name + arguments), line))

    def flush(self) -> None:
        source, line = "".join(self.pending), self.line(self.start)
        self.letters = 0
        self.pass_over("")
        if source and self.mode == "text":
            if self.new_paragraph and self.after_text:
                self.records.append(Record(PARAGRAPH_BREAK, {}, line=line))
            source = _INLINE_MATH.sub(lambda math: f"${_tight(math[1] or math[2])}$", source)
            for record in sentence_records(source, line, _EXACT):
                self.add(record)
                self.pass_over(str(record.fields.get("text", "")))
        elif source:
            for row in re.split(r"(?<=;)" if self.mode == "drawing" else r"(?<=\\\\)", source):
                self.add_row(row, line + row.count("\n", 0, len(row) - len(row.lstrip())))
                self.pass_over(row)
                line += row.count("\n")
        self.records += (record for _, record in self.comments)
        self.pending, self.comments, self.letters = [], deque(), 0

    def pass_over(self, source: str) -> None:
        """Release the comments that stood within this much more of the pending text."""
        self.letters += _letters(source) if self.comments else 0
        while self.comments and self.comments[0][0] <= self.letters:
            self.records.append(self.comments.popleft()[1])

    def add_row(self, row: str, line: int) -> None:
        for index, part in enumerate(_RULE.split(row) if self.mode == "table" else [row]):
            if self.mode == "table" and not index % 2 and part.strip():
                cells = re.split(r"(?<!\\)&", part.rstrip().removesuffix(r"\\"))
                self.add(table_row([" ".join(cell.split()) for cell in cells], line))
            elif code := _tight(part):
                self.add(Record(self.mode, {"code": code}, self.mode, len(code), line))


def _closing_braces(text: str) -> dict[int, int]:
    """Where the group that opens at each offset ends. A group that never closes is left out."""
    closers, opened = {}, []
    for found in re.finditer(r"\\(?:url|href)\{[^{}]*\}|\\.|%.*|[{}]", text):
        if found[0] == "{":
            opened.append(found.start())
        elif found[0] == "}" and opened:
            closers[opened.pop()] = found.end()
    return closers
