"""Remakes the README's picture from a real run. It needs the `local` extra, Playwright and Chromium."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import roundtrip

MODEL = "hf/google/flan-t5-base"
NOTICE = (
    "The museum is open every day. A ticket costs 12.50 euros. "
    "Children must be accompanied by an adult. Dogs are not allowed.\n"
)
# The report has the document and its differences in two views. The picture puts them together, without the controls.
BOTH_VIEWS = """listing => {
    const file = document.querySelector(".file");
    document.querySelector("main").replaceChildren(file.parentNode.querySelector(".verdict"), file, listing);
}"""


def write_report(folder: Path) -> Path:
    seed = folder / "museum.txt"
    seed.write_text(NOTICE, encoding="utf-8")
    results = roundtrip.run(seed, MODEL, pivots="French", round_trips=1, max_tokens=96, out=folder / "run")
    return roundtrip.write_report(results)


def photograph(report: Path, picture: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 800, "height": 600}, device_scale_factor=2)
        page.goto(f"{report.as_uri()}#relay?{urlencode({'system': MODEL, 'seed': 'museum.txt', 'repeat': 0})}")
        listing = page.wait_for_selector(".listing")
        page.get_by_role("link", name="Document").click()
        page.wait_for_selector(".file")
        page.evaluate(BOTH_VIEWS, listing)
        page.add_style_tag(content="main { padding: 4px 16px 8px; }")
        page.locator("main").screenshot(path=picture)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        photograph(write_report(Path(folder)), Path(__file__).with_name("damage.png"))
