"""Characters for training games and simulations, who perceive, follow procedures and find their way.

A `Scenario` is a plan, a cast and behaviour. A `Simulation` is one run of it, and `sweep` makes many.
`callboard.tables` has a run as data frames, and `callboard.environment` as a PettingZoo environment.
"""

from . import _core
from ._accounts import Belief, Explanation, Link, Objective, Scene
from ._core import FACES, GAITS, POSTURES, STATUSES
from ._errors import Error, NotFound, Problem, ScenarioWarning
from ._frame import Added, Cancel, Event, Frame, Moved, QualityChanged, Start
from ._level import Axes, Level
from ._scenario import EXAMPLES, Scenario, copy_example
from ._simulation import Simulation
from ._sweep import sweep
from ._things import Actor, Thing

__version__ = _core.RELEASE

__all__ = [
    "EXAMPLES",
    "FACES",
    "GAITS",
    "POSTURES",
    "STATUSES",
    "Actor",
    "Added",
    "Axes",
    "Belief",
    "Cancel",
    "Error",
    "Event",
    "Explanation",
    "Frame",
    "Level",
    "Link",
    "Moved",
    "NotFound",
    "Objective",
    "Problem",
    "QualityChanged",
    "Scenario",
    "ScenarioWarning",
    "Scene",
    "Simulation",
    "Start",
    "Thing",
    "copy_example",
    "sweep",
]
