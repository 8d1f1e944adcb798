"""Which parts of which months a system should have, each with a key of all that it rests on."""

from collections.abc import Collection
from datetime import date

from pitchrank.forecasts import backtest
from pitchrank.keys import content_key, row_hashes
from pitchrank.months import month_of, shifted
from pitchrank.rankings.past import Past
from pitchrank.ratings.bayesian import Sampled
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.ratings.system import RatingSystem
from pitchrank.steps.run import Run
from pitchrank.warehouse import snapshots
from pitchrank.warehouse.restated import Entry

SCOREBOARD_FROM = date(2018, 8, 1)
"""When FIFA's present formula began. The models' settings were chosen on earlier matches."""


def first_month(run: Run, name: str, will_refit: bool) -> date:
    """Where a system's backtest starts unasked, and a refitted system's tables too."""
    system = run.systems[name]
    if isinstance(system, SequentialSystem) or not isinstance(system, Sampled):
        return SCOREBOARD_FROM
    # A home that has never been refitted needs no CmdStan.
    if not (will_refit or run.db.value("estimates/has_fit.sql", system=name, model=system.model)):
        return date.max
    if run.settings.catch_up_months is None:
        return SCOREBOARD_FROM
    began = snapshots.published(run.db).first_date or run.as_of
    return shifted(month_of(began), -run.settings.catch_up_months)


def wanted(
    system: RatingSystem, past: Past, since: date, requests: Collection[Entry]
) -> dict[Entry, str]:
    first_table = date.min if isinstance(system, SequentialSystem) else since
    tables = [
        month
        for month in (past.months if system.is_ranked else [])
        # The month before the first gives the first its moves.
        if shifted(month, 1) >= first_table or Entry("table", month) in requests
    ]
    tested = backtest.months(system, past, lambda m: m >= since or Entry("backtest", m) in requests)
    keys = past.keys(system, sorted({*tables, *(shifted(month, -1) for month in tested)}))
    entries, ids = {}, past.history.matches["match_id"].to_numpy()
    for month in tables:
        standing = past.month_standings[month]
        own_ids = ids[past.schedule.months.get(month, slice(0))].tobytes()
        entries[Entry("table", month)] = content_key(keys[month], standing.key, own_ids)
    first_row = past.schedule.months[tested[0]].start if tested else len(past.history.matches)
    hashes = row_hashes(past.history.matches.iloc[first_row:])
    for month in tested:
        rows = past.schedule.months[month]
        played = hashes[rows.start - first_row : rows.stop - first_row].tobytes()
        entries[Entry("backtest", month)] = content_key(keys[shifted(month, -1)], played)
    return entries
