import re

import nbclient
import nbformat
import typer

from pitchrank.cli.main import COMMANDS, app
from pitchrank.ratings import catalogue
from pitchrank.sampling.nuts import SamplerSettings
from pitchrank.settings import Settings, load_settings
from tests import worlds
from tests.commands import pitchrank
from tests.environments import CHECKOUT

DOCS = CHECKOUT / "docs"


def test_the_dictionary_is_the_databases_comments(demo_home):
    assert pitchrank(demo_home, "dictionary").stdout == (DOCS / "dictionary.md").read_text("utf-8")


def test_the_notebook_runs_and_shows_no_empty_table(demo_home, monkeypatch):
    monkeypatch.setenv("PITCHRANK_HOME", str(demo_home.root))
    notebook = nbclient.execute(nbformat.read(DOCS / "tour.ipynb", as_version=4))
    shown = [cell.outputs[-1]["data"] for cell in notebook.cells if cell.cell_type == "code"]
    assert [data for data in shown if "Empty DataFrame" in data.get("text/plain", "")] == []
    assert sum("<table" in data.get("text/html", "") for data in shown) == len(shown) - 1


def test_every_command_and_setting_is_documented():
    page = (DOCS / "commands.md").read_text("utf-8")
    names = [command.__name__.strip("_").replace("_", "-") for command in COMMANDS]
    names += [
        *Settings.model_fields,
        *SamplerSettings.model_fields,
    ]
    assert [name for name in names if not re.search(rf"`\[?{name}\b", page)] == []


def test_the_example_settings_load(tmp_path):
    [example] = re.findall(
        r"```toml\n(.*?)```", (DOCS / "commands.md").read_text("utf-8"), re.DOTALL
    )
    home = worlds.Home.at(tmp_path)
    worlds.add_settings(home, example)
    assert "competitive_elo" in catalogue.systems("men", load_settings(home).systems)


def test_every_link_between_pages_leads_somewhere():
    for page in [*CHECKOUT.glob("*.md"), *DOCS.glob("*.md")]:
        links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
        for name, anchor in links:
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name} links to {name}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {name}#{anchor}"


def anchors(page):
    """Those that GitHub makes of the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_option_of_a_command_is_documented():
    page = (DOCS / "commands.md").read_text("utf-8")
    commands = typer.main.get_command(app).commands.values()
    names = {name for each in commands for p in each.params for name in p.opts + p.secondary_opts}
    documented = re.findall(r"--[a-z-]+", page)
    assert [name for name in names if name.startswith("--") and name not in documented] == []
