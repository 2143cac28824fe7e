"""Best play in Pig Slop for two.

There is no goal, and the risk of a 1 never changes, so the scores themselves do not matter. A
position is our lead, and the other player's score as far as their strategy looks at it.

The best reply to a strategy comes from value iteration: each position's value is replaced by the
better of holding and throwing, again and again, until none changes. `optimal` is found by replying
to the last reply until a policy is its own best reply.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from oddslab.base.errors import CannotFinish
from oddslab.exact.chain import Floats
from oddslab.exact.laps import Bools
from oddslab.games.shared.policies import face_chances, remembered
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import Setup

MAX_ANSWERED_HOLD_AT = 100
REACH = 3 * MAX_ANSWERED_HOLD_AT + 12
"""The largest lead that is told apart. A greater one counts as this, and cannot arise before a
player who holds at a fixed score has held."""
LEADS = np.arange(-REACH, REACH + 1)
HELD = 0
"""A policy is `holds[other's score, REACH + lead]`. Row HELD is for when the other player has held,
and the last row serves for all higher scores."""

_SHOWDOWN = (np.sign(LEADS) + 1) / 2
"""Our share of the pot at each lead, once both have held."""
_MAX_SWEEPS, _MAX_REPLIES = 5000, 50
_SETTLED, _ROUNDING = 1e-15, 1e-13


def obstacle(setup: Setup) -> str:
    if setup.seats > 2:
        return "it is known for two players only, as more have too many positions"
    replying = any(plan.strategy is BEST_REPLY for plan in setup.plans)
    if replying and max(plan.level or 0 for plan in setup.plans) > MAX_ANSWERED_HOLD_AT:
        return f"the best reply is known only against holding at {MAX_ANSWERED_HOLD_AT} or less"
    return ""


@remembered
def solved_holds(setup: Setup) -> Bools:
    """A policy for each seat, filled in for those that use `optimal` or `best-reply`."""
    if not setup.has_solved_strategy:
        return np.zeros((1, 1, 1), bool)
    policies = [
        _optimal() if plan.strategy is OPTIMAL else np.zeros((2, len(LEADS)), bool)
        for plan in setup.plans
    ]
    for seat, plan in enumerate(setup.plans):
        if plan.strategy is BEST_REPLY:
            level = setup.plans[1 - seat].level
            faces = face_chances(setup, seat, 6), face_chances(setup, 1 - seat, 6)
            policies[seat] = _reply(*faces, *(_fixed(level) if level else _seen(_optimal())))
    rows = np.arange(max(map(len, policies)))
    return np.array([policy[rows.clip(max=len(policy) - 1)] for policy in policies])


def _fixed(level: int) -> tuple[Bools, Bools]:
    """Where a rival who plays hold-at holds, by their score and our lead. The first array is for
    before we have held, and the second for after."""
    enough = (np.arange(level + 1) >= level)[:, None]
    return enough, enough & (LEADS <= 0)


def _seen(policy: Bools) -> tuple[Bools, Bools]:
    """The same two arrays for a rival whose policy looks only at the lead. Their lead is the
    reverse of ours."""
    return policy[[-1, -1], ::-1], policy[[HELD, HELD], ::-1]


@cache
def _optimal() -> Bools:
    fair = np.append(0, np.full(6, 1 / 6))
    policy: Bools = np.array([LEADS > 0, LEADS > 0])
    for _ in range(_MAX_REPLIES):
        policy, before = _reply(fair, fair, *_seen(policy)), policy
        if np.array_equal(policy, before):
            return policy
    raise CannotFinish("The search for optimal play in Pig Slop did not converge.")


def _reply(mine: Floats, theirs: Floats, hold_first: Bools, hold_second: Bools) -> Bools:
    """The best policy against a rival who holds as `_fixed` or `_seen` says.

    `mine` and `theirs` are the chances of each face. Every value here is our share of the pot, by
    their score and our lead.
    """
    nothing = np.zeros((len(hold_first), len(LEADS)))
    gains, scores = np.arange(2, 7)[:, None], np.arange(len(nothing))[:, None]
    higher, lower = ((LEADS + gain).clip(-REACH, REACH) + REACH for gain in (gains, -gains))
    after_theirs = (scores + gains.T).clip(max=len(nothing) - 1)[..., None] * len(LEADS) + lower

    def we_throw(value: Floats) -> Floats:
        return np.asarray(mine[2:] @ value.take(higher, axis=-1))

    def they_throw(value: Floats) -> Floats:
        return np.asarray(theirs[1] + theirs[2:] @ value.take(after_theirs))

    # `chasing` is the value once they have held, and `holding` the value once we have.
    chasing = _settled(lambda value: np.maximum(_SHOWDOWN, we_throw(value)), _SHOWDOWN)
    holding = _settled(lambda value: np.where(hold_second, _SHOWDOWN, they_throw(value)), nothing)

    def throwing(value: Floats) -> Floats:
        return we_throw(np.where(hold_first, chasing, they_throw(value)))

    ours = _settled(lambda value: np.maximum(holding, throwing(value)), holding)
    holds: Bools = holding >= throwing(ours) * (1 - _ROUNDING)
    holds[HELD] = we_throw(chasing) * (1 - _ROUNDING) <= _SHOWDOWN
    return holds


def _settled(sweep: Callable[[Floats], Floats], value: Floats) -> Floats:
    """Repeats the sweep until no value changes. Each change is judged against the value's own size,
    so that a nearly lost position is played well too."""
    for _ in range(_MAX_SWEEPS):
        value, before = sweep(value), value
        if (abs(value - before) <= _SETTLED * value).all():
            return value
    raise CannotFinish(
        "The search for the best reply in Pig Slop did not converge. Give the 1s more weight."
    )
