"""The options that numba compiles with."""

from typing import Any

import numba

from oddslab.jit.guards import GuardedCompiler
from oddslab.jit.helpers import HelperCompiler


def _allocating(allowed: bool) -> dict[str, Any]:
    """Code that may not allocate need not count references to arrays, which is much faster.

    The option is private. Without it, all code may allocate.
    """
    try:
        known = hasattr(numba.core.cpu.CPUTargetOptions, "_nrt")
    except AttributeError:
        known = False
    return {"_nrt": allowed} if known else {}


NO_ALLOCATION = _allocating(False)

CHECKED = {
    "error_model": "python",
    "boundscheck": True,
    "pipeline_class": GuardedCompiler,
    **_allocating(True),
}
"""As in Python, a bad index or a division by zero raises, and lists and arrays can be made.
What numba would get wrong in silence raises too."""
TRUSTED = {"error_model": "numpy", "no_cfunc_wrapper": True, **NO_ALLOCATION}
"""Neither an index nor a divisor is checked. No time goes on a wrapper for calls from C."""
INLINED = {"forceinline": True, "pipeline_class": HelperCompiler, **TRUSTED}
"""For a helper, whose code is put in the place of each call."""
CALLED = INLINED | {"forceinline": False}
"""For a long helper that is seldom needed, of which one copy serves every call."""
