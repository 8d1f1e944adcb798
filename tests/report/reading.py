"""A report open in the browser, used as a person would use it."""

import pytest

VIEWS = ("ranking", "fifa", "team", "predict", "scoreboard", "health", "guide")
IS_DRAWN = """() =>
    document.querySelector("main").ariaBusy === "false" && shownAddress() === location.hash"""
CELLS = """table => {
    const titles = [...table.tHead.rows[0].cells].map(cell => cell.textContent);
    const text = cell => (cell.querySelector("a") ?? cell).textContent;
    return [...table.tBodies[0].rows].map(
        row => Object.fromEntries([...row.cells].map((cell, at) => [titles[at], text(cell)])));
}"""
SIGNS = str.maketrans({"\N{MINUS SIGN}": "-", "▼": "-", "▲": "", ",": "", "%": ""})


class Reading:
    def __init__(self, page, address):
        self.page, self.address, self.folder = page, address, address.rpartition("/")[0]
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: (self.errors.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda log: log.type == "error" and self.errors.append(log.text))
        page.on("request", lambda request: self.requests.append(request.url))
        # The address that the page has heard of, since it hears of a new one a moment late.
        page.add_init_script("""
            let heard = location.hash;
            addEventListener("hashchange", () => (heard = location.hash));
            navigation.addEventListener("navigate", (event) => {
                if (!event.hashChange) heard = new URL(event.destination.url).hash;
            });
            window.shownAddress = () => heard;""")

    def go(self, route):
        self.page.goto(f"{self.address}#{route}")
        return self.wait()

    def wait(self):
        self.page.wait_for_function(IS_DRAWN)
        return self

    def pick(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        return self.wait()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        return self.wait()

    def text(self, selector="main"):
        return self.page.locator(selector).first.text_content()

    def table(self, name):
        return self.page.get_by_role("table", name=name, exact=True).evaluate(CELLS)

    def column(self, table, title):
        return [row[title] for row in self.table(table)]

    def numbers(self, table, title):
        return [number(text) for text in self.column(table, title)]

    def figure(self, label):
        return self.text(f".figures dt:text-is('{label}') + dd")

    def chart(self, label):
        return self.page.get_by_role("img", name=label)

    def traces(self, label):
        return self.chart(label).evaluate("chart => chart.data")


def number(text):
    return None if text == "\N{EN DASH}" else float(text.translate(SIGNS))


def rounded(values, decimals):
    """Equal to numbers that show these values to so many decimals."""
    return pytest.approx(list(values), abs=0.502 * 10**-decimals, nan_ok=True)
