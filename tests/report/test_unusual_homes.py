"""Reports of homes with hostile names, stale or missing data, and failed runs."""

import html
import os
import re
import shutil
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pandas as pd
from playwright.sync_api import expect

from pitchrank.cli import checkable
from pitchrank.database import Database
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.publication import shelf
from pitchrank.publication.public import public_text
from pitchrank.query import tables
from pitchrank.query.connection import connect
from pitchrank.report.site import write_report
from pitchrank.report.status import refresh
from pitchrank.steps.demo import settle
from pitchrank.steps.run import open_run
from pitchrank.steps.share import share
from tests import worlds
from tests.report.homes import HOSTILE
from tests.report.reading import COMMAND, VIEWS


def test_hostile_names_stay_text(hostile_home, read):
    report = read(hostile_home.report.as_uri())

    def assert_no_markup():
        assert report.page.locator("main :is(script, img, b, svg a):not(.scale b)").count() == 0

    leaders = report.column("Ranking", "Team")
    assert set(HOSTILE) < set(leaders)
    for name in HOSTILE:
        report.go("ranking").page.get_by_label("Search").fill(name)
        assert report.follow(name).text("h1").startswith(name)
        assert HOSTILE[1] in report.show_all().column("Matches", "Tournament")
        assert_no_markup()
    for view in VIEWS:
        report.go(view)
        assert_no_markup()
    saved = {row["Team"] for row in report.go("ranking").saved_rows("Ranking")}
    assert set(HOSTILE) - saved == {"=1+1"}
    assert "'=1+1" in saved
    report.go("predict").pick("Home team", HOSTILE[1]).pick("Away team", HOSTILE[4])
    assert report.text("h1") == f"{HOSTILE[1]} v {HOSTILE[4]}"
    assert_no_markup()
    assert HOSTILE[1] in report.go("health").text("table[aria-label=Quarantine]")
    assert_no_markup()

    report.go("fifa")
    labels = report.chart("top teams' ranks").locator(".annotation-text").all_text_contents()
    assert labels == leaders[: len(labels)]
    assert HOSTILE[4] in labels
    named = set()
    scatter = report.chart("against its rank for FIFA")
    for point in scatter.locator(".scatterlayer .point").all():
        point.hover(force=True)
        team = point.evaluate("point => point.__data__.htx")
        expect(scatter.locator(".hovertext .line").first).to_have_text(
            html.unescape(team.partition("<br>")[0])
        )
        named.add(report.text(".hovertext .line"))
    assert set(HOSTILE) < named
    assert_no_markup()


def test_an_old_fifa_release_is_never_shown_as_current(women_home, read):
    home = women_home
    last = worlds.value(home, "select max(release_date) from fifa_rankings")
    report = read(home.report.as_uri(), "guide")
    later = last + pd.DateOffset(years=10)
    report.page.clock.set_fixed_time(later.tz_localize("UTC").to_pydatetime())

    assert "(10.0 years ago)" in report.go("ranking").text(".dateline")
    assert "Not comparable with FIFA" in report.text()
    assert report.page.locator(".gap:not(.quiet)").count() == 0
    month = worlds.value(home, "select max(month) from fifa_agreement")
    assert report.go("fifa").text("h1") == f"Us against FIFA in {month:%B %Y}"
    assert "last comparable month" in report.text()
    assert "FIFA underrates" not in report.pick("Month", f"{worlds.END:%B %Y}").text()
    fifa, _ = report.go("team").traces("rank here and for FIFA")
    assert fifa["x"][-1] == f"{last}"
    assert "FIFA feed has been silent" in report.go("health").text()


def assert_every_view_works_without_fifa(report):
    assert "No FIFA release" in report.go("ranking").text(".dateline")
    assert "nothing to compare" in report.go("fifa").text()
    for view in VIEWS:
        assert not re.search("undefined|null|NaN|false", report.go(view).text()), view


def test_a_home_with_no_ranked_team(tmp_path, read):
    home, source = worlds.new_home(tmp_path)
    (source / "fifa_rankings.csv").unlink()
    worlds.write_results(source, worlds.read_results(source).tail(3))
    worlds.run_daily(home, source)
    report = read(home.report.as_uri())
    assert "No team is ranked" in report.text()
    assert_every_view_works_without_fifa(report)


def test_a_long_ranking_is_cut_short_but_searched_whole(women_home, read):
    home = women_home
    with connect(home) as db:
        teams = [row["team"] for row in tables.ranking(db).rows]
    report = read(home.report.as_uri())
    assert report.column("Ranking", "Team") == teams[:50]
    report.page.get_by_label("Search").fill(teams[-1])
    assert teams[-1] in report.column("Ranking", "Team")
    report.page.get_by_label("Search").fill("")
    report.page.get_by_role("button", name="Show all").click()
    assert report.column("Ranking", "Team") == teams
    assert report.text("a:focus") == teams[50]


