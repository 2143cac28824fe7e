"""The compiled loop that plays whole bouts of drinking, and the job that runs it.

The game's own rules have already played many rounds, and left each seat's drinks in a shoe. A bout
takes its plays from there and adds them up, both in the game's own measures and in the common one.
Drinks are counted in ticks, `TICKS` to a drink, so that fractions add up exactly.

If the characters have Constitution modifiers, their saves are rolled first, which gives each a
capacity. A character passes out on drinking that much. To find the last one upright, the game then
goes on beyond the bout's own plays, until one at most is left.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from oddslab.commands.drinks.bout import (
    MAX_DRINKS_A_ROUND,
    MAX_PLAYS,
    Bout,
    drink_metrics,
    takes_turns,
)
from oddslab.commands.drinks.metrics import bout_cells
from oddslab.exact.chain import Floats
from oddslab.jit.dice import begin_round, copy_state, make_dice
from oddslab.jit.intrinsics import eight_words
from oddslab.model.game import Setup, gauges_of
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch
from oddslab.simulate.sessions.dealer import dealer_for
from oddslab.simulate.sessions.job import SessionJob, Shoe, Sitting
from oddslab.simulate.sessions.reading import Reading
from oddslab.simulate.sessions.sizes import TICKS
from oddslab.simulate.sessions.tab import NEVER, in_common, next_failure

_BOUTS_AT_ONCE = 64
"""Few enough that their rounds stay in the processor's cache."""
_MOMENTS = 2**30
"""How finely a round is divided, to tell who fell first."""


class Terms(NamedTuple):
    characters: int
    plays: int
    longest: int
    """The most plays to spend on finding the last one upright."""
    worths: Floats
    """What one drink of each metric counts for in the common measure."""
    seat_step: int
    metric_step: int
    play_step: int
    """The three steps say how far to move in the shoe for the next seat, metric or play."""
    cons: Ints
    """Each character's Constitution modifier. It is empty if nobody makes saves."""
    dc: int
    dc_step: int
    failures: int
    """The save after drink n has the DC `dc + n * dc_step`, and this many failures put a character
    out."""


def _capacity(dice: Dice, terms: Terms, seat: int) -> int:
    """The ticks at which a character passes out."""
    drunk = 0
    for _ in range(terms.failures):
        drunk = next_failure(dice, terms.dc - terms.cons[seat], terms.dc_step, drunk)
        if drunk == NEVER:
            break
    return drunk


def _pour(terms: Terms, numbers: Ints, at: int, results: Ints, bout: int, bouts: int) -> None:
    """Adds up the plays of so many bouts in a row, for each character in each measure."""
    seats, metrics = terms.characters, len(terms.worths)
    for metric in range(metrics):
        for seat in range(seats):
            place = at + seat * terms.seat_step + metric * terms.metric_step
            own, common = np.uint64(metric * seats + seat), np.uint64(metrics * seats + seat)
            for column in range(np.uint64(bout), np.uint64(bout + bouts)):
                ticks, end = 0, place + terms.plays * terms.play_step
                while place < end:
                    ticks += numbers[np.uint64(place)]
                    place += terms.play_step
                results[own, column] = ticks
                results[common, column] += in_common(ticks, terms.worths[metric])


def _outlast(terms: Terms, numbers: Ints, at: int, room: Ints, fell: Ints) -> int:
    """Plays until one character at most is upright, and returns how many plays that took.

    `room` is what each can still drink, and `fell` receives the moment at which each passes out. A
    play's drinks are taken to come at an even pace, which decides between two who fall in the same
    play.
    """
    upright, played = terms.characters, 0
    while upright > 1 and played < terms.longest:
        for seat in range(terms.characters):
            place, drunk = at + played * terms.play_step + seat * terms.seat_step, 0
            for metric in range(len(terms.worths)):
                ticks = numbers[np.uint64(place + metric * terms.metric_step)]
                drunk += in_common(ticks, terms.worths[metric])
            if drunk >= room[seat]:
                fell[seat] = played * _MOMENTS + int(room[seat] / drunk * _MOMENTS)
                room[seat] = NEVER
                upright -= 1
            room[seat] -= drunk
        played += 1
    return played


