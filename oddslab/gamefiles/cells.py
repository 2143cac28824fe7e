"""The metrics of a game file, and where a finished round has the number for each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from oddslab.gamefiles.design import BET, BUST, CONTEST, SIDE_BET, TURNS, Design
from oddslab.gamefiles.machine import Machine
from oddslab.gamefiles.paying import counter_of
from oddslab.gamefiles.program.builder import Builder, Value
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Cell, Kind, Metric, named_cell
from oddslab.model.pot import WIN, net_in_antes

DRINKS = "drinks"

Registers = Callable[[int], Value]
"""One bet's registers, or those of the game for a pot."""


def metrics_of(design: Design, machine_of: Callable[[Setup], Machine]) -> Iterator[Metric]:
    """All but those that every bet has."""

    def in_wholes(name: str, parts: int, setup: Setup) -> Fraction | int:
        in_one = machine_of(setup).program.parts.get(name, 1)
        return parts if in_one == 1 else Fraction(parts, in_one)

    pot = design.pot
    if pot and not design.stakes_nothing:
        yield WIN
        if design.kind == CONTEST:
            yield Metric(
                BUST, "The chance that the seat busts in the first deal", Kind.CHANCE, True
            )
        yield net_in_antes(lambda setup: pot.rake)
    if design.has_drinks:
        text = "The seat's drinks" if pot else "Drinks in the round, from all the bets together"
        yield Metric(
            DRINKS, text, per_seat=bool(pot), value=partial(in_wholes, DRINKS), drink="drink"
        )
    if design.kind == TURNS:
        yield Metric(TURNS, "How many turns the game takes, the last one included")
    own: dict[str, Metric] = {}
    for stage in design.every_stage:
        by_bet = design.kind == BET or stage.kind == SIDE_BET
        bets = tuple(bet.name for bet in design.bets) * by_bet
        for line in stage.lines:
            if line.mark:
                text = "The chance that this happens at least once in a round"
                own[line.mark] = Metric(
                    line.mark, text, Kind.CHANCE, not by_bet, value=_ever, subjects=bets
                )
            for name in line.tally:
                text, value = "How much is counted in a round", partial(in_wholes, name)
                own[name] = Metric(name, text, per_seat=not by_bet, value=value, subjects=bets)
    yield from own.values()
    if design.stakes_nothing:
        # An answer leads with its first metric, and these tell nothing.
        yield from (replace(WIN, says="", unit="of the pot"), net_in_antes(lambda setup: 0))


def _ever(times: int, setup: Setup) -> int:
    return int(times > 0)


def bets_behind(design: Design, cells: Sequence[Cell]) -> list[int]:
    """The places of the first steps that must be played to fill these cells."""
    if design.kind != BET or Cell(DRINKS) in cells:
        return list(range(len(design.openings)))
    names = {cell.counter.partition(" ")[2] for cell in cells}
    return [place for place, bet in enumerate(design.openings) if bet.name in names]


def numbers_in(
    machine: Machine, code: Builder, played: dict[int, Registers], cells: Sequence[Cell]
) -> list[Value]:
    """`played` has the registers that each of `bets_behind` ended with."""
    design, program = machine.design, machine.program
    found: dict[Cell, Value] = {}
    for place, registers in played.items():
        bets = design.side_bets if design.pot else [design.openings[place]]
        for bet, settled in zip(bets, program.settled, strict=True):
            if (cell := Cell(counter_of(bet))) in cells:
                found[cell] = machine.pay_tables.number(code, *map(registers, settled))
        found |= {Cell(WIN.name, seat): registers(r) for seat, r in enumerate(program.shares)}
        for (metric, subject), register in program.counters.items():
            cell = _cell_of(design, metric, subject or design.openings[place].name)
            found[cell] = found.get(cell, 0) + registers(register)
            if cell == Cell(DRINKS):
                # Whoever makes one bet has only that bet's drinks.
                found[named_cell(DRINKS, design.openings[place].name)] = registers(register)
    return [found.get(cell, 0) for cell in cells]


def _cell_of(design: Design, metric: str, subject: str) -> Cell:
    of_bets = (line for bet in design.side_bets for line in bet.lines)
    if design.kind == BET:
        return Cell(DRINKS) if metric == DRINKS else named_cell(metric, subject)
    if any(metric == line.mark or metric in line.tally for line in of_bets):
        return named_cell(metric, subject)
    return Cell(metric, None if subject == TABLE else int(subject) - 1)
