"""Game files against a built-in game, a hand-written loop and icepool, each checked first."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool
import numba
import numpy as np

import oddslab
from benchmarks.timing import Ratio, best_seconds, ours, rates

_PASS_LINE = """
roll = "2d6"

[bets]
pass = [
  { when = "total in (7, 11)", pays = "1 to 1" },
  { when = "total in (2, 3, 12)", result = "lose" },
  { keep = { point = "total" }, next = "make_point" },
]

[stages.make_point]
roll = "2d6"
lines = [
  { when = "total == point", pays = "1 to 1" },
  { when = "total != 7", next = "make_point" },
]
"""
_REPEATS = 30


@numba.njit
def _craps_loop(rounds: int) -> int:
    """The wins of the pass line."""
    np.random.seed(1)
    wins = 0
    for _ in range(rounds):
        point = np.random.randint(1, 7) + np.random.randint(1, 7)
        if point == 7 or point == 11:
            wins += 1
        elif point != 2 and point != 3 and point != 12:
            total = 0
            while total != point and total != 7:
                total = np.random.randint(1, 7) + np.random.randint(1, 7)
            wins += total == point
    return wins


def _craps_in_icepool() -> Fraction:
    dice = 2 @ icepool.d6

    def come_out(point: int) -> object:
        if point in (2, 3, 7, 11, 12):
            return point in (7, 11)
        return dice.map(lambda total: total == point if total in (point, 7) else icepool.Reroll)

    return dice.map(come_out).probability(True)


def _pool_in_icepool() -> list[Fraction]:
    return list(icepool.d6.highest(10, 3).probabilities())


def _exact_chance(file: Path) -> Fraction:
    rows = oddslab.run(file, method="exact").to_frame()
    return Fraction(rows.fraction[rows.metric == "chance"].item())


def _check(craps: Path) -> None:
    chance, rounds = _exact_chance(craps), 10**7
    simulated = ours(craps)(rounds).query("metric == 'chance'").estimate.item()
    for found in (simulated, _craps_loop(rounds) / rounds):
        if abs(found - chance) > 5 * sqrt(chance * (1 - chance) / rounds):
            raise RuntimeError(f"The pass line wins {found} of the time, not {chance}")
    pool = list(map(Fraction, oddslab.dice("10d6kh3").to_frame().fraction))
    if (chance, pool) != (_craps_in_icepool(), _pool_in_icepool()):
        raise RuntimeError("oddslab and icepool give different answers")


def measure() -> Iterator[Ratio]:
    with TemporaryDirectory() as folder:
        craps = Path(folder, "craps.toml")
        craps.write_text(_PASS_LINE)
        _check(craps)
        from_file, built_in = rates(ours("sic-bo"), ours("anchors-three"))
        what = "Time of Sic Bo from a file against `anchors-three`"
        yield Ratio(what, built_in / from_file, 2, at_most=True)
        from_file, loop = rates(ours(craps), _craps_loop)
        yield Ratio(
            "Craps from a file against a straightforward numba loop",
            from_file / loop,
            3,
            headline=True,
        )
        # A file's chances are remembered, so each turn solves a copy that has not been seen.
        copies = [Path(folder, f"craps-{turn}.toml") for turn in range(_REPEATS)]
        for copy in copies:
            copy.write_text(_PASS_LINE)
        # Neither side makes a frame, but our answer comes with its table and sentences made.
        for name, *works in (
            ("craps", lambda: oddslab.run(copies.pop(), method="exact"), _craps_in_icepool),
            ("`10d6kh3`", lambda: oddslab.dice("10d6kh3"), _pool_in_icepool),
        ):
            took, theirs = best_seconds(*works, repeats=_REPEATS)
            yield Ratio(
                f"Time of exact {name} against icepool, without making a frame",
                took / theirs,
                1,
                at_most=True,
            )
