import json

import pandas as pd
import pedpy
import pytest

import callboard
import office
from callboard import Scenario, Simulation, tables


@pytest.fixture
def ended(folder):
    run = Simulation(Scenario(folder), 3, frame_rate=5, keeps_all_events=True)
    run.run()
    return run


def test_trajectories_are_the_command_line_s_and_pedpy_reads_them(command, folder, ended, tmp_path):
    theirs, ours, state_hash = tmp_path / "theirs.txt", tmp_path / "ours.txt", ended.state_hash
    command("run", folder, "--seed", 3, "--frame-rate", 5, "--trajectories", theirs)
    ended.write_trajectories(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    assert ended.state_hash == state_hash

    of_file = pedpy.load_trajectory(trajectory_file=ours)
    of_frame = pedpy.TrajectoryData(data=tables.trajectories(ended), frame_rate=ended.frame_rate)
    columns = ["id", "frame", "x", "y"]
    pd.testing.assert_frame_equal(of_file.data[columns], of_frame.data[columns], atol=6e-4)
    for data in of_file, of_frame:
        _, crossings = pedpy.compute_n_t(traj_data=data, measurement_line=pedpy.MeasurementLine([(6, 0), (8, 0)]))
        safe_at = tables.actors(ended).loc[crossings["id"], "safe_at"]
        assert len(crossings) == 3
        assert list(crossings["frame"] / 5) == pytest.approx(list(safe_at), abs=0.3)


def test_a_file_that_cannot_be_written_is_named(ended, tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        ended.write_trajectories(tmp_path / "nowhere/trails.txt")


def test_tables_hold_what_the_command_line_reports(command, folder, ended, tmp_path):
    report = json.loads(command("run", folder, "--seed", 3, "--json", "--events", tmp_path / "events").stdout)
    report["events"] = [json.loads(line) for line in (tmp_path / "events").read_text().splitlines()[1:]]
    for table in tables.actors, tables.things, tables.objectives, tables.events:
        ours = table(ended).reset_index(drop=True).drop(columns=["words", "is_notable"], errors="ignore")
        theirs = pd.DataFrame(report[table.__name__])[ours.columns]
        pd.testing.assert_frame_equal(ours, theirs, atol=6e-4, check_dtype=False)


def test_qualities_are_columns_and_empty_where_a_kind_lacks_them():
    run = office.started()
    run.actor("Kim")["deputy"] = "Ada"
    run.step()
    table = tables.actors(run, "deputy", "speed")
    assert table["deputy"].dropna().to_dict() == {1: "Ada"}
    assert list(table["speed"]) == [own["speed"] for own in run.actors]
    with pytest.raises(callboard.NotFound, match='did you mean "speed"'):
        tables.things(run, "sped")


def test_a_run_that_has_not_begun_has_no_events_and_one_frame():
    run = Simulation(office.scenario(), frame_rate=10)
    assert tables.events(run).empty
    assert list(tables.trajectories(run)["frame"]) == [0, 0, 0]
    with pytest.raises(callboard.Error, match="keeps_history"):
        tables.events(Simulation(run.scenario, keeps_history=False))
