"""Ledger and hledger journals. No included file is read, and no expression or automated transaction is run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from similarity import Prose, Record, domain, limits
from similarity.domains._errors import rejected
from similarity.domains.blocks._amounts import Notation
from similarity.domains.blocks._postings import Posting, balanced, read_posting
from similarity.spellings import TRAILING_SPACES, replacing

_COMMENT_MARKS = ";#%|*"
_BLOCK_ENDS = ("end comment", "end test")
_COMMENT_WEIGHT = 0.5  # against 1 for a posting

_DATE = r"(?:[0-9]{4}[-/.])?[0-9]{1,2}[-/.][0-9]{1,2}"
_HEADER = re.compile(rf"({_DATE})(?:=({_DATE}))?(?: |$)([*!])? ?(?:\(([^)]*)\))? ?(.*)")
_PRICE = re.compile(rf'P ({_DATE})( [0-9:]{{5,8}})? ("[^"]+"|\S+) (.+)')
_DIRECTIVE = re.compile(
    r"[!@]?(account|alias|apply (?:account|fixed|tag|year)|assert|bucket|capture|check|commodity|decimal-mark|def"
    r"|define|end|eval|expr|include|payee|pop|python|tag|value|year|[ACDNYIiOo]|Y(?=[0-9])|--[\w-]+)(?:\b|$) ?(.*)"
)
_PAIRED = re.compile(r'["()\[\]{}]')
_RULES = {"~": "periodic transaction", "=": "automated transaction"}
_POSTING_ORDER = attrgetter("name", "value", "status", "notes")


@dataclass(slots=True)
class _Line:
    """A line without its comment, and the comments on it and indented under it."""

    text: str
    notes: list[str]


@dataclass
class _Context:
    """What the directives so far mean for the transactions after them."""

    notation: Notation = field(default_factory=Notation)
    year: str = ""
    bucket: str = ""
    aliases: dict[str, str] = field(default_factory=dict)
    applied: list[tuple[str, str]] = field(default_factory=list)

    def obey(self, word: str, argument: str, details: list[str]) -> None:
        if word in ("Y", "year", "apply year"):
            self.year = argument
        elif word in ("A", "bucket"):
            self.bucket = argument
        elif word == "decimal-mark":
            self.notation.decimal_mark = argument
        elif word in ("D", "commodity"):
            for sample in (argument, *(each.removeprefix("format ") for each in details)):
                self.notation.learn(sample, default=word == "D")
        elif word == "alias":
            short, _, full = argument.partition("=")
            self.aliases[short.strip()] = full.strip()
        elif word == "account":
            self.aliases |= {each.removeprefix("alias "): argument for each in details if each.startswith("alias ")}
        elif (word, argument) == ("end", "aliases"):
            self.aliases.clear()
        elif word in ("end", "pop"):
            del self.applied[-1:]
        if word.startswith("apply "):
            self.applied.append((word, argument))
            limits.check_depth(len(self.applied))

    def date(self, text: str, year: str = "") -> str:
        *written_year, month, day = text.replace("/", "-").replace(".", "-").split("-")
        return f"{''.join(written_year) or year or self.year}-{month.zfill(2)}-{day.zfill(2)}"

    def account(self, name: str) -> str:
        top, colon, rest = name.partition(":")
        name = self.aliases.get(name) or self.aliases.get(top, top) + colon + rest
        if not self.applied:
            return name
        return ":".join([*(parent for word, parent in self.applied if word == "apply account"), name])


@domain(
    "accounting",
    version="2",
    extensions=[".ledger", ".journal", ".hledger"],
    order="counts between dates; free within a day, and among a transaction's postings",
    free=[
        TRAILING_SPACES,
        replacing("a tab before postings", r"^ +(?=\S)", "\t"),
        replacing("dashes in dates", r"^(\d{4})[/.](\d\d?)[/.](\d\d?)", r"\1-\2-\3"),
        replacing("extra blank lines", r"\n\n", "\n\n\n"),
    ],
)
def parse(text: str) -> Iterator[Record]:
    """Transactions (dates, status, code, payee, notes, and each posting's account and amount), prices, directives."""
    context = _Context()
    for line, entry in _entries(text):
        if isinstance(entry, str):
            yield Record.comment(entry, line, weight=_COMMENT_WEIGHT)
        else:
            yield from _records(entry[0], entry[1:], line, context)


def _entries(text: str) -> Iterator[tuple[int, str | list[_Line]]]:
    """Each comment that stands alone, and each line at the margin with those indented under it."""
    start, in_comment_block = 0, False
    entry: list[_Line] = []
    lines = [*text.split("\n"), ""]
    stripped = list(map(str.strip, lines))
    last_end = max((number for number, line in enumerate(stripped, 1) if line in _BLOCK_ENDS), default=0)
    for number, (raw, line) in enumerate(zip(lines, stripped, strict=True), 1):
        if in_comment_block and number > last_end and _HEADER.match(raw):  # a lost end must not hide the journal
            in_comment_block = False
        continues = bool(entry and line and raw[0].isspace())
        if entry and not continues:
            yield start, entry
            entry = []
        if not line:
            continue
        if in_comment_block or raw.rstrip() in ("comment", "test"):
            in_comment_block = line not in _BLOCK_ENDS
            yield number, line
        elif continues and line[0] in ";#":
            entry[-1].notes.append(line[1:].strip())
        elif not continues and line[0] in _COMMENT_MARKS:
            yield number, line.lstrip(line[0])
        else:
            start = start if continues else number
            content, semicolon, note = line.partition(";")
            entry.append(_Line(content.strip(), [note.strip()] if semicolon else []))


def _records(head: _Line, body: list[_Line], line: int, context: _Context) -> Iterator[Record]:
    title = " ".join(head.text.split())
    notes = _notes("note", head.notes)
    if header := _HEADER.fullmatch(title):
        if not all(map(_is_balanced, body)):
            yield Record.error("the brackets or quotes of an amount do not balance", line)
        written_date, second_date, status, code, payee = header.groups()
        date = context.date(written_date)
        fields: dict[str, object] = {"date": date, "payee": payee}
        if second_date:
            fields["second date"] = context.date(second_date, date[:4])
        if status:
            fields["status"] = status
        if code:
            fields["code"] = code
        if tags := [argument for word, argument in context.applied if word == "apply tag"]:
            fields["applied"] = sorted(tags)
        postings = _postings(body, context)
        fields |= notes | _posting_fields(postings)
        yield Record("transaction", fields, (date, payee), max(len(postings), 1), line, sequence="dates", tie=date)
    elif kind := _RULES.get(title[0]):
        when, postings = title[1:].strip(), _postings(body, context, automated=title[0] == "=")
        yield Record(kind, {"when": when} | notes | _posting_fields(postings), when, max(len(postings), 1), line)
    elif not body and (price := _PRICE.fullmatch(title)):
        time = price[2] if (price[2] or "").strip(" 0:") else ""  # a date alone means midnight
        date, commodity = context.date(price[1]) + time, re.sub(r'^"(.*)"$', r"\1", price[3])
        value = str(context.notation.read(price[4]) or price[4])
        yield Record(
            "price", {"date": date, "commodity": commodity, "price": value} | notes, (date, commodity), 1, line
        )
    elif directive := _DIRECTIVE.fullmatch(title):
        word, argument = directive.groups()
        details = [" ".join(each.text.split()) for each in body]
        context.obey(word, argument, details)
        argument = re.sub(" ?= ?", "=", argument) if word == "alias" else argument
        fields = {word: argument} | _notes("note", [note for each in (head, *body) for note in each.notes])
        yield Record("directive", fields | ({"details": details} if details else {}), (word, argument), 1, line)
    else:
        lines = ["; ".join([" ".join(each.text.split()), *each.notes]) for each in (head, *body)]
        yield from rejected("\n".join(lines), line, "a transaction, a price or a directive", max(len(body), 1))


def _is_balanced(posting: _Line) -> bool:
    amount = posting.text.replace("\t", "  ").partition("  ")[2]
    if not _PAIRED.search(amount):
        return True
    bare = re.sub(r'"[^"]*"', "", amount)
    return '"' not in bare and all(bare.count(opener) == bare.count(closer) for opener, closer in ("()", "[]", "{}"))


def _postings(body: list[_Line], context: _Context, *, automated: bool = False) -> list[Posting]:
    """In an automated transaction, a lone number is a multiplier, and nothing need balance."""
    postings = [read_posting(each.text, each.notes, context.notation, bare=automated) for each in body]
    if context.bucket and len(postings) == 1 and not postings[0].brackets and not automated:
        postings.append(Posting(context.bucket, "", "", "", None, ()))
    if context.aliases or context.applied:
        for at, each in enumerate(postings):
            if (account := context.account(each.account)) != each.account:
                postings[at] = each._replace(account=account)
    return postings if automated else balanced(postings)


def _posting_fields(postings: list[Posting]) -> dict[str, object]:
    """A field for each posting, named by its account, so that their order is free."""
    fields: dict[str, object] = {}
    seen: dict[str, int] = {}
    for account, value, status, notes in sorted(map(_POSTING_ORDER, postings)):
        count = seen[account] = seen.get(account, 0) + 1
        name = account if count == 1 else f"{account} ({count})"
        fields[f"posting to {name}"] = f"{status} {value}".strip()
        if notes:
            fields |= _notes(f"note on {name}", list(notes))
    return fields


def _notes(name: str, notes: list[str]) -> dict[str, object]:
    return {name: Prose(" ; ".join(notes))} if notes else {}
