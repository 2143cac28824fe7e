"""The compiled loops that play whole evenings.

They throw no dice. The game's own rules have already played many rounds and left the results in a
shoe, and an evening takes rounds from it one after another, settles the stakes and moves the money.
That is why the same three kernels serve every game:

- `play_alone` follows one purse, for players who all make the same bet against the house.
- `play_together` follows a purse for each player, when their bets differ or the bank rotates.
- `play_series` follows a series of games for a pot.

Each is a `Settle`: it plays evenings from number `night` on, for as long as the shoe lasts, and
returns how many are then done. An evening fills one column of `results`, whose rows are those of
`metrics.cells_of` followed by the marks. Throughout, `at` is where the next round begins in the
shoe, and a stake below 0 is the reason why that player has stopped.

A betting player brings `terms.purse`, and whatever their row of profit holds beforehand. That is
how a party carries purses from table to table. Whoever brings less than nothing does not sit down.
"""

import numpy as np

from oddslab.commands.night.metrics import BROKE, LEFT_EARLY, SEAT_ROWS, TABLE_ROWS
from oddslab.commands.night.stakes import flat_range, martingale_after, next_stake
from oddslab.commands.night.terms import (
    COLUMN,
    DRINKS,
    IS_NAMED,
    KNACK,
    MARTINGALE,
    MOVES_LEFT,
    OFFSET,
    PLAYS,
    STAKE,
    Rate,
    Staking,
    Terms,
    is_loss,
    rate_at,
    staking_of,
    times,
)
from oddslab.games.shared.seats import left_of, right_of
from oddslab.rolling.stack import Ints, scratch
from oddslab.simulate.sessions.job import Shoe
from oddslab.simulate.sessions.tab import poured, serve

TAKINGS, DEFICIT, _ALL_BROKE = range(len(TABLE_ROWS))
_FIRST_SEAT_ROW, _ROWS_A_SEAT = len(TABLE_ROWS), len(SEAT_ROWS)
_HOUSE = -1
"""The banker, when the bank does not rotate."""


def seat_row(seat: int) -> int:
    """Where this seat's `SEAT_ROWS` begin."""
    return _FIRST_SEAT_ROW + seat * _ROWS_A_SEAT


def _first_stake(staking: Staking, purse: int) -> int:
    return next_stake(staking, purse, staking.stake) if purse >= 0 else LEFT_EARLY


def _note_seat(results: Ints, night: int, seat: int, figures: tuple[int, int, int, int]) -> None:
    """`figures` are the seat's profit, worst dip, plays and ending, as in SEAT_ROWS."""
    for row in range(_ROWS_A_SEAT):
        results[seat_row(seat) + row, night] = figures[row]


def _note_marks(terms: Terms, results: Ints, night: int, mark: int, play: int, purse: int) -> int:
    """Notes the first player's profit at every mark from `mark` up to this play, and returns the
    next mark."""
    while terms.marks[np.uint64(mark)] <= play:
        results[seat_row(terms.players) + mark, night] = purse - terms.purse
        mark += 1
    return mark


