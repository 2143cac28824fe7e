"""New payouts for a game's bets, some of which may share them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from operator import mul

from oddslab.base.errors import InputError
from oddslab.base.quotes import Quote, say_odds
from oddslab.base.words import quoted
from oddslab.commands.balance.dials import LOSS, Changes, Dial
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
    """Payouts that are easy to pay at a table, the best first; or else the present ones."""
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
    whole: bool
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
    whole: bool = False,
) -> Balance:
    """A shared payout is settled by the bet with the fewest of its own, and among those by the
    one that is best for the players, so that no other is left for them to exploit."""
    chosen = [solved for solved in solved_bets if solved.bet.name in asked]
    for solved in chosen:
        if (count := sum(dial not in locked for dial in solved.dials)) > MAX_PAYOUTS:
            raise InputError(
                f"The bet {quoted(solved.bet.name)} has {count:,} different payouts, and the limit "
                f"for balancing is {MAX_PAYOUTS}. Give it fewer."
            )
    groups = _alike(chosen)
    exact: dict[Dial, Fraction] = {}
    friendly: dict[Dial, Fraction] = {}
    settled_by: dict[Dial, str] = {}
    balanced = {}
    for names in sorted(
        groups, key=lambda names: (len(groups[names].dials), groups[names].edge({}))
    ):
        solved = groups[names]
        chances = _chances_of_dials(solved)
        free = sorted(
            (dial for dial in solved.dials if dial not in locked and dial not in settled_by),
            key=lambda dial: (dial.now, -chances[dial]),
        )
        found, nearest = _nearest(solved, free, exact, target)
        pay_tables = _payable(solved, free, friendly, exact | found, target, whole) if free else []
        offers = [
            friendly | dict(zip(free, profits, strict=True))
            for profits in pay_tables or [tuple(dial.now for dial in free)]
        ]
        losing = next((offer for offer in offers if LOSS in map(offer.get, free)), None)
        if losing and nearest < target:
            # Paying less cannot reach the target, but it may be reached with these lines cut.
            cut = {dial: losing[dial] for dial in free if losing[dial] <= 0}
            rest = [dial for dial in free if dial not in cut]
            found, nearest = _nearest(solved, rest, exact | cut, target)
            found |= cut
        exact |= found
        friendly = offers[0]
        balanced[names] = BalancedBet(
            solved,
            names,
            dict(exact) if nearest == target else None,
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
    in_order = [balanced[names] for names in groups]
    return Balance(setup, target, whole, solved_bets, in_order, changes, bystanders)


def _alike(solved_bets: Iterable[SolvedBet]) -> dict[tuple[str, ...], SolvedBet]:
    groups: dict[object, list[SolvedBet]] = defaultdict(list)
    for solved in solved_bets:
        dials = tuple((prize.dial, prize.places) for prize in solved.prizes)
        terms = dials, solved.profits({}), solved.chances_now
        groups[terms if solved.dials else solved.bet.name].append(solved)
    return {tuple(solved.bet.name for solved in group): group[0] for group in groups.values()}


def _chances_of_dials(solved: SolvedBet) -> dict[Dial, Fraction]:
    chances = defaultdict[Dial, Fraction](Fraction)
    for prize, chance in zip(solved.prizes, solved.chances_of_prizes({}), strict=True):
        chances[prize.dial] += chance
    return chances


def _nearest(
    solved: SolvedBet, free: Sequence[Dial], settled: Changes, target: Fraction
) -> tuple[dict[Dial, Fraction], Fraction]:
    """The exact payouts, and the target, or else the edge that they give in its place."""
    problem, found = _exactly(solved, free, settled, target)
    least, most = problem.reach
    nearest = min(max(target, least), most)
    if (
        solved.replayed
        and abs((edge := solved.edge({**settled, **found})) - nearest) > _NEAR_ENOUGH
    ):
        nearest = edge
    return dict(found), target if abs(nearest - target) <= _ROUNDING else nearest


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
        problem = _problem(solved, free, settled, {**settled, **tried[-1]})
        found = dict(zip(free, problem.exact(target) if free else (), strict=True))
        if not solved.replayed or found in tried or len(tried) > _MOST_STEPS:
            return problem, found
        tried.append(found)


def _payable(
    solved: SolvedBet,
    free: Sequence[Dial],
    settled: Changes,
    exact: Changes,
    target: Fraction,
    whole: bool,
) -> list[Profits]:
    def true_edge(profits: Profits) -> Fraction:
        return solved.edge({**settled, **dict(zip(free, profits, strict=True))})

    most = solved.edge(exact) - _NEAR_ENOUGH
    if solved.edge({}) < most < target and not any(map(solved.weights(exact).get, free)):
        # Once the player shuns these lines, paying still less gains nothing, so aim for that point.
        target, exact = most, _exactly(solved, free, settled, most)[1]
    problem = _problem(solved, free, settled, exact)
    payouts = list(_for_a_table(solved, free, settled, problem.payouts, whole))
    return Problem(payouts, problem.base).friendly(
        target, true_edge if solved.replayed else None, solved.bet.priced
    )


def _for_a_table(
    solved: SolvedBet,
    free: Sequence[Dial],
    settled: Changes,
    payouts: Sequence[Payout],
    whole: bool,
) -> Iterator[Payout]:
    """The payouts, kept so that no rarer line comes to pay less than a commoner one."""
    chances, prizes = _chances_of_dials(solved), {prize.dial: prize for prize in solved.prizes}
    fixed = {dial: settled.get(dial, dial.now) for dial in solved.dials if dial not in free}
    lines = zip(solved.bet.lines, solved.chances_now, strict=True)
    commonest_push = max((c for line, c in lines if not line.won and line.profit > LOSS), default=0)

    @cache
    def in_whole_numbers(quote: Quote, unit: Fraction) -> Quote:
        rungs = [rung for rung in quote.ladder if (rung * unit).denominator == 1]
        return replace(quote, payable=lambda: rungs)

    for dial, payout in zip(free, payouts, strict=True):
        twins = [(chances[other], new) for other, new in fixed.items() if other.now == dial.now]
        floors = [payout.floor, *(new for chance, new in twins if chance > chances[dial])]
        ceilings = [payout.ceiling, *(new for chance, new in twins if chance < chances[dial])]
        floor = max((bound for bound in floors if bound is not None), default=None)
        ceiling = min((b for b in ceilings if b is not None and b >= (floor or 0)), default=None)
        least = floor if floor is not None else 0 if commonest_push > chances[dial] else LOSS
        prize = prizes[dial]
        yield replace(
            payout,
            quote=in_whole_numbers(prize.quote, solved.unit(prize)) if whole else prize.quote,
            floor=floor,
            ceiling=ceiling,
            instead=tuple(profit for profit in prize.instead if profit >= least),
            is_odds=prize.quote.say is say_odds or dial.rate is not None,
            whole=whole,
        )


def _problem(solved: SolvedBet, free: Sequence[Dial], settled: Changes, at: Changes) -> Problem:
    """With play as it is under the payouts `at`.

    Each free payout stays between the fixed ones that it lies between now.
    """
    fixed = [(dial.now, settled.get(dial, dial.now)) for dial in solved.dials if dial not in free]
    quotes, weights = {prize.dial: prize.quote for prize in solved.prizes}, solved.weights(at)
    payouts = []
    for dial in free:
        floor = max((new for old, new in fixed if old < dial.now), default=None)
        # A line that has been made a loss is no bound, or a payout could be scaled below nothing.
        floor = None if floor == LOSS else floor
        above = (new for old, new in fixed if old > dial.now and new >= (floor or 0))
        ceiling = min(above, default=None)
        payouts.append(Payout(dial.now, weights[dial], quotes[dial], floor, ceiling))
    unpaid = solved.profits({**settled, **dict.fromkeys(free, Fraction(0))})
    return Problem(payouts, -sum(map(mul, solved.chances(at), unpaid), Fraction(0)))
