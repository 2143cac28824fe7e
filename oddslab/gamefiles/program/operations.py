"""The operations of a program, which work on whole numbers held in numbered registers.

A program has no branches, so that it can work on many rounds at once. Every operation is carried
out for every round, and those with an effect take a mask: 1 in the rounds that it concerns.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.base.toml import KeyPath
from oddslab.rolling.stack import Ints

# These take (a, b, mask). The mask says only where a result that is too large would matter.
ADD, SUBTRACT, MULTIPLY, DIVIDE = ARITHMETIC = 0, 1, 2, 3
# These take (a, b). BOTH, EITHER and UNLESS work bit by bit, and UNLESS is "a and not b".
LEAST, MOST, EQUAL, UNEQUAL, BELOW, AT_MOST, BOTH, EITHER, UNLESS, DIVISOR = range(4, 14)
SELECT = 14
"""(mask, a, b) gives a where the mask is 1, and b elsewhere."""
LOOK_UP = 15
"""(keys..., mask) gives what a `Lookup` has for those keys."""
STORE = 16
"""(value, mask) changes a variable."""
COUNT = 17
"""(amount, who, seat) adds to a counter where who is that seat."""
REPEAT = 18
"""(mask) goes back so many operations, if the mask is 1 in any round."""
FAIL = 19
"""(mask, number) stops everything with a `Failure`."""
LIMIT = 20
"""(mask, value) stops everything if the value has over 18 digits."""
NOTE = 21
"""(mask, values...) says what has happened, for narration and for warnings."""
# Only the simulator adds these, and `playing.interpreter` says what they do.
SMALL_DIE, ANY_DIE, SKIP, FINISH = range(22, 26)

_MOST_DENSE = 2**22


class Place(NamedTuple):
    """Where in the file an operation comes from."""

    path: KeyPath
    part: str


class Failure(NamedTuple):
    place: Place
    cause: str
    fix: str
    counter: str = ""
    """Set where all that is wrong is that this counter needs finer parts."""


class Operation(NamedTuple):
    """Registers are given by number, and a constant is a register too."""

    code: int
    to: int
    """The register that it writes, or -1."""
    inputs: tuple[int, ...]
    detail: Any = None
    """A `Place`, a `Failure`, a `Lookup`, a distance to go back, or what a NOTE is about."""


@dataclass(frozen=True, eq=False)
class Lookup:
    """A number for each row of keys. What it gives for any other row means nothing.

    A row's numbers are multiplied by `factors` and added up. Where the keys lie close together,
    that sum is the answer's place in a table. Otherwise it is a hash, found by halving.
    """

    keys: Ints
    answers: Ints

    @classmethod
    def of_list(cls, answers: Sequence[int], first: int = 0) -> Lookup:
        keys = np.arange(first, first + len(answers), dtype=np.int64)
        return cls(keys[:, None], np.array(answers, np.int64))

    @cached_property
    def _spans(self) -> list[int]:
        return [int(column.max()) - int(column.min()) + 1 for column in self.keys.T]

    @cached_property
    def is_dense(self) -> bool:
        return prod(self._spans) <= _MOST_DENSE and abs(self.keys).max(initial=0) < 2**31

    @cached_property
    def factors(self) -> NDArray[np.uint64]:
        columns = self.keys.shape[1]
        if self.is_dense:
            return np.array([prod(self._spans[:column]) for column in range(columns)], np.uint64)
        generator = np.random.SFC64(0)
        while True:
            factors = np.array(generator.random_raw(columns), np.uint64)
            if len(np.unique(self.keys.view(np.uint64) @ factors)) == len(self.keys):
                return factors

    @cached_property
    def table(self) -> tuple[Ints, Ints]:
        """The sums in rising order (only the least, if it is dense), and the answers."""
        sums = (self.keys.view(np.uint64) @ self.factors).view(np.int64)
        if not self.is_dense:
            order = np.argsort(sums)
            return sums[order], self.answers[order]
        answers = np.zeros(int(sums.max() - sums.min()) + 1, np.int64)
        answers[sums - sums.min()] = self.answers
        return sums.min(keepdims=True), answers

    def __call__(self, *columns: Any) -> Any:
        """For whole numbers, or for arrays of them."""
        sums, answers = self.table
        total = np.zeros(1, np.uint64)
        for column, factor in zip(columns, self.factors, strict=True):
            total = total + np.array(column, np.int64, ndmin=1).view(np.uint64) * factor
        found = total.view(np.int64)
        return answers.take(
            found - sums[0] if self.is_dense else sums.searchsorted(found), mode="clip"
        )
