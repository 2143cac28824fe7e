"""Solving Pig against simulating it."""

from collections.abc import Iterator

import oddslab
from benchmarks.timing import Ratio, best_seconds, ours
from oddslab.games.pig.best_play import _best_choices

GAMES = 20_000_000


def solve_pig() -> object:
    """All that `oddslab solve pig` works out: optimal play, the best reply and the simple rules."""
    _best_choices.cache_clear()
    return oddslab.solve("pig", threads=1).to_frame()


def measure() -> Iterator[Ratio]:
    play = ours("pig")
    solve_pig()
    play(100)
    solving, simulating = best_seconds(solve_pig, lambda: play(GAMES))
    what = "Time to solve Pig to 100, against simulating 20 million games"
    yield Ratio(what, solving / simulating, 1, at_most=True)
