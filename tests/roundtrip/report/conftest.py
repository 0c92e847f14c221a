import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as running:
        yield running.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, cli):
    """Opens a file offline. The test fails if the page complains, opens a dialog or asks for anything."""
    context, trouble = browser.new_context(offline=True), []

    def opened(file, width=1200, at=""):
        page, address = context.new_page(), Path(file).resolve().as_uri()
        page.set_viewport_size({"width": width, "height": 800})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or trouble.append(sent.url))
        page.goto(address + at)
        page.wait_for_selector("#page" if at.startswith("#relay") else "#overview")
        return page

    yield opened
    context.close()
    assert trouble == []
