"""What is known of matches before they are played."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Chances = dict[str, NDArray[Any]]
"""The columns of a forecast, with a row for each match."""
Side = Mapping[str, Floats]
"""An estimate's columns for one side of each match. They are NaN for a team that it lacks."""

OUTCOMES = ["p_home", "p_draw", "p_away"]
PLACE = ["latitude", "longitude", "altitude_km"]
EARTH_RADIUS_KM = 6371
SHORT_TRIP_KM = 500


@dataclass(frozen=True)
class Occasions:
    """Each array has a row for each match.

    `kind` is the tournament's class, and `month` runs from 1. A `local` match is within one
    confederation. `places` has the venue's `PLACE`, or NaN.
    """

    hosted: NDArray[np.bool_]
    kind: NDArray[Any]
    month: NDArray[np.integer]
    local: NDArray[np.bool_]
    places: Floats


def side(columns: Mapping[str, Any], rows: NDArray[np.intp]) -> Side:
    """These rows of an estimate's columns. Row -1 stands for a team that it lacks."""
    return {name: np.append(values, np.nan)[rows] for name, values in columns.items()}


def filled(known: Side, stranger: Mapping[str, float]) -> Side:
    """The side with a stranger's values wherever it has none."""
    return {
        **known,
        **{name: np.where(np.isnan(known[name]), v, known[name]) for name, v in stranger.items()},
    }


def positions_km(places: Floats) -> Floats:
    """Points in space, with the Earth's centre as the origin."""
    north, east = np.radians(places[:, 0]), np.radians(places[:, 1])
    axes = [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    return np.column_stack([EARTH_RADIUS_KM * axis for axis in axes])


def journeys(origins: Floats, venues: Floats) -> Floats:
    """Two columns: log(1 + distance / a short trip), and the climb in km. NaN when unplaced."""
    distance = np.linalg.norm(positions_km(venues) - positions_km(origins), axis=1)
    climb = venues[:, 2] - origins[:, 2]
    return np.column_stack([np.log1p(distance / SHORT_TRIP_KM), np.maximum(climb, 0)])
