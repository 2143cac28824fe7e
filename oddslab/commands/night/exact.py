"""One player's evening as a Markov chain, written apart from the kernels that simulate it.

A state is the purse, the stake that a Martingale has reached, and the rerolls left. Let P hold the
chance that one play leads from each state to each other, where a state in which the player has
stopped leads only to itself. Carrying the start through P once for each play gives the chance of
ending in each state, and so the distribution of the purse, the mean of any figure of the final
state, and the d100 table.

The worst dip is not a figure of the final state. But the chance of ever reaching a level is found
by working backwards through P, with the states at or beyond it certain at every step, and the mean
dip is a sum of those chances.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from oddslab.base.money import GP, in_gp
from oddslab.commands.night.d100 import faces_of
from oddslab.commands.night.evening import Evening, bets_of, has_house
from oddslab.commands.night.metrics import (
    BROKE,
    ENDINGS,
    HOUSE,
    NOTHING_LEFT,
    PARTY,
    PLAYER,
    STOP_LOSS,
    STOP_WIN,
    subjects_of,
)
from oddslab.exact.budget import THOROUGH, Budget, NoExactAnswer, TooLarge
from oddslab.exact.chain import Floats, Indices
from oddslab.exact.distribution import Number
from oddslab.exact.spread import Spread
from oddslab.model.bets import Bet
from oddslab.model.exact_values import Solved, line_chances
from oddslab.model.game import Setup
from oddslab.model.metrics import Key
from oddslab.rolling.dice import MAX_SEATS
from oddslab.simulate.sessions.sizes import DIGITS_KEPT

MAX_STATES = 500_000
SURVIVAL = 0.99
"""The share of evenings that the house's bankroll is to survive."""
KNACK = "knack"
"""What the knack adds to the first player's mean profit."""
FACE = "face {}"
"""The profit, in copper, that a face of the d100 table stands for."""

_SECONDS_A_MOVE = 6e-6
_SECONDS_A_STEP, _SECONDS_A_PRODUCT = 1e-5, 5e-9
_FORWARD_COST = 7
"""A step forward is budgeted as a step back with this many values."""
_MOST_NUMBERS = 2**23
_ROUNDING = 1e-12


class State(NamedTuple):
    purse: int
    wanted: int
    rerolls: int


@dataclass(frozen=True)
class Chain:
    gains: Indices
    """The profit so far in each state. State 0 is the start."""
    endings: Indices
    """Why play stops in each state, or 0 if it goes on."""
    following: Indices
    """`following[move, state]` is the state that the move leads to."""
    chances: Floats
    """`chances[move, state]` is the chance of that move."""

    def step(self, values: Floats) -> Floats:
        """Given what each state is worth after a play, the mean worth of each before it."""
        moved: Floats = np.einsum("ms,msv->sv", self.chances, values[self.following])
        return moved

    def forward(self, here: Floats) -> Floats:
        """Given the chance of each state before a play, the chance of each after it."""
        flows = (self.chances * here).ravel()
        return np.asarray(np.bincount(self.following.ravel(), flows, len(here)), float)

    def seconds(self, plays: int, values: int) -> float:
        return plays * (_SECONDS_A_STEP + _SECONDS_A_PRODUCT * self.chances.size * values)


