"""Best play in a game file, in the forms that a person can use: a crib, charts and a table."""

from oddslab.gamefiles.cribs.charts import grid_of
from oddslab.gamefiles.cribs.choices import Player
from oddslab.gamefiles.cribs.rows import rows_of
from oddslab.gamefiles.cribs.search import crib_for
from oddslab.gamefiles.cribs.wording import crib_in_words
from oddslab.gamefiles.design import BET
from oddslab.gamefiles.machine import Machine
from oddslab.model.best_play import Policy


def policy(machine: Machine, place: int) -> Policy:
    """`place` is a seat's, from 0; or in a game of bets, a bet's among those with choices."""
    design, seat, opening = machine.design, place, 0
    if design.kind == BET:
        seat, opening = 0, design.openings.index(design.bets_with_choices[place])
    player = Player(machine.best_play(machine.strategies[seat]), seat, opening)
    crib = crib_for(player)
    # The chart and the table set their thresholds on the same value as the crib.
    mains = {table: rules[0].main for table, rules in crib.rules.items()} if crib else {}
    grids = [grid for table in player.tables if (grid := grid_of(table, mains.get(table)))]
    return Policy(
        crib_in_words(player, crib),
        lambda: rows_of(player, mains),
        grids[0] if grids else None,
        grids[1:],
        is_divisible=False,
    )
