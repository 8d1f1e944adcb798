"""A home that follows sources which lag, revise, swap sides, move dates and fail."""

import random
from datetime import date, timedelta

import pytest

from pitchrank.home import Home
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.run import open_run
from pitchrank.warehouse.claims import replace_claims
from tests.matches.claimed import BY_TRUST, claims_of
from tests.validation.feed import TEAMS, row

START, DAYS, STEP = date(2020, 1, 1), 240, 40
LONGEST_LAG = 2 * STEP
BUT_IDS = [
    "select * exclude (match_id) from matches order by all",
    "select * exclude (match_id) from match_claims order by all",
    "select * exclude (match_id) from match_disputes order by all",
]


def season(rng):
    """A match every four days. Its tournament's name tells it from the others, whoever lists it."""
    return [
        (
            START + timedelta(days),
            *rng.sample(TEAMS, 2),
            rng.randrange(3),
            days // 4 % 9,
            f"M{days}",
        )
        for days in range(0, DAYS, 4)
    ]


def listings(rng, match, source):
    """The source's row for a match from each of some days on: perhaps a slip, then the score."""
    day, home, away, scored, conceded, name = match
    if source != "feed":
        if rng.random() < 0.2:
            return []
        day += timedelta(rng.random() < 0.2)
    if rng.random() < 0.3:
        home, away, scored, conceded = away, home, conceded, scored
    listed_on = day + timedelta(rng.randrange(LONGEST_LAG))
    right = row(day, home, away, f"{scored},{conceded}", cup=name)
    if rng.random() < 0.8:
        return [(listed_on, right)]
    slip = row(day + timedelta(source == "feed"), home, away, f"{scored + 1},{conceded}", cup=name)
    return [(listed_on, slip), (listed_on + timedelta(STEP), right)]


def take(run, said):
    for source, rows in said.items():
        claims = claims_of(**{source: rows}).drop(columns="source").assign(run_id=0)
        replace_claims(run.db, source, claims)
    reconcile(run)
    return run.db.run("select tournament, match_id from matches").fetchall()


@pytest.mark.parametrize("seed", range(2))
def test_no_match_doubles_or_changes_its_id_and_the_end_is_a_fresh_load(tmp_path, seed):
    rng = random.Random(seed)
    matches = season(rng)
    stories = {source: [listings(rng, match, source) for match in matches] for source in BY_TRUST}
    end = DAYS + LONGEST_LAG + STEP
    said, ids = {}, {}
    with open_run(Home.at(tmp_path / "followed"), "ingest") as run:
        for days in range(2 * STEP, end + 1, STEP):
            before, today = named(said), START + timedelta(days)
            for source, own in stories.items():
                if days in (2 * STEP, end) or rng.random() < 0.7:
                    shown = ([line for since, line in story if since <= today] for story in own)
                    said[source] = [lines[-1] for lines in shown if lines]
            found, now = take(run, said), named(said)
            assert sorted(name for name, _ in found) == sorted({name for name, *_ in now})
            # An id is a hash of a claim, so it may go only with a claim that is taken back.
            kept = ids.keys() - {name for name, *_ in before - now}
            assert {(name, ids[name]) for name in kept} <= set(found)
            ids = dict(found)
            assert len(set(ids.values())) == len(found)
        followed = [run.db.run(query).fetchall() for query in BUT_IDS]

    with open_run(Home.at(tmp_path / "fresh"), "ingest") as run:
        take(run, {source: rng.sample(rows, len(rows)) for source, rows in said.items()})
        assert [run.db.run(query).fetchall() for query in BUT_IDS] == followed
    assert [(day, {home: ours, away: theirs}) for day, home, away, ours, theirs, *_ in matches] == [
        (day, {home: ours, away: theirs}) for day, home, away, ours, theirs, *_ in followed[0]
    ]


def named(said):
    return {(line.split(",")[5], source, line) for source, rows in said.items() for line in rows}
