"""Every case, and the rows that are known to fall short."""

from collections.abc import Callable

from verification.suite.cases import (
    bottlenecks,
    corners,
    counterflow,
    deadlock,
    delays,
    densities,
    doors,
    exits,
    jitter,
    mobility,
    speeds,
    stairs,
)
from verification.suite.engine import Engine
from verification.suite.results import Result

Case = Callable[[Engine], Result]

# In the order of the page's own targets and plots. A case is named after its folder.
CASES: dict[str, Case] = {
    case.__name__.replace("_", "-"): case
    for case in (
        doors.door_flow,
        doors.door_width,
        densities.corridor_density,
        densities.wide_corridor,
        densities.single_file,
        stairs.stair_density,
        stairs.stair_congestion,
        jitter.jitter,
        counterflow.lanes,
        exits.dithering,
        deadlock.deadlock,
        doors.exit_count,
        exits.exit_choice,
        counterflow.counterflow,
        corners.corner,
        corners.crowd_at_corner,
        bottlenecks.goal_position,
        bottlenecks.bottleneck,
        stairs.sensitivity,
        stairs.route_choice,
        speeds.corridor_speed,
        speeds.stair_speed,
        speeds.demographics,
        speeds.smoke_speed,
        delays.response_time,
        exits.exit_allocation,
        exits.social_influence,
        exits.familiar_exit,
        exits.exit_closing,
        mobility.lift,
        mobility.disability,
        mobility.groups,
        mobility.incapacitation,
    )
}

# What --quick leaves out.
SLOW = {"wide-corridor", "exit-count", "exit-choice", "goal-position", "sensitivity", "single-file"}

# The rows that a whole run must have.
STANDARDS = {
    "IMO": [str(n) for n in range(1, 13)],
    "RiMEA": [*map(str, range(1, 12)), "12a", "12b", "12c", "12d", "13", "14", "15", "16"],
    "NIST": ["1.1", *(f"2.{n}" for n in range(1, 11)), "3.1", "3.2", "3.3", "4.1", "5.1", "5.2"],
}

# A row that is listed here may fail without failing the run. The page gives the reason.
SHORTFALLS = {
    "No dithering": "Those who change exits can sweep someone along for a few steps, who later changes too.",
    "IMO 11": "A queue forms before the stair, but people in it keep too far apart to count as congestion.",
}
