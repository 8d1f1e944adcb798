"""The published tables whose rows come from Python. Each is read by its SQL file as `computed`."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from pitchrank.database import Database
from pitchrank.forecasts import scores
from pitchrank.ratings.system import Estimate, RatingSystem
from pitchrank.registry import Registry


@dataclass(frozen=True)
class Computed:
    """A method for each table, of the same name. The first of `rating_systems` is the default."""

    rating_systems: Mapping[str, RatingSystem]
    estimates: Mapping[str, Estimate]
    registry: Registry

    def systems(self, db: Database) -> pd.DataFrame:
        settings = {name: s.model_dump_json() for name, s in self.rating_systems.items()}
        systems = pd.DataFrame(settings.items(), columns=["system", "settings"])
        return systems.assign(is_default=systems.index == 0)

    def system_parameters(self, db: Database) -> pd.DataFrame:
        rows = [
            (name, parameter, value)
            for name in self.rating_systems
            for parameter, value in self.estimates[name].parameters.items()
        ]
        return pd.DataFrame(rows, columns=["system", "parameter", "value"])

    def pairings(self, db: Database) -> pd.DataFrame:
        fixtures = db.frame("queries/possible_fixtures.sql")
        sides = fixtures[["home_team", "away_team", "neutral"]]
        return pd.concat(
            sides.assign(system=name).join(system.forecast(self.estimates[name], fixtures))
            for name, system in self.rating_systems.items()
        )

    def scored_forecasts(self, db: Database) -> pd.DataFrame:
        judged = scores.between_members(db.frame("queries/judged.sql"), self.registry.spells)
        return judged.join(scores.match_scores(judged))

    def calibration(self, db: Database) -> pd.DataFrame:
        scored = db.frame("select * from scored_forecasts")
        groups = list(scored.groupby(["record", "system"])) or [(("", ""), scored)]
        return pd.concat(
            scores.calibration(group).assign(record=record, system=system)
            for (record, system), group in groups
        )
