"""Sentences that several games' rules have in common."""

from collections.abc import Sequence

from oddslab.base.numbers import write_number
from oddslab.base.words import listing
from oddslab.model.game import Setup


def antes(setup: Setup) -> str:
    return f"Everyone antes {write_number(setup['ante'])} gp."


def roll_off(throw: str = "one die", first: str = "highest") -> str:
    return (
        f"All throw {throw}, and again on a tie: the {first} starts, and play passes to the left."
    )


def each_has(values: Sequence[int], form: str) -> str:
    """A setting that may differ by seat, with each value written in this format."""
    if len(set(values)) == 1:
        return format(values[0], form)
    return f"{listing(format(value, form) for value in values)}, in seat order"
