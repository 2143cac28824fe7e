"""What a player stakes on the next play, or why they must stop.

A player wants to stake a fixed amount, a share of the purse, or what a Martingale has reached.
The stake is then cut, so that the bet's smallest win does not pass the stop-win, and its worst loss
does not pass the stop-loss. A player stops when nothing is left of the stake, or when the purse
cannot cover it.

Most plays are far from all of these bounds. So the kernels first ask whether the purse lies in a
safe range, where nothing needs cutting, and make the full check only outside it.
"""

from oddslab.commands.night.metrics import BROKE, STOP_LOSS, STOP_WIN
from oddslab.commands.night.terms import Rate, Staking, is_loss, times


def _cut_to(stake: int, rate: Rate, room: int) -> int:
    """The largest stake, up to this one, that moves the purse by no more than `room`."""
    if abs(times(stake, rate)) <= room:
        return stake
    # Floating point gives a stake that is a little too high, and exact steps bring it down.
    stake = int(min(stake, (room + 1) / abs(rate[0] + rate[1] * 2.0**-64) + 1))
    while abs(times(stake, rate)) > room:
        stake -= 1
    return stake


def safe_range(staking: Staking, stake: int) -> tuple[int, int]:
    """The purses at which no bound cuts this stake: from the first number up to, but not including,
    the second.

    The rates are rounded outwards to whole numbers, which is quick and can only narrow the range.
    """
    safe_from = max(staking.floor, 0) - stake * min(staking.worst_loss[0], -1)
    whole, part = staking.least_win
    return safe_from, staking.ceiling - stake * (whole + (part > 0))


def flat_range(staking: Staking) -> tuple[int, int]:
    """The purses at which the next stake is sure to equal the first. There are none if the stake
    varies."""
    if staking.by_share or staking.martingale:
        return 0, 0
    return safe_range(staking, staking.stake)


def next_stake(staking: Staking, purse: int, wanted: int) -> int:
    """What the player stakes now, or else BROKE, STOP_LOSS or STOP_WIN.

    `wanted` is the fixed stake, or the one that a Martingale has reached.
    """
    stake = min(times(purse, staking.share), staking.limit) if staking.by_share else wanted
    safe_from, safe_below = safe_range(staking, stake)
    if (safe_from <= purse) & (purse < safe_below) & (stake > 0):
        return stake
    if purse + times(stake, staking.least_win) >= staking.ceiling:
        room = staking.ceiling - purse
        stake = _cut_to(stake, staking.least_win, room) if room > 0 else 0
        if stake == 0:
            return STOP_WIN
    if purse + times(stake, staking.worst_loss) < staking.floor:
        stake = _cut_to(stake, staking.worst_loss, purse - staking.floor)
        if stake == 0:
            return STOP_LOSS
    if stake == 0 or stake > purse or purse + times(stake, staking.worst_loss) < 0:
        return BROKE
    return stake


def martingale_after(staking: Staking, wanted: int, rate: Rate) -> int:
    """A Martingale's next stake: doubled by a loss, kept by a push, and reset by a win."""
    lost, pushed = int(is_loss(rate)), int((rate[0] == 0) & (rate[1] == 0))
    # The processor cannot predict a win, so a branch here would be slow. Instead the shift doubles
    # the stake after a loss, and `unless_won` has every bit set after a loss or a push, and none
    # after a win.
    carried = min(wanted << lost, staking.limit)
    unless_won = -(lost | pushed)
    return staking.stake + ((carried - staking.stake) & unless_won)
