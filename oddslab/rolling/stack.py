"""Working space for rules. Compiled, it lives on the stack and costs no allocation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

SCRATCH_SIZE = 24

Ints = NDArray[np.int64]


class PlainRow(np.ndarray[Any, Any]):
    """An array for plain rules, whose entries come out as Python's own numbers.

    NumPy's would make (row[0] > 3) + (row[1] > 3) come to True, where compiled code counts to 2.
    """

    def __getitem__(self, place: Any) -> Any:
        if type(place) is int and self.ndim == 1:
            # This is five times as fast as the general way below.
            return self.item(place)
        found = np.ndarray.__getitem__(self, place)
        return found.item() if isinstance(found, np.generic) else found

    def __array_wrap__(self, result: Any, *_: Any) -> Any:
        """What is worked out from the row is an ordinary array or number."""
        return np.asarray(result)[()]


def scratch(size: int) -> Ints:
    """`size` zeros (24 at most), one for each seat, say.

    Pass it down to helpers, but never return it: it ends with the function that asked for it.
    """
    if not 0 <= size <= SCRATCH_SIZE:
        raise ValueError(f"scratch holds at most {SCRATCH_SIZE} numbers")
    return np.zeros(size, np.int64).view(PlainRow)
