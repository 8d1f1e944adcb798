"""Coordinates in which the teams' strengths are roughly independent and equally uncertain.

Matches pin down the gaps between neighbours, but say little about the level of a whole region, so
NUTS needs long paths to move one. Sampling `raw` instead, with

    strength = rough_sd * (raw + loose @ (loose.T @ raw))

stretches those few directions. The map is linear and fixed, so the posterior is the same.
"""

import numpy as np
from numpy.typing import NDArray

DIRECTIONS = 16


def whitening(
    links: NDArray[np.float64], prior_sd: float
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Give `rough_sd` and `loose`. `links[i, j]` is the precision that matches give gap i - j."""
    precision = np.diag(links.sum(axis=1) + prior_sd**-2) - links
    rough_sd = np.diag(precision) ** -0.5
    stiffness, directions = np.linalg.eigh(precision * np.outer(rough_sd, rough_sd))
    stretch = np.maximum(stiffness[:DIRECTIONS] ** -0.5 - 1, 0)
    return rough_sd, directions[:, :DIRECTIONS] * np.sqrt(stretch)
