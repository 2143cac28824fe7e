"""The choices that one seat or bet can meet, with what each way of making them costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from oddslab.exact.chain import Floats
from oddslab.gamefiles.cribs import keeping
from oddslab.gamefiles.cribs.columns import (
    DIE_VARIABLE,
    Column,
    columns_of,
    deciding,
    described,
    groups_of,
)
from oddslab.gamefiles.design import BET, STAGE, Stage
from oddslab.gamefiles.solving.policy import Positions, Solved
from oddslab.rolling.stack import Ints

MOVE = "move"
_TAKEN_LABELS = (
    *(BET, STAGE, MOVE),
    *("game", "subject", "rounds", "seed", "settings", "strategy", "loaded", "version"),
)
"""The policy table's other columns, with those that say which run a saved table came from."""
_MOST_ACTIONS = 24
_ROUNDING = 1e-10


@dataclass(frozen=True, eq=False)
class Table:
    """One choice, in every position that has more than one move."""

    stage: Stage
    where: str
    """Words that tell it from the player's other choices, if there are any."""
    states: Ints
    columns: Sequence[Column]
    """Those that decide the best move."""
    best: Column
    facts: Sequence[Column]
    """What else a crib may go by."""
    actions: Sequence[str]
    """What a crib may say to do."""
    offered: NDArray[np.bool_]
    moves: Ints
    costs: Floats
    """These three are by position and action: whether it is on offer, the move that it comes to,
    which is the first if it is not on offer, and how much worse that is than the best move."""


class Player:
    """A seat, or a bet, in a solved game. `seat` and `opening` count from 0."""

    def __init__(self, solved: Solved, seat: int, opening: int) -> None:
        self.solved, self.seat, self.design = solved, seat, solved.states.terms.design
        self.opening, self.start = self.design.openings[opening], solved.states.starts[opening]
        self._graph, self.worth = solved.states.graph, solved.worth(seat)

    @cached_property
    def tables(self) -> list[Table]:
        graph = self._graph
        reached = np.zeros(len(graph.first), bool)
        reached[self.solved.states.parts([self.start]).states] = True
        is_met = reached & (graph.choosers == self.seat + 1) & (graph.end - graph.first > 1)
        tables = [
            self._table(at, own) for at in self.solved.positions if (own := is_met[at.states]).any()
        ]
        if len({table.stage for table in tables}) == 1:
            return [replace(table, where="") for table in tables]
        return tables

    def _table(self, at: Positions, own: Ints) -> Table:
        graph, states, rows = self._graph, at.states[own], at.rows[own]
        every, sizes = graph.moves_of(states)
        owners = np.repeat(np.arange(len(states)), sizes)
        results = self.solved.states.listing.results_of(at.step, every)
        best_moves = self.solved.best.moves[states]
        columns = columns_of(self.solved.states.program, at, rows)
        dice = rows[:, [name.startswith(DIE_VARIABLE) for name in at.names]]
        facts: list[Column] = []
        if dice.size:
            columns.insert(0, described("dice", [*dice.T], lambda *d: " ".join(map(str, d))))
            best = described(MOVE, [at.taken[own, 1], *dice.T], keeping.rethrow_in_words)
            facts = keeping.facts_of(dice)
            ways = keeping.ways_to_keep(dice)
            actions = ((words, results[:, 1] == masks[owners]) for words, masks in ways)
        else:
            named = _named_moves(at, results, owners)
            best = _among(named, every == best_moves[owners])
            actions = _actions(at, named, best, results, owners)  # type: ignore[assignment]
        words, found = [], []
        for action, is_it in actions:
            words.append(action)
            found.append(np.full(len(states), -1, np.int32))
            found[-1][owners[is_it]] = every[is_it]
        offered = np.stack(found, axis=1) >= 0
        moves = np.where(offered, np.stack(found, axis=1), graph.first[states, None])
        most = self.worth[graph.targets[best_moves], None]
        costs = most - self.worth[graph.targets[moves]]
        costs[costs < _ROUNDING * np.maximum(1, abs(most))] = 0
        stage = at.choice.stage
        where = f"in stage {stage.name}" if stage.kind == STAGE else "at the opening"
        columns = _told_apart(deciding(columns, best))
        facts = [fact for fact in facts if all(fact.label != c.label for c in columns)]
        return Table(stage, where, states, columns, best, facts, words, offered, moves, costs)


def _named_moves(at: Positions, results: Ints, owners: Ints) -> Column:
    """Every move in words. Options of one name are numbered only if they are on offer together."""
    options = at.choice.options
    names = [option.name for option in options]
    by_name = np.array([names.index(name) for name in names])[results[:, 0]]
    clash = len(set(names)) < len(names) and (
        groups_of(len(owners), owners, by_name, *results.T[1:]).max() + 1 < len(owners)
    )

    def in_words(place: int, *picks: int) -> str:
        name = names[place]
        if clash and names.count(name) > 1:
            name += f" (option {place + 1})"
        chosen = [f"{pick} = {n}" for pick, n in zip(options[place].picks, picks, strict=False)]
        return f"{name} with {', '.join(chosen)}" if chosen else name

    return described(MOVE, [*results.T], in_words)


def _among(column: Column, some: Ints) -> Column:
    present, ranks = np.unique(column.ranks[some], return_inverse=True)
    return replace(column, levels=[column.levels[rank] for rank in present], ranks=ranks)


def _actions(
    at: Positions, named: Column, best: Column, results: Ints, owners: Ints
) -> Iterator[tuple[str, Ints]]:
    """The moves that are most often best, and each option's extreme picks, with their moves."""
    for rank in sorted(np.argsort(-np.bincount(best.ranks), kind="stable")[:_MOST_ACTIONS]):
        yield best.levels[rank], named.ranks == named.levels.index(best.levels[rank])
    for place, option in enumerate(at.choice.options):
        own = np.flatnonzero(results[:, 0] == place)
        picks = dict(zip(option.picks, results[own, 1:].T, strict=False))
        for words, keys in _ways_to_pick(picks) if len(own) else ():
            order = own[np.lexsort([*keys[::-1], owners[own]])]
            is_it = np.zeros(len(owners), bool)
            is_it[order[np.unique(owners[order], return_index=True)[1]]] = True
            yield f"{option.name} with {words}", is_it


def _ways_to_pick(picks: dict[str, Ints]) -> Iterator[tuple[str, list[Ints]]]:
    """Each in words, with keys by which the move that it means sorts first."""
    if len(picks) == 1:
        ((name, values),) = picks.items()
        yield f"the highest {name} allowed", [-values]
        yield f"the lowest {name} allowed", [values]
    elif picks:
        total = np.sum(list(picks.values()), axis=0)
        yield "the picks adding up to the most allowed", [-total]
        for name, values in picks.items():
            yield f"the picks adding up to the least allowed (preferring {name})", [total, -values]
            yield f"the highest {name} allowed and the least else", [-values, total]


def _told_apart(columns: Sequence[Column]) -> list[Column]:
    """A file may itself have a value called `move` or `tied`."""
    taken, found = set(_TAKEN_LABELS), []
    for column in columns:
        label = column.label
        while label in taken:
            label += "_"
        taken.add(label)
        found.append(replace(column, label=label))
    return found
