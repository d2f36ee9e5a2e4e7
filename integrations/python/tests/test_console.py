import json
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

import office
from callboard import Simulation, tables


@pytest.fixture
def run():
    with Simulation(office.scenario(quiet=3), frame_rate=10) as own:
        yield own


@pytest.fixture
def trainer(run, tmp_path):
    """Sends a command, and returns the frames that the host is given meanwhile."""
    link = urllib.parse.urlsplit(run.attach_console(recordings=tmp_path))
    assert link.hostname == "127.0.0.1"
    address = f"http://{link.netloc}/api/v1/commands?{link.query}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(**command):
        with ThreadPoolExecutor() as thread:
            reply, frames = thread.submit(direct.open, address, json.dumps(command).encode(), 60), []
            while not reply.done():
                frames.append(run.advance(0))
        reply.result().close()
        return [*frames, run.advance(0)]

    return send


def test_the_trainer_directs_a_run(run, trainer):
    run.run(1)
    trainer(type="choose", label="Sound the alarm")
    run.run(2)
    assert [own.name for own in run.scenes] == ["alarm"]


def test_after_a_rewind_the_events_and_trajectories_are_of_the_branch_alone(run, trainer):
    run.run(7)
    frames = trainer(type="seek", time_s=2)
    assert any(own.is_reset for own in frames)
    assert (frames[-1].is_live, frames[-1].time_s) == (False, 2)
    assert trainer(type="take_over")[-1].is_live
    trainer(type="play")
    run.run(60)

    plain = Simulation(run.scenario, frame_rate=10)
    plain.run()
    assert run.events == plain.events
    assert tables.trajectories(run).equals(tables.trajectories(plain))
