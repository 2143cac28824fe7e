"""A strategy of one's own with a value that is new, against the same run repeated."""

from collections.abc import Iterator
from itertools import count

import oddslab
from benchmarks.timing import Ratio, best_seconds

GAMES = 100_000


def play(limit: float) -> object:
    def hold(total: int) -> bool:
        return total < limit

    return oddslab.run("pig", strategy=hold, rounds=GAMES, seed=1, threads=1).to_frame()


def measure() -> Iterator[Ratio]:
    # Every limit is between 19 and 20, so all the runs play the same games.
    fresh = (19 + 1 / n for n in count(3))
    play(19.5)
    new, repeated = best_seconds(lambda: play(next(fresh)), lambda: play(19.5), repeats=9)
    what = "Time of 100,000 games with a new value in one's own strategy, against a repeated run"
    yield Ratio(what, new / repeated, 1.2, at_most=True)
