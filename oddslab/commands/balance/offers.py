"""New payouts for a game's bets, some of which may share them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.commands.balance.search import Payout, Problem
from oddslab.commands.balance.solved_bets import Changes, Dial, SolvedBet
from oddslab.model.game import Setup

MAX_PAYOUTS = 100
"""The most payouts that may be free to change in one bet."""

_ROUNDING = Fraction(1, 10**12)


@dataclass(frozen=True)
class BalancedBet:
    """The new payouts for one bet, and for any others that are paid just as it is."""

    solved: SolvedBet
    names: tuple[str, ...]
    exact: Changes | None
    """None where the target is out of reach."""
    friendly: Sequence[Changes]
    """Payouts that are easy to pay at a table, the best first."""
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
    solved_bets: Sequence[SolvedBet]
    balanced: Sequence[BalancedBet]
    changes: Changes
    """The best payable table of every bet, as far as it differs from the present one."""
    bystanders: Sequence[SolvedBet]
    """Bets that were not asked about, but that `changes` alters."""


def balance_bets(
    setup: Setup,
    solved_bets: Sequence[SolvedBet],
    asked: Collection[str],
    target: Fraction,
    locked: Collection[Dial],
) -> Balance:
    """A shared payout is settled by the bet with the fewest of its own, and among those by the
    one that is best for the players, so that no other is left for them to exploit."""
    groups = _alike([solved for solved in solved_bets if solved.bet.name in asked])
    exact: dict[Dial, Fraction] = {}
    friendly: dict[Dial, Fraction] = {}
    settled_by: dict[Dial, str] = {}
    balanced = {}
    for names in sorted(
        groups, key=lambda names: (len(groups[names].dials), groups[names].edge({}))
    ):
        solved = groups[names]
        free = sorted(
            (dial for dial in solved.dials if dial not in locked and dial not in settled_by),
            key=lambda dial: dial.now,
        )
        problem = _problem(solved, free, exact)
        least, most = problem.reach
        reached = least - _ROUNDING <= target <= most + _ROUNDING
        exact |= zip(free, problem.exact(target) if free else (), strict=True)
        pay_tables = _problem(solved, free, friendly).friendly(target) if free else [()]
        offers = [friendly | dict(zip(free, profits, strict=True)) for profits in pay_tables]
        friendly = offers[0]
        balanced[names] = BalancedBet(
            solved,
            names,
            dict(exact) if reached else None,
            offers,
            min(max(target, least), most),
            free,
            [dial for dial in solved.dials if dial in locked],
            list(dict.fromkeys(settled_by[dial] for dial in solved.dials if dial in settled_by)),
        )
        settled_by |= dict.fromkeys(free, names[0])
    unpriced = {dial for solved in solved_bets if not solved.bet.priced for dial in solved.dials}
    changes = {dial: new for dial, new in friendly.items() if new != dial.now or dial in unpriced}
    bystanders = [
        w for w in solved_bets if w.bet.name not in asked and w.dials.keys() & changes.keys()
    ]
    return Balance(
        setup, target, solved_bets, [balanced[names] for names in groups], changes, bystanders
    )


def _alike(solved_bets: Iterable[SolvedBet]) -> dict[tuple[str, ...], SolvedBet]:
    groups: dict[object, list[SolvedBet]] = defaultdict(list)
    for solved in solved_bets:
        terms = tuple((way.dial, way.line.profit, way.chance) for way in solved.ways)
        groups[terms if solved.dials else solved.bet.name].append(solved)
    return {tuple(solved.bet.name for solved in group): group[0] for group in groups.values()}


def _problem(solved: SolvedBet, free: Sequence[Dial], settled: Changes) -> Problem:
    """Each free payout stays between the fixed ones that it lies between now."""
    if len(free) > MAX_PAYOUTS:
        raise InputError(
            f"The bet {quoted(solved.bet.name)} has {len(free):,} different payouts, and the limit "
            f"for balancing is {MAX_PAYOUTS}. Give it fewer."
        )
    fixed = [
        (way.line.profit, way.profit(settled))
        for way in solved.winning
        if way.chance and way.dial not in free
    ]
    quotes = {way.dial: way.line.quote for way in solved.winning}
    payouts = []
    for dial in free:
        floor = max((new for old, new in fixed if old < dial.now), default=None)
        above = (new for old, new in fixed if old > dial.now and new >= (floor or 0))
        ceiling = min(above, default=None)
        payouts.append(Payout(dial.now, solved.dials[dial], quotes[dial], floor, ceiling))
    return Problem(payouts, solved.edge({**settled, **dict.fromkeys(free, Fraction(0))}))
