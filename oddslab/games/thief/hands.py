"""A hand of Thief, and best play in it, worked out backwards from the last seat.

Between turns, the position is the throws allowed, the lowest score, the Thieves so far, and who is
tied for lowest. Arrays have those four axes in that order, with each score as its rank. The starter
finds a lowest score of Thief, with nobody on it.

Only a player on the lowest score can lose. Their stakes in a position are their chance of losing
from there, and their mean drinks as the loser. After the last seat, the roll-off gives the stakes.
The stakes after any turn say what each score would cost that player, which gives their best
choices, and those give the stakes before the turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from oddslab.base.progress import SILENT, Progress
from oddslab.exact.chain import Floats
from oddslab.exact.rethrows import STAND, Moves, Rethrow, Turn
from oddslab.games.shared.policies import all_optimal, face_chances, is_all_optimal, remembered
from oddslab.games.thief.ties import Ties
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import Setup

BOTH, HOLD = 1, 2
DICE = [(high, low) for high in range(3, 7) for low in range(1, high) if (high, low) != (3, 1)]
"""What a player can stand on, from worst to best."""
DICE += [(face, face) for face in range(1, 7)] + [(2, 1)]
SCORES = [100 * high if high == low else 10 * high + low for high, low in DICE[:-1]] + [1000]
RANKS = np.arange(len(DICE))
TOP = len(DICE) - 1
STAGES = {1: [], 2: [0], 3: [1, 2]}
"""A policy has three stages: after throw 1 of 2, after 1 of 3, and after 2 of 3. These are the ones
that a player meets, for each number of throws allowed."""
MAX_POLICY_STATES, MAX_TIES = 50_000_000, 1024

HOLDABLE = np.array([low <= 2 for _, low in DICE]) & (RANKS < TOP)


def policy_states(setup: Setup) -> int:
    return setup.seats**2 * 3 * len(DICE) ** 2 * Ties(setup).count


def obstacle(setup: Setup) -> str:
    states = policy_states(setup)
    if states > MAX_POLICY_STATES or Ties(setup).count > MAX_TIES:
        return f"so many differently loaded dice make {states:,} positions, which is too many"
    return ""


@dataclass(frozen=True)
class Player:
    turn: Turn
    first_scumbags: float

    def endings(self, moves: Moves, starts: bool) -> tuple[Floats, Floats]:
        """The chance of each score, and the mean Scumbags, by position. For the starter, the first
        axis is the throws that they use, and so allow."""
        if starts:
            ended, fines = self.turn.endings(list(moves[STAGES[3]]))
            return _stacked(ended), _stacked([self.first_scumbags + fines, *np.zeros(2)])
        each = [self.turn.endings(list(moves[stages])) for stages in STAGES.values()]
        scores = _stacked([sum(ended, np.zeros(1)) for ended, _ in each])
        return scores, self.first_scumbags + _stacked([fines for _, fines in each])


def _stacked(parts: Sequence[Floats]) -> Floats:
    return np.array(np.broadcast_arrays(*parts))


def player_of(faces: Floats) -> Player:
    """A seat's turn, from the chance of each face. A Scumbag is thrown again for free, so it is
    left out of the scores, and its drinks become a fine on each throw."""
    fresh = np.array([faces[high] * faces[low] * (1 + (high != low)) for high, low in DICE])
    scumbags = 2 * faces[3] * faces[1] / fresh.sum()
    fresh /= fresh.sum()
    both, holding = np.outer(RANKS < TOP, fresh), np.zeros((len(DICE), len(DICE)))
    fines = np.zeros(len(DICE))
    for rank in RANKS[HOLDABLE]:
        held = DICE[rank][1]
        for face in range(1, 7):
            if {held, face} == {1, 3}:
                holding[rank] += faces[face] * fresh
                fines[rank] = faces[face] * (1 + scumbags)
            else:
                holding[rank, DICE.index((max(held, face), min(held, face)))] += faces[face]
    ways = Rethrow(both, np.full(len(DICE), scumbags)), Rethrow(holding, fines)
    return Player(Turn(fresh, ways), scumbags)


@dataclass(frozen=True)
class Seat:
    """One seat's play, and what each score then costs it."""

    moves: Moves
    scores: Floats
    against_lowest: tuple[Floats, Floats, Floats]
    """By position, the chance of a plain score above the lowest, of a Thief above it, of a tie."""
    scumbags: Floats
    stakes: Floats
    """In each position after this turn, for a seat on the lowest score: its chance of losing, and
    its mean drinks as the loser."""
    step: int
    """What this seat adds to a tie's number by joining it."""


