"""A study to start from: one night in the hospital at close quarters, and then whether visitors slow its evacuation.

It needs `callboard[dask]`, and writes into the folder `nights`. Run it again with more seeds, and it makes only those.
"""

import argparse
from pathlib import Path

from distributed import Client, LocalCluster

import callboard
from callboard import tables


def one_night(scenario: callboard.Scenario, output: Path) -> None:
    run = callboard.Simulation(scenario, seed=7, frame_rate=10)
    run.run(until_s=90)
    print(run.actor("Kim").why(), "", sep="\n")
    print("Waiting for help:", run.query("every Patient p where p needs help"))

    run.order("Kim", "take Ms Tanaka to the refuge, and do not use the lift")
    run.run()
    print(f"It ends in {run.outcome} at {run.time_s:.0f} s.\n")
    print(tables.actors(run).groupby("kind")["safe_at"].agg(["count", "median", "max"]), "", sep="\n")
    run.write_trajectories(output / "trajectories.txt")


def many_nights(scenario: callboard.Scenario, seeds: range, output: Path) -> None:
    # For a cluster of your own, this is `Client(ADDRESS)`.
    with LocalCluster(host="127.0.0.1", dashboard_address=None) as cluster, Client(cluster) as client:
        runs = callboard.sweep(scenario, seeds, {"visitors": [0, 16]}, client, output=output)
    print(runs.groupby("visitors")["The ward is cleared within 5 minutes: at"].describe())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="how many runs to make of each variant")
    count = parser.parse_args().seeds
    hospital, folder = callboard.Scenario.example("hospital-fire"), Path("nights")
    folder.mkdir(exist_ok=True)
    one_night(hospital, folder)
    many_nights(hospital, range(1, count + 1), folder)
