"""How long Office files take to score, parsing both sides, and the memory that a large workbook takes."""

import io
import random
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import openpyxl
import pptx

from roundtrip.library import bundled
from similarity import compare
from similarity.agreement import grade
from similarity.comparison import _parse_seed
from similarity.domains.office._xml import _parsed
from similarity.readable import readable_text

SIZE = 100_000
CELLS = 100_000
WORDS = [
    word
    for file in sorted(bundled.SEEDS.glob("text/*/*.txt")) + sorted(bundled.SEEDS.glob("fiction/*/*.txt"))
    for word in file.read_text(encoding="utf-8").split()
    if word.isalpha()
]


def sentence(number: int, is_damaged: bool) -> str:
    """One sentence in twenty is damaged."""
    words = random.Random(number).choices(WORDS, k=14)
    return " ".join(words[is_damaged and number % 20 == 0 :]).capitalize() + "."


def document(paragraphs: int, is_damaged: bool) -> docx.document.Document:
    made = docx.Document()
    for number in range(paragraphs):
        paragraph = made.add_paragraph(style="Heading 1" if number % 12 == 0 else None)
        for at in range(1 if number % 12 == 0 else 4):
            paragraph.add_run(sentence(4 * number + at, is_damaged) + " ").bold = at == 2 or None
    return made


def deck(slides: int, is_damaged: bool) -> pptx.presentation.Presentation:
    made = pptx.Presentation()
    for number in range(slides):
        slide = made.slides.add_slide(made.slide_layouts[1])
        title, notes, *bullets = (sentence(7 * number + at, is_damaged) for at in range(7))
        slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(bullets)
        slide.notes_slide.notes_text_frame.text = notes
    return made


def workbook(rows: int, is_damaged: bool) -> openpyxl.Workbook:
    """Ten cells a row, of which two are formulas and three have a format. In one row of 20, a formula is a value."""
    made = openpyxl.Workbook()
    for row in range(1, rows + 1):
        chooser = random.Random(row)
        numbers = [round(chooser.uniform(0, 1000), 2) for _ in range(4)]
        total = 1 if is_damaged and row % 20 == 0 else f"=SUM(E{row}:H{row})"
        made.active.append([row, *chooser.choices(WORDS, k=3), *numbers, total, f"=I{row}*1.2"])
        for column in "HIJ":
            made.active[f"{column}{row}"].number_format = "#,##0.00"
    return made


def saved(make, count: int, is_damaged: bool = False) -> bytes:
    make(count, is_damaged).save(buffer := io.BytesIO())
    return buffer.getvalue()


def seconds(original: bytes, candidate: bytes, domain: str) -> float:
    """CPU time, with nothing cached."""
    for cached in (grade, _parse_seed, _parsed):
        cached.cache_clear()
    start = time.process_time()
    compare(original, candidate, domain)
    return time.process_time() - start


def report(name: str, original: bytes, candidate: bytes, domain: str) -> None:
    taken = statistics.median(seconds(original, candidate, domain) for _ in range(5))
    lines = readable_text(original).count("\n")
    print(f"{name:<36}{len(original) / 1000:6.0f} KB{lines:8,} lines{taken:7.2f} s", flush=True)


def main(files: list[Path]) -> None:
    for domain, make in (("docx", document), ("xlsx", workbook), ("pptx", deck)):
        small, large = (len(saved(make, count)) for count in (20, 200))
        count = 20 + round(180 * (SIZE - small) / (large - small))
        report(f"{domain}, all text", saved(make, count), saved(make, count, True), domain)
    for file in files:
        report(file.name, file.read_bytes(), file.read_bytes(), file.suffix[1:])
    with TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("original.xlsx", "candidate.xlsx")]
        for path, is_damaged in zip(paths, (False, True), strict=True):
            path.write_bytes(saved(workbook, CELLS // 10, is_damaged))
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "roundtrip", "score", *paths], check=True, capture_output=True)
        taken, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"`roundtrip score` on {CELLS:,} cells: {taken:.1f} s ({cpu:.1f} s of CPU), {megabytes:.0f} MB")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
