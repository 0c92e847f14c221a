"""The degradation table that `run` ends with."""

from roundtrip.analysis.curves import curve
from roundtrip.analysis.frames import Frames
from roundtrip.report.terminal import console, points, table


def print_summary(frames: Frames) -> None:
    rows = [
        (row["system"], row["k"], points(row["score"]), points(row["earned"]), points(row["compliance"], 0))
        for row in curve(frames).to_dict("records")
    ]
    console().print(table(["system", "k", "RS@k", "earned", "compliance"], rows, right=range(1, 5)))
