"""Records and meetings, against plain loops over the published matches and tables."""

from itertools import groupby

import pytest

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.publication.dictionary import definition
from pitchrank.reader import Rankings
from tests import worlds
from tests.commands import pitchrank
from tests.worlds import query


@pytest.fixture(scope="module")
def home(demo_home, tmp_path_factory):
    """The demo, in which the team XAA was Old Land until two years ago."""
    home = worlds.copy_home(demo_home, tmp_path_factory.mktemp("records") / "home")
    home.published.chmod(0o644)
    with Database.open(home.published) as db:
        db.run("""
            insert into period_names
            select team_id, team, 'Old Land', date '1900-01-01', (current_date - 730)
            from teams where fifa_code = 'XAA'
        """)
    return home


@pytest.fixture(scope="module")
def rankings(home):
    return Rankings(home.root)


def test_a_peak_is_the_highest_settled_rating_in_the_period(home, rankings):
    rated = rankings.sql("from elo_history where system = 'elo' and match_count >= 30")
    peaks = rankings.records("peaks").set_index("team")["rating"]
    assert peaks.is_monotonic_decreasing
    assert (peaks >= rated.groupby("team")["rating_after"].max()[peaks.index]).all()
    since = rated["match_date"].median()
    recent = rated[rated["match_date"] >= since.normalize()].groupby("team")["rating_after"].max()
    listed = rankings.records("peaks", since=since)
    assert dict(zip(listed["team"], listed["rating"], strict=True)) == recent.to_dict()
    whole = rankings.records("peaks", since="1800-01")
    assert whole.to_dict() == rankings.records("peaks").to_dict()
    team, rating = next(iter(peaks.items()))
    assert f"Peak by elo: {rating:.0f} on" in pitchrank(home, "team", team).stdout


@pytest.mark.parametrize("system", ["elo", "goals"])
def test_reigns_are_the_spells_at_the_top_of_the_tables(home, system):
    first = "select team, month from restated_rankings where system = $s and rank = 1 order by 2"
    leaders = query(home, first, s=system)
    spells = [(team, len(list(months))) for team, months in groupby(leaders, lambda row: row[0])]
    reigns = query(
        home, "select team, month_count, is_running from reigns where system = $s", s=system
    )
    assert [row[:2] for row in reigns] == spells
    assert [row[2] for row in reigns] == [False] * (len(spells) - 1) + [True]


def test_upsets_are_unlikely_wins(rankings):
    upsets = rankings.records("upsets")
    rated = rankings.sql("from match_ratings where system = 'elo'")
    away = upsets.merge(
        rated,
        left_on=["match_date", "team", "opponent"],
        right_on=["match_date", "away_team", "home_team"],
    )
    assert len(away) and (away["p_win"] == away["p_away"]).all()
    assert (upsets["goals_for"] > upsets["goals_against"]).all() and upsets["p_win"].max() < 0.25
    assert "no upsets" in rankings.records("upsets", "performance").attrs["notes"][0]


@pytest.mark.parametrize(
    ("eleventh", "status", "runs"),
    [
        ((1, 1, None, None), "ranked", [(21, True, None)]),
        ((1, 1, None, None), "non-member", [(21, False, None)]),
        ((0, 3, 2, 0), "ranked", [(10, False, "B"), (10, True, None)]),
        ((3, 0, 0, 1), "ranked", [(10, False, "B"), (10, True, None)]),
    ],
    ids=["a draw", "defunct", "awarded against", "lost on the pitch"],
)
def test_what_ends_a_run(tmp_path, eleventh, status, runs):
    with Database.open(tmp_path / "runs.duckdb") as db:
        db.run(
            """
            create table matches as
            select
                day as match_id, date '2000-01-01' + day::integer as match_date, 'A' as home_team,
                'B' as away_team, 'a' as home_team_id, 'b' as away_team_id, false as neutral,
                '' as tournament, '' as home_confederation, '' as away_confederation, '' as dataset,
                if(day = 10, $score[1], 1) as home_score, if(day = 10, $score[2], 0) as away_score,
                if(day = 10, $score[3], null) as played_home_score,
                if(day = 10, $score[4], null) as played_away_score
            from range(21) as days (day);
            create table team_standings as from (values
                ('a', 'ranked', date '1990-01-01', date '2000-12-31'),
                ('a', $status, date '2001-01-01', null)
            ) as standings (team_id, status, start_date, end_date);
            """,
            score=list(eleventh),
            status=status,
        )
        db.run(definition("team_matches") + definition("unbeaten_runs"))
        found = db.run("select match_count, is_running, opponent from unbeaten_runs").fetchall()
    assert found == runs


def test_head_to_head_tallies_the_meetings_and_gives_the_chances_of_predict(home, rankings):
    [(team, other)] = query(
        home, "select team, opponent from head_to_head order by match_count desc limit 1"
    )
    met = rankings.head_to_head(team, other)
    margins = met["goals_for"] - met["goals_against"]
    tally = f"won {sum(margins > 0)}, drew {sum(margins == 0)}, lost {sum(margins < 0)}"
    assert set(met["opponent"]) == {other} and f"played {len(met)}, {tally}" in met.attrs["title"]
    shown = pitchrank(home, "head-to-head", team, other, "--last", 1).stdout
    said = int(shown.partition(f"by goals: {team} ")[2].partition("%")[0])
    assert abs(said - 100 * rankings.predict(team, other, neutral=True)["p_home"][0]) < 1
    assert tally in shown and "These are the last 1." in shown
    with pytest.raises(PitchrankError, match="two different teams"):
        rankings.head_to_head("XAA", "xaa")


def test_the_command_lists_a_little_of_each_but_a_file_holds_one(home):
    shown = pitchrank(home, "records").stdout
    assert all(word in shown for word in ("ratings by elo", "reigns", "upsets by elo", "unbeaten"))
    assert "one list" in pitchrank(home, "records", "--format", "csv", code=1).stderr


def test_the_past_has_the_name_of_the_time_and_elos_ranks_and_leads_to_elo(home, rankings):
    [(team, last)] = query(home, "select team, last_date from period_names")
    month = f"{last.year - 1}-06"
    past, elo = rankings.table(date=month).set_index("team"), rankings.table("elo", month)
    assert past.loc[team, "period_name"] == "Old Land"
    assert past["elo_rank"].to_dict() == elo.set_index("team")["rank"].to_dict()
    shown = pitchrank(home, "table", "--date", month).stdout
    assert "Old Land" in shown and team not in shown and "--system elo" in shown
    today = rankings.table()
    assert (today["period_name"] == today["team"]).all()
    assert not any("--system elo" in note for note in today.attrs["notes"] + elo.attrs["notes"])
    played = rankings.matches(team)
    assert ((played["period_name"] == "Old Land") == (played["match_date"] <= str(last))).all()
    met = played.iloc[-1]
    assert (
        rankings.head_to_head(met["opponent"], team)["opponent_period_name"].iloc[-1] == "Old Land"
    )
    told = rankings.why(met["opponent"], met["match_date"], met["match_date"], "elo")
    assert "Old Land" in told["reason"][0]
    points = rankings.fifa(team)
    assert ((points["period_name"] == "Old Land") == (points["match_date"] <= str(last))).all()
    assert "Old Land" in set(rankings.fifa(points["opponent"].iloc[-1])["opponent_period_name"])
