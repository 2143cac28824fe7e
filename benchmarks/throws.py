"""What a throw costs. A strategy or a loaded die can change how many throws a round has.

Jobs are timed by themselves, a chunk at a time, so that the fixed cost of an answer hides nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from benchmarks.timing import rates
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.rolling.loading import read_loading
from oddslab.rolling.streams import stream, weights_of
from oddslab.simulate.scalar import scalar_job
from oddslab.simulate.simulation import job_for

Length = Callable[[Setup], float]
"""In proportion to the throws in a round."""

_SECONDS = 0.04


def dice_thrown(setup: Setup) -> float:
    """By the plain rules, which take one random word for each die once any die is loaded."""
    loading = setup.loading or read_loading("table=1,1", setup.seats)
    job = replace(scalar_job(setup), weights=weights_of(loading))
    tally = job.play(stream(1), job.chunk_rounds())
    return tally.draws / tally.rounds


def _play(job: Job, chunk: int, rounds: int) -> None:
    for done in range(0, rounds, chunk):
        job.play(stream(1, done), min(chunk, rounds - done))


def costs_against(
    usual: Setup, others: Sequence[Setup], length: Length, wanted: float = _SECONDS
) -> list[float]:
    """The cost of a throw in each of the others, over that in the usual setup.

    Each is timed in turns of the seconds `wanted`.
    """
    setups = usual, *others
    plays = [partial(_play, job, job.chunk_rounds()) for job in map(job_for, setups)]
    first, *rest = (
        rate * length(setup)
        for rate, setup in zip(rates(*plays, wanted=wanted), setups, strict=True)
    )
    return [first / throws_a_second for throws_a_second in rest]
