"""Who crosses a line, and when."""

import numpy as np
import pandas as pd
import shapely
from shapely.geometry.base import BaseGeometry

from verification.suite.engine import FRAME_RATE, Run, RunError


def crossing_times(trails: pd.DataFrame, line: BaseGeometry) -> "pd.Series[float]":
    """Each person's first crossing, by id. It is interpolated, since a frame is 1% of the shortest walk timed."""
    start, end = shapely.get_coordinates(line)
    along = end - start
    offset = trails[["x", "y"]].to_numpy() - start
    side = offset @ np.array([-along[1], along[0]])
    reach = offset @ along / (along @ along)
    ids = trails.id.to_numpy()
    steps = np.flatnonzero((ids[:-1] == ids[1:]) & ((side[:-1] > 0) != (side[1:] > 0)))
    share = side[steps] / (side[steps] - side[steps + 1])
    within = np.abs(reach[steps] + share * (reach[steps + 1] - reach[steps]) - 0.5) <= 0.5
    times = trails.t.to_numpy()[steps] + share / FRAME_RATE
    return pd.Series(times[within], index=ids[steps][within], dtype=float).groupby(level=0).min()


def all_crossing(run: Run, line: str, name: str = "") -> "pd.Series[float]":
    """The same, where it is an error if any of those named does not cross."""
    times = crossing_times(run.trails_of(name), run.plan[line])
    if missing := len(run.ids(name)) - len(times):
        raise RunError(f"{run.label}: {missing} did not cross {line}")
    return times


def flow_per_s(times: "pd.Series[float]") -> float:
    """From the first crossing to the last."""
    return float((len(times) - 1) / (times.max() - times.min()))


def exits_taken(run: Run) -> dict[int, str]:
    exits = run.plan.exits().items()
    return {int(person): name for name, line in exits for person in crossing_times(run.trails, line).index}
