"""Makefiles, read as GNU make reads them. Nothing is expanded, included or run."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from similarity import Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains._errors import never_closed, rejected
from similarity.domains.code._shell import shell_words, words
from similarity.domains.code._source import weight_of
from similarity.limits import check_depth
from similarity.spellings import OUTER_BLANK_LINES

_LOGICAL_LINE = re.compile(r"(?:[^\\\n]++|\\.?)*+\n?", re.DOTALL)
_SYNTAX = re.compile(r"\\.|\$\$|\$[({]|[(){}#;]|:{1,3}=|[?+!]?=|&?::?")
_MODIFIERS = re.compile(r"(?:(?:export|override|private)\s++(?![?+!:]*=))*+")
_DEFINE = re.compile(r"define\s++[^\s=:?+]")
_REFERENCE = re.compile(r"\$[({]([\w.-]++)")
_BRACKET = re.compile(r"\$\$|\$?\{|\}")
_AUTOMATIC = re.compile(r"\$(?:\$|\(([@<^?*+])\))")
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef")
_DIRECTIVES = ("include", "-include", "sinclude", "export", "unexport", "vpath", "undefine", "load")
_LISTS = (".PHONY", ".PRECIOUS", ".SECONDARY", ".INTERMEDIATE", ".SILENT", ".IGNORE")
_ASSIGNMENTS = ("variable", "define")
_IMMEDIATE = (":=", "!=", ":::=")


@domain(
    "makefile",
    version="2",
    extensions=["Makefile", "GNUmakefile", ".mk"],
    order="counts in recipes, prerequisites and the assignments to one variable",
    free=[OUTER_BLANK_LINES],
    ignores=[empty_comment("#")],
)
def parse(text: str) -> list[Record]:
    """Rules, recipe lines, variables and directives, each under its conditions; the default goal; comments."""
    reader = _Reader(text)
    for line, number in reader.lines:
        reader.read(line, number)
    return reader.finish()


def _logical_lines(text: str) -> Iterator[tuple[str, int]]:
    number = 1
    for line in _LOGICAL_LINE.findall(text):
        if line.strip():
            first, *continued = line.split("\\\n")
            yield " ".join([first, *[part.strip(" \t") for part in continued]]) if continued else first, number
        number += line.count("\n")


def _unended(lines: list[tuple[str, int]]) -> set[int]:
    """The lines of the definitions and conditionals that have no end, and must not take the rest of the file along."""
    defines: list[int] = []
    conditionals: list[int] = []
    for line, number in lines:
        word = line.split(maxsplit=1)[:1]
        if "define" in line and _DEFINE.match(_MODIFIERS.sub("", line.strip(), count=1)):
            defines.append(number)
        elif word in (["endef"], ["endif"]):
            del (defines if word == ["endef"] else conditionals)[-1:]
        elif word and word[0] in _CONDITIONALS:
            conditionals.append(number)
    return {*defines, *conditionals}


def _marks(line: str) -> Iterator[re.Match[str]]:
    """The colons, assignment operators, semicolons and comment signs that stand outside any $(...)."""
    depth = 0
    for match in _SYNTAX.finditer(line):
        mark = match[0]
        if mark in ("$(", "${") or (depth and mark in "({"):
            depth += 1
        elif mark in ")}":
            depth = max(depth - 1, 0)
        elif not depth and mark[0] not in "\\$({":
            yield match


def _plain(code: str) -> str:
    """One spelling for spaces, for ${NAME} and $(NAME), and for $(@) and $@."""
    opened: list[str] = []

    def rounded(match: re.Match[str]) -> str:
        if match[0] == "}":
            return ")" if opened and opened.pop() == "${" else "}"
        if match[0] != "$$":
            opened.append(match[0])
        return "$(" if match[0] == "${" else match[0]

    if "${" in code:
        code = _BRACKET.sub(rounded, code)
    code = _AUTOMATIC.sub(lambda match: f"${match[1]}" if match[1] else match[0], code)
    return " ".join(words(code))


class _Reader:
    def __init__(self, text: str) -> None:
        lines = list(_logical_lines(text))
        self.lines = iter(lines)
        self.records: list[Record] = []
        self.unended = _unended(lines)
        self.after_blank = {number for number, line in enumerate(text.split("\n"), 2) if not line.strip()}
        self.conditions: list[str] = []
        self.condition_lines: list[int] = []
        self.prefix = "\t"
        self.target: str | None = None  # whose recipe a line with that prefix continues
        self.goal: Record | None = None

    def add(self, kind: str, fields: dict[str, object], key: object, line: int, sequence: object = None) -> None:
        weight = weight_of(" ".join(map(str, fields.values())))
        if self.conditions:
            fields["when"] = tuple(self.conditions)
        self.records.append(Record(kind, fields, key, weight, line, sequence=sequence))

    def read(self, line: str, number: int) -> None:
        if number in self.after_blank and self.conditions and self.condition_lines[-1] in self.unended:
            self.conditions.pop()
            self.records.append(never_closed("a conditional", self.condition_lines.pop()))
        if line.startswith(self.prefix) and self.target is not None and not line.lstrip().startswith("#"):
            self._command(line[1:], number)
            return
        marks = _marks(line) if "#" in line else ()
        comment = next((match.start() for match in marks if match[0] == "#"), len(line))
        if line[comment + 1 :].strip():
            self.records.append(Record.comment(line[comment + 1 :], number))
        if code := line[:comment].strip():
            self._statement(code, number)

    def _command(self, command: str, number: int) -> None:
        code = _plain(command)
        bare = code.lstrip("@+- ")
        signs = "".join(sorted(code[: len(code) - len(bare)])).strip()
        self.add(
            "recipe line",
            {"command": signs + " ".join(shell_words(bare)), "target": self.target},
            None,
            number,
            self.target,
        )

    def _statement(self, code: str, number: int) -> None:
        word = code.split(maxsplit=1)[0]
        mark = next(_marks(code), None)
        bare = _MODIFIERS.sub("", code, count=1)
        if code.replace("$$", "  ").rfind("$(") > code.rfind(")"):
            self.records.append(never_closed("$(", number))
        if word in _CONDITIONALS or (word in ("else", "endif") and self.conditions):
            self._conditional(word, _plain(code).replace(", ", ",").replace(" ,", ","), number)
        elif _DEFINE.match(bare):
            self._define(code, bare.split()[1], number)
        elif mark and mark[0].endswith("="):
            self.target = None
            self._assignment(code, mark, number)
        elif word in _DIRECTIVES or (code.startswith(("$(", "${")) and not mark):
            self.target = None
            self.add("directive", {"text": _plain(code), "directive": word}, None, number, "directives")
        elif mark and mark[0] != ";":
            self._rule(_plain(code[: mark.start()]), mark[0], code[mark.end() :], number)
        elif "$" in code:  # it may expand to a rule
            self.records.append(Record.opaque(code, number))
        else:
            self.records += rejected(
                code, number, "a rule, a variable, a directive or a recipe line that starts with a tab"
            )

    def _conditional(self, word: str, code: str, number: int) -> None:
        previous = "" if word in _CONDITIONALS else self.conditions.pop()
        if word in _CONDITIONALS:
            self.condition_lines.append(number)
        elif word == "endif":
            self.condition_lines.pop()
        if code != "endif":
            self.add("conditional", {"text": code, "keyword": word}, None, number)
        if word != "endif":
            self.conditions.append(f"{previous[-200:]} {code}".strip())
            check_depth(len(self.conditions))

    def _define(self, header: str, name: str, number: int) -> None:
        self.target, depth = None, 1
        self.add("define", {"header": _plain(header).removesuffix(" =")}, name, number, ("variable", name))
        if number in self.unended:
            self.records.append(never_closed("define", number))
            return
        for line, place in self.lines:
            word = line.split(maxsplit=1)[:1]
            depth += (word == ["define"]) - (word == ["endef"])
            if not depth:
                self.read(line.strip().removeprefix("endef"), place)
                return
            fields: dict[str, object] = {"text": _plain(line), "variable": name, "tab": line.startswith("\t")}
            self.add("defined line", fields, None, place, ("variable", name))
        self.records.append(never_closed("define", number))

    def _assignment(self, code: str, mark: re.Match[str], number: int, target: str = "") -> None:
        left = _plain(code[: mark.start()])
        name = _MODIFIERS.sub("", left, count=1)
        operator = ":=" if mark[0] == "::=" else mark[0]
        fields: dict[str, object] = {"name": left, "operator": operator, "value": _plain(code[mark.end() :])}
        if name == ".RECIPEPREFIX":
            self.prefix = code[mark.end() :].strip()[:1] or "\t"
        key = f"{target}: {name}" if target else name
        self.add("variable", fields, key, number, ("variable", key))

    def _rule(self, targets: str, colon: str, rest: str, number: int) -> None:
        mark = next((match for match in _marks(rest) if match[0] == ";" or match[0].endswith("=")), None)
        self.target = None
        if mark and mark[0] != ";":
            self._assignment(rest, mark, number, targets)
            return
        prerequisites = _plain((rest[: mark.start()] if mark else rest).replace("|", " | "))
        self.target = targets
        if targets in _LISTS and prerequisites:
            for name in prerequisites.split():
                self.add(targets, {"target": name}, None, number)
        else:
            self.add("rule", {"target": targets + colon, "prerequisites": prerequisites}, targets, number)
        if not self.goal and targets and "%" not in targets and not re.match(r"\.[^/]*$", targets):
            self.goal = Record("default goal", {"target": targets.split()[0]}, "first rule", line=number)
        if mark and rest[mark.end() :].strip():
            self._command(rest[mark.end() :], number)

    def finish(self) -> list[Record]:
        records = list(_with_early_uses(self.records))
        if self.goal and not any(record.key == ".DEFAULT_GOAL" for record in records):
            records.append(self.goal)
        return records + [never_closed("a conditional", line) for line in self.condition_lines]


def _with_early_uses(records: list[Record]) -> Iterator[Record]:
    """Order is free, until something that make expands at once comes before a variable that it uses."""
    to_come = Counter(record.key for record in records if record.kind in _ASSIGNMENTS)
    for record in records:
        if record.kind in _ASSIGNMENTS:
            to_come[record.key] -= 1
        if record.kind in ("rule", "directive", "conditional") or record.fields.get("operator") in _IMMEDIATE:
            used = _REFERENCE.findall(" ".join(map(str, record.fields.values())))
            if early := {name: to_come[name] for name in used if to_come[name]}:
                record = replace(record, fields={**record.fields, "assignments to come": early})
        yield record
