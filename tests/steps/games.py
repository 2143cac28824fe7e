"""Games in steps whose right answers are known from elsewhere."""

import oddslab
from oddslab import Kind, Metric, Whole

WIN = Metric("win", "The seat wins", Kind.CHANCE, per_seat=True)


def game(step, start=(0,), metrics=None, **more):
    metrics = metrics or [Metric("score", "What is banked")]
    return oddslab.Game(id="mine", start=start, step=step, metrics=metrics, **more)


def ten(dice, table, state, sheet):
    state[0] += dice.roll(0, 6)
    if state[0] > 10:
        return True
    if dice.choose(0, 2) == 1:
        sheet.score = state[0]
        return True
    return False


TEN = game(ten, aim="score")


def pig(dice, table, state, sheet):
    """The state is who throws, the turn's total, and what each seat has banked."""
    seat = state[0]
    holds = state[1] > 0 and dice.choose(seat, 2) == 0
    face = 0 if holds else dice.roll(seat, 6)
    if holds:
        state[2 + seat] += state[1]
    elif face > 1:
        state[1] += face
        if state[2 + seat] + state[1] < table.goal:
            return False
        sheet.win[seat] = 1
        sheet.net[: table.players] -= table.ante
        sheet.net[seat] += table.players * table.ante
        sheet.turns += 1
        return True
    sheet.turns += 1
    state[0], state[1] = (seat + 1) % table.players, 0
    return False


def hold_at(state, limit=5):
    return state[1] < limit


PIG = game(
    pig,
    lambda table: [0] * (2 + table.players),
    [WIN, Metric("net", "Profit", Kind.MONEY, per_seat=True), Metric("turns", "Turns")],
    aim="win",
    settings=[
        Whole("players", 2, "How many play", 2, 6),
        Whole("goal", 12, "The score that wins", 1, 10_000),
        Whole("ante", 1, "What each puts in", 1, 100),
    ],
    sides=[6],
)
