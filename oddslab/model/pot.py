"""Games in which everyone antes and the winners share the pot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from oddslab.exact.distribution import Number
from oddslab.model.game import Setup
from oddslab.model.metrics import Bounds, Key, Kind, Metric, Value, share
from oddslab.model.settings import Amount


@dataclass(frozen=True)
class Winnings(Metric):
    """A `net` that states its own buy-in, in a game where the setting `ante` is not that."""

    buy_in: Callable[[Setup], Value] = field(kw_only=True)
    """The most that one seat brings to a game, in the metric's own unit."""


def buy_in(setup: Setup, net: Metric) -> Value:
    """What a seat puts up for one game, in the unit of `net`.

    Unless `net` says otherwise, that is the setting `ante`, or 1 in a game without one.
    """
    if isinstance(net, Winnings):
        return net.buy_in(setup)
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


def net_in_antes(rake: Callable[[Setup], Value]) -> Metric:
    """NET for a game in which everyone antes 1, and the house takes the part `rake` of the pot."""
    return replace(
        Winnings(**vars(NET), buy_in=_one_ante),
        value=partial(_raked_profit, rake),
        bounds=partial(_ante_or_raked_pot, rake),
    )


def _raked_profit(rake: Callable[[Setup], Value], split_among: int, setup: Setup) -> Value:
    return setup.seats * (1 - rake(setup)) * share(split_among) - 1


def _ante_or_raked_pot(rake: Callable[[Setup], Value], setup: Setup, seat: int) -> Bounds:
    return _raked_profit(rake, 0, setup), _raked_profit(rake, 1, setup)


def _one_ante(setup: Setup) -> Value:
    return 1


def win_and_net(setup: Setup, shares: Sequence[Number]) -> dict[Key, Number]:
    """A solver's answers for WIN and NET, from each seat's mean share of the pot."""
    profits = [setup["ante"] * (setup.seats * win - 1) for win in shares]
    return {
        (metric.name, str(seat)): value
        for metric, values in ((WIN, shares), (NET, profits))
        for seat, value in enumerate(values, 1)
    }
