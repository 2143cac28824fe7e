"""Evenings, played through rounds that a game has dealt. Every option is an argument."""

from typing import Any, NamedTuple

import numpy as np

from oddslab.commands.night.metrics import BROKE, SEAT_ROWS, STOP_LOSS, STOP_WIN, TABLE_ROWS
from oddslab.games.shared.seats import left_of
from oddslab.jit.intrinsics import multiply_wide
from oddslab.rolling.stack import Ints, scratch
from oddslab.rolling.streams import Words
from oddslab.simulate.sessions.job import Shoe

STAYS, MOVES_LEFT, IS_NAMED = range(3)
"""What becomes of the first seat after each game of a series."""
_TABLE_ROWS, _SEAT_ROWS = len(TABLE_ROWS), len(SEAT_ROWS)

Rate = tuple[int, Any]
"""A multiplier: its floor, and the rest in 2^-64ths, rounded up. It spares each play a division."""


class Terms(NamedTuple):
    purse: int
    stake: int
    plays: int
    players: int
    marks: Ints
    """The plays after which the first player's profit is noted, and then one beyond the last."""
    share: Rate
    by_share: bool
    martingale: bool
    limit: int
    floor: int
    ceiling: int
    """The purses at the stop-loss and the stop-win; out of reach where there is none."""
    knack: int
    rotate: bool
    opener: int
    wholes: Ints
    parts: Words
    """By player and then outcome, as `_rate` reads them: the profit for each unit staked."""
    outcomes: int
    """How many places a player has in those. The last two are the worst loss and the least win."""
    offsets: Ints
    columns: Ints
    """By player: a bet's outcome is the number in this column of the round, plus that offset."""


def _times(amount: int, rate: Rate) -> int:
    """Rounded down, so that the bank keeps any fraction of a copper."""
    return int(amount * rate[0] + multiply_wide(rate[1], amount)[0])


def _rate(terms: Terms, place: int) -> Rate:
    return terms.wholes[np.uint64(place)], terms.parts[np.uint64(place)]


def _extremes(terms: Terms, player: int) -> tuple[Rate, Rate]:
    end = (player + 1) * terms.outcomes
    return _rate(terms, end - 2), _rate(terms, end - 1)


def _cut_to(stake: int, rate: Rate, room: int) -> int:
    """The largest stake, up to this one, that moves the purse by no more than `room`."""
    if abs(_times(stake, rate)) <= room:
        return stake
    stake = int(min(stake, (room + 1) / abs(rate[0] + rate[1] * 2.0**-64) + 1))
    while abs(_times(stake, rate)) > room:
        stake -= 1
    return stake


def _clear_of_bounds(terms: Terms, worst: Rate, least: Rate, stake: int) -> tuple[int, int]:
    """From the first purse up to the second, whole multiples show that no bound cuts the stake."""
    poorest = max(terms.floor, 0) - stake * min(worst[0], -1)
    return poorest, terms.ceiling - stake * (least[0] + (least[1] > 0))


def _steady(terms: Terms, worst: Rate, least: Rate) -> tuple[int, int]:
    """The purses, likewise, at which the stake is sure to be the first one again."""
    if terms.by_share or terms.martingale:
        return 0, 0
    return _clear_of_bounds(terms, worst, least, terms.stake)


def _next_stake(terms: Terms, worst: Rate, least: Rate, purse: int, wanted: int) -> int:
    """What the player stakes now, or else BROKE, STOP_LOSS or STOP_WIN."""
    stake = min(_times(purse, terms.share), terms.limit) if terms.by_share else wanted
    poorest, richest = _clear_of_bounds(terms, worst, least, stake)
    if (poorest <= purse) & (purse < richest) & (stake > 0):
        return stake
    if purse + _times(stake, least) >= terms.ceiling:
        stake = _cut_to(stake, least, terms.ceiling - purse) if purse < terms.ceiling else 0
        if stake == 0:
            return STOP_WIN
    if purse + _times(stake, worst) < terms.floor:
        stake = _cut_to(stake, worst, purse - terms.floor)
        if stake == 0:
            return STOP_LOSS
    if stake == 0 or stake > purse or purse + _times(stake, worst) < 0:
        return BROKE
    return stake


def _after(terms: Terms, wanted: int, rate: Rate) -> int:
    """A Martingale's next stake: doubled by a loss, kept by a push, and reset by a win."""
    lost, pushed = int(rate[0] < 0), int((rate[0] == 0) & (rate[1] == 0))
    # Masks, because a branch here would be mispredicted on every other play.
    return terms.stake + (min(wanted << lost, terms.limit) - terms.stake & -(lost | pushed))


