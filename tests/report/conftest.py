import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.report.reading import Reading

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


# For a module, not the session: Playwright's event loop must not outlive the report's tests.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"the report's tests need a browser on PATH: one of {', '.join(BROWSERS)}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def read(browser):
    """Opens a report, offline if it is a file. It may log no error and ask for nothing else."""
    readings = []

    def open_report(address, route="", **context):
        page = browser.new_page(offline=address.startswith("file:"), **context)
        readings.append(Reading(page, address))
        return readings[-1].go(route)

    yield open_report
    for reading in readings:
        reading.page.close()
        assert reading.errors == []
        assert [url for url in reading.requests if not url.startswith(reading.folder)] == []
