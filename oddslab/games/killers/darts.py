"""The chances of a single dart, for many ways of sharing out the numbers at once.

A sharing gives each player a different number from 2 to 20. It matters because numbers that lie
close together can be reached from the same d20. Arrays of sharings have a row for each, and a
column for each player.
"""

from typing import NamedTuple

import numpy as np

from oddslab.exact.budget import NoExactAnswer
from oddslab.exact.chain import Floats, Indices
from oddslab.games.shared.policies import face_chances
from oddslab.model.game import Setup

NUMBERS = np.arange(2, 21)
ENDLESS = "with these dice a round can go on for ever, or all but"


class SeatDice(NamedTuple):
    """A seat's dice, as the chance of each face."""

    d20: tuple[float, ...]
    seconds: tuple[tuple[float, ...], ...]
    """The second dice allowed, smallest first."""


def dice_of(setup: Setup, seat: int) -> SeatDice:
    def faces(sides: int) -> tuple[float, ...]:
        return tuple(face_chances(setup, seat, sides)[1:].tolist())

    return SeatDice(
        faces(20), tuple(faces(2 * half) for half in range(1, min(setup["dex"][seat], 4) + 1))
    )


def sharings(players: int) -> Indices:
    """Every way to give each of them a different number, in dictionary order."""
    shared = np.zeros((1, 0), np.int64)
    for _ in range(players):
        earlier, number = np.nonzero(_free(shared))
        shared = np.column_stack([shared[earlier], NUMBERS[number]])
    return shared


def place_of(shared: Indices) -> Indices:
    """Where each row comes in `sharings`."""
    place = np.zeros(len(shared), np.int64)
    for column, number in enumerate(shared.T):
        taken_below = sum(earlier < number for earlier in shared.T[:column])
        place = place * (len(NUMBERS) - column) + number - NUMBERS[0] - taken_below
    return place


def opening_chances(seat_dice: list[SeatDice]) -> Floats:
    """The chance that the throws for numbers give each of the `sharings`."""
    chances = np.ones(1)
    for seat, dice in enumerate(seat_dice):
        free = _free(sharings(seat))
        takes = free * np.array(dice.d20[1:])
        highest = len(NUMBERS) - 1 - free[:, ::-1].argmax(1)
        takes[np.arange(len(free)), highest] += dice.d20[0]
        settles = takes.sum(1)
        if chances[settles == 0].any():
            raise NoExactAnswer(ENDLESS)
        chances = (takes * (chances / np.where(settles, settles, 1))[:, None])[free]
    return chances


def _free(shared: Indices) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
    free = np.ones((len(shared), len(NUMBERS)), bool)
    np.put_along_axis(free, shared - NUMBERS[0], False, axis=1)
    return free


def reach(dice: SeatDice, wanted: Indices) -> Floats:
    """The chances that one dart brings wanted results within the thrower's reach.

    Each row of `wanted` is one set of results. Entry [i, i, row] is the chance of reaching its i-th
    result. Entry [i, j, row] is the chance of having the choice of the i-th and the j-th, one by
    adding and one by subtracting.
    """
    columns = np.ascontiguousarray(wanted.T)
    rolls = np.zeros((len(dice.seconds) + 1, 20))
    for die, faces in enumerate(dice.seconds, 1):
        rolls[die, 1 : len(faces) + 1] = faces
    found = np.zeros((len(columns), *columns.shape))
    for d20, chance in enumerate(dice.d20, 1):
        gaps = abs(columns - d20)
        # The thrower picks the second die as if it were fair. Its chances are counted in whole
        # 24ths, so that rounding cannot break a tie between two dice.
        helps = np.cumsum([(gaps == pips).any(0) for pips in range(1, 9)], axis=0)
        odds = [helps[len(faces) - 1] * (24 // len(faces)) for faces in dice.seconds]
        chosen = np.argmax([np.zeros(len(wanted)), *odds], axis=0)
        gets = np.where((gaps == 0).any(0), gaps == 0, rolls[chosen, gaps])
        found += chance * gets * (gaps[:, None] == gaps)
    return found
