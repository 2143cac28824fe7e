"""Drinks and saving throws, for the kernels that settle sessions."""

from typing import Any, NamedTuple

import numpy as np

from oddslab.exact.chain import Floats
from oddslab.jit.dice import begin_round, copy_state, make_dice
from oddslab.jit.intrinsics import eight_words
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words
from oddslab.simulate.sessions.sizes import TICKS

DRUNK, FAILED, OUT = TAB_ROWS = 0, 1, 2
"""What is kept of each drinker: the ticks so far, the failed saves, and 1 on passing out."""
ANY_AMOUNT = 2**63 - 1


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


def never_fails(needed: int, dc_step: int) -> bool:
    return dc_step == 0 and needed <= 1


def fails(dice: Dice, seat: int, needed: int, dc_step: int, drinks: int) -> bool:
    """Rolls the save after so many drinks. `needed` is the DC when sober, less the modifier."""
    return dice.roll(seat, 20) < needed + dc_step * drinks


def poured(tab: Tab, numbers: Ints, at: int, drinker: int, rounds: int, width: int) -> int:
    """A drinker's share of so many rounds from `at` on, in ticks of the common measure."""
    ticks = 0
    for measure in range(tab.worths.shape[1]):
        own = numbers[np.uint64(at + measure * tab.step)]
        for later in range(1, rounds):
            own += numbers[np.uint64(at + measure * tab.step + later * width)]
        ticks += in_common(own, tab.worths[np.uint64(drinker), measure])
    return ticks


def _may_fail(tab: Tab, drinker: int) -> bool:
    return tab.saves[drinker, 2] > 0 and not never_fails(
        tab.saves[drinker, 0], tab.saves[drinker, 1]
    )


def safe_to_drink(tab: Tab, drinker: int, results: Ints, session: int) -> int:
    """The most ticks that a drinker can have before the next save that they may fail."""
    drunk: int = results[tab.first_row + drinker * len(TAB_ROWS) + DRUNK, session]
    return TICKS - 1 - drunk % TICKS if _may_fail(tab, drinker) else ANY_AMOUNT


def serve(tab: Tab, saved: Words, ticks: int, drinker: int, results: Ints, session: int) -> bool:
    """Gives a drinker these ticks, rolls their saves, and returns whether they pass out."""
    row = tab.first_row + drinker * len(TAB_ROWS)
    before = results[np.uint64(row + DRUNK), session]
    results[np.uint64(row + DRUNK), session] = after = before + ticks
    if not _may_fail(tab, drinker) or after // TICKS <= before // TICKS:
        return False
    needed, dc_step, failures = tab.saves[drinker, 0], tab.saves[drinker, 1], tab.saves[drinker, 2]
    state: Any = eight_words()
    copy_state(saved, state)
    begin_round(state)
    dice, drinks, failed, out = make_dice(state, None), before // TICKS, 0, False
    # Someone may come with more failures than this table allows. The next one puts them out.
    allowed = max(failures - results[np.uint64(row + FAILED), session], 1)
    while drinks < after // TICKS and not out:
        drinks += 1
        failed += fails(dice, 0, needed, dc_step, drinks)
        out = failed == allowed
    copy_state(state, saved)
    results[np.uint64(row + FAILED), session] += failed
    results[np.uint64(row + OUT), session] = out
    return out