def _double_on(
    terms: Terms, numbers: Ints, at: int, end: int, wanted: int, purses: tuple[int, int, int]
) -> tuple[int, int, tuple[int, int, int]]:
    """A Martingale's plays until a bound is near, in a loop small enough to stay in registers."""
    purse, lowest, highest = purses
    (worst, least), offset = _extremes(terms, 0), terms.offsets[0]
    while at < end:
        poorest, richest = _clear_of_bounds(terms, worst, least, wanted)
        if purse < poorest or purse >= richest:
            break
        rate = _rate(terms, numbers[np.uint64(at)] + offset)
        at += 1
        purse += _times(wanted, rate)
        lowest, highest = min(lowest, purse), max(highest, purse)
        wanted = _after(terms, wanted, rate)
    return at, wanted, (purse, lowest, highest)


def _note_seat(results: Ints, night: int, seat: int, figures: tuple[int, int, int, int]) -> None:
    for row in range(_SEAT_ROWS):
        results[_TABLE_ROWS + seat * _SEAT_ROWS + row, night] = figures[row]


def _note_marks(terms: Terms, results: Ints, night: int, mark: int, play: int, purse: int) -> int:
    """Notes the marks up to this play, and returns the next."""
    while terms.marks[mark] <= play:
        results[_TABLE_ROWS + terms.players * _SEAT_ROWS + mark, night] = purse - terms.purse
        mark += 1
    return mark


