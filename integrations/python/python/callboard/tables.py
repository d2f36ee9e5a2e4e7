"""A run as pandas data frames, with the columns that the command line's JSON has."""

from ._errors import needing
from ._simulation import Simulation

with needing("pandas"):
    import numpy as np
    import pandas as pd

__all__ = ["actors", "events", "objectives", "things", "trajectories"]

# As src/trajectories.rs packs it.
_SAMPLE = np.dtype([("id", "u4"), ("frame", "u4"), ("x", "f8"), ("y", "f8"), ("z", "f8")])
_WHEREABOUTS = {"name": "str", "kind": "str", "x": "float64", "y": "float64", "z": "float64", "level": "int64"}


def actors(run: Simulation, *qualities: str) -> pd.DataFrame:
    """A row for each as it is now, with a column for each of `qualities`. The index is its `id` in the trajectories."""
    table = _survey(run, True, qualities)
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="id"))


def things(run: Simulation, *qualities: str) -> pd.DataFrame:
    """The same of all but the actors."""
    return _survey(run, False, qualities)


def events(run: Simulation) -> pd.DataFrame:
    """All so far."""
    columns = ["t", "type", "actor", "target", "text", "words", "is_notable"]
    return pd.DataFrame(run._core.events(), columns=columns).astype({"t": float, "is_notable": bool})


def objectives(run: Simulation) -> pd.DataFrame:
    return pd.DataFrame(run._core.objectives(), columns=["name", "standing", "at", "points"]).astype({"at": float})


def trajectories(run: Simulation) -> pd.DataFrame:
    """In the plan's metres, for `pedpy.TrajectoryData(data=..., frame_rate=run.frame_rate)`."""
    return pd.DataFrame(np.frombuffer(run._core.trajectories(), _SAMPLE)).astype({"id": "int64", "frame": "int64"})


def _survey(run: Simulation, of_actors: bool, qualities: tuple[str, ...]) -> pd.DataFrame:
    surveys = run._core.survey(None, of_actors, qualities)
    rows = [(card[1], card[2], *(at or [None] * 3), level, *(lot or ())[:3]) for card, at, level, lot, _ in surveys]
    types = _WHEREABOUTS | ({"status": "str", "safe_at": "float64", "reason": "object"} if of_actors else {})
    table = pd.DataFrame(rows, columns=list(types)).astype(types)
    for index, quality in enumerate(qualities):
        values = (survey[4][index] for survey in surveys)
        table[quality] = pd.Series([own[1] if isinstance(own, tuple) else own for own in values])
    return table
