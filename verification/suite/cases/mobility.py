"""Lifts, wheelchairs, groups and incapacitation."""

from math import exp
from statistics import fmean

import shapely

from verification.suite.engine import Engine
from verification.suite.results import Result, Row

SEEDS = 10


def lift(engine: Engine) -> Result:
    run = engine.run("lift")
    trail = run.trails
    riding = trail[trail.z.between(0.01, 3.49)]
    in_car = len(riding) > 0 and bool(shapely.contains_xy(run.plan["Car"], riding.x, riding.y).all())
    criterion = "Someone boards a lift upstairs, rides down 3.5 m and leaves (ours: rooms of 6 by 4 m, a car at 1 m/s)"
    figure = f"Rides from {riding.t.min():.1f} to {riding.t.max():.1f} s, and is out at {run.last_out_s():.1f} s"
    return Result(
        [Row("NIST 2.7", criterion, figure, bool(in_car and trail.z.iloc[0] == 3.5 and trail.z.iloc[-1] == 0))]
    )


def disability(engine: Engine) -> Result:
    behind, free = (
        fmean(fmean(run.exit_times("Follower")) for run in engine.runs("disability", SEEDS, leader=leader))
        for leader in ("WheelchairUser", "Walker")
    )
    criterion = (
        "24 people get out later behind a wheelchair on a ramp than behind a walker "
        f"(ours: 0.8 m wide; mean exit times over {SEEDS} seeds)"
    )
    return Result([Row("NIST 2.10", criterion, f"{behind:.1f} against {free:.1f} s", behind > free)])


def groups(engine: Engine) -> Result:
    def spreads_s(slow_group: str) -> list[float]:
        runs = engine.runs("groups", SEEDS, slow_group=slow_group)
        return [max(times) - min(times) for times in (run.exit_times("Quick") + run.exit_times("Slow") for run in runs)]

    together, apart = sorted(spreads_s("Family")), sorted(spreads_s("Alone"))
    criterion = (
        f"Four at 1.25 m/s and one at 0.5 m/s, as a group, get out within 10 s of each other (ours: in {SEEDS} seeds)"
    )
    figure = (
        f"Within 10 s in {sum(spread <= 10 for spread in together)} seeds: {together[0]:.1f} to {together[-1]:.1f} s. "
        f"If the slow one is no member, {apart[0]:.1f} to {apart[-1]:.1f} s"
    )
    return Result([Row("NIST 2.9", criterion, figure, together[-1] <= 10)])


def incapacitation(engine: Engine) -> Result:
    errors = []
    for co, co2, o2 in [(3000, 0.0, 20.9), (2000, 5.0, 20.9), (0, 0.0, 9.0), (1000, 3.0, 12.0)]:
        per_min = 2.764e-5 * co**1.036 * exp(0.1903 * co2 + 2.0004) / 7.1 + 1 / exp(8.13 - 0.54 * (20.9 - o2))
        run = engine.run("incapacitation", co=co, co2=co2, o2=o2)
        errors.append(abs(run.events[-1]["t"] * per_min / 60 - 1))
    criterion = (
        "The time to a fractional effective dose of 1 agrees with [Purser's formula](smoke.md#doses), "
        "for CO, CO with CO2, want of oxygen, and all three (ours: within 2%)"
    )
    return Result([Row("NIST 2.6", criterion, f"At most {max(errors):.1%} off, in 4 runs", max(errors) <= 0.02)])
