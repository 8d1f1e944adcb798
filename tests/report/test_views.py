"""Each view of a whole run's report, against the database that it was written from."""

import pytest

from pitchrank.query import listings, tables
from pitchrank.query.connection import connect, find_system
from tests.report.reading import VIEWS, number, rounded


@pytest.fixture
def db(demo_home):
    with connect(demo_home) as db:
        yield db


@pytest.fixture
def report(demo_home, read):
    return read(demo_home.report.as_uri())


def assert_shows(report, rows):
    decimals = 0 if rows[0]["rating"] > 20 else 2
    assert report.column("Ranking", "Team") == [row["team"] for row in rows]
    whole = {"Rank": "rank", "FIFA": "fifa_rank", "Gap": "fifa_gap"}
    if any(row["rank_change"] for row in rows):
        whole["Move"] = "rank_change"
    for title, column in whole.items():
        assert report.numbers("Ranking", title) == [row[column] for row in rows]
    assert report.numbers("Ranking", "Rating") == rounded((r["rating"] for r in rows), decimals)
    dates = [time.get_attribute("datetime") for time in report.page.locator("time").all()]
    assert dates == [str(rows[0]["last_match_date"]), str(rows[0]["fifa_release_date"])]


def test_first_view_is_the_default_ranking_and_needs_no_chart_library(report, db):
    assert_shows(report, tables.ranking(db).rows)
    assert not any("plotly" in url for url in report.requests)


def test_a_sampled_system_has_its_intervals_drawn(report, db):
    rows = tables.ranking(db, "performance").rows
    assert_shows(report.pick("System", "performance"), rows)
    for bar, row in zip(report.page.locator(".interval").all(), rows, strict=True):
        ends = [number(end) for end in bar.get_attribute("title").split(" to ")]
        assert ends == rounded([row["rating_low"], row["rating_high"]], 2)
        assert bar.locator(".range").is_visible()


def test_switching_system_and_month(report, db):
    assert_shows(report.pick("System", "elo"), tables.ranking(db, "elo").rows)
    month, day = db.run(
        "select month, snapshot_date from restated_months where system = 'elo' order by month desc "
        "offset 20"
    ).fetchone()
    earlier = tables.ranking(db, "elo", day).rows
    assert_shows(report.pick("Month", f"{month:%B %Y}"), earlier)
    report.page.reload()
    assert_shows(report.wait(), earlier)
    report.page.go_back()
    assert_shows(report.wait(), tables.ranking(db, "elo").rows)


def test_search_filter_and_sort(report, db):
    rows = tables.ranking(db).rows
    team, search = rows[5], report.page.get_by_label("Search")
    code = db.value("select fifa_code from teams where team = $team", team=team["team"])
    for typed in (team["team"].upper().replace("A", "Á"), code.lower()):
        search.fill(typed)
        assert report.column("Ranking", "Team") == [team["team"]]
    search.fill("no such team")
    assert report.table("Ranking") == []
    search.fill("")

    report.pick("Confederation", team["confederation"])
    assert_shows(report, tables.ranking(db, confederation=team["confederation"]).rows)
    report.pick("Confederation", "All")
    for descending in (True, False):
        report.page.get_by_role("button", name="Gap").click()
        gaps = sorted((row["fifa_gap"] for row in rows), reverse=descending)
        assert report.numbers("Ranking", "Gap") == gaps


def test_keyboard_alone_switches_system_and_opens_a_team(report, db):
    keyboard = report.page.keyboard

    def tab_to(selector):
        for _ in range(30):
            keyboard.press("Tab")
            if report.page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#system")
    keyboard.press("ArrowDown")
    system = report.wait().page.locator("#system:focus").input_value()
    assert system != find_system(db, None).name
    tab_to("td a")
    keyboard.press("Enter")
    assert report.wait().text("h1").startswith(tables.ranking(db, system).rows[0]["team"])


