"""Each view of a whole run's report, against the database that it was written from."""

import math
import re

import pytest

from pitchrank.forecasts.scores import paired_difference
from pitchrank.query import listings, moves, tables
from pitchrank.query.connection import connect, find_system
from tests.report.reading import VIEWS, Reading, number, rounded


@pytest.fixture
def db(demo_home):
    with connect(demo_home) as db:
        yield db


@pytest.fixture(scope="module")
def opened(demo_home, browser):
    return Reading(browser.new_page(), demo_home.report.as_uri())


@pytest.fixture
def report(opened):
    """One page for all the tests, so that Plotly is loaded once."""
    yield opened.go("guide").go("ranking")
    opened.assert_clean()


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


def test_first_view_is_the_default_ranking_and_needs_no_chart_library(read, demo_home, db):
    report = read(demo_home.report.as_uri())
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
    assert_shows(report.back(), tables.ranking(db, "elo").rows)


def test_the_teams_that_head_a_month_as_its_movers_played_in_it(report, db):
    months = db.rows(
        "select system, month, list(team) filter (matches_played > 0) as played"
        " from restated_rankings join rating_changes using (system, month, team)"
        " group by all having min(rank_change) filter (matches_played = 0) < 0"
        " and max(rank_change) filter (matches_played = 0) > 0 order by all"
    )
    seen = []
    for row in months[:20]:
        report.go(f"ranking?system={row['system']}&month={row['month']:%Y-%m}")
        named = report.page.locator(".figures dt:has-text('who played') + dd").all_inner_texts()
        assert set(named) <= set(row["played"] or [])
        seen += named
    assert seen


def test_search_filter_and_sort(report, db):
    rows = tables.ranking(db).rows
    team, search = rows[5], report.page.get_by_label("Search")
    code = db.value("select fifa_code from teams where team = $team", team=team["team"])
    for typed in (team["team"].upper().replace("A", "Á"), code.lower()):
        search.fill(typed)
        assert report.column("Ranking", "Team") == [team["team"]]
    search.fill("no such team")
    assert report.text("[role=status]").startswith("0 of")
    search.fill("")

    report.pick("Confederation", team["confederation"])
    assert_shows(report, tables.ranking(db, confederation=team["confederation"]).rows)
    report.pick("Confederation", "All")
    for descending in (True, False):
        report.page.get_by_role("button", name="Gap").click()
        report.wait()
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
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keyboard.press(key)
    system = report.wait().page.locator("#system:focus").input_value()
    assert system != find_system(db, None).name
    tab_to("td a")
    keyboard.press("Enter")
    assert report.wait().text("h1").startswith(tables.ranking(db, system).rows[0]["team"])


def test_team_view_has_its_own_link_history_and_schedule(report, db):
    team = tables.ranking(db).rows[3]["team"]
    route = report.pick("System", "performance").follow(team).page.url.partition("#")[2]
    shared = report.go("guide").go(route)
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

    shared.pick("System", "elo")
    schedule = db.column(
        "select schedule_strength from team_ratings where system = 'elo' and team = $t", t=team
    )
    assert [number(shared.figure("Schedule strength"))] == rounded(schedule, 0)


@pytest.mark.parametrize("ground", ["Home team's", "Neutral"])
def test_predictor_gives_the_published_chances_and_they_add_up(report, db, ground):
    teams = db.column("select team from teams order by team")
    home, away = teams[-2], teams[2]
    report.follow("Predict").pick("Home team", home).pick("Away team", away).pick("Ground", ground)
    for system in db.column("select system from systems"):
        [row] = db.rows(
            "from forecast($home, $away, is_neutral := $neutral) where system = $system",
            home=home,
            away=away,
            neutral=ground == "Neutral",
            system=system,
        )
        report.pick("System", system)
        chances = report.page.locator(".forecast .figure").all_text_contents()
        expected = [100 * row[column] for column in ("p_home", "p_draw", "p_away")]
        assert list(map(number, chances)) == pytest.approx(expected, abs=0.1)
        assert sum(map(number, chances)) == pytest.approx(100)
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


def test_every_view_fits_a_phone_in_the_dark_and_the_leaders_come_first(read, demo_home):
    phone = {"viewport": {"width": 375, "height": 740}, "color_scheme": "dark", "has_touch": True}
    report = read(demo_home.report.as_uri(), **phone)
    assert report.page.locator("tbody tr").nth(4).bounding_box()["y"] < 700
    assert len({tab.bounding_box()["y"] for tab in report.page.locator("nav a").all()}) == 1
    report.box("System").click()
    report.page.get_by_role("option", name="elo", exact=True).click()
    assert "system=elo" in report.wait().page.url
    for view in VIEWS:
        assert report.go(view).page.evaluate("document.documentElement.scrollWidth") <= 375, view
        assert not re.search("undefined|null|NaN|false", report.text()), view
    paper = report.page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, paper.strip("rgb()").split(","))) < 50


