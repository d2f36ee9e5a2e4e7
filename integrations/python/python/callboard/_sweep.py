"""Many runs of one scenario, on a Dask cluster or on this machine's cores."""

from __future__ import annotations

import io
import itertools
import math
import os
import pickle
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex
from uuid import uuid4

from . import _core
from ._arguments import Setting, seed_number, setting, time_limit
from ._errors import needing
from ._runs import Runs, as_csv, locked
from ._scenario import Scenario
from ._trials import Key, Row, Trials, Variant, varied

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

_MOST_VARIANTS = 1000
_MOST_SEEDS = 1_000_000
# A lost worker takes its batches with it, and the last to end keep the others waiting.
_LARGEST_BATCH = 25
_BATCHES_A_THREAD = 4


def sweep(
    scenario: Scenario | str | os.PathLike[str],
    seeds: Iterable[SupportsIndex],
    vary: Mapping[str, Iterable[Setting]] | None = None,
    client: Client | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    until_s: float | None = None,
    batch_size: int | None = None,
) -> pd.DataFrame:
    """Runs each seed with each combination of the values in `vary`, and returns the rows of `callboard batch`.

    The runs are made on the cluster of a Dask `client`, `batch_size` to a task; with none, on this machine's cores.
    `output` is a folder for `runs.csv`, which grows as runs end. Those that it already has are not made again.
    """
    with needing("pandas"):
        import pandas as pd

    if batch_size is not None and batch_size < 1:
        raise ValueError(f"batch_size is at least 1, and this is {batch_size}")
    numbers, until_s = _seeds(seeds), time_limit(until_s)
    usual = scenario if isinstance(scenario, Scenario) else Scenario(scenario)
    compiled = [(settings, varied(usual, settings)) for settings in _combinations(vary or {})]
    variants = [Variant(settings, own.hash) for settings, own in compiled]
    path = None if output is None else Path(output).expanduser() / "runs.csv"
    keys = list(itertools.product(numbers, range(len(variants))))
    with locked(path):
        runs = Runs(path, variants, compiled[0][1]._core.objectives(), until_s)
        if due := [key for key in keys if key not in runs.rows]:
            trials = Trials(pickle.dumps(usual), variants, until_s, _core.RELEASE)
            if client is None:
                trials.compiled.update(enumerate(own for _, own in compiled))
                _on_threads(trials, due, runs.add)
            else:
                _on_cluster(client, trials, due, batch_size, runs.add)
            runs.rewrite()

    text = as_csv([runs.header(), *(runs.cells(key, runs.rows[key]) for key in keys)])
    types = dict.fromkeys(["state_hash", "note", "release", "scenario_hash"], "str")
    return pd.read_csv(io.StringIO(text), dtype=types, keep_default_na=False, na_values=[""])


def _seeds(seeds: Iterable[SupportsIndex]) -> list[int]:
    if isinstance(seeds, str) or not isinstance(seeds, Iterable):
        raise TypeError(f"seeds are a range or a list, such as range(1, 21), and this is {seeds!r}")
    numbers = [seed_number(own) for own in itertools.islice(seeds, _MOST_SEEDS + 1)]
    if len(numbers) > _MOST_SEEDS:
        raise ValueError(f"there are over {_MOST_SEEDS} seeds")
    return sorted(set(numbers))


def _combinations(vary: Mapping[str, Iterable[Setting]]) -> list[dict[str, str]]:
    columns: dict[str, list[str]] = {}
    for name, values in vary.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"the values of {name!r} are a list, such as [3, 4], and this is {values!r}")
        if name.lower() in map(str.lower, columns):
            raise ValueError(f"{name!r} is varied twice")
        column = columns[name] = [setting(own).strip() for own in values]
        if not column or "" in column or len(set(column)) < len(column):
            raise ValueError(f"{name!r} needs some values, each given once")
    if math.prod(map(len, columns.values())) > _MOST_VARIANTS:
        raise ValueError(f"there are over {_MOST_VARIANTS} variants: vary fewer settings")
    return [dict(zip(columns, values, strict=True)) for values in itertools.product(*columns.values())]


def _on_threads(trials: Trials, due: list[Key], keep: Callable[[dict[Key, Row]], None]) -> None:
    threads, waiting = os.cpu_count() or 1, iter(due)
    busy: set[Future[dict[Key, Row]]] = set()
    with ThreadPoolExecutor(threads) as pool:
        try:
            while busy := busy | {
                pool.submit(trials.play, [key]) for key in itertools.islice(waiting, 2 * threads - len(busy))
            }:
                # On Windows, only a wait with an end hears Ctrl-C.
                done, busy = wait(busy, timeout=0.5, return_when=FIRST_COMPLETED)
                for future in done:
                    keep(future.result())
        finally:
            trials.stop.set()


def _on_cluster(
    client: Client, trials: Trials, due: list[Key], batch_size: int | None, keep: Callable[[dict[Key, Row]], None]
) -> None:
    with needing("dask"):
        from distributed import as_completed

    threads = max(1, sum(client.nthreads().values()))
    size = batch_size or min(math.ceil(len(due) / (_BATCHES_A_THREAD * threads)), _LARGEST_BATCH)
    batches = [tuple(due[start : start + size]) for start in range(0, len(due), size)]
    # Scattered data is lost with its workers. A task is kept by the scheduler, which can always do it again.
    sent = client.submit(pickle.loads, pickle.dumps(trials), key=f"callboard-scenario-{uuid4().hex}")
    futures = client.map(_play, batches, trials=sent, key="callboard-runs", pure=False)
    failure = None
    try:
        for future in as_completed(futures):
            try:
                rows = future.result()
            except Exception as error:
                # The other batches are still worth having.
                failure = failure or error
            else:
                keep(rows)
            future.release()
    finally:
        client.cancel([sent, *futures])
    if failure is not None:
        raise failure


def _play(keys: tuple[Key, ...], trials: Trials) -> dict[Key, Row]:
    return trials.play(keys)
