"""One run of a scenario."""

from collections.abc import Iterable
from ipaddress import ip_address
from os import PathLike
from pathlib import Path
from typing import Literal, NoReturn, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._accounts import Objective, Scene
from ._arguments import Point, point, rows, seed_number, time_limit
from ._errors import refusal
from ._frame import POSE, Event, Frame
from ._level import Axes
from ._scenario import Scenario
from ._things import Actor, Thing, Value, thing_of, value_of


class Simulation:
    """One run. The same scenario, seed and inputs give the same run, on any number of `threads` (0: one a core).

    Every position that goes in or out is in `axes`, except in trajectories, which are kept `frame_rate` times a second.
    Events are the notable ones unless `keeps_all_events`, and pile up in `events` unless `keeps_history` is false.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: SupportsIndex = 1,
        *,
        threads: int = 1,
        frame_rate: int | None = None,
        keeps_all_events: bool = False,
        keeps_history: bool = True,
        axes: Axes | None = None,
        host_moves_bodies: bool = False,
        host_performs_actions: bool = False,
    ) -> None:
        if not isinstance(scenario, Scenario):
            raise TypeError(
                f"a simulation needs a Scenario, not {type(scenario).__name__}: load one with Scenario(folder)"
            )
        if not 0 <= threads < 2**16:
            raise ValueError(f"threads is from 0 to 65535, and this is {threads}")
        if frame_rate not in (None, 1, 2, 4, 5, 10, 20):
            raise ValueError(f"frame_rate is 1, 2, 4, 5, 10 or 20, and this is {frame_rate!r}")
        self.scenario, self.frame_rate = scenario, frame_rate
        self._core = _core.Run(
            scenario._core,
            seed_number(seed),
            threads,
            (axes or Axes())._core,
            (host_moves_bodies, host_performs_actions),
            (frame_rate and int(frame_rate), keeps_all_events, keeps_history),
        )
        self.step_s = self._core.step_s()

    def step(self) -> Frame:
        return self.advance(self.step_s)

    def advance(self, seconds: float) -> Frame:
        """Lets this much time pass. It stops early at the step that brings the outcome."""
        self._core.step(seconds)
        return self._frame()

    def run(self, until_s: float | None = None) -> Frame:
        """Goes on to the outcome, or to this time since the start (4 hours by default). Ctrl-C leaves it usable."""
        self._core.run(time_limit(until_s))
        return self._frame()

    def begin_step(self, seconds: float | None = None) -> None:
        """As `advance` or `step`, on a thread of its own. Any other call waits for it."""
        self._core.begin_step(self.step_s if seconds is None else seconds)

    def finish_step(self) -> Frame:
        return self._frame()

    def _frame(self) -> Frame:
        return Frame(self._core, self._core.take_frame())

    @property
    def time_s(self) -> float:
        """That of the last step."""
        return self._core.time_s()

    @property
    def seed(self) -> int:
        return self._core.seed()

    @property
    def outcome(self) -> Literal["success", "fail"] | None:
        """None until the main script ends."""
        return self._core.outcome()

    @property
    def state_hash(self) -> str:
        """As the command line prints it."""
        return f"{self._core.state_hash():016x}"

    @property
    def poses(self) -> NDArray[np.void]:
        """Those of the last frame."""
        return np.frombuffer(self._core.poses(), POSE)

    @property
    def events(self) -> list[Event]:
        """All so far."""
        return [Event(*row) for row in self._core.events()]

    @property
    def actors(self) -> list[Actor]:
        """In the order of the poses."""
        return [Actor(self._core, row[0]) for row in self._core.survey(None, True, [])]

    @property
    def things(self) -> list[Thing]:
        """All but the actors."""
        return [Thing(self._core, row[0]) for row in self._core.survey(None, False, [])]

    @property
    def choices(self) -> list[str]:
        """Those that scripts are waiting on."""
        return self._core.choices()

    @property
    def scenes(self) -> list[Scene]:
        return [Scene(*row) for row in self._core.scenes()]

    @property
    def situations(self) -> list[str]:
        """Those that hold, such as "fire in Room 4"."""
        return self._core.situations()

    @property
    def objectives(self) -> list[Objective]:
        return [Objective(*row) for row in self._core.objectives()]

    def find(self, name: str) -> Thing:
        """The first thing or actor with this name, in any letter case."""
        return thing_of(self._core, self._core.find(name))

    def actor(self, name: str) -> Actor:
        if not isinstance(found := self.find(name), Actor):
            raise refusal(f"{found} is not an actor", "ask for it with find()")
        return found

    def query(self, expression: str) -> Value | list[Thing]:
        """The value of a condition or any other expression, about the truth."""
        value = self._core.query(expression)
        return [thing_of(self._core, own) for own in value] if isinstance(value, list) else value_of(self._core, value)

    def lines(
        self,
        layer: Literal["walls", "mesh", "gates", "obstacles", "bodies", "routes", "sight"],
        actor: Actor | None = None,
    ) -> NDArray[np.float64]:
        """For debug drawing. The shape is (n, 2, 3)."""
        return np.frombuffer(self._core.lines(layer, actor), np.float64).reshape(-1, 2, 3)

    def order(self, whom: str | Thing | Iterable[str | Thing], text: str) -> None:
        """`whom` is a name, several, a kind, a role or "everyone"."""
        self._core.order(str(whom) if isinstance(whom, str | Thing) else ", ".join(map(str, whom)), text)

    def choose(self, label: str) -> None:
        """Takes one of the `choices`."""
        self._core.choose(label)

    def direct(self, line: str) -> None:
        """Carries out a line such as a scene has: "make the side door locked"."""
        self._core.direct(line)

    def reseed(self, seed: SupportsIndex) -> None:
        """All that is drawn at random from now on comes from this seed."""
        self._core.reseed(seed_number(seed))

    def add(self, kind: str, at: Point, name: str = "") -> Thing:
        """A prop or an actor, which is there at once."""
        return thing_of(self._core, self._core.add(kind, name, point(at)))

    def add_player(self, name: str, at: Point) -> Actor:
        """One whom the host moves, and whom actors see and queue with."""
        return Actor(self._core, self._core.add(None, name, point(at)))

    def move(self, numbers: ArrayLike, positions: ArrayLike) -> None:
        """Says where many bodies are, as in `move(poses["actor"], positions)`. It stops at one that is refused."""
        who, where = np.asarray(numbers), rows(positions, 3)
        if who.shape != (len(where),) or not np.array_equal(who, packed := who.astype(np.uint32)):
            raise ValueError(f"there must be a thing's number for each of the {len(where)} positions")
        self._core.place_all(packed.tobytes(), where.tobytes())

    def host_performs(self, action: str, is_so: bool = True) -> None:
        """Takes over one action, such as `close _`, or gives it back."""
        self._core.host_performs(action, is_so)

    def rebake(self, corner: Point, opposite: Point, triangles: ArrayLike) -> None:
        """Bakes a box of a 3D level again, from all the triangles that now touch it."""
        self._core.rebake((point(corner), point(opposite)), rows(triangles, 3, 3).tobytes())

    def snapshot(self) -> bytes:
        return self._core.snapshot()

    def restore(self, snapshot: bytes) -> None:
        """Goes on from a snapshot of any run of this scenario. Events and trajectories after its time are dropped."""
        self._core.restore(bytes(memoryview(snapshot)))

    def reload(self, scenario: Scenario) -> list[str]:
        """Goes on under other `.play` files or settings. Returns a sentence on each intention that starts again."""
        notes, self.scenario = self._core.reload(scenario._core), scenario
        return notes

    def write_trajectories(self, path: str | PathLike[str]) -> None:
        """In PedPy's format, as `callboard run --trajectories` does."""
        self._core.write_trajectories(Path(path).expanduser())

    def record(self, path: str | PathLike[str]) -> None:
        """Writes a recording from now until the run is closed, for `callboard serve`, `why` and `debrief`."""
        self._core.record(Path(path).expanduser())

    def attach_console(
        self, port: int = 0, *, listen: str = "127.0.0.1", recordings: str | PathLike[str] | None = None
    ) -> str:
        """Returns the trainer's link. She is answered while the run is stepped, for which `advance(0)` will do."""
        return self._core.attach_console(port, ip_address(listen), recordings)

    def close(self) -> None:
        """Finishes the recording, and ends the console. Nothing more can be asked of the run."""
        self._core.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Simulation cannot be pickled or copied: start another, and restore() its snapshot() there")

    def __repr__(self) -> str:
        return f"<Simulation of {self.scenario.name}>"
