"""Dated tables, movers and their reasons, on a world with a quiet month and a late member."""

from datetime import date

import pandas as pd
import pytest

from pitchrank.errors import PitchrankError
from pitchrank.query.connection import connect
from pitchrank.reader import Rankings
from pitchrank.steps.backfill import fill_period
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.run import open_run
from tests import worlds
from tests.worlds import query, read_results, run_daily, value, write_results

pytestmark = pytest.mark.lean
SEQUENTIAL = ["goals", "elo", "elo_classic", "elo_wwr"]


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    """March 2024 has no match. The feed lags at first, and XAA joins FIFA on 2023-10-20."""
    home, source = worlds.new_home(tmp_path_factory.mktemp("moves"))
    results = read_results(source)
    results = results[~results["date"].str.startswith("2024-03")]
    teams = pd.read_csv(source / "teams.csv", dtype=str)
    teams.loc[0, "start_date"] = "2023-10-20"
    teams.to_csv(source / "teams.csv", index=False)
    write_results(source, results[results["date"] < "2025-03"])
    run_daily(home, source, date(2025, 5, 20))
    write_results(source, results)
    run_daily(home, source)
    with open_run(home, "backfill", keeps_date=True) as run:
        fill_period(run, ["performance"], date(2024, 1, 1), date(2024, 3, 31), False, in_turn)
        check_and_publish(run)
    return home


@pytest.fixture(scope="module")
def rankings(moved):
    return Rankings(moved.root)


def test_a_month_with_no_match_moves_nothing(moved, rankings):
    quiet = """
        select count(distinct system), max(abs(rating_change)), max(abs(rank_change))
        from restated_rankings where month = '2024-03-01'
    """
    assert query(moved, quiet) == [(5, 0, 0)]
    assert rankings.movers(month="2024-03", everyone=True).empty


def test_late_matches_restate_a_month_and_leave_what_was_published(moved, rankings):
    published = rankings.table(date="2025-05", published=True)
    restated = rankings.table(date="2025-05")
    assert str(published["last_match_date"][0].date()) == "2025-02-24"
    assert str(restated["last_match_date"][0].date()) == "2025-05-26"
    monthly = "select rating from monthly_rankings where month = '2025-05-01' and system = 'goals'"
    assert [rating for (rating,) in query(moved, monthly)] == published["rating"].tolist()
    scored = "select count(*) from scored_forecasts where system = 'goals' and match_date >= $day"
    played = "select count(*) from matches where match_date >= $day"
    assert value(moved, scored, day="2025-03-01") == value(moved, played, day="2025-03-01") > 0


@pytest.mark.parametrize("day", [date(2023, 10, 19), date(2023, 10, 20), date(2024, 5, 13)])
def test_elo_on_any_day_is_the_table_of_a_run_on_that_day(moved, rankings, tmp_path, day):
    home = worlds.copy_home(moved, tmp_path / "home")
    run_daily(home, home.folder / "simulated", day)
    recorded = """
        select team, rank, rating, fifa_rank, fifa_gap from ranking_history
        where system = 'elo' and snapshot_date = $day and not is_restated
    """
    table = rankings.table("elo", day)
    assert len(table) == (15 if day < date(2023, 10, 20) else 16)
    shown = table[["team", "rank", "rating", "fifa_rank", "fifa_gap"]].itertuples(index=False)
    assert list(map(tuple, shown)) == [
        pytest.approx(row, abs=0.005) for row in query(home, recorded, day=day)
    ]


def test_a_day_with_the_same_matches_as_a_month_end_has_its_table(rankings):
    february, march = (rankings.table(date=day) for day in ("2024-02", "2024-03-17"))
    assert march["rating"].equals(february["rating"])
    assert str(march["snapshot_date"][0].date()) == "2024-03-17"


@pytest.mark.parametrize(
    ("system", "day", "message"),
    [
        ("goals", "2024-05-14", "2024-04-30 or 2024-05-31"),
        ("performance", "2024-07-31", "backfill --system performance --from 2024-07"),
        ("elo", "2019-01-31", "first match"),
        ("elo", "2999-01-31", "future"),
    ],
)
def test_a_date_with_no_table_gets_a_message(moved, rankings, system, day, message):
    with pytest.raises(PitchrankError, match=message):
        rankings.table(system, day)
    assert query(moved, "from ranking_at($system, $day)", system=system, day=day) == []


