"""The flow through doors."""

from statistics import fmean

from verification.suite.engine import Engine
from verification.suite.measures.crossings import all_crossing, flow_per_s
from verification.suite.results import Panel, Result, Row, Series, listed

WIDTHS_M = (0.8, 1.0, 1.2, 1.6, 2.0, 2.4)


def door_flow(engine: Engine) -> Result:
    flows = [flow_per_s(all_crossing(run, "Way out")) for run in engine.runs("door-flow", 10, flow="design")]
    figure = f"{fmean(flows):.2f} p/s; {min(flows):.2f} to {max(flows):.2f} over {len(flows)} seeds"
    capped = max(flows) <= 1.33
    return Result(
        [
            Row(
                "IMO 4",
                "100 men pass a 1 m exit at no more than 1.33 p/s (`flow=design`; ours: in every seed)",
                figure,
                capped,
            ),
            Row("NIST 5.2", "As IMO 4. The flow is emergent, so this is validation", figure, capped),
            Row(
                "Design flow",
                "IMO 4 with `flow=design` gives 1.0 to 1.33 p/s in every seed",
                figure,
                capped and min(flows) >= 1,
            ),
        ]
    )


def door_width(engine: Engine) -> Result:
    rows, means = [], []
    for width in WIDTHS_M:
        flows = [flow_per_s(all_crossing(run, "Way out")) / width for run in engine.runs(f"door-width/{width}m", 5)]
        means.append(fmean(flows))
        figure = f"{means[-1]:.2f} p/m/s; {min(flows):.2f} to {max(flows):.2f} over {len(flows)} seeds"
        rows.append(
            Row(
                f"Door of {width} m",
                "200 people pass at a mean of 1.9 p/m/s, within 20%",
                figure,
                abs(means[-1] / 1.9 - 1) <= 0.2,
            )
        )
    series = [Series("Callboard", WIDTHS_M, [flow * width for flow, width in zip(means, WIDTHS_M, strict=True)])]
    series += [
        Series("1.9 p/m/s ± 20%", WIDTHS_M, [1.9 * k * width for width in WIDTHS_M], "reference") for k in (0.8, 1.2)
    ]
    return Result(rows, [Panel("Doors in a thin wall", "Width (m)", "Flow (p/s)", series)])


def exit_count(engine: Engine) -> Result:
    rows = []
    for name, kind, people in [("IMO 9", "Man", "men"), ("RiMEA 9", "Adult", "adults")]:
        four, two = (engine.run(f"exit-count/{doors}", kind=kind).last_out_s() for doors in ("four", "two"))
        criterion = f"1,000 {people} take about twice as long by two doors as by four (ours: 1.8 to 2.2 times)"
        rows.append(
            Row(name, criterion, f"{listed((two, four), 0)} s: {two / four:.2f} times", 1.8 <= two / four <= 2.2)
        )
    return Result(rows)
