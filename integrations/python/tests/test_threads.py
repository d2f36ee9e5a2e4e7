import _thread
import signal
import sys
import threading

import pytest

import callboard
import office
from callboard import Simulation


@pytest.fixture(autouse=True)
def hears_ctrl_c():
    """A shell starts a job in the background with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def lets_others_run(work):
    """Python never takes the GIL from a thread here, so the other runs only if `work` lets it go."""
    asked, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: asked.wait() and has_run.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        other.start()
        asked.set()
        return any(work() is NotImplemented or has_run.is_set() for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_loading_and_stepping_release_the_gil():
    run = Simulation(office.endless())
    assert not lets_others_run(lambda: run.time_s)
    assert lets_others_run(office.scenario)
    assert lets_others_run(lambda: run._core.step(5))


@pytest.mark.parametrize("go", [Simulation.run, Simulation.advance])
def test_ctrl_c_stops_a_long_run_and_it_can_go_on(go):
    run = Simulation(office.endless())

    def interrupt():
        while run.time_s == 0:
            pass
        _thread.interrupt_main()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        go(run, 10**6)
    assert 0 < run.time_s < 10**6
    run.choose("Sound the alarm")
    assert run.run(run.time_s + 60).events == run.events
    assert run.outcome == "success"


def test_ctrl_c_stops_a_sweep_and_its_threads(monkeypatch):
    trial, threads = callboard._core.trial, set(threading.enumerate())

    def interrupted(scenario, seed, *rest):
        if seed == 0:
            _thread.interrupt_main()
        return trial(scenario, seed, *rest)

    monkeypatch.setattr(callboard._core, "trial", interrupted)
    with pytest.raises(KeyboardInterrupt):
        callboard.sweep(office.endless(), range(1000), until_s=10**7)
    for thread in set(threading.enumerate()) - threads:
        thread.join(60)
        assert not thread.is_alive()
