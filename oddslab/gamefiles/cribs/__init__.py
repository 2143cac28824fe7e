"""A game file's choices under the file's own words, for `oddslab.cribs` to work from."""

from oddslab.cribs.policy import policy_of
from oddslab.gamefiles.cribs.choices import player_in
from oddslab.gamefiles.design import BET
from oddslab.gamefiles.machine import Machine
from oddslab.model.best_play import Policy


def policy(machine: Machine, place: int) -> Policy:
    """`place` is a seat's, from 0; or in a game of bets, a bet's among those with choices."""
    design, seat, opening = machine.design, place, 0
    if design.kind == BET:
        seat, opening = 0, design.openings.index(design.bets_with_choices[place])
    return policy_of(player_in(machine.best_play(machine.strategies[seat]), seat, opening))