@pytest.mark.parametrize("system", SEQUENTIAL)
def test_the_reasons_add_up_to_the_move_that_movers_shows(rankings, system):
    period = {"since": "2024-02", "until": "2024-06"}
    for mover in rankings.movers(system, top=2, **period).itertuples():
        reasons = rankings.why(mover.team, system=system, **period)
        assert reasons["points"].sum() == pytest.approx(mover.rating_change, abs=0.006)
        assert (reasons["part"] == "own_matches").sum() == mover.matches_played > 0
        assert f"to {mover.rating:.1f} " in reasons.attrs["title"]
        main = reasons.loc[(reasons["points"] * mover.rating_change).idxmax()]
        assert (mover.reason, mover.reason_points) == (main["reason"], main["points"])


def test_each_cause_is_its_columns_sum_in_words_and_examples_that_point_its_way(moved, rankings):
    with connect(moved) as db:
        changes = db.frame("from rating_changes where system = 'goals' and year(month) = 2021")
    examples = 0
    for team in rankings.table()["team"][:6]:
        rows = rankings.why(team, "2021-01", "2021-12")
        months = changes[changes["team"] == team]
        for column in ("cause", "part"):
            for name, points in rows.groupby(column)["points"].sum().items():
                assert points == pytest.approx(months[name].sum(), abs=0.01)
        for _, told in rows[rows["part"] == "other_matches"].groupby("cause"):
            part, *named = told.itertuples()
            assert all(match.evidence * part.points > 0 for match in named)
            if "results" in part.reason:
                word = (
                    "stronger" if part.points >= 1 else "weaker" if part.points < -1 else "little"
                )
                assert part.reason.endswith(word)
            examples += len(named)
    assert examples > 6


def test_elo_takes_any_days_and_goals_widens_them_to_months(rankings):
    period = {"since": "2024-05-10", "until": "2024-06-12"}
    [mover, *_] = rankings.movers("elo", **period).itertuples()
    reasons = rankings.why(mover.team, system="elo", **period)
    assert reasons["match_date"].between(*period.values()).all()
    assert reasons["points"].sum() == pytest.approx(mover.rating_change, abs=0.01)
    widened = rankings.why(mover.team, **period)
    assert "from May 2024 to June 2024" in widened.attrs["title"]
    assert "whole months" in widened.attrs["notes"][0]


def test_teams_that_did_not_play_move_only_on_request(rankings):
    played, everyone = (rankings.movers(month="2024-04", everyone=e) for e in (False, True))
    assert played["matches_played"].min() > 0 == everyone["matches_played"].min()
    idle = everyone[everyone["matches_played"] == 0].iloc[0]
    reasons = rankings.why(idle["team"], "2024-04", "2024-04")
    assert set(reasons["part"]) == {"other_matches", "time"}
    assert reasons["points"].sum() == pytest.approx(idle["rating_change"])


def test_why_starts_from_the_eve_of_a_debut(moved, rankings):
    first = "select home_team, home_rating from match_ratings where system = 'goals' limit 1"
    [(team, brought)] = query(moved, first)
    reasons = rankings.why(team, since="1900-01")
    assert f"rating {brought:.1f} to" in reasons.attrs["title"]


def test_why_says_what_performance_cannot_split(rankings):
    period = {"system": "performance", "since": "2024-02", "until": "2024-02"}
    [mover, *_] = rankings.movers(**period).itertuples()
    reasons = rankings.why(mover.team, **period)
    assert reasons["points"].dropna().tolist() == pytest.approx([mover.rating_change])
    assert len(reasons) == mover.matches_played + 1
    assert "cannot split" in reasons.attrs["notes"][-1]


def test_a_period_ends_where_the_ratings_do_though_later_matches_are_stored(tmp_path):
    home, source = worlds.new_home(tmp_path)
    run_daily(home, source, date(2021, 6, 15))
    rankings = Rankings(home.root)
    assert value(
        home,
        "select count(*) from matches where match_date between $a and $b",
        a="2021-06-16",
        b="2021-06-30",
    )
    for system in ("goals", "elo"):
        first = rankings.movers(system).iloc[0]
        reasons = rankings.why(first["team"], "2021-06", "2021-06", system)
        assert reasons.loc[reasons["part"] == "own_matches", "points"].notna().all()
        assert reasons["points"].sum() == pytest.approx(first["rating_change"], abs=0.01)
        with pytest.raises(PitchrankError, match="ratings end on 2021-06-15"):
            rankings.why(first["team"], "2021-06", "2021-09", system)
    assert "No team was ranked" in rankings.movers(since="1990-01").attrs["notes"][0]


@pytest.mark.parametrize("odd", [{"date": ""}, {"date": "soon"}, {"date": 2024}, {"top": -1}])
def test_the_reader_names_odd_input(rankings, odd):
    with pytest.raises(PitchrankError, match=r"not a date|number of rows"):
        rankings.table(**odd)
