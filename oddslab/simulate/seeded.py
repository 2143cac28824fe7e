"""Rounds that each start from a seed of their own, and are kept one by one.

A round's seed depends only on the run's seed and on the round's number, and each die or card takes
the next word of the round's generator. So a longer run begins with the rounds of a shorter one, and
two variants of a game meet the same dice in every round, until their rules part.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from oddslab.jit.kernels import kernel_of
from oddslab.model.game import Setup
from oddslab.model.job import Halt, never
from oddslab.model.metrics import Cell
from oddslab.rolling.dice import MAX_SEATS
from oddslab.rolling.generators import BLOCK_WORDS, generator_bank, refill
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Weights, Words, stream
from oddslab.simulate.scalar import scalar_job
from oddslab.simulate.sessions.dealer import RulesDealer
from oddslab.simulate.simulation import FAILURES_IN_PLAY, check_own_code, explained

CHUNK_ROUNDS = 2**15
"""The same for every game, because a chunk's stream is what gives its rounds their seeds."""

_NONE_LOADED = Weights(np.zeros((MAX_SEATS, 0), np.int64), np.zeros(0, np.int64))
"""Fair dice, thrown as loaded ones are: a word for each die, where a whole throw would take one."""


def seeds_from(source: np.random.SeedSequence, rounds: int) -> Words:
    """For each round, the three words that its generator starts from."""
    blocks = np.empty((-(-3 * rounds // BLOCK_WORDS), BLOCK_WORDS), np.uint64)
    kernel_of(_draw_blocks)(*generator_bank(source), blocks)
    return blocks.ravel()[: 3 * rounds].reshape(rounds, 3)


def _draw_blocks(bank: Words, words: Words, blocks: Words) -> None:
    """NumPy's own generators would take longer over a round's seed than a short round takes."""
    for block in range(len(blocks)):
        refill(bank)
        for place in range(BLOCK_WORDS):
            blocks[block, place] = words[place]


@dataclass(frozen=True, eq=False)
class SeededRounds:
    setup: Setup
    dealer: Any = field(repr=False)
    """A `RulesDealer`, or the job that `Game.seeded` gave."""

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Ints:
        return self.deal(seeds_from(source, rounds), halt)

    def deal(self, seeds: Words, halt: Halt = never) -> Ints:
        """A row of the cells for each seed. After a halt, the rows mean nothing."""
        try:
            if isinstance(self.dealer, RulesDealer):
                return _by_rules(self.dealer, seeds, halt)
            dealt: Ints = self.dealer.deal(seeds, len(seeds), halt)[0]
        except FAILURES_IN_PLAY as error:
            raise explained(self.setup, error) from None
        return dealt


def _by_rules(dealer: RulesDealer, seeds: Words, halt: Halt) -> Ints:
    width, played = len(dealer.kept), 0
    room = np.zeros(len(seeds) * width + dealer.spare, np.int64)
    while played < len(seeds) and not halt():
        state, left = np.zeros(4, np.uint64), seeds[played:]
        played += dealer.deal(state, room[played * width :], len(left), left)
    return room[: len(seeds) * width].reshape(-1, width)


def seeded_rounds(setup: Setup, kept: Sequence[Cell] = ()) -> SeededRounds:
    """Checks and compiles all that they need. By default, every cell is `kept`."""
    cells = tuple(kept) or setup.cells
    try:
        check_own_code(setup)
    except FAILURES_IN_PLAY as error:
        raise explained(setup, error) from None
    if setup.game.seeded:
        rounds = SeededRounds(setup, setup.game.seeded(setup, cells))
    else:
        job = scalar_job(setup)
        job = replace(job, weights=job.weights or _NONE_LOADED)
        rounds = SeededRounds(setup, RulesDealer(job, cells, ()))
    rounds.play(stream(0), 1)
    return rounds
