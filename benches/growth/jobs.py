"""The jobs whose size is a count of something. Each is checked to have been done in full."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from . import drawings, plans, texts
from .program import Cost, JobError, Program

EVACUATION = "use building, drill\n"
# Everyone has set off by then, so everyone's route is in the cost.
RUN_S = 10
ANYWHERE = "name,kind,count,delay\nGuest,Visitor,50,1\n"
IN_THE_LOBBY = "name,kind,count,location\nGuest,Visitor,20,Lobby\n"


@dataclass(frozen=True)
class Job:
    name: str
    title: str
    usual: int
    do: Callable[[Program, int], Cost]


def run(program: Program, plan: list[plans.Feature], cast: str, play: str, actors: int) -> Cost:
    program.write({"scenario.toml": "", "plan.geojson": plans.text(plan), "cast.csv": cast, "job.play": play})
    cost, output = program.call("run", ".", "--json", "--threads", "1", "--until", str(RUN_S))
    result = json.loads(output)
    if result["seconds"] < RUN_S:
        raise JobError(f"the run ended in {result['outcome']} at {result['seconds']} s, before {RUN_S} s")
    able = sum(actor["status"] in ("inside", "safe") for actor in result["actors"])
    if able != actors:
        raise JobError(f"{able} actors are on their way or safe, and {actors} should be")
    return cost


def evacuate(plan: Callable[[int], list[plans.Feature]], program: Program, size: int) -> Cost:
    return run(program, plan(size), ANYWHERE, EVACUATION, 50)


def perform(play: Callable[[int], str], program: Program, size: int) -> Cost:
    return run(program, plans.hall(20), IN_THE_LOBBY, play(size), 20)


def cast(program: Program, rows: int) -> Cost:
    return run(program, plans.hall((2 * rows) ** 0.5), texts.named_cast(rows), EVACUATION, rows)


def import_dxf(program: Program, rooms: int) -> Cost:
    program.write({"floor.dxf": drawings.dxf(rooms)})
    cost, _ = program.call("import", "floor.dxf", "--units", "m", "-o", "plan.geojson")
    features = json.loads((program.folder / "plan.geojson").read_text(encoding="utf-8"))["features"]
    found = sum(feature["properties"]["class"] == "Office" for feature in features)
    if found != rooms:
        raise JobError(f"{found} offices were found, and {rooms} were drawn")
    return cost


def start_up(program: Program) -> Cost:
    return run(program, plans.hall(20), "name,kind,delay\nGuest,Visitor,20\n", EVACUATION, 1)


ALL = [
    Job("rooms", "Rooms on one level", 1000, partial(evacuate, plans.offices)),
    Job("levels", "Levels of 100 rooms", 5, partial(evacuate, plans.tower)),
    Job("outline", "Points of one outline", 2000, partial(evacuate, plans.outline)),
    Job("pillars", "Pillars in one hall", 300, partial(evacuate, plans.pillars)),
    Job("dxf", "Rooms of a DXF, imported", 1000, import_dxf),
    Job("cast", "Named rows of a cast", 1000, cast),
    Job("methods", "Goals, each with a method", 1000, partial(perform, texts.methods)),
    Job("scenes", "Scenes of a script", 1000, partial(perform, texts.scenes)),
    Job("situations", "Situations", 1000, partial(perform, texts.situations)),
]
