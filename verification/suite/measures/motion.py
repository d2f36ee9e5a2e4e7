"""Steps, headings and changes of mind."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from verification.suite.engine import FRAME_RATE

SWING_DEGREES = 10
SWING_S = 1.0
WALKING_M_S = 0.2


def with_speeds(trails: pd.DataFrame) -> pd.DataFrame:
    """Adds the `speed` and `heading` of the step that led to each row, and drops each person's first."""
    steps = trails.groupby("id")[["x", "y"]].diff()
    return trails.assign(speed=np.hypot(steps.x, steps.y) * FRAME_RATE, heading=np.arctan2(steps.y, steps.x)).dropna()


def reversals(values: NDArray[np.float64], least: float) -> list[int]:
    """Where a series turns back, having moved by `least` before and moving by as much after."""
    found: list[int] = []
    series = values.tolist()
    low = high = direction = 0
    for i, value in enumerate(series):
        low, high = (i if value < series[low] else low), (i if value > series[high] else high)
        if direction <= 0 and value - series[low] >= least:
            found += [low] if direction else []
            direction, high = 1, i
        elif direction >= 0 and series[high] - value >= least:
            found += [high] if direction else []
            direction, low = -1, i
    return found


@dataclass(frozen=True)
class Swings:
    per_s: float
    mean_degrees: float


def swings(crowds: Iterable[pd.DataFrame]) -> Swings:
    """A swing is a turn of a walker's heading that undoes the last one and is itself undone, all within a second."""
    sizes: list[float] = []
    frames = 0
    for trails in crowds:
        steps = with_speeds(trails)
        walking = steps[steps.speed >= WALKING_M_S]
        frames += len(walking)
        stretch = ((walking.frame.diff() != 1) | (walking.id.diff() != 0)).to_numpy()
        for headings in np.split(walking.heading.to_numpy(), np.flatnonzero(stretch)[1:]):
            degrees = np.degrees(np.unwrap(headings))
            turns = pairwise(reversals(degrees, SWING_DEGREES))
            sizes += [abs(degrees[b] - degrees[a]) for a, b in turns if b - a <= SWING_S * FRAME_RATE]
    return Swings(len(sizes) * FRAME_RATE / frames, float(np.mean(sizes)) if sizes else 0.0)
