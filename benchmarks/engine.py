"""200 relays of 20 steps against a loopback server that answers after 0.5 s, so that the ideal is 10 s."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from workload import INSTRUCTION, LATENCY, STEPS, distractor, subtitles

HERE = Path(__file__).parent
RELAYS = 200
ENVIRONMENT = os.environ | {
    "OPENAI_API_KEY": "none",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_MODE": "PRODUCTION",
}
TRIVIAL_PARSER = """
from similarity import Record, domain

domain("subtitles")(lambda text: [Record("file", {"size": len(text)})])
"""


@dataclass
class Measured:
    seconds: float
    megabytes: float
    """The peak of the resident memory of all of its processes together."""
    cpu: float
    """Of the main process."""

    def against(self, other: "Measured") -> str:
        time, memory = self.seconds / other.seconds, self.megabytes / other.megabytes
        return f"  {time:.1f} times as long as through server/, in {memory:.2f} times the memory"


def measure(name: str, command: list[object], out: Path, steps: int) -> Measured:
    shutil.rmtree(out, ignore_errors=True)
    start, peak, cpu = time.perf_counter(), 0, 0.0
    with tempfile.TemporaryFile("w+") as log:
        process = psutil.Popen(list(map(str, command)), env=ENVIRONMENT, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                cpu = sum(process.cpu_times()[:2])
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.1)
        log.seek(0)
        assert process.returncode == 0, log.read()
    stored = sum(file.stat().st_size for file in out.rglob("*") if file.is_file())
    result = Measured(time.perf_counter() - start, peak / 1e6, cpu)
    print(
        f"{name:<32}{result.seconds:7.1f} s{result.megabytes:7.0f} MB{stored / steps / 1000:7.1f} KB a step", flush=True
    )
    return result


def write_seeds(folder: Path) -> None:
    for number in range(RELAYS):
        seed = folder / f"talk-{number}"
        seed.mkdir(parents=True)
        (seed / "talk.srt").write_text(subtitles(number))
        (seed / "notes.txt").write_text(distractor())
        edit = f"{{name: tidy, forward: {INSTRUCTION}, inverse: {INSTRUCTION}}}"
        (seed / "seed.yaml").write_text(f"domain: subtitles\nfiles: talk.srt\ndistractors: notes.txt\nedits: [{edit}]")


def compare(folder: Path, url: str, inspect: str | None, only_server: bool, rounds: int) -> None:
    steps = RELAYS * STEPS

    def ours(name: str, model: str, repeats: int = 1, *more: object) -> Measured:
        out = folder / f"{model}-{repeats}"
        flags = ["-m", model, "--api-base", url, "--concurrency", RELAYS, "--repeats", repeats, "--out", out, *more]
        return measure(name, [sys.executable, "-m", "roundtrip", "run", folder / "seeds", *flags], out, steps * repeats)

    def peer(name: str, python: str, which: str) -> Measured:
        return measure(name, [python, HERE / "peers.py", which, url, RELAYS, folder / which], folder / which, steps)

    write_seeds(folder / "seeds")
    for _ in range(rounds):  # in turns, since a shared machine's speed drifts
        bare = peer("A bare HTTP client", sys.executable, "bare")
        direct = ours("Roundtrip, server/", "server/m")
        ideal = direct.seconds / (STEPS * LATENCY)
        print(f"  {ideal:.2f} times the ideal, and {direct.seconds / bare.seconds:.2f} times the bare client")
        if inspect:
            print(peer("Inspect AI, trivial scorer", inspect, "inspect").against(direct))
    if only_server:
        return
    print(ours("Roundtrip, ten times the relays", "server/m", repeats=10).against(direct))
    # A few milliseconds are less than a shared machine's drift, so these two run at the same time, a core each.
    (plugin := folder / "trivial.py").write_text(TRIVIAL_PARSER)
    with ThreadPoolExecutor() as side_by_side:
        through = side_by_side.submit(ours, "Roundtrip, litellm, no scoring", "openai/m", 1, "--plugin", plugin)
        alone = side_by_side.submit(peer, "litellm alone", sys.executable, "litellm")
    with_us, without = (1000 * each.result().cpu / steps for each in (through, alone))
    print(f"  CPU a step: {with_us:.1f} ms against litellm's own {without:.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inspect", metavar="PYTHON", help="an interpreter that has Inspect AI, to run it too")
    parser.add_argument("--only-server", action="store_true", help="stop after the rounds")
    parser.add_argument("--rounds", type=int, default=3, help="how often to run Roundtrip and its peers in turn")
    arguments = parser.parse_args()
    serving = [sys.executable, str(HERE / "workload.py"), str(LATENCY)]
    with (
        subprocess.Popen(serving, stdout=subprocess.PIPE, text=True) as server,
        tempfile.TemporaryDirectory() as scratch,
    ):
        try:
            compare(
                Path(scratch),
                server.stdout.readline().strip(),
                arguments.inspect,
                arguments.only_server,
                arguments.rounds,
            )
        finally:
            server.terminate()
