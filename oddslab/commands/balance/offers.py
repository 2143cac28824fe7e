"""New payouts for a game's bets, some of which may share them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.commands.balance.search import Payout, Problem
from oddslab.commands.balance.wagers import Changes, Dial, Wager
from oddslab.model.game import Setup

MAX_PAYOUTS = 100
"""That are free to change, in one bet."""

_ROUNDING = Fraction(1, 10**12)


@dataclass(frozen=True)
class Advice:
    """For one bet, and any others that are paid just as it is."""

    wager: Wager
    names: tuple[str, ...]
    exact: Changes | None
    """None where the target is out of reach."""
    friendly: Sequence[Changes]
    """The best first."""
    nearest: Fraction
    """The target, or else the nearest edge that any payouts give."""
    free: Sequence[Dial]
    locked: Sequence[Dial]
    follows: Sequence[str]
    """The bets that have already settled some of its payouts."""


@dataclass(frozen=True)
class Balance:
    setup: Setup
    target: Fraction
    wagers: Sequence[Wager]
    advice: Sequence[Advice]
    changes: Changes
    """The best payable table of every bet, as far as it differs from the present one."""
    bystanders: Sequence[Wager]
    """Bets that were not asked about, but that `changes` alters."""


def balance_bets(
    setup: Setup,
    wagers: Sequence[Wager],
    asked: Collection[str],
    target: Fraction,
    locked: Collection[Dial],
) -> Balance:
    """A shared payout is settled by the bet with the fewest of its own, and among those by the
    one that is best for the players, so that no other is left for them to exploit."""
    groups = _alike([wager for wager in wagers if wager.bet.name in asked])
    exact: dict[Dial, Fraction] = {}
    friendly: dict[Dial, Fraction] = {}
    settled_by: dict[Dial, str] = {}
    advice = {}
    for names in sorted(
        groups, key=lambda names: (len(groups[names].dials), groups[names].edge({}))
    ):
        wager = groups[names]
        free = sorted(
            (dial for dial in wager.dials if dial not in locked and dial not in settled_by),
            key=lambda dial: dial.now,
        )
        problem = _problem(wager, free, exact)
        least, most = problem.reach
        reached = least - _ROUNDING <= target <= most + _ROUNDING
        exact |= zip(free, problem.exact(target) if free else (), strict=True)
        tables = _problem(wager, free, friendly).friendly(target) if free else [()]
        offers = [friendly | dict(zip(free, table, strict=True)) for table in tables]
        friendly = offers[0]
        advice[names] = Advice(
            wager,
            names,
            dict(exact) if reached else None,
            offers,
            min(max(target, least), most),
            free,
            [dial for dial in wager.dials if dial in locked],
            list(dict.fromkeys(settled_by[dial] for dial in wager.dials if dial in settled_by)),
        )
        settled_by |= dict.fromkeys(free, names[0])
    unpriced = {dial for wager in wagers if not wager.bet.priced for dial in wager.dials}
    changes = {dial: new for dial, new in friendly.items() if new != dial.now or dial in unpriced}
    bystanders = [w for w in wagers if w.bet.name not in asked and w.dials.keys() & changes.keys()]
    return Balance(setup, target, wagers, [advice[names] for names in groups], changes, bystanders)


def _alike(wagers: Iterable[Wager]) -> dict[tuple[str, ...], Wager]:
    groups: dict[object, list[Wager]] = defaultdict(list)
    for wager in wagers:
        terms = tuple((way.dial, way.line.profit, way.chance) for way in wager.ways)
        groups[terms if wager.dials else wager.bet.name].append(wager)
    return {tuple(wager.bet.name for wager in group): group[0] for group in groups.values()}


def _problem(wager: Wager, free: Sequence[Dial], settled: Changes) -> Problem:
    """Each free payout stays between the fixed ones that it lies between now."""
    if len(free) > MAX_PAYOUTS:
        raise InputError(
            f"The bet {quoted(wager.bet.name)} has {len(free):,} different payouts, and the limit "
            f"for balancing is {MAX_PAYOUTS}. Give it fewer."
        )
    fixed = [
        (way.line.profit, way.profit(settled))
        for way in wager.winning
        if way.chance and way.dial not in free
    ]
    quotes = {way.dial: way.line.quote for way in wager.winning}
    payouts = []
    for dial in free:
        floor = max((new for old, new in fixed if old < dial.now), default=None)
        above = (new for old, new in fixed if old > dial.now and new >= (floor or 0))
        ceiling = min(above, default=None)
        payouts.append(Payout(dial.now, wager.dials[dial], quotes[dial], floor, ceiling))
    return Problem(payouts, wager.edge({**settled, **dict.fromkeys(free, Fraction(0))}))
