"""The men's feed and eloratings.net, reconciled."""

import shutil
from datetime import date

import pandas as pd
import pytest

from pitchrank.home import Home
from pitchrank.ratings.history import as_played
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.run import open_run
from pitchrank.warehouse.claims import replace_claims
from tests import worlds

TODAY = date(2026, 8, 22)
CUTS = pd.date_range("2018-06-20", "2026-06-20", periods=10)
MEMBERS_ADDED = """
    select count(*) from matches
    where match_id not in (select match_id from match_claims where source = 'feed')
        and home_team in (select team from fifa_rankings)
        and away_team in (select team from fifa_rankings)
"""
DOUBLES = """
    with sides as (
        select match_id, source, match_date, unnest([home_team, away_team]) as team,
            unnest([away_team, home_team]) as opponent,
            unnest([[home_score, away_score], [away_score, home_score]]) as score
        from match_claims
        qualify count(distinct source) over (partition by match_id) = 1
    )
    select * from sides as one inner join sides as other using (team)
    where one.source < other.source and (
        one.match_date = other.match_date and one.score = other.score
        or one.opponent = other.opponent and abs(one.match_date - other.match_date)
            <= if(one.score = other.score, 31, 1)
    )
"""


@pytest.fixture(scope="module")
def run(shared, tmp_path_factory):
    source = tmp_path_factory.mktemp("both") / "source"
    shutil.copytree(shared / "data/men", source, copy_function=shutil.copyfile)
    source.chmod(0o700)
    shutil.copytree(shared / "data/eloratings", source / "eloratings")
    with open_run(Home.at(source.parent / "home"), "ingest", TODAY) as run:
        worlds.store(run, source)
        yield run


def score(matches, day, home):
    found = matches[(matches["match_date"] == day) & (matches["home_team"] == home)]
    [scores] = found[["home_score", "away_score"]].to_numpy().tolist()
    return scores


def test_the_feeds_wrong_scores_are_put_right(run):
    matches = run.history.matches
    assert score(matches, "2026-06-06", "Bermuda") == [0, 3]
    assert score(matches, "2024-11-15", "Russia") == [11, 0]
    assert score(matches, "2026-01-18", "Morocco") == [3, 0]
    assert score(as_played(matches), "2026-01-18", "Morocco") == [0, 1]
    by_points = "select chosen from match_disputes where reason like 'FIFA%' order by all"
    assert run.db.column(by_points) == ["0-0", "0-3"]
    assert run.db.column("select other from match_disputes where field = 'result'") == [
        "a win for Romania"
    ]


def test_what_the_feed_lacks_is_added_once(run):
    assert run.history.last_match_date == TODAY
    assert run.db.value(MEMBERS_ADDED) > 330
    assert run.db.rows(DOUBLES) == []
    assert run.db.value("select count(*) from match_claims where match_id is null") == 0
    assert run.db.value("select count(*) from fixtures") > 400


def test_a_feed_that_is_cut_and_catches_up_changes_no_id_and_ends_as_a_fresh_load(run, tmp_path):
    feed, other = (run.db.frame("claims/of_source.sql", source=s) for s in ("feed", "eloratings"))
    feed = feed[feed["match_date"] >= "2018"]
    recent = "from matches where match_date >= '2018-01-01' order by all"
    with open_run(Home.at(tmp_path), "ingest", TODAY) as followed:
        replace_claims(followed.db, "eloratings", other)
        ids = set()
        for cut in [*CUTS, pd.Timestamp("2100")]:
            replace_claims(followed.db, "feed", feed[feed["match_date"] < cut])
            reconcile(followed)
            earlier, ids = ids, set(followed.db.column("select match_id from matches"))
            assert earlier <= ids
            assert followed.db.rows(DOUBLES) == []
        assert followed.db.rows(recent) == run.db.rows(recent)
