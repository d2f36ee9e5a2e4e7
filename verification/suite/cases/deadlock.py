"""Tight spots that everyone must get through, without entering a wall or each other."""

from verification.suite.engine import Engine
from verification.suite.measures.clearance import APART_M, ROUNDING_M, WALL_M, nearest_body_m, nearest_wall_m
from verification.suite.results import Result, Row

# The scenario, its row, what happens, the seeds and the seconds allowed.
SPOTS = [
    ("face-to-face", "Face to face", "Two alike meet on the axis of a corridor 0.9 m wide", 10, 60),
    ("head-on", "Head-on", "10 meet 10 in a corridor 1 m wide", 50, 180),
    ("two-way-door", "Both ways through a door", "20 meet 20 at a door 0.8 m wide", 200, 300),
    ("dense-corner", "Both ways round a corner", "100 meet 100, from 3 p/m², at a corner 2 m wide", 5, 600),
    ("bed", "Past a bed", "20 meet 20 beside a bed in a corridor 2 m wide", 30, 180),
    ("doorway", "Past someone in a doorway", "30 pass someone who waits in a door 1 m wide", 30, 180),
    ("rooted", "Past someone who cannot move", "30 pass someone rooted in the middle of a door 1.6 m wide", 30, 180),
]
# Clearances take longer to measure than the runs take, so only the first seeds have theirs measured.
AUDITED = 5


def deadlock(engine: Engine) -> Result:
    rows, walls, bodies = [], [], []
    for scenario, name, described, seeds, allowed_s in SPOTS:
        stuck, slowest = [], 0.0
        for seed, run in enumerate(engine.runs(f"deadlock/{scenario}", seeds, allowed_s), 1):
            times = [actor["safe_at"] for actor in run.actors if actor["name"] != "Bystander"]
            if None in times:
                stuck.append(seed)
            else:
                slowest = max(slowest, *times)
            if seed <= AUDITED:
                walls.append(nearest_wall_m(run))
                bodies.append(nearest_body_m(run))
        figure = (
            f"Stuck in {len(stuck)}, the first being seed {stuck[0]}" if stuck else f"The slowest takes {slowest:.0f} s"
        )
        rows.append(Row(name, f"{described}. All are out within {allowed_s} s, in {seeds} seeds", figure, not stuck))
    criterion = f"Centres stay {APART_M} m apart and {WALL_M} m from walls, in {AUDITED} seeds of each tight spot above"
    met = min(bodies) >= APART_M - ROUNDING_M and min(walls) >= WALL_M - ROUNDING_M
    rows.append(Row("Clearance", criterion, f"{min(bodies):.3f} and {min(walls):.3f} m", met))
    return Result(rows)
