"""How far a counterflow along x has sorted itself into lanes."""

import numpy as np
from numpy.typing import NDArray

BAND_M = 0.3


def lane_order(y: NDArray[np.float64], direction: NDArray[np.float64]) -> float:
    """The mean over people of the squared mean direction (1 or -1) of those in line with them: 1 in perfect lanes."""
    in_line = np.abs(y[:, None] - y[None, :]) < BAND_M
    return float(np.mean((in_line @ direction / in_line.sum(axis=1)) ** 2))
