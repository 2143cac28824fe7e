"""Poison, solved as a random walk of the purses.

Each hand moves a pot from the target to the winner, with chances that `hand` and `roll_off` give.
Until somebody goes out, every pot is a whole number of stakes. So a purse is held in two parts: the
whole stakes that can come and go, and the bottom under them, which is 1 to `stake` coins, or 0 once
the player is out.

The bottoms change only at a knockout. Each set of bottoms is therefore a stage of the game, whose
states are the ways to split the whole stakes. Solving a stage's Markov chain gives the mean visits
to each split, and from those the chance of entering each later stage. Stages lead only to those
with fewer players, so each is solved once.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, gcd

import numpy as np

from oddslab.exact.budget import Budget, NeverEnds
from oddslab.exact.chain import DIRECT_STATES, Floats, Indices, wandering_visits
from oddslab.exact.distribution import Number
from oddslab.games.poison.best_play import choices_by_seat
from oddslab.games.poison.hand import Choices, Group, Hands, dice_of, endless_tie
from oddslab.games.poison.roll_off import roll_offs
from oddslab.games.shared.seats import by_seat
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key

Bottoms = tuple[int, ...]


class Splits:
    """Every way in which some players can hold so many stakes between them."""

    def __init__(self, stakes: int, players: int) -> None:
        # Stars and bars: a split is a choice of where to put the dividers in a row of stakes.
        bars = np.array(list(combinations(range(stakes + players - 1), players - 1)), np.int64)
        self.held = np.diff(bars, prepend=-1, append=stakes + players - 1) - 1
        self.digits = (stakes + 1) ** np.arange(players)[::-1]
        self.codes = self.held @ self.digits

    def place_of(self, held: Indices) -> Indices:
        return np.searchsorted(self.codes, held @ self.digits)


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    _check_ties(setup)
    _require(setup, budget)
    purses, stake, everyone = setup["purse"], setup["stake"], tuple(range(setup.seats))
    hands = Hands(setup, choices_by_seat(setup), (sum(purses) // stake).bit_length())
    chosen = roll_offs(dice_of(setup))
    splits_of = cache(Splits)

    @cache
    def fates(group: Group) -> Floats:
        """The chance of each target, leader, winner and number of doublings, within the group."""
        led = np.array([hands.fate(group, leader)[list(group)] for leader in group])
        return chosen[group][np.ix_(group, group)][:, :, None, None] * led

    def splits(bottoms: Bottoms) -> Splits:
        return splits_of((sum(purses) - sum(bottoms)) // stake, len(_playing(bottoms)))

    def enter(bottoms: Bottoms, held: Indices, chances: Floats) -> None:
        ways = splits(bottoms)
        stages = entering[len(_playing(bottoms))]
        arriving = np.bincount(ways.place_of(held), chances, len(ways.held))
        stages[bottoms] = stages.get(bottoms, np.zeros(len(arriving))) + arriving.astype(float)

    entering: list[dict[Bottoms, Floats]] = [{} for _ in range(setup.seats + 1)]
    first = tuple((purse - 1) % stake + 1 for purse in purses)
    enter(first, (np.array([purses]) - 1) // stake, np.ones(1))
    played = 0.0
    for stages in entering[:1:-1]:
        for bottoms, start in stages.items():
            ways, pots = splits(bottoms), fates(_playing(bottoms)).sum(1)
            visits, moving = _walk(ways, pots, start)
            played += float(visits.sum()) / moving
            for knockout in _knockouts(bottoms, stake, ways, pots / moving, visits):
                enter(*knockout)
            budget.progress.advance(len(start))

    won = {_playing(bottoms)[0]: float(chance.sum()) for bottoms, chance in entering[1].items()}
    wins: list[Number] = [won.get(seat, 0.0) for seat in everyone]
    first_hand = fates(everyone).sum((0, 3))
    hand_wins = _even_shares(setup) or first_hand.sum(0).tolist()
    if len(set(purses)) == 1:
        wins = _even_shares(setup) or wins
    nets = [win * sum(purses) - purse for win, purse in zip(wins, purses, strict=True)]
    return (
        by_seat("win", wins)
        | by_seat("net", nets)
        | by_seat("hand_win", hand_wins)
        | {("hands", TABLE): played, ("lead_win", TABLE): float(first_hand.trace())}
    )


def solve_first_hand(setup: Setup, budget: Budget) -> dict[Key, Number]:
    _check_ties(setup)
    if shares := _even_shares(setup):
        return by_seat("hand_win", shares)
    budget.require(3**setup.seats, *_cost_of_hands(setup))
    return by_seat("hand_win", first_hand_wins(setup, choices_by_seat(setup)))


def first_hand_wins(setup: Setup, all_choices: list[Choices]) -> list[float]:
    everyone, hands = tuple(range(setup.seats)), Hands(setup, all_choices)
    leads = roll_offs(dice_of(setup))[everyone].sum(0)
    wins = leads @ np.array([hands.fate(everyone, leader)[:, 0] for leader in everyone])
    return [float(win) for win in wins]


def _even_shares(setup: Setup) -> list[Number]:
    """The roll-off favours no seat, so players who are all alike share evenly. Otherwise empty."""
    dice = {setup.loading.chances(seat, 6) for seat in range(setup.seats)}
    alike = len(dice) == len(set(setup.plans)) == 1
    return [Fraction(1, setup.seats)] * setup.seats if alike else []


def _check_ties(setup: Setup) -> None:
    if tie := endless_tie(setup):
        raise NeverEnds(f"{tie}, so a round can go on for ever")


def _playing(bottoms: Bottoms) -> Group:
    return tuple(seat for seat, bottom in enumerate(bottoms) if bottom)


def _payments(pots: Floats) -> list[tuple[int, int, int, float]]:
    """Each target, other winner and pot (in stakes) that can come up, with its chance."""
    return [
        (target, winner, 2**doublings, float(pots[target, winner, doublings]))
        for target, winner, doublings in np.argwhere(pots > 0).tolist()
        if target != winner
    ]


def _walk(ways: Splits, pots: Floats, start: Floats) -> tuple[Floats, float]:
    """The mean number of hands that move coins from each split of one stage, and the chance that a
    hand moves any. Hands that the target wins change nothing, so the chain leaves them out."""
    payments = _payments(pots)
    if not payments:
        raise NeverEnds("with these dice the target always wins, so a round goes on for ever")
    moving = sum(chance for *_, chance in payments)
    sources, targets, chances = [], [], []
    for target, winner, pot, chance in payments:
        able = np.flatnonzero(ways.held[:, target] >= pot)
        after = ways.codes[able] + pot * (ways.digits[winner] - ways.digits[target])
        sources.append(able)
        targets.append(np.searchsorted(ways.codes, after))
        chances.append(np.full(len(able), chance / moving))
    return wandering_visits(start, *map(np.concatenate, (sources, targets, chances))), moving


def _knockouts(
    bottoms: Bottoms, stake: int, ways: Splits, pots: Floats, visits: Floats
) -> Iterator[tuple[Bottoms, Indices, Floats]]:
    """Yields each stage that can follow this one, with the splits that it is entered on and their
    chances."""
    group = _playing(bottoms)
    sizes = 2 ** np.arange(pots.shape[2])
    for target, loser in enumerate(group):
        all_in = ways.held[:, target, None] < sizes
        for winner, taker in enumerate(group):
            chances = visits * (all_in @ pots[target, winner])
            if winner == target or not chances.any():
                continue
            after = list(bottoms)
            carried, rest = divmod(bottoms[taker] + bottoms[loser] - 1, stake)
            after[taker], after[loser] = rest + 1, 0
            held = ways.held.copy()
            held[:, winner] += held[:, target] + carried
            yield tuple(after), np.delete(held, target, 1), chances


def _cost_of_hands(setup: Setup) -> tuple[float, float]:
    """The rough cost of working out every hand, in seconds and in bytes."""
    ways = setup.seats * 3 ** (setup.seats - 1)
    return (1e-4 + 3e-6 * setup["attempts"] ** 2) * ways, 24.0 * ways


def _require(setup: Setup, budget: Budget) -> None:
    seats, purses, stake = setup.seats, setup["purse"], setup["stake"]
    sizes_of_bottom = stake // gcd(stake, *purses)
    states, (seconds, memory) = 0, _cost_of_hands(setup)
    for size in range(seats, 1, -1):
        stages = comb(seats, size) * min(size ** (seats - size), sizes_of_bottom ** (size - 1))
        stakes = sum((purse - 1) // stake for purse in purses)
        stakes = min(stakes + seats - size, (sum(purses) - size) // stake)
        ways = comb(stakes + size - 1, size - 1)
        doublings = stakes.bit_length() if setup["playoff_doubles"] else min(size + 1, 4)
        moves = ways * size * (size - 1) * doublings
        if ways <= DIRECT_STATES:
            solving = 4e-11 * ways**3 + 1e-8 * ways**2
        else:
            solving = stakes * (3e-4 + 2e-9 * moves)
        states += stages * ways
        seconds += stages * (solving + 1e-4 * size**2 + 4e-8 * moves)
        memory = max(memory, 60.0 * moves + 8.0 * states)
    budget.require(states, seconds, memory)
    budget.progress.begin("Solving Poison", states)
