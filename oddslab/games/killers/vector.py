"""Many games of Killers at once.

Each lane keeps its living players in a queue, with the thrower first, so that no step is spent on a
seat that is out. All that is known of a player is packed into one number, their badge, so that
moving up the queue is a single copy. From the high bits down, a badge holds their lives, their
number (5 bits), how many second dice they may choose from (3 bits), and whether they are a Killer.
"""

import numpy as np

from oddslab.games.killers.rules import BOARD, BULLSEYE, KILLERS_FIRST, RANDOM, STRONGEST, Table
from oddslab.games.shared.vector import of_seat
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.stack import Ints
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch

REACH = 8
"""The furthest that a second die can move a dart."""
LIFE_BITS = 9
LIFE, KILLER = 1 << LIFE_BITS, 1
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
    return bool(setup.seats * setup["lives"] <= 100)


def is_taken(numbers: Lanes, seats: int, number: Lanes) -> Mask:
    taken: Mask = False
    for seat in range(seats):
        taken |= numbers[seat] == number
    return taken


def throw_for_numbers(dice: LaneDice, players: int, numbers: Lanes) -> None:
    for seat in range(players):
        number = dice.roll(seat, BOARD)
        taken = is_taken(numbers, seat, number)
        while np.any(taken):
            number = np.where(taken, dice.roll(seat, BOARD), number)
            taken = is_taken(numbers, seat, number)
        choosing = number == BULLSEYE
        number = np.where(choosing, BOARD + 1, number)
        while np.any(choosing):
            number -= choosing
            choosing &= is_taken(numbers, seat, number)
        numbers[seat] = number


def roll_second(dice: LaneDice, seat: Lanes, sides: Lanes) -> Lanes:
    """Rolls a die whose sides differ from lane to lane, and gives 0 where there is none.

    2, 4, 6 and 8 all divide 24, so a d24 can be scaled down to any of them. Lanes cannot divide,
    but for these small numbers `* 171 >> 12` is the same as dividing by 24.
    """
    pips = (dice.pick(24) * sides * 171 >> 12) + (sides > 0)
    for size in range(2, REACH + 1, 2):
        if dice.is_loaded(size):
            pips = np.where(sides == size, dice.roll(seat, size), pips)
    return pips


def gap_between(first: Lanes, second: Lanes) -> Lanes:
    return np.maximum(first - second, second - first)


def moves_by(dice: LaneDice, seat: Lanes, second_dice: Lanes, gaps: Lanes) -> Lanes:
    """How far the second die moves the dart, or 0 if none is rolled. Bit n of `gaps` is set if a
    wanted result lies n away from the d20."""
    sides = _BEST_DIE[second_dice << REACH | gaps >> 1 & (1 << REACH) - 1]
    return roll_second(dice, seat, np.where(gaps & 1 == 0, sides, 0))


def bit_for(gap: Lanes) -> Lanes:
    """A gap as a bit. All the gaps that are out of reach share one, which is never read."""
    return 1 << np.minimum(gap, REACH + 1)


def defends(dice: LaneDice, seat: Lanes, number: Lanes, largest_die: Lanes) -> Mask:
    """With one result wanted, the best die is the smallest that can reach it."""
    gap = gap_between(dice.roll(seat, BOARD), number)
    # This rounds the gap up to an even number.
    sides = (gap + 1) & -2
    return roll_second(dice, seat, np.where(sides <= largest_die, sides, 0)) == gap


def number_on(badge: Lanes) -> Lanes:
    return badge >> 4 & 31


def second_dice_on(badge: Lanes) -> Lanes:
    return badge >> 1 & 7


def seat_of(badge: Lanes, numbers: Lanes, seats: int) -> Lanes:
    seat: Lanes = 0
    for anyone in range(seats):
        seat = np.where(numbers[anyone] == number_on(badge), anyone, seat)
    return seat


