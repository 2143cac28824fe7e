"""The same figures on any executor. Every server here is this file's own, on loopback."""

import logging
import multiprocessing
import socket
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client, LocalCluster

import oddslab
from oddslab.cli import cluster as cluster_option
from oddslab.jit import packing
from oddslab.simulate import executors as shipping
from oddslab.simulate import simulation
from tests.support import ROOT, cli

LOOPBACK = "127.0.0.1"
ON_BOTH = ["--method", "simulate", "--seed", 5, "--format", "csv"]


def start_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        worker_dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        env={"PYTHONPATH": str(ROOT)},
        silence_logs=logging.CRITICAL,
    )


@pytest.fixture(scope="module")
def client():
    with start_cluster(2) as cluster, Client(cluster, set_as_default=False) as connected:
        yield connected


@pytest.mark.parametrize(
    "command",
    [
        "run torret --rounds 700k",
        "run under-over --precision 0.001",
        "run craps --rounds 5k",
        "sweep torret --vary players=4..6 --vary laymen=1,2 --rounds 3k",
        "tournament torret --set inquisition=true --rounds 3k",
    ],
)
def test_a_cluster_gives_the_figures_of_one_machine(client, command):
    def tasks_done():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = tasks_done()
    there = cli(*command.split(), *ON_BOTH, "--scheduler", client.scheduler.address)
    assert (there.exit_code, there.stderr) == (0, "")
    assert there.stdout == cli(*command.split(), *ON_BOTH).stdout
    assert tasks_done() > before


def test_a_function_of_ones_own_travels_with_its_helpers(client):
    def weight(laymen):
        return -laymen

    def poorest(theirs):
        return weight(theirs)

    options = {"strategy": [poorest, "random"], "inquisition": True, "rounds": 500, "seed": 1}
    options["method"] = "simulate"
    there = oddslab.tournament("torret", executor=client.get_executor(), **options).to_frame()
    assert set(there["strategy"]) == {"own:poorest", "random"}
    assert there.equals(oddslab.tournament("torret", **options).to_frame())


def test_a_worker_killed_midway_changes_nothing(client, monkeypatch):
    command = ["run", "torret", "--rounds", "3M", *ON_BOTH]
    here = cli(*command).stdout
    workers = client.run(lambda: psutil.Process().pid)
    assert len(workers) == 2
    gather, killed_at = simulation._gather, []

    def kill_a_busy_worker(run, chunk):
        gather(run, chunk)
        busy = [worker for worker, tasks in client.processing().items() if tasks]
        if busy and run.tally.rounds > 10_000 and not killed_at:
            psutil.Process(workers[busy[0]]).kill()
            killed_at.append(run.tally.rounds)

    monkeypatch.setattr(simulation, "_gather", kill_a_busy_worker)
    there = cli(*command, "--scheduler", client.scheduler.address)
    assert 0 < killed_at[0] < 3_000_000
    assert (there.exit_code, there.stdout) == (0, here)


def test_a_worker_of_another_version_is_refused(client, monkeypatch):
    monkeypatch.setattr(shipping, "VERSION", "99.0")
    with pytest.raises(oddslab.CannotFinish, match="same version"):
        oddslab.run("under-over", rounds=10, executor=client.get_executor())


def test_another_python_is_refused_only_for_functions_of_ones_own(client, monkeypatch):
    monkeypatch.setattr(packing, "PYTHON", "3.99")
    options = {"rounds": 10, "executor": client.get_executor()}
    assert oddslab.run("under-over", **options).rounds == 10
    with pytest.raises(oddslab.CannotFinish, match=r"this machine runs 3\.99"):
        oddslab.run("pig", strategy=lambda total: total < 20, **options)


def test_a_rare_slip_is_reported_from_a_worker(client):
    def rules(dice, table, sheet):
        sheet.win = 5 * (dice.pick(5000) == 0)

    game = oddslab.Game(
        id="toy", rules=rules, metrics=[oddslab.Metric("win", "", oddslab.Kind.CHANCE)]
    )
    with pytest.raises(oddslab.InputError, match=r"write 5 in sheet\.win"):
        oddslab.run(game, rounds=100_000, seed=1, executor=client.get_executor())


def test_a_scheduler_that_goes_away_is_one_message(monkeypatch):
    logging.getLogger("distributed.client").setLevel(logging.WARNING)
    monkeypatch.setattr(cluster_option, "CONNECT_SECONDS", 2)
    send = shipping.Shipment.send
    with start_cluster(0) as cluster, ExitStack() as held:
        # The client will try to reconnect, so the port must stay this test's own.
        for listening in cluster.scheduler.listener.tcp_server._sockets.values():
            held.enter_context(listening.dup())

        def send_and_close(shipment, chunks):
            sent = send(shipment, chunks)
            time.sleep(0.1)
            cluster.close()
            return sent

        monkeypatch.setattr(shipping.Shipment, "send", send_and_close)
        done = cli("run", "under-over", "--rounds", 10, "--scheduler", cluster.scheduler_address)
    assert done.exit_code == 1
    waiting, error = done.stderr.splitlines()
    assert not logging.getLogger("distributed.client").isEnabledFor(logging.ERROR)
    assert "no workers yet" in waiting
    assert "connection to the Dask scheduler was lost" in error


@pytest.fixture
def deaf_address():
    """A port that is bound, so that nobody else can have it, but does not listen."""
    with socket.socket() as owned:
        owned.bind((LOOPBACK, 0))
        yield f"tcp://{LOOPBACK}:{owned.getsockname()[1]}"


def test_an_unreachable_scheduler_is_one_message(deaf_address, monkeypatch):
    monkeypatch.setattr(cluster_option, "CONNECT_SECONDS", 0.3)
    done = cli("run", "pig", "--scheduler", deaf_address)
    assert done.exit_code == 1
    assert done.stderr.startswith(f"Error: No Dask scheduler answered at '{deaf_address}'")
    assert len(done.stderr.splitlines()) == 1


def test_a_missing_extra_is_one_message(deaf_address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    done = cli("run", "pig", "--scheduler", deaf_address)
    assert done.exit_code == 1
    assert "extra 'dask'" in done.stderr


def test_a_malformed_address_is_refused(deaf_address, monkeypatch):
    monkeypatch.setattr("distributed.Client", lambda *_, **__: pytest.fail("it tried to connect"))
    for address in ("", deaf_address.replace("tcp", "pigeon"), f"{deaf_address}000000"):
        done = cli("run", "pig", "--scheduler", address)
        assert done.exit_code == 2
        assert "takes an address" in done.stderr


@pytest.mark.parametrize(
    "make",
    [
        lambda: ThreadPoolExecutor(3),
        lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn")),
    ],
    ids=["threads", "processes"],
)
def test_the_standard_executors_serve_and_are_left_open(make):
    options = {"vary": "goal=20,30", "rounds": 5000, "seed": 1}
    with make() as executor:
        there = oddslab.sweep("pig", executor=executor, **options).to_frame()
        assert executor.submit(abs, -1).result() == 1
    assert there.equals(oddslab.sweep("pig", **options).to_frame())
    with pytest.raises(oddslab.CannotFinish, match="workers could not finish"):
        oddslab.sweep("pig", executor=executor, **options)


def test_what_is_no_executor_is_refused():
    with pytest.raises(oddslab.InputError, match="get_executor"):
        oddslab.run("pig", executor=4)
