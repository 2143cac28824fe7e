"""Trusted kernels, for modules that must load without numba, which is slow to import."""

from collections.abc import Callable
from functools import cache
from typing import Any

from oddslab.base.background import load


@cache
def kernel_of(function: Callable[..., Any]) -> Any:
    """`kernel(function, trusted=True)`, looked up only once. It is for oddslab's own functions,
    which do not change while it runs; rules and strategies that a user wrote go to `kernel`."""
    return load("oddslab.jit.compiling").kernel(function, trusted=True)
