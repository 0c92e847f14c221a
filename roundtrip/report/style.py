"""One look for every figure: fit for a paper, in colours that colour-blind readers can tell apart."""

import io
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from roundtrip.report.safe import printable

FORMATS = ("png", "svg", "pdf")

# Okabe and Ito's palette, less its yellow, which is too faint for a line on white.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
GREY = "#8a8f98"
HEAT = "cividis"
"""The colour map of heat maps."""
DAMAGE = "YlOrBr_r"
"""The same for scores: pale where all is well, so that damage stands out."""

_CJK_FAMILIES = re.compile(
    "Noto Sans (CJK )?(SC|TC|JP|KR)|Source Han Sans.*|WenQuanYi.*|Droid Sans Fallback|PingFang.*|Hiragino Sans.*"
    "|Arial Unicode MS|Microsoft YaHei|Yu Gothic|Malgun Gothic"
)
_MARKERS = "osD^v"
_DASHES = ("-", "--", ":")
_SETTINGS: dict[Any, Any] = {
    "font.size": 9,
    "text.parse_math": False,  # a "$" in a name is a "$"
    "text.usetex": False,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": "#e6e8eb",
    "legend.frameon": False,
    "lines.linewidth": 1.6,
    "lines.markersize": 4,
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.hashsalt": "roundtrip",
    "svg.fonttype": "none",  # text stays text, which the reader's own fonts can draw in any script
}
_UNDATED: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
}


def _families() -> list[str]:
    """matplotlib's own font, and then any installed ones that have the Chinese, Japanese and Korean that it lacks."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *sorted(filter(_CJK_FAMILIES.fullmatch, installed)), "sans-serif"]


def without_glyphs(figure: Figure) -> set[str]:
    """The characters of the figure that a PNG or a PDF would show as boxes."""
    lacking = {each for text in figure.findobj(Text) for each in text.get_text() if not each.isspace()}
    for family in _families():
        font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties([family])))
        lacking = {each for each in lacking if not font.get_char_index(ord(each))}
    return lacking


def font_warnings(lacking: set[str]) -> list[str]:
    """For the characters that `without_glyphs` found, if there are any."""
    warning = (
        f"No font on this machine has {' '.join(sorted(lacking)[:8])}, so the PNG and PDF figures show boxes there. "
        "HTML and SVG files use the reader's fonts. For Chinese, Japanese or Korean, install Noto Sans CJK."
    )
    return [warning] * bool(lacking)


@contextmanager
def styled() -> Iterator[None]:
    """Draw inside this. It leaves a user's own matplotlib settings as they were."""
    with matplotlib.rc_context(_SETTINGS | {"font.family": _families()}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


@contextmanager
def drawing(width: float = 6.5, height: float = 3.4) -> Iterator[tuple[Figure, Axes]]:
    """`with drawing() as (figure, axes): ...`. Sizes are in inches."""
    with styled():
        figure = Figure((width, height), layout="constrained")
        yield figure, figure.add_subplot()


def series(index: int) -> dict[str, Any]:
    """Keywords for `Axes.plot`. Lines differ in marker too, and in dash once the colours run out."""
    return {
        "color": PALETTE[index % len(PALETTE)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "linestyle": _DASHES[index // len(PALETTE) % len(_DASHES)],
    }


def label(text: object, longest: int = 40) -> str:
    """A user's name for something, as one line that leaves room for the plot."""
    line = " ".join(printable(text).split())
    half = longest // 2
    return line if len(line) <= longest else f"{line[: half - 1]}…{line[-half:]}"


def wrapped(text: object, width: int) -> str:
    """The same on up to three lines, since names of models often differ only in the middle."""
    return "\n".join(textwrap.wrap(label(text, 2 * width + 8), width))


def render(figure: Figure, form: str) -> bytes:
    """`form` is one of FORMATS. The same figure gives the same bytes."""
    out = io.BytesIO()
    with styled():
        figure.savefig(out, format=form, dpi=200, metadata=_UNDATED[form])
    return out.getvalue()


def save(figure: Figure, stem: Path, forms: tuple[str, ...] = FORMATS) -> list[Path]:
    """Write STEM.png, STEM.svg and STEM.pdf."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    files = [stem.with_name(f"{stem.name}.{form}") for form in forms]
    for file, form in zip(files, forms, strict=True):
        file.write_bytes(render(figure, form))
    return files
