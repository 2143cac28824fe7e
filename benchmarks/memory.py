"""The peak memory of a command."""

import subprocess
import sys

from benchmarks.timing import Ratio

# A process starts with its parent's peak, so a small one stands between this one and the command.
_WATCH = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], stdout=None if sys.argv[1] else subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def watched(*words: object, quiet: bool = False) -> tuple[str, int]:
    """What it printed, and its peak in bytes."""
    command = [sys.executable, "-c", _WATCH, "" if quiet else "print", *map(str, words)]
    printed, _, peak = subprocess.check_output(command, text=True).rstrip().rpartition("\n")
    return printed, int(peak) * (1 if sys.platform == "darwin" else 1024)


def growth(command: str, rounds: int, *more: object) -> Ratio:
    """For one of oddslab's commands. `more` goes after it, and is left out of the row's name."""
    words = sys.executable, "-m", "oddslab", *command.split(), *more, "--threads", 1, "--rounds"
    # The first run is for compiling, which would count in the peak.
    _, small, large = (watched(*words, size, quiet=True)[1] for size in (1, rounds, 10 * rounds))
    what = f"`{command}`: peak memory for ten times the rounds"
    return Ratio(what, large / small, 1.1, at_most=True)
