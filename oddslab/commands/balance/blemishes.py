"""What each blemish in a pay table costs, in points by which it might miss the target instead."""

from fractions import Fraction
from math import log

CHANGE = 0.15
TIE = 3.0
"""For two payouts that were different, and no longer are."""
SPLIT = 2.0
"""For two payouts that were the same, and no longer are."""
NO_WIN = 1.5
"""For a line that used to win, and is now a push or a loss."""
TOO_CLUMSY = 3.5
"""A table that is worse by this much than the present one, or than the best, is no offer."""

_STRAYING = 0.6
_BY_STAKE = {1: 0.0, 2: 0.75, 4: 1.25, 5: 1.25}
_OTHER_STAKE = 2.0
_LONG_SUM = 1.25
_NOT_ROUND = 0.4


def straying(ratio: float) -> float:
    """For paying this many times what was intended."""
    return _STRAYING * log(ratio) ** 2


def shortness(profit: float) -> float:
    """For a win so small that it must be paid in lesser coins than the stake."""
    return log(0.5 / profit) if 0 < profit < 0.5 else 0.0


def awkwardness(profit: Fraction) -> float:
    """For the arithmetic: none at 3 to 1, a little at 3 to 2, more at 6 to 5, most at 23 to 5."""
    won, staked = profit.numerator, profit.denominator
    cost = _BY_STAKE.get(staked, _OTHER_STAKE) + shortness(won / staked)
    if staked in (4, 5):
        return cost + _LONG_SUM * (won > 2 * staked)
    return cost + _NOT_ROUND * (won > 12 and won % 5 != 0)
