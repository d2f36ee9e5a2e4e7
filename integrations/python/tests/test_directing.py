import copy
import json

import pytest

import callboard
import office
from callboard import Scenario, Simulation


def test_an_order_and_a_choice_give_the_command_line_s_run(command, folder):
    options = "--set", "quiet=60", "--seed", 4, "--order", "1:Ada:go to the Store", "--choose", "3:Sound the alarm"
    report = json.loads(command("run", folder, *options, "--json").stdout)
    run = Simulation(Scenario(folder, {"quiet": 60}), 4, threads=2)
    run.run(1)
    run.order("Ada", "go to the Store")
    run.run(3)
    assert "Store" in run.actor("Ada").why().summary
    assert (run.choices, [(own.name, own.until_s) for own in run.scenes]) == (["Sound the alarm"], [("quiet", 60)])
    run.choose("sound the alarm")
    run.run()
    assert run.state_hash == report["state_hash"]
    assert [(own.standing, own.met_at_s) for own in run.objectives] == [
        (own["standing"], own["at"]) for own in report["objectives"]
    ]


def test_those_whom_a_query_finds_can_be_given_an_order():
    run = office.started(quiet=60)
    run.order(run.query("every Person"), "go to the Store")
    run.advance(1)
    assert ["Store" in own.why().summary for own in run.actors] == [True] * 3


def test_a_query_gives_python_s_own_values():
    run = office.started()
    run.direct("make the store door locked")
    run.step()
    assert run.query("the store door is locked") is True
    assert run.query("Kim's sight range") == 20
    assert run.query("Kim's mobility") == "walking"
    assert run.query("Kim's deputy") is None
    assert run.query("every Exit") == [run.find("the front door"), run.find("the back door")]


def test_qualities_are_read_and_set():
    run = office.started()
    kim = run.actor("kim")
    kim["speed"], kim["deputy"], kim["gait"], run.find("the store door")["open"] = 1.1, "Ada", "running", True
    run.step()
    assert (kim["speed"], kim["deputy"], kim.qualities["gait"]) == (1.1, run.actor("Ada"), "running")
    assert run.find("the store door")["open"] is True
    kim["deputy"] = run.actor("Guest 1")
    run.step()
    assert run.query("Kim's deputy").name == "Guest 1"


def test_an_actor_says_why_as_it_does_on_the_command_line(command, folder):
    run = Simulation(Scenario(folder))
    run.run(3)
    why = run.actor("Kim").why()
    assert str(why) in command("why", folder, "Kim", "--at", 3).stdout
    assert why.links[0].place.startswith("library/evacuation.play:")
    assert why.links[0].beliefs[0].source == "heard"
    assert any("sounding" in own.text for own in run.actor("Kim").beliefs)
    why_not = run.actor("Kim").why_not("shut the store door")
    assert why_not.summary in command("why", folder, "Kim", "--at", 3, "--not", "shut the store door").stdout


def test_a_played_actor_does_only_what_it_is_given():
    run = office.started()
    kim = run.actor("Kim")
    kim.play()
    run.run(12)
    assert (kim.status, run.actor("Ada").status) == ("inside", "safe")
    assert {"shut _", "go to _"} <= set(kim.goals)
    kim.pursue("shut _", "the office door")
    assert "Kim closes the office door" in [own.text for own in run.run(20).events]
    kim.pursue("leave the building")
    run.run(40)
    assert (run.outcome, kim.reason) == ("success", None)
    assert 20 < kim.safe_at_s <= run.time_s


# The alarm is an event of the end of one step, and its hearing of the start of another.
@pytest.mark.parametrize("at_s", [1, 2])
def test_a_restored_run_goes_the_same_way_and_tells_it_once(at_s):
    run = office.started(frame_rate=10, keeps_all_events=True)
    run.run(at_s)
    snapshot, poses = run.snapshot(), run.poses
    run.run()
    ending = run.state_hash, run.events, run._core.trajectories()
    run.restore(snapshot)
    assert (run.time_s, run.outcome) == (at_s, None)
    assert (run.poses["position"] == poses["position"]).all()
    frame = run.advance(0)
    assert frame.is_reset
    assert frame.poses["is_placed"].all()
    assert callboard.Added(run.actor("Kim")) in frame.changes
    run.run()
    assert (run.state_hash, run.events, run._core.trajectories()) == ending

    other = Simulation(run.scenario, 9)
    other.restore(snapshot)
    other.reseed(3)
    other.run()
    assert other.seed == 3
    assert other.state_hash != run.state_hash


