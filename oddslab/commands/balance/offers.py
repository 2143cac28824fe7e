"""New payouts for a game's bets, some of which may share them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.commands.balance.dials import Changes, Dial
from oddslab.commands.balance.search import Payout, Problem, Profits
from oddslab.commands.balance.solved_bets import ByLine, SolvedBet
from oddslab.model.game import Setup

MAX_PAYOUTS = 100
"""The most payouts that may be free to change in one bet."""

_ROUNDING = Fraction(1, 10**12)
_NEAR_ENOUGH = Fraction(1, 10**9)
_MOST_STEPS = 40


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

    @property
    def profits(self) -> dict[str, ByLine]:
        return {solved.bet.name: solved.profits(self.changes) for solved in self.solved_bets}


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
        problem, found = _exactly(solved, free, exact, target)
        least, most = problem.reach
        exact |= found
        reached = least - _ROUNDING <= target <= most + _ROUNDING
        nearest = min(max(target, least), most)
        if solved.replayed and abs(solved.edge(exact) - nearest) > _NEAR_ENOUGH:
            reached, nearest = False, solved.edge(exact)
        pay_tables = _payable(solved, free, friendly, exact, target) if free else [()]
        offers = [friendly | dict(zip(free, profits, strict=True)) for profits in pay_tables]
        friendly = offers[0]
        balanced[names] = BalancedBet(
            solved,
            names,
            dict(exact) if reached else None,
            offers,
            nearest,
            free,
            [dial for dial in solved.dials if dial in locked],
            list(dict.fromkeys(settled_by[dial] for dial in solved.dials if dial in settled_by)),
        )
        settled_by |= dict.fromkeys(free, names[0])
    unpriced = {dial for solved in solved_bets if not solved.bet.priced for dial in solved.dials}
    changes = {dial: new for dial, new in friendly.items() if new != dial.now or dial in unpriced}
    bystanders = [w for w in solved_bets if w.bet.name not in asked and changes.keys() & w.dials]
    return Balance(
        setup, target, solved_bets, [balanced[names] for names in groups], changes, bystanders
    )


def _alike(solved_bets: Iterable[SolvedBet]) -> dict[tuple[str, ...], SolvedBet]:
    groups: dict[object, list[SolvedBet]] = defaultdict(list)
    for solved in solved_bets:
        dials = tuple((prize.dial, prize.places) for prize in solved.prizes)
        terms = dials, solved.profits({}), solved.chances_now
        groups[terms if solved.dials else solved.bet.name].append(solved)
    return {tuple(solved.bet.name for solved in group): group[0] for group in groups.values()}


def _exactly(
    solved: SolvedBet, free: Sequence[Dial], settled: Changes, target: Fraction
) -> tuple[Problem, Changes]:
    """The payouts that come nearest to the target, and the problem as it stands at them.

    Each step solves for the play that was best at the last. Best play can only lower the edge, so
    after the first step the payouts fall, until the play stays the same. This is Newton's method.
    """
    if solved.replayed and solved.edge({}) == target:
        return _problem(solved, free, settled, {}), {dial: dial.now for dial in free}
    tried: list[Changes] = [{}]
    while True:
        problem = _problem(solved, free, settled, tried[-1])
        found = dict(zip(free, problem.exact(target) if free else (), strict=True))
        if not solved.replayed or found in tried or len(tried) > _MOST_STEPS:
            return problem, found
        tried.append(found)


def _payable(
    solved: SolvedBet, free: Sequence[Dial], settled: Changes, exact: Changes, target: Fraction
) -> list[Profits]:
    def true_edge(profits: Profits) -> Fraction:
        return solved.edge({**settled, **dict(zip(free, profits, strict=True))})

    most = solved.edge(exact) - _NEAR_ENOUGH
    if solved.edge({}) < most < target and not any(map(solved.weights(exact).get, free)):
        # Once the player shuns these lines, paying still less gains nothing, so aim for that point.
        target, exact = most, _exactly(solved, free, settled, most)[1]
    problem = _problem(solved, free, settled, exact)
    return problem.friendly(target, true_edge if solved.replayed else None)


def _problem(solved: SolvedBet, free: Sequence[Dial], settled: Changes, at: Changes) -> Problem:
    """With play as it is under the payouts `at`.

    Each free payout stays between the fixed ones that it lies between now.
    """
    if len(free) > MAX_PAYOUTS:
        raise InputError(
            f"The bet {quoted(solved.bet.name)} has {len(free):,} different payouts, and the limit "
            f"for balancing is {MAX_PAYOUTS}. Give it fewer."
        )
    fixed = [(dial.now, settled.get(dial, dial.now)) for dial in solved.dials if dial not in free]
    quotes, weights = {prize.dial: prize.quote for prize in solved.prizes}, solved.weights(at)
    payouts = []
    for dial in free:
        floor = max((new for old, new in fixed if old < dial.now), default=None)
        above = (new for old, new in fixed if old > dial.now and new >= (floor or 0))
        ceiling = min(above, default=None)
        payouts.append(Payout(dial.now, weights[dial], quotes[dial], floor, ceiling))
    unpaid = solved.profits({**settled, **dict.fromkeys(free, Fraction(0))})
    return Problem(payouts, -sum(map(mul, solved.chances(at), unpaid), Fraction(0)))
