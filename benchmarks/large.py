"""`roundtrip score` on files near the size limit, and on odd ones. Each figure is of the whole command."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from workload import sentence

SIZE = 15_000_000
CITIES = ["Lagos", "Lima", "Osaka", "Oslo", "Pune", "Quito", "Riga", "Tunis"]


def orders(count: int, altered: bool) -> list[dict[str, object]]:
    """The same orders each time, except that every twentieth has another price if they are `altered`."""
    chooser = random.Random(0)
    return [
        {
            "id": number,
            "day": f"2026-{chooser.randint(1, 12):02}-{chooser.randint(1, 28):02}",
            "customer": f"C{chooser.randrange(50_000):05}",
            "city": chooser.choice(CITIES),
            "items": chooser.randint(1, 40),
            "price": (chooser.randrange(100_000) + (altered and number % 20 == 0)) / 100,
            "paid": chooser.random() < 0.9,
            "note": sentence(chooser),
        }
        for number in range(count)
    ]


def as_csv(rows: list[dict[str, object]]) -> str:
    return "".join(",".join(map(str, row)) + "\n" for row in (rows[0], *(each.values() for each in rows)))


def large(write: Callable[[list[dict[str, object]]], str]) -> list[str]:
    count = 1000 * SIZE // len(write(orders(1000, False)))
    return [write(orders(count, altered)) for altered in (False, True)]


CASES: dict[str, tuple[str, Callable[[], list[str]]]] = {
    "15 MB of CSV, 5% of the rows altered": ("spreadsheet", lambda: large(as_csv)),
    "15 MB of JSON, 5% of the objects altered": ("json", lambda: large(json.dumps)),
    "19.8 MB of JSON's tiny values, refused": ("json", lambda: ["[" + "1," * 9_900_000 + "1]"] * 2),
    "19.8 MB of them in short lists, refused": ("json", lambda: ["[" + "[1]," * 4_950_000 + "1]"] * 2),
    "100 KB of brackets as a recipe": ("recipe", lambda: ["# Soup\n\nBoil it.\n", "[" * 100_000]),
    "1 MB of newlines as a table": ("spreadsheet", lambda: ["a,b\n1,2\n", "a,b" + "\n" * 1_000_000 + "1,2\n"]),
}


def write_case(name: str, folder: Path) -> None:
    for file, text in zip(("before", "after"), CASES[name][1](), strict=True):
        (folder / file).write_text(text, encoding="utf-8")


def measure(name: str, folder: Path) -> None:
    # In a process of its own, since a child's peak of memory starts at that of its parent.
    subprocess.run([sys.executable, __file__, name, folder], check=True)
    command = [sys.executable, "-m", "roundtrip", "score", "before", "after", "--domain", CASES[name][0]]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        _, status, usage = os.wait4(process.pid, 0)
        assert bool(status) == name.endswith("refused"), process.stderr.read()
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{name:<44}{seconds:6.1f} s{cpu:6.1f} s of CPU{usage.ru_maxrss * 1024 / 1e6:7.0f} MB", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        write_case(sys.argv[1], Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            for case in CASES:
                measure(case, Path(scratch))