def play_alone(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """Players who all make one bet against the house, and so all end alike: `play_together` for
    a single purse, which stays in registers."""
    numbers, at, offset = shoe.numbers[0], shoe.at[0], terms.offsets[0]
    worst, least = _extremes(terms, 0)
    first = _next_stake(terms, worst, least, terms.purse, terms.stake)
    poorest, richest = _steady(terms, worst, least)
    while night < results.shape[1] and at <= shoe.last[0]:
        purse = lowest = highest = terms.purse
        stake, wanted, rerolls, played, mark = first, terms.stake, terms.knack, 0, 0
        while stake > 0 and played < terms.plays:
            pause = min(terms.marks[mark], terms.plays)
            while stake > 0 and played < pause:
                rate = _rate(terms, numbers[np.uint64(at)] + offset)
                at += 1
                if rerolls > 0:
                    lost = int(rate[0] < 0)
                    rate = _rate(terms, numbers[np.uint64(at + lost - 1)] + offset)
                    at += lost
                    rerolls -= lost
                purse += _times(stake, rate)
                lowest, highest = min(lowest, purse), max(highest, purse)
                played += 1
                if poorest <= purse < richest:
                    stake = terms.stake
                    continue
                if terms.martingale:
                    start, end = at, at if rerolls else at + pause - played
                    wanted, purses = _after(terms, wanted, rate), (purse, lowest, highest)
                    at, wanted, purses = _double_on(terms, numbers, at, end, wanted, purses)
                    purse, lowest, highest = purses
                    played += at - start
                stake = _next_stake(terms, worst, least, purse, wanted)
            mark = _note_marks(terms, results, night, mark, played, purse)
        _note_marks(terms, results, night, mark, terms.plays, purse)
        net = purse - terms.purse
        results[0, night] = -net * terms.players
        results[1, night] = (highest - terms.purse) * terms.players
        results[2, night] = stake == BROKE
        for seat in range(terms.players):
            _note_seat(results, night, seat, (net, terms.purse - lowest, played, min(stake, 0)))
        night += 1
    shoe.at[0] = at
    return night


def _outcome(terms: Terms, numbers: Ints, at: int, seat: int) -> Rate:
    return _rate(terms, numbers[np.uint64(at + terms.columns[seat])] + terms.offsets[seat])


def _pay_short(gains: Ints, banker: int, short: int) -> None:
    """A banker who is short pays the winners from the left, for as long as the money lasts."""
    seat = banker
    while short > 0:
        seat = seat - 1 if seat else len(gains) - 1
        unpaid = min(max(gains[seat], 0), short)
        gains[seat] -= unpaid
        short -= unpaid


def play_together(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """Several players who bet on the same throws, against the house or a rotating bank."""
    numbers, at, seats = shoe.numbers[0], shoe.at[0], terms.players
    purses, lowest, plays = scratch(seats), scratch(seats), scratch(seats)
    wanted, stakes, gains = scratch(seats), scratch(seats), scratch(seats)
    first, poorest, richest = scratch(seats), scratch(seats), scratch(seats)
    for seat in range(seats):
        worst, least = _extremes(terms, seat)
        first[seat] = _next_stake(terms, worst, least, terms.purse, terms.stake)
        poorest[seat], richest[seat] = _steady(terms, worst, least)
    while night < results.shape[1] and at <= shoe.last[0]:
        playing = 0
        for seat in range(seats):
            purses[seat] = lowest[seat] = terms.purse
            wanted[seat], stakes[seat], plays[seat] = terms.stake, first[seat], 0
            playing += first[seat] > 0
        rerolls, banker, takings, deficit, played, mark = terms.knack, -1, 0, 0, 0, 0
        while playing > terms.rotate and played < terms.plays:
            if terms.rotate:
                banker = left_of(banker, seats)
                while stakes[np.uint64(banker)] <= 0:
                    banker = left_of(banker, seats)
            if rerolls and stakes[0] > 0 and banker and _outcome(terms, numbers, at, 0)[0] < 0:
                rerolls -= 1
                at += shoe.width
            owed = 0
            for seat in range(seats):
                rate = _outcome(terms, numbers, at, seat)
                stake = max(stakes[seat], 0) * (seat != banker)
                gains[seat] = _times(stake, rate)
                owed += gains[seat]
                if terms.martingale and stake:
                    wanted[seat] = _after(terms, wanted[seat], rate)
            if terms.rotate:
                funds = purses[np.uint64(banker)]
                gains[np.uint64(banker)] = -min(owed, funds)
                _pay_short(gains, banker, owed - funds)
            else:
                takings -= owed
                deficit = max(deficit, -takings)
            played += 1
            for seat in range(seats):
                if stakes[seat] > 0:
                    purses[seat] = purse = purses[seat] + gains[seat]
                    lowest[seat], plays[seat] = min(lowest[seat], purse), played
                    stakes[seat] = terms.stake
                    if not poorest[seat] <= purse < richest[seat]:
                        worst, least = _extremes(terms, seat)
                        stakes[seat] = _next_stake(terms, worst, least, purse, wanted[seat])
                        playing -= stakes[seat] <= 0
            at += shoe.width
            mark = _note_marks(terms, results, night, mark, played, purses[0])
        _note_marks(terms, results, night, mark, terms.plays, purses[0])
        broke = 0
        for seat in range(seats):
            net, dip = purses[seat] - terms.purse, terms.purse - lowest[seat]
            _note_seat(results, night, seat, (net, dip, plays[seat], min(stakes[seat], 0)))
            broke += stakes[seat] == BROKE
        results[0, night], results[1, night], results[2, night] = takings, deficit, broke == seats
        night += 1
    shoe.at[0] = at
    return night


def _lasts(shoe: Shoe) -> bool:
    for dealer in range(len(shoe.at)):
        if shoe.at[dealer] > shoe.last[dealer]:
            return False
    return True


def play_series(shoe: Shoe, terms: Terms, results: Ints, night: int) -> int:
    """Games for a pot. A round holds each place's profit in copper, in order of play, and then
    if need be who opens next. Unless all seats play alike, each opener has a dealer."""
    seats = terms.players
    purses, lowest = scratch(seats), scratch(seats)
    while night < results.shape[1] and _lasts(shoe):
        for seat in range(seats):
            purses[seat] = lowest[seat] = terms.purse
        first, poorest, takings, played, mark = 0, terms.purse, 0, 0, 0
        while poorest >= terms.stake and played < terms.plays:
            dealer = first if len(shoe.at) > 1 else 0
            numbers, at, seat = shoe.numbers[dealer], shoe.at[dealer], first
            shoe.at[dealer] += shoe.width
            for place in range(seats):
                gain = numbers[np.uint64(at + place)]
                purses[seat] += gain
                takings -= gain
                lowest[seat] = min(lowest[seat], purses[seat])
                poorest = min(poorest, purses[seat])
                if terms.opener == IS_NAMED and numbers[np.uint64(at + seats + place)]:
                    first = seat
                seat = left_of(seat, seats)
            if terms.opener == MOVES_LEFT:
                first = left_of(first, seats)
            played += 1
            mark = _note_marks(terms, results, night, mark, played, purses[0])
        _note_marks(terms, results, night, mark, terms.plays, purses[0])
        for seat in range(seats):
            net, dip = purses[seat] - terms.purse, terms.purse - lowest[seat]
            ending = BROKE if purses[seat] < terms.stake else 0
            _note_seat(results, night, seat, (net, dip, played, ending))
        results[0, night] = takings
        night += 1
    return night