def appeal(targeting: Lanes, badge: Lanes) -> Lanes:
    lives = badge >> LIFE_BITS
    is_first = (targeting == KILLERS_FIRST) & (badge & KILLER != 0)
    return np.where(targeting == STRONGEST, lives, np.where(is_first, LIFE, 0) - lives)


def choose(dice: LaneDice, table: Table, seat: Lanes, down: Lanes, up: Lanes) -> Lanes:
    """The badge that a Killer attacks, of the two in reach. Either may be NOBODY."""
    # The lower badge has fewer lives, or else the lower number, and so is the one for `aim`.
    aimed_at = np.minimum(down, up)
    if not table.targeting.any():
        return aimed_at
    targeting = of_seat(table.targeting, seat)
    by_appeal = appeal(targeting, up) > appeal(targeting, down)
    takes_up = np.where(targeting == RANDOM, dice.pick(2) == 1, by_appeal)
    return np.where(np.maximum(down, up) == NOBODY, aimed_at, np.where(takes_up, up, down))


def throw_darts(dice: LaneDice, table: Table, queue: Lanes, seat: Lanes) -> tuple[Mask, Lanes]:
    """Whether the dart would make a Killer, and the badge of whoever a Killer would attack."""
    d20, thrower = dice.roll(seat, BOARD), queue[0]
    own_gap, bullseye_gap = gap_between(d20, number_on(thrower)), d20 - BULLSEYE
    gaps: Lanes = 0
    for place in range(1, table.players):
        gaps |= bit_for(gap_between(d20, number_on(queue[place])))
    gaps = np.where(thrower & KILLER != 0, gaps, bit_for(own_gap) | bit_for(bullseye_gap))
    moved = moves_by(dice, seat, second_dice_on(thrower), gaps)
    down = up = all_lanes(NOBODY)
    for place in range(1, table.players):
        down = np.where(number_on(queue[place]) == d20 - moved, queue[place], down)
        up = np.where(number_on(queue[place]) == d20 + moved, queue[place], up)
    return (own_gap == moved) | (bullseye_gap == moved), choose(dice, table, seat, down, up)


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


def take_seats(dice: LaneDice, table: Table, fresh: Mask, numbers: Lanes, queue: Lanes) -> None:
    thrown_for = lane_scratch(table.players)
    throw_for_numbers(dice, table.players, thrown_for)
    for seat in range(table.players):
        badge = table.lives * LIFE | thrown_for[seat] << 4 | table.second_dice[seat] << 1
        numbers[seat] = np.where(fresh, thrown_for[seat], numbers[seat])
        queue[seat] = np.where(fresh, badge, queue[seat])


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    players = table.players
    numbers, queue = lane_scratch(players), lane_scratch(players + 1)
    queue[players] = NOBODY
    alive = first_out = all_lanes(0)
    while rounds.go_on():
        take_seats(dice, table, rounds.fresh(), numbers, queue)
        alive = np.where(rounds.fresh(), players, alive)
        # Taking seats is dear, so it is done only after some laps.
        for _ in range(players * table.lives // table.darts + 1):
            seat = seat_of(queue[0], numbers, players)
            for _ in range(table.darts):
                killer = queue[0] & KILLER != 0
                promoted, victim = throw_darts(dice, table, queue, seat)
                queue[0] |= promoted
                attacks = killer & (victim != NOBODY)
                sheet.darts += (alive > 1) + attacks
                defender = seat_of(victim, numbers, players)
                saved = defends(dice, defender, number_on(victim), 2 * second_dice_on(victim))
                wounds = attacks & ~saved
                wound(queue, players, np.where(wounds, victim, 0))
                out = wounds & (victim < 2 * LIFE)
                first_out = np.where(out & (alive == players), number_on(victim), first_out)
                alive -= out
            pass_the_darts(queue, players, alive)
        for anyone in range(players):
            sheet.win[anyone] = numbers[anyone] == number_on(queue[0])
            sheet.first_out[anyone] = numbers[anyone] == first_out
        rounds.end(alive == 1)
