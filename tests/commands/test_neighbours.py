"""oddslab shares its process: with threads, forks, and other people's global state."""

import os
import random
import signal
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot

import oddslab
from oddslab.catalog import find_game
from tests.support import python


def rows_of(game, seed, **options):
    return oddslab.run(game, rounds=20_000, seed=seed, **options)._view.rows


def test_calls_from_several_threads_give_what_they_give_alone():
    calls = [(game, seed) for seed in range(3) for game in ("pig", "under-over", "torret")]
    with ThreadPoolExecutor(len(calls)) as pool:
        together = list(pool.map(lambda call: rows_of(*call, method="simulate"), calls))
    assert together == [rows_of(*call, method="simulate") for call in calls]


def test_plots_drawn_by_several_threads_do_not_mix():
    results = [oddslab.run("under-over", seven=pays, method="exact") for pays in (3, 5)]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda result: result._repr_html_(), results))
    assert together == [result._repr_html_() for result in results]


def test_one_game_object_can_be_run_again():
    pig = find_game("pig")
    first = rows_of(pig, 1)
    assert rows_of(pig, 1, players=3, goal=10) != first
    assert rows_of(pig, 1) == first


_FORKING = """
import multiprocessing, threading
from numba.core import event
import oddslab

def play(dice, table, sheet):
    sheet.pips = dice.roll(0, 6)

def pips(_=None):
    game = oddslab.Game(id="die", rules=play, metrics=[oddslab.Metric("pips", "")])
    return oddslab.run(game, rounds=5000, seed=1, threads=2)._view.rows[0]["estimate"]

compiling = threading.Event()

class Watch(event.Listener):
    def on_start(self, _): compiling.set()
    def on_end(self, _): pass

event.register("numba:compile", Watch())
threading.Thread(target=pips).start()
compiling.wait()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map_async(pips, range(2)).get(120), pips())
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
def test_a_process_forked_while_another_thread_compiles_can_run():
    done = python("-c", _FORKING)
    assert done.returncode == 0, done.stderr
    first, second, parent = done.stdout.split()
    assert first == second == parent


def test_no_global_state_changes_and_no_figure_stays_open(tmp_path):
    def state():
        generators = repr(np.random.get_state()), random.getstate(), np.geterr()
        process = signal.getsignal(signal.SIGINT), list(warnings.filters), dict(os.environ)
        return generators, process, dict(matplotlib.rcParams), pyplot.get_fignums()

    def work():
        oddslab.run("under-over", rounds=1000, out=tmp_path)._repr_html_()
        pyplot.close(oddslab.sweep("pig", vary="goal=5,6", rounds=100).plot().figure)

    with matplotlib.rc_context({"font.size": 17}):
        before = state()
        work()
        assert state() == before
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("oddslab")]


def test_numpys_global_seed_decides_nothing():
    def fresh_seed():
        np.random.seed(0)
        random.seed(0)
        return oddslab.run("under-over", rounds=1).seed

    assert len({fresh_seed() for _ in range(3)}) > 1
