"""Which dice a game file throws, so that loading one that it never throws is refused."""

from oddslab.base.errors import InputError
from oddslab.base.words import listing
from oddslab.gamefiles.design import Cards
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.program.terms import Terms
from oddslab.rolling.loading import Loading
from oddslab.rolling.rolls import Formula, pools_in


def sizes_thrown(terms: Terms, seat: int, name: str = "") -> set[int] | None:
    """By that seat (from 0), in the rolls of that name or in all. None if play decides a size."""
    settings = {setting: values[seat] for setting, values in terms.settings}
    sizes = set()
    for stage in terms.design.every_stage:
        for own, roll in stage.rolls.items():
            for pool in () if isinstance(roll, Cards) or name not in ("", own) else pools_in(roll):
                if not isinstance(pool.faces, Formula):
                    sizes.add(len(pool.faces))
                elif (size := constant(stage.formulas[pool.faces], stage, settings)) is None:
                    return None
                else:
                    sizes.add(int(size))
    return sizes


def check_thrown(terms: Terms, loading: Loading) -> None:
    for die in loading.dice:
        seats = range(terms.seats) if die.seat is None else [die.seat]
        found = [sizes_thrown(terms, seat, die.roll) for seat in seats]
        sizes = sorted({size for own in found for size in own or ()})
        if None not in found and len(die.weights) not in sizes:
            who = "the game" if die.seat is None else f"seat {die.owner}"
            who = f"the roll '{die.roll}'" if die.roll else who
            raise InputError(
                f"{len(die.weights)} weights load a d{len(die.weights)}, but {who} throws "
                f"{listing(f'd{size}' for size in sizes) or 'no dice'}. "
                "Give one weight for each face."
            )
