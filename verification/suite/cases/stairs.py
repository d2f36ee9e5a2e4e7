"""Crowds on stairs, and buildings of several storeys."""

from statistics import fmean

import numpy as np

from verification.suite.engine import Engine, Run
from verification.suite.measures.areas import per_frame
from verification.suite.measures.crossings import all_crossing
from verification.suite.results import Panel, Result, Row, Series, listed

AREAS = ("Before the room exit", "Mid-corridor", "Before the stair")


def congestion(run: Run, name: str, criterion: str, threshold: float) -> tuple[Row, Panel]:
    series, shares = [], []
    end = run.last_out_s()
    for area in AREAS:
        frames = per_frame(run.trails, run.plan[area])
        # Means over 5 s, so that a moment's crush in 4 m² is not taken for a jam.
        density = frames.density.groupby(frames.t // 5 * 5 + 2.5).mean()
        shares.append(float((density > threshold).sum() * 5 / end))
        series.append(Series(area, density.index.tolist(), density.tolist(), "line"))
    leaving = np.sort(all_crossing(run, "Room exit").to_numpy())
    early, late = ((len(half) - 1) / np.ptp(half) for half in np.array_split(leaving, 2))
    figure = (
        f"At the room exit for {shares[0]:.0%} of the time (peak {max(series[0].y):.1f} p/m²), and at the stair for "
        f"{shares[2]:.0%} (peak {max(series[2].y):.1f}). The two halves of the crowd enter the corridor at "
        f"{early:.1f} and {late:.1f} p/s"
    )
    row = Row(name, criterion, figure, min(shares[0], shares[2]) > 0.1)
    return row, Panel(f"{name}: congestion", "Time (s)", "Density (p/m²)", series)


def stair_congestion(engine: Engine) -> Result:
    jams = "Jams form at the room's exit and before a stair"
    up = congestion(
        engine.run("stair-congestion/up"),
        "IMO 11",
        f"{jams} going up: over 4 p/m² for over 10% of the time "
        "(ours: in 2 by 2 m, with a stair 6 m long and 3.5 m high)",
        4,
    )
    down = congestion(
        engine.run("stair-congestion/down"),
        "NIST 5.1",
        f"{jams} going down (ours: over 2 p/m² for over 10% of the time)",
        2,
    )
    return Result([up[0], down[0]], [up[1], down[1]])


def stair_density(engine: Engine) -> Result:
    series, means = [], []
    for way in ("up", "down"):
        frames = [per_frame(run.trails, run.plan["Stair"]) for run in engine.runs(f"stair-density/{way}", 3)]
        density, speed = (np.concatenate([f[column][f.density > 0] for f in frames]) for column in ("density", "speed"))
        means.append(float(np.average(speed, weights=density)))
        bins = np.round(density * 4) / 4
        centres = np.unique(bins[bins > 0])
        series.append(Series(way.capitalize(), centres.tolist(), [float(speed[bins == c].mean()) for c in centres]))
    criterion = (
        "A crowd is faster down a stair than up (ours: 3 m high). We lack the field data that it should also match"
    )
    return Result(
        [
            Row(
                "RiMEA 13",
                criterion,
                f"{means[1]:.2f} m/s down and {means[0]:.2f} up, as seen from above",
                means[1] > means[0],
            )
        ],
        [Panel("RiMEA 13: on a stair", "Density (p/m²)", "Speed from above (m/s)", series)],
    )


def sensitivity(engine: Engine) -> Result:
    def time_s(speed: object) -> float:
        return fmean(run.last_out_s() for run in engine.runs("sensitivity", 3, speed=speed))

    means = (0.5, 0.75, 1.0, 1.25)
    equal = [time_s(speed) for speed in means]
    spread = [time_s(f"between {speed - 0.25} and {speed + 0.25}") for speed in means]
    criterion = (
        "Evacuation time at speeds of 0.5, 0.75, 1.0 and 1.25 m/s (ours: 24 rooms on three storeys, and one stair)"
    )
    figure = f"{listed(equal, 0)} s if all are alike; {listed(spread, 0)} s if spread by ± 0.25 m/s"
    series = [Series("All alike", means, equal), Series("Spread by ± 0.25 m/s", means, spread)]
    return Result(
        [Row("RiMEA 8", criterion, figure, None)],
        [Panel("RiMEA 8: three storeys", "Mean speed (m/s)", "Time (s)", series)],
    )


def route_choice(engine: Engine) -> Result:
    run = engine.run("route-choice")
    everyone = len(run.exit_times())
    below = int((run.trails.groupby("id").z.min() < 0.1).sum())
    criterion = "A short way down and up two stairs, or a long way on the level (ours: about 27 and 66 m, 50 people)"
    return Result([Row("RiMEA 14", criterion, f"{below} take the short way, and {everyone - below} the long", None)])
