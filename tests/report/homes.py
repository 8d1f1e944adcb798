"""A men's home with hostile names, and a women's beside it with stale releases."""

import shutil
from dataclasses import replace
from datetime import timedelta

import pandas as pd
import pytest

from pitchrank.database import Database
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.report.site import write_report
from pitchrank.sources.simulator import simulate
from pitchrank.steps.demo import settle
from tests import worlds

HOSTILE = [
    "<script>",
    "</script><img src=x onerror=alert(1)>",
    "'; drop table",
    "=1+1",
    '<a href="x"><b>A&amp;B</b> %{x}',
    "../__proto__",
]
FIRST_RUN = worlds.END - timedelta(days=90)
FORMER_NAME, RENAMED_ON = "Old Kingdom", "2023-07-01"
CAMPAIGN = dict(zip(HOSTILE, [1.0, 1 - 1e-9, 0.625, 0.375, 1e-9, 0.0], strict=True))


def cup_file(name, starts):
    return f"""
name = "{name}"
tournament = "Gulf Cup"
starts = {starts}
ends = {starts + timedelta(days=10)}

[[rounds]]
name = "semi_final"
ties = [
    {{ id = 1, home = "{HOSTILE[0]}", away = "{HOSTILE[1]}" }},
    {{ id = 2, home = "{HOSTILE[2]}", away = "{HOSTILE[5]}" }},
]

[[rounds]]
name = "final"
ties = [{{ home = "winner 1", away = "winner 2" }}]
"""


@pytest.fixture(scope="session")
def homes(written_once):
    def write(root):
        _write_hostile_home(root)
        _write_women_home(root)

    return written_once("report homes", write)


@pytest.fixture(scope="session")
def hostile_home(homes):
    return Home.at(homes)


@pytest.fixture(scope="session")
def women_home(homes):
    return Home.at(homes, "women")


@pytest.fixture(scope="session")
def edited_database(hostile_home, tmp_path_factory):
    """The men's publication, with what no simulated world has.

    A team had another name, a month's restatement is the reverse of what was published, one
    tournament had no winner, and another has ended without its results. A campaign lacks results,
    and a second source differs from the first.
    """
    folder = tmp_path_factory.mktemp("edited")
    database = shutil.copyfile(hostile_home.published, folder / "edited.duckdb")
    with Database.open(database) as db:
        db.run(
            "insert into period_names select team_id, team, $name, '1900-01-01',"
            " cast($day as date) - 1 from teams where team = $team",
            name=FORMER_NAME,
            day=RENAMED_ON,
            team=HOSTILE[0],
        )
        db.run(
            "update ranking_history set rank = 17 - rank where is_restated and month = $month",
            month=FIRST_RUN.replace(day=1),
        )
        db.run(
            "update tournament_chances set stage = 'qualify'"
            " where tournament = 'won' and stage = 'win'"
        )
        db.run(
            "update tournaments set has_winner = false, champion_id = null,"
            " main_outcome = 'qualify' where tournament = 'won'"
        )
        db.run("update tournaments set status = 'awaiting_results' where tournament = 'cup'")
        _add_campaign(db)
        _add_second_source(db)
    return database


@pytest.fixture(scope="session")
def edited_site(edited_database):
    folder = edited_database.with_name("report")
    write_report(edited_database, folder, "men", Health())
    return (folder / "index.html").as_uri()


def _add_campaign(db):
    db.run(
        "insert into tournaments by name select 'road' as tournament, 'Road' as tournament_name,"
        " 'under_way' as status, $day as as_of, ['qualify'] as outcomes, 'qualify' as main_outcome,"
        " false as has_winner, 7 as result_count,"
        " 'Results after 2024-05-06 are missing.' as warning",
        day=FIRST_RUN,
    )
    for at, (team, chance) in enumerate(CAMPAIGN.items()):
        db.run(
            "insert into tournament_chances by name select 'road' as tournament, $day as as_of,"
            " team_id, team, 'qualify' as stage, 1 as stage_number, $chance as chance"
            " from teams where team = $team",
            day=FIRST_RUN,
            team=team,
            chance=chance,
        )
        db.run(
            "insert into tournament_groups select 'road', $name, team_id, team"
            " from teams where team = $team",
            name="AB"[at % 2],
            team=team,
        )