def test_a_mistaken_link_says_so(report):
    assert "no ranking for the month chosen" in report.go("ranking?month=1850-01").text()
    assert report.go("team?id=atlantis").text("h1") == "No such team"
    assert "has no forecast" in report.go("predict?home=atlantis").text()
    assert report.go("constructor?system=nope&sort=nope").table("Ranking")
    assert report.go("story?from=soon&month=1850-01").table("Who rose")
    assert report.go("team?from=2020-13&month=x&span=-1").table("Matches")


def test_typing_in_a_picker_chooses_nothing_until_it_is_confirmed(report, db):
    first, *_, second, third = db.column("select team from latest_rankings where system = 'elo'")
    report.follow(first).box("Team").focus()
    report.page.keyboard.type(second)
    assert report.wait().text("h1").startswith(first)
    report.page.keyboard.press("Escape")
    assert report.box("Team").input_value() == first
    report.page.keyboard.type(third)
    report.page.keyboard.press("Tab")
    assert report.wait().text("h1").startswith(third)
    assert report.page.evaluate("document.activeElement.id") == "system"


def test_choices_follow_the_reader_and_back_undoes_each(report, db):
    month = db.value(
        "select month from fifa_agreement where system = 'elo' order by month offset 9"
    )
    confederation = db.value("select min(confederation) from teams")
    chosen = {"System": "elo", "Month": f"{month:%B %Y}", "Confederation": confederation}
    steps = [report.text()]
    for label, option in chosen.items():
        steps.append(report.pick(label, option).text())
    report.box("Search").press_sequentially("an")
    assert report.follow("Predict").follow("Us v FIFA").text("h1").endswith(chosen["Month"])
    assert {label: report.box(label).input_value() for label in chosen} == chosen
    assert report.back().back().box("Search").input_value() == "an"
    assert [report.back().text() for _ in steps] == steps[::-1]


@pytest.fixture
def period(db):
    """Three months, as the commands take them and as an address does."""
    [(since, until)] = db.run(
        "select cast(date_trunc('month', max(match_date)) - interval 8 month as date) as since, "
        "last_day(since + interval 2 month) from matches"
    ).fetchall()
    return {"since": since, "until": until}, f"from={since:%Y-%m}&month={until:%Y-%m}"


@pytest.mark.parametrize("system", ["goals", "elo"])
def test_the_story_has_the_movers_with_reasons_that_add_up(report, db, period, system):
    days, choices = period
    movers = moves.movers(db, system, **days).rows
    report.go(f"story?system={system}&{choices}").show_all()
    shown = report.table("Who rose") + report.table("Who fell")[::-1]
    assert [row["Team"] for row in shown] == [row["team"] for row in movers]
    assert [number(row["Move"]) for row in shown] == [row["rank_change"] for row in movers]
    assert [number(row["Points"]) for row in shown] == rounded(
        (row["rating_change"] for row in movers), 1
    )
    for row in shown:
        parts = re.findall(r" (\S?\d+\.\d)", row["Why"])
        assert sum(map(number, parts)) == pytest.approx(number(row["Points"]))
    for row, mover in zip(shown, movers, strict=True):
        assert mover["reason"] in row["Why"].replace("\N{EN DASH}", "-")
    chances = db.column(
        "select 100 * if(home_score > away_score, p_home, p_away) as chance from match_ratings "
        "where system = $system and match_date between $since and $until "
        "and sign(home_score - away_score) = sign(p_away - p_home) order by chance",
        system=system,
        **days,
    )
    assert report.numbers("The upsets", "Chance of that win") == pytest.approx(chances, abs=0.1)
    for title, sign in (("Closer to FIFA", -1), ("Further from FIFA", 1)):
        for row in report.table(title):
            ours, fifa, apart = (list(map(int, row[c].split(" → "))) for c in list(row)[1:])
            assert apart == [abs(a - b) for a, b in zip(ours, fifa, strict=True)]
            assert sign * (apart[1] - apart[0]) > 0


