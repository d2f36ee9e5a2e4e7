import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

import callboard
import office
from callboard import Scenario, Simulation
from conftest import ROOT


def test_the_hospital_ends_as_it_does_on_the_command_line(command):
    report = json.loads(command("run", ROOT / "examples/hospital-fire", "--json").stdout)
    run = Simulation(Scenario.example("hospital-fire"))
    run.run()
    assert (run.outcome, run.time_s, run.state_hash) == ("success", report["seconds"], report["state_hash"])
    assert run.scenario.hash == report["scenario_hash"]


def test_an_example_is_copied_whole_and_over_nothing(tmp_path):
    assert set(callboard.EXAMPLES) == {own.name for own in (ROOT / "examples").iterdir()}
    copy = callboard.copy_example("Playground", tmp_path / "new")
    assert Scenario(copy).hash == Scenario(ROOT / "examples/playground").hash
    with pytest.raises(callboard.Error, match="already has files"):
        callboard.copy_example("clinic", copy)
    with pytest.raises(LookupError, match='did you mean "clinic"'):
        Scenario.example("clinc")


def test_a_pickle_needs_no_folder_and_runs_alike(folder):
    scenario = Scenario(folder, {"guests": np.int64(3)}).with_settings({"quiet": 0.5})
    pickled = pickle.dumps(scenario)
    folder.rename(folder.with_name("gone"))
    copy = pickle.loads(pickled)
    assert (copy.name, copy.hash, copy.settings) == ("office", scenario.hash, {"guests": "3", "quiet": "0.5"})
    runs = [Simulation(own, 5) for own in (scenario, copy)]
    assert [run.run(2).time_s for run in runs] == [2, 2]
    assert runs[0].state_hash == runs[1].state_hash
    assert len(runs[1].actors) == 5


def test_it_lists_its_kinds_and_actions():
    assert "Warden" in office.scenario().kinds
    assert "close _" in office.scenario().actions


def test_a_fault_has_its_place_and_survives_pickling():
    with pytest.raises(callboard.Error) as caught:
        Scenario.from_files(office.FILES | {"drill.play": office.PLAY.replace("close door", "clsoe door")})
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert [(own.file, own.line, own.is_error) for own in error.problems] == [("drill.play", 11, True)]
        assert "clsoe door" in str(error)


def test_what_is_doubtful_is_a_warning():
    with pytest.warns(callboard.ScenarioWarning, match="shoe size") as caught:
        scenario = Scenario.from_files(office.FILES | {"cast.csv": "name,shoe size\nKim,9"})
    assert caught[0].filename == __file__
    assert scenario.warnings[0].file == "cast.csv"


def test_a_missing_folder_or_setting_is_named(tmp_path):
    with pytest.raises(callboard.Error, match="nowhere"):
        Scenario(tmp_path / "nowhere")
    with pytest.raises(callboard.Error, match='did you mean "guests"'):
        office.scenario(gests=2)
    with pytest.raises(TypeError, match="not list"):
        office.scenario(guests=[2])


def test_only_numpy_is_needed_and_a_missing_extra_is_named():
    program = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "distributed", "gymnasium", "pettingzoo"]))
import callboard
import callboard.environment
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert "as callboard[pettingzoo]" in done.stderr.splitlines()[-1]
