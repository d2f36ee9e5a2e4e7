"""Fundamental diagrams: speed against density in corridors."""

import numpy as np

from verification.suite.engine import Engine
from verification.suite.measures.areas import State, mean_of, mean_state
from verification.suite.results import Panel, Result, Row, Series, listed

# Density, speed and our tolerance. From the HERMES runs uo-050-180-180, uo-100-180-180, uo-180-180-180 and
# uo-180-180-070, in the Pedestrian Dynamics Data Archive of Forschungszentrum Jülich.
JUELICH = [(0.50, 1.33, 0.15 * 1.33), (1.14, 1.19, 0.15 * 1.19), (1.68, 0.95, 0.15 * 0.95), (3.06, 0.30, 0.1)]

# People a metre, and the 10th and 90th percentiles of speed. From RiMEA's table for test 16, whose data are
# doi 10.5281/zenodo.8378592.
BAND_DENSITIES = (0.5, 0.9, 1.3, 1.7)
BAND_SLOW = (0.71, 0.45, 0.19, 0.07)
BAND_FAST = (1.39, 1.10, 0.61, 0.38)


def speeds(label: str, states: list[State]) -> Series:
    return Series(label, [s.density for s in states], [s.speed for s in states])


def flows(label: str, states: list[State]) -> Series:
    return Series(label, [s.density for s in states], [s.density * s.speed for s in states])


def corridor_density(engine: Engine) -> Result:
    def state(density: float, seeds: int) -> State:
        runs = engine.runs("corridor-density", seeds, until=46, people=round(density * 360))
        return mean_of([mean_state(run.trails, run.plan["Middle"], 15, 45) for run in runs])

    rows, states = [], []
    for density, speed, tolerance in JUELICH:
        found = state(density, 5)
        states.append(found)
        criterion = f"{speed:.2f} ± {tolerance:.2f} m/s in a corridor 1.8 m wide, as measured in Jülich"
        met = abs(found.speed - speed) <= tolerance and abs(found.density / density - 1) <= 0.1
        rows.append(
            Row(f"Corridor at {density:.2f} p/m²", criterion, f"{found.speed:.2f} m/s at {found.density:.2f} p/m²", met)
        )

    moderate, dense = states[2], state(4, 2)
    high, low = moderate.density * moderate.speed, dense.density * dense.speed
    criterion = "Flow is lower at a very high density than at a moderate one (ours: 4 and 1.68 p/m², in 200 by 1.8 m)"
    rows.append(Row("IMO 12", criterion, f"{low:.2f} against {high:.2f} p/m/s", low < high))

    curve = sorted([*states, state(2.3, 2), dense], key=lambda s: s.density)
    measured = Series("Jülich", [point[0] for point in JUELICH], [point[1] for point in JUELICH], "reference dots")
    return Result(
        rows, [Panel("A corridor 1.8 m wide", "Density (p/m²)", "Speed (m/s)", [speeds("Callboard", curve), measured])]
    )


def wide_corridor(engine: Engine) -> Result:
    areas: dict[str, list[State]] = {"At 60 m": [], "At 70 m": [], "At 80 m": []}
    for density in (0.5, 1, 2, 3, 4, 5, 6):
        run = engine.run("wide-corridor", until=41, people=round(density * 1500))
        for name, states in areas.items():
            states.append(mean_state(run.trails, run.plan[name], 10, 40))
    main = areas["At 70 m"]
    criterion = (
        "Speed and flow against density in a corridor 10 m wide (shortened from 1,000 m and 60 s to 150 m and 30 s). "
        "Single file is under RiMEA 16"
    )
    figure = f"{listed(s.speed for s in main)} m/s at {listed((s.density for s in main), 1)} p/m²"
    return Result(
        [Row("RiMEA 4", criterion, figure, None)],
        [
            Panel("RiMEA 4: speed", "Density (p/m²)", "Speed (m/s)", [speeds(*area) for area in areas.items()]),
            Panel("RiMEA 4: flow", "Density (p/m²)", "Flow (p/m/s)", [flows(*area) for area in areas.items()]),
        ],
    )


def single_file(engine: Engine) -> Result:
    series, inside = [], []
    for speed in (0.8, 1.0, 1.3):
        states = []
        for per_metre in (0.5, 0.7, 0.9, 1.1, 1.35):
            run = engine.run("single-file", until=51, people=round(per_metre * 200), speed=speed)
            found = mean_state(run.trails, run.plan["Middle"], 20, 50)
            states.append(State(found.density * 0.5, found.speed))
        series.append(speeds(f"{speed} m/s", states))
        for state in states:
            slow, fast = (np.interp(state.density, BAND_DENSITIES, edge) for edge in (BAND_SLOW, BAND_FAST))
            inside.append(bool(slow <= state.speed <= fast))
    series += [Series("Experiments, 10 to 90%", BAND_DENSITIES, edge, "reference") for edge in (BAND_SLOW, BAND_FAST)]
    criterion = (
        "Speed in single file, beside the 10 to 90% band of experiments "
        "(ours: 200 by 0.5 m, up to 1.35 p/m, about the most that random placing fits)"
    )
    return Result(
        [Row("RiMEA 16", criterion, f"{sum(inside)} of {len(inside)} points lie in the band", None)],
        [Panel("RiMEA 16: single file", "Density (p/m)", "Speed (m/s)", series)],
    )
