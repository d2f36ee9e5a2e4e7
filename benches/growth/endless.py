"""Scenarios in which things go on happening, at an even pace, for as long as they are run."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import plans
from .program import Program

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

ORDERS = """
script the long day:
    scene out:
        order Kim: pick up doll1, move toward tree1 and drop doll1.
        order Max: move toward ball2, kick ball2, and then go to the sandpit.
        after 30 s -> back

    scene back:
        order Kim: pick up doll1, go to the sandpit and drop doll1.
        order Max: go to chair1, and then say "Again!"
        after 30 s -> out
"""

TURNOVER = """
use building, everyday

kind Parcel is an Item

situation <v: Visitor> has come in:
    v is inside Lobby

role Staff:
    to idle:
        stroll about Lobby; wait 5 s

    when you see a Parcel p:
        try look at p

script a delivery:
    scene coming:
        create a Visitor in Hall as courier
        create a Parcel in Lobby as load
        create an Obstacle in Hall as crate
        tell courier: go to Lobby; wait 10 s; go through the way out
        after 1 min -> going

    scene going:
        remove load
        remove crate
        remove courier
        then -> success

script the long day:
    scene open:
        start a delivery
        after 20 s -> open
"""


@dataclass(frozen=True)
class Endless:
    name: str
    title: str
    prepare: Callable[[Program], list[str]]
    """Writes the scenario, and gives the options with which to run it."""
    sign: str
    """The type of an event that shows it to be alive."""


def clinic(program: Program) -> list[str]:
    shutil.copytree(EXAMPLES / "clinic", program.folder, dirs_exist_ok=True)
    return ["--set", "patients=800", "--set", "closing=1000"]


def playground(program: Program) -> list[str]:
    shutil.copytree(EXAMPLES / "playground", program.folder, dirs_exist_ok=True)
    program.write({"day.play": ORDERS})
    return ["--set", "playtime=60000", "--direct", "0:start the long day"]


def deliveries(program: Program) -> list[str]:
    cast = "name,kind,count,location\nPorter,Staff,4,Lobby\n"
    plan = plans.text(plans.hall(20))
    program.write({"scenario.toml": "", "plan.geojson": plan, "cast.csv": cast, "day.play": TURNOVER})
    return []


ALL = [
    Endless("clinic", "The clinic, a patient every 40 s", clinic, "safe"),
    Endless("playground", "The playground, two orders every 30 s", playground, "acted"),
    Endless("deliveries", "A visitor and two props created every 20 s, and removed", deliveries, "safe"),
]
