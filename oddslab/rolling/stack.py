"""Working space for rules. Compiled, it lives on the stack and costs no allocation."""

import numpy as np
from numpy.typing import NDArray

SCRATCH_SIZE = 24

Ints = NDArray[np.int64]


def scratch(size: int) -> Ints:
    """`size` zeros (24 at most), one for each seat, say.

    Pass it down to helpers, but never return it: it ends with the function that asked for it.
    """
    if not 0 <= size <= SCRATCH_SIZE:
        raise ValueError(f"scratch holds at most {SCRATCH_SIZE} numbers")
    return np.zeros(size, np.int64)
