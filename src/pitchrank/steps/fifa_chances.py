"""Simulate FIFA's next release, and keep the history of each team's range of ranks."""

from datetime import date

import pandas as pd

from pitchrank.database import Database
from pitchrank.fifa import coming
from pitchrank.fifa.coming import Start
from pitchrank.fifa.rules import rules_of
from pitchrank.fifa.season import Season
from pitchrank.fifa.simulation import simulate
from pitchrank.keys import code_key, content_key
from pitchrank.steps.run import Run
from pitchrank.tournaments import strengths

RUNS = 10_000
"""Enough to put the ends of a range within a place."""


def expected_release(run: Run) -> date | None:
    last = run.db.value("fifa/last_release.sql", until=date.max)
    return last and rules_of(run.home.dataset).next_release(last, run.horizon)


def simulate_next_release(run: Run, published: Database) -> None:
    """Put the ranks on record if anything about them is new, from the new publication's tables."""
    dataset, day, release = run.home.dataset, run.horizon, expected_release(run)
    start, snapshot = Start.published(published), strengths.newest_snapshot(published)
    if not (release and start.table and snapshot):
        return
    last = next(iter(run.db.rows("fifa/simulated.sql")), None)
    # A run for a past date must not put on record what only later days have shown.
    last_match = published.value("select max(match_date) from matches")
    if day < run.started_on and max(start.release, last_match) > day:
        return
    listed = coming.announced(published, rules_of(dataset))
    season = Season.of(published, run.home, start, listed, day, release)
    key = content_key(code_key(), str(snapshot["snapshot_id"]), season.description)
    if last and last["inputs_key"] == key:
        return
    chances = simulate(season, strengths.newest(published, season.teams), RUNS, 0)
    simulated = pd.DataFrame(chances.rows()).assign(
        run_id=run.run_id,
        as_of=max(day, last["as_of"]) if last else day,
        release_date=release,
        snapshot_id=snapshot["snapshot_id"],
        inputs_key=key,
        match_count=chances.match_count,
    )
    run.db.run("fifa/add_simulations.sql", simulated=simulated)
