"""How long the quick commands take, start to finish."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workload import damaged, subtitles


def median_seconds(*arguments: str) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


with tempfile.TemporaryDirectory() as folder:
    before, after = Path(folder, "before.srt"), Path(folder, "after.srt")
    before.write_text(subtitles(0))
    after.write_text(damaged(subtitles(0)))
    print(f"python alone            {median_seconds('-c', 'pass'):.2f} s")
    print(f"roundtrip --help        {median_seconds('-m', 'roundtrip', '--help'):.2f} s")
    print(f"roundtrip score, 12 KB  {median_seconds('-m', 'roundtrip', 'score', str(before), str(after)):.2f} s")
