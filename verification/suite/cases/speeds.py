"""People who walk unhindered: on the flat, on stairs and in smoke."""

from itertools import product

import numpy as np
from scipy import stats

from verification.suite.engine import Engine
from verification.suite.measures.crossings import all_crossing
from verification.suite.measures.motion import with_speeds
from verification.suite.results import Panel, Result, Row, Series


def corridor_speed(engine: Engine) -> Result:
    def time_s(scenario: str, speed: float) -> float:
        return float(all_crossing(engine.run(f"corridor-speed/{scenario}", speed=speed), "End").max())

    straight, diagonal, brisk = time_s("straight", 1), time_s("diagonal", 1), time_s("straight", 1.33)
    return Result(
        [
            Row(
                "IMO 1",
                "40 m at 1 m/s takes 40 s (ours: within 1%, from rest)",
                f"{straight:.1f} s",
                abs(straight - 40) <= 0.4,
            ),
            Row("RiMEA 1", "40 m at 1.33 m/s takes 26 to 34 s", f"{brisk:.1f} s", 26 <= brisk <= 34),
            Row(
                "NIST 2.1",
                "40 m at 1 m/s takes 40 s, at 0° and at 45° (ours: within 1%)",
                f"{straight:.1f} and {diagonal:.1f} s",
                max(abs(straight - 40), abs(diagonal - 40)) <= 0.4,
            ),
        ]
    )


def stair_speed(engine: Engine) -> Result:
    def time_s(length: str, way: str, speed: float) -> float:
        ends = {"from": "Bottom", "to": "Upstairs"} if way == "up" else {"from": "Top", "to": "Downstairs"}
        run = engine.run(f"stair-speed/{length}", 1, 200, **ends, **{way: speed})
        return float(abs(all_crossing(run, "Head").max() - all_crossing(run, "Foot").max()))

    rows = []
    for name, way, speed in [
        ("IMO 2", "up", 1),
        ("IMO 3", "down", 1),
        ("RiMEA 2", "up", 0.5),
        ("RiMEA 3", "down", 0.7),
    ]:
        taken, due = time_s("10m", way, speed), 10 / speed
        criterion = f"10 m {way} a stair at {speed} m/s takes {due:.1f} s (ours: within 5%; a slope of 3 in 4)"
        rows.append(Row(name, criterion, f"{taken:.1f} s", abs(taken / due - 1) <= 0.05))
    up, down = time_s("100m", "up", 1), time_s("100m", "down", 1)
    criterion = "100 m of stair at 1 m/s takes 100 s each way (ours: within 1%)"
    rows.append(
        Row("NIST 2.2", criterion, f"{up:.1f} s up, {down:.1f} s down", max(abs(up - 100), abs(down - 100)) <= 1)
    )
    return Result(rows)


def demographics(engine: Engine) -> Result:
    populations = [
        ("IMO 7", "Man", 50, "a uniform from 0.97 to 1.62 m/s", stats.uniform(0.97, 0.65).cdf),
        (
            "RiMEA 7",
            "Pedestrian",
            50,
            "Weidmann's normal of 1.34 ± 0.26 m/s, which stands in for the figure by age",
            stats.truncnorm(-2, 2, 1.34, 0.26).cdf,
        ),
        ("NIST 2.4", "Adult", 100, "the default normal of 1.34 ± 0.2 m/s", stats.truncnorm(-2, 2, 1.34, 0.2).cdf),
    ]
    rows, series = [], []
    grid = np.linspace(0.8, 1.9, 45)
    for name, kind, people, described, cdf in populations:
        runs = engine.runs("demographics", 10, until=8, kind=kind, people=people)
        speeds = np.concatenate([with_speeds(run.trails).groupby("id").speed.median() for run in runs])
        p = float(stats.kstest(speeds, cdf).pvalue)
        criterion = (
            f"The speeds walked by {people} people fit {described} (ours: Kolmogorov-Smirnov p > 0.01 over 10 seeds)"
        )
        figure = f"{speeds.min():.2f} to {speeds.max():.2f}, mean {speeds.mean():.2f} m/s; p = {p:.2f}"
        rows.append(Row(name, criterion, figure, p > 0.01))
        series.append(Series(name, grid.tolist(), [float(np.mean(speeds <= v)) for v in grid], "line"))
        series.append(Series("As set", grid.tolist(), cdf(grid).tolist(), "reference"))
    return Result(rows, [Panel("Speeds walked", "Speed (m/s)", "Share who are slower", series)])


def smoke_speed(engine: Engine) -> Result:
    errors = []
    for speed, smoke in [(1.25, 1.0), *product((1.0, 0.75, 0.5, 0.25), (10, 7.5, 3.0, 0.5))]:
        due = 100 / (speed * max(0.1, 1 - 0.057 * smoke / 0.706))
        run = engine.run("smoke-speed", until=3000, speed=speed, smoke=smoke)
        errors.append(abs(all_crossing(run, "End").max() / due - 1))
    criterion = (
        "100 m in smoke takes the time that [the model's formula](crowds.md#choices) gives, "
        "at 0.25 to 1.25 m/s and 0.5 to 10 /m (ours: within 2%)"
    )
    figure = f"At most {max(errors):.1%} off, in {len(errors)} runs"
    return Result([Row("NIST 2.5", criterion, figure, max(errors) <= 0.02)])
