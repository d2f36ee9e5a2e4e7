"""GeoJSON plans of any size. Each has a room called Lobby, and an exit."""

import json
import math
from collections.abc import Sequence

Point = tuple[float, float]
Feature = dict[str, object]

ROOM_M = 4
CORRIDOR_M = 2
WING_M = 2 * ROOM_M + CORRIDOR_M


def text(features: list[Feature]) -> str:
    return json.dumps({"type": "FeatureCollection", "features": features})


def feature(kind: str, shape: str, coordinates: object, **properties: object) -> Feature:
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"class": kind, **properties}, "geometry": geometry}


def polygon(kind: str, ring: Sequence[Point], **properties: object) -> Feature:
    return feature(kind, "Polygon", [[*ring, ring[0]]], **properties)


def box(kind: str, x: float, y: float, width: float, depth: float, **properties: object) -> Feature:
    return polygon(kind, [(x, y), (x + width, y), (x + width, y + depth), (x, y + depth)], **properties)


def line(kind: str, start: Point, end: Point, **properties: object) -> Feature:
    return feature(kind, "LineString", [start, end], **properties)


def lobby() -> list[Feature]:
    """It lies to the left of the origin, and opens on whatever is to the right."""
    return [
        box("Room", -10, 0, 10, 10, name="Lobby"),
        line("Opening", (0, 4), (0, 6)),
        line("Exit", (-10, 4), (-10, 6), name="the way out"),
    ]


def wings_of(rooms: int) -> tuple[int, int]:
    """How many corridors, and rooms along each side of one, make the squarest floor of just so many rooms."""
    pairs = rooms // 2
    best = math.sqrt(pairs * ROOM_M / WING_M)
    wings = min((n for n in range(1, pairs + 1) if pairs % n == 0), key=lambda n: abs(n - best))
    return wings, pairs // wings


def floor(rooms: int, level: int) -> list[Feature]:
    """Corridors off a spine, with rooms on both sides of each."""
    wings, along = wings_of(rooms)
    features = [box("Corridor", 0, 0, CORRIDOR_M, wings * WING_M, level=level)]
    for wing in range(wings):
        south = wing * WING_M + ROOM_M
        north = south + CORRIDOR_M
        features.append(box("Corridor", CORRIDOR_M, south, along * ROOM_M, CORRIDOR_M, level=level))
        features.append(line("Opening", (CORRIDOR_M, south + 0.2), (CORRIDOR_M, north - 0.2), level=level))
        for place in range(along):
            x = CORRIDOR_M + place * ROOM_M
            for side, y, wall in (("S", south - ROOM_M, south), ("N", north, north)):
                name = f"Office {level}-{wing}-{place}{side}"
                features.append(box("Office", x, y, ROOM_M, ROOM_M, name=name, level=level))
                features.append(line("Door", (x + 1, wall), (x + 2, wall), name=f"the door of {name}", level=level))
    return features


def offices(rooms: int) -> list[Feature]:
    return lobby() + floor(rooms, 0)


def tower(levels: int, rooms: int = 100) -> list[Feature]:
    features = offices(rooms)
    for level in range(1, levels):
        features += floor(rooms, level)
        features.append(box("Stairs", -1, -6, 3, 6, level=level - 1, to_level=level))
        features.append(line("Opening", (0.1, 0), (0.9, 0), level=level - 1))
        features.append(line("Opening", (1.1, 0), (1.9, 0), level=level))
    return features


def outline(points: int) -> list[Feature]:
    """A hall of 100 m whose far side is a curve with 20 bays, traced with so many points."""
    shares = (n / (points - 3) for n in range(points - 2))
    curve = [(100 + 3 * math.sin(40 * math.pi * share), 100 * share) for share in shares]
    return [*lobby(), polygon("Hall", [(0, 0), *curve, (0, 100)], name="Hall")]


def pillars(count: int) -> list[Feature]:
    """A square hall with a pillar every 4 m."""
    across = math.ceil(math.sqrt(count))
    side = 4 * across + 4
    spots = (divmod(n, across) for n in range(count))
    solids = [box("Obstacle", 4 + 4 * column, 4 + 4 * row, 0.6, 0.6) for row, column in spots]
    return [*lobby(), box("Hall", 0, 0, side, side, name="Hall"), *solids]


def hall(side: float) -> list[Feature]:
    return [*lobby(), box("Hall", 0, 0, side, side, name="Hall")]
