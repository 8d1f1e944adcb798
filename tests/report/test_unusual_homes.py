"""Reports of homes with hostile names, stale or missing data, and forecasts on record."""

import html
import os
import re
import shutil
import time
from dataclasses import replace
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pandas as pd
import pytest
from playwright.sync_api import expect

from pitchrank.health import Health
from pitchrank.publication.report.site import write_report
from pitchrank.query import tables
from pitchrank.query.connection import connect
from pitchrank.sources.simulator import simulate
from tests import worlds
from tests.report.reading import VIEWS, number, rounded

HOSTILE = [
    "<script>",
    "</script><img src=x onerror=alert(1)>",
    "'; drop table",
    "=1+1",
    '<a href="x"><b>A&amp;B</b> %{x}',
    "../__proto__",
]


@pytest.fixture(scope="module")
def hostile_home(tmp_path_factory):
    """The best teams, a tournament and a bad row have hostile names. It has both records too."""
    world = worlds.small_world()
    names = dict(zip(world.strengths.nlargest(len(HOSTILE)).index, HOSTILE, strict=True))
    names["Friendly"] = HOSTILE[1]
    parts = ("teams", "matches", "releases")
    world = replace(world, **{part: getattr(world, part).replace(names) for part in parts})
    home, source = worlds.new_home(tmp_path_factory.mktemp("hostile"), world)
    worlds.add_settings(home, '[systems.constructor]\nbased_on = "elo"')
    results, earlier = worlds.read_results(source), worlds.END - timedelta(days=90)
    worlds.write_results(source, results[results["date"] < str(earlier)])
    worlds.run_on(earlier, home, source)
    bad_row = results.tail(1).assign(home_team=HOSTILE[1], home_score="-1")
    worlds.write_results(source, pd.concat([results, bad_row]))
    worlds.run_daily(home, source)
    return home


def test_hostile_names_stay_text(hostile_home, read):
    report = read(hostile_home.report.as_uri())

    def assert_no_markup():
        assert report.page.locator("main :is(script, img, b, svg a)").count() == 0

    leaders = report.column("Ranking", "Team")
    assert set(HOSTILE) < set(leaders)
    for name in HOSTILE:
        report.go("ranking").page.get_by_label("Search").fill(name)
        assert report.follow(name).text("h1").startswith(name)
        assert HOSTILE[1] in report.column("Recent matches", "Tournament")
        assert_no_markup()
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


def test_scoreboard_keeps_live_and_backtested_rows_apart(hostile_home, read):
    report = read(hostile_home.report.as_uri(), "scoreboard")
    with connect(hostile_home) as db:
        for record, title in (("live", "Live"), ("backtest", "Backtested")):
            rows = db.rows(
                "select * from scoreboard where record = $record and period = 'all'", record=record
            )
            shown = {row["System"].lower(): row for row in report.table(title)}
            assert {"elo", "fifa"} <= shown.keys() == {row["system"] for row in rows}
            for row in rows:
                titles = ("Matches", "Log loss", "RPS", "Lead over FIFA")
                columns = ("match_count", "log_loss", "rps", "lead_over_fifa")
                found = [number(shown[row["system"]][title]) for title in titles]
                assert found == rounded((row[column] for column in columns), 4)
        draws = db.column(
            "select observed_share from calibration "
            "where record = 'live' and system = 'elo' and outcome = 'draw'"
        )
    traces = report.chart("against what happened").first.evaluate("chart => chart.data")
    assert [sorted(trace["y"]) for trace in traces if trace["name"] == "Draw"] == [sorted(draws)]


def test_an_old_fifa_release_is_never_shown_as_current(tmp_path, read):
    world = worlds.small_world()
    releases = world.releases[world.releases["release_date"] < "2023-01-01"]
    home, source = worlds.new_home(tmp_path, replace(world, releases=releases))
    worlds.run_daily(home, source)
    report = read(home.report.as_uri(), "guide")
    later = releases["release_date"].max() + pd.DateOffset(years=10)
    report.page.clock.set_fixed_time(later.tz_localize("UTC").to_pydatetime())

    assert "(10.0 years ago)" in report.go("ranking").text(".dateline")
    assert "Not comparable with FIFA" in report.text()
    assert report.page.locator(".gap:not(.quiet)").count() == 0
    month = worlds.value(home, "select max(month) from fifa_agreement")
    assert report.go("fifa").text("h1") == f"Us against FIFA in {month:%B %Y}"
    assert "last comparable month" in report.text()
    assert "FIFA underrates" not in report.pick("Month", f"{worlds.END:%B %Y}").text()
    fifa, _ = report.go("team").traces("rank here and for FIFA")
    assert fifa["x"][-1] == f"{releases['release_date'].max():%Y-%m-%d}"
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


def test_a_long_ranking_is_cut_short_but_searched_whole(tmp_path, read):
    home, source = worlds.new_home(tmp_path, simulate(teams=60, years=1, end=worlds.END))
    (source / "fifa_rankings.csv").unlink()
    worlds.run_daily(home, source)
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
    assert_every_view_works_without_fifa(report)


def test_a_static_host_serves_it_and_an_open_page_notices_a_new_one(hostile_home, tmp_path, read):
    folder = tmp_path / "a report"
    write_report(hostile_home.published, folder, "men", Health())
    # Last-Modified has whole seconds: two editions written in one would get a 304 on reloading.
    os.utime(folder / "index.html", (time.time() - 60,) * 2)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        report = read(f"http://127.0.0.1:{server.server_port}/a%20report/")
        assert "had a problem" in report.text()
        assert "No download has been stored" in report.go("health").text()

        shutil.rmtree(folder)
        write_report(hostile_home.published, folder, "men", Health())
        assert "has changed since this page was opened" in report.go("predict").text()
        assert "has changed" in report.errors.pop()
        with report.page.expect_navigation():
            report.page.get_by_role("button", name="Reload the page").click()
        assert report.wait().table("What each system says")
        server.shutdown()
