"""Whether a problem is small enough to solve, judged from its size and never from a timer."""

from dataclasses import dataclass

from oddslab.base.progress import SILENT, Progress

MAX_BYTES = 2 * 2**30


class NoExactAnswer(Exception):
    """The solver does not cover these settings, strategies or dice. The message is a clause
    that says why: "no solver covers the strategy hunt"."""


class NeverEnds(NoExactAnswer):
    """A round may go on for ever, or all but. A simulation would not finish it either."""


class TooLarge(NoExactAnswer):
    """`within_reach` says whether the thorough budget would allow it."""

    def __init__(self, reason: str, within_reach: bool = False) -> None:
        super().__init__(reason)
        self.within_reach = within_reach


class MayBeEndless(TooLarge):
    """Its states were still growing when the listing stopped, so a round may not end either."""


@dataclass(frozen=True)
class Budget:
    seconds: float
    progress: Progress = SILENT

    def require(self, states: int, seconds: float, memory: float = 0) -> None:
        """Called before the work, with its size and what that size should cost in time and bytes.

        `seconds` is a formula in the size, fitted on an ordinary core.
        """
        size = f"{states:,}" if states < 10**12 else f"about 10^{len(str(states)) - 1}"
        if memory > MAX_BYTES:
            needed = f"{memory / 2**30:,.0f} GB" if memory < 2**50 else "over a million GB"
            raise TooLarge(
                f"its {size} states would need {needed} of memory, "
                f"and the limit is {MAX_BYTES // 2**30} GB"
            )
        if seconds > THOROUGH.seconds:
            raise TooLarge(f"its {size} states would take too long to work through")
        if seconds > self.seconds:
            raise TooLarge(f"its {size} states take more than a moment", within_reach=True)


QUICK = Budget(1.0)
THOROUGH = Budget(600.0)
