"""A table's columns, keys and indexes, each in one spelling wherever it is declared."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from similarity import Record
from similarity.domains.code._tokens import Token, opaque, spell, split, text_at

_TYPES = {
    **{"integer": "int", "int4": "int", "int2": "smallint", "int8": "bigint", "serial4": "serial"},
    **{"serial8": "bigserial", "decimal": "numeric", "float4": "real", "float8": "double precision"},
    **{"bool": "boolean", "character varying": "varchar", "character": "char"},
}
_TYPE_SYNONYM = re.compile(rf"^(?:{'|'.join(_TYPES)})\b")
_ZONED = re.compile(r"^(timestamp|time)( \(\d+\))? with(out)? time zone")
_CONSTRAINTS = {"constraint", "primary", "foreign", "unique", "check", "exclude", "fulltext", "spatial"}
_COLUMN_CLAUSES = {
    *("constraint", "primary", "unique", "check", "references", "not", "null", "default", "collate", "comment"),
    *("generated", "auto_increment"),
}
_IDLE_CLAUSES = ("null", "default null")
_ACTION = re.compile(r" on (?:delete|update) (?:cascade|restrict|no action|set null|set default)(?! \()")
_INDEX_WORD = re.compile(r"^(?:(unique|fulltext|spatial) (?:key|index)|index|key)\b")
_NAMED_INDEX = re.compile(r"(unique|fulltext|spatial|index) ([^ (]+) (\(.*)")
_CREATE_INDEX = re.compile(
    r"create (?:(unique|fulltext|spatial) )?index (if not exists )?([^ (]+) on (?:only )?([^ (]+(?: \. [^ (]+){0,2})"
    r"(?: using (\w+))? (\(.*)"
)
_TABLE_OPTION = re.compile(r"^(?:default )?(?:charset|character set)\b")
_TABLE_OPTIONS = {"engine", "auto_increment", "default", "charset", "character", "collate", "comment", "row_format"}


def table_options(tokens: Sequence[Token]) -> str:
    """What follows a table's columns, in which order and equals signs say nothing."""
    options: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in _TABLE_OPTIONS and spell(options[-1][:2]) != "default":
            options.append([])
        if token.text != "=":
            options[-1].append(token)
    return ", ".join(sorted(_TABLE_OPTION.sub("charset", spell(option)) for option in options if option))


def body_records(table: str, body: Token) -> Iterator[Record]:
    for element in split(body.items, ","):
        yield from element_records(table, element)
    if body.items and body.items[-1].text == ",":
        yield Record.opaque(f"the last comma in {table} has nothing after it", body.items[-1].line)


def element_records(table: str, tokens: Sequence[Token]) -> Iterator[Record]:
    first = tokens[0]
    # `key (a)` and `key by_name (a)` are indexes, but `key varchar(20)` is a column.
    is_index = first.text in ("key", "index") and any(
        each.text == "(" and each.items and each.items[0].kind != "number" for each in tokens[1:3]
    )
    if first.kind == "word" and (first.text in _CONSTRAINTS or is_index):
        yield _constraint(table, tokens)
    elif first.kind in ("word", "name"):
        yield from _column(table, tokens)
    else:
        yield opaque(tokens)


def index_record(code: str, line: int) -> Record | None:
    """The record for a CREATE INDEX statement, which is that of the same index declared in its table."""
    if not (index := _CREATE_INDEX.fullmatch(code)):
        return None
    kind, guard, name, table, method, rest = index.groups("")
    rule = f"{kind or 'index'} {rest}" + (f" using {method}" if method else "") + f" {guard}"
    return _rule_record(table, name, rule.strip(), line)


def _constraint(table: str, tokens: Sequence[Token]) -> Record:
    named = tokens[0].text == "constraint" and len(tokens) > 2
    name = tokens[1].text if named else ""
    rule = _INDEX_WORD.sub(lambda match: match[1] or "index", spell(tokens[2:] if named else tokens))
    if not name and (index := _NAMED_INDEX.fullmatch(rule)):
        name, rule = index[2], f"{index[1]} {index[3]}"
    return _rule_record(table, name, rule, tokens[0].line)


def _rule_record(table: str, name: str, rule: str, line: int) -> Record:
    """Defaults are left out, whether or not they were written."""
    if rule.startswith("foreign key"):
        actions = sorted(action for action in _ACTION.findall(rule) if not action.endswith("no action"))
        rule = _ACTION.sub("", rule) + "".join(actions)
    elif "'" not in rule:
        rule = re.sub(r" asc(?=[,)])| using btree\b", "", rule)
    fields = {"table": table, "rule": rule, "type": rule.partition(" ")[0], **({"name": name} if name else {})}
    return Record("constraint", fields, (table, rule.partition(")")[0]), line=line)


def _column(table: str, tokens: Sequence[Token]) -> Iterator[Record]:
    """A key or check on a column is the same record as when it is declared on the table."""
    name, previous = tokens[0], ""
    clauses: list[list[Token]] = [[]]
    for index, token in enumerate(tokens[1:], 1):
        if token.text in _COLUMN_CLAUSES and token.kind == "word" and previous not in ("not", "set", "by", "default"):
            named = len(clauses[-1]) in (1, 2) and clauses[-1][0].text == "constraint"
            if not named and not (token.text == "not" and text_at(tokens, index + 1) == "deferrable"):
                clauses.append([])
        clauses[-1].append(token)
        previous = token.text
    fields: dict[str, object] = {"name": f"{table}.{name.text}", "type": type_name(clauses[0])}
    others = []
    column = Token("group", "(", name.line, name.start, name.end, [name], ")")
    for clause in clauses[1:]:
        start = 2 if clause[0].text == "constraint" and len(clause) > 2 else 0
        head, keyword = clause[:start], clause[start].text
        if keyword == "references":
            yield _constraint(table, [*head, name.but(text="foreign key"), column, *clause[start:]])
        elif keyword in ("primary", "unique"):
            end = start + (2 if text_at(clause, start + 1) == "key" else 1)
            yield _constraint(table, [*clause[:end], column, *clause[end:]])
        elif keyword == "check":
            yield _constraint(table, clause)
        elif (code := spell(clause)) == "not null":
            fields["not null"] = True
        elif code in _IDLE_CLAUSES:
            continue
        elif keyword == "default" and not head and "default" not in fields:
            bracketed = len(clause) == 2 and clause[1].text == "(" and clause[1].closer
            fields["default"] = spell(clause[1].items if bracketed else clause[1:])
        else:
            others.append(code)
    if others:
        fields["options"] = ", ".join(sorted(others))
    yield Record("column", fields, fields["name"], line=name.line, sequence=table)


def type_name(tokens: Sequence[Token]) -> str:
    written = _TYPE_SYNONYM.sub(lambda match: _TYPES[match[0]], spell(tokens))
    return _ZONED.sub(lambda match: f"{match[1]}{'' if match[3] else 'tz'}{match[2] or ''}", written)


def with_implied_not_null(records: list[Record]) -> Iterator[Record]:
    """The columns of a primary key are NOT NULL, whether or not they say so."""
    keyed = {
        f"{record.fields['table']}.{column}"
        for record in records
        if record.kind == "constraint" and (key := re.match(r"primary key \((.*?)\)", str(record.fields["rule"])))
        for column in key[1].split(", ")
    }
    for record in records:
        if record.kind == "column" and record.key in keyed:
            record = replace(record, fields={**record.fields, "not null": True})
        yield record
