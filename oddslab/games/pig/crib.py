"""Best play in two-player Pig, for a person."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from oddslab.cribs.cost import cost_in_words
from oddslab.exact.laps import Bools
from oddslab.games.pig.best_play import solved_choices
from oddslab.games.pig.exact_duel import duel_with
from oddslab.games.shared.policies import Row
from oddslab.model.best_play import Axis, Grid, Policy
from oddslab.model.game import Setup
from oddslab.rolling.stack import Ints


def simple_rules(setup: Setup) -> list[str]:
    return [*(f"hold-at:{total}" for total in range(10, 41)), "keep-pace"]


def policy(setup: Setup, seat: int) -> Policy:
    goal, throws = setup["goal"], solved_choices(setup)[seat]
    totals = np.arange(goal)
    needed = goal - totals[:, None]
    holds_at = np.where(throws.all(axis=2), goal, throws.argmin(axis=2))

    def rows() -> Iterator[Row]:
        for score, rival in np.ndindex(goal, goal):
            total = 0
            for again, run in groupby(throws[score, rival, : goal - score].tolist()):
                first, total = total, total + len(list(run))
                move = "throw" if again else "hold"
                span: Row = {"total_from": first, "total_to": total - 1, "move": move}
                yield {"score": score, "rival": rival, **span}

    # Few enough cells to be read at the table. The rows have them all.
    step = -(-goal // 10)
    scores, shown = range(0, goal, step), np.s_[::step, ::step]
    # Whoever follows the chart can pass its total by five at most.
    past = totals - holds_at[shown][..., None]
    grid = Grid(
        Axis("Your score", scores),
        Axis("Your rival's score", scores),
        np.where(holds_at < needed, holds_at, np.nan)[shown].T,
        "Hold at this total (blank: throw until you win)",
        exceptions=(throws[shown] & (past > 0) & (past < 6) & (totals < needed[::step, None]))
        .any(axis=2)
        .T,
    )
    crib, targets = _rule_of_thumb(holds_at, holds_at >= needed)
    said = totals < targets[..., None]
    if ((said != throws) & (totals < needed[..., None])).any():
        crib.append(_cost(setup, seat, said))
    return Policy(crib, rows, grid)


def _rule_of_thumb(holds_at: Ints, goes_for_it: Bools) -> tuple[list[str], Ints]:
    """Its sentences, and the total at which they say to hold, by score and rival's score."""
    goal, start = len(holds_at), int(holds_at[0, 0])
    if goes_for_it[0, 0]:
        return ["Throw until you win."], np.full(holds_at.shape, goal)
    crib, targets = [f"At the start, hold at {start}."], np.full(holds_at.shape, start)
    trailing = np.arange(goal) - np.arange(goal)[:, None]
    # The race begins where best play goes for the win against most of the other's scores.
    races = [int(np.flatnonzero(goes_for_it.mean(a) <= 0.5).max(initial=0)) + 1 for a in (0, 1)]
    slopes = ((1, "trail", "add 1 to"), (-1, "lead", "take 1 from"))
    for (sign, gap_is, change), race in zip(slopes, races, strict=True):
        gaps = (sign * trailing).clip(0)
        # The slope is fitted by least squares, to the positions in which best play ever holds.
        moved = sign * (gaps * (holds_at - start))[~goes_for_it].sum()
        # A gap that opens only once the race has begun would never count.
        if moved > 0 and (each := max(1, round((gaps**2)[~goes_for_it].sum() / moved))) < race:
            crib.append(f"For every {each} points that you {gap_is} by, {change} that total.")
            targets += sign * (gaps // each)
    for axis, (whose, race) in enumerate(zip(("your rival has", "you have"), races, strict=True)):
        if race < goal:
            crib.append(f"Once {whose} {race} or more, throw until you win.")
            targets.swapaxes(0, axis)[:, race:] = goal
    return crib, targets.clip(1)


def _cost(setup: Setup, seat: int, said: Bools) -> str:
    choices = solved_choices(setup).copy()
    best = duel_with(setup, choices)[0][seat]
    choices[seat] = said
    says = "this seat wins {} against the same opponent"
    return cost_in_words(says, duel_with(setup, choices)[0][seat], best)
