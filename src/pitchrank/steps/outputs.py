"""The published tables whose rows come from Python. Each is read by its SQL file as `computed`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

import pandas as pd
import pyarrow as pa

from pitchrank.database import Database
from pitchrank.fifa.projections import projections
from pitchrank.fifa.releases import ProjectedRank, Projection, Side
from pitchrank.forecasts import scores
from pitchrank.publication.build import Computed
from pitchrank.ratings.goals import venues
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.steps.run import Run
from pitchrank.steps.tournaments import Tournaments
from pitchrank.warehouse import estimates, restated
from pitchrank.warehouse.estimates import Current


@dataclass(frozen=True)
class Outputs:
    """A method for each table, given the publication so far. The first system is the default."""

    run: Run
    current: Mapping[str, Current]
    tournaments: Tournaments
    _projected: list[Projection] = field(default_factory=list)

    def by_table(self) -> Computed:
        return {
            "systems": self.systems,
            "system_parameters": self.system_parameters,
            "team_parameters": self.team_parameters,
            "places": self.places,
            "tournament_chances": self.tournaments.chances,
            "team_standings": self.team_standings,
            "pairings": self.pairings,
            "scored_forecasts": self.scored_forecasts,
            "calibration": self.calibration,
            "fifa_match_points": self.fifa_match_points,
            "fifa_projections": self.fifa_projections,
        }

    def systems(self, db: Database) -> pd.DataFrame:
        """Those with a snapshot, and those that so far have only a past."""
        rows = []
        for name, system in self.run.ranked_systems.items():
            if name in self.current or restated.keys(self.run.db, name):
                is_sequential = isinstance(system, SequentialSystem)
                is_daily = isinstance(system, SequentialSystem) and system.is_daily
                first = self.run.settings.elo_history_from if is_daily else date.min
                settings = system.model_dump_json()
                rows.append((name, system.model, settings, is_sequential, is_daily, first))
        columns = ["system", "model", "settings", "is_sequential", "is_daily", "monthly_from"]
        systems = pd.DataFrame(rows, columns=columns)
        return systems.assign(is_default=systems["system"] == next(iter(self.current)))

    def system_parameters(self, db: Database) -> pd.DataFrame:
        rows = [
            (name, parameter, value)
            for name, current in self.current.items()
            for parameter, value in current.estimate.parameters.items()
        ]
        return pd.DataFrame(rows, columns=["system", "parameter", "value"])

    def team_parameters(self, db: Database) -> pd.DataFrame:
        return pd.concat(
            estimates.renamed(current.estimate, self.run.registry)
            .teams.rename_axis("team")
            .reset_index()
            .melt("team", var_name="parameter")
            .assign(system=name)
            for name, current in self.current.items()
        )

    def places(self, db: Database) -> pd.DataFrame:
        return venues.gazetteer(db.frame("forecasting/venues.sql"))

    def team_standings(self, db: Database) -> pd.DataFrame:
        return self.run.past(self.run.horizon).standings.spells()

    def pairings(self, db: Database) -> pa.Table:
        """Over half a million rows, which DuckDB takes far more cheaply from Arrow."""
        fixtures = db.frame("ledger/possible_fixtures.sql")
        sides = fixtures[["home_team", "away_team", "home_team_id", "away_team_id", "neutral"]]
        forecasts = []
        for name, current in self.current.items():
            estimate = estimates.renamed(current.estimate, self.run.registry)
            chances = self.run.systems[name].forecast(estimate, fixtures)
            forecasts.append(pa.table(sides.assign(system=name).join(chances)))
        return pa.concat_tables(forecasts, promote_options="default")

    def scored_forecasts(self, db: Database) -> pd.DataFrame:
        judged = scores.between_members(db.frame("ledger/judged.sql"), self.run.registry.spells)
        return judged.join(scores.match_scores(judged))

    def calibration(self, db: Database) -> pd.DataFrame:
        scored = db.frame("ledger/scored.sql")
        groups = list(scored.groupby(["record", "system"])) or [(("", ""), scored)]
        return pd.concat(
            scores.calibration(group).assign(record=record, system=system)
            for (record, system), group in groups
        )

    def fifa_match_points(self, db: Database) -> pd.DataFrame:
        rows = [(each.release_date, *side) for each in self._projections(db) for side in each.sides]
        return pd.DataFrame(rows, columns=["release_date", *Side._fields])

    def fifa_projections(self, db: Database) -> pd.DataFrame:
        rows = [
            (each.release_date, each.previous_release_date, *place)
            for each in self._projections(db)
            for place in each.ranking()
        ]
        return pd.DataFrame(
            rows, columns=["release_date", "previous_release_date", *ProjectedRank._fields]
        )

    def _projections(self, db: Database) -> list[Projection]:
        if not self._projected:
            self._projected.extend(projections(db, self.run.home.dataset))
        return self._projected
