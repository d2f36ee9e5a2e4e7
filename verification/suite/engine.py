"""Runs a scenario through the `callboard` command, and reads what it wrote."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from verification.suite.plan import Plan

SCENARIOS = Path(__file__).resolve().parents[1]
FRAME_RATE = 10


class RunError(Exception):
    """A run was refused, or did not give what a case measures."""


@dataclass(frozen=True)
class Run:
    label: str
    plan: Plan
    actors: list[dict[str, Any]]
    events: list[dict[str, Any]]
    trajectory_file: bytes

    @cached_property
    def trails(self) -> pd.DataFrame:
        """A row for each person and frame, in that order, with the time as `t`."""
        rows = pd.read_csv(BytesIO(self.trajectory_file), sep=" ", comment="#", names=["id", "frame", "x", "y", "z"])
        return rows.assign(t=rows.frame / FRAME_RATE).sort_values(["id", "frame"], ignore_index=True)

    def ids(self, name: str) -> list[int]:
        """The trajectory ids of those whose names begin with `name`."""
        return [i for i, actor in enumerate(self.actors, 1) if actor["name"].startswith(name)]

    def trails_of(self, name: str) -> pd.DataFrame:
        return self.trails[self.trails.id.isin(self.ids(name))]

    def exit_times(self, name: str = "") -> list[float]:
        """When each of those named became safe. It is an error if any did not."""
        times = [self.actors[i - 1]["safe_at"] for i in self.ids(name)]
        if None in times:
            raise RunError(f"{self.label}: {times.count(None)} did not get out")
        return times

    def last_out_s(self, name: str = "") -> float:
        return max(self.exit_times(name))


@dataclass(frozen=True)
class Engine:
    binary: Path

    def run(self, scenario: str, seed: int = 1, until: float = 1200, **settings: object) -> Run:
        options = ["--seed", str(seed), "--until", str(until)]
        for name, value in settings.items():
            options += ["--set", f"{name}={value}"]
        label = " ".join([scenario, *options])
        with TemporaryDirectory() as folder:
            events, trails = Path(folder, "events.jsonl"), Path(folder, "trails.txt")
            outputs = ["--threads", "1", "--json", "--events", str(events), "--trajectories", str(trails)]
            command = [str(self.binary), "run", str(SCENARIOS / scenario), *options, *outputs]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            # After a warning, such as of a column passed over, what ran is not the case as written.
            if done.returncode not in (0, 1) or "warning:" in done.stderr:
                raise RunError(f"{label}: {done.stderr.strip()}")
            return Run(
                label,
                Plan(SCENARIOS / scenario / "plan.geojson"),
                json.loads(done.stdout)["actors"],
                [json.loads(line) for line in events.read_text(encoding="utf-8").splitlines()],
                trails.read_bytes(),
            )

    def runs(self, scenario: str, seeds: int, until: float = 1200, **settings: object) -> Iterator[Run]:
        return (self.run(scenario, seed, until, **settings) for seed in range(1, seeds + 1))
