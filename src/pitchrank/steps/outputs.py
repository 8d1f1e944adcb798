"""The published rows that are worked out in Python, each under the name of its table."""

from collections.abc import Mapping
from datetime import date

import pandas as pd
import pyarrow as pa

from pitchrank.database import Database
from pitchrank.fifa import stakes
from pitchrank.fifa.projections import projections
from pitchrank.fifa.releases import ProjectedRank, Side
from pitchrank.forecasts import scores
from pitchrank.publication.build import Computed
from pitchrank.ratings.goals import venues
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.ratings.system import Estimate
from pitchrank.registry.countries import iso_codes, period_names
from pitchrank.steps.run import Run
from pitchrank.warehouse import restated

SCORELINES = {"expected_home_goals": pa.float64(), "expected_away_goals": pa.float64()} | {
    f"{prefix}score_{place}": kind
    for place in (1, 2, 3)
    for prefix, kind in (("", pa.string()), ("p_", pa.float64()))
}
"""The columns of a forecast that only a system which knows of goals has."""


def countries(run: Run) -> Computed:
    """The teams' ISO codes and former names."""
    return {"iso_codes": iso_codes(run.registry), "period_names": period_names()}


def systems(run: Run, estimates: Mapping[str, Estimate]) -> Computed:
    """The systems, their newest `estimates`, and who they rank. The first is the default."""
    described = []
    for name, system in run.ranked_systems.items():
        if name in estimates or restated.keys(run.db, name):  # one may so far have only a past
            is_daily = isinstance(system, SequentialSystem) and system.is_daily
            described.append(
                {
                    "system": name,
                    "is_default": name == next(iter(estimates)),
                    "model": system.model,
                    "settings": system.model_dump_json(),
                    "is_sequential": isinstance(system, SequentialSystem),
                    "is_daily": is_daily,
                    "monthly_from": run.settings.elo_history_from if is_daily else date.min,
                }
            )
    parameters = [
        (name, *parameter)
        for name, estimate in estimates.items()
        for parameter in estimate.parameters.items()
    ]
    team_parameters = (
        estimate.teams.reset_index(names="team")
        .melt("team", var_name="parameter")
        .assign(system=name)
        for name, estimate in estimates.items()
    )
    return {
        "systems": pd.DataFrame(described),
        "system_parameters": pd.DataFrame(parameters, columns=["system", "parameter", "value"]),
        "team_parameters": pd.concat(team_parameters),
        "team_standings": run.past(run.horizon).standings.spells(),
    }


def places(db: Database) -> Computed:
    """The places that a forecast can name."""
    return {"places": venues.gazetteer(db.frame("forecasting/venues.sql"))}


def pairings(run: Run, estimates: Mapping[str, Estimate], meetings: pd.DataFrame) -> Computed:
    """Each system's forecast of all possible `meetings`.

    They are over half a million rows, which DuckDB takes far more cheaply from Arrow.
    """
    names = ("home_number", "away_number", "neutral")
    sides = {name: pa.array(meetings[name]) for name in names}
    parts = [pa.schema(SCORELINES).empty_table()]
    for name, estimate in estimates.items():
        chances = dict(run.systems[name].forecast(estimate, meetings))
        parts.append(pa.table({"system": pa.repeat(name, len(meetings)), **sides, **chances}))
    return {"pairings": pa.concat_tables(parts, promote_options="permissive")}


def fifa_projections(db: Database, dataset: str) -> Computed:
    """FIFA's formula on the published matches and releases."""
    sides, ranks = [], []
    for each in projections(db, dataset):
        dates = each.release_date, each.previous_release_date
        sides += [(each.release_date, *side) for side in each.sides]
        ranks += [(*dates, *rank) for rank in each.ranking()]
    rank_columns = ["release_date", "previous_release_date", *ProjectedRank._fields]
    return {
        "fifa_match_points": pd.DataFrame(sides, columns=["release_date", *Side._fields]),
        "fifa_projections": pd.DataFrame(ranks, columns=rank_columns),
    }


def fifa_stakes(db: Database, dataset: str) -> Computed:
    """The points at stake in each announced match, from the next release as projected."""
    rows = stakes.to_publish(db, dataset)
    return {"fifa_stakes": pd.DataFrame(rows, columns=[*stakes.FIXTURE, *stakes.STAKES])}


def forecast_scores(db: Database, spells: pd.DataFrame) -> Computed:
    """How the live forecasts and the backtests did, in the matches between FIFA's members."""
    judged = scores.between_members(db.frame("ledger/judged.sql"), spells)
    groups = list(judged.groupby(["record", "system"])) or [(("", ""), judged)]
    calibrations = (
        scores.calibration(group).assign(record=record, system=system)
        for (record, system), group in groups
    )
    return {
        "scored_forecasts": judged.join(scores.match_scores(judged)),
        "calibration": pd.concat(calibrations),
    }
