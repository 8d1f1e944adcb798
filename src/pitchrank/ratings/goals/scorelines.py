"""From two sides' Poisson rates to the chances of each outcome and of the likeliest scores."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import chndtr, gammaln, i0e, i1e

Vector = NDArray[np.float64]

LIKELIEST = 3
LEAST_CHANCE = 1e-6
"""No result is less likely than this, whatever the rates say."""


def scorelines(home: Vector, away: Vector, draw_boost: Vector) -> pd.DataFrame:
    """Independent Poisson goals, with every drawn score made `draw_boost` times as likely."""
    middle = np.sqrt(home * away)
    damping = np.exp(2 * middle - home - away)
    draw = damping * i0e(2 * middle)
    wins = chndtr(2 * home, 2, 2 * away), chndtr(2 * away, 2, 2 * home)
    total = 1 + (draw_boost - 1) * draw
    chances = np.maximum(np.array([wins[0], draw_boost * draw, wins[1]]) / total, LEAST_CHANCE)
    chances /= chances.sum(axis=0)
    boosted_goals = (draw_boost - 1) * damping * middle * i1e(2 * middle)
    return pd.DataFrame(
        {
            "p_home": chances[0],
            "p_draw": chances[1],
            "p_away": chances[2],
            "expected_home_goals": (home + boosted_goals) / total,
            "expected_away_goals": (away + boosted_goals) / total,
        }
        | _likeliest(home, away, draw_boost, total)
    )


def _likeliest(home: Vector, away: Vector, draw_boost: Vector, total: Vector) -> dict[str, Vector]:
    (home_goals, home_chances), (away_goals, away_chances) = _near_mode(home), _near_mode(away)
    drawn = home_goals[:, :, None] == away_goals[:, None, :]
    grid = home_chances[:, :, None] * away_chances[:, None, :]
    grid *= np.where(drawn, draw_boost[:, None, None], 1)
    width, rows = home_goals.shape[1], np.arange(len(home))
    chances = grid.reshape(-1, width * width)
    counts = range(max(home_goals.max(initial=0), away_goals.max(initial=0)) + 1)
    labels = np.array([[f"{h}-{a}" for a in counts] for h in counts], dtype=object)
    columns = {}
    for place in range(1, LIKELIEST + 1):
        best = chances.argmax(axis=1)
        score = home_goals[rows, best // width], away_goals[rows, best % width]
        columns[f"score_{place}"] = labels[score]
        columns[f"p_score_{place}"] = chances[rows, best] / total
        chances[rows, best] = -1
    return columns


def _near_mode(rate: Vector) -> tuple[NDArray[np.int64], Vector]:
    """The goal counts that can be in one of the likeliest scores, and their chances."""
    fewest = np.maximum(rate.astype(int) - LIKELIEST + 1, 0)
    goals = fewest[:, None] + np.arange(2 * LIKELIEST - 1)
    return goals, np.exp(goals * np.log(rate)[:, None] - rate[:, None] - gammaln(goals + 1))
