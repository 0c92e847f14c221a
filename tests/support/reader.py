"""A faithful editor for targeted edits. It has only the instruction, the files and the format's parser.

It shares no code with what draws the edits, and raises wherever an instruction fits no place or more than one.
"""

import re
from collections import Counter

from similarity.registry import find_domain

Q = "“([^”]*)”"
NAME = r"the [^“]*“[^”]*”(?: to the one with “[^”]*”)?"
PLACE = rf"directly (after|before) ({NAME})(, with a blank line between them|, in the same paragraph)?"


def only(found):
    found = list(found)
    assert len(found) == 1, f"{len(found)} places fit"
    return found[0]


def spelt(quote):
    return r"\s+".join(map(re.escape, quote.split()))


def whole(word):
    return rf"(?<!\w)(?<!\d\.){re.escape(word)}(?!\w|\.\d)"


def follow(domain, instruction, files):
    """The files after the instruction."""
    head = re.match(r"(?:Edit (.*?)\. (?=[A-Z]))?", instruction)
    names = head[1].split(", ") if head[1] else list(files)
    task, _, rest = instruction[head.end() :].partition("Change nothing else.")
    reader = Reader(find_domain(domain), dict(files), names)
    for clause in re.findall(r"^- (.*)", task, re.MULTILINE) or [task.strip()]:
        reader.carry_out(clause, "\n".join(rest.split("\n")[2:-1]))
    return reader.files


def faithful(domain):
    return lambda instruction, files: follow(domain, instruction, files)