def solve_evening(setup: Setup, evening: Evening, budget: Budget) -> dict[Key, Number]:
    """The exact means that can be had. Among them is `reach`, the most that a player could win or
    lose."""
    if evening.is_series or evening.rotate:
        raise NoExactAnswer("an evening is solved only where each purse plays against a bank alone")
    chances, bets = line_chances(setup, budget), bets_of(setup, evening)
    # The first player's rerolls change the throw for all, which another bet's chain cannot see.
    solvable = {bet.name: bet for bet in bets[: 1 if evening.knack else None]}
    each = replace(budget, seconds=budget.seconds / len(solvable))
    solved, profits = {}, {}
    for name, bet in solvable.items():
        solved[name], profits[name] = _solve_player(evening, bet, chances[name], each)
    spreads: dict[Key, Spread] = {}
    for subject, seat in subjects_of(evening).items():
        if profit := profits.get(bets[seat].name):
            spreads["net", subject] = profit
            spreads["purse", subject] = replace(profit, start=Fraction(in_gp(evening.purse)))
    exact: dict[Key, Number] = {
        (metric, subject): value
        for subject, seat in subjects_of(evening).items()
        if bets[seat].name in solved
        for metric, value in solved[bets[seat].name].items()
    }
    if evening.knack:
        plain, _ = _solve_player(replace(evening, knack=0), bets[0], chances[bets[0].name], each)
        exact[KNACK, PLAYER] = exact["net", PLAYER] - plain["net"]
    if has_house(setup, evening) and all(bet.name in solved for bet in bets):
        exact["net", HOUSE] = 0.0 - sum(solved[bet.name]["net"] for bet in bets)
        if len(solved) == 1:
            # Everyone makes the same bet, so the house's evening mirrors one player's.
            profit = spreads["net", PLAYER]
            spreads["net", HOUSE] = replace(profit, unit=-len(bets) * profit.unit)
            exact["ahead", HOUSE] = exact["behind", PLAYER]
            exact["broke", PARTY] = exact["broke", PLAYER]
            for theirs, mine in (("dip", "peak"), ("bankroll", "likely_peak")):
                if (mine, PLAYER) in exact:
                    exact[theirs, HOUSE] = len(bets) * exact[mine, PLAYER]
    return Solved(exact, spreads)


