"""How near bodies come to walls and to each other, on one level."""

import numpy as np
import shapely
from scipy.spatial import KDTree

from verification.suite.engine import Run

WALL_M = 0.15
APART_M = 0.3
# Trajectories are rounded to millimetres.
ROUNDING_M = 0.002


def nearest_wall_m(run: Run) -> float:
    """Whole trails are measured, so a wall that is crossed between two frames gives 0."""
    trails = shapely.linestrings(run.trails[["x", "y"]].to_numpy(), indices=run.trails.id.to_numpy() - 1)
    return float(np.min(shapely.distance(trails, run.plan.walls())))


def nearest_body_m(run: Run) -> float:
    # Frames are laid far apart on a third axis, so that one tree serves them all.
    points = run.trails[["x", "y", "frame"]].to_numpy() * [1, 1, 1000]
    distances, _ = KDTree(points, balanced_tree=False).query(points, k=[2], distance_upper_bound=10)
    return float(np.min(distances))
