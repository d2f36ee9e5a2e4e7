"""Which exit people take."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from verification.suite.engine import FRAME_RATE, Engine
from verification.suite.measures.areas import per_frame
from verification.suite.measures.crossings import exits_taken
from verification.suite.measures.motion import reversals
from verification.suite.results import Result, Row

# One more run then shifts a share by at most 1%, which is NIST's rule for stopping.
REPEATS = 100


def exit_allocation(engine: Engine) -> Result:
    rows = []
    for name, run, ours in [
        ("IMO 10", engine.run("exit-allocation/ship"), " (ours: doorways and second exit 0.9 m wide)"),
        ("RiMEA 10", engine.run("exit-allocation/ship", kind="Adult"), " (ours: the plan of IMO 10)"),
        ("NIST 3.1", engine.run("exit-allocation/building"), ". Allocation is deterministic"),
    ]:
        taken = exits_taken(run)
        right = sum(
            taken.get(person) == ("Secondary exit" if cabin in (5, 6, 11, 12) else "Main exit")
            for cabin in range(1, 13)
            for person in run.ids(f"Cabin {cabin} guest")
        )
        rows.append(Row(name, f"All 23 take the exit allocated to their cabin{ours}", f"{right} do", right == 23))
    return Result(rows)


def exit_choice(engine: Engine) -> Result:
    run = engine.run("exit-choice")
    used = Counter(exits_taken(run).values())
    jam = float(per_frame(run.trails, run.plan["Before exit 1"]).density.median())
    criterion = "Most of 1,000 take the nearer exit and jam there (ours: over 2 p/m²), and some take the other"
    figure = f"{used['Exit 1']} and {used['Exit 2']}, in {run.last_out_s():.0f} s; {jam:.1f} p/m²"
    return Result([Row("RiMEA 11", criterion, figure, used["Exit 1"] > used["Exit 2"] > 0 and jam > 2)])


def second_exit_share(engine: Engine, scenario: str, **settings: object) -> float:
    """How often the first of the cast takes exit 2."""
    return sum(exits_taken(run).get(1) == "Exit 2" for run in engine.runs(scenario, REPEATS, 120, **settings)) / REPEATS


def social_influence(engine: Engine) -> Result:
    alone, led = (second_exit_share(engine, "social-influence", others=others) for others in (0, 1))
    criterion = f"A stranger midway between two exits takes exit 2 more often if someone else does ({REPEATS} seeds)"
    return Result([Row("NIST 3.2", criterion, f"{led:.0%}, against {alone:.0%} alone", led > alone)])


def familiar_exit(engine: Engine) -> Result:
    neither, used = (second_exit_share(engine, f"familiar-exit/{which}") for which in ("neither", "second"))
    criterion = f"Someone midway between two exits takes exit 2 more often if it is familiar ({REPEATS} seeds)"
    return Result([Row("NIST 3.3", criterion, f"{used:.0%}, against {neither:.0%} if not", used > neither)])


def exit_closing(engine: Engine) -> Result:
    closed, left_open = (exits_taken(engine.run("exit-closing", closing=t)).get(1, "no exit") for t in (1, 1000))
    criterion = "Exit 1 is not used once it closes at 1 s (ours: it is the nearer, and is used if it stays open)"
    figure = f"Takes {closed.lower()}; {left_open.lower()} if it stays open"
    return Result([Row("NIST 4.1", criterion, figure, (closed, left_open) == ("Exit 2", "Exit 1"))])


def walked(x: NDArray[np.float64]) -> NDArray[np.float64]:
    """The positions that a trail would have if only its moves at a walking pace counted."""
    moves = np.diff(x)
    return np.cumsum(np.where(np.abs(moves) * FRAME_RATE >= 0.4, moves, 0.0))


def dithering(engine: Engine) -> Result:
    turns: list[int] = []
    for run in engine.runs("dithering", 10):
        run.exit_times()
        turns += [len(reversals(walked(trail.x.to_numpy()), 1.5)) for _, trail in run.trails.groupby("id")]
    once, more = turns.count(1), sum(count > 1 for count in turns)
    criterion = (
        "Between exits in opposite walls, some leave a queue for the other exit, and nobody turns round twice. "
        "A turn is 1.5 m one way and then 1.5 m back, at 0.4 m/s or more, since a crowd also carries people along"
    )
    figure = f"Of {len(turns):,} in 10 seeds, {once} turn once and {more} more often"
    return Result([Row("No dithering", criterion, figure, once > 0 and more == 0)])