def play_bouts(shoe: Shoe, terms: Terms, results: Ints, bout: int) -> int:
    """A `Settle`: fills one column of `results` for each bout, in the rows of `bout_cells`."""
    state: Any = eight_words()
    copy_state(shoe.state, state)
    dice = make_dice(state, None)
    numbers, at, seats = shoe.numbers[0], shoe.at[0], terms.characters
    room, fell = scratch(seats), scratch(seats)
    # Each of these is the first of a block of rows, with one row for each seat.
    common = len(terms.worths) * seats
    passed_out, last_upright = common + seats, common + 2 * seats
    while bout < results.shape[1] and at <= shoe.last[0]:
        # Without saves, every bout has the same length, so many can be poured together.
        waiting = (shoe.last[0] - at) // (terms.plays * terms.play_step) + 1
        bouts = 1 if len(terms.cons) else min(waiting, results.shape[1] - bout, _BOUTS_AT_ONCE)
        _pour(terms, numbers, at, results, bout, bouts)
        played = terms.plays * bouts
        if len(terms.cons):
            begin_round(state)
            for seat in range(seats):
                room[seat], fell[seat] = _capacity(dice, terms, seat), NEVER
                results[passed_out + seat, bout] = results[common + seat, bout] >= room[seat]
            played = max(played, _outlast(terms, numbers, at, room, fell))
            # Those who fall last share the title, and each is noted with how many they are. If
            # several are still upright when the plays run out, nobody has it.
            latest = tied = 0
            for seat in range(seats):
                tied = 1 if fell[seat] > latest else tied + (fell[seat] == latest)
                latest = max(latest, fell[seat])
            for seat in range(seats):
                decided = tied == 1 or latest < NEVER
                results[last_upright + seat, bout] = tied * (decided and fell[seat] == latest)
        at += played * terms.play_step
        bout += bouts
    shoe.at[0] = at
    copy_state(state, shoe.state)
    return bout


def _limit(worth: Fraction) -> tuple[int, str]:
    """The most ticks of a measure in one round, and the words for refusing more."""
    limit = f"{MAX_DRINKS_A_ROUND:,} drinks for a character in one round"
    if worth <= 1:
        return MAX_DRINKS_A_ROUND * TICKS, f"{limit}. Make the game pour less"
    counting = f"each counts {float(worth):,g} in the common measure"
    fix = "Make the game pour less, or the measure or strength less"
    return MAX_DRINKS_A_ROUND * TICKS // worth, f"{limit} ({counting}). {fix}"


def drink_readings(setup: Setup, worths: Sequence[Fraction], first: int = 0) -> list[Reading]:
    """They turn each measure into ticks, in a round that has the drinks from column `first` on."""
    columns, readings = 1 if takes_turns(setup.game) else setup.seats, []
    for place, metric in enumerate(drink_metrics(setup.game)):
        start = first + place * columns
        where = slice(start, start + columns)
        readings.append(Reading(metric, setup, where, TICKS, *_limit(worths[place])))
    return readings


def bout_job(setup: Setup, bout: Bout) -> SessionJob:
    metrics, in_turn = drink_metrics(setup.game), takes_turns(setup.game)
    # Where a round is one player's turn, a play takes a round for each character.
    columns, rounds_a_play = (1, bout.characters) if in_turn else (setup.seats, 1)
    worths = [bout.worth_of(metric) for metric in metrics]
    kept = [gauge.cell for metric in metrics for gauge in gauges_of(metric, setup)]
    terms = Terms(
        characters=bout.characters,
        plays=bout.plays,
        longest=MAX_PLAYS if len(bout.cons) > 1 else bout.plays,
        worths=np.array(worths, float),
        seat_step=len(kept) if in_turn else 1,
        metric_step=columns,
        play_step=len(kept) * rounds_a_play,
        cons=np.array(bout.cons, np.int64),
        dc=bout.save.dc,
        dc_step=bout.save.step,
        failures=bout.save.failures,
    )
    dealer = dealer_for(setup, kept, drink_readings(setup, worths))
    sitting = Sitting([dealer], play_bouts, terms, terms.longest * rounds_a_play)
    return SessionJob(sitting, bout_cells(setup, bout))
