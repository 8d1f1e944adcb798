"""Walk-forward forecasts for past months, and their scores."""

import logging
import tomllib
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from pitchrank.errors import PitchrankError
from pitchrank.forecasts import backtest, scores
from pitchrank.query.listings import Listing
from pitchrank.ratings import catalogue
from pitchrank.ratings.fifa import Fifa
from pitchrank.ratings.system import OUTCOMES, History, RatingSystem
from pitchrank.steps import months
from pitchrank.steps.months import FanOut
from pitchrank.steps.run import Run
from pitchrank.text import write_csv
from pitchrank.warehouse import ledger

logger = logging.getLogger(__name__)

FILE_COLUMNS = [*backtest.MATCH, *OUTCOMES, *backtest.SCORES, "tournament", "system"]


def walk_forward(
    run: Run, name: str, system: RatingSystem, since: date, until: date, fan_out: FanOut
) -> pd.DataFrame:
    """Forecast each month's matches. Under its own settings, a system's go on the scoreboard."""
    history = run.history
    starts = [
        month
        for month in backtest.months(history, since, until)
        if _can_forecast(system, history.before(month))
    ]
    if not starts:
        return pd.DataFrame()
    logger.info("Backtesting %s on %d months", name, len(starts))
    known = [history.before(month) for month in starts]
    quick = months.quick_estimates(run, name, system, known, fan_out)
    forecasts = pd.concat(
        backtest.forecast_month(system, history, month, estimate).assign(
            system=name, basis="backtest", made_on=month, last_match_date=seen.last_match_date
        )
        for month, seen, estimate in zip(starts, known, quick, strict=True)
    )
    forecasts = forecasts[forecasts["match_date"].between(pd.Timestamp(since), pd.Timestamp(until))]
    if name in with_fifa(run):
        with run.db.transaction():
            ledger.add_forecasts(run.db, run.run_id, forecasts.assign(estimate_key=""))
    return forecasts.reset_index(drop=True)


def compare_systems(
    run: Run,
    names: Sequence[str] | None,
    since: date,
    until: date,
    changes: Sequence[str],
    baseline: str | None,
    out: Path | None,
    fan_out: FanOut,
) -> list[Listing]:
    """Backtest the systems beside a baseline: FIFA or, with changes, the unchanged system."""
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise PitchrankError(f"{out} cannot be written. Name a file in a folder that exists.")
    asked = months.choose(with_fifa(run), names)
    if changes:
        if len(asked) != 1:
            raise PitchrankError("--set changes one system. Name it with --system.")
        [(name, system)] = asked.items()
        asked = {f"{name} (changed)": catalogue.adjusted(name, system, _parsed(changes))}
        baseline = baseline or name
    systems = asked | months.choose(with_fifa(run), [baseline or "fifa"])
    tested = {n: walk_forward(run, n, s, since, until, fan_out) for n, s in systems.items()}
    forecasts = {name: frame for name, frame in tested.items() if not frame.empty}
    if not forecasts.keys() & asked.keys():
        raise PitchrankError(
            f"There is no match to forecast from {since} to {until}: that takes earlier matches, "
            "and for fifa an earlier release. Choose other dates."
        )
    if out:
        _write(out, pd.concat(forecasts[name] for name in asked if name in forecasts))
    run.summary.append(f"Backtested {', '.join(forecasts)} from {since} to {until}.")
    return _scored(run, forecasts, baseline or "fifa")


def with_fifa(run: Run) -> dict[str, RatingSystem]:
    return run.systems | {"fifa": Fifa()}


def _can_forecast(system: RatingSystem, known: History) -> bool:
    return not known.matches.empty and not (isinstance(system, Fifa) and known.releases.empty)


def _parsed(changes: Sequence[str]) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(changes))
    except tomllib.TOMLDecodeError as error:
        raise PitchrankError(
            f"--set takes NAME=VALUE as in settings.toml, such as window_years=8: {error}."
        ) from error


def _write(path: Path, forecasts: pd.DataFrame) -> None:
    rows = forecasts[FILE_COLUMNS].assign(match_date=forecasts["match_date"].dt.date)
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, FILE_COLUMNS, rows.itertuples(index=False))


def _scored(run: Run, forecasts: Mapping[str, pd.DataFrame], baseline: str) -> list[Listing]:
    judged = {n: scores.between_members(f, run.registry.spells) for n, f in forecasts.items()}
    baseline = baseline if baseline in judged else next(iter(judged))
    notes = [
        "Matches between FIFA members that every system forecast. Lower scores are better.",
        f"A difference is against {baseline}; its margin is the 95% half-width, by month.",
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
