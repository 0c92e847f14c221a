"""How long each domain takes to score, and how that grows with size. CPU time, the best of five."""

import gc
import random
import re
import statistics
import sys
import time
from dataclasses import replace

from roundtrip.relay import library
from roundtrip.relay.seeds import outline_of_seed
from similarity import Prose, Record, compare
from similarity.agreement import grade
from similarity.comparison import compare_parsed, parse_seed
from similarity.registry import find_domain

SIZE = 12_000


def milliseconds(work) -> float:
    times = []
    for _ in range(5):
        grade.cache_clear()
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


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
    return [
        replace(
            each,
            fields={
                name: marked(value, copy) if not at or isinstance(value, Prose) else value
                for at, (name, value) in enumerate(each.fields.items())
            },
            key=each.key and (each.key, copy),
        )
        for copy in range(copies)
        for each in records
    ]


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
        times = []
        for original in (make(records, copies), make(records, 10 * copies)):
            candidate = altered(original, every)
            times.append(milliseconds(lambda a=original, b=candidate: compare_parsed(find_domain(domain), a, b)))
        ratios.append(times[1] / times[0])
    return ratios


def main() -> None:
    seeds = {file.parents[1].name: file for file in library.bundled_seeds().values() if file.parents[1].name in DOMAINS}
    print(f"{'domain':<12} {'ms at 12 KB':>11}   ten times the records: 5% altered, all altered, all alike")
    rows = {}
    for domain, file in seeds.items():
        files = outline_of_seed(file)[1]
        scale, candidate = SIZE / sum(map(len, files.values())), with_damage(domain, files)
        parser = find_domain(domain)

        def score(files=files, candidate=candidate, parser=parser) -> None:
            for name, text in files.items():
                parser.parse({name: text})  # a relay parses its seed once, but `roundtrip score` must each time
            compare(files, candidate, parser.name)

        records = [record for records in parse_seed(parser, files).values() for record in records]
        rows[domain] = [scale * milliseconds(score), *growth(domain, records, max(1, round(scale)))]
        print(f"{domain:<12}" + "".join(f"{value:12.1f}" for value in rows[domain]), flush=True)
    for name, summary in (("median", statistics.median), ("worst", max)):
        print(f"{name:<12}" + "".join(f"{summary(column):12.1f}" for column in zip(*rows.values(), strict=True)))


if __name__ == "__main__":
    from similarity.registry import all_domains

    DOMAINS = sys.argv[1:] or [each.name for each in all_domains()]
    main()
