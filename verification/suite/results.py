"""What a case hands back: rows of a table, and plots as data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Row:
    # "IMO 4", or for a target of our own, what it is about.
    name: str
    criterion: str
    figure: str
    # None where there is no criterion to meet.
    met: bool | None


@dataclass(frozen=True)
class Series:
    label: str
    x: Sequence[float]
    y: Sequence[float]
    style: Literal["line", "dots", "joined dots", "reference", "reference dots"] = "joined dots"


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    to_scale: bool = False


@dataclass(frozen=True)
class Result:
    rows: Sequence[Row]
    panels: Sequence[Panel] = field(default_factory=tuple)


def listed(values: Iterable[float], decimals: int = 2) -> str:
    return ", ".join(f"{value:.{decimals}f}" for value in values)
