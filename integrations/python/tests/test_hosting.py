import pickle

import numpy as np
import pytest

import callboard
import office
from callboard import Axes, Level, Scenario, Simulation


def test_any_frame_rate_gives_the_same_run_with_poses_between_the_steps():
    whole, framed = Simulation(office.scenario(), frame_rate=20), Simulation(office.scenario(), frame_rate=20)
    whole.run()
    frames = []
    while framed.outcome is None:
        framed.begin_step(1 / 60 if len(frames) < 200 else 0.33)
        frames.append(framed.finish_step())
    assert (framed.state_hash, framed.events) == (whole.state_hash, whole.events)
    assert framed._core.trajectories() == whole._core.trajectories()
    assert [own for frame in frames for own in frame.events] == whole.events

    kim = np.array([frame.poses[0] for frame in frames[150:156]])
    assert (kim["actor"] == whole.actor("Kim").number).all()
    assert np.diff(kim["position"], axis=0) == pytest.approx(kim["velocity"][1:] / 60, abs=1e-4)
    assert (np.linalg.norm(kim["velocity"], axis=1) > 0.5).all()
    assert np.linalg.norm([kim["facing"], kim["gaze"]], axis=2) == pytest.approx(1, abs=1e-4)
    assert callboard.GAITS[kim["gait"][0]] == "steady"
    assert kim[["is_present", "is_placed", "is_host_moved", "is_pushed"]][0].item() == (True, False, False, False)
    assert {callboard.STATUSES[own] for own in frames[-1].poses["status"]} == {"safe"}


def test_a_step_cannot_be_begun_twice():
    run = office.started()
    run.begin_step()
    for again in run.begin_step, run.step, run.run:
        with pytest.raises(callboard.Error, match="must be finished"):
            again()
    assert run.finish_step().time_s == 0.1


def test_a_host_that_moves_bodies_and_opens_doors_completes_an_evacuation():
    run = Simulation(office.scenario(), host_moves_bodies=True)
    run.host_performs("open _")
    frame, answered = run.advance(0), []
    bodies = frame.poses["position"].copy()
    while run.outcome is None and run.time_s < 60:
        run.move(frame.poses["actor"], bodies)
        frame = run.advance(1 / 30)
        poses = frame.poses
        bodies = np.where(poses["is_placed"][:, None], poses["position"], bodies + 0.9 * poses["velocity"] / 30)
        for request in frame.requests:
            if isinstance(request, callboard.Start) and request.needs_answer:
                answered.append((request.action, request.args, request.duration_s))
                request.done()
    assert run.outcome == "success"
    assert frame.poses["is_host_moved"].all()
    assert set(answered) == {("open _", (run.find("the office door"),), 1)}


def test_a_body_that_the_host_takes_stays_where_the_host_has_it():
    run = office.started()
    ada = run.actor("Ada")
    ada.host_moves()
    for _ in range(100):
        ada.move((1, 4, 0))
        run.step()
    assert ada.position == pytest.approx((1, 4, 0), abs=0.1)
    ada.host_moves(False)
    run.run(40)
    assert run.outcome == "success"


def test_the_host_s_reason_for_a_failure_reaches_the_actor():
    run = office.started(host_performs_actions=True)
    while run.outcome is None and run.time_s < 60:
        for request in run.advance(0.25).requests:
            if isinstance(request, callboard.Start):
                request.fail("it is jammed")
    assert (run.outcome, run.actor("Kim").status) == ("fail", "stranded")
    assert "it is jammed" in run.actor("Kim").reason


def test_an_action_that_is_given_up_is_cancelled():
    run = office.started(host_performs_actions=True)
    start = run.run(6).requests[0]
    start.actor.play()
    assert callboard.Cancel(start.ticket) in run.advance(0.5).requests