def test_team_view_has_its_own_link_history_matches_and_schedule(report, read, demo_home, db):
    team = tables.ranking(db).rows[3]["team"]
    route = report.pick("System", "performance").follow(team).page.url.partition("#")[2]
    shared = read(demo_home.report.as_uri(), route)
    assert shared.text("h1").startswith(team)

    months = listings.team_history(db, team, "performance").rows[::-1]
    *bands, line = shared.traces("rating by month")
    assert line["y"] == rounded((month["rating"] for month in months), 4)
    assert bands[-1]["y"] == rounded([months[-1]["rating_low"], months[-1]["rating_high"]], 4)
    fifa, ours = shared.traces("rank here and for FIFA")
    assert ours["y"] == [month["rank"] for month in months]
    assert dict(zip(fifa["x"], fifa["y"], strict=True)) == {
        str(month["fifa_release_date"]): month["fifa_rank"] for month in months
    }

    shown = shared.pick("System", "elo").table("Recent matches")
    assert len(shown) == 15
    del shown[-3:]  # the cut may fall among the matches of one day
    matches = listings.team_matches(db, team, top=len(shown)).rows
    assert [row["Opponent"] for row in shown] == [match["opponent"] for match in matches]
    assert [number(row["Elo"]) for row in shown] == rounded((m["elo_change"] for m in matches), 0)
    schedule = db.column(
        "select schedule_strength from team_ratings where system = 'elo' and team = $t", t=team
    )
    assert [number(shared.figure("Schedule strength"))] == rounded(schedule, 0)


@pytest.mark.parametrize("ground", ["Home team's", "Neutral"])
def test_predictor_gives_the_numbers_of_predict(report, db, ground):
    teams = db.column("select team from teams order by team")
    home, away = teams[-2], teams[2]
    report.follow("Predict").pick("Home team", home).pick("Away team", away).pick("Ground", ground)
    for system in db.column("select system from systems"):
        [row] = listings.prediction(db, home, away, ground == "Neutral", system).rows
        report.pick("System", system)
        chances = report.page.locator(".forecast .figure").all_text_contents()
        expected = [100 * row[column] for column in ("p_home", "p_draw", "p_away")]
        assert list(map(number, chances)) == rounded(expected, 1)
        if row["score_1"]:
            assert report.figure("Likeliest").replace("\N{EN DASH}", "-") == row["score_1"]
            assert f"{home} {row['expected_home_goals']:.2f}" in report.text()
    report.page.get_by_role("button", name="Swap sides").click()
    assert report.wait().text("h1") == f"{away} v {home}"


def test_fifa_view(report, db):
    disagreements = listings.disagreements(db).rows
    values = {"system": find_system(db, None).name, "month": disagreements[0]["month"]}
    where = "where system = $system and month = $month"
    report.follow("Us v FIFA")

    points = {
        team: (x, y)
        for trace in report.traces("against its rank for FIFA")
        for team, x, y in zip(trace["customdata"], trace["x"], trace["y"], strict=True)
    }
    ranks = db.rows(f"select * from monthly_rankings {where} order by rank", **values)
    assert points == {row["team_id"]: (row["fifa_rank"], row["rank"]) for row in ranks}
    gaps = sorted(row["fifa_gap"] for row in disagreements)
    assert report.numbers("FIFA overrates", "Gap") == [gap for gap in gaps if gap < 0][:10]
    assert report.numbers("FIFA underrates", "Gap") == [gap for gap in gaps[::-1] if gap > 0][:10]

    correlation = db.column(f"select rank_correlation from fifa_agreement {where}", **values)
    assert [number(report.figure("Rank correlation"))] == rounded(correlation, 3)
    [elo] = [line for line in report.traces("correlation with FIFA") if line["name"] == "elo"]
    by_month = """
        select rank_correlation from fifa_agreement
        where system = 'elo' and rank_correlation is not null order by month
    """
    assert [y for y in elo["y"] if y is not None] == rounded(db.column(by_month), 4)
    leaders = report.traces("top teams' ranks")
    assert [line["y"][-1] for line in leaders] == [row["rank"] for row in ranks[: len(leaders)]]


def test_health_shows_the_fits(report, db):
    fits = db.rows("select * from fits order by fit_id desc")
    report.follow("Health")
    assert fits
    assert report.column("Fit diagnostics", "System") == [fit["system"] for fit in fits]
    assert report.numbers("Fit diagnostics", "R-hat") == rounded((f["max_rhat"] for f in fits), 3)
    assert number(report.figure("Matches stored")) == db.value("select count(*) from matches")


def test_every_view_fits_a_phone_in_the_dark(read, demo_home):
    phone = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
    report = read(demo_home.report.as_uri(), **phone)
    for view in VIEWS:
        assert report.go(view).page.evaluate("document.documentElement.scrollWidth") == 360, view
    paper = report.page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, paper.strip("rgb()").split(","))) < 50


def test_a_mistaken_link_says_so(report):
    assert "no ranking for the month chosen" in report.go("ranking?month=1850-01").text()
    assert report.go("team?id=atlantis").text("h1") == "No such team"
    assert "has no forecast" in report.go("predict?home=atlantis").text()
    assert report.go("constructor?system=nope&sort=nope").table("Ranking")
