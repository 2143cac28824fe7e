"""A player's choices as a `Policy`."""

from oddslab.cribs.charts import grid_of
from oddslab.cribs.choices import Player
from oddslab.cribs.rows import rows_of
from oddslab.cribs.search import crib_for
from oddslab.cribs.wording import crib_in_words
from oddslab.model.best_play import Policy


def policy_of(player: Player) -> Policy:
    crib = crib_for(player)
    # The chart and the table set their thresholds on the same value as the crib.
    mains = {table: rules[0].main for table, rules in crib.rules.items()} if crib else {}
    grids = [grid for table in player.tables if (grid := grid_of(table, mains.get(table)))]
    return Policy(
        crib_in_words(player, crib),
        lambda: rows_of(player, mains),
        grids[0] if grids else None,
        grids[1:],
    )