def play_alone(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """Evenings for players who all make the same bet against the house.

    They bet on the same throws and so all end alike. This is `play_together` for a single purse,
    which is quicker because it needs no arrays.
    """
    numbers, at, offset = shoe.numbers[0], shoe.at[0], terms.seats[0, OFFSET]
    while night < results.shape[1] and at <= shoe.last[0]:
        purse = lowest = highest = start = terms.purse + results[seat_row(0), night]
        staking, rerolls = staking_of(terms, 0, start), terms.seats[0, KNACK]
        safe_from, safe_below = flat_range(staking)
        stake, wanted, played, mark = _first_stake(staking, start), staking.stake, 0, 0
        while stake > 0 and played < terms.plays:
            # Playing straight through to the next mark spares each play a test for one.
            next_pause = min(terms.marks[mark], terms.plays)
            while stake > 0 and played < next_pause:
                rate = rate_at(terms, numbers[np.uint64(at)] + offset)
                at += 1
                if rerolls > 0:
                    # The knack replaces a lost round by the next one. After any other, `lost` is 0
                    # and the same round is read again, which avoids a branch.
                    lost = int(is_loss(rate))
                    rate = rate_at(terms, numbers[np.uint64(at + lost - 1)] + offset)
                    at += lost
                    rerolls -= lost
                purse += times(stake, rate)
                lowest, highest = min(lowest, purse), max(highest, purse)
                played += 1
                if safe_from <= purse < safe_below:
                    stake = staking.stake
                    continue
                if staking.martingale:
                    wanted = martingale_after(staking, wanted, rate)
                stake = next_stake(staking, purse, wanted)
            mark = _note_marks(terms, results, night, mark, played, purse)
        # A player who stopped early has the same profit at all the remaining marks.
        _note_marks(terms, results, night, mark, terms.plays, purse)
        net = purse - start
        # The house loses what the players win, so it is furthest down at their peak.
        results[TAKINGS, night] = -net * terms.players
        results[DEFICIT, night] = (highest - start) * terms.players
        results[_ALL_BROKE, night] = stake == BROKE
        for seat in range(terms.players):
            _note_seat(results, night, seat, (net, start - lowest, played, min(stake, 0)))
        night += 1
    shoe.at[0] = at
    return night


def _rate_for(terms: Terms, numbers: Ints, at: int, seat: int) -> Rate:
    """What the round at `at` pays on this seat's bet."""
    outcome = numbers[np.uint64(at + terms.seats[seat, COLUMN])]
    return rate_at(terms, outcome + terms.seats[seat, OFFSET])


def _pay_short(gains: Ints, banker: int, short: int) -> None:
    """Takes what a banker cannot pay, `short`, back out of the winners' gains.

    The banker pays round to the left for as long as the money lasts, so the players who go unpaid
    are found by going round to the right.
    """
    seat = banker
    while short > 0:
        seat = right_of(seat, len(gains))
        unpaid = min(max(gains[seat], 0), short)
        gains[seat] -= unpaid
        short -= unpaid


def play_together(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """Several players who bet on the same throws, against the house or a rotating bank."""
    numbers, at, seats = shoe.numbers[0], shoe.at[0], terms.players
    fewest = 2 if terms.rotate else 1  # A rotating bank needs a banker and someone to bet.
    starts, purses, lowest, plays = scratch(seats), scratch(seats), scratch(seats), scratch(seats)
    wanted, stakes, gains, rerolls = scratch(seats), scratch(seats), scratch(seats), scratch(seats)
    safe_from, safe_below = scratch(seats), scratch(seats)
    while night < results.shape[1] and at <= shoe.last[0]:
        playing = knacks = 0
        for seat in range(seats):
            start = terms.purse + results[seat_row(seat), night]
            staking = staking_of(terms, seat, start)
            starts[seat] = purses[seat] = lowest[seat] = start
            wanted[seat], stakes[seat], plays[seat] = staking.stake, _first_stake(staking, start), 0
            safe_from[seat], safe_below[seat] = flat_range(staking)
            rerolls[seat] = terms.seats[seat, KNACK]
            knacks += rerolls[seat]
            playing += stakes[seat] > 0
        banker, takings, deficit, played, mark = _HOUSE, 0, 0, 0, 0
        while playing >= fewest and played < terms.plays:
            if terms.rotate:
                banker = left_of(banker, seats)
                while stakes[np.uint64(banker)] <= 0:
                    banker = left_of(banker, seats)
            # A knack skips a round that its owner would lose, for everyone. The next one stands.
            for seat in range(seats if knacks else 0):
                may_reroll = rerolls[seat] > 0 and stakes[seat] > 0 and seat != banker
                if may_reroll and is_loss(_rate_for(terms, numbers, at, seat)):
                    rerolls[seat] -= 1
                    knacks -= 1
                    at += shoe.width
                    break
            # Settle the bets. The banker, and anyone who has stopped, stakes nothing.
            owed = 0
            for seat in range(seats):
                rate = _rate_for(terms, numbers, at, seat)
                stake = max(stakes[seat], 0) * (seat != banker)
                gains[seat] = times(stake, rate)
                owed += gains[seat]
                if terms.seats[seat, MARTINGALE] and stake:
                    staking = staking_of(terms, seat, starts[seat])
                    wanted[seat] = martingale_after(staking, wanted[seat], rate)
            if terms.rotate:
                funds = purses[np.uint64(banker)]
                gains[np.uint64(banker)] = -min(owed, funds)
                _pay_short(gains, banker, owed - funds)
            else:
                takings -= owed
                deficit = max(deficit, -takings)
            played += 1
            # Move the money, and find each player's next stake.
            for seat in range(seats):
                if stakes[seat] > 0:
                    purses[seat] = purse = purses[seat] + gains[seat]
                    lowest[seat], plays[seat] = min(lowest[seat], purse), played
                    stakes[seat] = terms.seats[seat, STAKE]
                    if not safe_from[seat] <= purse < safe_below[seat]:
                        staking = staking_of(terms, seat, starts[seat])
                        stakes[seat] = next_stake(staking, purse, wanted[seat])
                        playing -= stakes[seat] <= 0
            for seat in range(seats if terms.some_leave else 0):
                leaves = played == terms.seats[seat, PLAYS]
                if seat < len(terms.tab.worths) and plays[seat] == played and seat != banker:
                    ticks = poured(terms.tab, numbers, at + terms.seats[seat, DRINKS], seat, 1, 0)
                    leaves |= serve(terms.tab, shoe.state, ticks, seat, results[:, night])
                if leaves and stakes[seat] > 0:
                    stakes[seat] = LEFT_EARLY
                    playing -= 1
            at += shoe.width
            mark = _note_marks(terms, results, night, mark, played, purses[0])
        _note_marks(terms, results, night, mark, terms.plays, purses[0])
        broke = 0
        for seat in range(seats):
            net, dip = purses[seat] - starts[seat], starts[seat] - lowest[seat]
            _note_seat(results, night, seat, (net, dip, plays[seat], min(stakes[seat], 0)))
            broke += stakes[seat] == BROKE
        results[TAKINGS, night], results[DEFICIT, night] = takings, deficit
        results[_ALL_BROKE, night] = broke == seats
        night += 1
    shoe.at[0] = at
    return night


def _shoe_lasts(shoe: Shoe) -> bool:
    """Whether every dealer has enough rounds left for the longest possible evening."""
    for dealer in range(len(shoe.at)):
        if shoe.at[dealer] > shoe.last[dealer]:
            return False
    return True


def play_series(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """Evenings of games for a pot, which end early once any player cannot buy in.

    A round holds each player's profit in copper, in order of play from the opener. If the game
    names the next opener, a flag for each player follows, in the same order.

    When all the players are alike, one dealer's rounds serve whoever opens. Otherwise the odds
    depend on who opens, so each possible opener has a dealer of their own.
    """
    seats, stake = terms.players, terms.seats[0, STAKE]
    purses, lowest = scratch(seats), scratch(seats)
    while night < results.shape[1] and _shoe_lasts(shoe):
        for seat in range(seats):
            purses[seat] = lowest[seat] = terms.purse
        opener, poorest, takings, played, mark = 0, terms.purse, 0, 0, 0
        while poorest >= stake and played < terms.plays:
            dealer = np.uint64(opener if len(shoe.at) > 1 else 0)
            numbers, at, seat = shoe.numbers[dealer], shoe.at[dealer], opener
            shoe.at[dealer] += shoe.width
            for place in range(seats):
                own = np.uint64(seat)
                purses[own] = purse = purses[own] + numbers[np.uint64(at + place)]
                lowest[own], poorest = min(lowest[own], purse), min(poorest, purse)
                if terms.opener == IS_NAMED and numbers[np.uint64(at + seats + place)]:
                    opener = seat
                seat = left_of(seat, seats)
            if terms.opener == MOVES_LEFT:
                opener = left_of(opener, seats)
            played += 1
            mark = _note_marks(terms, results, night, mark, played, purses[0])
        _note_marks(terms, results, night, mark, terms.plays, purses[0])
        for seat in range(seats):
            net, dip = purses[seat] - terms.purse, terms.purse - lowest[seat]
            ending, takings = BROKE if purses[seat] < stake else 0, takings - net
            _note_seat(results, night, seat, (net, dip, played, ending))
        results[TAKINGS, night] = takings
        night += 1
    return night
