"""A deal of Mariner, and best play in it, worked out backwards from the deal's last player.

A player's place is their position in the deal's order of play, which moves round with each replay.
Between turns, the position is whether the best crew is tied, and that crew, with 0 for none. An
`Outlook` says how the deal will end from each position. From the outlook after a turn come the
worth of each crew, the best choices in that turn, and so the outlook before it.

What a replay is worth depends on how everyone plays, and how they play depends on what a replay is
worth. So the two are worked out in turn until the choices stop changing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np

from oddslab.base.errors import CannotFinish
from oddslab.exact.chain import Floats
from oddslab.exact.rethrows import STAND, Moves, Rethrow, Turn
from oddslab.games.shared.policies import all_optimal, face_chances, is_all_optimal, remembered
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import Setup

BOTH, KEEP_HIGH, KEEP_LOW = 1, 2, 3
HANDS: list[tuple[int, ...]] = [(), (6,), (6, 5)]
"""What a player can hold: first the dice set aside before there is a crew, and then each crew, with
its higher die first."""
HANDS += [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
UNMANNED = 3
CREWS = np.array([0] * UNMANNED + [sum(hand) for hand in HANDS[UNMANNED:]])

_BESTS = np.arange(13)
_MOVES_SHAPE = (2, 2, len(_BESTS), len(HANDS))
"""The axes of one player's choices: the throw just made (0 for the first), whether the best crew is
tied, that crew, and the hand."""
_MAX_REVISIONS = 100


@dataclass(frozen=True)
class Outlook:
    """What the rest of a deal holds."""

    holds: Floats
    """For each crew, the chance that a lone leader with it wins the deal."""
    replay: Floats
    """For each position, the chance of a new deal."""

    def before(self, crews: Floats) -> "Outlook":
        """The outlook one turn earlier, given the chance that the turn ends on each crew in each
        position."""
        lower = np.tril(crews[0], -1).sum(axis=1)
        return Outlook(self.holds * lower, (crews * self._replay_after()).sum(axis=2))

    def worth(self, of_replay: float) -> Floats:
        """A player's chance of the pot on ending with each crew in each position, if a replay gives
        them the chance `of_replay`."""
        return self.holds * (_BESTS[:, None] < _BESTS) + of_replay * self._replay_after()

    def _replay_after(self) -> Floats:
        """The chance of a replay once a player has ended with each crew in each position."""
        lead = _BESTS - _BESTS[:, None]
        taken = np.where(lead > 0, self.replay[0], self.replay[1])
        return np.where(lead < 0, self.replay[:, :, None], taken)


_END = Outlook(np.ones(len(_BESTS)), np.array([_BESTS == 0, _BESTS >= 0], float))
"""After the last player a lone leader has won, and a tie or a deal with no crew is replayed."""


@lru_cache(maxsize=32)
def _turn(faces: tuple[float, ...], split_crew: bool) -> Turn:
    def throwing(kept: tuple[int, ...]) -> Floats:
        chances = np.zeros(len(HANDS))
        for thrown in combinations_with_replacement(range(1, 7), 5 - len(kept)):
            orders = factorial(len(thrown)) / prod(factorial(thrown.count(f)) for f in set(thrown))
            chances[_hand([*kept, *thrown])] += orders * prod(faces[face] for face in thrown)
        return chances

    none = np.zeros(len(HANDS))
    crews = HANDS[UNMANNED:]
    ways = [[*map(throwing, HANDS[:UNMANNED]), *[throwing((6, 5, 4))] * len(crews)]]
    for die in (0, 1) if split_crew else ():
        ways.append([none] * UNMANNED + [throwing((6, 5, 4, crew[die])) for crew in crews])
    return Turn(ways[0][0], [Rethrow(np.array(way), none) for way in ways])


def _hand(dice: list[int]) -> int:
    for aside, face in enumerate((6, 5, 4)):
        if face not in dice:
            return aside
        dice.remove(face)
    return HANDS.index((max(dice), min(dice)), UNMANNED)


def turns_of(setup: Setup) -> list[Turn]:
    dice = (face_chances(setup, seat, 6) for seat in range(setup.seats))
    return [_turn(tuple(faces), setup["split_crew"]) for faces in dice]


def crews_of(turn: Turn, moves: Moves) -> Floats:
    """The chance of ending on each crew, in each position."""
    return np.asarray(sum(turn.endings(list(moves))[0]) @ (CREWS[:, None] == _BESTS))


def deal(crews: Sequence[Floats]) -> tuple[Floats, float]:
    """The chance that each place wins one deal, and the chance of a replay. `crews` has the result
    of `crews_of` for each place."""
    outlooks = [_END]
    for place in reversed(crews):
        outlooks.insert(0, outlooks[0].before(place))
    position = np.zeros((2, len(_BESTS)))
    position[0, 0] = 1
    wins = []
    for place, outlook in zip(crews, outlooks[1:], strict=True):
        joint = position[:, :, None] * place
        leads = np.triu(joint, 1).sum(axis=(0, 1))
        wins.append(leads @ outlook.holds)
        position = np.tril(joint, -1).sum(axis=2) + np.array([leads, np.einsum("tbb->b", joint)])
    return np.array(wins), float(outlooks[0].replay[0, 0])


def deals(crews: Sequence[Sequence[Floats]]) -> tuple[Floats, Floats]:
    """`deal`, for each seat that might begin it: `wins[first, seat]` and `replays[first]`.
    `crews[seat][place]` is the result of `crews_of`."""
    seats = len(crews)
    each = [deal(_in_order(crews, first)) for first in range(seats)]
    wins = np.array([np.roll(places, first) for first, (places, _) in enumerate(each)])
    return wins, np.array([replay for _, replay in each])


def chance_with(setup: Setup, seat: int, in_first_deal: Moves) -> float:
    """The seat's chance of the pot if it makes these choices in the first deal, and follows its
    strategy in any replay."""
    turns = turns_of(setup)
    crews = crews_by_place(turns, moves_by_seat(setup))
    wins, replays = deals(crews)
    crews[seat][seat] = crews_of(turns[seat], in_first_deal)
    first_wins, replay = deal(_in_order(crews, 0))
    return float(first_wins[seat] + replay * _to_the_end(wins[:, seat], replays)[1])


def crews_by_place(turns: Sequence[Turn], moves: Moves) -> list[list[Floats]]:
    """`crews_of`, for each seat in each place."""
    return [
        [crews_of(turn, in_place) for in_place in own]
        for turn, own in zip(turns, moves, strict=True)
    ]


def _in_order(crews: Sequence[Sequence[Floats]], first: int) -> list[Floats]:
    return [crews[(first + place) % len(crews)][place] for place in range(len(crews))]


@remembered
def moves_by_seat(setup: Setup) -> Moves:
    """The choices of each seat, in each place of a deal."""
    seats, turns = setup.seats, turns_of(setup)
    if is_all_optimal(setup):
        return np.array([_optimal(turns[0], seats)] * seats)
    moves = np.empty((seats, seats, *_MOVES_SHAPE), np.uint8)
    for seat, plan in enumerate(setup.plans):
        if plan.strategy is OPTIMAL:
            moves[seat] = moves_by_seat(all_optimal(setup))[seat]
        else:
            moves[seat, :-1] = _standing_on(plan.level or 0, setup["split_crew"])
            moves[seat, -1] = _standing_on(0, setup["split_crew"])
    for seat, plan in enumerate(setup.plans):
        if plan.strategy is BEST_REPLY:
            moves[seat] = _reply(turns, moves, seat)
    return moves


def _standing_on(level: int, split_crew: bool) -> Moves:
    stands = (CREWS == 12) | (_BESTS[:, None] < CREWS) & (level <= CREWS)
    keeps = [
        split_crew and crew and max(hand) >= 4 for crew, hand in zip(CREWS, HANDS, strict=True)
    ]
    return np.where(stands, STAND, np.where(keeps, KEEP_HIGH, BOTH)).astype(np.uint8)


def _best_moves(turn: Turn, outlook: Outlook, of_replay: float) -> Moves:
    worth = outlook.worth(of_replay)[..., CREWS]
    # No share of a pot is this low, so nobody stands without a crew while a throw is left.
    early = np.where(CREWS > 0, worth, -1.0)
    return np.array(turn.best_moves([early, early, worth]))


def _to_the_end(wins: Floats, replays: Floats) -> Floats:
    """The chance of winning in the end, from that of winning one deal. A replay leads from each
    entry to the next, so this solves x[i] = wins[i] + replays[i] * x[i + 1]."""
    moving = np.roll(np.diag(replays), 1, axis=1)
    return np.asarray(np.linalg.lstsq(np.eye(len(wins)) - moving, wins, rcond=None)[0], np.float64)


def _optimal(turn: Turn, seats: int) -> Moves:
    """The choices in each place when everyone plays their best."""
    moves = np.zeros((seats, *_MOVES_SHAPE), np.uint8)
    by_place = np.full(seats, 1 / seats)
    for _ in range(_MAX_REVISIONS):
        before, outlook = moves.copy(), _END
        for place in reversed(range(seats)):
            moves[place] = _best_moves(turn, outlook, by_place[place - 1])
            outlook = outlook.before(crews_of(turn, moves[place]))
        if np.array_equal(moves, before):
            return moves
        wins, replay = deal([crews_of(turn, in_place) for in_place in moves])
        by_place = _to_the_end(wins[::-1], np.full(seats, replay))[::-1]
    raise CannotFinish("The search for optimal play in Mariner did not converge.")


def _reply(turns: Sequence[Turn], moves: Moves, seat: int) -> Moves:
    """The seat's best choices in each place, against the others' fixed `moves`."""
    seats, turn, mine = len(turns), turns[seat], moves[seat]
    crews = crews_by_place(turns, moves)
    outlooks = [_END] * seats
    for place in range(seats):
        for later in reversed(_in_order(crews, seat - place)[place + 1 :]):
            outlooks[place] = outlooks[place].before(later)
    for _ in range(_MAX_REVISIONS):
        wins, replays = deals(crews)
        by_first = _to_the_end(wins[:, seat], replays)
        of_replay = [by_first[(seat - place + 1) % seats] for place in range(seats)]
        before = mine
        mine = np.array(
            [_best_moves(turn, *case) for case in zip(outlooks, of_replay, strict=True)]
        )
        if np.array_equal(mine, before):
            return mine
        crews[seat] = [crews_of(turn, in_place) for in_place in mine]
    raise CannotFinish("The search for the best reply in Mariner did not converge.")
