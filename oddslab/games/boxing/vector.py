"""Many bouts at once, where every roll is some plain dice and a bonus.

Both fighters swing in every exchange, with no coin. Who swung first matters only if both blows
would have ended the bout, so one coin is tossed for that at the end. After a knockout, a lane's
`standing` is false and its hit points stop changing.
"""

import numpy as np

from oddslab.games.boxing.markets import (
    DECISION,
    EARLY_KNOCKOUT,
    LATE_KNOCKOUT,
    NEITHER,
    A,
    B,
    outcome_of,
)
from oddslab.games.boxing.rolls import COUNT, SIDES, Handful
from oddslab.games.boxing.rules import Fighter, Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.rolls import Pool, numbered
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds


def _is_simple(roll: Handful) -> bool:
    """No blow from such a roll passes 5,000, so hit points stay far inside 16 bits."""
    plain = all(
        pool == Pool(thrown, numbered(sides)) and sign > 0 and sides > 1
        for sign, thrown, sides, pool in roll.terms
    )
    return plain and len(roll.terms) == 1 and abs(roll.bonus) <= 1000


def suits(setup: Setup) -> bool:
    return all(_is_simple(setup[name]) for name in ("a_damage", "b_damage", "remedy"))


def blow(dice: LaneDice, seat: int, fighter: Fighter) -> Lanes:
    """The damage of a swing, or 0 for a miss. The dice for a natural 20 are thrown in every
    lane."""
    d20 = dice.roll(seat, 20)
    once: Lanes = fighter.damage.bonus
    again: Lanes = 0
    for _ in range(fighter.damage.pools[0, COUNT]):
        first, second = dice.pair(seat, fighter.damage.pools[0, SIDES])
        once += first
        again += second
    damage = np.maximum(once + np.where(d20 == 20, again, 0), 1)
    return np.where(d20 >= fighter.hits_on, damage, 0)


def treated(dice: LaneDice, table: Table, seat: int, full: int, hp: Lanes, given: Mask) -> Lanes:
    healing: Lanes = table.remedy.bonus
    for _ in range(table.remedy.pools[0, COUNT]):
        healing += dice.roll(seat, table.remedy.pools[0, SIDES])
    return np.where(given, np.minimum(hp + np.maximum(healing, 0), full), hp)


def fight(dice: LaneDice, table: Table) -> Lanes:
    a, b = table.fighters
    a_hp: Lanes = a.hp
    b_hp: Lanes = b.hp
    a_remedies: Lanes = table.remedies
    b_remedies: Lanes = table.remedies
    lead: Lanes = 0
    standing: Mask = True
    reached_last: Mask = False
    for period in range(1, table.periods + 1):
        if period > 1:
            a_treated = standing & (a_hp + a_hp <= a.hp) & (a_remedies > 0)
            b_treated = standing & (b_hp + b_hp <= b.hp) & (b_remedies > 0)
            a_hp = treated(dice, table, A, a.hp, a_hp, a_treated)
            b_hp = treated(dice, table, B, b.hp, b_hp, b_treated)
            a_remedies -= a_treated
            b_remedies -= b_treated
        reached_last = standing
        gap_before = a_hp - b_hp
        for _ in range(table.exchanges):
            b_hp -= np.where(standing, blow(dice, A, a), 0)
            a_hp -= np.where(standing, blow(dice, B, b), 0)
            standing &= (a_hp > 0) & (b_hp > 0)
        # Whoever dealt more in the period has moved the gap in hit points their way.
        lead += a_hp - b_hp > gap_before
        lead -= a_hp - b_hp < gap_before

    # The coin matters only in an exchange where each blow would have ended the bout.
    a_first = dice.pick(2) == A
    still_up = np.where((b_hp <= 0) & ((a_hp > 0) | a_first), A, B)
    judged = np.where(lead > 0, A, np.where(lead < 0, B, NEITHER))
    winner: Lanes = np.where(standing, judged, still_up)
    how: Lanes = np.where(standing, DECISION, np.where(reached_last, LATE_KNOCKOUT, EARLY_KNOCKOUT))
    return outcome_of(winner, how)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    while rounds.go_on():
        sheet.outcome = fight(dice, table)
        rounds.end(True)
