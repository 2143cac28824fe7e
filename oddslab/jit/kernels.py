"""Fixed kernels, for modules that must load without numba."""

from collections.abc import Callable
from functools import cache
from typing import Any

from oddslab.base.background import load


@cache
def kernel_of(function: Callable[..., Any]) -> Any:
    """One of oddslab's own functions, compiled. It never changes, so it is looked up once."""
    return load("oddslab.jit.compiling").kernel(function)
