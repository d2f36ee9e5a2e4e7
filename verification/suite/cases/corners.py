"""Crowds that turn a corner."""

import shapely

from verification.suite.engine import Engine
from verification.suite.measures.clearance import ROUNDING_M, WALL_M, nearest_wall_m
from verification.suite.measures.crossings import crossing_times
from verification.suite.results import Panel, Result, Row, Series


def corner(engine: Engine) -> Result:
    rows = []
    for name, start, kind in [("IMO 6", 4, "Adult"), ("RiMEA 6", 6, "Adult"), ("NIST 2.3", 4, "Steady")]:
        runs = list(engine.runs("corner", 10, start=f"First {start} m", kind=kind))
        fewest = min(len(crossing_times(run.trails, run.plan["End"])) for run in runs)
        wall = min(nearest_wall_m(run) for run in runs)
        criterion = f"All 20 round the corner, and none enters a wall (ours: centres stay {WALL_M} m off, in 10 seeds)"
        rows.append(
            Row(name, criterion, f"{fewest} round it; {wall:.2f} m", fewest == 20 and wall >= WALL_M - ROUNDING_M)
        )

    run = engine.run("corner")
    trails = [
        Series("Trails", trail.x.tolist()[::4], trail.y.tolist()[::4], "line") for _, trail in run.trails.groupby("id")
    ]
    outline = shapely.get_coordinates(run.plan["Corridor"])
    walls = Series("Corridor", outline[:, 0].tolist(), outline[:, 1].tolist(), "reference")
    return Result(rows, [Panel("IMO 6: round a corner", "x (m)", "y (m)", [*trails, walls], to_scale=True)])


def crowd_at_corner(engine: Engine) -> Result:
    short, turning, long = (engine.run(f"crowd-at-corner/{way}").last_out_s() for way in ("short", "corner", "long"))
    criterion = (
        "500 people take longer round a corner than on a straight 44 m, and less long than on 75.4 m "
        "(ours: the corner's inner wall is 34 and 10 m)"
    )
    figure = f"{turning:.0f} s, against {short:.0f} and {long:.0f} s"
    return Result([Row("RiMEA 15", criterion, figure, short < turning < long)])
