"""How long each domain takes to score, and how that grows with size. In CPU time."""

import gc
import json
import random
import re
import statistics
import sys
import time
from dataclasses import replace
from functools import partial

from workload import subtitles

from roundtrip.library import bundled
from roundtrip.library.seeds import outline_of_seed
from similarity import Prose, Record, compare
from similarity.comparison import compare_parsed, parse_seed
from similarity.registry import find_domain

SIZE = 12_000


def forget() -> None:
    """Empty the caches that would spare a second run its work. `measure` pays for parsing the seed by itself."""
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("similarity") else ():
            if hasattr(each, "cache_clear") and each.cache_parameters()["maxsize"] and each.__name__ != "_parse_seed":
                each.cache_clear()


def once(work) -> float:
    forget()
    gc.collect()
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def milliseconds(work) -> float:
    return min(once(work) for _ in range(5))


def ratio(small, large) -> float:
    """Each large run against the small ones just before and after it, since a shared machine's speed drifts."""
    times = [once(work) for work in [small, large] * 5 + [small]]
    return statistics.median(2 * times[at] / (times[at - 1] + times[at + 1]) for at in range(1, len(times), 2))


def with_damage(domain: str, files: dict[str, str]) -> dict[str, str]:
    """Change one character in each of 5% of the lines, keeping only changes that still parse."""
    chooser, lines = random.Random(0), {name: text.split("\n") for name, text in files.items()}
    places = [(name, at) for name in lines for at, line in enumerate(lines[name]) if re.search("[a-z0-8]", line)]
    wanted = max(1, round(len(places) / 20))
    for name, at in chooser.sample(places, len(places)):
        old = lines[name][at]
        spot = chooser.choice([found.start() for found in re.finditer("[a-z0-8]", old)])
        lines[name][at] = old[:spot] + ("9" if old[spot].isdigit() else "q") + old[spot + 1 :]
        candidate = {name: "\n".join(parts) for name, parts in lines.items()}
        if compare(files, candidate, domain).error:
            lines[name][at] = old
        elif not (wanted := wanted - 1):
            break
    return {name: "\n".join(parts) for name, parts in lines.items()}


def marked(value: object, mark: object) -> object:
    return Prose(f"{value} {mark}") if isinstance(value, Prose) else (value, mark)


def distinct(records: list[Record], copies: int) -> list[Record]:
    """Copies that differ in their key, first field and prose, as the records of a longer document do."""

    def copy_of(record: Record, copy: int) -> Record:
        first = next(iter(record.fields), None)
        varied = {
            name: marked(value, copy)
            for name, value in record.fields.items()
            if name == first or isinstance(value, Prose)
        }
        return replace(record, fields={**record.fields, **varied}, key=record.key and (record.key, copy))

    return [copy_of(record, copy) for copy in range(copies) for record in records]


def altered(records: list[Record], every: int) -> list[Record]:
    return [
        replace(each, fields={**each.fields, name: marked(each.fields[name], "x")})
        if index % every == 0 and (name := next(reversed(each.fields), None))
        else each
        for index, each in enumerate(records)
    ]


def growth(domain: str, records: list[Record], copies: int) -> list[float]:
    """Aligning and scoring ten times the records: with 5% altered, with all altered, and with all alike."""
    typical = [
        sorted((each for each in records if each.fields), key=lambda each: len(repr(each.fields)))[len(records) // 3]
    ]
    ratios = []
    for make, every in ((distinct, 20), (distinct, 1), (lambda _, times: typical * len(records) * times, 2)):
        sizes = make(records, copies), make(records, 10 * copies)
        ratios.append(ratio(*(partial(compare_parsed, find_domain(domain), a, altered(a, every)) for a in sizes)))
    return ratios


def parsing_growth(domain: str, files: dict[str, str]) -> float:
    """Parsing each file written out ten times, with what may stand only once left out of the repeats."""

    def parsing(copies: int):
        longer = {name: repeated(name, text, copies) for name, text in files.items()}
        return lambda: [find_domain(domain).read({name: text}) for name, text in longer.items()]

    return ratio(parsing(2), parsing(20))


def repeated(name: str, text: str, copies: int) -> str:
    if text.lstrip().startswith("<"):
        opening = re.search(r"<\w[^>]*>", text).end()
        return text[:opening] + text[opening : text.rindex("</")] * copies + text[text.rindex("</") :]
    if name.endswith((".geojson", ".ipynb")):
        members = "features" if name.endswith(".geojson") else "cells"
        return json.dumps({**json.loads(text), members: json.loads(text)[members] * copies})
    if name.endswith(".json"):
        return f"[{','.join([text] * copies)}]"
    if name.endswith(".toml"):
        return "".join(f"[c{n}]\n" + re.sub(r"(?m)^(\[+)(?=\w)", rf"\1c{n}.", text) for n in range(copies))
    return ("---\n" if name.endswith(".yaml") else "\n").join([text] * copies)


def measure(domain: str, files: dict[str, str]) -> list[float]:
    parser, candidate = find_domain(domain), with_damage(domain, files)

    def score() -> None:
        for name, text in files.items():
            parser.parse({name: text})  # a relay parses its seed once, but `roundtrip score` must each time
        compare(files, candidate, domain)

    scale = SIZE / sum(map(len, files.values()))
    records = [record for records in parse_seed(parser, files).values() for record in records]
    return [scale * milliseconds(score), parsing_growth(domain, files), *growth(domain, records, max(1, round(scale)))]


def subtitle_growth() -> float:
    """Parsing and scoring 1,400 cues against 140, with a word added to every twentieth."""

    def scoring(count: int):
        cues = subtitles(0, 150_000).split("\n\n")[:count]
        edited = [cue.replace(".", " again.") if at % 20 == 0 else cue for at, cue in enumerate(cues)]
        parser, texts = find_domain("subtitles"), ["\n\n".join(side) for side in (cues, edited)]
        return lambda: compare_parsed(parser, *(parser.parse({"talk.srt": text}) for text in texts))

    return ratio(scoring(140), scoring(1400))


def main(wanted: list[str]) -> None:
    seeds = {file.parents[1].name: file for file in bundled.seed_files().values()}
    seeds = {domain: file for domain, file in seeds.items() if not find_domain(domain).binary}  # see office.py
    print(f"{'':24}times as long for ten times the size")
    print(
        f"{'domain':<12}"
        + "".join(f"{name:>12}" for name in ("ms at 12 KB", "parsing", "5% altered", "all altered", "all alike"))
    )
    rows = []
    for domain in wanted or seeds:
        rows.append(measure(domain, outline_of_seed(seeds[domain])[1]))
        print(f"{domain:<12}" + "".join(f"{value:12.1f}" for value in rows[-1]), flush=True)
    for name, summary in (("median", statistics.median), ("worst", max)):
        print(f"{name:<12}" + "".join(f"{summary(column):12.1f}" for column in zip(*rows, strict=True)))
    print(f"1,400 subtitle cues take {subtitle_growth():.1f} times as long as 140")


if __name__ == "__main__":
    main(sys.argv[1:])