def test_things_come_and_go_and_the_host_is_told():
    run = office.started(quiet=60)
    crate, eve = run.add("Obstacle", (1, 4, 0), "the crate"), run.add("Person", (3, 8, 0), "Eve")
    assert (crate.kind, type(eve), eve in run.actors, crate in run.things) == ("Obstacle", callboard.Actor, True, True)
    assert {callboard.Added(crate), callboard.Added(eve)} <= set(run.step().changes)
    crate.move((2, 4, 0))
    crate["height"] = 2
    assert run.step().changes == [callboard.Moved(crate, (2, 4, 0)), callboard.QualityChanged(crate, "height", 2)]
    crate.remove()
    eve.remove()
    assert callboard.Moved(crate, None) in run.step().changes
    assert (eve.status, eve.is_present) == ("removed", False)


def test_actors_see_a_player_and_what_the_host_shows_them():
    run = office.started(quiet=60)
    player, eve = run.add_player("Pat", (3, 2, 0)), run.add("Person", (3, 8, 0), "Eve")
    kim = run.actor("Kim")
    kim["field of view"] = 360
    run.advance(1)
    assert run.poses[run.actors.index(player)]["is_host_moved"]
    assert any("Pat" in own.text for own in kim.beliefs)
    assert not any("Eve" in own.text for own in kim.beliefs)
    kim.perceive("sight", [eve])
    run.advance(1)
    assert any("Eve" in own.text for own in kim.beliefs)


@pytest.mark.parametrize(
    ("engine", "kim"),
    [
        ("plan", (2, 3, 0)),
        ("unity", (2, 0, 3)),
        ("godot", (2, 0, -3)),
        ("bevy", (2, 0, -3)),
        ("unreal", (200, -300, 0)),
    ],
)
def test_positions_are_in_the_engine_s_axes(engine, kim):
    axes = Axes(engine, origin=(0, -1, 0))
    run = Simulation(office.scenario(), axes=axes)
    assert run.actor("Kim").position == tuple(run.poses["position"][0]) == axes.to_host((2, 2, 0)) == kim
    assert axes.to_plan(kim) == (2, 2, 0)


def test_lines_show_the_gates_and_a_route():
    run = Simulation(office.scenario(), axes=Axes(units_per_m=10))
    assert run.lines("routes").shape == (0, 2, 3)
    assert [60, 15, 0] in run.lines("gates").mean(axis=1).round().tolist()
    run.run(2)
    kim = run.actor("Kim")
    assert run.lines("routes", kim)[0, 0] == pytest.approx(kim.position, abs=1)


def quad(a, b, c, d):
    return [[a, b, c], [a, c, d]]


def floor(west, east):
    """Facing up, in Bevy's axes."""
    return quad((west, 0, 0), (west, 0, 4), (east, 0, 4), (east, 0, 0))


def yard(triangles, **options):
    level = Level(Axes("bevy"), **options)
    level.set_walker(0.3, 40)
    level.add_triangles(triangles)
    level.add_feature("Exit", "the gate", [(10, 0, 0), (10, 0, 4)], {"open": True})
    level.add_actor("Person", "Kim", (2, 0, 2), {"delay": 1, "speed": 2})
    return Scenario.from_files({"scenario.toml": "", "drill.play": "use drill"}, level=level)


@pytest.mark.parametrize("is_navigation_mesh", [False, True])
def test_a_host_brings_its_own_level_and_it_can_be_pickled(is_navigation_mesh):
    run = Simulation(pickle.loads(pickle.dumps(yard(floor(0, 15), is_navigation_mesh=is_navigation_mesh))))
    run.run(30)
    assert (run.outcome, run.actor("Kim")["speed"]) == ("success", 2)


def test_a_floor_that_is_baked_away_cannot_be_crossed():
    run = Simulation(yard(floor(0, 15)), axes=Axes("bevy"))
    run.rebake((4, -1, -1), (8, 3, 5), floor(0, 5) + floor(7, 15))
    run.run(60)
    assert run.actor("Kim").status == "stranded"
