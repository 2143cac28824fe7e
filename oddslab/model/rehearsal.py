"""A few rounds in plain Python, for a game that is not `trusted`.

They catch slips that compiled code would hide, such as a fraction written in a counter. Each round
is played twice on the same dice, to show that the rules have no other source of chance.
"""

from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.model.game import Setup
from oddslab.model.sheet import PlainRules
from oddslab.rolling.dice import MAX_WAYS, EndlessRound
from oddslab.rolling.scripted import NarratingDice
from oddslab.rolling.streams import stream

_ROUNDS, _THROWS = 100, 5000
_MOST_IN_A_THROW = 31


class _WatchedDice(NarratingDice):
    """Refuses the throws that compiled dice would get wrong in silence."""

    def __init__(self, setup: Setup, generator: np.random.SFC64) -> None:
        super().__init__(generator, generator, setup.loading)
        self._setup = setup

    def throw(self, seat: int, count: int, sides: int) -> int:
        if count > _MOST_IN_A_THROW or int(sides) ** int(count) > MAX_WAYS:
            self._refuse(f"ask dice.throw for {count}d{sides}, which is too many. Use dice.roll")
        return super().throw(seat, count, sides)

    def pick(self, choices: int) -> int:
        if not 1 <= choices <= MAX_WAYS:
            self._refuse(f"pick among {choices}. Give from 1 to {MAX_WAYS:,} choices")
        return super().pick(choices)

    def _land(self, seat: int, count: int, sides: int) -> list[int]:
        if not 0 <= seat < self._setup.seats:
            self._refuse(
                f"throw for seat {seat}, but the last is {self._setup.seats - 1}. Count seats "
                "from 0, and give the game `seats` or the setting `players`"
            )
        if not 1 <= sides <= MAX_WAYS:
            self._refuse(f"throw a die of {sides} sides. Give it from 1 to {MAX_WAYS:,}")
        return super()._land(seat, count, sides)

    def _refuse(self, slip: str) -> None:
        raise InputError(f"The rules of {self._setup.game.id} {slip}.")


def rehearse(setup: Setup) -> None:
    """Raises InputError for the first slip that it meets."""
    rules = PlainRules(setup)
    first, second = (
        _WatchedDice(setup, generator)
        for generator in (np.random.SFC64(stream(0)), np.random.SFC64(stream(0)))
    )
    for _ in range(_ROUNDS):
        try:
            sheet, again = rules.written(first), rules.written(second)
        except EndlessRound:
            return
        except (ArithmeticError, AttributeError, IndexError, TypeError) as error:
            raise InputError(f"The rules of {setup.game.id} fail in play: {error}.") from error
        if slip := _slip(setup, sheet, again):
            raise InputError(f"The rules of {setup.game.id} {slip}.")
        if first.throws + first.picks > _THROWS:
            return


def _slip(setup: Setup, sheet: dict[str, Any], again: dict[str, Any]) -> str:
    declared = {cell.counter for cell in setup.cells}
    for name, written in sheet.items():
        if name not in declared:
            return f"write sheet.{name}, which is no metric. Declare it, or mend the spelling"
        if np.any(np.mod(written, 1)):
            return f"write {written} in sheet.{name}, which holds whole numbers. Use smaller units"
        if np.ndim(written) and np.any(written[setup.seats :]):
            return f"write sheet.{name} past the last seat. Count seats from 0"
        if np.any(written != again.get(name)):
            return "give two results on the same dice. Take all chance from `dice`"
    for gauge in setup.gauges:
        counter, seat = gauge.cell
        value = gauge.value(int(sheet[counter] if seat is None else sheet[counter][seat]))
        if gauge.bounds and not gauge.bounds[0] <= value <= gauge.bounds[1]:
            return f"give the chance {gauge.metric.name} the value {value}. Write 0 or 1"
    return ""
