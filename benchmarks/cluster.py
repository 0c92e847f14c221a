"""The gain from one worker to two on work that is bound by the CPU: scoring a run's documents again.

A real Dask scheduler and its workers run on 127.0.0.1. It needs two idle cores and about a minute:

    python benchmarks/cluster.py
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import roundtrip

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.cluster import Cluster

CUES = 2000
RELAYS, ROUND_TRIPS = 12, 10
WORDS = ("the", "ferry", "leaves", "harbour", "before", "dawn", "and", "nobody", "waits", "for", "late", "tide")


def subtitles() -> str:
    draw = random.Random(0)
    times = (f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}" for n in range(CUES))
    return "".join(
        f"{n}\n{at},000 --> {at},900\n{' '.join(draw.sample(WORDS, 9))}\n\n" for n, at in enumerate(times, 1)
    )


def reword(instruction: str, files: dict[str, str], outputs: list[str]) -> dict[str, str]:
    """Changes a word in every cue that still has it, so that most cues need aligning and grading."""
    [text] = files.values()
    return {outputs[0].replace("*", "1"): text.replace("ferry", "boat")}


def seconds_to_rescore(run: Path, cluster: Cluster) -> tuple[float, list[float]]:
    started = time.perf_counter()
    results = roundtrip.rescore(run, cluster=cluster.address, progress=False)
    seconds = time.perf_counter() - started
    if results.problems:
        raise SystemExit("\n".join(results.problems))
    return seconds, list(results.curve()["score"])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Cluster(scratch) as cluster:
        document, run = Path(scratch, "talk.srt"), Path(scratch, "run")
        document.write_text(subtitles())
        cluster.add_worker()
        second = cluster.add_worker()
        cluster.wait_for_workers(2)
        size = {"repeats": RELAYS, "round_trips": ROUND_TRIPS}
        roundtrip.run(document, editors=reword, out=run, cluster=cluster.address, progress=False, **size)
        two, scores_from_two = seconds_to_rescore(run, cluster)
        cluster.kill(second)
        one, scores_from_one = seconds_to_rescore(run, cluster)
    print(f"Checking and scoring {2 * RELAYS * ROUND_TRIPS} steps of {CUES:,} cues each")
    print(f"one worker   {one:5.1f} s")
    print(f"two workers  {two:5.1f} s")
    print(f"ratio        {one / two:5.2f}")
    print(f"same scores  {'yes' if scores_from_one == scores_from_two else 'NO'}")


if __name__ == "__main__":
    main()
