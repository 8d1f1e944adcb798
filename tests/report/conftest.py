import pytest

from tests.report import browsers
from tests.report.homes import hostile_home, women_home  # noqa: F401 (fixtures)
from tests.report.reading import Reading


# For a module, not the session: Playwright's event loop must not outlive the report's tests.
@pytest.fixture(scope="module")
def browser():
    with browsers.launched() as browser:
        yield browser


@pytest.fixture
def read(browser):
    """Opens a report in a page of its own."""
    readings = []

    def open_report(address, route="", **context):
        readings.append(Reading(browser.new_page(**context), address))
        return readings[-1].go(route)

    yield open_report
    for reading in readings:
        reading.page.close()
        reading.assert_clean()
