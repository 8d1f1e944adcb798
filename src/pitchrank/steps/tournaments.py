"""Simulate the tournaments that are to come or under way, and keep the history of their chances."""

from datetime import timedelta
from pathlib import Path

import pandas as pd

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.directory import Directory
from pitchrank.keys import code_key, content_key
from pitchrank.steps.run import Run
from pitchrank.tournaments import RUNS, files, outlook, strengths
from pitchrank.tournaments.checks import plan_of
from pitchrank.tournaments.played import Played
from pitchrank.tournaments.schema import TournamentRules

WAIT_FOR_RESULTS = timedelta(days=60)


def tournaments_key(run: Run) -> str:
    """A hash of what the chances rest on, besides the warehouse and the code."""
    followed, faults = _followed(run)
    is_today = run.horizon >= run.started_on
    texts = (f"{path.stem}{is_today}{rules.model_dump_json()}" for path, rules in followed.items())
    return content_key(*texts, *faults)


def simulate_tournaments(run: Run, published: Database) -> None:
    """Put the chances on record, from the new publication's tables, as `simulate` reads them.

    A mistake in a user's file is a problem for `status`, and stops nothing else.
    """
    followed, faults = _followed(run)
    for path, rules in followed.items():
        try:
            _simulate(run, published, path, rules)
        except PitchrankError as error:
            # A shipped tournament's teams need not be in the user's feed.
            if path.parent != files.SHIPPED:
                faults.append(str(error))
    run.set_problem("tournaments", " ".join(faults) or None)


def _followed(run: Run) -> tuple[dict[Path, TournamentRules], list[str]]:
    """The tournaments that are drawn and not long over, and the faults of unreadable files."""
    followed, faults, day = {}, [], run.horizon
    for path in files.known(run.home).values():
        try:
            rules = files.read(path)
        except PitchrankError as error:
            faults.append(str(error))
            continue
        is_ours = rules.dataset in (None, run.home.dataset)
        if is_ours and rules.drawn <= day <= rules.ends + WAIT_FOR_RESULTS:
            followed[path] = rules
    return followed, faults


def _simulate(run: Run, db: Database, path: Path, rules: TournamentRules) -> None:
    """Add a tournament's chances, if something about it is new."""
    last = next(iter(run.db.rows("forecasting/simulated.sql", tournament=path.stem)), None)
    # After its end, a tournament is followed only until the feed has settled it.
    if run.horizon > rules.ends and (not last or last["is_settled"]):
        return
    plan = plan_of(path, rules, Directory(db))
    day = max(run.horizon, last["as_of"]) if last else run.horizon
    is_today = day >= run.started_on
    known = outlook.meetings(db, plan, day, with_fixtures=is_today)
    snapshots = db.rows("forecasting/system.sql", system=strengths.SYSTEM)
    if not snapshots:
        return
    snapshot = snapshots[0]["snapshot_id"]
    key = content_key(code_key(), rules.model_dump_json(), str([snapshot, known]))
    # What was said on an earlier day stands, unless that day's ratings have been revised.
    if last and (last["inputs_key"] == key if is_today else last["snapshot_id"] == snapshot):
        return
    done = outlook.run(plan, Played(plan, known), strengths.newest(db, plan.teams), RUNS, 0)
    chances = pd.concat(
        pd.DataFrame({"team": plan.teams, "stage": stage, "stage_number": at, "chance": chance})
        for at, (stage, chance) in enumerate(done.outlook.stages.items(), 1)
    )
    about = {"tournament": path.stem, "name": rules.name, "as_of": day, "inputs_key": key}
    simulated = chances.assign(run_id=run.run_id, snapshot_id=snapshot, **about)
    run.db.run("forecasting/add_simulations.sql", simulated=simulated)
