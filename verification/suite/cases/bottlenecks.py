"""RiMEA 12: what the goal, the length and the width do to a bottleneck's flow."""

from statistics import fmean

import numpy as np
import pandas as pd
from shapely import LineString

from verification.suite.engine import Engine, Run
from verification.suite.measures.crossings import crossing_times, flow_per_s
from verification.suite.results import Panel, Result, Row, Series, listed

SEEDS = 5


def passing(run: Run, x: float = 10) -> "pd.Series[float]":
    """When each passed the wall at `x`, in a run that all completed. Room 1 ends at 10 m."""
    run.exit_times()
    return crossing_times(run.trails, LineString([(x, 0), (x, 10)]))


def goal_position(engine: Engine) -> Result:
    distances = (0, 1, 2, 5, 10)
    times = [fmean(passing(run).max() for run in engine.runs(f"goal-position/{a}m", SEEDS)) for a in distances]
    criterion = (
        "When room 1 is clear, with the goal 0, 1, 2, 5 and 10 m past the bottleneck (ours: 1 m wide and long). "
        "It usually rises with the distance; here people walk on 3 m past any goal"
    )
    return Result([Row("RiMEA 12a", criterion, f"{listed(times, 0)} s", None)])


def bottleneck(engine: Engine) -> Result:
    widths = (0.8, 1.0, 1.2)
    passed = {w: [passing(run) for run in engine.runs(f"bottleneck/long-{w}m", SEEDS)] for w in widths}
    flows = [fmean(flow_per_s(times) for times in passed[w]) for w in widths]
    long = fmean(times.max() for times in passed[1.0])
    short = fmean(passing(run).max() for run in engine.runs("bottleneck/short", SEEDS))

    run = engine.run("bottleneck/series")
    first, second = passing(run), passing(run, 20.2)
    clock = np.arange(0, second.max() + 2, 2).tolist()
    room_1 = [int((first > t).sum()) for t in clock]
    room_2 = [int((first <= t).sum() - (second <= t).sum()) for t in clock]
    counts = [Series("Room 1", clock, room_1, "line"), Series("Room 2", clock, room_2, "line")]
    return Result(
        [
            Row(
                "RiMEA 12b",
                f"Room 1 clears later through a bottleneck 5 m long than 0.2 m (ours: means of {SEEDS} seeds)",
                f"{long:.1f} against {short:.1f} s",
                long > short,
            ),
            Row(
                "RiMEA 12c",
                "Head counts and flows with two bottlenecks in a row",
                f"{flow_per_s(first):.2f} and {flow_per_s(second):.2f} p/s; at most {max(room_2)} in room 2",
                None,
            ),
            Row(
                "RiMEA 12d",
                f"Flow rises with widths of 0.8, 1.0 and 1.2 m (ours: means of {SEEDS} seeds)",
                f"{listed(flows)} p/s",
                flows[0] < flows[1] < flows[2],
            ),
        ],
        [Panel("RiMEA 12c: two bottlenecks", "Time (s)", "People", counts)],
    )
