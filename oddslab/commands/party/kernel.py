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
from oddslab.simulate.sessions.tab import NEVER, Tab, poured, rounds_within, safe_to_drink, serve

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


def _sit_down(terms: Terms, own: Ints) -> int:
    """Returns a bit for each character who can."""
    sitting = 0
    for seat in range(len(terms.plays)):
        row = seat_row(seat)
        own[row + _BROUGHT] = brought = own[row + NET]
        own[row + NET] = 0
        own[row + ENDING] = BROKE * (0 <= brought < terms.stake)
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


def _drinks_of(terms: Terms, seat: int, opener: int) -> int:
    """Where a seat's drinks stand in a round."""
    place = seat - opener + terms.seats * (seat < opener)
    return terms.first_drink + place * terms.drink_step


def play_seated(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """A `Settle` that is dealt on demand. A regular takes the seat of whoever is not sitting.

    A round is laid out as for `night.kernels.play_series`, with any drinks after that. Play goes in
    stretches, each of which lasts until someone may have to leave, or the rounds run out.
    """
    tab = terms.tab
    characters, drinkers = len(terms.plays), len(tab.worths)
    spare, spare_at_first = scratch(terms.seats), scratch(terms.seats)
    had, safe = scratch(characters), scratch(characters)
    while night < results.shape[1]:
        own = results[:, np.uint64(night)]
        played, opener = own[_PLAYED], own[_OPENER]
        sitting = own[_SITTING] or _sit_down(terms, own)
        seating, last_play = 0, BOTTOMLESS * (sitting > 0)
        for seat in range(terms.seats if terms.stake else 0):
            spare[seat] = spare_at_first[seat] = BOTTOMLESS
        for seat in range(characters):
            had[seat], safe[seat] = 0, NEVER
            if sitting >> seat & 1:
                purse = own[seat_row(seat) + _BROUGHT] + own[seat_row(seat) + NET]
                spare[seat] = spare_at_first[seat] = purse - terms.stake
                last_play = min(last_play, terms.plays[seat])
                if drinkers:
                    safe[seat] = safe_to_drink(tab, shoe.state, seat, own)
            else:
                seating += terms.absences[seat]

        takings, deficit = own[TAKINGS], own[DEFICIT]
        pauses = ran_out = False
        while played < last_play and not pauses:
            dealer = np.uint64(seating + opener * terms.opener_step)
            numbers, at = shoe.numbers[dealer], shoe.at[dealer]
            if at > shoe.last[dealer]:
                shoe.asked[0], ran_out = dealer, True
                break
            rounds = 1
            if not terms.stake:
                # Nobody can go broke, so all the rounds until a save fails are poured at once.
                rounds = last_play - played
                if at + (rounds - 1) * shoe.width > shoe.last[dealer]:
                    rounds = (shoe.last[dealer] - at) // shoe.width + 1
                for seat in range(drinkers):
                    first, left = at + _drinks_of(terms, seat, opener), safe[seat] - had[seat]
                    if left < NEVER // 2:
                        rounds = rounds_within(tab, numbers, first, seat, rounds, shoe.width, left)
            shoe.at[dealer] = at + rounds * shoe.width
            played += rounds
            for seat in range(drinkers):
                first = at + _drinks_of(terms, seat, opener)
                had[seat] += poured(tab, numbers, first, seat, rounds, shoe.width)
                pauses |= had[seat] > safe[seat]
            if terms.stake:
                taken, least, opener = _pay(terms, numbers, at, opener, spare)
                takings += taken
                deficit, pauses = max(deficit, -takings), pauses | (least < 0)
                if terms.opener == MOVES_LEFT:
                    opener = left_of(opener, terms.seats)

        own[TAKINGS], own[DEFICIT] = takings, deficit
        for seat in range(terms.seats if terms.stake else 0):
            owner = seat_row(seat) + NET if sitting >> seat & 1 else REGULARS
            own[owner] += spare[seat] - spare_at_first[seat]
        for seat in range(characters):
            if sitting >> seat & 1:
                is_short = spare[seat] < 0
                own[seat_row(seat) + PLAYS] = played
                own[seat_row(seat) + ENDING] = BROKE * is_short
                falls = drinkers > 0 and serve(tab, shoe.state, had[seat], seat, own)
                sitting ^= (is_short or falls or played == terms.plays[seat]) << seat
        own[_PLAYED], own[_OPENER] = played, opener
        own[_SITTING] = sitting
        if ran_out:
            break
        night += not sitting
    return night
