"""Dice with whole weights that sum to 12 or less, against fair dice.

Jobs are timed by themselves, a chunk at a time, so that the fixed cost of an answer hides nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from benchmarks.timing import Ratio, best_seconds, rounds_for
from oddslab.catalog import find_game
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.simulating import interpreted_job
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.setup import set_up
from oddslab.rolling.streams import stream
from oddslab.simulate.simulation import job_for

Case = tuple[str, Sequence[str]]
"""A game, and some ways to load its dice."""

D6 = ("1=1,1,1,1,1,2", "table=2,0,1,1,2,3", "1=3,0,2,1,1,4", "table=1,2,1,3,1,4")
ONE_THROW = ("under-over", "under-over-peer", "cho-han", "anchors-three")
FILES: list[Case] = [
    *((game, D6) for game in ("sic-bo", "poker-dice", "craps", "cee-lo")),
    *((game, D6) for game in ("bones", "farkle", "going-to-boston", "two-dice-pig")),
    ("beat-the-dealer", ("dealer=1,1,1,1,1,2", "player=1,2,1,3,1,4")),
    ("dice-blackjack", ("dealer=0,1,0,1,2,1,0,1,3,2", "table=1,1,1,1,1,1,1,1,1,3")),
    ("drinking-contest", ("1=" + "0,1," * 9 + "1,1",)),
]

_SECONDS = 0.05
_ROUNDS_COUNTED = 100_000


def _play(job: Job, chunk: int, rounds: int) -> None:
    for done in range(0, rounds, chunk):
        job.play(stream(1, done), min(chunk, rounds - done))


def _seconds_a_round(setups: Sequence[Setup]) -> list[float]:
    plays = [partial(_play, job, job.chunk_rounds()) for job in map(job_for, setups)]
    sizes = [rounds_for(play, _SECONDS) for play in plays]
    times = best_seconds(*map(partial, plays, sizes), repeats=5)
    return [took / size for took, size in zip(times, sizes, strict=True)]


def _sweeps(setup: Setup) -> float:
    """How long a file's round is. The interpreter makes about one sweep for each throw."""
    job = interpreted_job(machine_of(setup), setup.cells)
    return job.play(stream(1), _ROUNDS_COUNTED).draws


def worst(what: str, cases: Iterable[Case], length: Callable[[Setup], float]) -> Ratio:
    """`length` is in proportion to the throws in a round, which loading can change."""
    ratios = {}
    for game, loadings in cases:
        setups = [set_up(find_game(game), loaded=loaded) for loaded in (None, *loadings)]
        costs = zip(_seconds_a_round(setups), map(length, setups), strict=True)
        fair, *loaded = (took / throws for took, throws in costs)
        ratios[game] = max(loaded) / fair
    game = max(ratios, key=ratios.__getitem__)
    what = f"Cost of a throw, loaded dice against fair (worst of {len(ratios)} {what}: `{game}`)"
    return Ratio(what, ratios[game], 3, at_most=True)


def measure() -> Iterator[Ratio]:
    yield worst("one-throw games", [(game, D6) for game in ONE_THROW], lambda _: 1)
    yield worst("game files", FILES, _sweeps)
