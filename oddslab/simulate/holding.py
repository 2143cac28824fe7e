"""Holds a user's compiled functions against the same functions in plain Python.

`jit.guards` stops the known differences on any branch. This catches the unknown ones, if they show
in the rounds of a rehearsal.
"""

from collections import Counter
from math import isclose
from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.jit.compiling import COMPILE_ERRORS
from oddslab.model.game import Setup
from oddslab.model.own_strategies import Own, failed_strategy
from oddslab.model.rehearsal import rehearsal_rounds
from oddslab.model.sheet import PlainRules, numbers_on
from oddslab.rolling.streams import stream
from oddslab.simulate.scalar import ScalarJob, scalar_job

_ADVICE = (
    "Look for what numba reads differently: ~ on True or False, a sum of NumPy's True and False, "
    "the order of a set or of ties in argsort, or a small NumPy type that wraps round"
)


def hold_to_python(setup: Setup) -> None:
    """Raises InputError if the rules, or a strategy, mean something else once compiled."""
    job = scalar_job(setup)
    table = job.table
    if own := setup.has_own_strategy and getattr(table, "own", None):
        table = table._replace(own=_answering_twice(own, setup))
    sheets = list(rehearsal_rounds(setup, PlainRules(setup, table)))
    if not setup.game.trusted:
        _compare_rounds(setup, job, sheets)


def _compare_rounds(setup: Setup, job: ScalarJob, sheets: list[dict[str, Any]]) -> None:
    """A kernel gives only a tally, so we find the round at fault by playing one more each time."""
    # The pilot compiles the rules, and says why if it cannot.
    job.chunk_rounds()
    rounds = [numbers_on(sheet, setup.cells) for sheet in sheets]
    counts = job.play(stream(0), len(rounds)).counts
    if all(counts[cell] == Counter(numbers[cell] for numbers in rounds) for cell in setup.cells):
        return
    for played, numbers in enumerate(rounds, 1):
        counts = job.play(stream(0), played).counts
        for cell, number in numbers.items():
            for other in counts[cell] - Counter(earlier[cell] for earlier in rounds[:played]):
                raise InputError(
                    f"On the same dice, the rules of {setup.game.id} write {number} in "
                    f"sheet.{cell.counter} as Python, but {other} once compiled. {_ADVICE}."
                )


def _answering_twice(own: Own, setup: Setup) -> Own:
    """Gives the compiled answer, once it has found that Python's is the same."""
    assert setup.game.decision
    names = list(setup.game.decision.facts)

    def choose(which: int, facts: tuple[Any, ...], values: Any, seat: int) -> float:
        function = setup.plans[seat].function
        assert function
        wanted = {name: facts[names.index(name)] for name in function.wanted.values()}
        given = {name: fact if np.ndim(fact) else int(fact) for name, fact in wanted.items()}
        try:
            compiled = own.choose(which, facts, values, seat)
        except (ZeroDivisionError, IndexError) as error:
            raise failed_strategy(error) from None
        try:
            with np.errstate(all="ignore"):
                plain = function(**given)
        except COMPILE_ERRORS:
            # Its own @njit helper calls a plain function, which works only when we compile both.
            return compiled
        except (ArithmeticError, NameError, ValueError) as error:
            fault = f"fails as Python: {error}. Make it give an answer in every position"
        else:
            if isclose(plain, compiled, rel_tol=1e-6, abs_tol=1e-9):
                return compiled
            fault = f"answers {float(plain):g} as Python, but {compiled:g} once compiled. {_ADVICE}"
        position = ", ".join(f"{name}={value}" for name, value in given.items())
        raise InputError(f"The strategy {quoted(function.name)}, given ({position}), {fault}.")

    return own._replace(choose=choose)
