"""Whether a frame will fit. A system may promise more memory than it has, and later kill the
program that uses it, so it is not enough to ask for the memory and see."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from oddslab.base.errors import CannotFinish

_BYTES_A_CELL = 8
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def check_room(rounds: int, columns: int) -> None:
    """Half of the memory is left, since almost anything done with a frame makes a copy."""
    room, row = machine_memory() // 2, columns * _BYTES_A_CELL
    if rounds * row > room:
        raise CannotFinish(
            f"A frame of {rounds:,} rounds would take {rounds * row / 1e9:,.1f} GB, which is over "
            f"half of this machine's memory. Ask for at most {room // row:,} rounds, or use the "
            "command 'oddslab sample --format csv', which writes any number as it plays them."
        )


def machine_memory() -> int:
    """In bytes; or a container's share, if that is less."""
    if sys.platform == "win32":
        import ctypes

        # A MEMORYSTATUSEX: 64 bytes, with its own length first and the physical memory second.
        status = (ctypes.c_uint64 * 8)(64)
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[1])
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text("ascii")))
    return min(limits)
