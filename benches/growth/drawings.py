"""A floor of offices as an architect would draw it: wall lines, door lines and a label in each room."""

from collections.abc import Iterator
from dataclasses import dataclass

from .plans import CORRIDOR_M, ROOM_M, WING_M, Point, wings_of


@dataclass(frozen=True)
class Stroke:
    layer: str
    start: Point
    end: Point


@dataclass(frozen=True)
class Label:
    at: Point
    words: str


def marks(rooms: int) -> Iterator[Stroke | Label]:
    wings, along = wings_of(rooms)
    east, top = CORRIDOR_M + along * ROOM_M, wings * WING_M
    yield Stroke("Walls", (0, 0), (east, 0))
    yield Stroke("Walls", (east, 0), (east, top))
    yield Stroke("Walls", (east, top), (0, top))
    yield Stroke("Walls", (0, top), (0, 6))
    yield Stroke("Exits", (0, 6), (0, 4))
    yield Stroke("Walls", (0, 4), (0, 0))
    for wing in range(wings):
        south = wing * WING_M + ROOM_M
        north = south + CORRIDOR_M
        if wing:
            yield Stroke("Walls", (CORRIDOR_M, south - ROOM_M), (east, south - ROOM_M))
        for place in range(along):
            x = CORRIDOR_M + place * ROOM_M
            for side, y, wall in (("S", south - ROOM_M, south), ("N", north, north)):
                yield Stroke("Walls", (x, y), (x, y + ROOM_M))
                yield Stroke("Walls", (x, wall), (x + 1, wall))
                yield Stroke("Doors", (x + 1, wall), (x + 2, wall))
                yield Stroke("Walls", (x + 2, wall), (x + ROOM_M, wall))
                yield Label((x + 2, y + 2), f"Office {wing}{side}{place}")


def dxf(rooms: int) -> str:
    pairs: list[tuple[int, object]] = [(0, "SECTION"), (2, "ENTITIES")]
    for mark in marks(rooms):
        if isinstance(mark, Stroke):
            pairs += [(0, "LINE"), (8, mark.layer), *zip((10, 20, 11, 21), (*mark.start, *mark.end), strict=True)]
        else:
            pairs += [(0, "TEXT"), (8, "Names"), (10, mark.at[0]), (20, mark.at[1]), (40, 0.3), (1, mark.words)]
    pairs += [(0, "ENDSEC"), (0, "EOF")]
    return "".join(f"{code}\n{value}\n" for code, value in pairs)
