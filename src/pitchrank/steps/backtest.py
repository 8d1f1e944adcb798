"""Walk-forward forecasts for past months, and their scores."""

import logging
import tomllib
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from pitchrank.errors import MistakeError, PitchrankError
from pitchrank.forecasts import backtest, scores
from pitchrank.months import month_of, months_between, shifted
from pitchrank.query.listing import Listing
from pitchrank.ratings import catalogue
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.ratings.system import OUTCOMES, RatingSystem
from pitchrank.steps.month_ends import FanOut, estimates_at
from pitchrank.steps.replays import replay
from pitchrank.steps.run import Run
from pitchrank.text import write_csv
from pitchrank.warehouse import restated

logger = logging.getLogger(__name__)

FILE_COLUMNS = [*backtest.MATCH, *OUTCOMES, *backtest.SCORES, "tournament", "system"]


def walk_forward(
    run: Run,
    name: str,
    system: RatingSystem,
    since: date,
    until: date,
    fan_out: FanOut,
    eve: bool = False,
) -> pd.DataFrame:
    """Forecast each month's matches from the estimate at the end of the month before.

    With `eve`, a sequential system forecasts each from the end of the day before.
    """
    past = run.past(run.as_of)
    months = backtest.months(system, past, lambda month: month_of(since) <= month <= until)
    if not months:
        return pd.DataFrame()
    logger.info("Backtesting %s on %d months", name, len(months))
    if eve and isinstance(system, SequentialSystem):
        replayed = replay(run, name, system, past, months)
        parts = [backtest.eve_chances(played) for played, wanted in replayed if wanted]
    else:
        ends = estimates_at(run, name, system, past, [shifted(m, -1) for m in months], fan_out)
        parts = [backtest.chances(system, past, shifted(m, 1), known) for m, known in ends]
    chances = np.vstack(parts)
    first = past.schedule.months[months[0]].start
    forecasts = past.history.matches.iloc[first : first + len(chances)].copy()
    forecasts[OUTCOMES] = chances
    within = forecasts["match_date"].between(pd.Timestamp(since), pd.Timestamp(until))
    return forecasts[within].assign(system=name).reset_index(drop=True)


def compare_systems(
    run: Run,
    names: Sequence[str] | None,
    since: date,
    until: date,
    changes: Sequence[str],
    baseline: str | None,
    out: Path | None,
    fan_out: FanOut,
    eve: bool = False,
) -> list[Listing]:
    """Backtest the systems beside a baseline: FIFA or, with changes, the unchanged system.

    Under a system's own settings, these months are asked for on the scoreboard from now on.
    """
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise MistakeError(f"{out} cannot be written. Name a file in a folder that exists.")
    asked = catalogue.chosen(run.systems, names)
    if changes:
        if len(asked) != 1:
            raise MistakeError("--set changes one system. Name it with --system.")
        [(name, system)] = asked.items()
        asked = {f"{name} (changed)": _changed(name, system, changes)}
        baseline = baseline or name
    systems = asked | catalogue.chosen(run.systems, [baseline or "fifa"])
    tested = {n: walk_forward(run, n, s, since, until, fan_out, eve) for n, s in systems.items()}
    forecasts = {name: frame for name, frame in tested.items() if not frame.empty}
    if not forecasts.keys() & asked.keys():
        raise MistakeError(
            f"There is no match to forecast from {since} to {until}: that takes earlier matches, "
            "and for fifa an earlier release. Choose other dates."
        )
    for name in forecasts.keys() & run.systems.keys():
        days = forecasts[name]["match_date"].dt.date
        restated.request(run.db, name, "backtest", months_between(days.min(), days.max()))
    if out:
        _write(out, pd.concat(forecasts[name] for name in asked if name in forecasts))
    run.summary.append(f"Backtested {', '.join(forecasts)} from {since} to {until}.")
    notes = _eve_notes({name: systems[name] for name in forecasts}) if eve else []
    return _scored(run, forecasts, baseline or "fifa", notes)


def _eve_notes(systems: Mapping[str, RatingSystem]) -> list[str]:
    notes = ["Each match is forecast from its eve. The scoreboard keeps to the month's start."]
    if monthly := [name for name, s in systems.items() if not isinstance(s, SequentialSystem)]:
        notes.append(
            f"Not rated match by match, so forecast from the month's start: {', '.join(monthly)}."
        )
    return notes


def _changed(name: str, system: RatingSystem, changes: Sequence[str]) -> RatingSystem:
    try:
        return catalogue.adjusted(name, system, tomllib.loads("\n".join(changes)))
    except tomllib.TOMLDecodeError as error:
        raise MistakeError(
            f"--set takes NAME=VALUE as in settings.toml, such as window_years=8: {error}."
        ) from error
    except PitchrankError as error:
        raise MistakeError(str(error)) from error


def _write(path: Path, forecasts: pd.DataFrame) -> None:
    rows = forecasts[FILE_COLUMNS].assign(match_date=forecasts["match_date"].dt.date)
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, FILE_COLUMNS, rows.itertuples(index=False))


def _scored(
    run: Run, forecasts: Mapping[str, pd.DataFrame], baseline: str, remarks: list[str]
) -> list[Listing]:
    judged = {n: scores.between_members(f, run.registry.spells) for n, f in forecasts.items()}
    baseline = baseline if baseline in judged else next(iter(judged))
    notes = [
        "Matches between FIFA members that every system forecast. Lower scores are better.",
        f"A difference is against {baseline}; its margin is the 95% half-width, by month.",
        *remarks,
    ]
    if "fifa" in judged:
        newest = run.history.releases["release_date"].max()
        if stale := (judged["fifa"]["match_date"] > newest + pd.DateOffset(years=1)).sum():
            notes.append(
                f"FIFA's newest release is from {newest:%Y-%m-%d}: {stale:,} of these matches "
                "came over a year later, so its score is no verdict on its ranking."
            )
    calibration = pd.concat(scores.calibration(f).assign(system=n) for n, f in judged.items())
    return [
        _listing(scores.summary(judged, baseline), "Scores", notes),
        _listing(calibration, "Calibration", []),
    ]


def _listing(frame: pd.DataFrame, title: str, notes: list[str]) -> Listing:
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return Listing(list(frame), rows, title, notes)
