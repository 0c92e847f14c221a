"""Database schemas, as SQL. No statement is run."""

import re
from collections.abc import Iterator, Sequence

from similarity import Ignored, Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains.code import _sql
from similarity.domains.code._source import OUTER_BLANK_LINES, weight_of
from similarity.domains.code._tokens import Token, nest, opaque, spell, split

_Tokens = Sequence[Token]

_TYPES = {
    "integer": "int",
    "decimal": "numeric",
    "bool": "boolean",
    "character varying": "varchar",
    "character": "char",
}
_TYPE_SYNONYM = re.compile(rf"^(?:{'|'.join(_TYPES)})\b")
_CONSTRAINTS = {"constraint", "primary", "foreign", "unique", "check", "exclude", "fulltext", "spatial"}
_COLUMN_CLAUSES = {
    *("constraint", "primary", "unique", "check", "references", "not", "null", "default", "collate", "comment"),
    *("generated", "auto_increment"),
}
_CREATE = re.compile(
    r"create (?:[^ (]+ ){0,6}?(table|index|view|trigger|function|procedure|sequence|type|domain|schema|rule|aggregate"
    r"|extension|database|policy|role|language|event) (?:if not exists )?([^ (]+(?: \. [^ (]+){0,2})"
)
_INSERT = re.compile(r"(?:insert|replace) [^(]*?(?= \(| values)")
_FREE_VERBS = {"create", "alter", "comment", "grant"}
_ORDERED_VERBS = {
    *("drop", "use", "set", "begin", "start", "commit", "rollback", "end", "update", "delete", "insert", "replace"),
    *("select", "with", "revoke", "pragma", "lock", "unlock", "copy", "truncate", "analyze", "vacuum", "do", "call"),
}
_CLAUSES = {"select", "from", "where", "join", "group", "order", "having", "union", "begin", "declare", "$$"}


