"""Twenty-One Aces."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.base.words import counted
from oddslab.exact.budget import Budget
from oddslab.exact.chain import expected_rewards
from oddslab.exact.distribution import Number
from oddslab.games.shared.credits import REID
from oddslab.games.shared.seats import by_seat, left_of, players
from oddslab.games.shared.vector import vector_path
from oddslab.model.game import DRINKING, Game, Ruling, Setup, Sheet
from oddslab.model.metrics import TABLE, Key, Kind, Metric
from oddslab.model.settings import Choice
from oddslab.rolling.dice import Dice, faces_of
from oddslab.rolling.narration import show_faces
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds


class Table(NamedTuple):
    players: int
    one_throw: bool
    misses: NDArray[np.int8]
    """How many dice of each throw are not aces. A throw of fewer than five dice has the same number
    as that throw with aces in front, so the one array serves for all."""


def prepare(setup: Setup) -> Table:
    misses = np.count_nonzero(np.indices((6,) * 5), axis=0).ravel().astype(np.int8)
    return Table(setup.seats, setup["turn"] == "one-throw", misses)


def tell_throw(seat: int, throw: int, count: int, thrown: int, aces: int) -> str:
    news = f"{counted(thrown, 'ace')}, making {aces}" if thrown else "no ace"
    return f"Seat {seat + 1} throws {show_faces(faces_of(throw, count, 6))}: {news}."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    seat = aces = throws = 0
    while aces < 21:
        count = min(5, 21 - aces)
        throw = dice.throw(seat, count, 6)
        throws += 1
        thrown = count - table.misses[throw]
        before, aces = aces, aces + thrown
        dice.say(tell_throw, seat, throw, count, thrown, aces)
        if before < 7 <= aces:
            dice.say("The seventh ace: {:seat} picks the shot.", seat)
            sheet.picks[seat] = 1
        if before < 14 <= aces:
            dice.say("The fourteenth ace: {:seat} pays for it.", seat)
            sheet.pays[seat] = 1
        if aces == 21:
            dice.say("The twenty-first ace: {:seat} drinks it.", seat)
            sheet.drinks[seat] = 1
            sheet.last_die = count == 1
        if table.one_throw or thrown == 0:
            seat = left_of(seat, table.players)
    sheet.throws = throws


def aces_thrown(dice: LaneDice, seat: int, wanted: Lanes) -> Lanes:
    """The aces of one throw. Five dice are thrown in every lane, but no more of them count than
    there are aces still `wanted`."""
    thrown: Lanes = 0
    for die, face in enumerate(dice.triple(seat, 6) + dice.pair(seat, 6)):
        thrown += (face == 1) & (wanted > die)
    return thrown


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    """Many games at once, with all lanes on the same seat's turn. A lane that has 21 waits for the
    end of the lap."""
    aces: Lanes = 0
    while rounds.go_on():
        aces = np.where(rounds.fresh(), 0, aces)
        for seat in range(table.players):
            throwing: Mask = aces < 21
            while True:
                before = aces
                aces += aces_thrown(dice, seat, np.where(throwing, 21 - aces, 0))
                sheet.throws += throwing
                sheet.picks[seat] += (before < 7) & (aces > 6)
                sheet.pays[seat] += (before < 14) & (aces > 13)
                sheet.drinks[seat] += (before < 21) & (aces == 21)
                sheet.last_die += (before == 20) & (aces == 21)
                throwing = (aces > before) & (aces < 21)
                if table.one_throw or not np.any(throwing):
                    break
        rounds.end(aces == 21)


State = tuple[int, int]
"""The aces so far, and the thrower."""
MILESTONES = {"picks": 7, "pays": 14, "drinks": 21}


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    """An absorbing Markov chain on the aces so far and the thrower. The aces of one throw are
    binomial."""
    seats = range(setup.seats)
    ace = [float(setup.die(seat, 6).get(1, 0)) for seat in seats]

    def moves(state: State) -> Iterator[tuple[float, State | None, dict[object, int]]]:
        before, seat = state
        count = min(5, 21 - before)
        for hits in range(count + 1):
            chance = comb(count, hits) * ace[seat] ** hits * (1 - ace[seat]) ** (count - hits)
            after = before + hits
            rewards: dict[object, int] = {"throws": 1, "last_die": before == 20 and after == 21}
            rewards |= {(name, seat): before < nth <= after for name, nth in MILESTONES.items()}
            following = seat if hits and setup["turn"] == "while-aces" else seat + 1
            yield chance, None if after == 21 else (after, following % setup.seats), rewards

    totals = expected_rewards((0, 0), moves)
    means = {(name, TABLE): totals[name] for name in ("last_die", "throws")}
    for name in MILESTONES:
        means |= by_seat(name, (totals[name, seat] for seat in seats))
    return means


def milestone(name: str, ace: str, says: str, drink: str = "") -> Metric:
    meaning = f"The seat throws the {ace} ace, and {says}"
    return Metric(name, meaning, Kind.CHANCE, True, says=f"{says} {{}} of the time", drink=drink)


def how_to_play(setup: Setup) -> list[str]:
    turn = "once" if setup["turn"] == "one-throw" else "again and again until no ace shows"
    return [
        f"Aces are 1s. On your turn, throw five six-sided dice {turn}, and pass them to the left. "
        "Keep one count of the aces for the whole table.",
        "Whoever throws the seventh ace picks a shot, whoever throws the fourteenth pays for it, "
        "and whoever throws the twenty-first drinks it, which ends the game.",
        "Never throw more dice than there are aces to come: four when the count is 17, and so on "
        "down to one at 20.",
    ]


GAME = Game(
    id="twenty-one-aces",
    name="Twenty-One Aces",
    aliases=("21-aces",),
    family=DRINKING,
    summary="Count the aces: the 7th picks a shot, the 14th pays, the 21st drinks.",
    how_to_play=how_to_play,
    credit=f"From {REID}, where it is a human game for a bar.",
    rulings=(
        Ruling(
            "Reid does not say when the dice pass. Here a turn is one throw; a player might "
            "instead throw on until no ace shows.",
            ("turn=while-aces",),
        ),
    ),
    settings=(
        players(4),
        Choice(
            "turn", "one-throw", "How long a player keeps the dice", ("one-throw", "while-aces")
        ),
    ),
    metrics=(
        milestone("drinks", "21st", "drinks the shot", drink="shot"),
        milestone("picks", "7th", "picks the shot"),
        milestone("pays", "14th", "pays for the shot"),
        Metric("last_die", "The 21st ace is thrown with a single die", Kind.CHANCE),
        Metric("throws", "Throws in the game"),
    ),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many),
    solve=solve,
    solves_loaded=True,
)
