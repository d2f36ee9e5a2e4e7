"""What a host is given for each stretch of time."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ._arguments import Vector
from ._things import Actor, Thing, Value, thing_of, value_of

if TYPE_CHECKING:
    from ._core import Run, _Frame

# As src/frame.rs packs it.
POSE = np.dtype(
    [
        ("position", "f8", 3),
        *((name, "f4", 3) for name in ("velocity", "facing", "gaze")),
        ("actor", "u4"),
        *((name, "u1") for name in ("gait", "face", "posture", "status")),
        *((f"is_{name}", "?") for name in ("present", "placed", "host_moved", "seated", "pushing", "pushed")),
    ],
    align=True,
)


@dataclass(frozen=True)
class Event:
    """One thing that happened. Its actor and its target are names."""

    time_s: float
    kind: str
    actor: str | None
    target: str | None
    text: str
    words: str | None
    """Of a `said` event."""
    is_notable: bool

    def __str__(self) -> str:
        return f"{self.time_s // 60:02.0f}:{int(self.time_s % 60):02} {self.text}"


@dataclass(frozen=True)
class Start:
    """An actor begins an action. Unless it needs an answer, the stage performs it, and the host only animates it."""

    ticket: int
    actor: Actor
    action: str
    """Its phrase, with `_` for each of `args`: `close _`."""
    args: tuple[Value, ...]
    duration_s: float
    needs_answer: bool
    _run: Run = field(repr=False, compare=False)

    def done(self) -> None:
        """Its effects follow, if its needs are still met."""
        self._run.answer(self.ticket, None)

    def fail(self, reason: str) -> None:
        self._run.answer(self.ticket, reason)


@dataclass(frozen=True)
class Cancel:
    """An action is to stop, and needs no answer. This comes before the start of whatever replaces it."""

    ticket: int


@dataclass(frozen=True)
class Added:
    thing: Thing


@dataclass(frozen=True)
class Moved:
    """Of a thing that is no actor. With no position, it is off the stage."""

    thing: Thing
    position: Vector | None


@dataclass(frozen=True)
class QualityChanged:
    thing: Thing
    quality: str
    value: Value


class Frame:
    """All that came of one call of `step`, `advance` or `run`. It keeps its values as the run goes on."""

    time_s: float
    is_reset: bool
    """Time has jumped. Drop all tickets and all that was made for things: this frame has everything afresh."""
    is_live: bool
    """False while the trainer reviews the past."""
    poses: NDArray[np.void]
    """A row for each actor, interpolated to `time_s`."""

    def __init__(self, run: Run, frame: _Frame) -> None:
        self._run = run
        self.time_s, self.is_reset, self.is_live, poses, self._events, self._requests, self._changes = frame
        self.poses = np.frombuffer(poses, POSE)

    @cached_property
    def events(self) -> list[Event]:
        return [Event(*row) for row in self._events]

    @cached_property
    def requests(self) -> list[Start | Cancel]:
        run, requests = self._run, list[Start | Cancel]()
        for ticket, start in self._requests:
            if start is None:
                requests.append(Cancel(ticket))
            else:
                actor, action, args, duration_s, needs_answer = start
                values = tuple(value_of(run, own) for own in args)
                requests.append(Start(ticket, Actor(run, actor), action, values, duration_s, needs_answer, run))
        return requests

    @cached_property
    def changes(self) -> list[Added | Moved | QualityChanged]:
        run, (added, moved, changed) = self._run, self._changes
        return [
            *(Added(thing_of(run, card)) for card in added),
            *(Moved(thing_of(run, card), at) for card, at in moved),
            *(QualityChanged(thing_of(run, card), name, value_of(run, own)) for card, name, own in changed),
        ]

    def __repr__(self) -> str:
        return f"<Frame at {self.time_s:g} s: {len(self._events)} events, {len(self._requests)} requests>"
