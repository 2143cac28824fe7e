"""Rotation."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Distribution, Number
from oddslab.games.shared.credits import REID
from oddslab.games.shared.drinking import DRINKS, LOSE
from oddslab.games.shared.seats import by_seat, players
from oddslab.games.shared.showdown import seats_on, split_loss, split_pot
from oddslab.games.shared.vector import vector_path
from oddslab.model.game import DRINKING, Game, Ruling, Setup, Sheet
from oddslab.model.metrics import Key, Kind, Metric, share
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints
from oddslab.rolling.vector import LaneDice, Lanes, Rounds


def tell_throw(seat: int, first: int, second: int, scored: int) -> str:
    return f"Seat {seat + 1} throws {first}-{second}{f' and scores {scored}!' if scored else '.'}"


def tell_result(scores: Ints) -> str:
    highest, lowest = max(scores), min(scores)
    if highest == lowest:
        return f"Everyone has {highest}: all share the win and the loss, and nobody drinks."
    return (
        f"{seats_on(highest, scores)} came first, with {highest}. "
        f"{seats_on(lowest, scores)} came last, with {lowest}, and must buy the others a drink."
    )


def play(dice: Dice, table: Any, sheet: Sheet) -> None:
    seats, scores = table.players, sheet.score[: table.players]
    for target in range(2, 17):
        dice.say("The target is {}.", target)
        for seat in range(seats):
            first, second = dice.pair(seat, 8)
            scored = target if first + second == target else 0
            dice.say(tell_throw, seat, first, second, scored)
            scores[seat] += scored
    dice.say(tell_result, scores)
    split_pot(sheet.win, scores, seats)
    split_loss(sheet.lose, scores, seats)


def play_many(dice: LaneDice, table: Any, sheet: Sheet, rounds: Rounds) -> None:
    """Many games at once. Every game has the same throws in the same order, so no lane waits."""
    while rounds.go_on():
        for seat in range(table.players):
            score: Lanes = 0
            for target in range(2, 17):
                first, second = dice.pair(seat, 8)
                score += np.where(first + second == target, target, 0)
            sheet.score[seat] = score
        split_pot(sheet.win, sheet.score, table.players)
        split_loss(sheet.lose, sheet.score, table.players)
        rounds.end(True)


def is_bought_a_drink(losers: int, setup: Setup) -> int:
    return int(losers == 0)


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    """The scores are independent, and each is a sum of fifteen hits or misses."""
    totals = [setup.die(seat, 8).sum_of(2) for seat in range(setup.seats)]
    scores = np.array([_score_chances(total) for total in totals])
    at_least = np.cumsum(scores[:, ::-1], axis=1)[:, ::-1]
    lowest = [
        float(scores[seat] @ np.delete(at_least, seat, 0).prod(0)) for seat in range(setup.seats)
    ]
    return (
        by_seat("win", _shares_of_last(scores))
        | by_seat("lose", _shares_of_last(scores[:, ::-1]))
        # Each total is the target once, so a mean score is the mean of one throw.
        | by_seat("score", (total.mean() for total in totals))
        | by_seat("drinks", (max(0.0, 1 - chance) for chance in lowest))
    )


def _score_chances(total: Distribution[int]) -> Floats:
    """The chance of each final score, given the chance of each total of one throw."""
    chances: Floats = np.zeros(sum(range(2, 17)) + 1)
    chances[0] = 1
    for target, hit in total.items():
        chances = float(1 - hit) * chances + float(hit) * np.roll(chances, target)
    return chances


def _shares_of_last(chances: Floats) -> list[Number]:
    """Each seat's mean share of a prize for the highest score, split among those tied.

    `chances[seat, score]` has the scores in rising order. Reversing them gives the shares of the
    loss.

    A seat tied with k others gets 1/(k + 1), which is the integral of t^k from 0 to 1. So its mean
    share at a score is the integral of the product, over the others, of P(below) + t P(level). That
    is a polynomial in t, which Gauss-Legendre quadrature integrates exactly.
    """
    seats = len(chances)
    if (chances == chances[0]).all():
        return [Fraction(1, seats)] * seats
    nodes, weights = np.polynomial.legendre.leggauss(seats)
    below = np.cumsum(chances, axis=1) - chances
    factors = below[..., None] + chances[..., None] * (nodes + 1) / 2
    return [
        float(chances[seat] @ np.delete(factors, seat, 0).prod(0) @ weights / 2)
        for seat in range(seats)
    ]


GAME = Game(
    id="rotation",
    name="Rotation",
    family=DRINKING,
    summary="Throw for each total from 2 to 16; the lowest score buys the drinks.",
    how_to_play=(
        "There are fifteen laps, whose targets run from 2 up to 16. In each lap, everyone throws "
        "two eight-sided dice once, and scores the target if the dice total exactly that.",
        "The highest score wins, and the lowest buys a drink for everyone who scored more. Players "
        "who tie share the win, or the bill. There is no ante.",
    ),
    credit=f"From {REID}, where humans play it because it stays simple after a few drinks.",
    rulings=(
        Ruling("Players who tie share the win, or the loss."),
        Ruling("Everyone above the lowest score has one drink."),
    ),
    settings=(players(4),),
    metrics=(
        Metric(
            "win",
            "The seat's share of the win",
            Kind.CHANCE,
            True,
            value=share,
            says="wins {} of the time",
        ),
        LOSE,
        Metric("score", "The seat's score", per_seat=True, unit="points"),
        replace(DRINKS, counter="lose", value=is_bought_a_drink),
    ),
    sides=(8,),
    rules=play,
    trusted=True,
    fast=vector_path(play_many),
    solve=solve,
    solves_loaded=True,
)
