"""The compiled loop for a table at which characters have seats, for a pot, for drinks or both.

A banked table needs none of its own, since `night`'s kernels play it. This one keeps their layout
of `results`: each character's row of profit begins by holding what they bring.
"""

from typing import NamedTuple

import numpy as np

from oddslab.commands.night.kernels import DEFICIT, TAKINGS, seat_row
from oddslab.commands.night.metrics import BROKE
from oddslab.commands.night.terms import IS_NAMED, MOVES_LEFT
from oddslab.games.shared.seats import left_of
from oddslab.rolling.stack import Ints, scratch
from oddslab.simulate.sessions.job import Shoe
from oddslab.simulate.sessions.tab import ANY_AMOUNT, Tab, poured, safe_to_drink, serve

NET, _BROUGHT, PLAYS, ENDING = range(4)
"""From a seat's first row. Where `night` notes the worst dip, this keeps what was brought."""
REGULARS, _PLAYED, _OPENER, _SITTING = LAST_ROWS = -4, -3, -2, -1
"""What the regulars have won; and how far the table has got, so that it can wait for a dealer."""
BOTTOMLESS = 2**61
"""A regular's purse."""


class Terms(NamedTuple):
    seats: int
    stake: int
    """What buys a seat into each game, or 0 if no money is staked."""
    plays: Ints
    """For each character, how long they stay. They have the first seats."""
    opener: int
    """STAYS, MOVES_LEFT or IS_NAMED."""
    absences: Ints
    opener_step: int
    """A dealer's number is the sum of `absences` for the characters who are not sitting, and of
    this step for each place that the opener has moved."""
    first_drink: int
    drink_step: int
    """Where the opener's drinks stand in a round, and how much further on each next seat's do."""
    tab: Tab


def _sit_down(terms: Terms, results: Ints, night: int) -> int:
    """Returns a bit for each character who can."""
    sitting = 0
    for seat in range(len(terms.plays)):
        row = seat_row(seat)
        results[row + _BROUGHT, night] = brought = results[row + NET, night]
        results[row + NET, night] = 0
        results[row + ENDING, night] = BROKE * (0 <= brought < terms.stake)
        sitting |= (brought >= terms.stake) << seat
    return sitting


def _pay(terms: Terms, numbers: Ints, at: int, opener: int, spare: Ints) -> tuple[int, int, int]:
    """Adds a round's profits to what each seat has to `spare`. Returns what the house takes, the
    least that anyone now has to spare, and the next opener if the game names one."""
    takings, least, seat = 0, 0, opener
    for place in range(terms.seats):
        gain = numbers[np.uint64(at + place)]
        spare[np.uint64(seat)] = left = spare[np.uint64(seat)] + gain
        takings, least = takings - gain, min(least, left)
        if terms.opener == IS_NAMED and numbers[np.uint64(at + terms.seats + place)]:
            opener = seat
        seat = left_of(seat, terms.seats)
    return takings, least, opener


def play_seated(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """A `Settle` that is dealt on demand. A regular takes the seat of whoever is not sitting.

    A round is laid out as for `night.kernels.play_series`, with any drinks after that. Play goes in
    stretches, each of which lasts until someone may have to leave, or the rounds run out.
    """
    characters, drinkers, rows = len(terms.plays), len(terms.tab.worths), len(results)
    spare, spare_at_first = scratch(terms.seats), scratch(terms.seats)
    had, safe = scratch(characters), scratch(characters)
    while night < results.shape[1]:
        played, opener = results[rows + _PLAYED, night], results[rows + _OPENER, night]
        sitting = results[rows + _SITTING, night] or _sit_down(terms, results, night)
        seating, last_play = 0, BOTTOMLESS * (sitting > 0)
        # Where nobody can go broke or pass out, all the rounds are poured at once.
        at_once = not terms.stake
        for seat in range(terms.seats if terms.stake else 0):
            spare[seat] = spare_at_first[seat] = BOTTOMLESS
        for seat in range(characters):
            had[seat], safe[seat] = 0, ANY_AMOUNT
            if sitting >> seat & 1:
                purse = (
                    results[seat_row(seat) + _BROUGHT, night] + results[seat_row(seat) + NET, night]
                )
                spare[seat] = spare_at_first[seat] = purse - terms.stake
                last_play = min(last_play, terms.plays[seat])
                if drinkers:
                    safe[seat] = safe_to_drink(terms.tab, seat, results, night)
                    at_once &= safe[seat] == ANY_AMOUNT
            else:
                seating += terms.absences[seat]

        takings, deficit = results[TAKINGS, night], results[DEFICIT, night]
        pauses = ran_out = False
        while played < last_play and not pauses:
            dealer = np.uint64(seating + opener * terms.opener_step)
            numbers, at = shoe.numbers[dealer], shoe.at[dealer]
            if at > shoe.last[dealer]:
                shoe.asked[0], ran_out = dealer, True
                break
            rounds = 1
            if at_once:
                rounds = min(last_play - played, (shoe.last[dealer] - at) // shoe.width + 1)
            shoe.at[dealer] = at + rounds * shoe.width
            played += rounds
            for seat in range(drinkers):
                place = seat - opener + terms.seats * (seat < opener)
                first = at + terms.first_drink + place * terms.drink_step
                had[seat] += poured(terms.tab, numbers, first, seat, rounds, shoe.width)
                pauses |= had[seat] > safe[seat]
            if terms.stake:
                taken, least, opener = _pay(terms, numbers, at, opener, spare)
                takings += taken
                deficit, pauses = max(deficit, -takings), pauses | (least < 0)
                if terms.opener == MOVES_LEFT:
                    opener = left_of(opener, terms.seats)

        results[TAKINGS, night], results[DEFICIT, night] = takings, deficit
        for seat in range(terms.seats if terms.stake else 0):
            owner = seat_row(seat) + NET if sitting >> seat & 1 else rows + REGULARS
            results[owner, night] += spare[seat] - spare_at_first[seat]
        for seat in range(characters):
            if sitting >> seat & 1:
                is_short = spare[seat] < 0
                results[seat_row(seat) + PLAYS, night] = played
                results[seat_row(seat) + ENDING, night] = BROKE * is_short
                falls = drinkers > 0 and serve(
                    terms.tab, shoe.state, had[seat], seat, results, night
                )
                sitting ^= (is_short or falls or played == terms.plays[seat]) << seat
        results[rows + _PLAYED, night], results[rows + _OPENER, night] = played, opener
        results[rows + _SITTING, night] = sitting
        if ran_out:
            break
        night += not sitting
    return night
