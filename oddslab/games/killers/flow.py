"""Follows chance through one network of positions, for many sets of chances side by side.

A position is a lap of `phases` nodes. At each node the game either changes, and moves on along an
edge to a later position, or passes to the next node of the lap. The laps are summed as a geometric
series, so one pass gives the expected visits to every node.
"""

from typing import NamedTuple

import numpy as np

from oddslab.exact.chain import Floats, Indices

LANES = 64


class Network(NamedTuple):
    """Its rows are the nodes that can be reached, in order, and then the exits.

    A `column` says where in the table of chances to look.
    """

    phases: int
    node: Indices
    """Each row's number among all nodes; for an exit, in the game that is left."""
    change_column: Indices
    darts_column: Indices
    knocked_out: Indices
    """For each exit, who leaves."""
    first_edge: Indices
    """The edges into a row run from its entry here to the next row's."""
    source_row: Indices
    edge_column: Indices


def gather(network: Network, chances: Floats, visits: Floats, row: int, into: Floats) -> None:
    for edge in range(network.first_edge[row], network.first_edge[row + 1]):
        source, chance = visits[network.source_row[edge]], chances[network.edge_column[edge]]
        for lane in range(LANES):
            into[lane] += source[lane] * chance[lane]


def follow(
    network: Network,
    chances: Floats,
    entering: Floats,
    leaving: Floats,
    places: Indices,
    visits: Floats,
    work: Floats,
) -> float:
    """Moves `entering[lane, node]` to `leaving[places[who is out, lane], node]`, and returns the
    expected darts. `visits` has a row for each node, and `work` three."""
    lanes, nodes = entering.shape
    inner = len(network.change_column)
    passing, changes, darts = work[0], work[1], work[2]
    for lane in range(LANES):
        darts[lane] = 0
    for first in range(0, inner, network.phases):
        for lane in range(LANES):
            passing[lane] = changes[lane] = 0
        for row in range(first, first + network.phases):
            here, change = visits[row], chances[network.change_column[row]]
            for lane in range(LANES):
                here[lane] = 0
            if network.node[row] < nodes:
                for lane in range(lanes):
                    here[lane] = entering[lane, network.node[row]]
            gather(network, chances, visits, row, here)
            for lane in range(LANES):
                passing[lane] = (passing[lane] + here[lane]) * (1 - change[lane])
                changes[lane] += (1 - changes[lane]) * change[lane]
        for lane in range(LANES):
            passing[lane] /= max(changes[lane], 1e-100)
        for row in range(first, first + network.phases):
            here, change = visits[row], chances[network.change_column[row]]
            thrown = chances[network.darts_column[row]]
            for lane in range(LANES):
                visited = here[lane] + passing[lane]
                here[lane] = visited
                passing[lane] = visited * (1 - change[lane])
                darts[lane] += visited * thrown[lane]
    for row in range(inner, len(network.node)):
        for lane in range(LANES):
            passing[lane] = 0
        gather(network, chances, visits, row, passing)
        place, node = places[network.knocked_out[row - inner]], np.uint64(network.node[row])
        for lane in range(lanes):
            leaving[np.uint64(place[lane]), node] += passing[lane]
    total = 0.0
    for lane in range(lanes):
        total += darts[lane]
    return total
