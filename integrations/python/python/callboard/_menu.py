"""The things that a policy observes and the goals that it chooses from, each with a number that holds for good."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ._arguments import setting
from ._errors import refusal
from ._simulation import Simulation
from ._things import Actor, Thing, Value

if TYPE_CHECKING:
    from ._core import _Slot

_MOST_ACTIONS = 100_000


class Menu:
    """A row for each thing that a run starts with, and `spare` more. An action for each filling of a goal's slots."""

    def __init__(
        self, run: Simulation, actors: list[Actor], wanted: Collection[str] | None, spare: int, until_s: float
    ) -> None:
        self._lineages = run.scenario._lineages
        first = sorted(run.things + run.actors, key=lambda own: own.number)
        self.first_count = len(first)
        self.rows = [own.name for own in first] + [f"new thing {index + 1}" for index in range(spare)]

        offered = _goals(run, actors, until_s)
        self._slots = {goal: slots for goal, slots in offered.items() if all(kind or values for kind, values in slots)}
        for goal in wanted or ():
            if goal not in self._slots:
                raise refusal(f'the agents cannot be given "{goal}"', f"choose from: {', '.join(self._slots)}")
        fillings = {
            goal: [self._fillings(slot, first) for slot in slots]
            for goal, slots in self._slots.items()
            if wanted is None or goal in wanted
        }
        if sum(math.prod(map(len, own)) for own in fillings.values()) > _MOST_ACTIONS:
            raise refusal(f"there would be over {_MOST_ACTIONS} actions", "name a few goals, with goals=[...]")
        # For each goal, a row for each of its actions and a column for each slot.
        self._blocks = {goal: np.array(list(itertools.product(*own)), np.intp) for goal, own in fillings.items()}
        self._actions = [(goal, places) for goal, block in self._blocks.items() for places in block.tolist()]
        self.labels = ["carry on", *itertools.starmap(self._label, self._actions)]

    def _fillings(self, slot: _Slot, first: list[Thing]) -> Sequence[int]:
        """Rows for a slot that takes things, and otherwise indices of its values."""
        kind, values = slot
        if kind is None:
            return range(len(values))
        fitting = [row for row, thing in enumerate(first) if kind in self._lineages[thing.kind]]
        return [*fitting, *range(len(first), len(self.rows))]

    def _label(self, goal: str, places: list[int]) -> str:
        words = (
            self.rows[at] if kind else values[at] for (kind, values), at in zip(self._slots[goal], places, strict=True)
        )
        return " ".join(setting(next(words)) if word == "_" else word for word in goal.split(" "))

    def mask(self, goals: Collection[str], known: dict[int, Thing]) -> NDArray[np.int8]:
        """The actions that are among `goals`, and name nothing that is not `known`, which is by row."""
        parts = [np.ones(1, np.bool_)]
        for goal, block in self._blocks.items():
            is_open = np.full(len(block), goal in goals)
            for column, (kind, _) in enumerate(self._slots[goal]):
                if kind is not None and len(block):
                    fitting = [row for row, thing in known.items() if kind in self._lineages[thing.kind]]
                    is_open &= np.isin(block[:, column], fitting)
            parts.append(is_open)
        return np.concatenate(parts).astype(np.int8)

    def pursuit(self, action: int, known: dict[int, Thing]) -> tuple[str, list[Value]]:
        goal, places = self._actions[action - 1]
        slots = zip(self._slots[goal], places, strict=True)
        return goal, [known[at] if kind else values[at] for (kind, values), at in slots]


def _goals(run: Simulation, actors: list[Actor], until_s: float) -> dict[str, list[_Slot]]:
    """An actor has its goals once it has entered and thought, so this steps the run until all have."""
    goals: dict[str, list[_Slot]] = {}
    for actor in actors:
        actor.play()
    while actors and run.outcome is None and run.time_s <= until_s:
        entered = [own for own in actors if own.is_present]
        run.advance(run.step_s if entered else 1)
        goals.update(goal for own in entered for goal in run._core.part(own)[1])
        actors = [own for own in actors if own not in entered]
    return goals