def _joined(stakes: Floats, step: int) -> Floats:
    """The stakes once a seat has tied the lowest score, by the position before it did."""
    joined = np.roll(stakes, -step, axis=-1)
    joined[..., TOP, :-1, :] = joined[..., TOP, 1:, :]
    return joined[..., :-1, :]


def _costs(stakes: Floats, step: int) -> Floats:
    """The stakes of standing on each score, by the position before the turn."""
    alone = stakes[:, :, :-1, step].transpose(0, 2, 1)[:, None, :, None]
    lead = (RANKS - RANKS[:, None])[:, None, None]
    return np.where(lead == 0, _joined(stakes, step)[..., None], alone * (lead < 0))


def _against_lowest(scores: Floats) -> tuple[Floats, Floats, Floats]:
    lead = (RANKS - RANKS[:, None])[:, None, None]
    above = np.einsum("...h,...h->...", scores, 1.0 * (lead > 0) * (RANKS < TOP))
    level = np.einsum("...h,...h->...", scores, 1.0 * (lead == 0))
    return above, scores[..., TOP] * (lead[..., TOP] > 0), level


def backwards(
    setup: Setup, progress: Progress = SILENT, given: Sequence[Moves] = ()
) -> Iterator[Seat]:
    """Yields each seat's play, from the last seat to the first. The axis of Thieves shrinks by one
    at each, since no more can have been thrown than there are earlier seats.

    `given` has each seat's moves, to be played in place of its strategy.
    """
    ties, searching = Ties(setup), is_all_optimal(setup)
    losing = np.array([ties.losing(kind) for kind in range(len(ties.dice))])
    doubling = np.array([1.0, 2.0])[:, None] ** np.arange(setup.seats + 1)
    stakes = losing[:, None, None, None, None, :] * doubling[:, None, None, :, None]
    stakes = stakes * np.ones((3, len(DICE), 1, 1))
    for seat in reversed(range(setup.seats)):
        plan, step, mine = setup.plans[seat], ties.steps[seat], stakes[ties.kinds[seat]]
        player = player_of(face_chances(setup, seat, 6))
        if given:
            moves = given[seat][:, :, : seat + 1]
        elif searching or plan.strategy is BEST_REPLY:
            moves = _best_moves(player.turn, -_costs(mine[1], step), starts=not seat)
        elif plan.strategy is OPTIMAL:
            moves = solved_moves(all_optimal(setup))[seat][:, :, : seat + 1, ties.sizes()]
        else:
            moves = _named_moves(plan.level or 0, plan.name == "hunt", starts=not seat)
        scores, scumbags = player.endings(moves, starts=not seat)
        above, thief, level = _against_lowest(scores)
        yield Seat(moves, scores, (above, thief, level), scumbags, mine, step)

        cleared = above * stakes[..., :-1, :] + thief * stakes[..., 1:, :]
        stakes = cleared + level * _joined(stakes, step)
        progress.advance()


def _named_moves(level: int, hunts: bool, starts: bool) -> Moves:
    enough = np.array(SCORES) >= level if starts else RANKS[:, None] < RANKS
    moves = np.where(enough | (RANKS == TOP), STAND, np.where(hunts & HOLDABLE, HOLD, BOTH))
    square = np.broadcast_to(moves, (3, len(DICE), len(DICE)))
    return square[:, :, None, None].astype(np.uint8)


def _best_moves(turn: Turn, worth: Floats, starts: bool) -> Moves:
    of_three = turn.best_moves(list(worth) if starts else [worth[2]] * 3)
    return np.array([*turn.best_moves([worth[1]] * 2), *of_three])


@remembered
def solved_moves(setup: Setup) -> Moves:
    """Every choice, as `moves[seat, stage, lowest score, Thieves, tie, score]`."""
    seats, ranks = setup.seats, len(DICE)
    moves = np.zeros((seats, 3, ranks, seats, Ties(setup).count, ranks), np.uint8)
    for seat, played in zip(reversed(range(seats)), backwards(setup), strict=True):
        moves[seat, :, :, : seat + 1] = played.moves
    return moves
