"""A game's rounds in order, as columns: the round's number, and then each gauge's value."""

from collections.abc import Generator, Iterator
from contextlib import closing

import numpy as np

from oddslab.base.background import in_background, load
from oddslab.base.progress import STOPS, Progress
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE
from oddslab.rolling.stack import Ints
from oddslab.simulate.chunks import chunk_sizes, play_here
from oddslab.simulate.columns import Column, Columns
from oddslab.simulate.effort import Effort


class Sampler:
    def __init__(self, setup: Setup, effort: Effort) -> None:
        self.setup, self.effort = setup, effort
        self.names = column_names(setup)
        self._columns = Columns(setup, setup.gauges)

    def first(self, rounds: int, progress: Progress, keep_partial: bool = False) -> list[Column]:
        """With `keep_partial`, a stop gives the rounds that were played, if there are any."""
        columns, played = self._columns.empty(rounds), 0
        try:
            with closing(self._dealt(rounds, progress)) as chunks:
                for dealt in chunks:
                    self._columns.fill([c[played : played + len(dealt)] for c in columns], dealt)
                    played += len(dealt)
        except STOPS:
            if not (keep_partial and played):
                raise
            columns = [column[:played].copy() for column in columns]
        return [np.arange(1, played + 1), *columns]

    def chunks(self, progress: Progress) -> Iterator[list[Column]]:
        played = 0
        with closing(self._dealt(self.effort.rounds, progress)) as chunks:
            for dealt in chunks:
                yield [np.arange(played + 1, played + len(dealt) + 1), *self._columns.read(dealt)]
                played += len(dealt)

    def _dealt(self, rounds: int, progress: Progress) -> Generator[Ints, None, None]:
        title, effort = self.setup.game.title, self.effort
        progress.begin(f"Preparing {title}")
        # Importing numba takes half a second, which a refusal need not wait for.
        seeded = load("oddslab.simulate.seeded")
        play = in_background(lambda: seeded.seeded_rounds(self.setup), progress).play
        progress.begin(f"Playing {title}", rounds)
        sizes = chunk_sizes(rounds, seeded.CHUNK_ROUNDS)
        with closing(play_here(play, effort.seed, sizes, effort.threads, progress)) as chunks:
            for dealt in chunks:
                yield dealt
                progress.advance(len(dealt))


def column_names(setup: Setup) -> list[str]:
    """A name that is taken already, as by a game with a metric called round, gets a _ more."""
    names = {"round": None}
    for gauge in setup.gauges:
        metric = gauge.metric
        is_of_table = (
            gauge.subject == TABLE and metric in setup.game.metrics and not metric.subjects
        )
        name = metric.name if is_of_table else f"{metric.name}_{gauge.subject}"
        while name in names:
            name += "_"
        names[name] = None
    return list(names)
