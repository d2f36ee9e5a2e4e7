"""Does each job at a usual size and at ten times that, on one thread, and prints what each costs."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

from . import endless, hours, jobs, tables
from .program import Cost, JobError, Program

T = TypeVar("T")
FACTOR = 10
USUAL_S = 48 * 60


def afresh(path: Path, work: Callable[[Program], T]) -> T:
    with TemporaryDirectory(prefix="callboard-growth-") as folder:
        return work(Program(path, Path(folder)))


def steadied(path: Path, work: Callable[[Program], Cost]) -> Cost:
    """A short job is the divisor of a ratio, and the noisier part of it."""
    costs = [afresh(path, work) for _ in range(5)]
    return Cost(median(cost.cpu_s for cost in costs), median(cost.peak_mb for cost in costs))


def size_rows(path: Path, start: Cost, job: jobs.Job) -> Iterable[str]:
    usual = steadied(path, lambda program: job.do(program, job.usual))
    large = afresh(path, lambda program: job.do(program, FACTOR * job.usual))
    return [tables.sizes(job.title, (job.usual, FACTOR * job.usual), usual, large, start)]


def hour_rows(path: Path, start: Cost, scenario: endless.Endless) -> Iterable[str]:
    short, long = (afresh(path, partial(hours.measure, scenario, seconds=s)) for s in (USUAL_S, FACTOR * USUAL_S))
    return tables.hours(scenario.title, short, long, start)


def print_table(head: str, parts: dict[str, Callable[[], Iterable[str]]]) -> list[str]:
    """Gives the faults, so that one job that fails does not cost the figures of the others."""
    faults = []
    if parts:
        print(f"\n{head}")
    for name, rows in parts.items():
        try:
            print(*rows(), sep="\n", flush=True)
        except JobError as error:
            faults.append(f"{name}: {error}")
    return faults


def main() -> None:
    names = [job.name for job in jobs.ALL] + [scenario.name for scenario in endless.ALL]
    parser = argparse.ArgumentParser(prog="growth", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="JOB", help=f"do only these, of: {', '.join(names)}")
    chosen = parser.parse_args().names or names
    for name in chosen:
        if name not in names:
            parser.error(f'there is no job "{name}". There are: {", ".join(names)}')
    path = Path(os.environ.get("CALLBOARD", "target/release/callboard")).resolve()
    if not path.is_file():
        parser.error(f"there is no {path}; run `cargo build --release`, or set CALLBOARD")

    try:
        start = steadied(path, jobs.start_up)
    except JobError as error:
        sys.exit(f"starting up: {error}")
    print(f"Starting up takes {start.cpu_s:.3f} s and {start.peak_mb:.0f} MB, which the ratios leave out.")
    print(f"A ratio over {tables.TOO_FAST} is bold, and there is none where the usual job costs next to nothing more.")
    faults = print_table(
        tables.SIZES_HEAD, {job.name: partial(size_rows, path, start, job) for job in jobs.ALL if job.name in chosen}
    )
    faults += print_table(
        tables.HOURS_HEAD, {one.name: partial(hour_rows, path, start, one) for one in endless.ALL if one.name in chosen}
    )
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
