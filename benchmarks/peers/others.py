"""C, OpenSpiel and straightforward numba, as functions like the other peers'."""

import ctypes
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from random import random

from llvmlite.binding import get_host_cpu_features

from benchmarks.peers import Outcome
from benchmarks.timing import baseline

Peer = Callable[[int], Outcome]


@cache
def _library() -> ctypes.CDLL:
    source = Path(__file__).with_name("games.c")
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/games.so"
        flags = "-O3", "-march=native", "-shared", "-fPIC"
        subprocess.run(["cc", *flags, "-o", built, source], check=True)
        return ctypes.CDLL(built)


def in_c(game: str, seats: int) -> Peer | None:
    if not shutil.which("cc"):
        return None
    function = getattr(_library(), game.replace("-", "_"))
    function.restype = ctypes.c_int64

    def play(rounds: int) -> Outcome:
        wins = (ctypes.c_int64 * seats)()
        count = function(ctypes.c_int64(rounds), wins)
        return list(wins), count

    return play


def pig_in_vector_c() -> Callable[[], tuple[float, float]] | None:
    """A program that times itself. Each run gives its rounds a second, and seat 1's share."""
    if not (shutil.which("cc") and get_host_cpu_features().get("avx2")):
        return None
    source = Path(__file__).parents[1] / "baseline" / "pig_avx2.c"

    def run() -> tuple[float, float]:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                ["cc", "-O3", "-march=native", "-o", f"{folder}/pig", source], check=True
            )
            rate, share = map(float, subprocess.check_output(f"{folder}/pig").split())
        return rate, share

    return run


def in_numba(game: str, wins: str, count: str) -> Peer:
    simulate, columns = baseline(game)

    def play(rounds: int) -> Outcome:
        sums = list(zip(columns, simulate(rounds)[0], strict=True))
        counted = sum(total for (metric, _), total in sums if metric == count)
        return [total for (metric, _), total in sums if metric == wins], counted

    return play


def open_spiel_pig() -> Peer | None:
    if not find_spec("pyspiel"):
        return None
    import pyspiel

    game, throw, hold = pyspiel.load_game("pig", {"horizon": 10_000}), 0, 1

    def play(rounds: int) -> Outcome:
        wins, turns = [0, 0], 0
        for _ in range(rounds):
            state, banked, seat, total = game.new_initial_state(), [0, 0], 0, 0
            while not state.is_terminal():
                if total < min(20, 100 - banked[seat]):
                    face = int(random() * 6) + 1
                    state.apply_action(throw)
                    state.apply_action(face - 1)
                    total += face
                    if face > 1:
                        continue
                else:
                    state.apply_action(hold)
                    banked[seat] += total
                seat, total, turns = 1 - seat, 0, turns + 1
            wins[state.returns().index(1)] += 1
        return wins, turns

    return play
