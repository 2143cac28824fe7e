"""Who is tied for lowest in Thief, and who then loses the roll-off.

Players with the same die are of one kind, and alike in a roll-off. So a tie is how many of each
kind are in it, written as one number in mixed radix. With fair dice that is just how many are tied.
"""

from functools import reduce
from math import comb, prod

import numpy as np

from oddslab.exact.chain import Floats, Indices
from oddslab.games.shared.policies import face_chances
from oddslab.model.game import Setup


class Ties:
    def __init__(self, setup: Setup) -> None:
        dice = [tuple(face_chances(setup, seat, 6)) for seat in range(setup.seats)]
        self.dice = list(dict.fromkeys(dice))
        self.kinds = [self.dice.index(die) for die in dice]
        self._shape = [dice.count(die) + 1 for die in self.dice]
        self.count = prod(self._shape)
        self.steps = [prod(self._shape[kind + 1 :]) for kind in self.kinds]
        """What each seat adds to a tie's number by joining it."""

    def sizes(self) -> Indices:
        """How many players are in each tie."""
        return np.asarray(np.indices(self._shape).sum(axis=0).ravel())

    def losing(self, kind: int) -> Floats:
        """For each tie, the chance that a given member of this kind loses the roll-off."""
        # `narrows[a, b]` is the chance that one throw each takes tie a to tie b, with the member
        # still in it. Ties only shrink, so they can be solved from the smallest up.
        narrows = np.zeros((self.count, self.count))
        for face in range(1, 7):
            each = [self._left(other, face, other == kind) for other in range(len(self.dice))]
            narrows += reduce(lambda left, right: np.asarray(np.kron(left, right)), each)
        loses = np.zeros(self.count)
        alone = self.steps[self.kinds.index(kind)]
        loses[alone] = 1
        for tie in range(alone + 1, self.count):
            loses[tie] = narrows[tie, :tie] @ loses[:tie] / (1 - narrows[tie, tie])
        return loses

    def _left(self, kind: int, face: int, with_member: bool) -> Floats:
        """`chances[tied, left]` is the chance that, of `tied` players of a kind, `left` throw this
        face and the rest throw higher. If `with_member`, the given member must be among those
        left."""
        same, higher = self.dice[kind][face], sum(self.dice[kind][face + 1 :])
        chances = np.zeros((self._shape[kind],) * 2)
        for tied in range(with_member, len(chances)):
            for left in range(with_member, tied + 1):
                ways = comb(tied - with_member, left - with_member)
                chances[tied, left] = ways * same**left * higher ** (tied - left)
        return chances