@domain(
    "dbschema",
    extensions=[".sql"],
    order="counts among columns, inside a statement, and among statements that change state",
    free=[OUTER_BLANK_LINES],
    ignores=[
        empty_comment("--"),
        Ignored("unused delimiter", r"^(?i:delimiter) \S+(?=\s*(?i:delimiter) )", "The next replaces it at once."),
        Ignored("last terminator", r"^[ \t]*(?:;|(?i:delimiter) ;)(?=\s*(?:--.*\s*)*+\Z)", "Nothing follows it."),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Tables, columns, keys, checks and indexes; data rows; the clauses of any other statement; comments."""
    statements, comments = _sql.read(text)
    copied = ""
    for flat in statements:
        if flat[0].kind == "rows":
            for number, row in enumerate(flat[0].text.split("\n"), flat[0].line):
                yield Record(f"row of {copied}", dict(_numbered(row.split("\t"))), line=number)
            continue
        tokens = nest(flat)
        copied = spell(tokens[1:2])
        yield from _statement(tokens)
    yield from comments


def _statement(tokens: _Tokens) -> Iterator[Record]:
    code, words, line = spell(tokens), [token.text for token in tokens], tokens[0].line
    created = _CREATE.match(code)
    body = words.index("(") if "(" in words else 0
    if created and created[1] == "table" and body and tokens[body].closer and "as" not in words[:body]:
        table = created[2]
        options = spell(tokens[body + 1 :]).replace(" = ", " ")
        yield Record("table", {"statement": spell(tokens[:body]), "options": options}, table, line=line)
        for element in split(tokens[body].items, ","):
            yield from _element(table, element)
    elif words[:2] == ["alter", "table"] and "add" in words[3:8]:
        start = words.index("add", 3)
        table = spell([token for token in tokens[2:start] if token.text != "only"])
        for action in split(tokens[start:], ","):
            if action[0].text == "add" and (element := action[2 if spell(action[1:2]) == "column" else 1 :]):
                yield from _element(table, element)
            else:
                yield Record("alteration", {"table": table, "action": spell(action)}, line=line, sequence=table)
    elif (insert := _INSERT.match(code)) and "values" in words:
        yield from _rows(insert[0], tokens, words.index("values"))
    elif created:
        yield from _clauses(created[1], created[2], tokens)
    elif words[0] in _FREE_VERBS or words[0] in _ORDERED_VERBS or tokens[0].kind == "hint":
        fields = {"code": code, "subject": spell(tokens[:3])}
        yield Record("statement", fields, None, weight_of(code), line, sequence=None if words[0] in _FREE_VERBS else ())
    else:
        yield opaque(tokens)


def _element(table: str, tokens: _Tokens) -> Iterator[Record]:
    first = tokens[0]
    # `key (a)` and `key by_name (a)` are indexes, but `key varchar(20)` is a column.
    listed = any(each.text == "(" and each.items and each.items[0].kind != "number" for each in tokens[1:3])
    if first.kind == "word" and (first.text in _CONSTRAINTS or (first.text in ("key", "index") and listed)):
        yield _constraint(table, tokens)
    elif first.kind in ("word", "name"):
        yield from _column(table, tokens)
    else:
        yield opaque(tokens)


def _constraint(table: str, tokens: _Tokens) -> Record:
    named = tokens[0].text == "constraint" and len(tokens) > 2
    rule = spell(tokens[2:] if named else tokens)
    rule = re.sub(r"^(?:(unique|fulltext|spatial) (?:key|index)|index|key)\b", lambda match: match[1] or "index", rule)
    fields = {"table": table, "rule": rule, "type": rule.partition(" ")[0], "name": tokens[1].text if named else ""}
    subject = (table, rule.partition(")")[0])
    return Record("constraint", fields, subject, line=tokens[0].line)


def _column(table: str, tokens: _Tokens) -> Iterator[Record]:
    """A key or check on a column is the same record as when it is declared on the table."""
    name, previous = tokens[0], ""
    clauses: list[list[Token]] = [[]]
    for index, token in enumerate(tokens[1:], 1):
        named = len(clauses[-1]) in (1, 2) and clauses[-1][0].text == "constraint"
        continues = named or previous in ("not", "set", "by", "default") or (previous == "key" and token.text == "(")
        deferrable = token.text == "not" and spell(tokens[index + 1 : index + 2]) == "deferrable"
        if token.kind == "word" and token.text in _COLUMN_CLAUSES and not continues and not deferrable:
            clauses.append([])
        clauses[-1].append(token)
        previous = token.text
    kind = _TYPE_SYNONYM.sub(lambda match: _TYPES[match[0]], spell(clauses[0]))
    fields, others = {"name": f"{table}.{name.text}", "type": kind, "default": ""}, []
    column = name._replace(kind="group", text="(", items=[name], closer=")")
    for clause in clauses[1:]:
        start = 2 if clause[0].text == "constraint" and len(clause) > 2 else 0
        head, keyword = clause[:start], clause[start].text
        if keyword == "references":
            yield _constraint(table, [*head, name._replace(text="foreign key"), column, *clause[start:]])
        elif keyword in ("primary", "unique"):
            end = start + (2 if spell(clause[start + 1 : start + 2]) == "key" else 1)
            yield _constraint(table, [*clause[:end], column, *clause[end:]])
        elif keyword == "check":
            yield _constraint(table, clause)
        elif keyword == "default" and not head and not fields["default"]:
            fields["default"] = spell(clause)
        else:
            others.append(spell(clause))
    fields["options"] = ", ".join(sorted(others))
    yield Record("column", fields, fields["name"], line=name.line, sequence=table)


def _rows(insert: str, tokens: _Tokens, values: int) -> Iterator[Record]:
    """One statement of many rows is the same as many of one."""
    listed = tokens[values - 1].items
    names = [spell(name) for name in split(listed, ",")]
    end = next((index for index in range(values + 1, len(tokens)) if tokens[index].text not in "(,"), len(tokens))
    ending = {"then": spell(tokens[end:])} if tokens[end:] else {}
    rows = [token for token in tokens[values + 1 : end] if token.text == "("]
    distinct, columns = len(set(names)) == len(names), {"columns": spell(listed)} if names else {}
    for row in rows:
        cells = [spell(cell) for cell in split(row.items, ",")]
        if row.closer and distinct and len(names) == len(cells):
            fields = dict(zip(names, cells, strict=True))
        else:
            fields = dict(_numbered(cells)) | columns
        closed = {} if row.closer else {"row": "not closed"}
        yield Record(insert, fields | ending | closed, line=row.line)
    if not rows or tokens[end - 1].text == ",":
        yield opaque(tokens[: values + 1])


def _numbered(cells: list[str]) -> Iterator[tuple[str, str]]:
    return ((f"column {place}", cell) for place, cell in enumerate(cells, 1))


def _clauses(kind: str, name: str, tokens: _Tokens) -> Iterator[Record]:
    """A view or routine is a record for each clause, so that one slip does not cost it all."""
    start = 0
    for end in range(1, len(tokens) + 1):
        if end == len(tokens) or tokens[end].text in _CLAUSES or tokens[end - 1].text == ";":
            code = spell(tokens[start:end])
            fields = {"code": code, "name": name, "clause": tokens[start].text}
            key = None if start else name
            yield Record(kind, fields, key, weight_of(code), tokens[start].line, sequence=(kind, name))
            start = end
