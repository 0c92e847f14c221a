"""How long `roundtrip ltb stats` takes on 3,500 items by 15 systems: from each format of file, and from a run."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from roundtrip.ltb import export, results, sources
from roundtrip.store.database import writing

ITEMS, SYSTEMS = 3_500, 15
LANGUAGES = ["en", "de", "fr", "cs", "hi", "ja", "sw", "tr", "pl", "el", "ko", "th"]


def write_release(file: Path) -> None:
    """Random items of two rules each. One in seven has an image, which brings the file to the release's 90 MB."""
    chance = random.Random(0)

    def words(count: int) -> str:
        return " ".join(f"w{chance.randrange(9999)}" for _ in range(count))

    rows = [
        {
            "id": number,
            "source_text": words(20),
            **dict(zip(("source_lang", "target_lang"), chance.sample(LANGUAGES, 2), strict=True)),
            "source_media": None if number % 7 else "data:image/png;base64," + chance.randbytes(80_000).hex(),
            "verification_rules": [words(15), words(15)],
            "linguistics": [f"Family {chance.randrange(30)}" for _ in range(3)],
            "translations": [
                {"model": f"system {at}", "translation": words(20), "verified": [chance.random() < 0.6 for _ in "ab"]}
                for at in range(SYSTEMS)
            ],
        }
        for number in range(ITEMS)
    ]
    file.write_text(json.dumps(rows))


def write_others(release: Path, pool: Path, run: Path) -> None:
    data = sources.load(release)
    explained = [
        replace(each, reasons=[f"{each.text} fits", f"{each.text} does not"], judge="judge")
        for each in data.translations
    ]
    data = replace(data, items=[replace(item, media=None) for item in data.items], translations=explained)
    pool.write_text(export.ltb_ai(data))
    with writing(run, "benchmark") as store:
        results.put_items(store, data.items)
        for translation in data.translations:
            results.put_translation(store, translation)


def measure(name: str, source: Path) -> None:
    before, start = os.times(), time.perf_counter()
    command = [sys.executable, "-m", "roundtrip", "ltb", "stats", str(source)]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    wall, after = time.perf_counter() - start, os.times()
    assert f"{ITEMS * SYSTEMS:,} translations" in printed
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{name:<28}{cpu:5.1f} s of CPU {wall:6.1f} s in all")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        release, pool, run = (Path(folder, name) for name in ("v1.json", "pool.jsonl", "run"))
        write_release(release)
        write_others(release, pool, run)
        measure(f"official release, {release.stat().st_size / 1e6:.0f} MB", release)
        measure(f"LTB-AI's format, {pool.stat().st_size / 1e6:.0f} MB", pool)
        measure("a run", run)
