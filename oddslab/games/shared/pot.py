"""Games in which everyone antes and the winners share the pot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from oddslab.exact.distribution import Number
from oddslab.games.shared.seats import by_seat
from oddslab.jit.fingerprint import is_ours
from oddslab.model.game import Setup
from oddslab.model.metrics import Bounds, Key, Kind, Metric, Value, share
from oddslab.model.settings import Amount


@dataclass(frozen=True)
class Winnings(Metric):
    """The `net` of a game without an ante, where players bring their own coins or units."""

    buy_in: Callable[[Setup], Value] = field(kw_only=True)
    """The most that one seat brings to a game, in the metric's own unit."""


def buy_in(setup: Setup, net: Metric) -> Value:
    """What a seat puts up for one game, in the unit of `net`."""
    if isinstance(net, Winnings):
        return net.buy_in(setup)
    # In a game file `net` counts antes, whatever the file's own settings are called.
    if ANTE not in setup.game.settings and is_ours(setup.game.rules):
        return 1
    ante = setup.values.get(ANTE.name)
    most = max(ante) if isinstance(ante, tuple) else ante
    return most if isinstance(most, Value) and most > 0 else 1


def _profit(split_among: int, setup: Setup) -> Value:
    profit: Value = setup["ante"] * (setup.seats * share(split_among) - 1)
    return profit


def ante_or_pot(setup: Setup, seat: int) -> Bounds:
    return _profit(0, setup), _profit(1, setup)


ANTE = Amount("ante", 1, "What each player puts in the pot", 0.0001, 1_000_000)

# The rules write, for each winner, how many share the pot: 1 for a lone winner.
WIN = Metric(
    "win", "The seat's share of the pot", Kind.CHANCE, True, value=share, says="wins {} of the time"
)
NET = Metric(
    "net",
    "The seat's profit",
    Kind.MONEY,
    True,
    counter="win",
    value=_profit,
    bounds=ante_or_pot,
    unit="gp",
)


def win_and_net(setup: Setup, shares: Sequence[Number]) -> dict[Key, Number]:
    profits = [setup["ante"] * (setup.seats * win - 1) for win in shares]
    return by_seat("win", shares) | by_seat("net", profits)
