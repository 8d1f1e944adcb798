"""Simulate the tournaments that are to come or under way, and keep the history of their chances."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import pandas as pd

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.directory import Directory
from pitchrank.keys import content_key, files_key
from pitchrank.steps.run import Run
from pitchrank.tournaments import RUNS, files, outlook, strengths
from pitchrank.tournaments.checks import plan_of
from pitchrank.tournaments.played import Played
from pitchrank.tournaments.schema import TournamentRules

CODE = ("tournaments", "forecasts/knockouts.py", "ratings/chances")
WAIT_FOR_RESULTS = timedelta(days=60)
TYPES = {
    "run_id": "int32",
    "tournament": "str",
    "name": "str",
    "as_of": "datetime64[s]",
    "snapshot_id": "int32",
    "inputs_key": "str",
    "team": "str",
    "stage": "str",
    "stage_number": "int32",
    "chance": "float64",
}
TOPIC = "tournaments"


class Tournaments:
    """They are simulated from the new publication, as `simulate` would, while it is being built.

    So their chances go on record only once it has passed its checks. A mistake in a user's file
    is a problem for `status`, and stops nothing else.
    """

    def __init__(self, run: Run) -> None:
        self.run, self.day = run, run.horizon
        self._last = {row["tournament"]: row for row in run.db.rows("forecasting/simulated.sql")}
        self._faults: list[str] = []
        self._open: dict[Path, TournamentRules] = {}
        self._new = pd.DataFrame(columns=list(TYPES)).astype(TYPES)
        for path in files.known(run.home).values():
            try:
                rules = files.read(path)
            except PitchrankError as error:
                self._faults.append(str(error))
                continue
            is_ours = rules.dataset in (None, run.home.dataset)
            if is_ours and rules.drawn <= self.day <= rules.ends + WAIT_FOR_RESULTS:
                self._open[path] = rules

    @property
    def key(self) -> str:
        """A hash of what the chances rest on, besides the warehouse."""
        texts = (path.stem + rules.model_dump_json() for path, rules in self._open.items())
        return content_key(files_key(*CODE), *texts, *self._faults)

    def chances(self, db: Database) -> pd.DataFrame:
        """The rows that this run adds: for each tournament about which something is new."""
        rows, directory = [], Directory(db)
        for path, rules in self._open.items():
            try:
                rows += self._simulated(db, directory, path, rules)
            except PitchrankError as error:
                # A shipped tournament's teams need not be in the user's feed.
                if path.parent != files.SHIPPED:
                    self._faults.append(str(error))
        self._new = pd.DataFrame(rows, columns=list(TYPES)).astype(TYPES)
        return self._new

    def record(self) -> bool:
        """Store the new chances. Gives whether the run's problems have changed."""
        db, fault = self.run.db, " ".join(self._faults) or None
        before = db.value("select message from problems where topic = $topic", topic=TOPIC)
        with db.transaction():
            db.run("forecasting/add_simulations.sql", simulated=self._new)
            self.run.set_problem(TOPIC, fault)
        return bool(fault != before)

    def _simulated(
        self, db: Database, directory: Directory, path: Path, rules: TournamentRules
    ) -> list[tuple[Any, ...]]:
        last = self._last.get(path.stem)
        # After its end, a tournament is followed only until the feed has settled it.
        if self.day > rules.ends and (not last or last["is_settled"]):
            return []
        plan = plan_of(path, rules, directory)
        day = max(self.day, last["as_of"]) if last else self.day
        is_today = day >= self.run.started_on
        known = outlook.meetings(db, plan, day, with_fixtures=is_today)
        snapshots = db.rows("forecasting/system.sql", system=strengths.SYSTEM)
        if not snapshots:
            return []
        snapshot = snapshots[0]["snapshot_id"]
        key = content_key(files_key(*CODE), rules.model_dump_json(), str([snapshot, known]))
        # What was said on an earlier day stands, unless that day's ratings have been revised.
        if last and (last["inputs_key"] == key if is_today else last["snapshot_id"] == snapshot):
            return []
        done = outlook.run(plan, Played(plan, known), strengths.newest(db, plan.teams), RUNS, 0)
        return [
            (self.run.run_id, path.stem, rules.name, day, snapshot, key, team, stage, at, chance)
            for at, (stage, chances) in enumerate(done.outlook.stages.items(), 1)
            for team, chance in zip(plan.teams, chances, strict=True)
        ]
