from datetime import date, timedelta

import pandas as pd
import pytest

from pitchrank.clock import today
from pitchrank.errors import PitchrankError
from tests import worlds
from tests.worlds import END, query, read_results, run_daily, value, write_results

pytestmark = pytest.mark.lean("goals", "elo")
PUBLISHED = "from ranking_snapshots where kind = 'published' order by snapshot_id, rank"
SNAPSHOTS = (
    "select snapshot_date, revision from snapshots where system = 'elo' and kind = 'published'"
)


def test_only_new_data_or_a_new_month_adds_a_snapshot(home, source):
    run_daily(home, source)
    run_daily(home, source, date(2025, 7, 1))
    run_daily(home, source, date(2025, 7, 8))
    assert query(home, SNAPSHOTS) == [(END, 1), (date(2025, 7, 1), 1)]
    assert value(home, "select count(*) from runs where outcome = 'succeeded'") == 4


def test_a_new_fifa_release_adds_a_snapshot_and_a_redated_one_moves(home, source):
    table = source / "fifa_rankings.csv"
    releases = pd.read_csv(table)
    old, last = releases["release_date"].unique()[[3, -1]]
    moved = str(date.fromisoformat(old) + timedelta(days=9))
    newer = releases[releases["release_date"] == last].assign(release_date=str(END))
    pd.concat([releases.replace(old, moved), newer]).to_csv(table, index=False)
    run_daily(home, source)
    assert query(home, SNAPSHOTS) == [(END, 1), (END, 2)]
    stored = {str(day) for (day,) in query(home, "select release_date from fifa_rankings")}
    assert stored == {*releases["release_date"], moved, str(END)} - {old}


def test_a_correction_adds_a_revision_and_changes_no_published_snapshot(home, source):
    old = "select sum(rating * rank) from monthly_rankings where month = '2023-01-01'"
    published, backfilled = query(home, PUBLISHED), value(home, old)
    results = read_results(source)
    results.loc[3, "home_score"] = "11"
    write_results(source, results)
    run_daily(home, source)
    assert query(home, SNAPSHOTS) == [(END, 1), (END, 2)]
    assert query(home, PUBLISHED)[: len(published)] == published
    assert value(home, old) != backfilled
    assert query(home, "select distinct revision from latest_rankings") == [(2,)]
    change = "select old_home_score < new_home_score from match_changes where kind = 'corrected'"
    assert value(home, change)


def test_a_past_date_never_displaces_the_current_ranking(home, source):
    current = [query(home, sql) for sql in ("from latest_rankings", "from pairings", PUBLISHED)]
    run_daily(home, source, date(2023, 3, 15))
    assert [query(home, s) for s in ("from latest_rankings", "from pairings", PUBLISHED)] == current
    past = "select distinct snapshot_date, last_match_date from ranking_at('goals', '2023-03-15')"
    assert query(home, past) == [(date(2023, 3, 15), date(2023, 3, 13))]
    assert query(home, "from ranking_at('goals', '2023-03-22')") == []


def test_a_future_date_is_refused(home, source):
    with pytest.raises(PitchrankError, match="future"):
        run_daily(home, source, today() + timedelta(days=1))


def test_a_month_end_is_what_the_feed_cut_off_there_gives(home, tmp_path):
    day = date(2023, 2, 28)
    cut_off, source = worlds.new_home(tmp_path / "cut")
    results = read_results(source)
    write_results(source, results[results["date"] <= str(day)])
    run_daily(cut_off, source, day)
    month = """
        select system, team, rank, rating, rank_change, fifa_rank, fifa_gap, last_match_date
        from monthly_rankings where month = '2023-02-01' order by all
    """
    assert len(query(home, month)) == 2 * 16
    restated = [pytest.approx(row, abs=0.005) for row in query(home, month)]
    assert query(cut_off, month) == restated


def test_movement_and_gaps_are_positive_upwards(home):
    columns = "team, rank, rank_change, fifa_rank, fifa_rank_change, fifa_gap"
    sql = f"select {columns} from monthly_rankings where system = 'elo' and month = $month"
    before, after = (
        pd.DataFrame(query(home, sql, month=date(2025, month, 1)), columns=columns.split(", "))
        .set_index("team")
        .sort_index()
        for month in (5, 6)
    )
    assert after["rank_change"].any()
    assert after["rank_change"].equals(before["rank"] - after["rank"])
    assert after["fifa_rank_change"].equals(before["fifa_rank"] - after["fifa_rank"])
    assert after["fifa_gap"].equals(after["fifa_rank"] - after["rank"])
    agreement = """
        select rank_correlation, mean_absolute_gap from fifa_agreement
        where system = 'elo' and month = '2025-06-01'
    """
    expected = (after["rank"].corr(after["fifa_rank"]), after["fifa_gap"].abs().mean())
    assert query(home, agreement)[0] == pytest.approx(expected)


def test_feed_lag_is_not_disagreement(tmp_path):
    home, source = worlds.new_home(tmp_path)
    results = read_results(source)
    write_results(source, results[results["date"] < "2025-01-01"])
    run_daily(home, source)
    assert query(home, "select distinct comparable from latest_rankings") == [(False,)]
    for table in ("fifa_agreement", "fifa_disagreements"):
        assert (
            date(2024, 12, 1) <= value(home, f"select max(month) from {table}") < date(2025, 5, 1)
        )


def test_who_is_ranked(tmp_path):
    home, source = worlds.new_home(tmp_path)
    results, teams = read_results(source), pd.read_csv(source / "teams.csv", dtype=str)
    idle, novice, ended, joiner = teams["team"][:4]

    def involving(team):
        return (results["home_team"] == team) | (results["away_team"] == team)

    results = results[~(involving(idle) & (results["date"] > "2021-06-01"))]
    results = results.drop(results[involving(novice)].index[:-4])
    write_results(source, pd.concat([results, results[-9:].assign(home_team="Outsider")]))
    teams.loc[2, "end_date"], teams.loc[3, "start_date"] = "2023-12-31", "2024-01-01"
    teams.to_csv(source / "teams.csv", index=False)
    run_daily(home, source)

    unranked = "select team, status from team_ratings where system = 'elo' and rank is null"
    assert dict(query(home, unranked)) == {
        idle: "inactive",
        novice: "provisional",
        ended: "non-member",
        "Outsider": "non-member",
    }
    span = "select min(month), max(month) from monthly_rankings where team = $team"
    assert query(home, span, team=ended)[0][1] == date(2023, 12, 1)
    assert query(home, span, team=joiner)[0][0] == date(2024, 1, 1)
    # FIFA still ranks all sixteen, and the gaps are over the thirteen that both rank.
    assert value(home, "select sum(fifa_gap) from latest_rankings") == 0


def test_a_source_with_no_fifa_member_publishes_ratings_and_no_ranks(tmp_path):
    home = worlds.Home.at(tmp_path)
    table = tmp_path / "one.csv"
    table.write_text(
        "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral\n"
        "2020-01-01,Here,There,1,0,Friendly,Town,Here,FALSE\n"
    )
    run_daily(home, table)
    assert value(home, "select count(*) from latest_rankings") == 0
    assert value(home, "select count(*) from team_ratings") == 4
