"""The plan of an evening, in numbers that the compiled kernels can read. Money is in copper.

Every option is a field of `Terms`, so one compiled kernel serves all evenings.
"""

from typing import Any, NamedTuple

import numpy as np

from oddslab.jit.intrinsics import multiply_wide
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words
from oddslab.simulate.sessions.tab import Tab

STAYS, MOVES_LEFT, IS_NAMED = range(3)
"""Who opens the next game of a series: the same seat, the one on its left, or one that the game
just played names."""

Rate = tuple[int, Any]
"""A multiplier for money, such as a bet's profit for each unit staked.

It is held as its floor and its remaining fraction, in units of 2^-64 and rounded up: 3/2 is
(1, 2^63), and -1/2 is (-1, 2^63). Applying it then takes no division, which would be the slowest
step of a play.
"""


class Staking(NamedTuple):
    """How one player bets, from the moment of sitting down."""

    stake: int
    """The first stake."""
    martingale: bool
    limit: int
    """The largest stake that the house takes."""
    floor: int
    """The purse at the stop-loss. Without a stop-loss it is too low to be reached."""
    ceiling: int
    """The purse at the stop-win. Without a stop-win it is too high to be reached."""
    by_share: bool
    share: Rate
    """If `by_share`, each stake is this share of the purse."""
    worst_loss: Rate
    least_win: Rate


STAKE, MARTINGALE, LIMIT, LOSS, WIN, KNACK, PLAYS, OFFSET, COLUMN, DRINKS = range(10)
"""The numbers that each player has in `Terms.seats`:

- STAKE, MARTINGALE and LIMIT are as in `Staking`, and LOSS and WIN are the distances to its stops.
- KNACK is how many losing throws they may have thrown again, and PLAYS how long they stay.
- OFFSET is what to add to an outcome to find its rate.
- COLUMN is which of a round's numbers settles their bet, and DRINKS where their drinks begin.
"""


class Terms(NamedTuple):
    purse: int
    """What each player starts with, besides what `kernels` finds in their row of the results."""
    plays: int
    players: int
    seats: Ints
    """A row for each player, from STAKE to DRINKS."""
    marks: Ints
    """The plays after which the first player's profit is noted. The last entry lies beyond the end
    of the evening, so that a search for the next mark always stops."""
    rotate: bool
    opener: int
    """STAYS, MOVES_LEFT or IS_NAMED."""
    wholes: Ints
    parts: Words
    """`wholes` and `parts` are the two halves of a list of rates, with a block for each player.
    A block has the rate for each outcome of that player's bet, then the share of the purse that
    they stake, the bet's worst loss, and its smallest win."""
    block: int
    """How many rates each player has."""
    some_leave: bool
    """Whether anyone has fewer plays than the others, or drinks."""
    tab: Tab


def times(amount: int, rate: Rate) -> int:
    """The product, rounded down so that the bank keeps any fraction of a copper."""
    whole, part = rate
    return int(amount * whole + multiply_wide(part, amount)[0])


def is_loss(rate: Rate) -> bool:
    return rate[0] < 0


def rate_at(terms: Terms, place: int) -> Rate:
    # An unsigned index spares numba the test for a negative one, here and in the kernels.
    return terms.wholes[np.uint64(place)], terms.parts[np.uint64(place)]


def staking_of(terms: Terms, seat: int, purse: int) -> Staking:
    """For a player who sat down with this purse."""
    own, end = terms.seats[seat], (seat + 1) * terms.block
    share = rate_at(terms, end - 3)
    return Staking(
        own[STAKE],
        own[MARTINGALE] != 0,
        own[LIMIT],
        purse - own[LOSS],
        purse + own[WIN],
        (share[0] != 0) | (share[1] != 0),
        share,
        rate_at(terms, end - 2),
        rate_at(terms, end - 1),
    )
