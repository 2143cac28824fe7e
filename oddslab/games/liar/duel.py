"""How one duel of Liar ends, by following the chance of every claim and every true hand.

`claimed[who, claim, hand]` is the chance that the duel ever has that player making that claim while
holding that hand. If the listener doubts the claim, its chance goes to one of the endings. If not,
a rethrow spreads it over higher claims. Claims only rise, so one pass through them in order
accounts for every duel.

The hands are ranked here afresh, not taken from `hands`, so that this checks the rules' ranking.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np

from oddslab.exact.chain import Floats
from oddslab.model.strategies import Plan
from oddslab.rolling.dice import MAX_SEATS

Faces = tuple[int, ...]

LOW_TO_HIGH = (2, 3, 4, 5, 6, 1)
LADDER = {
    "no-pair": [1, 1, 1, 1, 1],
    "pair": [2, 1, 1, 1],
    "two-pair": [2, 2, 1],
    "three": [3, 1, 1],
    "straight": [],
    "full-house": [3, 2],
    "four": [4, 1],
    "five": [5],
}
RUNGS = list(LADDER)


class Duellist(NamedTuple):
    plan: Plan
    die: tuple[Fraction, ...]


def duel_endings(opener: Duellist, other: Duellist, straights: bool) -> Floats:
    """The chances, by who made the last claim (0 for the opener) and whether it was a lie."""
    kinds = np.array([_kind(hand, straights) for hand in _hands(straights)])
    size = len(kinds)
    every = np.arange(size)
    bluffed = np.array([next(iter(np.flatnonzero(kinds > kinds[hand])), hand) for hand in every])
    players = opener, other
    doubted = [_doubted(player.plan, straights) for player in players]
    throws = [_throws(player.die, straights) for player in players]
    claimed = np.zeros((2, size, size))

    def announce(who: int, hands: Floats, lowest: int) -> None:
        """Adds the claims that a player makes, given the chance of each hand and the lowest legal
        claim."""
        plan = players[who].plan
        bluff = float(plan.level) if plan.name == "bluff" else 0.0
        plain = np.maximum(every, lowest)
        claimed[who, plain, every] += hands * (1 - bluff)
        claimed[who, bluffed[plain], every] += hands * bluff

    announce(0, throws[0][-1], 0)
    endings = np.zeros((2, 2))
    for claim in range(size):
        for who, hands in enumerate(claimed[:, claim]):
            if doubted[1 - who][claim]:
                endings[who] += hands[claim:].sum(), hands[:claim].sum()
            else:
                announce(1 - who, hands @ throws[1 - who][:-1], claim + 1)
    return endings


def _kind(hand: Faces, straights: bool) -> int:
    if straights and hand in ((1, 3, 4, 5, 6), (2, 3, 4, 5, 6)):
        return RUNGS.index("straight")
    return list(LADDER.values()).index(sorted(Counter(hand).values(), reverse=True))


@cache
def _hands(straights: bool) -> list[Faces]:
    def standing(hand: Faces) -> tuple[int, list[tuple[int, int]]]:
        groups = [(hand.count(face), LOW_TO_HIGH.index(face)) for face in set(hand)]
        return _kind(hand, straights), sorted(groups, reverse=True)

    return sorted(combinations_with_replacement(range(1, 7), 5), key=standing)


def _kept(hand: Faces) -> Faces:
    least = 3 if sorted(Counter(hand).values()) == [2, 3] else 2
    return tuple(face for face in hand if hand.count(face) >= least)


@lru_cache(100)
def _completions(kept: Faces, die: tuple[Fraction, ...], straights: bool) -> dict[int, Any]:
    """The chance of each hand that throwing the other dice can make."""
    place = {hand: number for number, hand in enumerate(_hands(straights))}
    return {
        place[tuple(sorted(kept + thrown))]: factorial(len(thrown))
        * prod(die[face - 1] ** n / factorial(n) for face, n in Counter(thrown).items())
        for thrown in combinations_with_replacement(range(1, 7), 5 - len(kept))
    }


@lru_cache(MAX_SEATS)
def _throws(die: tuple[Fraction, ...], straights: bool) -> Floats:
    """The chance that a rethrow turns the row's hand into the column's. An extra last row is a
    fresh throw of all five dice."""
    hands = _hands(straights)
    keeps = [*map(_kept, hands), ()]
    rows = {kept: np.zeros(len(hands)) for kept in keeps}
    for kept, row in rows.items():
        chances = _completions(kept, die, straights)
        row[list(chances)] = list(chances.values())
    return np.array([rows[kept] for kept in keeps])


@lru_cache(MAX_SEATS)
def _doubted(plan: Plan, straights: bool) -> list[bool]:
    """Whether the strategy doubts each claim. The top hand must be doubted."""

    def doubts(claim: int, hand: Faces) -> bool:
        if plan.name == "odds":
            chances = _completions(_kept(hand), (Fraction(1, 6),) * 6, straights)
            return bool(sum(p for made, p in chances.items() if made > claim) < plan.level)
        lowest = plan.level if plan.name == "doubt-at" else "full-house"
        return _kind(hand, straights) >= RUNGS.index(lowest)

    return [*(doubts(claim, hand) for claim, hand in enumerate(_hands(straights)[:-1])), True]