def _add_second_source(db):
    """It has one team's matches. It differs on the first three scores, and on all their dates."""
    own = "from matches where home_team = $team order by match_date"
    sides = "match_id, match_date, home_team, away_team, home_team_id, away_team_id"
    differing = "'feed' as chosen_source, 'eloratings' as other_source, 'it does' as reason"
    for statement in (
        f"insert into match_claims by name select {sides}, 'eloratings' as source {own}",
        f"insert into match_disputes by name select {sides}, {differing}, 'score' as field,"
        f" home_score || '-' || away_score as chosen, '9-9' as other {own} limit 3",
        f"insert into match_disputes by name select {sides}, {differing}, 'date' as field,"
        f" match_date as chosen, match_date + 1 as other {own}",
        f"insert into match_cautions select match_id, 'disputed', 'feed has 9-9' {own} limit 2",
        f"insert into match_cautions select match_id, 'one source', '' {own} limit 4 offset 3",
    ):
        db.run(statement, team=HOSTILE[0])


def _fixture_like(results):
    day = str(worlds.END + timedelta(days=9))
    return results.tail(1).assign(date=day, home_score="NA", away_score="NA", neutral="True")


def _write_hostile_home(root):
    """The best teams, a cup and a bad row have hostile names. Another cup is won between runs."""
    world = worlds.small_world()
    names = dict(zip(world.strengths.nlargest(len(HOSTILE)).index, HOSTILE, strict=True))
    names["Friendly"] = HOSTILE[1]
    parts = ("teams", "matches", "releases")
    world = replace(world, **{part: getattr(world, part).replace(names) for part in parts})
    home, source = worlds.new_home(root, world)
    worlds.add_settings(home, '[systems.constructor]\nbased_on = "elo"')
    worlds.add_settings(home, f'[aliases]\n"St Türk\'s" = "{HOSTILE[0]}"')
    home.tournaments.mkdir()
    coming, played = (worlds.END + timedelta(days=days) for days in (20, -30))
    (home.tournaments / "cup.toml").write_text(cup_file("<b>Cup</b>", coming))
    (home.tournaments / "won.toml").write_text(cup_file("Spring Cup", played))
    results = worlds.read_results(source)
    results.loc[1, "tournament"] = "Gulf Cup"  # so that the first run knows the name
    worlds.write_results(source, results[results["date"] < str(FIRST_RUN)])
    worlds.run_on(FIRST_RUN, home, source)
    bad_row = results.tail(1).assign(home_team=HOSTILE[1], home_score="-1")
    visitor = results.head(1).assign(home_team="Île Perdue")
    cup = results.tail(3).assign(
        date=[str(played + timedelta(days=days)) for days in (0, 0, 4)],
        home_team=[HOSTILE[0], HOSTILE[2], HOSTILE[1]],
        away_team=[HOSTILE[1], HOSTILE[5], HOSTILE[5]],
        home_score="0",
        away_score="1",
        tournament="Gulf Cup",
        neutral="True",
    )
    rows = [visitor, results, cup, bad_row, _fixture_like(results)]
    worlds.write_results(source, pd.concat(rows))
    worlds.run_on(worlds.END, home, source)


def _write_women_home(root):
    """Many teams, a fixture, and old releases from FIFA that lack the best of them."""
    world = simulate(teams=60, years=3, matches_per_year=200, end=worlds.END)
    releases = world.releases[world.releases["release_date"] < "2024-01-01"]
    releases = releases[releases["team"] != world.strengths.idxmax()]
    ranks = releases.groupby("release_date")["rank"].rank(method="min")
    releases = releases.assign(rank=ranks.astype(int))
    home = Home.at(root, "women")
    source = settle(home, replace(world, releases=releases))
    results = worlds.read_results(source)
    worlds.write_results(source, pd.concat([results, _fixture_like(results)]))
    worlds.run_on(worlds.END, home, source)
