"""More threads, more rounds, and starting up."""

import compileall
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.memory import growth
from benchmarks.timing import Ratio, best_seconds, ours, rounds_for


def _command(*words: object) -> Callable[[], str]:
    return lambda: subprocess.check_output(list(map(str, words)), text=True)


def measure() -> Iterator[Ratio]:
    for game in ("under-over", "pig"):
        yield from _scaling(game)
    # As pip does on installing, so that both sides start from bytecode.
    compileall.compile_dir(Path(__file__).parents[1] / "oddslab", quiet=1)
    oddslab, python = Path(sys.executable).with_name("oddslab"), sys.executable
    for arguments, imports, target in (
        ("--help", "typer", 3),
        ("run pig --rounds 1000 --format csv", "numba, pandas", 2),
    ):
        commands = (
            _command(oddslab, *arguments.split()),
            _command(python, "-c", f"import {imports}"),
        )
        took, floor = best_seconds(*commands, repeats=5)
        what = f"Time of `oddslab {arguments}` against `import {imports}`"
        yield Ratio(what, took / floor, target, at_most=True, headline="run" in arguments)


def _scaling(game: str) -> Iterator[Ratio]:
    one, two = ours(game), ours(game, threads=2)
    few = rounds_for(one, 0.4)
    # Ten short runs are timed together: one alone can fit in a quiet spell, as a long one cannot.
    ten_short, long, shared = best_seconds(
        lambda: [one(few) for _ in range(10)], lambda: one(10 * few), lambda: two(10 * few)
    )
    short = ten_short / 10
    yield Ratio(f"`{game}`: two threads against one", long / shared, 1.8, headline=game == "pig")
    yield Ratio(f"`{game}`: time for ten times the rounds", long / short, 10.5, at_most=True)
    yield replace(growth(f"run {game}", few, "--method", "simulate"), headline=game == "pig")
