"""A scenario's plan as shapes, read without the engine."""

import json
from pathlib import Path

import shapely
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

GAPS = {"Door", "Opening", "Exit"}
MARKINGS = {"Zone", "MeasuringArea", "MeasuringLine"}


class Plan:
    def __init__(self, path: Path) -> None:
        features = json.loads(path.read_text(encoding="utf-8"))["features"]
        self._features = [(feature["properties"], shape(feature["geometry"])) for feature in features]

    def __getitem__(self, name: str) -> BaseGeometry:
        return {properties.get("name"): geometry for properties, geometry in self._features}[name]

    def exits(self) -> dict[str, BaseGeometry]:
        return {properties["name"]: line for properties, line in self._features if properties["class"] == "Exit"}

    def walls(self) -> BaseGeometry:
        """The outlines of a plan of one level, less the gaps in them."""
        outlines = [area.boundary for kind, area in self._features if kind["class"] not in GAPS | MARKINGS]
        gaps = [line.buffer(0.01, cap_style="flat") for kind, line in self._features if kind["class"] in GAPS]
        return shapely.union_all(outlines).difference(shapely.union_all(gaps))