def next_stake(evening: Evening, profits: list[Fraction], state: State) -> int:
    """The stake placed in this state, or the ending that prevents one. `profits` are the bet's, in
    rising order."""
    purse, stake, _ = state
    if evening.share:
        stake = min(purse * evening.share.numerator // evening.share.denominator, evening.limit)
    worst = profits[0]
    if evening.stop_win:
        needed = evening.purse + evening.stop_win - purse
        least = next((profit for profit in profits if profit > 0), None)
        # floor(stake * least) <= needed exactly when stake * least < needed + 1.
        fitting = ((needed + 1) * least.denominator - 1) // least.numerator if least else stake
        if needed <= 0 or not fitting:
            return STOP_WIN
        stake = min(stake, fitting)
    if evening.stop_loss and worst < 0 and stake:
        spare = purse - (evening.purse - evening.stop_loss)
        if not (stake := min(stake, spare * worst.denominator // -worst.numerator)):
            return STOP_LOSS
    covered = stake <= purse and -stake * worst.numerator <= purse * worst.denominator
    return stake if stake and covered else BROKE


def _chain(evening: Evening, bet: Bet, chances: list[Number], budget: Budget) -> Chain:
    """Lists every state that the evening can reach, breadth first, with the moves between them."""
    by_profit: dict[Fraction, float] = defaultdict(float)
    for line, chance in zip(bet.lines, chances, strict=True):
        by_profit[line.profit] += float(chance)
    profits = sorted(by_profit)
    # A move is the profit's numerator and denominator, its chance, and the rerolls that it spends.
    # With a reroll in hand, a loss gives way to a second throw, which stands.
    plain = [(p.numerator, p.denominator, c, 0) for p, c in by_profit.items() if c]
    lost = sum(chance for top, _, chance, _ in plain if top < 0)
    rerolled = [move for move in plain if move[0] >= 0]
    rerolled += [(top, bottom, lost * chance, 1) for top, bottom, chance, _ in plain if lost]
    width = len(rerolled if evening.knack else plain)
    most = min(MAX_STATES, int(budget.seconds / _SECONDS_A_MOVE / width))

    states = [State(evening.purse, evening.stake, evening.knack)]
    number, depths = {states[0]: 0}, [0]
    endings, following, weights = [], [], []
    for place, state in enumerate(states):
        stake = next_stake(evening, profits, state)
        endings.append(min(stake, 0))
        moves = []
        if stake > 0 and depths[place] < evening.plays:
            for top, bottom, weight, spent in rerolled if state.rerolls else plain:
                wanted = state.wanted
                if evening.martingale and top:
                    wanted = min(2 * wanted, evening.limit) if top < 0 else evening.stake
                after = State(state.purse + stake * top // bottom, wanted, state.rerolls - spent)
                if number.setdefault(after, len(states)) == len(states):
                    states.append(after)
                    depths.append(depths[place] + 1)
                moves.append((number[after], weight))
        # A state with no moves stays put, and every state is padded to the same number of them.
        moves = moves or [(place, 1.0)]
        moves += [(place, 0.0)] * (width - len(moves))
        following.append([target for target, _ in moves])
        weights.append([weight for _, weight in moves])
        if len(states) > most:
            quick = budget.seconds < THOROUGH.seconds / MAX_SEATS
            further = "; the method 'exact' allows more, though it may not be enough" * quick
            raise NoExactAnswer(f"this evening has over {most:,} states{further}")
    gains = np.array([state.purse - evening.purse for state in states], np.int64)
    return Chain(gains, np.array(endings), np.array(following).T, np.array(weights).T.copy())


def _solve_player(
    evening: Evening, bet: Bet, chances: list[Number], budget: Budget
) -> tuple[dict[str, float], Spread]:
    """The means, and the distribution of the profit."""
    chain = _chain(evening, bet, chances, budget)
    gains = chain.gains
    at_the_end = {"net": gains / GP, "ahead": gains > 0, "behind": gains < 0}
    at_the_end |= {metric.name: chain.endings == end for end, metric in ENDINGS.items()}
    at_the_end[NOTHING_LEFT.name] = gains <= -evening.purse
    try:
        budget.require(len(gains), chain.seconds(evening.plays, _FORWARD_COST))
    except TooLarge as reason:
        # Several bets share the thorough budget too, so it may not reach as far as for one.
        seconds = len(set(evening.bets)) * chain.seconds(evening.plays, _FORWARD_COST)
        raise TooLarge(str(reason), seconds <= THOROUGH.seconds) from None
    budget.progress.begin("Solving the evening", evening.plays)
    here, playing, plays = np.zeros(len(gains)), chain.endings == 0, 0.0
    here[0] = 1
    for _ in range(evening.plays):
        plays += float(here[playing].sum())
        here = chain.forward(here)
        budget.progress.advance()
    # Dividing by the total undoes the drift of rounding, so that a certainty stays at 1.
    total = here.sum()
    means = {name: float(np.multiply(here, of).sum() / total) for name, of in at_the_end.items()}
    means |= {FACE.format(face): net for face, net in faces_of(gains, here).items()}
    # A fair bet should show a profit of 0, not a rounding error.
    if abs(means["net"]) < _ROUNDING * evening.stake / GP:
        means["net"] = 0.0
    # Rounding can carry the sum just past the most that it could be.
    means["plays"] = min(plays, float(evening.plays))
    means["purse"] = evening.purse / GP + means["net"]
    means["reach"] = float(np.abs(gains).max()) / GP
    for name, heights in (("dip", -gains), ("peak", gains)):
        try:
            means[name], means[f"likely_{name}"] = _highest(chain, heights, evening.plays, budget)
        except TooLarge:
            continue
    amounts, places = np.unique(gains, return_inverse=True)
    shares = np.bincount(places, here) / total
    # With a share, the tallies keep only a few digits of a player's profit, or of the house's.
    rounded = bool(evening.share) and evening.players * means["reach"] * GP >= 10**DIGITS_KEPT
    return means, Spread(
        amounts.tolist(), shares.tolist(), Fraction(1, GP), finer_than_tallies=rounded
    )


def _highest(chain: Chain, heights: Indices, plays: int, budget: Budget) -> tuple[float, float]:
    """The mean of the greatest height that an evening reaches, and the lowest level that the share
    SURVIVAL of evenings do not pass. Both are in gp."""
    levels = np.unique(heights[heights > 0])
    if chain.chances.size * len(levels) > _MOST_NUMBERS:
        raise TooLarge("it has too many levels")
    budget.require(len(heights) * len(levels), 4 * chain.seconds(plays, len(levels)))
    passed = heights[:, None] >= levels
    reaching = passed.astype(float)
    budget.progress.begin("Solving the dips", plays)
    for _ in range(plays):
        reaching = np.maximum(chain.step(reaching), passed)
        budget.progress.advance()
    likely = levels[reaching[0] > 1 - SURVIVAL + _ROUNDING].max(initial=0)
    return float(reaching[0] @ np.diff(levels, prepend=0)) / GP, int(likely) / GP
