"""Time `compare` and `report` on a run the size of DELEGATE-52's: 19 systems, 310 seeds and 20 steps.

The systems are simulated, so their scores mean nothing. The documents are the bundled ones with lines spoiled at
random, scored by the real parsers, so that the report has replies and differences of a real size to hold.

    python benchmarks/report.py [--systems N] [--seeds N] [--keep FOLDER]
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import similarity
from roundtrip.library import bundled
from roundtrip.library.seeds import SEED_FILE, Seed, load_seed
from roundtrip.relay.runner import KIND
from roundtrip.relay.scoring import scorer_of, stored_score
from roundtrip.relay.stored_seeds import store_seed
from roundtrip.store import calls, relays
from roundtrip.store.database import Store, has_run, writing
from roundtrip.store.relays import RECONSTRUCTION, Compliance, Score, Scorer, Step
from similarity.domains.office import EXTENSIONS
from similarity.registry import find_domain

DEPTH = 20
SPOILED = (0, 0.005, 0.02, 0.05, 0.15, 0.3, 0.6, 0.9)
"""The share of lines spoiled at each stage of a document's decay."""
LENGTH = Scorer("length", "1", {"higher_is_better": True, "range": [0, 1]})


@dataclass(frozen=True)
class Stage:
    files: dict[str, str]
    reply: str
    score: Score
    first_score: Score
    """For the round trip that reached this stage, in which every difference counts as new."""
    length: float


@cache
def decay(file: Path) -> tuple[Seed, list[Stage]]:
    seed, stages = load_seed(file), []
    for share in SPOILED:
        files = {name: spoil(text, share) for name, text in seed.files.items()}
        reply = "".join(f"```{name}\n{text}```\n" for name, text in files.items())
        result = similarity.compare(seed.files, files, domain=seed.domain)
        scores = stored_score(result), stored_score(result, dict.fromkeys(range(len(result.differences)), "unknown"))
        stages.append(Stage(files, reply, *scores, sum(map(len, files.values())) / sum(map(len, seed.files.values()))))
    return seed, stages


def spoil(text: str, share: float) -> str:
    draws = random.Random(0)
    lines = [(line, draws.random(), draws.random()) for line in text.splitlines(keepends=True)]
    return "".join(line if draw >= share else line.replace("e", "a", 1) * (how < 0.7) for line, draw, how in lines)


def write_relay(store: Store, system: str, hazard: float, seed: Seed, stages: list[Stage]) -> None:
    relays.plan_relay(store, system, seed.name, 0, DEPTH)
    [relay] = store.sql.execute("SELECT max(id) FROM relays").fetchone()
    draws, level, scorer = random.Random(relay), 0, scorer_of(find_domain(seed.domain))
    for k in range(1, DEPTH + 1):
        earlier = level
        if k % 2 == 0 and draws.random() < hazard:
            level = min(level + draws.choice((1, 1, 1, 2, 4)), len(stages) - 1)
        stage, usage = stages[level], (seed.tokens + 200, seed.tokens, seed.tokens * 1e-6 / hazard)
        call = calls.Call(system, None, {"messages": []}, {"text": stage.reply}, *usage, usage[2], 1, 1.0)
        call_id = calls.add_call(store, ("step", system, seed.name, 0, k, 0), call)
        edit = seed.edits[(k - 1) // 2 % len(seed.edits)].name
        outcome: relays.Outcome = "truncated" if draws.random() < hazard / 50 else "ok"
        relays.add_step(store, relay, Step(k, edit, outcome, stage.files, [call_id], (), *usage))
        if k % 2:
            done = draws.random() > hazard / 30
            relays.put_compliance(store, relay, k, Compliance(done, [] if done else ["the content is unchanged"]))
        else:
            score = stage.score if level == earlier else stage.first_score
            relays.put_score(store, relay, k, RECONSTRUCTION, scorer, score)
            relays.put_score(store, relay, k, LENGTH.name, LENGTH, Score(stage.length))


def write_run(folder: Path, systems: int, seeds: int) -> None:
    files = [file for file in sorted(bundled.SEEDS.glob(f"*/*/{SEED_FILE}")) if file.parents[1].name not in EXTENSIONS]
    with writing(folder, KIND) as store, store.transaction():
        for number in range(seeds):
            original, stages = decay(files[number % len(files)])
            seed = original.model_copy(update={"name": f"{original.name}-{number // len(files) + 1}"})
            store_seed(store, seed)
            for place in range(systems):
                system = f"simulated/model-{chr(ord('a') + place)}{'-instruct-2026' * (place % 3 == 1)}"
                store.entries.put("system", system, {"model": system, "editor": "rewrite"})
                write_relay(store, system, 0.04 + 0.6 * place / systems, seed, stages)


def measure(name: str, *arguments: object) -> None:
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([sys.executable, "-m", "roundtrip", *map(str, arguments)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{name:<24}{time.perf_counter() - started:6.1f} s {cpu:6.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--systems", type=int, default=19)
    parser.add_argument("--seeds", type=int, default=310)
    parser.add_argument("--keep", type=Path, help="Keep the run and its report here, and reuse the run.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = given.keep or Path(temporary)
        if not has_run(folder):
            write_run(folder, given.systems, given.seeds)
        print(f"{given.systems} systems, {given.seeds} seeds, {DEPTH} steps")
        measure("compare", "compare", folder)
        measure("compare --format json", "compare", folder, "--format", "json")
        measure("report", "report", folder, "--out", page := folder / "report.html")
        print(f"{'report.html':<24}{page.stat().st_size / 1e6:6.1f} MB")


if __name__ == "__main__":
    main()
