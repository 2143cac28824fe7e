"""The plan of an evening, in numbers that the compiled kernels can read. Money is in copper.

Every option is a field of `Terms`, so one compiled kernel serves all evenings.
"""

from typing import Any, NamedTuple

import numpy as np

from oddslab.jit.intrinsics import multiply_wide
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words

STAYS, MOVES_LEFT, IS_NAMED = range(3)
"""Who opens the next game of a series: the same seat, the one on its left, or one that the game
just played names."""

Rate = tuple[int, Any]
"""A multiplier for money, such as a bet's profit for each unit staked.

It is held as its floor and its remaining fraction, in units of 2^-64 and rounded up: 3/2 is
(1, 2^63), and -1/2 is (-1, 2^63). Applying it then takes no division, which would be the slowest
step of a play.
"""


class Terms(NamedTuple):
    purse: int
    """What each player starts with."""
    stake: int
    """The first stake."""
    plays: int
    players: int
    marks: Ints
    """The plays after which the first player's profit is noted. The last entry lies beyond the end
    of the evening, so that a search for the next mark always stops."""
    share: Rate
    by_share: bool
    """Whether each stake is that `share` of the purse."""
    martingale: bool
    limit: int
    """The largest stake that the house takes."""
    floor: int
    """The purse at the stop-loss. Without a stop-loss it is too low to be reached."""
    ceiling: int
    """The purse at the stop-win. Without a stop-win it is too high to be reached."""
    knack: int
    """How many losing throws the first player may have thrown again."""
    rotate: bool
    opener: int
    """STAYS, MOVES_LEFT or IS_NAMED."""
    wholes: Ints
    parts: Words
    """`wholes` and `parts` are the two halves of a list of rates, with a block for each player.
    A block has the rate for each outcome of that player's bet, then its worst loss, and then its
    smallest win."""
    block: int
    """How many rates each player has."""
    offsets: Ints
    """For each player, what to add to an outcome to find its rate in that list."""
    columns: Ints
    """For each player, which of a round's numbers is the outcome that settles their bet."""


def times(amount: int, rate: Rate) -> int:
    """The product, rounded down so that the bank keeps any fraction of a copper."""
    whole, part = rate
    return int(amount * whole + multiply_wide(part, amount)[0])


def is_loss(rate: Rate) -> bool:
    return rate[0] < 0


def rate_at(terms: Terms, place: int) -> Rate:
    # An unsigned index spares numba the test for a negative one, here and in the kernels.
    return terms.wholes[np.uint64(place)], terms.parts[np.uint64(place)]


def worst_loss_and_least_win(terms: Terms, player: int) -> tuple[Rate, Rate]:
    end = (player + 1) * terms.block
    return rate_at(terms, end - 2), rate_at(terms, end - 1)