def test_a_gap_that_is_not_the_difference_shown_has_its_working(women_home, read):
    with connect(women_home) as db:
        listing = tables.ranking(db)
    row = next(filter(checkable.is_recounted, listing.rows))
    ours, fifa = row["common_rank"], row["common_rank"] + row["fifa_gap"]
    assert f"{row['team']} is {ours} here and {fifa} for" in checkable.ranking(listing).notes[-1]
    report = read(women_home.report.as_uri()).show_all()
    stars = [star.text_content() == "*" for star in report.page.locator(".star").all()]
    assert stars == list(map(checkable.is_recounted, listing.rows))
    assert re.search(rf"{row['team']} is {ours}\w\w here and {fifa}\w\w", report.text(".working"))
    assert next(r["team"] for r in listing.rows if not r["fifa_rank"]) in report.text(".working")


def test_health_tells_of_a_refused_run_and_the_ranking_stays(hostile_home, tmp_path, read):
    home = worlds.copy_home(hostile_home, tmp_path / "home")
    source = settle(Home.at(tmp_path / "other"), worlds.small_world())
    worlds.write_results(source, worlds.read_results(source).head(300))
    before = read(home.report.as_uri()).table("Ranking")
    refusal = worlds.run_daily(home, source).kept_back["feed"]
    report = read(home.report.as_uri())
    assert report.table("Ranking") == before
    text = report.follow("See what it is.").text()
    assert public_text(refusal).partition(". ")[0] in text
    assert re.search(COMMAND, refusal)
    assert not re.search(COMMAND, text)
    assert Health.read(home).runs[0].started_at[11:16] in text
    assert str(tmp_path) not in text
    assert shelf.in_force(home, shelf.read_manifest(home.current).content_key)

    refresh(home, Health(problems=["eloratings is left as it was. Refused eloratings: it shrank."]))
    text = read(home.report.as_uri()).visit("health").text()
    assert "eloratings.net is left as it was. Refused eloratings.net: it shrank." in text


@contextmanager
def served(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_two_datasets_link_to_each_other_at_home_and_uploaded(
    hostile_home, women_home, tmp_path, read
):
    for home in (hostile_home, women_home):
        sharing = worlds.copy_home(home, tmp_path / f"{home.dataset}'s home")
        sharing.settings.write_text(f'publish_to = "{tmp_path}"\n', "utf-8")
        with open_run(sharing, "publish") as run:
            share(run)
    with served(tmp_path) as host:
        for root, page in ((hostile_home.root.as_uri(), "report/index.html"), (host, "index.html")):
            report = read(f"{root}/men/{page}", "ranking?system=elo")
            report.folder = root
            for other in ("women", "men"):
                report.page.get_by_role("link", name=f"{other}'s", exact=True).click()
                expect(report.page.locator("h1")).to_contain_text(f"the {other}'s ranking")
                assert report.box("System").input_value() == "Elo"
                expect(report.page.locator("#sibling a")).to_be_visible()  # its last request


def test_a_new_report_renames_only_the_files_that_changed_and_an_open_page_notices(
    hostile_home, tmp_path, read
):
    folder, earlier, database = tmp_path / "a report", tmp_path / "earlier", tmp_path / "db.duckdb"
    write_report(hostile_home.published, folder, "men", Health())
    # Last-Modified has whole seconds: two editions written in one would get a 304 on reloading.
    os.utime(folder / "index.html", (time.time() - 60,) * 2)
    shutil.copyfile(hostile_home.published, database)
    with Database.open(database) as db:
        db.run("update packed_pairings set p_draw = p_draw / 2 where system = 'goals'")
    with served(tmp_path) as host:
        report = read(f"{host}/a%20report/")
        assert "No download has been stored" in report.go("health").text()

        folder.rename(earlier)
        write_report(database, folder, "men", Health())
        assert "has changed since this page was opened" in report.go("predict").text()
        with report.page.expect_navigation():
            report.page.get_by_role("button", name="Reload the page").click()
        assert report.wait().table("What each system says")
        report.errors.clear()

    new, old = ({path.name for path in each.glob("data/*")} for each in (folder, earlier))
    assert {name.rpartition("-")[0] for name in new - old} == {"pairings-goals"}
    for name in new & old - {"health.js", "sibling.js"}:
        assert (folder / "data" / name).read_bytes() == (
            hostile_home.report.parent / "data" / name
        ).read_bytes()
