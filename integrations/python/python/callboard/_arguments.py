"""A caller's settings, points and seeds, checked and put as the engine takes them."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Setting: TypeAlias = str | float | bool
Settings: TypeAlias = Mapping[str, Setting]
Point: TypeAlias = Sequence[float] | NDArray[np.floating[Any]]
Vector: TypeAlias = tuple[float, float, float]

LONGEST_RUN_S = 4 * 3600.0


def figures(number: float) -> str:
    """The shortest that reads back the same, as the command line writes it."""
    return np.format_float_positional(number, trim="-")


def setting(value: Setting) -> str:
    """As it would be typed after `--set NAME=`."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, float | np.floating):
        return figures(value)
    if isinstance(value, str | int | np.integer):
        return str(value)
    raise TypeError(f"a setting is a str, a number or a bool, not {type(value).__name__}")


def pairs(settings: Settings | None) -> list[tuple[str, str]]:
    return [(name, setting(value)) for name, value in (settings or {}).items()]


def point(at: Point) -> Vector:
    if len(at) != 3:
        raise ValueError(f"a point has three coordinates, and this has {len(at)}")
    return float(at[0]), float(at[1]), float(at[2])


def rows(values: ArrayLike, *shape: int) -> NDArray[np.float64]:
    """Any number of them, each of this shape."""
    array = np.asarray(values, np.float64)
    if array.shape[1:] != shape and array.shape != (0,):
        raise ValueError(f"the array must have the shape (n, {', '.join(map(str, shape))}), and has {array.shape}")
    return array


def seed_number(seed: SupportsIndex) -> int:
    number = operator.index(seed)
    if not 0 <= number < 2**64:
        raise ValueError(f"a seed is from 0 to 2**64 - 1, and this is {number}")
    return number


def time_limit(until_s: float | None) -> float:
    if until_s is not None and not 0 <= until_s < float("inf"):
        raise ValueError(f"until_s is a number of seconds from 0, and this is {until_s}")
    return LONGEST_RUN_S if until_s is None else float(until_s)
