"""A team's page, the story of a period, and several teams compared."""

import re
import shutil

import pytest

from pitchrank.database import Database
from pitchrank.health import Health
from pitchrank.query import listings, moves, tables
from pitchrank.report.site import write_report
from tests.report.reading import day_text, number, rounded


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
        parts = re.findall(r" (\S?\d+\.\d)", re.sub(r"\(.*?\)", "", row["Why"]))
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


def test_each_result_in_a_story_has_its_expected_score_date_and_tournament(phone, db, period):
    days, choices = period
    team = phone.go(f"story?{choices}").column("Who rose", "Team")[0]
    matches = db.rows(
        "select side.*, if(side.team = home_team, [expected_home_goals, expected_away_goals],"
        " [expected_away_goals, expected_home_goals]) as expected"
        " from team_matches as side join match_ratings using (match_id)"
        " where system = 'goals' and team = $team and side.match_date between $since and $until",
        team=team,
        **days,
    )
    shown = phone.page.locator("td.why").first.locator("small").all_inner_texts()
    assert shown
    for text in shown:
        *goals, day, tournament = re.search(
            r"expected (\S+)\W(\d+\.\d), (.*?), (.*)\)", text
        ).groups()
        assert tournament in [
            row["tournament"]
            for row in matches
            if day_text(row["match_date"]) == day
            and list(map(float, goals)) == rounded(row["expected"], 1)
        ]


def test_fifa_points_are_dated_by_the_matches_that_gave_them(report, db):
    team_id, first, last = db.run(
        "select team_id, min(match_date), max(match_date) from fifa_match_points"
        " group by all order by all"
    ).fetchone()
    report.go(f"team?id={team_id}&from=2010-01")
    assert f"from {first:%B %Y} to {last:%B %Y}:" in report.text("h2:text('FIFA points') + p")


def test_fifa_points_say_who_won_a_shootout(hostile_home, read, tmp_path):
    database = shutil.copyfile(hostile_home.published, tmp_path / "edited.duckdb")
    with Database.open(database) as db:
        drawn = "select * from fifa_match_points where goals_for = goals_against order by all desc"
        side = db.rows(drawn)[0]
        won = "update matches set shootout_winner = $team where match_id = $match_id"
        db.run(won, team=side["team"], match_id=side["match_id"])
    write_report(database, tmp_path / "report", "men", Health())
    report, month = read((tmp_path / "report/index.html").as_uri()), f"{side['match_date']:%Y-%m}"
    for team_id, result in ((side["team_id"], "won"), (side["opponent_id"], "lost")):
        report.go(f"team?id={team_id}&from={month}&month={month}")
        assert f"{result} on penalties" in " ".join(report.column("FIFA points", "Score"))


def test_any_teams_are_compared_for_any_period(report, db, period):
    days, _ = period
    first, second, *_, last = (row["team"] for row in tables.ranking(db).rows)
    report.visit("compare").pick("Add a team", last).press(f"Remove {second}")
    report.pick("From", f"{days['since']:%B %Y}").pick("To", f"{days['until']:%B %Y}")
    lines = report.traces("Ratings compared")
    assert [line["name"] for line in lines] == [first, last]
    for line in lines:
        ratings = db.column(
            "select rating from monthly_rankings where system = 'goals' and team = $team"
            " and month between $since and $until order by month",
            team=line["name"],
            **days,
        )
        assert line["y"] == rounded(ratings, 3)
