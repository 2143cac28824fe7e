"""The compiled loop that carries chance through a network of Killers' positions.

A position is everyone's lives and who is a Killer. It has a node for each dart of a lap, `phases`
in all. At each node the dart either changes the position, and play follows an edge to a later one,
or changes nothing, and play passes to the lap's next node.

Play can go round a lap any number of times. If a whole lap changes something with chance c,
whatever comes round to its first node comes round 1/c times on average, as the sum of a geometric
series. Edges lead only forwards, so one pass through the positions gives the mean visits to every
node.

LANES sharings of the numbers are followed side by side, in loops that compile to vector
instructions.
"""

from typing import NamedTuple

import numpy as np

from oddslab.exact.chain import Floats, Indices

LANES = 64


class Network(NamedTuple):
    """The rows of a network are the nodes that can be reached, in order, and then the exits, by
    which a knockout leaves it. A column is an index into `chances`."""

    phases: int
    node: Indices
    """Each row's number among all nodes. For an exit, it is the node at which the smaller game
    begins."""
    change_column: Indices
    """For each node, where to find the chance that its dart changes the position."""
    darts_column: Indices
    """For each node, where to find the mean darts thrown there, counting any in defence."""
    knocked_out: Indices
    """For each exit, who leaves."""
    first_edge: Indices
    """The edges into row r are those from `first_edge[r]` up to `first_edge[r + 1]`."""
    source_row: Indices
    edge_column: Indices


def gather(network: Network, chances: Floats, visits: Floats, row: int, into: Floats) -> None:
    """Adds to `into` the chance that arrives at this row along its edges."""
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
    """Carries `entering[lane, node]` through the network, adds what comes out to
    `leaving[places[who is out, lane], node]`, and returns the mean darts thrown on the way.

    `visits` and `work` are working space, with a row for each node and with three rows.
    """
    lanes, nodes = entering.shape
    inner = len(network.change_column)
    passing, changes, darts = work[0], work[1], work[2]
    for lane in range(LANES):
        darts[lane] = 0
    for first in range(0, inner, network.phases):
        for lane in range(LANES):
            passing[lane] = changes[lane] = 0
        # The first time round finds what reaches the lap's end, and the chance of any change.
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
        # The second time round adds the visits of all the later laps.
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
