"""What to say of a check, and of when to stop as suspicion rises."""

from oddslab.base.words import counted
from oddslab.commands.cheat.earnings import Cheating
from oddslab.commands.cheat.suspicion import Check, Suspicion
from oddslab.exact.distribution import Number
from oddslab.render.numbers import decimals_for, number, rounded
from oddslab.render.view import Table
from oddslab.simulate.odds import Figure

_USES_SHOWN = (1, 2, 3, 5, 10, 20)


def mean_of(play: Figure) -> Number:
    """Unrounded where it is exact, so that a use which just breaks even is seen to."""
    return play.best if play.exact is None else play.exact


def ruling(check: Check, risk_rises: bool) -> str:
    against = f"the watcher's {_d20(check.against)}" if check.is_opposed else f"DC {check.against}"
    risk = rounded(check.risk(), True)
    return (
        f"The cheat's {_d20(check.bonus)} against {against} is caught {risk} of the time"
        f"{' at first' * risk_rises}. A tie goes to the cheat, and a natural 1 or 20 is nothing "
        "special."
    )


def _d20(bonus: int) -> str:
    return f"d20 {'-' if bonus < 0 else '+'} {abs(bonus)}" if bonus else "d20"


def risk_in_words(suspicion: Suspicion) -> str:
    first, step, check = rounded(suspicion.first, True), suspicion.step, suspicion.check
    if not step:
        return f"a {first} chance of being caught on each use"
    if check and step >= 1:
        raised = "watcher's bonus" if check.is_opposed else "DC"
        return f"the {raised} rising by {step} after each use"
    second = rounded(suspicion.risk(2), True)
    return f"a {first} chance of being caught on the first use, {second} on the second and so on"


def when_to_stop(cheating: Cheating, play: Figure) -> str:
    uses, doubt = cheating.best_stop(mean_of(play)), ""
    if play.exact is None and play.estimate:
        fewest, most = map(cheating.best_stop, (play.estimate.low, play.estimate.high))
        if fewest < most:
            doubt = f" Within the margin of error, the best is {fewest:,} to {most:,} uses."
    if not uses:
        return f"Do not start: even the first use makes no money.{doubt}"
    if uses == cheating.plays:
        return f"There is no need to stop early: use {uses:,} still makes money.{doubt}"
    mean, margin = cheating.evening(play, uses)
    return (
        f"Stop after {counted(uses, 'use')} and leave the table: that averages a gain of "
        f"{with_margin(mean, margin, margin)} gp, and is caught on "
        f"{rounded(cheating.caught(uses), True, 1)} of evenings.{doubt}"
    )


def stopping_table(cheating: Cheating, play: Figure) -> Table:
    best = cheating.best_stop(mean_of(play))
    shown = {*_USES_SHOWN, best, best + 1, cheating.plays}
    rows = [
        (
            f"{uses:,}" + " (best)" * (uses == best),
            number(cheating.suspicion.risk(uses), True, 2),
            number(cheating.caught(uses), True, 1),
            with_margin(*cheating.evening(play, uses), cheating.evening(play)[1]),
        )
        for uses in sorted(shown)
        if 1 <= uses <= cheating.plays
    ]
    headers = ("Stop after use", "Risk on that use", "Caught by then", "Mean profit, gp")
    return Table(headers, rows, 1, "When to stop")


def with_margin(mean: float, margin: float, widest: float) -> str:
    """To the decimals that suit the `widest` margin in its column."""
    decimals = decimals_for(widest, False)
    return number(mean, False, decimals) + f" ± {number(margin, False, decimals)}" * (margin > 0)
