"""How memory is managed in oddslab's own processes. A user's interpreter is left alone."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_LARGEST_BLOCK_KEPT = 30 * 2**20


def tune_memory() -> None:
    # Loading numba makes a great many objects and no garbage. Searching them for garbage would
    # take much of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Linux's allocator hands large blocks straight back to the system, so every large array would
    # fetch fresh pages. Once it has freed a block, it keeps those up to that size for reuse.
    bytes(_LARGEST_BLOCK_KEPT)
