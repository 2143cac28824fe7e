"""What the plot of edge against payout shows."""

from fractions import Fraction
from typing import NamedTuple

from oddslab.commands.balance.assumptions import assumed_play
from oddslab.commands.balance.dials import Changes
from oddslab.commands.balance.offers import Balance, BalancedBet
from oddslab.render.numbers import rounded

_STEPS = 12
_LONGEST_LABEL = 18


class Spot(NamedTuple):
    """A pay table, placed by its average payout."""

    payout: float
    edge: float
    words: str


class EdgePlot(NamedTuple):
    game: str
    bets: tuple[str, ...]
    target: Fraction
    measure: str
    """What the payout axis shows."""
    play: str
    several_payouts: bool
    slope: float
    """While play stays the same, every pay table lies on one line, which falls this fast."""
    curve: list[tuple[float, float]]
    """Takes that line's place where play changes: the best table, scaled up and down."""
    payable: list[Spot]
    """The best first."""
    exact: Spot | None
    now: Spot | None


def edge_plot(balance: Balance, balanced: BalancedBet) -> EdgePlot:
    solved, best = balanced.solved, balanced.friendly[0]
    weights = solved.weights(best)
    slope = sum(weights.values())
    if not any(weights[dial] for dial in balanced.free):
        weights = dict.fromkeys(weights, Fraction(1))

    def average(changes: Changes) -> Fraction:
        paid = (weight * changes.get(dial, dial.now) for dial, weight in weights.items())
        return sum(paid, Fraction(0)) / sum(weights.values())

    def spot(changes: Changes) -> Spot:
        pays, edge = solved.quoted(changes), solved.edge(changes)
        fits = len(pays) == 1 and len(pays[0]) <= _LONGEST_LABEL
        words = f"{pays[0]} ({rounded(edge, True)})" if fits else rounded(edge, True)
        return Spot(float(average(changes)), float(edge), words)

    def scaled(payout: Fraction) -> Changes:
        """The best table, with its free payouts scaled alike to give this average."""
        wins = [dial for dial in balanced.free if best[dial] > 0]
        free = average(best) - average({**best, **dict.fromkeys(wins, Fraction(0))})
        rise = (payout - average(best)) / free if free else Fraction(0)
        factor = 1 + max(rise, Fraction(-1))
        return {**best, **{dial: best[dial] * factor for dial in wins}}

    curve = []
    if solved.replayed:
        shown = {average(table) for table in ({}, balanced.exact or {}, *balanced.friendly)}
        low, width = min(shown), max(shown) - min(shown) or abs(max(shown)) / 2
        # The steps run a little past the outermost spots, as the axes do.
        steps = (low + width * step / (_STEPS - 4) for step in range(-2, _STEPS - 1))
        curve = [spot(scaled(payout))[:2] for payout in sorted({*shown, *steps})]
    rates = [prize.dial.rate for prize in solved.prizes]
    measure = "What a win pays" + " on average" * (len(rates) > 1) + ", to 1"
    if any(profit <= 0 for offer in balanced.friendly for profit in solved.payouts(offer)):
        measure = "What these lines pay on average, to 1 (a push is 0, a loss −1)"
    elif any(rates):
        only = rates[0] if len(rates) == 1 else None
        measure = (
            f"What is paid, as a multiple of {only.top}" if only else "The average rate of pay"
        )
    return EdgePlot(
        balance.setup.game.heading,
        balanced.names,
        balance.target,
        measure,
        assumed_play(balance.setup, solved),
        len(rates) > 1,
        float(slope),
        curve,
        list(map(spot, balanced.friendly)),
        None if balanced.exact is None else spot(balanced.exact),
        spot({}) if solved.bet.priced else None,
    )
