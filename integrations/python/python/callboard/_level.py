"""A host's own axes, and a level that it brings in place of a plan."""

from typing import Literal

from numpy.typing import ArrayLike

from . import _core
from ._arguments import Point, Settings, Vector, pairs, point, rows


class Axes:
    """The axes, units and winding of an engine. `origin` is the plan's point at the engine's zero."""

    def __init__(
        self,
        like: Literal["plan", "unity", "godot", "bevy", "unreal"] = "plan",
        *,
        units_per_m: float | None = None,
        origin: Point = (0, 0, 0),
    ) -> None:
        self._core = _core.Axes(like, units_per_m, point(origin))

    def to_host(self, at: Point) -> Vector:
        return self._core.to_host(point(at))

    def to_plan(self, at: Point) -> Vector:
        return self._core.to_plan(point(at))


class Level:
    """Takes the place of a scenario's plan; and of its cast, if it has any actors. Faults are reported on loading.

    Its triangles are solid and are baked, unless they are an engine's own navigation mesh.
    """

    def __init__(self, axes: Axes | None = None, *, is_navigation_mesh: bool = False) -> None:
        self._core = _core.Level((axes or Axes())._core, is_navigation_mesh)

    def set_walker(self, step_m: float, slope_deg: float) -> None:
        """The highest step and the steepest slope that count as floor."""
        self._core.walker(step_m, slope_deg)

    def add_triangles(self, triangles: ArrayLike) -> None:
        """Their shape is (n, 3, 3), as that of `vertices[faces]` is."""
        self._core.triangles(rows(triangles, 3, 3).tobytes())

    def add_feature(self, kind: str, name: str, points: ArrayLike, qualities: Settings | None = None) -> None:
        """One point is a prop; two are a Door, Exit or Link; more are the outline of a Room, Zone or Refuge."""
        self._core.feature(kind, name, [point(own) for own in rows(points, 3)], pairs(qualities))

    def add_actor(self, kind: str, name: str, at: Point, columns: Settings | None = None) -> None:
        """`columns` are those of a cast, such as `role` and `speed`."""
        self._core.actor(kind, name, point(at), pairs(columns))
