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
from oddslab.rolling.stack import Ints
from oddslab.simulate.sessions.job import Shoe
from oddslab.simulate.sessions.tab import Tab, serve

NET, _BROUGHT, PLAYS, ENDING = range(4)
"""From a seat's first row. Where `night` notes the worst dip, this keeps what was brought."""
REGULARS, _PLAYED, _OPENER, _SITTING = LAST_ROWS = -4, -3, -2, -1
"""What the regulars have won; and how far the table has got, so that it can wait for a dealer."""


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


def play_seated(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """A `Settle` that is dealt on demand. A regular takes the seat of whoever is not sitting.

    A round is laid out as for `night.kernels.play_series`, with any drinks after that.
    """
    seats, characters, rows = terms.seats, len(terms.plays), len(results)
    while night < results.shape[1]:
        played, opener = results[rows + _PLAYED, night], results[rows + _OPENER, night]
        sitting = results[rows + _SITTING, night] or _sit_down(terms, results, night)
        takings, deficit = results[TAKINGS, night], results[DEFICIT, night]
        regulars = results[rows + REGULARS, night]
        while sitting:
            dealer = opener * terms.opener_step
            for seat in range(len(terms.absences)):
                dealer += terms.absences[seat] * (~sitting >> seat & 1)
            numbers, at = shoe.numbers[np.uint64(dealer)], shoe.at[np.uint64(dealer)]
            if at > shoe.last[np.uint64(dealer)]:
                shoe.asked[0] = dealer
                break
            shoe.at[np.uint64(dealer)] += shoe.width
            played += 1
            first = opener
            for place in range(seats if terms.stake else 0):
                gain = numbers[np.uint64(at + place)]
                takings -= gain
                seat = first + place - seats * (first + place >= seats)
                regulars += gain * (~sitting >> seat & 1)
                if terms.opener == IS_NAMED and numbers[np.uint64(at + seats + place)]:
                    opener = seat
            deficit = max(deficit, -takings)
            for seat in range(characters):
                if sitting >> seat & 1:
                    row, place = seat_row(seat), seat - first + seats * (seat < first)
                    results[np.uint64(row + PLAYS), night] = played
                    leaves = played == terms.plays[seat]
                    if terms.stake:
                        results[np.uint64(row + NET), night] += numbers[np.uint64(at + place)]
                        net = results[np.uint64(row + NET), night]
                        if results[np.uint64(row + _BROUGHT), night] + net < terms.stake:
                            results[np.uint64(row + ENDING), night], leaves = BROKE, True
                    if len(terms.tab.worths):
                        drinks = at + terms.first_drink + place * terms.drink_step
                        leaves |= serve(
                            terms.tab, shoe.state, numbers, drinks, seat, results, night
                        )
                    sitting ^= leaves << seat
            if terms.opener == MOVES_LEFT:
                opener = left_of(opener, seats)
        results[TAKINGS, night], results[DEFICIT, night] = takings, deficit
        results[rows + REGULARS, night] = regulars
        if sitting:
            results[rows + _PLAYED, night], results[rows + _OPENER, night] = played, opener
            results[rows + _SITTING, night] = sitting
            break
        night += 1
    return night
