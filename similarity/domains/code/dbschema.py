"""Database schemas, as SQL. No statement is run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from similarity import Ignored, Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains.code import _sql
from similarity.domains.code._brackets import nest, syntax_errors
from similarity.domains.code._source import weight_of
from similarity.domains.code._sql_expressions import respelt, without_alias_words
from similarity.domains.code._sql_tables import (
    body_records,
    element_records,
    index_record,
    table_options,
    with_implied_not_null,
)
from similarity.domains.code._tokens import Token, index_of, opaque, reject, spell, split, text_at
from similarity.spellings import OUTER_BLANK_LINES

_Tokens = Sequence[Token]

_CREATE = re.compile(
    r"create (?:[^ (]+ ){0,6}?(table|index|view|trigger|function|procedure|sequence|type|domain|schema|rule|aggregate"
    r"|extension|database|policy|role|language|event) (?:if not exists )?([^ (]+(?: \. [^ (]+){0,2})"
)
_INSERT = re.compile(r"(?:insert|replace) [^(]*?(?= \(| values)")
_DROP = re.compile(r"drop table (?:if exists )?(.+?)(?: cascade| restrict)?")
_USE = re.compile(r"(?:use|\\c|\\connect|set search_path (?:=|to)) (.+)")
_FREE_VERBS = {"create", "alter", "comment", "grant"}
_ORDERED_VERBS = {
    *("drop", "use", "set", "begin", "start", "commit", "rollback", "end", "update", "delete", "insert", "replace"),
    *("select", "with", "revoke", "pragma", "lock", "unlock", "copy", "truncate", "analyze", "vacuum", "do", "call"),
}
_IDLE_WORDS = {("inner", "join"), ("outer", "join")}
_FAULT_WEIGHT = 0.25  # light, since SQL Server needs no semicolons
_CLAUSES = {"select", "from", "where", "join", "group", "order", "having", "union", "begin", "declare", "$$"}


@domain(
    "dbschema",
    version="2",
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
    statements, others = _sql.read(text)
    yield from _in_context(list(with_implied_not_null(list(_records(statements)))))
    yield from others


def _in_context(records: list[Record]) -> Iterator[Record]:
    """A table's place is free, except that it is made in the database in use, and that a later DROP undoes it."""
    last_drops = {
        name: index
        for index, record in enumerate(records)
        if record.kind == "statement" and (drop := _DROP.fullmatch(str(record.fields["code"])))
        for name in drop[1].split(", ")
    }
    database = ""
    for index, record in enumerate(records):
        if record.kind == "statement" and (use := _USE.fullmatch(str(record.fields["code"]))):
            database = use[1]
        elif record.kind == "table":
            context = {"database": database, "dropped later": last_drops.get(str(record.key), -1) > index}
            record = replace(record, fields={**record.fields, **{name: v for name, v in context.items() if v}})
        yield record


def _records(statements: list[list[Token]]) -> Iterator[Record]:
    copied = ""
    for flat in statements:
        if flat[0].kind == "rows":
            for number, row in enumerate(flat[0].text.split("\n"), flat[0].line):
                yield Record(f"row of {copied}", dict(_numbered(row.split("\t"))), line=number)
            continue
        tokens = nest(flat)
        copied = spell(tokens[1:2])
        if _sql.is_chatter(flat):
            yield from reject(tokens, "a statement")
            continue
        if "dollars" not in [token.kind for token in flat]:  # a body may be in any language
            yield from syntax_errors(tokens)
        yield from _statement(respelt(tokens))


def _statement(tokens: _Tokens) -> Iterator[Record]:
    code, words, line = spell(tokens), [token.text for token in tokens], tokens[0].line
    created = _CREATE.match(code)
    body = index_of(tokens, "(")
    if tokens[0].kind == "fault":
        yield Record.opaque(code, line, weight=_FAULT_WEIGHT)
    elif created and created[1] == "table" and body < len(tokens) and "as" not in words[:body]:
        fields = {"statement": spell(tokens[:body]), "options": table_options(tokens[body + 1 :])}
        yield Record("table", fields, created[2], line=line)
        yield from body_records(created[2], tokens[body])
    elif index := index_record(code, line):
        yield index
    elif words[:2] == ["alter", "table"] and "add" in words[3:8]:
        start = words.index("add", 3)
        table = spell([token for token in tokens[2:start] if token.text != "only"])
        for action in split(tokens[start:], ","):
            if action[0].text == "add" and (element := action[2 if spell(action[1:2]) == "column" else 1 :]):
                yield from element_records(table, element)
            else:
                yield Record("alteration", {"table": table, "action": spell(action)}, line=line, sequence=table)
    elif (insert := _INSERT.match(code)) and "values" in words:
        yield from _rows(insert[0], tokens, words.index("values"))
    elif created:
        yield from _clauses(created[1], created[2], without_alias_words(tokens) if created[1] == "view" else tokens)
    elif words[0] in _FREE_VERBS or words[0] in _ORDERED_VERBS or tokens[0].kind in ("hint", "client"):
        fields = {"code": code, "subject": spell(tokens[:3])}
        yield Record("statement", fields, None, weight_of(code), line, sequence=None if words[0] in _FREE_VERBS else ())
    else:
        yield opaque(tokens)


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
    if "".join(token.text for token in tokens[values + 1 : end]) != ",".join("(" * len(rows)) or not rows:
        yield opaque(tokens[: values + 1])


def _numbered(cells: list[str]) -> Iterator[tuple[str, str]]:
    return ((f"column {place}", cell) for place, cell in enumerate(cells, 1))


def _clauses(kind: str, name: str, tokens: _Tokens) -> Iterator[Record]:
    """A view or routine is a record for each clause, so that one slip does not cost it all."""
    tokens = [token for at, token in enumerate(tokens) if (token.text, text_at(tokens, at + 1)) not in _IDLE_WORDS]
    start = 0
    for end in range(1, len(tokens) + 1):
        if end == len(tokens) or tokens[end].text in _CLAUSES or tokens[end - 1].text == ";":
            code = spell(tokens[start:end])
            fields = {"code": code, "name": name, "clause": tokens[start].text}
            key = None if start else name
            yield Record(kind, fields, key, weight_of(code), tokens[start].line, sequence=(kind, name))
            start = end
