"""Best play in Pig Slop, for a person."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from oddslab.engine.best_play import Axis, Grid, Policy
from oddslab.engine.setup import Setup
from oddslab.exact.laps import Bools
from oddslab.games.pig_slop.best_play import HELD, LEADS, REACH, solved_holds
from oddslab.games.shared.policies import Row, spans

_SCORES_SHOWN = 20
_MOST_LINES = 8


def policy(setup: Setup, seat: int) -> Policy:
    holds = solved_holds(setup)[seat]
    watched = len(holds) - 1

    def rows() -> Iterator[Row]:
        for row, by_lead in enumerate(holds):
            if row != 1 or watched == 1:
                for lead, hold in zip(LEADS.tolist(), by_lead, strict=True):
                    yield {
                        "other_has_held": row == HELD,
                        "other_score": row if row > 1 else None,
                        "lead": lead,
                        "move": "hold" if hold else "throw",
                    }

    theirs = range(2, max(watched + 6, _SCORES_SHOWN + 1))
    lowest = [
        [
            min(_holding_scores(holds[row], score), default=np.nan)
            for row in (min(score, watched), 0)
        ]
        for score in theirs
    ]
    grid = Grid(
        Axis("The other player's score", theirs),
        Axis("The other player", ("is throwing", "has held")),
        np.array(lowest, float).T,
        "Lowest score to hold on",
    )
    level = "hold" if holds[HELD, REACH] else "throw"
    crib = [
        *_before_they_hold(holds),
        f"Once the other player has held: throw while behind, {level} if level, hold when ahead.",
    ]
    return Policy(crib, rows, grid)


def _possible_scores(theirs: int) -> range:
    """Throws add 2 to 6, and neither player is ever more than one throw ahead."""
    return range(max(2, 2 * (-(-theirs // 6) - 1)), 3 * theirs + 31)


def _holding_scores(by_lead: Bools, theirs: int) -> list[int]:
    return [mine for mine in _possible_scores(theirs) if by_lead[REACH + min(mine - theirs, REACH)]]


def _before_they_hold(holds: Bools) -> Iterator[str]:
    watched = len(holds) - 1

    def advice(theirs: int) -> str:
        scores = spans(_holding_scores(holds[theirs], theirs), _possible_scores(theirs))
        return f"hold on {scores}" if scores else "throw"

    runs = [(text, list(run)) for text, run in groupby(range(2, watched), advice)]
    if len(runs) > _MOST_LINES:
        yield f"While the other player has under {watched}, go by the chart."
        runs = []
    for text, run in runs:
        yield f"While the other player has {spans(run, range(watched + 1))}, {text}."
    when = f"has {watched} or more but has yet to hold" if watched > 2 else "is still throwing"
    leads = spans(LEADS[holds[watched]].tolist(), LEADS.tolist())
    yield f"While the other player {when}, {f'hold on a lead of {leads}' if leads else 'throw'}."
