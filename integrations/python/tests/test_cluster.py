import pickle

import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

import callboard
import office
from callboard import Scenario, sweep

PADDING = 100_000


@pytest.fixture(scope="module")
def client():
    # With no address of their own, the scheduler's and the workers' HTTP servers take the host's.
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster, Client(cluster) as own:
        yield own


class Saboteur(SchedulerPlugin):
    """Kills a worker that has work in hand, once the first task with this prefix is done."""

    def __init__(self, cluster, prefix):
        self.cluster, self.prefix = cluster, prefix
        self.victim, self.sizes, self.starts = None, {}, []

    def transition(self, key, start, finish, *args, **kwargs):
        scheduler = self.cluster.scheduler
        if finish == "processing":
            self.starts.append(key)
            self.sizes[key] = len(pickle.dumps(scheduler.tasks[key].run_spec))
        elif finish == "memory" and key.startswith(self.prefix) and self.victim is None:
            [holder] = scheduler.tasks[key].who_has
            [self.victim] = (own.pid for own in self.cluster.workers.values() if own.worker_address == holder.address)
            psutil.Process(self.victim).kill()


@pytest.mark.parametrize("prefix", ["callboard-scenario", "callboard-runs"])
def test_a_cluster_that_loses_a_worker_gives_the_command_line_s_rows(client, command, folder, tmp_path, prefix):
    (folder / "scenario.toml").write_text(f"{office.FILES['scenario.toml']}# {'x' * PADDING}\n")
    client.wait_for_workers(2)
    client.cluster.scheduler.add_plugin(saboteur := Saboteur(client.cluster, prefix), name=prefix)
    table = sweep(Scenario(folder), range(1, 13), {"guests": [0, 2]}, client, output=tmp_path / "ours", batch_size=3)
    client.cluster.scheduler.remove_plugin(prefix)

    command("batch", folder, "--seeds", "1..12", "--vary", "guests=0,2", "-o", tmp_path / "theirs")
    assert (tmp_path / "ours/runs.csv").read_bytes() == (tmp_path / "theirs/runs.csv").read_bytes()
    assert table["state_hash"].nunique() == 24
    assert saboteur.victim is not None
    assert len(saboteur.starts) > len(saboteur.sizes), "nothing had to be done again"
    assert sorted(size > PADDING for size in saboteur.sizes.values()) == [False] * 8 + [True]


def test_a_cluster_makes_only_the_runs_that_are_missing(client, tmp_path):
    first = sweep(office.scenario(), range(3), output=tmp_path)
    client.cluster.scheduler.add_plugin(watcher := Saboteur(client.cluster, "nothing"), name="watcher")
    table = sweep(office.scenario(), range(5), client=client, output=tmp_path, batch_size=1)
    assert table[:3].equals(first)
    assert list(table["seed"]) == [0, 1, 2, 3, 4]
    assert sum(key.startswith("callboard-runs") for key in watcher.sizes) == 2


def test_a_task_that_fails_for_good_costs_no_other_its_rows(client, tmp_path):
    def sabotage():
        trial = callboard._core.trial
        callboard._core.trial = lambda scenario, seed, *rest: 1 / 0 if seed == 100 else trial(scenario, seed, *rest)

    client.wait_for_workers(2)
    client.run(sabotage)
    with pytest.raises(ZeroDivisionError):
        sweep(office.scenario(), range(100, 106), client=client, output=tmp_path, batch_size=1)
    assert sorted(pd.read_csv(tmp_path / "runs.csv")["seed"]) == [101, 102, 103, 104, 105]


def test_a_worker_of_another_release_is_refused(client, monkeypatch):
    monkeypatch.setattr(callboard._core, "RELEASE", "0.0.0")
    with pytest.raises(callboard.Error, match="another build"):
        sweep(office.scenario(), [1], client=client)


def test_nothing_listens_beyond_loopback(client):
    client.wait_for_workers(2)
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    listening = [own.laddr.ip for process in family for own in process.net_connections() if own.status == "LISTEN"]
    # The scheduler and each worker have two ports, and each nanny one.
    assert listening == ["127.0.0.1"] * 8
