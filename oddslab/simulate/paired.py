"""The `Job` that plays two setups on the same dice."""

from dataclasses import dataclass

import numpy as np

from oddslab.model.job import Halt, never
from oddslab.model.tally import Tally
from oddslab.simulate.differences import Pairing
from oddslab.simulate.seeded import CHUNK_ROUNDS, SeededRounds, seeded_rounds


@dataclass(frozen=True, eq=False)
class PairedJob:
    pairing: Pairing
    first: SeededRounds
    second: SeededRounds

    def chunk_rounds(self) -> int:
        return CHUNK_ROUNDS

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        dealt = [case.play(source, rounds, halt) for case in (self.first, self.second)]
        return Tally() if halt() else self.pairing.tally(*dealt)


def paired_job(pairing: Pairing) -> PairedJob:
    return PairedJob(pairing, *map(seeded_rounds, pairing.setups))
