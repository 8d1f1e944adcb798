"""`seeding`, `opponents` and what a run publishes of FIFA's ranking to come."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.fifa import hindsight
from pitchrank.fifa.coming import Coming, Start, without
from pitchrank.fifa.cups import CupSampler
from pitchrank.fifa.rules import rules_of
from pitchrank.fifa.season import Season
from pitchrank.fifa.simulation import simulate
from pitchrank.fifa.stakes import with_stakes
from pitchrank.forecasts.predictions import answers
from pitchrank.forecasts.predictor import Match
from pitchrank.query.connection import connect
from pitchrank.reader import Rankings
from pitchrank.steps.fifa_chances import RUNS
from pitchrank.tournaments import strengths
from pitchrank.tournaments.simulator import REMOTE
from tests import worlds
from tests.commands import pitchrank
from tests.fifa.dates import DAYS
from tests.worlds import END, query

RELEASE = date(2025, 9, 10)
CUP = """
name = "Our Cup"
tournament = "{}"
starts = 2025-09-01
ends = 2025-09-30
[[rounds]]
name = "last_4"
legs = {}
ties = [{{ id = 1, home = "XAI", away = "XAJ" }}, {{ id = 2, home = "XAC", away = "XAD" }}]
[[rounds]]
name = "final"
dates = [2025-09-28]
ties = [["winner 1", "winner 2"]]
"""
RANKS = ["rank_low", "rank_median", "rank_high"]


@pytest.fixture
def rankings(home):
    with worlds.on(END):
        yield Rankings(home.root)


@pytest.fixture
def names(rankings):
    """The teams XAA, XAB and so on."""
    return rankings.sql("from teams order by fifa_code")["team"].tolist()


def table(*rows, columns="date home away tournament home_score away_score"):
    return pd.DataFrame(rows).rename(columns=dict(enumerate(columns.split())))


def test_with_nothing_to_play_the_ranks_are_the_projections(rankings):
    found = rankings.seeding(END, runs=10).set_index("team")
    projected = rankings.fifa().set_index("team")
    for name in RANKS:
        assert found[name].to_dict() == projected["rank"].to_dict()
    assert "0 matches" in found.attrs["notes"][1]


def test_given_scores_give_what_a_what_if_gives(rankings, names):
    a, b, c = names[7:10]
    rows = [("2025-07-10", a, b, "Friendly", 0, 2), ("2025-07-14", b, c, "World Cup", 1, 1)]
    rows += [("2025-07-18", c, a, "World Cup qualification", 3, 0)]
    imagined = table(*rows, columns="date home_team away_team tournament home_score away_score")
    found = rankings.seeding("2025-07", add=imagined[::-1], runs=10).set_index("team")
    exact = rankings.fifa(what_if=imagined.assign(city="", country="", neutral=False))
    exact = exact.set_index("team").reindex(found.index)
    assert list(found["points"]) == pytest.approx(list(exact["points"]), abs=0.006)
    assert list(found["rank_low"]) == list(found["rank_high"]) == list(exact["rank"])


@pytest.mark.parametrize("dataset", ["men", "women"])
@pytest.mark.parametrize("knockout", [False, True])
def test_a_matchs_mean_gain_is_that_of_its_stakes(home, rankings, names, dataset, knockout):
    """The second-named side is the host, and the ratings are taken as certain."""
    guest, host = names[:2]
    match = Match(guest, host, host, "world_cup", tournament="FIFA World Cup")
    with connect(home) as db:
        start, listed = Start.published(db), [Coming(match, RELEASE, knockout=knockout)]
        season = Season.of(db, worlds.Home.at(home.root, dataset), start, listed, END, RELEASE)
        rated = strengths.newest(db, season.teams)
        [row] = with_stakes(db, dataset, answers(rated.predictor, [match], [knockout])).rows
    chances = simulate(season, strengths.Strengths(rated.predictor, 0 * rated.errors), 100_000, 0)
    win, draw, loss = row["p_home"], row["p_draw"], row["p_away"]
    if knockout and dataset == "men":
        draw = row["p_penalties"]
        win, loss = row["p_home_through"] - draw / 2, row["p_away_through"] - draw / 2
    expected = win * row["home_win_points"] + draw * row["home_draw_points"]
    expected += loss * row["home_loss_points"]
    gained = chances.points[season.teams.index(guest)] - start.table[guest].points
    assert gained == pytest.approx(expected, abs=0.3)


def test_a_run_keeps_one_draw_of_the_strengths(home, rankings, names):
    """A team that is far stronger or far weaker wins both matches or neither."""
    match = Match(*names[:2], None, "world_qualifier")
    with connect(home) as db:
        start = Start.published(db)
        start.table.update({team: own._replace(points=1500) for team, own in start.table.items()})
        listed = [Coming(match, RELEASE - timedelta(days)) for days in (0, 4)]
        season = Season.of(db, home, start, listed, END, RELEASE)
        rated = strengths.newest(db, season.teams)
    errors, at = 0 * rated.errors[:, :2], season.teams.index(names[0])
    errors[at] = -5000, 5000
    ranks = simulate(season, strengths.Strengths(rated.predictor, errors), 1000, 0).ranks[at]
    assert ranks[0] + ranks[-1] == 1000 and 400 < ranks[0] < 600


def test_pots_are_filled_from_the_teams_of_the_draw(home, rankings, names, tmp_path):
    found = rankings.seeding("2025-12", among=names[:7], pots=[2, 3], runs=12_345)
    pots = found.filter(like="p_pot_").astype(float)
    assert list(pots.sum()) == pytest.approx([2, 3, 2])
    assert list(pots.sum(axis=1)) == pytest.approx([1] * 7)
    settled = rankings.seeding(END, pots=[2, 3], runs=10).filter(like="p_pot_")
    assert set(settled.stack()) == {0, 1}
    once = rankings.seeding("2025-12", pots=[1] * 16, runs=1).filter(like="p_pot_")
    assert REMOTE in set(once.stack())
    everyone = rankings.seeding("2025-12", runs=12_345).set_index("team")
    assert found.set_index("team")[RANKS].equals(everyone.loc[found["team"], RANKS])
    path = tmp_path / "draw.txt"
    for text in ("\r\n".join(names[:7]), "Pot;Team\n" + "".join(f"1;{n}\n" for n in names[:7])):
        path.write_text(text, "utf-16")
        assert rankings.seeding("2025-12", among=path, pots=[2, 3], runs=12_345).equals(found)
    shown = pitchrank(home, "seeding", "--among", path, "--pots", "2,3", "--runs", 100).stdout
    assert "Pot 3 has the other 2 of the 7 teams" in shown


def test_an_added_fixture_counts_once_and_says_when_it_does_not(rankings, names):
    rows = [("2025-08-13", names[1], names[0]), ("2025-08-20", names[0], names[5])]
    rows += [("2026-08-20", *names[:2]), ("2025-01-01", *names[:2]), ("2025-08-20", "1A", "2B")]
    found = rankings.seeding(RELEASE, add=table(*rows), runs=10)
    assert found.set_index("team")["matches_to_play"][names[:2]].tolist() == [2, 1]
    notes = " ".join(found.attrs["notes"])
    assert "knows of 4 matches" in notes and "2, of which 1 in place of announced" in notes
    assert all(f"Line {line} is left out" in notes for line in (4, 5, 6))
    [(day, *sides)] = query(rankings.home, "select columns('_date|_team$') from matches")[-1:]
    again = rankings.seeding(add=table((str(day + timedelta(1)), *sides)), runs=10)
    assert "Line 2 is left out: it has been played" in " ".join(again.attrs["notes"])


@pytest.fixture
def with_cup(home, rankings, tmp_path):
    """A home that follows a tournament, of which it has two files."""

    def follow(tournament, legs=1):
        copy = worlds.Home.at(tmp_path)
        copy.tournaments.mkdir(parents=True, exist_ok=True)
        if not copy.published.exists():
            copy.published.symlink_to(home.published.resolve())
        for name in ("ours", "again"):
            (copy.tournaments / f"{name}.toml").write_text(CUP.format(tournament, legs))
        return Rankings(tmp_path)

    return follow


def test_a_followed_tournaments_rounds_count_and_its_fixtures_only_once(with_cup, names):
    """The sources have announced XAC against XAD, the second semi-final."""
    rankings = with_cup("FIFA World Cup qualification")
    semis, final = (rankings.seeding(on, runs=2000) for on in ("2025-09-27", "2025-09-30"))
    playing = semis.set_index("team")["matches_to_play"]
    assert playing[names[2:4] + names[8:10]].tolist() == [1, 2, 1, 1]  # XAD also meets XAE
    assert "1 of Our Cup" in " ".join(semis.attrs["notes"])
    assert final["matches_to_play"].sum() == pytest.approx(2 * 5, abs=0.03)
    result = table(("2025-09-04", names[8], names[9], "World Cup qualification", 0, 4))
    played = rankings.seeding("2025-09-30", add=result, runs=100).set_index("team")
    assert played["matches_to_play"][names[8:10]].tolist() == [1, 2]
    (rankings.home.tournaments / "bad.toml").write_text(CUP.format("Golf Cup", 1))
    assert "bad.toml" in " ".join(rankings.seeding("2025-09-30", runs=1).attrs["notes"])


@pytest.mark.parametrize(
    ("tournament", "legs", "weights"),
    [
        ("FIFA World Cup", 1, [(60, True)] * 3),
        ("nations_league", 2, [(25, False)] * 4 + [(25, True)]),
    ],
)
def test_a_files_rounds_have_their_weights(with_cup, tournament, legs, weights):
    home, rng = with_cup(tournament, legs).home, np.random.default_rng(0)
    with connect(home) as db:
        season = Season.of(db, home, Start.published(db), [], END, date(2025, 12, 1))
        [cup] = season.cups
        rated = strengths.newest(db, cup.state.plan.teams)
    matches = list(CupSampler(cup, "men", season.start, rated, rng)(np.arange(500), *season.days))
    assert [match.terms[1:] for match in matches] == weights
    assert set(map(tuple, matches[-1].results.T.tolist())) == {
        (1, 0),
        (0, 1),
        (0.75, 0.5),
        (0.5, 0.75),
    }


def test_a_fixture_with_only_a_month_gives_way_to_the_same_with_a_day():
    home, away = (Match(a, b, a, "friendly") for a, b in ("AB", "BA"))
    legs = [Coming(each, date(2027, 3, 30), month_only=True) for each in (away, home)]
    assert without(legs, [Coming(home, date(2027, 3, 24))]) == legs[:1]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"on": "2025-01-01"}, "is before 2025-06-30"),
        ({"as_of": "2025-07-01"}, "in the future"),
        ({"as_of": "2019-01-01"}, "no release under FIFA's present formula"),
        ({"pots": [9, 9]}, "The pots hold 18 teams, but the draw has 16"),
        ({"pots": [4, 0]}, "whole number from 1"),
        ({"among": "Narnia"}, "no confederation or file"),
        ({"among": ["XAA", "xaa"]}, "line 3 repeats"),
        ({"add": table(("", "XAA", "XAB"))}, "line 2 has no date"),
        ({"add": table(("2025-08-01", "XAA", "XAB", "Wrold Cup"))}, "No tournament is called"),
        ({"add": table(("2025-08-01", "XAA", "XAB", "", 1, None))}, "is no score"),
        ({"add": [1]}, "a file's path or a DataFrame"),
    ],
)
def test_a_wrong_question_is_refused_with_its_cause(rankings, asked, cause):
    with pytest.raises(PitchrankError, match=cause):
        rankings.seeding(runs=10, **asked)


def test_as_of_is_blind_to_later_scores_and_releases(home, rankings, tmp_path):
    day, asked = DAYS[5] + timedelta(days=20), {"on": DAYS[7], "runs": 500}
    copy = worlds.copy_home(home, tmp_path / "copy")
    copy.published.chmod(0o644)
    with Database.open(copy.published) as db:
        db.run("update matches set home_score = 9 where match_date > $day", day=day)
        db.run("update fifa_rankings set points = 1 where release_date > $day", day=day)
        assert hindsight.start_on(db, "men", day).release == DAYS[5]
    found = rankings.seeding(as_of=day, **asked)
    assert found["matches_to_play"].sum() > 0
    assert Rankings(copy.root).seeding(as_of=day, **asked).equals(found)


def test_as_of_is_blind_to_the_knock_out_matches_that_are_announced_today(home, names, tmp_path):
    copy = worlds.copy_home(home, tmp_path / "copy")
    copy.published.chmod(0o644)
    with Database.open(copy.published) as db:
        db.run("""
            update fixtures set match_date = '2026-06-07', tournament_class = 'nations_league',
                tournament = 'UEFA Nations League'
            where match_date = '2025-10-09'
        """)
        scheduled, [final] = hindsight.fixtures_on(db, rules_of("men"), END, date(2026, 7, 1))
    assert final.match.sides == tuple(names[5:7]) and len(scheduled) == 3


def test_opponents_are_worth_what_predict_says(home, rankings, names):
    found = rankings.opponents(names[0], venue="away")
    assert len(found) == len(names) - 1 and found["expected_points"].is_monotonic_decreasing
    best = found.iloc[0]
    row = rankings.predict(best["opponent"], names[0], tournament="Friendly").iloc[0]
    pairs = {
        "p_away": "away_win_points",
        "p_draw": "away_draw_points",
        "p_home": "away_loss_points",
    }
    assert best["expected_points"] == pytest.approx(sum(row[p] * row[v] for p, v in pairs.items()))
    assert (best["importance"], best["match_date"]) == (10, pd.Timestamp("2025-09-01"))
    assert found.set_index("opponent")["fixture_count"][names[1:5]].tolist() == [0, 1, 2, 1]
    assert set(rankings.opponents(names[0], "2025-08-01")["importance"]) == {5}
    assert (
        len(pitchrank(home, "opponents", "XAA", "--top", 3, "--format", "csv").stdout.splitlines())
        == 4
    )


def test_a_publication_has_the_stakes_and_the_next_releases_ranks(rankings):
    published, listed = rankings.sql("from fifa_stakes"), rankings.fixtures()
    assert list(published["importance"]) == [5, 25, 25, 10]
    assert list(published["away_win_points"]) == pytest.approx(
        list(listed["away_win_points"]), abs=1e-3
    )
    stored = rankings.sql("from fifa_chances").set_index("team")
    assert set(zip(stored["release_date"].dt.date, stored["match_count"], strict=True)) == {
        (RELEASE, 3)
    }
    found = rankings.seeding(runs=RUNS).set_index("team").reindex(stored.index)
    columns = ["points", *RANKS, "matches_to_play"]
    assert found[columns].to_numpy(float).tolist() == stored[columns].to_numpy(float).tolist()
