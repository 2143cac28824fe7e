"""One round of a program in plain Python, with narrating dice."""

from functools import partial

from oddslab.gamefiles.playing.narration import Narrator
from oddslab.gamefiles.program.steps import (
    SEAT_VARIABLE,
    Draw,
    Program,
    Throw,
)
from oddslab.gamefiles.program.walk import Walk
from oddslab.rolling.landing import land
from oddslab.rolling.rolls import with_values
from oddslab.rolling.scripted import NarratingDice


def play_round(program: Program, dice: NarratingDice, narrator: Narrator) -> list[Walk]:
    """The dice of the first open bet are thrown, for every bet that is waiting for those dice."""
    walks = [Walk(program, s, partial(narrator.note, n)) for n, s in enumerate(program.starts)]
    for walk in walks:
        if not walk.waits_for:
            walk.meet()
            narrator.pause()
    while first := next((walk for walk in walks if walk.waits_for), None):
        sharing = [walk for walk in walks if walk.waits_for == first.waits_for]
        results = _results(program, first, dice, narrator)
        for walk in sharing:
            walk.meet(results)
            narrator.pause()
    return walks


def _results(program: Program, walk: Walk, dice: NarratingDice, narrator: Narrator) -> list[int]:
    event, seat = walk.step.event, 0
    if SEAT_VARIABLE in program.variables:
        seat = walk.values[program.variables[SEAT_VARIABLE]] - 1
    assert isinstance(event, Throw | Draw)
    given = [walk.values[register] for register in event.inputs]
    if isinstance(event, Draw):
        kind = dice.card(event.faces, given)
        narrator.drawn(event, kind)
        return [kind]
    results: list[int] = []
    for name, roll, facts in event.rolls:
        with program.design.file.blaming(*event.place):
            known = with_values(roll, dict(zip(event.formulas, given, strict=False)))
        landed = land(known, partial(dice.faces, seat, name))
        narrator.landed(known, landed)
        results += landed.reading(facts)
    return results
