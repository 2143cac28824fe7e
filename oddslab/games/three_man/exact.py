"""Three Man, as a chain on who holds the title.

For one seat's throw, let A[h, k] be the chance that the title goes from h to k and the seat throws
again, and E[h, k] that it does so and the turn ends. From the title's distribution m, the turn's
mean throws under each holder are v = m (I - A)^-1, and the next turn begins from v E.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from oddslab.exact.budget import Budget, NeverEnds
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Number
from oddslab.games.shared.seats import by_seat
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key

PASSES = ({2, 4}, {2, 6}, {4, 6})
_RAREST_ENDING = 1e-6
"""Below this, I - A loses too many digits for the answer to be called exact."""


class Throw(NamedTuple):
    """What one throw by a seat does. Each array has a row for each holder of the title before it:
    `again` is A, `ending` is E, and `drinks` has each seat's mean drinks."""

    again: Floats
    ending: Floats
    drinks: Floats
    ends: Number
    """The chance that the turn ends, which is the same whoever holds the title."""


class Gift(NamedTuple):
    """What comes of giving the dice away."""

    drinks: Floats
    matched: Floats
    """The chance that the given dice match and the title goes from the row's holder to the
    column's. `unmatched` is the same for dice that differ."""
    unmatched: Floats


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    seats = setup.seats
    dice = np.array(
        [[float(setup.die(s, 6).get(face, 0)) for face in range(1, 7)] for s in range(seats)]
    )
    throws = [_throw(setup, seat, _gift(setup, seat, dice)) for seat in range(seats)]
    if min(throw.ends for throw in throws) < _RAREST_ENDING:
        raise NeverEnds("with these dice a turn ends too rarely, or never")
    visits_from = [np.linalg.inv(np.eye(seats) - throw.again) for throw in throws]

    title, drinks = np.eye(seats)[-1], np.zeros(seats)
    for _ in range(setup["laps"]):
        for throw, visits in zip(throws, visits_from, strict=True):
            thrown = title @ visits
            drinks += thrown @ throw.drinks
            title = thrown @ throw.ending
    a_lap = sum((1 / throw.ends for throw in throws), Fraction(0))
    return by_seat("drinks", drinks.tolist()) | {("throws", TABLE): setup["laps"] * a_lap}


def _handing_on(seats: int) -> Floats:
    """The chance that the title passes from the row's seat to the column's: any other, at
    random."""
    return (1 - np.eye(seats)) / (seats - 1)


def _gift(setup: Setup, giver: int, dice: Floats) -> Gift:
    seats = setup.seats
    others = np.arange(seats) != giver
    together = np.eye(seats) if setup.plans[giver].name == "both" else 1 - np.eye(seats)
    takers = together * np.outer(others, others)
    # By the first taker, the second, and the face that each rolls.
    joint = np.einsum("fs,fx,sy->fsxy", takers / takers.sum(), dice, dice)
    same, pips = np.eye(6), np.arange(1, 7)
    matched, unmatched = joint * same, joint * (1 - same)

    drinks = np.einsum("fsxy,x->f", unmatched, pips) + np.einsum("fsxy,y->s", unmatched, pips)
    drinks[giver] += np.einsum("fsxy,x->", matched, 2 * pips)

    def title_moves(chances: Floats) -> Floats:
        frees = np.zeros(seats)
        for holder in range(seats):
            # The holder is freed by a 3 on either die, or by 1-2 on both. Faces count from 0.
            freeing = np.zeros(chances.shape, bool)
            freeing[holder, :, 2, :] = freeing[:, holder, :, 2] = True
            freeing[holder, holder, 0, 1] = freeing[holder, holder, 1, 0] = True
            frees[holder] = chances[freeing].sum()
        moves: Floats = np.diag(chances.sum() - frees) + frees[:, None] * _handing_on(seats)
        return moves

    return Gift(drinks, title_moves(matched), title_moves(unmatched))


def _throw(setup: Setup, seat: int, gift: Gift) -> Throw:
    seats = setup.seats
    stays = np.eye(seats)
    own_three = stays.copy()
    own_three[seat] = _handing_on(seats)[seat]
    step = 1 if setup["seven"] == "left" else -1

    again, ending, drinks = np.zeros((3, seats, seats))
    ends: Number = Fraction(0)
    for faces, exact_chance in setup.die(seat, 6).repeated(2).items():
        chance, shown, total = float(exact_chance), set(faces), sum(faces)
        threes = 1 if shown == {1, 2} else faces.count(3)
        for holder in range(seats):
            if holder != seat or setup["own_three"] == "drinks":
                drinks[holder, holder] += chance * threes
        if total in (7, 11):
            drinks[:, (seat + (step if total == 7 else -step)) % seats] += chance
        if total == 9:
            drinks += chance
        if shown in ({1, 4}, {1, 5}) and setup["forfeits"]:
            drinks += chance / seats

        title = chance * (own_three if threes else stays)
        if shown in PASSES:
            ending += title
            ends += exact_chance
        elif len(shown) == 2:
            again += title
        else:
            drinks += chance * gift.drinks
            again += title @ gift.matched
            if setup["doubles"] == "keep":
                again += title @ gift.unmatched
            else:
                ending += title @ gift.unmatched
                ends += chance * float(gift.unmatched[0].sum())
    return Throw(again, ending, drinks, ends)
