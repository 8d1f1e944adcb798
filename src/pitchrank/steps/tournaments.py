"""Simulate the tournaments that are to come or under way, and keep the history of their chances."""

from datetime import date
from typing import Any

import pandas as pd
import pyarrow as pa

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.directory import Directory
from pitchrank.keys import code_key, content_key
from pitchrank.publication.build import Computed
from pitchrank.query.listing import Row
from pitchrank.steps.run import Run
from pitchrank.tournaments import RUNS, files, outlook, strengths, timetable
from pitchrank.tournaments.campaigns import Campaign, campaign
from pitchrank.tournaments.schema import TournamentRules
from pitchrank.tournaments.seating import NotYetKnownError
from pitchrank.tournaments.simulator import BATCH

MATCHES_A_PUBLICATION = 3_000_000
"""A long tournament gets fewer runs than `simulate` gives it, so that all of them play so many."""
COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["tournament", "tournament_name", "status"], pa.string()),
    **dict.fromkeys(["main_outcome", "warning", "note"], pa.string()),
    **dict.fromkeys(["start_date", "end_date"], pa.date32()),
    **dict.fromkeys(["result_count", "missing_count", "unplayed_count"], pa.int32()),
    "outcomes": pa.list_(pa.string()),
}
GROUP_COLUMNS = dict.fromkeys(["tournament", "team", "group_name"], pa.string())


def tournaments_key(run: Run) -> str:
    """A hash of what the chances rest on, besides the warehouse and the code."""
    drawn, faults = files.drawn_by(run.home, run.horizon)
    is_today = run.horizon >= run.started_on
    texts = (
        f"{path.stem}{is_today}{timetable.phase(rules, run.horizon)}{rules.model_dump_json()}"
        for path, rules in drawn.items()
    )
    return content_key(*texts, *faults)


def simulate_tournaments(run: Run, published: Database) -> Computed:
    """Put the chances on record, from the new publication's tables, as `simulate` reads them.

    Gives how each tournament stands. A mistake in a user's file is a problem for `status`, and
    stops nothing else.
    """
    drawn, faults = files.drawn_by(run.home, run.horizon)
    rows, placed, directory = [], [], Directory(published)
    for path, rules in drawn.items():
        last = next(iter(run.db.rows("forecasting/simulated.sql", tournament=path.stem)), None)
        if run.horizon > rules.ends and not last:
            continue
        day = max(run.horizon, last["as_of"]) if last else run.horizon
        row: Row = {"tournament": path.stem, "tournament_name": rules.name, "note": rules.note}
        row |= {"start_date": rules.starts, "end_date": rules.ends}
        try:
            state = campaign(published, path, rules, day, day >= run.started_on, directory)
            _simulate(run, published, path.stem, state, last)
            rows.append(row | _standing(state))
            placed += [
                {"tournament": path.stem, "team": team, "group_name": group}
                for team, group in state.plan.group_names.items()
            ]
        except NotYetKnownError as reason:
            rows.append(row | {"status": "not_yet_known", "warning": str(reason)})
        except PitchrankError as error:
            # A shipped tournament's teams need not be in the user's feed.
            if path.parent != files.SHIPPED:
                faults.append(str(error))
    run.set_problem("tournaments", " ".join(faults) or None)
    return {
        "tournaments": pa.Table.from_pylist(rows, pa.schema(COLUMNS)),
        "tournament_groups": pa.Table.from_pylist(placed, pa.schema(GROUP_COLUMNS)),
    }


def _standing(state: Campaign) -> Row:
    plan, lacking = state.plan, timetable.shortfall(state)
    return {
        "status": _status(plan.rules, state.day, state.played.count),
        "outcomes": list(plan.outcomes),
        "main_outcome": plan.main_outcome,
        "result_count": state.played.count,
        "missing_count": lacking.missing_count,
        "unplayed_count": sum(len(state.played.to_play(group)) for group in plan.groups),
        "warning": " ".join(lacking.warnings) or None,
        "note": " ".join(outlook.remarks(plan, state.day)) or None,
    }


def _status(rules: TournamentRules, day: date, results: int) -> str:
    if day > rules.ends:
        return "awaiting_results"
    return "under_way" if results or day > rules.starts else "to_come"


def _simulate(run: Run, db: Database, name: str, state: Campaign, last: Row | None) -> None:
    """Add a tournament's chances, if something about it is new."""
    plan, played = state.plan, state.played
    if not (newest := strengths.newest_snapshot(db)):
        return
    snapshot = newest["snapshot_id"]
    facts = content_key(plan.rules.model_dump_json(), str([state.meetings, played.void]))
    key = f"{facts} {content_key(code_key(), str(snapshot))}"
    if last and _stands(last, key, snapshot, state, is_today=state.day >= run.started_on):
        return
    batches = MATCHES_A_PUBLICATION // (BATCH * max(state.unplayed, 1))
    runs = min(RUNS, BATCH * max(batches, 1)) if state.unplayed else BATCH
    done = outlook.run(plan, played, strengths.newest(db, plan.teams), runs, 0)
    chances = pd.concat(
        pd.DataFrame({"team": plan.teams, "stage": stage, "stage_number": at, "chance": chance})
        for at, (stage, chance) in enumerate(done.outlook.stages.items(), 1)
    )
    about = {"tournament": name, "name": plan.rules.name, "as_of": state.day, "inputs_key": key}
    simulated = chances.assign(run_id=run.run_id, snapshot_id=snapshot, **about)
    run.db.run("forecasting/add_simulations.sql", simulated=simulated)


def _stands(last: Row, key: str, snapshot: int, state: Campaign, is_today: bool) -> bool:
    """Whether the last chances will do. A key's first word covers the file and the matches."""
    if last["is_settled"] or state.day > state.plan.rules.ends:  # only a result is news now
        return bool(last["inputs_key"].split()[0] == key.split()[0])
    # What was said on an earlier day stands, unless that day's ratings have been revised.
    return bool(last["inputs_key"] == key if is_today else last["snapshot_id"] == snapshot)
