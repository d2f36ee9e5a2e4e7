"""Density and speed in an area, by PedPy."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pedpy
from shapely.geometry.base import BaseGeometry

from verification.suite.engine import FRAME_RATE

# Speeds are taken over this many frames before and after.
FRAME_STEP = 5
# Nobody walks further than this in those frames.
MARGIN_M = 1.5


@dataclass(frozen=True)
class State:
    density: float
    speed: float


def per_frame(trails: pd.DataFrame, area: BaseGeometry) -> pd.DataFrame:
    """The classic `density`, and the mean `speed` along x of those in the area, which is 0 while it is empty."""
    left, bottom, right, top = area.buffer(MARGIN_M).bounds
    # PedPy makes a shape of every row, which is slow for a whole corridor.
    near = trails[trails.x.between(left, right) & trails.y.between(bottom, top)]
    data = pedpy.TrajectoryData(data=near[["id", "frame", "x", "y"]].reset_index(drop=True), frame_rate=FRAME_RATE)
    measured = pedpy.MeasurementArea(area)
    speeds = pedpy.compute_individual_speed(
        traj_data=data,
        frame_step=FRAME_STEP,
        movement_direction=np.array([1.0, 0.0]),
        speed_calculation=pedpy.SpeedCalculation.BORDER_SINGLE_SIDED,
    )
    # Someone who only brushes the margin has no speed, and is not in the area either.
    speeds = data.data[["id", "frame"]].merge(speeds, how="left").fillna(0.0)
    density = pedpy.compute_classic_density(traj_data=data, measurement_area=measured)
    speed = pedpy.compute_mean_speed_per_frame(traj_data=data, individual_speed=speeds, measurement_area=measured)
    frames: pd.DataFrame = density.merge(speed, on="frame")
    return frames.assign(t=frames.frame / FRAME_RATE)


def mean_state(trails: pd.DataFrame, area: BaseGeometry, start_s: float, end_s: float) -> State:
    """The mean density between two times, and the mean speed of all who were there."""
    frames = per_frame(trails[trails.t.between(start_s - 1, end_s + 1)], area)
    frames = frames[frames.t.between(start_s, end_s)]
    density = frames.density.sum() / ((end_s - start_s) * FRAME_RATE + 1)
    return State(float(density), float(np.average(frames.speed, weights=frames.density)))


def mean_of(states: list[State]) -> State:
    return State(float(np.mean([s.density for s in states])), float(np.mean([s.speed for s in states])))
