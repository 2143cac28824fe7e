"""A few rounds of a user's own rules in plain Python, to catch slips that compiled code hides."""

from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.engine.setup import Setup
from oddslab.engine.sheet import PlainRules
from oddslab.rolling.dice import EndlessRound
from oddslab.rolling.scripted import NarratingDice
from oddslab.rolling.streams import stream

_ROUNDS, _THROWS = 100, 5000


def rehearse(setup: Setup) -> None:
    """Raises InputError for the first slip that it meets."""
    if not setup.cells:
        raise InputError(f"{setup.game.id} has no metrics. Give it at least one Metric.")
    rules = PlainRules(setup)
    first, second = (
        NarratingDice(generator, generator, setup.loading)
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
