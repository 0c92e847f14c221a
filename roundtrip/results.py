"""A run's results, as the Python API gives them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from roundtrip.analysis import curves
from roundtrip.analysis.frames import load_frames


class Results:
    """One or more run folders as they stood when loaded, in pandas data frames."""

    def __init__(self, folders: Sequence[Path], problems: Sequence[str] = ()) -> None:
        self.folders = tuple(folders)
        self.problems = tuple(problems)
        """What `roundtrip.run` left incomplete, and why. Calling it again continues."""
        self._frames = load_frames(folders)

    @property
    def steps(self) -> pd.DataFrame:
        return self._frames.steps.copy()

    def curve(self) -> pd.DataFrame:
        return curves.curve(self._frames)

    def pairs(self) -> pd.DataFrame:
        return curves.pairs(self._frames)
