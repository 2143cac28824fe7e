"""How hard to work on a question: the options that every command shares."""

import re
import secrets
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import is_missing, read_number, read_whole
from oddslab.base.words import quoted
from oddslab.simulate.chunks import usable_cores

DEFAULT_ROUNDS = 1_000_000
MAX_ROUNDS = 10**15
MAX_THREADS = 1024
MAX_SEED_DIGITS = 1000
FINEST_PRECISION = Fraction(1, 10**7)
METHODS = ("both", "simulate", "exact")
_EXACT_IN_A_FLOAT = 2**53

Count = int | float | str


@dataclass(frozen=True)
class Effort:
    seed: int
    rounds: int = DEFAULT_ROUNDS
    """With `precision`, the most that will be played."""
    precision: float | None = None
    method: str = "both"
    threads: int = 1
    executor: Executor | None = None
    keep_partial: bool = False
    """If True, a simulation that is stopped returns the rounds so far, marked as partial."""
    on_solved: Callable[[Any], None] | None = None
    """Is given the `Odds` as soon as they have exact values, if a simulation is to follow."""


def read_effort(
    rounds: Count | None = None,
    precision: float | str | None = None,
    method: str = "both",
    seed: int | str | None = None,
    threads: int | str | None = None,
    executor: Executor | None = None,
    default_rounds: int = DEFAULT_ROUNDS,
    default_seed: int | None = None,
) -> Effort:
    rounds = None if _is_empty(rounds) else rounds
    if str(method).lower() not in METHODS:
        raise unknown("method", method, METHODS)
    if executor is not None and not isinstance(executor, Executor):
        raise InputError(
            "executor must be a concurrent.futures.Executor, "
            "such as a ProcessPoolExecutor or a Dask client's get_executor()."
        )
    if rounds is None:
        rounds = default_rounds if precision is None else MAX_ROUNDS
    return Effort(
        read_seed(default_seed if _is_empty(seed) else seed),
        read_whole(rounds, "rounds", 1, MAX_ROUNDS),
        None if precision is None else _read_precision(precision),
        str(method).lower(),
        usable_cores() if threads is None else read_whole(threads, "threads", 1, MAX_THREADS),
        executor,
    )


def read_seed(given: object) -> int:
    """A fresh seed is under 2^32, so that a spreadsheet keeps all of its digits."""
    if _is_empty(given):
        return secrets.randbits(32)
    # pandas reads a column with empty cells as floats, and writes them back as 12.0.
    if isinstance(given, str) and re.fullmatch(r"\d{1,16}\.0", given.strip()):
        given = float(given)
    if isinstance(given, float) and given.is_integer() and given >= 0:
        if given >= _EXACT_IN_A_FLOAT:
            raise InputError(
                f"The seed {quoted(given)} is a float, and may have lost digits. Give it as an "
                "integer or as text; pandas keeps it whole with dtype={'seed': str}."
            )
        return int(given)
    if isinstance(given, str) and given.strip().isdecimal() and len(given) <= MAX_SEED_DIGITS:
        return int(given)
    whole = isinstance(given, Integral) and not isinstance(given, bool)
    if whole and isinstance(given, Integral) and 0 <= int(given) < 10**MAX_SEED_DIGITS:
        return int(given)
    raise InputError(
        f"seed must be a whole number, 0 or more, of up to {MAX_SEED_DIGITS:,} digits, "
        f"not {quoted(given)}."
    )


def _is_empty(cell: object) -> bool:
    """A saved row of exact values has no rounds or seed, and can be passed back as it is."""
    return cell is None or is_missing(cell) or (isinstance(cell, str) and not cell)


def _read_precision(given: object) -> float:
    precision = read_number(given, "precision")
    if not FINEST_PRECISION <= precision <= Fraction(1, 2):
        raise InputError(
            f"precision must be from 1e-7 to 0.5, as in 0.001 or 0.1%, not {quoted(given)}."
        )
    return float(precision)
