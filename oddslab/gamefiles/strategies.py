"""A game file's strategies, and which of them is played unless another is asked for."""

from collections.abc import Sequence

from oddslab.base.errors import InputError
from oddslab.gamefiles.describing import strategy_in_words
from oddslab.gamefiles.design import Design
from oddslab.gamefiles.machine import Machine
from oddslab.model.best_play import OPTIMAL, SOLVED
from oddslab.model.strategies import Plan, Strategy


def strategies_of(design: Design) -> tuple[Strategy, ...]:
    """The default comes first, where it does not depend on the settings."""
    if not design.has_choices:
        return ()
    own = [Strategy(name, strategy_in_words(design, name, {})) for name in design.strategies]
    listed = [OPTIMAL, *own, *SOLVED[1:]]
    return tuple(sorted(listed, key=lambda strategy: strategy.name != design.strategy))


def obstacle(machine: Machine) -> str:
    """Why the best play that some seat asks for cannot be worked out, as a clause, or ""."""
    wanted = (solved.name for solved in SOLVED if solved.name in machine.strategies)
    return next(filter(None, map(machine.obstacle, wanted)), "")


def usual_plan(machine: Machine, strategies: Sequence[Strategy]) -> tuple[Plan, str]:
    """The plan, and a remark if it is not the one that would be expected."""
    design = machine.design
    if strategies[0] is not OPTIMAL or not (reason := machine.obstacle(OPTIMAL.name)):
        return strategies[0].usual, ""
    if not design.strategies:
        option = next((line.option for line in design.every_line() if line.option), "")
        entry = f'take = "{option}"' if option else 'rethrow = "face < 4"'
        raise InputError(
            f"{design.file.name}: Best play cannot be worked out, since {reason}. Say how the "
            f"players choose: add [strategies], and under it, for example, usual = [{{ {entry} }}]."
        )
    return strategies[1].usual, (
        f"Best play cannot be worked out, since {reason}. So the players follow the file's "
        f"first strategy, {strategies[1].name}, and a better player could do better."
    )
