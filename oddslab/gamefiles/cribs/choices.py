"""The choices that one seat or bet can meet in a game file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from oddslab.cribs.choices import MOST_ACTIONS, MOVE, Player, Table, costs_of
from oddslab.cribs.columns import Column, deciding, described, groups_of
from oddslab.exact.chain import Floats
from oddslab.gamefiles.cribs import keeping
from oddslab.gamefiles.cribs.columns import DIE_VARIABLE, columns_of
from oddslab.gamefiles.design import BET, STAGE
from oddslab.gamefiles.nouns import spoken
from oddslab.gamefiles.solving.policy import Positions, Solved
from oddslab.rolling.stack import Ints

_TAKEN_LABELS = (
    *(BET, STAGE, MOVE),
    *("game", "subject", "rounds", "seed", "settings", "strategy", "loaded", "version"),
)
"""The policy table's other columns, with those that say which run a saved table came from."""


def player_in(solved: Solved, seat: int, opening: int) -> Player:
    """`seat` and `opening` count from 0."""
    design, graph = solved.states.terms.design, solved.states.graph
    start, worth = solved.states.starts[opening], solved.worth(seat)
    reached = np.zeros(len(graph.first), bool)
    reached[solved.states.parts([start]).states] = True
    is_met = reached & (graph.choosers == seat + 1) & (graph.end - graph.first > 1)
    met = [(at, own) for at in solved.positions if (own := is_met[at.states]).any()]
    has_stages = len({at.choice.stage for at, _ in met}) > 1
    bet = {BET: design.openings[opening].name} if design.kind == BET else {}
    tables = [_table(solved, worth, at, own, bet, has_stages) for at, own in met]
    listed = graph, start, solved.best.moves, tables
    if bet:
        return Player(*listed, -worth[start], "the house edge is {}", more_is_better=False)
    return Player(*listed, worth[start], "this seat wins {} against the same opponents")


def _table(
    solved: Solved, worth: Floats, at: Positions, own: Ints, bet: dict[str, str], has_stages: bool
) -> Table:
    graph, states, rows = solved.states.graph, at.states[own], at.rows[own]
    every, sizes = graph.moves_of(states)
    owners = np.repeat(np.arange(len(states)), sizes)
    results = solved.states.listing.results_of(at.step, every)
    best_moves = solved.best.moves[states]
    columns = columns_of(solved.states.program, at, rows)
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
        words.append(spoken(action))
        found.append(np.full(len(states), -1, np.int32))
        found[-1][owners[is_it]] = every[is_it]
    offered = np.stack(found, axis=1) >= 0
    moves = np.where(offered, np.stack(found, axis=1), graph.first[states, None])
    costs = costs_of(graph, worth, best_moves, moves)
    stage = at.choice.stage.name if at.choice.stage.kind == STAGE else None
    where = (f"at “{spoken(stage)}”" if stage else "at the opening") * has_stages
    heading = {**bet, STAGE: stage} if has_stages else bet
    columns = _told_apart(deciding(columns, best))
    facts = [fact for fact in facts if all(fact.label != c.label for c in columns)]
    return Table(
        where, heading, states, columns, best, facts, words, offered, moves, costs, bool(facts)
    )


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
    for rank in sorted(np.argsort(-np.bincount(best.ranks), kind="stable")[:MOST_ACTIONS]):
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
        found.append(replace(column, label=label, called=column.words))
    return found