def test_a_thing_of_an_undone_time_is_not_mistaken_for_another():
    run = office.started()
    snapshot, crate = run.snapshot(), run.add("Obstacle", (1, 4, 0), "the crate")
    run.restore(snapshot)
    assert run.add("Extinguisher", (1, 4, 0)).number == crate.number
    with pytest.raises(callboard.Error, match="the crate is not in this run"):
        crate.remove()


def test_a_run_goes_on_under_other_settings():
    run = office.started(quiet=60)
    run.reload(office.scenario(quiet=2))
    run.run(30)
    assert (run.outcome, run.scenario.settings) == ("success", {"quiet": "2"})


def test_a_recording_is_finished_on_closing(command, tmp_path):
    with Simulation(office.scenario()) as run:
        run.record(tmp_path / "drill.callboard")
        run.run()
        state_hash = run.state_hash
    assert json.loads(command("run", tmp_path / "drill.callboard", "--json").stdout)["state_hash"] == state_hash
    with pytest.raises(callboard.Error, match="closed"):
        run.step()


@pytest.mark.parametrize(
    ("misuse", "kind", "words"),
    [
        (lambda run: run.actor("Kym"), callboard.NotFound, 'did you mean "Kim"'),
        (lambda run: run.actor("Office"), callboard.Error, "not an actor"),
        (lambda run: run.actor("Kim")["sped"], callboard.NotFound, 'did you mean "speed"'),
        (lambda run: run.actor("Kim").__setitem__("speed", "fast"), callboard.Error, "cannot be"),
        (lambda run: run.actor("Kim").__setitem__("speed", [1]), TypeError, "not list"),
        (lambda run: run.actor("Kim").pursue("shut _"), callboard.Error, "needs a value"),
        (lambda run: run.actor("Kim").cast("Wardn"), callboard.Error, 'did you mean "Warden"'),
        (lambda run: run.actor("Kim").move((1, 2)), ValueError, "three coordinates"),
        (lambda run: run.actor("Kim").move((1, 2, float("nan"))), callboard.Error, "cannot be moved"),
        (lambda run: run.move([-1], [(1, 1, 0)]), ValueError, "a thing's number"),
        (lambda run: run.move([999], [(1, 1, 0)]), callboard.Error, "no such thing"),
        (lambda run: run.move([1], [(1, 1)]), ValueError, "shape"),
        (lambda run: run.order("Kim", "frobnicate"), callboard.Error, "frobnicate"),
        (lambda run: run.query("Kim is purple"), callboard.Error, "purple"),
        (lambda run: run.choose("Go home"), callboard.Error, "Sound the alarm"),
        (lambda run: run.add("Extingisher", (1, 1, 0)), callboard.Error, "Extinguisher"),
        (lambda run: run.lines("wals"), callboard.NotFound, 'did you mean "walls"'),
        (lambda run: run.restore(b"rubbish"), callboard.Error, "snapshot cannot be opened"),
        (lambda run: run.advance(-1), callboard.Error, "-1 seconds"),
        (lambda run: run.advance(float("inf")), callboard.Error, "inf seconds"),
        (lambda run: run.run(float("nan")), ValueError, "until_s"),
        (lambda run: run.reseed(-1), ValueError, "a seed is"),
        (lambda run: run.write_trajectories("unused.txt"), callboard.Error, "frame_rate"),
        (copy.deepcopy, TypeError, "snapshot"),
        (lambda run: Simulation("examples/clinic"), TypeError, "needs a Scenario"),
        (lambda run: Simulation(run.scenario, frame_rate=3), ValueError, "1, 2, 4"),
    ],
)
def test_a_misuse_is_explained_and_changes_nothing(misuse, kind, words):
    run = office.started()
    before = run.state_hash
    with pytest.raises(kind, match=words):
        misuse(run)
    assert run.state_hash == before
