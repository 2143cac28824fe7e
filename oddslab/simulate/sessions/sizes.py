"""The sizes of a run of sessions, which need no compiler to be read."""

DEFAULT_SESSIONS = 100_000
DIGITS_KEPT = 3
"""Of a figure that takes too many different values to count each."""
TICKS = 2520 * 10**4
"""The parts in one drink. So many make whole numbers of halves to tenths, and of four decimals."""
