"""One bout."""

from typing import NamedTuple

from oddslab.games.boxing.markets import (
    DECISION,
    EARLY_KNOCKOUT,
    LATE_KNOCKOUT,
    NEITHER,
    A,
    B,
    outcome_of,
)
from oddslab.games.boxing.rolls import Cup, cup_for, pips
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch

NAMES = ("Fighter A", "Fighter B", "Neither fighter")


class Fighter(NamedTuple):
    hp: int
    hits_on: int
    """The lowest d20 that hits the other fighter. A 1 always misses, and a 20 always hits."""
    damage: Cup


class Table(NamedTuple):
    fighters: tuple[Fighter, Fighter]
    periods: int
    exchanges: int
    remedies: int
    remedy: Cup


def prepare(setup: Setup) -> Table:
    def fighter(own: str, other: str) -> Fighter:
        hits_on = min(max(setup[f"{other}_armor"] - setup[f"{own}_attack"], 2), 20)
        return Fighter(setup[f"{own}_hp"], hits_on, cup_for(setup[f"{own}_damage"]))

    return Table(
        (fighter("a", "b"), fighter("b", "a")),
        setup["periods"],
        setup["exchanges"],
        setup["remedies"],
        cup_for(setup["remedy"]),
    )


def other_than(seat: int) -> int:
    return B if seat == A else A


def tell_swing(seat: int, opens: bool, d20: int, damage: int, left: int) -> str:
    swing = f"{NAMES[seat]} {'swings' if opens else 'answers'} with"
    if not damage:
        return f"{swing} {d20}, and misses."
    hit = f"a natural 20, and deals {damage}!" if d20 == 20 else f"{d20}, and hits for {damage}."
    fate = f"is on {left}" if left > 0 else "goes down"
    return f"{swing} {hit} {NAMES[other_than(seat)]} {fate}."


def swing(dice: Dice, table: Table, hp: Ints, seat: int, opens: bool) -> int:
    """Takes the damage from the other fighter's hit points, and returns it."""
    fighter = table.fighters[seat]
    d20, damage = dice.roll(seat, 20), 0
    if d20 >= fighter.hits_on:
        damage = fighter.damage.bonus
        for _ in range(2 if d20 == 20 else 1):
            damage += pips(dice, seat, fighter.damage)
        damage = max(damage, 1)
    hp[other_than(seat)] -= damage
    dice.say(tell_swing, seat, opens, d20, damage, hp[other_than(seat)])
    return damage


def give_remedies(dice: Dice, table: Table, hp: Ints, had: Ints) -> None:
    for seat in range(2):
        full = table.fighters[seat].hp
        if 2 * hp[seat] <= full and had[seat] < table.remedies:
            healing = max(pips(dice, seat, table.remedy) + table.remedy.bonus, 0)
            healing = min(healing, full - hp[seat])
            hp[seat] += healing
            had[seat] += 1
            dice.say("The coach's remedy heals {} by {}, to {}.", NAMES[seat], healing, hp[seat])


def ahead(scores: Ints) -> int:
    return A if scores[A] > scores[B] else B if scores[B] > scores[A] else NEITHER


def tell_decision(winner: int, for_a: int, for_b: int) -> str:
    verdict = "The bout is a draw" if winner == NEITHER else f"{NAMES[winner]} wins by decision"
    return f"{verdict}, with the periods at {max(for_a, for_b)} to {min(for_a, for_b)}."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    hp, remedies_had, dealt, periods_taken = scratch(2), scratch(2), scratch(2), scratch(3)
    hp[A], hp[B] = table.fighters[A].hp, table.fighters[B].hp
    for period in range(1, table.periods + 1):
        if period > 1:
            give_remedies(dice, table, hp, remedies_had)
        dice.say("Period {} begins: A has {:#hit point}, and B {}.", period, hp[A], hp[B])
        dealt[A] = dealt[B] = 0
        for _ in range(table.exchanges):
            first = dice.pick(2)
            for seat in (first, other_than(first)):
                dealt[seat] += swing(dice, table, hp, seat, seat == first)
                if hp[other_than(seat)] <= 0:
                    dice.say("{} wins by knockout in period {}.", NAMES[seat], period)
                    how = LATE_KNOCKOUT if period == table.periods else EARLY_KNOCKOUT
                    sheet.outcome = outcome_of(seat, how)
                    return
        taker = ahead(dealt)
        periods_taken[taker] += 1
        dice.say("The bell! A dealt {}, B {}. {} takes it.", dealt[A], dealt[B], NAMES[taker])
    winner = ahead(periods_taken)
    dice.say(tell_decision, winner, periods_taken[A], periods_taken[B])
    sheet.outcome = outcome_of(winner, DECISION)
