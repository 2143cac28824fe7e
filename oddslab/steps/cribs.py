"""A seat's choices in a game in steps, for `oddslab.cribs` to work from."""

import numpy as np

from oddslab.cribs.choices import MOST_ACTIONS, MOVE, Player, Table, costs_of
from oddslab.cribs.columns import TEXT, column_of, deciding
from oddslab.cribs.policy import policy_of
from oddslab.exact.chain import Floats
from oddslab.model.aim import aims_of
from oddslab.model.best_play import Policy
from oddslab.model.game import Setup
from oddslab.steps.counting import aimed_at, blank_value
from oddslab.steps.listing import START, Place
from oddslab.steps.machine import Solved, solved_for


def policy(setup: Setup, seat: int) -> Policy:
    solved, aim = solved_for(setup, setup.plans[seat].strategy), aims_of(setup.game)[0]
    worth = solved.aims.signs[seat + 1] * solved.best.values[solved.aims.columns[seat + 1]]
    places = [place for place in solved.listing.positions if place.seat == seat]
    tables = [_table(solved, worth, place, places) for place in places]
    change = (worth[START] + solved.offsets[seat + 1]) * (1 if aim.more_is_better else -1)
    figure = float(blank_value(aimed_at(setup, seat)) + change)
    says = f"this seat {aim.says}" + " against the same opponents" * (setup.seats > 1)
    listed = solved.listing.graph, START, solved.best.moves, tables
    return policy_of(Player(*listed, figure, says, aim.more_is_better, aim.metric.is_percentage))


def _table(solved: Solved, worth: Floats, place: Place, places: list[Place]) -> Table:
    graph, at = solved.listing.graph, solved.listing.positions[place]
    best = column_of(MOVE, solved.options_in(at.states), TEXT)
    columns = [column_of(f"state[{n}]", values) for n, values in enumerate(at.now.T)]
    for n, values in enumerate(at.seen.T):
        note = f"result {n + 1} of this step"
        columns.append(column_of(f"seen[{n}]", values, note=note))
    for n, values in enumerate(at.before.T):
        note = f"state[{n}] as the step began"
        columns.append(column_of(f"before[{n}]", values, note=note, is_comparable=False))
    commonest = np.argsort(-np.bincount(best.ranks), kind="stable")[:MOST_ACTIONS]
    options = np.array(best.levels)[np.sort(commonest)]
    first = graph.first[at.states, None]
    offered = first + options < graph.end[at.states, None]
    moves = first + options * offered
    shares_line = sum(other.line == place.line for other in places) > 1
    where = f"at line {place.line}" + f", with {place.seen} seen" * shares_line
    return Table(
        where * (len(places) > 1),
        {"line": place.line} if len(places) > 1 else {},
        at.states,
        deciding(columns, best),
        best,
        (),
        [f"take option {option}" for option in options],
        offered,
        moves,
        costs_of(graph, worth, solved.best.moves[at.states], moves),
        are_verbs=True,
        move_name="option {}",
    )
