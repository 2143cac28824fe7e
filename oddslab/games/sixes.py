"""Sixes."""

from typing import NamedTuple

import numpy as np

from oddslab.base.numbers import write_number
from oddslab.base.words import counted
from oddslab.exact.budget import Budget
from oddslab.exact.chain import Floats, Indices
from oddslab.exact.distribution import Number
from oddslab.games.shared.credits import REID
from oddslab.games.shared.drinking import laps
from oddslab.games.shared.groups import is_in, joined_by, only, without
from oddslab.games.shared.seats import by_seat, left_of, players
from oddslab.games.shared.vector import vector_path
from oddslab.model.game import DRINKING, Game, Ruling, Setup, Sheet
from oddslab.model.metrics import TABLE, Key, Metric, Value
from oddslab.model.settings import Amount, Whole
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, Mask, Rounds

MAX_TANKARDS = 100
_ROW = 32
"""A `scratch` is too short to give every tankard an entry. So the line is kept in rows of this
many, and each row is a group, as in `shared.groups`, of the places that are full."""


class Table(NamedTuple):
    players: int
    turns: int
    tankards: int


def prepare(setup: Setup) -> Table:
    return Table(setup.seats, setup.seats * setup["laps"], setup["tankards"])


def is_full(line: Ints, tankard: int) -> bool:
    return is_in(tankard % _ROW, line[tankard // _ROW])


def fill(line: Ints, tankard: int) -> None:
    line[tankard // _ROW] = joined_by(line[tankard // _ROW], tankard % _ROW)


def empty(line: Ints, tankard: int) -> None:
    line[tankard // _ROW] = without(line[tankard // _ROW], only(tankard % _ROW))


def tell_throw(seat: int, tankard: int, was_full: bool) -> str:
    deed = "full: drink it and throw again" if was_full else "empty: fill it and pass the die"
    return f"Seat {seat + 1} throws {tankard}. That tankard is {deed}."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    line = scratch(MAX_TANKARDS // _ROW + 1)
    seat = turns = throws = 0
    while turns < table.turns:
        tankard = dice.roll(seat, table.tankards)
        throws += 1
        dice.say(tell_throw, seat, tankard, is_full(line, tankard))
        if is_full(line, tankard):
            empty(line, tankard)
            sheet.drinks[seat] += 1
        else:
            fill(line, tankard)
            turns += 1
            seat = left_of(seat, table.players)
    dice.say("That was the last turn. Whatever is left stays undrunk.")
    sheet.throws = throws


def suits(setup: Setup) -> bool:
    """A lane has a bit for each of up to 15 tankards. Every drink needs an earlier filling, and a
    turn fills once, so there are at most twice as many throws as turns."""
    return bool(setup["tankards"] <= 15 and 2 * setup.seats * setup["laps"] < LANE_MAX)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    """Many games at once, with all lanes on the same turn. Bit n of `full` is tankard n."""
    while rounds.go_on():
        full: Lanes = 0
        seat = 0
        for _ in range(table.turns):
            throwing: Mask = True
            drunk: Lanes = 0
            while np.any(throwing):
                for tankard in dice.pair(seat, table.tankards):
                    place = np.where(throwing, 1 << tankard, 0)
                    throwing = full & place != 0
                    full ^= place
                    drunk += throwing
            sheet.drinks[seat] += drunk
            sheet.throws += drunk + 1
            seat = left_of(seat, table.players)
        rounds.end(True)


def in_tankards(fillings: int, setup: Setup) -> Value:
    drunk: Value = fillings * setup["fill"]
    return drunk


class Moves(NamedTuple):
    """Throws of one kind: from which state, to which, and how likely."""

    sources: Indices
    targets: Indices
    chances: Floats

    def carry(self, mass: Floats) -> Floats:
        return np.bincount(self.targets, mass[self.sources] * self.chances, len(mass)).astype(float)


def _moves_by_count(tankards: int) -> tuple[Moves, Moves]:
    """The throws that drink, and those that fill. With a fair die, the state need only say how many
    tankards are full."""
    fewer, more = np.arange(tankards), np.arange(1, tankards + 1)
    return Moves(more, fewer, more / tankards), Moves(fewer, more, 1 - fewer / tankards)


def _moves_by_set(faces: Floats) -> tuple[Moves, Moves]:
    """The same for a loaded die. It matters which tankards are full, so a state has a bit for
    each."""
    bits = 1 << np.arange(len(faces))
    more, face = np.nonzero(np.arange(2 ** len(faces))[:, None] & bits)
    fewer = more - bits[face]
    return Moves(more, fewer, faces[face]), Moves(fewer, more, faces[face])


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    """Carries the chance of each state of the line of tankards forward, throw by throw.

    Within a turn, the chance that fills a tankard passes to the next turn, and the chance that
    drinks one throws again. Each drink empties a tankard, so that soon runs out.
    """
    tankards, turns = setup["tankards"], setup.seats * setup["laps"]
    dice = [
        tuple(float(setup.die(seat, tankards).get(face, 0)) for face in range(1, tankards + 1))
        for seat in range(setup.seats)
    ]
    fair = all(len(set(die)) == 1 for die in dice)
    states = tankards + 1 if fair else 2**tankards
    size = states if fair else states * tankards
    steps = turns * (min(tankards, turns) + 1)
    budget.require(states, steps * (1.2e-5 + 6e-9 * size), memory=24 * size * (len(set(dice)) + 1))
    moves = {
        die: _moves_by_count(tankards) if fair else _moves_by_set(np.array(die))
        for die in set(dice)
    }

    drunk = [0.0] * setup.seats
    line: Floats = np.zeros(states)
    line[0] = 1
    budget.progress.begin("Solving Sixes", turns)
    for turn in range(turns):
        seat = turn % setup.seats
        drinking, filling = moves[dice[seat]]
        throwing, line = line, np.zeros(states)
        while throwing.any():
            line += filling.carry(throwing)
            throwing = drinking.carry(throwing)
            drunk[seat] += float(throwing.sum())
        budget.progress.advance()
    drinks = by_seat("drinks", (setup["fill"] * fillings for fillings in drunk))
    return drinks | {("throws", TABLE): turns + sum(drunk)}


def how_to_play(setup: Setup) -> list[str]:
    tankards = setup["tankards"]
    pour = "fill it"
    if setup["fill"] != 1:
        pour = f"pour {write_number(setup['fill'])} of a tankard's worth into it"
    return [
        f"Line up {counted(tankards, 'empty tankard')}, numbered like the faces of a d{tankards}. "
        f"On your turn, throw that die. If the tankard that it names is empty, {pour} and pass the "
        "die to your left. If not, drink it and throw again.",
        f"Play stops when everyone has had {counted(setup['laps'], 'turn')}, and what is left is "
        "not drunk.",
    ]


GAME = Game(
    id="sixes",
    name="Sixes",
    family=DRINKING,
    summary="Fill the tankard that the die names, or drink it if it is full.",
    how_to_play=how_to_play,
    credit=f"From {REID}, where it is a game of the dwarves, who like their tankards large.",
    rulings=(
        Ruling("Reid lets players throw in any order. Here the die goes to the left."),
        Ruling("Play stops after a set number of laps, and what is left is not drunk."),
        Ruling(
            "Reid lets a player pour as much as they like. Here each filling is a whole tankard.",
            ("fill=0.5",),
        ),
    ),
    settings=(
        players(4),
        laps(10),
        Whole("tankards", 10, "Tankards in the line, and sides on the die", 1, MAX_TANKARDS),
        Amount("fill", 1, "How much one filling is, in tankards", 0.001, 100),
    ),
    metrics=(
        Metric(
            "drinks",
            "The tankards that the seat drinks",
            per_seat=True,
            value=in_tankards,
            unit="tankards",
            drink="tankard",
        ),
        Metric("throws", "Throws in the game"),
    ),
    sides=lambda setup: (setup["tankards"],),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
