"""The published scale: points, measured from the average team that has a confederation."""

import numpy as np
from numpy.typing import NDArray

from pitchrank.ratings.chances.goals import POINTS
from pitchrank.ratings.system import Floats

AVERAGE_RATING = 1500


def ratings(strengths: Floats, anchors: NDArray[np.bool_]) -> Floats:
    """Teams are on the last axis. `anchors` marks those among the first that set the scale."""
    average = strengths[..., np.flatnonzero(anchors)].mean(axis=-1, keepdims=True)
    return np.asarray(AVERAGE_RATING + POINTS * (strengths - average))


def rating_covariance(covariance: Floats, anchors: NDArray[np.bool_]) -> Floats:
    """The covariance of `ratings`, from that of the strengths."""
    with_average = covariance[anchors].mean(axis=0)
    with_average -= with_average[anchors].mean() / 2
    centred: Floats = np.add.outer(-with_average, -with_average)
    centred += covariance
    centred *= POINTS**2
    return centred
