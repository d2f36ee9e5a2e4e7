"""What actors and scripts say of themselves."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Belief:
    """Something that an actor takes to be so. It prints with where it came from."""

    text: str
    source: str
    """How it was got, such as `seen`, `heard`, `told` or `assumed`."""
    teller: str | None
    time_s: float
    """When it was last borne out."""
    _shown: str = field(repr=False)

    def __str__(self) -> str:
        return self._shown


@dataclass(frozen=True)
class Link:
    """One goal, choice or step of an explanation. It serves the last link before it that is less deep."""

    depth: int
    text: str
    place: str | None
    """Where it is written, as `file.play:line`."""
    beliefs: tuple[Belief, ...]


@dataclass(frozen=True, repr=False)
class Explanation:
    """An answer to "why?" or "why not?". It prints as one sentence, and then an outline."""

    summary: str
    links: tuple[Link, ...]
    _shown: str

    def __repr__(self) -> str:
        return self._shown


@dataclass(frozen=True)
class Objective:
    name: str
    standing: Literal["not begun", "open", "met", "missed"]
    met_at_s: float | None
    points: float


@dataclass(frozen=True)
class Scene:
    """One in which a script is waiting."""

    script: str
    name: str
    place: str
    since_s: float
    edges: list[str]
    """Those that could lead on, as they are written."""
    until_s: float | None
    """When one of them will, if no other has by then."""
