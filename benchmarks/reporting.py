"""The whole default report, against the simulating and solving in it."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

import oddslab
from benchmarks.timing import Ratio, best_seconds
from oddslab.catalog import all_games
from oddslab.commands.report.measuring import REPORT_ROUNDS, measure_report
from oddslab.model.setup import set_up
from oddslab.simulate.effort import read_effort

THREADS = 2


def _study() -> None:
    effort = read_effort(REPORT_ROUNDS, seed=1, threads=THREADS)
    measure_report([set_up(game) for game in all_games()], effort)


def _report() -> None:
    with TemporaryDirectory() as folder:
        oddslab.report(out=folder, threads=THREADS)


def measure() -> Iterator[Ratio]:
    # The best of two leaves out the first lap of each, which compiles and imports.
    work, whole = best_seconds(_study, _report, repeats=2)
    yield Ratio(
        "Time of the report against its simulating and solving", whole / work, 2, at_most=True
    )
    yield Ratio("Time of the report on two threads, against a minute", whole / 60, 1, at_most=True)