class Reader:
    def __init__(self, domain, files, names):
        self.domain, self.files, self.names = domain, files, names

    def carry_out(self, clause, passage):
        if found := re.fullmatch(rf"Where it says {Q}, change {Q} to {Q}\.", clause):
            name, said = self.find(found[1])
            assert said[0].count(found[2]) == 1
            self.files = self.put(name, *said.span(), said[0].replace(found[2], found[3]))
        elif found := re.fullmatch(rf"In ({NAME}), change (?:(.*) from )?{Q} to {Q}\.", clause):
            record, (field, old, new) = self.record(found[1]), found.groups()[1:]
            tries = (self.put(name, *at.span(), new) for name, at in self.search(whole(old)))
            fitting = (files for files in tries if self.gone(files) == [record.identity])
            self.files = only(
                files for files in fitting if not field or self.count(field, old, files) < self.count(field, old)
            )
        elif found := re.fullmatch(rf"(?:Rename|Change) {Q} to {Q}(?: everywhere that it appears)?\.", clause):
            self.files |= {name: self.files[name].replace(found[1], found[2]) for name in self.names}
        elif found := re.fullmatch(rf"Remove ({NAME})\.", clause):
            self.files = self.cut(*self.passage(found[1]))
        elif found := re.fullmatch(rf"Put the text below {PLACE}\.", clause):
            self.files = self.insert(passage, *found.groups())
        elif found := re.fullmatch(rf"Move ({NAME}) to {PLACE}\.", clause):
            name, start, end = self.passage(found[1])
            text, self.files = self.files[name][start:end], self.cut(name, start, end)
            self.files = self.insert(text, *found.groups()[1:])
        elif found := re.fullmatch(rf"Swap ({NAME}) and ({NAME}), so that each .*", clause):
            (name, a, b), (_, c, d) = sorted(map(self.passage, found.groups()))
            text = self.files[name]
            self.files = self.put(name, a, d, text[c:d] + text[b:c] + text[a:b])
        else:
            assert clause == "Leave everything exactly as it is.", clause

    def search(self, pattern):
        return [(name, found) for name in self.names for found in re.finditer(pattern, self.files[name])]

    def find(self, quote):
        return only(self.search(spelt(quote)))

    def put(self, name, start, end, text):
        return self.files | {name: self.files[name][:start] + text + self.files[name][end:]}

    def cut(self, name, start, end):
        """Of the white space on both sides, the wider gap stays."""
        text = self.files[name]
        if text[start - 1 : start] not in ("\n", "") or text[end : end + 1] not in ("\n", ""):
            head, tail = text[:start].rstrip(), text[end:].lstrip()
        else:
            head, tail = text[:start].rstrip("\n"), text[end:].lstrip("\n")
        gaps = text[len(head) : start], text[end : len(text) - len(tail)]
        gap = gaps[0] if not head else gaps[1] if not tail else max(gaps, key=lambda each: each.count("\n"))
        return self.files | {name: head + gap + tail}

    def insert(self, text, side, neighbour, layout):
        name, start, end = self.passage(neighbour)
        gap = "\n" if not layout else "\n\n" if "blank" in layout else " "
        return self.put(name, end, end, gap + text) if side == "after" else self.put(name, start, start, text + gap)

    def records(self, files):
        units = [files] if self.domain.together else [{name: files[name]} for name in self.names]
        return [record for unit in units for record in self.domain.read(unit, recover=True).records]

    def count(self, field, value, files=None):
        return sum(str(record.fields.get(field)) == value for record in self.records(files or self.files))

    def gone(self, files):
        try:
            sides = self.records(self.files), self.records(files)
        except ValueError:
            return None
        before, after = (Counter(record.identity for record in side if record.fields) for side in sides)
        return list((before - after).elements())

    def is_sound(self, files):
        """Whether the files have fewer records than now, and no more errors."""
        units = [(self.files, files)] if self.domain.together else [({n: self.files[n]}, {n: files[n]}) for n in files]
        errors = [[len(self.domain.read(side, recover=True).errors) for side in unit] for unit in units]
        return len(self.records(files)) < len(self.records(self.files)) and all(b <= a for a, b in errors)

    def record(self, phrase):
        noun, way, quote = re.fullmatch(rf"the (.*?)( with| at)? {Q}", phrase).groups()
        kinds = (noun, noun.removeprefix("item of ") + "[]", "opaque" if noun == "line" else noun)
        records = [record for record in self.records(self.files) if record.kind in kinds or noun == "item"]
        if way != " with":
            return only(record for record in records if record.key == quote)
        holding = [record for record in records if quote in flattened((record.key, *record.fields.values()))]
        if holding:
            return only(holding)
        name, found = self.find(quote)
        line = self.files[name].count("\n", 0, found.start()) + 1
        if above := [record for record in records if record.line and record.line <= line]:
            return max(above, key=lambda record: record.line)
        lines = self.files[name].split("\n")
        blocks = (self.lines(name, first, block_end(lines, first)) for first in range(line - 1, -1, -1))
        cut = (self.gone(self.cut(*block)) for block in blocks if block[2] >= found.end())
        return next(record for gone in cut for record in records if gone == [record.identity])

    def passage(self, phrase):
        """The file, start and end of what a phrase names."""
        quotes = re.findall(Q, phrase)
        noun = re.match("the (line with|lines from|whole block|sentence with|paragraph with)?", phrase)[1]
        if noun is None:
            return self.extent_of(phrase)
        name, found = self.find(quotes[0])
        text = self.files[name]
        if noun in ("sentence with", "paragraph with"):
            gap = r"\n\s*\n" + (r"|(?<=[.!?…。])[\"”’')\]]*\s+" if noun == "sentence with" else "")
            ends = list(re.finditer(gap, text))
            start = max((each.end() for each in ends if each.end() <= found.start()), default=0)
            end = min((each.start() for each in ends if each.start() >= found.end()), default=len(text.rstrip()))
            return name, start, end
        first, last = (text.count("\n", 0, self.find(quote)[1].start()) for quote in (quotes[0], quotes[-1]))
        return self.lines(name, first, block_end(text.split("\n"), first) if noun == "whole block" else last)

    def lines(self, name, first, last):
        lines = self.files[name].split("\n")
        return name, sum(len(line) + 1 for line in lines[:first]), len("\n".join(lines[: last + 1]))

    def extent_of(self, phrase):
        """The fewest lines that hold all of the record and nothing of another."""
        record = self.record(phrase)
        for name in self.names:
            lines = self.files[name].split("\n")
            later = [each.line - 1 for each in self.records(self.files) if (each.line or 0) > (record.line or 0)]
            spans = []
            word = spelt(re.findall(Q, phrase)[0] if " with “" in phrase else re.findall(r"\w+", record.key)[-1])
            for found in re.finditer(word, self.files[name], re.IGNORECASE):
                at = self.files[name].count("\n", 0, found.start())
                blank = [n for n, line in enumerate(["", *lines, ""], -1) if not line.strip()]
                spans.append((max(n for n in blank if n < at) + 1, min(n for n in blank if n > at) - 1))
                spans += [(n, end) for n in range(at, max(at - 60, -1), -1) if (end := block_end(lines, n)) >= at]
            spans += [(record.line - 1, min(later, default=len(lines)) - 1)] if record.line else []
            for first, last in spans:
                while last >= len(lines) or (last > first and not lines[last].strip()):
                    last -= 1
                place = self.lines(name, first, last)
                if self.gone(files := self.cut(*place)) == [record.identity] and self.is_sound(files):
                    return place
        raise AssertionError(f"no lines hold {phrase}")


def block_end(lines, first):
    def depth(line):
        return len(line) - len(line.lstrip())

    last = first
    for at in range(first + 1, len(lines)) if lines[first].strip() else ():
        if lines[at].strip() and depth(lines[at]) <= depth(lines[first]):
            closes = last > first and depth(lines[at]) == depth(lines[first])
            return at if closes and re.match(r"\s*([\])}]|</|end\b)", lines[at]) else last
        last = at if lines[at].strip() else last
    return last


def flattened(value):
    if isinstance(value, tuple | frozenset):
        return [text for item in value for text in flattened(item)]
    return [" ".join(str(value).split())]
