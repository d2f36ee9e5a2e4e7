"""1,000 people leave a room of 30 by 20 m by four 1 m doors, in Callboard and then in JuPedSim, on one thread each."""

import argparse
import json
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import jupedsim
import shapely
from shapely.geometry import shape

ROOT = Path(__file__).resolve().parents[2]
SCENARIO = ROOT / "verification/exit-count/four"
PEOPLE = 1000
SPEEDS_M_S = (0.97, 1.62)
# Ours walk on as far as this beyond an exit, so the peer's do too.
RUN_OUT_M = 3.0
WALL_M = 0.1


@dataclass(frozen=True)
class Timing:
    name: str
    step_s: float
    simulated_s: float
    cpu_s: float
    left: int

    @property
    def cost(self) -> float:
        return self.cpu_s / self.simulated_s

    def row(self) -> str:
        unfinished = f", with {self.left} still inside" if self.left else ""
        cells = [
            f"{self.step_s} s",
            f"{self.simulated_s:.1f} s{unfinished}",
            f"{self.cpu_s:.2f} s",
            f"{self.cost:.4f} s",
        ]
        return f"| {self.name} | {' | '.join(cells)} |"


def callboard(binary: Path, until_s: float) -> Timing:
    command = [str(binary), "run", str(SCENARIO), "--json", "--threads", "1", "--until", str(until_s)]
    run = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    if len(run["actors"]) != PEOPLE:
        sys.exit(f"{SCENARIO} no longer has {PEOPLE} people")
    left = sum(actor["status"] != "safe" for actor in run["actors"])
    return Timing(f"Callboard {run['release']}", run["step"], run["seconds"], run["timing"]["cpu_s"], left)


def peer(until_s: float) -> Timing:
    features = json.loads((SCENARIO / "plan.geojson").read_text(encoding="utf-8"))["features"]
    plan = {feature["properties"]["name"]: shape(feature["geometry"]) for feature in features}
    hall = plan["Hall"]
    doors = [line for name, line in plan.items() if name.startswith("Door")]

    # JuPedSim needs floor beyond each door, and removes people in an area: a yard, and its far edge.
    floor, ends = [hall], []
    for door in doors:
        left, y, right, _ = door.bounds
        out = 1 if y > hall.centroid.y else -1
        floor.append(shapely.box(left, y, right, y + out * WALL_M))
        floor.append(shapely.box(left - 2, y + out * WALL_M, right + 2, y + out * (RUN_OUT_M + 0.5)))
        ends.append(shapely.box(left - 2, y + out * RUN_OUT_M, right + 2, y + out * (RUN_OUT_M + 0.5)))
    simulation = jupedsim.Simulation(model=jupedsim.CollisionFreeSpeedModel(), geometry=shapely.union_all(floor))
    stages = [simulation.add_exit_stage(end) for end in ends]
    journeys = [simulation.add_journey(jupedsim.JourneyDescription([stage])) for stage in stages]

    draw = random.Random(1)
    for position in jupedsim.distribute_by_number(
        polygon=plan["Start"], number_of_agents=PEOPLE, distance_to_agents=0.41, distance_to_polygon=0.01, seed=1
    ):
        distances = [door.distance(shapely.Point(position)) for door in doors]
        nearest = distances.index(min(distances))
        simulation.add_agent(
            jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=position,
                journey_id=journeys[nearest],
                stage_id=stages[nearest],
                desired_speed=draw.uniform(*SPEEDS_M_S),
            )
        )

    started = time.process_time()
    while simulation.agent_count() and simulation.elapsed_time() < until_s:
        simulation.iterate()
    cpu_s = time.process_time() - started
    name = f"JuPedSim {version('jupedsim')}, collision-free speed model"
    return Timing(name, simulation.delta_time(), simulation.elapsed_time(), cpu_s, simulation.agent_count())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--callboard", type=Path, default=ROOT / "target/release/callboard", metavar="PATH")
    parser.add_argument("--until", type=float, default=400, metavar="T", help="stop both at T simulated seconds")
    options = parser.parse_args()
    if not options.callboard.is_file():
        parser.error(f"there is no {options.callboard}; run `cargo build --release`, or give --callboard")
    if options.until <= 0:
        parser.error("--until must be more than 0")

    ours, theirs = callboard(options.callboard.resolve(), options.until), peer(options.until)
    print("| Engine | Step | Evacuation time | CPU time | CPU for a simulated second |\n|---|--:|--:|--:|--:|")
    print(ours.row(), theirs.row(), sep="\n")
    print(f"\nCallboard is {theirs.cost / ours.cost:.1f} times as fast for each simulated second.")


if __name__ == "__main__":
    main()
