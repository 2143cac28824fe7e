"""Drinks and saving throws, for the kernels that settle sessions.

Saves do not depend on the game. So they are rolled ahead, as far as the next one that fails, and
the game need not stop for those that pass.
"""

from typing import Any, NamedTuple

import numpy as np

from oddslab.exact.chain import Floats
from oddslab.jit.dice import begin_round, copy_state, make_dice
from oddslab.jit.intrinsics import eight_words
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words
from oddslab.simulate.sessions.sizes import TICKS

DRUNK, FAILED, OUT, FAILS_AT = TAB_ROWS = 0, 1, 2, 3
"""What is kept of each drinker: the ticks so far, the failed saves, 1 on passing out, and the ticks
at which the next save fails. That last is 0 until it is rolled, and holds at one table only."""
NEVER = 2**62
"""An amount that is never reached."""


class Tab(NamedTuple):
    """What is served at a table, to those who may have drunk before they came."""

    worths: Floats
    """For each drinker, what one of each of the game's measures counts for in the common one."""
    step: int
    """How far apart one drinker's measures stand in a round."""
    saves: Ints
    """For each drinker: the DC less their modifier, its rise with each drink, and the failures that
    put them out, which are 0 if they make no saves."""
    first_row: int
    """Where the drinkers' `TAB_ROWS` begin among the results."""


NO_TAB = Tab(np.zeros((0, 0)), 0, np.zeros((0, 3), np.int64), 0)


def in_common(ticks: int, worth: float) -> int:
    """These ticks of one measure in the common measure, to the nearest tick."""
    return int(ticks * worth + 0.5)


def next_failure(dice: Dice, needed: int, dc_step: int, drunk: int) -> int:
    """The ticks at which the first save after `drunk` ticks fails. `needed` is the DC when sober,
    less the modifier."""
    drinks = max(drunk, 0) // TICKS + 1
    if needed + dc_step * drinks <= 1:
        if not dc_step:
            return NEVER
        # Even a 1 passes until then, so those saves need no rolling.
        drinks = (1 - needed) // dc_step + 1
    while dice.roll(0, 20) >= needed + dc_step * drinks:
        drinks += 1
    return drinks * TICKS


def poured(tab: Tab, numbers: Ints, at: int, drinker: int, rounds: int, width: int) -> int:
    """A drinker's share of so many rounds from `at` on, in ticks of the common measure."""
    ticks = 0
    for measure in range(tab.worths.shape[1]):
        own = numbers[np.uint64(at + measure * tab.step)]
        for later in range(1, rounds):
            own += numbers[np.uint64(at + measure * tab.step + later * width)]
        ticks += in_common(own, tab.worths[np.uint64(drinker), measure])
    return ticks


def rounds_within(
    tab: Tab, numbers: Ints, at: int, drinker: int, rounds: int, width: int, safe: int
) -> int:
    """How many of these rounds it takes to pour the drinker more than is `safe`, or else all."""
    for played in range(1, rounds):
        safe -= poured(tab, numbers, at, drinker, 1, width)
        if safe < 0:
            return played
        at += width
    return rounds


def _roll_ahead(tab: Tab, saved: Words, drinker: int, drunk: int) -> int:
    if not tab.saves[drinker, 2]:
        return NEVER
    state: Any = eight_words()
    copy_state(saved, state)
    begin_round(state)
    needed, dc_step = tab.saves[drinker, 0], tab.saves[drinker, 1]
    fails_at = next_failure(make_dice(state, None), needed, dc_step, drunk)
    copy_state(state, saved)
    return fails_at


def _row(tab: Tab, drinker: int, which: int) -> np.uint64:
    return np.uint64(tab.first_row + drinker * len(TAB_ROWS) + which)


def safe_to_drink(tab: Tab, saved: Words, drinker: int, session: Ints) -> int:
    """The most ticks that a drinker can have before they fail a save. `session` is its column of
    the results."""
    drunk, fails_at = _row(tab, drinker, DRUNK), _row(tab, drinker, FAILS_AT)
    if not session[fails_at]:
        session[fails_at] = _roll_ahead(tab, saved, drinker, session[drunk])
    return int(session[fails_at] - 1 - session[drunk])


def serve(tab: Tab, saved: Words, ticks: int, drinker: int, session: Ints) -> bool:
    """Gives a drinker these ticks, counts the saves that fail, and says whether they pass out."""
    drunk, fails_at = _row(tab, drinker, DRUNK), _row(tab, drinker, FAILS_AT)
    is_safe = ticks <= safe_to_drink(tab, saved, drinker, session)
    session[drunk] += ticks
    while not is_safe:
        session[_row(tab, drinker, FAILED)] += 1
        # Someone may come with more failures than this table allows. The next one puts them out.
        if session[_row(tab, drinker, FAILED)] >= tab.saves[drinker, 2]:
            session[_row(tab, drinker, OUT)] = 1
            return True
        session[fails_at] = _roll_ahead(tab, saved, drinker, session[fails_at])
        is_safe = session[drunk] < session[fails_at]
    return False
