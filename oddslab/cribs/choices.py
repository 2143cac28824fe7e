"""The choices that one seat or bet can meet, with what each way of making them costs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddslab.cribs.columns import Column
from oddslab.exact.chain import Floats
from oddslab.exact.machine.flow import visits_from
from oddslab.exact.machine.graph import Graph, parts_from
from oddslab.rolling.stack import Ints

MOVE = "move"
MOST_ACTIONS = 24
_ROUNDING = 1e-10


@dataclass(frozen=True, eq=False)
class Table:
    """One choice, in every position that has more than one move."""

    where: str
    """Words that tell it from the player's other choices, if there are any."""
    heading: Mapping[str, Any]
    """The cells that do the same for its rows."""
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
    are_verbs: bool = False
    """True if each action can stand alone as advice. An option's name may be a noun."""
    move_name: str = "{}"
    """How to speak of one of the levels of `best`."""


def costs_of(graph: Graph, worth: Floats, best: Ints, moves: Ints) -> Floats:
    """`best` is by position, and `moves` by position and action."""
    most = worth[graph.targets[best], None]
    costs: Floats = most - worth[graph.targets[moves]]
    costs[costs < _ROUNDING * np.maximum(1, abs(most))] = 0
    return costs


@dataclass(frozen=True, eq=False)
class Player:
    """A seat, or a bet, in a solved game."""

    graph: Graph
    """With the choices left open."""
    start: int
    best_moves: Ints
    tables: Sequence[Table]
    figure: float
    """What best play comes to."""
    says: str
    """How to speak of that figure: "the house edge is {}"."""
    more_is_better: bool = True
    is_percentage: bool = True

    def visits_with(self, moves: Ints) -> Floats | None:
        """How often a round is in each state under these moves, or None if it might never end."""
        played = self.graph.taking(moves)
        parts = parts_from(played, [self.start])
        return visits_from(played, parts, self.start) if parts.trap < 0 else None
