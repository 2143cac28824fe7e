"""Many games of Killers at once, between players who aim.

Each lane keeps its living players in a queue, with the thrower first, so that no step is spent on a
seat that is out. All that is known of a player is packed into one number, their badge, so that
moving up the queue is a single copy. From the high bits down, a badge holds their lives, their
number (5 bits), how many second dice they may choose from (3 bits), and whether they are a Killer.

With the fields in that order, the lower of two badges has fewer lives, or else the lower number,
and so is the one that `aim` attacks.
"""

import numpy as np

from oddslab.games.killers.rules import BOARD, BULLSEYE, Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.stack import Ints
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, Mask, lane_scratch

REACH = 8
"""The furthest that a second die can move a dart."""
LIFE, KILLER = 1 << 9, 1
NOBODY = LANE_MAX
"""The badge of an empty place. Its number, 31, is out of every dart's reach."""


def _best_dice() -> Ints:
    """The sides of the best second die, or 0 if none would help, for every case.

    The low 8 bits of an index say which of the rolls 1 to 8 would help. The bits above them say
    how many sizes of die the thrower may choose from.
    """
    sides = np.arange(2, REACH + 1, 2)
    helps = np.arange(2**REACH)[:, None] >> np.arange(REACH) & 1
    chances = np.column_stack([np.zeros(2**REACH), helps.cumsum(1)[:, sides - 1] / sides])
    best = [2 * chances[:, : sizes + 1].argmax(1) for sizes in range(len(sides) + 1)]
    return np.concatenate(best).astype(np.int64)


_BEST_DIE = _best_dice()


def suits(setup: Setup) -> bool:
    """Within this bound a game averages under 1,500 darts, and is never near 32,000."""
    return all(plan.name == "aim" for plan in setup.plans) and setup.seats * setup["lives"] <= 100


def is_taken(numbers: Lanes, seats: int, number: Lanes) -> Mask:
    taken: Mask = False
    for seat in range(seats):
        taken |= numbers[seat] == number
    return taken


def throw_for_numbers(dice: LaneDice, players: int, numbers: Lanes) -> None:
    for seat in range(players):
        number = dice.roll(BOARD)
        taken = is_taken(numbers, seat, number)
        while np.any(taken):
            number = np.where(taken, dice.roll(BOARD), number)
            taken = is_taken(numbers, seat, number)
        choosing = number == BULLSEYE
        number = np.where(choosing, BOARD + 1, number)
        while np.any(choosing):
            number -= choosing
            choosing &= is_taken(numbers, seat, number)
        numbers[seat] = number


def roll_second(dice: LaneDice, sides: Lanes) -> Lanes:
    """Rolls a die whose sides differ from lane to lane, and gives 0 where there is none.

    2, 4, 6 and 8 all divide 24, so a d24 can be scaled down to any of them. Lanes cannot divide,
    but for these small numbers `* 171 >> 12` is the same as dividing by 24.
    """
    return ((dice.roll(24) - 1) * sides * 171 >> 12) + (sides > 0)


def gap_between(first: Lanes, second: Lanes) -> Lanes:
    return np.maximum(first - second, second - first)


def moves_by(dice: LaneDice, second_dice: Lanes, gaps: Lanes) -> Lanes:
    """How far the second die moves the dart, or 0 if none is rolled. Bit n of `gaps` is set if a
    wanted result lies n away from the d20."""
    sides = _BEST_DIE[second_dice << REACH | gaps >> 1 & (1 << REACH) - 1]
    return roll_second(dice, np.where(gaps & 1 == 0, sides, 0))


def bit_for(gap: Lanes) -> Lanes:
    """A gap as a bit. All the gaps that are out of reach share one, which is never read."""
    return 1 << np.minimum(gap, REACH + 1)


def defends(dice: LaneDice, number: Lanes, largest_die: Lanes) -> Mask:
    """With one result wanted, the best die is the smallest that can reach it."""
    gap = gap_between(dice.roll(BOARD), number)
    # This rounds the gap up to an even number.
    sides = (gap + 1) & -2
    return roll_second(dice, np.where(sides <= largest_die, sides, 0)) == gap


def number_on(badge: Lanes) -> Lanes:
    return badge >> 4 & 31


def second_dice_on(badge: Lanes) -> Lanes:
    return badge >> 1 & 7


def throw_darts(dice: LaneDice, queue: Lanes, length: int) -> tuple[Mask, Lanes]:
    """Whether the dart would make a Killer, and the badge of whoever a Killer would attack."""
    d20, thrower = dice.roll(BOARD), queue[0]
    own_gap, bullseye_gap = gap_between(d20, number_on(thrower)), d20 - BULLSEYE
    gaps: Lanes = 0
    for place in range(1, length):
        gaps |= bit_for(gap_between(d20, number_on(queue[place])))
    gaps = np.where(thrower & KILLER != 0, gaps, bit_for(own_gap) | bit_for(bullseye_gap))
    moved = moves_by(dice, second_dice_on(thrower), gaps)
    victim: Lanes = NOBODY
    for place in range(1, length):
        hit = gap_between(d20, number_on(queue[place])) == moved
        victim = np.minimum(victim, np.where(hit, queue[place], NOBODY))
    return (own_gap == moved) | (bullseye_gap == moved), victim


def wound(queue: Lanes, length: int, wounded: Lanes) -> None:
    """Takes a life from the player whose badge is `wounded`, which is 0 in lanes where nobody is.
    If it was their last, those behind them move up the queue."""
    moving: Mask = False
    for place in range(1, length):
        hit = queue[place] == wounded
        moving |= hit & (wounded < 2 * LIFE)
        queue[place] = np.where(moving, queue[place + 1], queue[place] - np.where(hit, LIFE, 0))


def pass_the_darts(queue: Lanes, length: int, alive: Lanes) -> None:
    """Everyone moves up one place, and the thrower goes to the back of the living."""
    thrower = queue[0]
    for place in range(length):
        queue[place] = np.where(alive == place + 1, thrower, queue[place + 1])


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    length = players = table.players
    numbers, queue = lane_scratch(players), lane_scratch(players + 1)
    throw_for_numbers(dice, players, numbers)
    for seat in range(players):
        queue[seat] = table.lives * LIFE | numbers[seat] << 4 | table.second_dice[seat] << 1
    queue[players] = NOBODY
    alive: Lanes = players
    thrown: Lanes = 0
    first_out: Lanes = 0
    while length > 1:
        for _ in range(table.darts):
            killer = queue[0] & KILLER != 0
            promoted, victim = throw_darts(dice, queue, length)
            queue[0] |= promoted
            attacks = killer & (victim != NOBODY)
            thrown += (alive > 1) + attacks
            saved = defends(dice, number_on(victim), 2 * second_dice_on(victim))
            wounds = attacks & ~saved
            wound(queue, length, np.where(wounds, victim, 0))
            out = wounds & (victim < 2 * LIFE)
            first_out = np.where(out & (alive == players), number_on(victim), first_out)
            alive -= out
        pass_the_darts(queue, length, alive)
        length -= 1 if np.all(alive < length) else 0
    for seat in range(players):
        sheet.win[seat] = numbers[seat] == number_on(queue[0])
        sheet.first_out[seat] = numbers[seat] == first_out
    sheet.darts = thrown