@pytest.mark.parametrize("system", ["goals", "elo"])
def test_a_team_page_explains_the_chosen_system_as_why_does(report, db, period, system):
    days, choices = period
    team = report.go(f"story?system={system}&{choices}").column("Who fell", "Team")[0]
    why = moves.why(db, team, system, **days)
    own = [row for row in why.rows if row["part"] == "own_matches"]
    shown = report.follow(team).show_all().table("Matches")
    assert sorted(row["Opponent"] for row in shown) == sorted(row["opponent"] for row in own)
    points = [number(row["Points"]) for row in shown]
    assert sorted(points) == pytest.approx(sorted(row["points"] for row in own), abs=0.1)
    assert {sum(map(number, row["Win / Draw / Loss"].split("/"))) for row in shown} == {100}
    start, end, change = map(number, re.findall(r"\S?\d+\.\d", report.text(".move")))
    assert f"rating {start} to {end} ({change:+})" in why.title
    others = report.numbers("Parts of the move", "Points")[1:] if system == "goals" else []
    assert sum(points + others) == pytest.approx(change)


def test_a_team_page_has_the_parts_words_and_named_matches_of_why(report, db):
    team, since, until = db.run(
        "select team, min(month), max(month) from telling_matches where system = 'goals' "
        "group by team order by count(*) desc, team"
    ).fetchone()
    why = moves.why(db, team, since=since, until=until)
    rows = [row for row in why.rows if row["part"] != "own_matches"]
    team_id = db.value("select team_id from teams where team = $team", team=team)
    report.go(f"team?id={team_id}&from={since:%Y-%m}&month={until:%Y-%m}")
    told = " ".join(report.column("Parts of the move", "Reason")[1:]).replace("\N{EN DASH}", "-")
    assert re.match(".*".join(re.escape(row["reason"]) for row in rows), told)
    assert told.count("including") == sum(row["points"] is None for row in rows) > 0
    parts = [row["points"] for row in rows if row["points"] is not None]
    assert report.numbers("Parts of the move", "Points")[1:] == pytest.approx(parts, abs=0.1)
    causes = [row["cause"] for row in why.rows]
    assert " ".join(db.column("listings/explanations.sql", causes=causes)) in report.text("main")


def test_the_verdict_has_the_backtests_lead_and_its_interval(report, db):
    scored = db.frame("from scored_forecasts where system = 'goals' and lead_over_fifa is not null")
    lead, margin = paired_difference(scored["lead_over_fifa"], scored["match_date"])
    loss = scored["log_loss"].mean()
    text = report.go("scoreboard").text(".verdict + p")
    ours, fifa, _, _, low, high = map(number, re.findall(r"\d+\.\d%", text))
    losses = (loss, loss + lead, loss + margin, loss - margin)
    assert [ours, fifa, low, high] == rounded((100 * math.exp(-each) for each in losses), 1)
    assert ("to call" in report.text(".verdict")) == (abs(lead) <= margin)


def test_fifas_next_release_and_a_teams_points(report, db):
    rows = db.rows("from fifa_projections where release_date is null order by rank, team")
    report.follow("FIFA's next").show_all()
    assert report.column("FIFA's next release", "Team") == [row["team"] for row in rows]
    assert report.numbers("FIFA's next release", "Points") == rounded(
        (r["points"] for r in rows), 2
    )
    gains = db.mapping("select team, from_schedule from fifa_schedule_gains where period = 'all'")
    team = max(gains, key=gains.get)
    assert report.column("Gained most by their schedule", "Team")[0] == team
    points = db.column("select points from fifa_match_points where team = $team", team=team)
    shown = report.follow(team).numbers("FIFA points", "Points")
    assert shown == pytest.approx(points[::-1][: len(shown)], abs=0.011)


def test_tables_and_charts_are_saved_with_their_dates_and_credits(report, db):
    rows, saved = tables.ranking(db).rows, report.saved_rows("Ranking")
    assert [row["Team"] for row in saved] == [row["team"] for row in rows]
    assert [float(row["Rating"]) for row in saved] == rounded((r["rating"] for r in rows), 2)
    assert [int(row["Gap among teams that both rank"]) for row in saved] == [
        row["fifa_gap"] for row in rows
    ]
    assert report.text("time") in saved[0]["Dates"]
    assert "martj42" in saved[0]["Credits"]
    assert report.go("team").save("Save as picture").read_bytes().startswith(b"\x89PNG")


def test_the_scripts_share_one_global_name(report):
    assert report.page.evaluate("[typeof pitchrank, typeof el, typeof TEAMS]") == [
        "object",
        "undefined",
        "undefined",
    ]
