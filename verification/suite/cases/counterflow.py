"""Crowds that meet."""

from itertools import pairwise
from statistics import fmean

import numpy as np

from verification.suite.engine import FRAME_RATE, Engine, RunError
from verification.suite.measures.crossings import all_crossing
from verification.suite.measures.lanes import lane_order
from verification.suite.results import Panel, Result, Row, Series, listed

SEEDS = 5


def counterflow(engine: Engine) -> Result:
    times = [
        fmean(all_crossing(run, "East end", "Eastbound").max() for run in engine.runs("counterflow", SEEDS, opposing=n))
        for n in (0, 10, 50, 100)
    ]
    rising = all(a < b for a, b in pairwise(times))
    criterion = (
        "The last of 100 men enters the far room later as 0, 10, 50 and 100 come the other way "
        f"(ours: from 4 p/m²; means of {SEEDS} seeds)"
    )
    return Result(
        [
            Row("IMO 8", criterion, f"{listed(times, 0)} s", rising),
            Row(
                "NIST 2.8",
                "As IMO 8, with the size of the rise",
                f"{listed(t / times[0] for t in times[1:])} times as long",
                rising,
            ),
        ]
    )


def lanes(engine: Engine) -> Result:
    generator = np.random.default_rng(1)
    orders, shuffled, snapshots = [], [], []
    for run in engine.runs("lanes", SEEDS):
        left, _, right, _ = run.plan["Middle"].bounds
        middle = run.trails[run.trails.x.between(left, right) & (run.trails.frame % FRAME_RATE == 0)]
        middle = middle.assign(direction=np.where(middle.id.isin(run.ids("Eastbound")), 1.0, -1.0))
        for _, crowd in middle.groupby("frame"):
            y, direction = crowd.y.to_numpy(), crowd.direction.to_numpy()
            if min(np.sum(direction > 0), np.sum(direction < 0)) >= 15:
                orders.append(lane_order(y, direction))
                shuffled.append(lane_order(y, generator.permutation(direction)))
                snapshots.append(crowd)
    if not orders:
        raise RunError("lanes: the two crowds never shared the middle of the corridor")
    order, chance = fmean(orders), fmean(shuffled)
    criterion = (
        "Where two crowds mix in a corridor 4 m wide, the lane order (1 if all within 0.3 m of a person's line "
        "go their way) is 0.3 above that of shuffled directions"
    )
    typical = snapshots[int(np.argsort(orders)[len(orders) // 2])]
    ways = [("Eastbound", typical[typical.direction > 0]), ("Westbound", typical[typical.direction < 0])]
    series = [Series(label, people.x.tolist(), people.y.tolist(), "dots") for label, people in ways]
    return Result(
        [Row("Lanes", criterion, f"{order:.2f}, against {chance:.2f}", order >= chance + 0.3)],
        [Panel("Counterflow, at the median lane order", "x (m)", "y (m)", series, to_scale=True)],
    )
