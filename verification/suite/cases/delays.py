"""People set off when their own delays end."""

import math

import numpy as np
import pandas as pd
from scipy import stats

from verification.suite.engine import Engine, Run
from verification.suite.measures.motion import with_speeds
from verification.suite.results import Panel, Result, Row, Series

TOLERANCE_S = 0.5
SEEDS = 30


def starts_s(run: Run) -> "pd.Series[float]":
    """When each person last stood still. The first movement would not do: those who wait step aside for others."""
    steps = with_speeds(run.trails)
    return steps[steps.speed < 0.02].groupby("id").t.max()


def delays_s(run: Run) -> "pd.Series[float]":
    """When each person's mind turned to leaving."""
    ids = {actor["name"]: i for i, actor in enumerate(run.actors, 1)}
    started = [event for event in run.events if event["type"] == "goal_started" and "leave" in event["text"]]
    return pd.Series({ids[event["actor"]]: event["t"] for event in started}, dtype=float).sort_index()


def lags_s(run: Run) -> list[float]:
    """How long after their delay each person was under way, at 0.1 m/s."""
    steps = with_speeds(run.trails)
    moving = steps[steps.speed >= 0.1]
    return [moving.t[(moving.id == i) & (moving.t > delay)].min() - delay for i, delay in delays_s(run).items()]


def response_time(engine: Engine) -> Result:
    error = float(np.max(np.abs(starts_s(engine.run("response-time/given")).to_numpy() - np.arange(10, 101, 10))))
    criterion = f"Ten people with delays of 10, 20, ... 100 s each start on time (ours: within {TOLERANCE_S} s)"
    rows = [Row("IMO 5", criterion, f"At most {error:.1f} s off", error <= TOLERANCE_S)]

    sigma = math.sqrt(math.log(1 + (30 / 60) ** 2))
    distributions = [
        ("Uniform", "between 10 and 100", stats.uniform(10, 90).cdf, 10, 100),
        ("Normal", "around 55 give or take 20", stats.truncnorm(-2, 2, 55, 20).cdf, 15, 95),
        (
            "Log-normal",
            "typically 60 give or take 30",
            stats.lognorm(sigma, scale=60 * math.exp(-(sigma**2) / 2)).cdf,
            0,
            math.inf,
        ),
    ]
    figures, met, series = [], [], []
    grid = np.linspace(0, 150, 51)
    for label, delay, cdf, least, most in distributions:
        runs = list(engine.runs("response-time/drawn", SEEDS, delay=delay))
        starts = np.concatenate([starts_s(run) for run in runs])
        lag = float(np.max([lags_s(run) for run in runs]))
        p = float(stats.kstest(starts, cdf).pvalue)
        in_range = least - TOLERANCE_S <= starts.min() and starts.max() <= most + TOLERANCE_S
        figures.append(f"{label}: {starts.min():.0f} to {starts.max():.0f} s, at most {lag:.1f} s late, p = {p:.2f}")
        met.append(bool(in_range and lag <= TOLERANCE_S and p > 0.01))
        series.append(Series(label, grid.tolist(), [float(np.mean(starts <= t)) for t in grid], "line"))
        series.append(Series("As set", grid.tolist(), cdf(grid).tolist(), "reference"))
    ours = f"(ours: within {TOLERANCE_S} s, and Kolmogorov-Smirnov p > 0.01 over {SEEDS} seeds)"
    rows.append(Row("RiMEA 5", f"Ten people start at delays drawn evenly from 10 to 100 s {ours}", figures[0], met[0]))
    rows.append(
        Row("NIST 1.1", f"Starts are on time and in range for each distribution {ours}", ". ".join(figures), all(met))
    )
    return Result(rows, [Panel("Starting times", "Time (s)", "Share who have started", series)])
