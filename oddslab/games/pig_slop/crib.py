"""Best play in Pig Slop, for a person."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from oddslab.exact.laps import Bools
from oddslab.games.pig_slop.best_play import HELD, LEADS, REACH, solved_holds
from oddslab.games.shared.policies import Row, spans
from oddslab.games.shared.thresholds import thresholds_of
from oddslab.model.best_play import Axis, Grid, Policy
from oddslab.model.game import Setup

_SCORES_SHOWN = range(2, 26)
_MOST_LINES = 6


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

    scores = np.arange(2, REACH)
    by_score = np.array(
        [
            holds[[min(theirs, watched), HELD]][:, REACH + scores - theirs]
            for theirs in _SCORES_SHOWN
        ]
    )
    least, exceptions = thresholds_of(by_score, scores)
    grid = Grid(
        Axis("The other player has", ("not held", "held")),
        Axis("Their score", _SCORES_SHOWN),
        np.where(least < REACH, least, np.nan),
        "Hold on this score or more",
        exceptions=exceptions,
    )
    level = "hold" if holds[HELD, REACH] else "throw"
    crib = [
        *_before_they_hold(holds, seat),
        f"Once the other player has held: throw while behind, {level} if level, hold when ahead.",
    ]
    return Policy(crib, rows, grid)


def _possible_scores(theirs: int, seat: int) -> range:
    """Throws add 2 to 6, and the second seat has had one fewer when it chooses."""
    return range(2 * max(1, -(-theirs // 6) - seat), 6 * (theirs // 2 - seat) + 1)


def _before_they_hold(holds: Bools, seat: int) -> Iterator[str]:
    watched = len(holds) - 1

    def advice(theirs: int) -> str:
        possible = _possible_scores(theirs, seat)
        held = [mine for mine in possible if holds[min(theirs, watched), REACH + mine - theirs]]
        if len(held) == len(possible):
            return "hold"
        return f"hold on {spans(held, possible)}" if held else "throw"

    first = 2 + 2 * seat
    if all(advice(theirs) == "hold" for theirs in range(first, 3 * first + 1)):
        yield "Hold after your first throw, unless the other player has held."
        return
    runs = [(text, list(run)) for text, run in groupby(range(first, watched), advice)]
    for text, run in runs[:_MOST_LINES]:
        yield f"While the other player has {spans(run, range(watched + 1))}, {text}."
    if runs[_MOST_LINES:]:
        yield f"From there until they have {watched}, go by the full table."
    when = f"has {watched} or more but has yet to hold" if watched > 2 else "is still throwing"
    leads = spans(LEADS[holds[watched]].tolist(), LEADS.tolist())
    yield f"While the other player {when}, {f'hold on a lead of {leads}' if leads else 'throw'}."
