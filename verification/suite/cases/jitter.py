"""Those who wait stand still, and those who walk hold their heading."""

from statistics import fmean

import numpy as np
import pandas as pd

from verification.suite.engine import FRAME_RATE, Engine, Run
from verification.suite.measures.motion import swings, with_speeds
from verification.suite.results import Result, Row

SEEDS = 3


def waiting(runs: list[Run]) -> Row:
    passing, left_alone = [], []
    for run in runs:
        steps = with_speeds(run.trails_of("Waiter"))
        steps = steps[steps.t < 90]
        walkers = run.trails_of("Walker")
        left, _, right, _ = run.plan["Middle"].bounds
        near = walkers.t[walkers.x.between(left - 3, right + 3)]
        disturbed = steps.t.between(near.min(), near.max() + 3)
        passing += (steps[disturbed].groupby("id").speed.sum() / FRAME_RATE).tolist()
        left_alone += (steps[~disturbed].groupby("id").speed.sum() / FRAME_RATE).tolist()
    criterion = "20 people who wait 90 s move under 0.05 m each, but for making way while 60 others walk through them"
    figure = (
        f"At most {max(left_alone):.2f} m. "
        f"They make way by {fmean(passing):.2f} m on average, and {max(passing):.2f} m at most"
    )
    return Row("Waiting", criterion, figure, max(left_alone) < 0.05)


def standing(runs: list[Run]) -> Row:
    steps = [with_speeds(run.trails[run.trails.t.between(40, 60)]) for run in runs]
    speeds = np.concatenate([rows.groupby("id").speed.mean() for rows in steps])
    criterion = "60 people held at a closed door move at a mean of under 0.02 m/s, from 40 s to 60 s"
    figure = f"{speeds.mean():.3f} m/s; the most restless, {speeds.max():.3f}"
    return Row("Standing in a queue", criterion, figure, bool(speeds.mean() < 0.02))


def heading(where: str, crowds: list[pd.DataFrame], most_per_s: float) -> Row:
    found = swings(crowds)
    criterion = f"At most {most_per_s} swings for each second of walking" if most_per_s else "No swings"
    figure = f"{found.per_s:.3f} a second, of {found.mean_degrees:.0f}° on average" if found.per_s else "None"
    return Row(f"Heading, {where}", criterion, figure, found.per_s <= most_per_s)


def jitter(engine: Engine) -> Result:
    queues = list(engine.runs("jitter/queue", SEEDS))
    return Result(
        [
            waiting(list(engine.runs("jitter/waiting", SEEDS))),
            standing(queues),
            heading("alone", [run.trails for run in engine.runs("jitter/alone", 10)], 0),
            heading("in a queue", [run.trails[run.trails.t > 60] for run in queues], 0.2),
            heading("in counterflow", [run.trails for run in engine.runs("lanes", SEEDS)], 0.25),
        ]
    )
