"""The runs of a sweep, as whichever process makes them sees it."""

import pickle
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _core
from ._errors import Error, refusal
from ._scenario import Scenario

# A seed, and the index of a variant.
Key: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Variant:
    """One value for each setting that is varied."""

    settings: dict[str, str]
    scenario_hash: str


@dataclass(frozen=True)
class Row:
    outcome: str
    seconds: float | None = None
    safe: float | None = None
    state_hash: str = ""
    met_s: tuple[float | None, ...] = ()
    """When each objective was met."""
    note: str = ""
    """Why it is no success."""


class Trials:
    """All that a worker needs. It is light to pass on, and compiles each variant once in each process."""

    def __init__(self, pickled: bytes, variants: Sequence[Variant], until_s: float, release: str) -> None:
        self._brief = pickled, variants, until_s, release
        self._usual: Scenario | None = None
        self._lock = threading.Lock()
        self.compiled: dict[int, Scenario] = {}
        self.stop = threading.Event()

    def __reduce__(self) -> tuple[type["Trials"], tuple[Any, ...]]:
        return Trials, self._brief

    def play(self, keys: Iterable[Key]) -> dict[Key, Row]:
        return {key: row for key in keys if (row := self._row(*key)) is not None}

    def _scenario(self, index: int) -> Scenario:
        pickled, variants, _, release = self._brief
        with self._lock:
            if index not in self.compiled:
                self._usual = self._usual or pickle.loads(pickled)
                scenario = varied(self._usual, variants[index].settings)
                if (scenario.hash, _core.RELEASE) != (variants[index].scenario_hash, release):
                    raise refusal(
                        f"a worker has another build of callboard ({_core.RELEASE}) than the client has ({release})",
                        "install the same wheel on every machine",
                    )
                self.compiled[index] = scenario
            return self.compiled[index]

    def _row(self, seed: int, variant: int) -> Row | None:
        """A run that cannot start, or that breaks, is a row like any other."""
        scenario = self._scenario(variant)
        try:
            ending = _core.trial(scenario._core, seed, self._brief[2], self.stop.is_set)
        except Error as error:
            return Row("error", note=next(own.message for own in error.problems if own.is_error))
        if ending is None:
            return None
        outcome, seconds, state_hash, statuses, met_s = ending
        counts = Counter(statuses)
        left = (f"{counts[status]} {status}" for status in ("inside", "stranded", "incapacitated") if counts[status])
        note = "" if outcome == "success" else ", ".join(left)
        return Row(outcome or "time", seconds, counts["safe"], f"{state_hash:016x}", tuple(met_s), note)


def varied(scenario: Scenario, settings: dict[str, str]) -> Scenario:
    return scenario.with_settings(settings) if settings else scenario
