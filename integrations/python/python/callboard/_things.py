"""The things and actors of a run. Each is a handle, which reads the run as it is now."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias

from ._accounts import Belief, Explanation, Link
from ._arguments import Point, Vector, point

if TYPE_CHECKING:
    from ._core import Run, _Card, _Lot, _Value


class Thing:
    """A place, a gate, a prop, a hazard or an actor. `thing["locked"]` reads a quality, and sets it.

    What is changed takes effect at the start of the next step.
    """

    __slots__ = ("_run", "kind", "name", "number")
    __iter__ = None

    def __init__(self, run: Run, card: _Card) -> None:
        self._run = run
        self.number, self.name, self.kind, _ = card

    @property
    def position(self) -> Vector | None:
        """At the last step, in the run's axes. None if it is nowhere in particular."""
        return self._run.survey(self, False, [])[0][1]

    @property
    def level(self) -> int:
        return self._run.survey(self, False, [])[0][2]

    @property
    def qualities(self) -> dict[str, Value]:
        return {name: value_of(self._run, own) for name, own in self._run.qualities(self)}

    def __getitem__(self, quality: str) -> Value:
        return value_of(self._run, self._run.quality(self, quality))

    def __setitem__(self, quality: str, value: Value) -> None:
        self._run.set(self, quality, value)

    def move(self, to: Point) -> None:
        """Sets it down on the nearest floor."""
        self._run.place(self, point(to))

    def remove(self) -> None:
        """A prop is off the stage until it is next moved. An actor is gone for good."""
        self._run.remove(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and (self.number, self.name) == (other.number, other.name)

    def __hash__(self) -> int:
        return hash((self.number, self.name))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


Value: TypeAlias = bool | float | str | Thing | None


class Actor(Thing):
    """A thing with a body and a mind."""

    __slots__ = ()

    @property
    def status(self) -> str:
        """One of `callboard.STATUSES`."""
        return self._lot()[0]

    @property
    def safe_at_s(self) -> float | None:
        return self._lot()[1]

    @property
    def reason(self) -> str | None:
        """Why it is stranded, if it is."""
        return self._lot()[2]

    @property
    def is_present(self) -> bool:
        """False until its entrance, and once it has passed an exit and walked on."""
        return self._lot()[3]

    @property
    def performing(self) -> list[str]:
        """What anyone who sees it can tell that it is doing, such as "evacuating Mr Rossi"."""
        return self._run.performing(self)

    @property
    def beliefs(self) -> list[Belief]:
        """All that it believes of other things, beyond what it knew beforehand."""
        return [Belief(*row) for row in self._run.beliefs(self)]

    @property
    def goals(self) -> list[str]:
        """Those that a player is offered, as `pursue` takes them."""
        return [goal for goal, _ in self._run.part(self)[1]]

    def why(self) -> Explanation:
        """Why it is doing what it is."""
        return self._explain(None)

    def why_not(self, deed: str) -> Explanation:
        """Why it is not doing something, such as "evacuate Mr Rossi"."""
        return self._explain(deed)

    def play(self, is_played: bool = True) -> None:
        """Decides for it from now on. It still perceives, finds its way and queues, but has no will of its own."""
        self._run.play(self, is_played)

    def pursue(self, goal: str, *args: Value) -> None:
        """Chooses for an actor that is played, as in `pursue("evacuate _", "Mr Rossi")`."""
        self._run.pursue(self, goal, args)

    def cast(self, casting: str) -> None:
        """Has it act as the model or the role of this name, or as "usual" again."""
        self._run.cast(self, casting)

    def host_moves(self, is_so: bool = True) -> None:
        """Takes control of its body, or gives it back."""
        self._run.host_moves(self, is_so)

    def perceive(self, sense: Literal["sight", "hearing"], things: Iterable[Thing]) -> None:
        """Until this is next called, the sense has these things, beside any that it finds for itself."""
        self._run.perceive(self, sense, list(things))

    def _lot(self) -> _Lot:
        lot = self._run.survey(self, True, [])[0][3]
        assert lot is not None
        return lot

    def _explain(self, deed: str | None) -> Explanation:
        summary, rows, shown = self._run.why(self, deed)
        links = (Link(*row[:3], tuple(Belief(*own) for own in row[3])) for row in rows)
        return Explanation(summary, tuple(links), shown)


def thing_of(run: Run, card: _Card) -> Thing:
    return (Actor if card[3] else Thing)(run, card)


def value_of(run: Run, value: _Value) -> Value:
    return thing_of(run, value) if isinstance(value, tuple) else value
