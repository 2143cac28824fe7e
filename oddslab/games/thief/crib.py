"""Best play in Thief, for a person."""

from collections.abc import Iterator
from itertools import groupby, product

import numpy as np

from oddslab.base.words import listing
from oddslab.exact.rethrows import STAND, Moves
from oddslab.games.shared.policies import Row, spans
from oddslab.games.thief.hands import DICE, HOLD, SCORES, STAGES, TOP, solved_moves
from oddslab.games.thief.ties import Ties
from oddslab.model.best_play import Axis, Grid, Policy
from oddslab.model.game import Setup

_MOVES = ("stand", "throw both", "hold")
_PLAIN = range(TOP)
_STAGE_NAMES = ("1 of 2", "1 of 3", "2 of 3")


def policy(setup: Setup, seat: int) -> Policy:
    """Crib and grid suppose that no Thief has been thrown, and that seat 1 alone is lowest."""
    moves, ties = solved_moves(setup)[seat], Ties(setup)
    mixed = len(ties.dice) > 1

    def rows() -> Iterator[Row]:
        for (lowest, thieves, tied), allowed in product(_positions(ties, seat), (2, 3)):
            tie = sum(ties.steps[other] for other in tied)
            for used, stage in enumerate(STAGES[allowed] if seat or allowed == 3 else (), 1):
                for rank in _PLAIN:
                    yield {
                        "allowed": allowed,
                        "used": used,
                        "lowest": SCORES[lowest] if seat else None,
                        "tied": len(tied),
                        **({"tied_seats": " ".join(str(o + 1) for o in tied)} if mixed else {}),
                        "thieves": thieves,
                        "score": SCORES[rank],
                        "move": _MOVES[moves[stage, lowest, thieves, tie, rank]],
                    }

    if seat:
        usual, stages, lowests = moves[:, :, 0, ties.steps[0]], [0, 1, 2], list(_PLAIN)
        crib = list(_follower_crib(usual))
    else:
        usual, stages, lowests = moves[:, :, 0, 0], STAGES[3], [TOP]
        crib = [
            f"After your {throw} throw, stand on {spans(_standing(by_score), _PLAIN, _name)}."
            if _standing(by_score)
            else f"After your {throw} throw, stand only on a Thief."
            for throw, by_score in zip(("first", "second"), usual[stages, TOP], strict=True)
        ]
    least = [[min(_standing(usual[s, low]), default=TOP) for s in stages] for low in lowests]
    grid = Grid(
        Axis("After throw", [_STAGE_NAMES[stage] for stage in stages]),
        Axis("Lowest score so far", [SCORES[low] for low in lowests] if seat else ["none"]),
        np.array(least, float),
        "Lowest score to stand on",
        {rank: _name(rank) for rank in range(len(DICE))},
    )
    crib.append(_holding(usual[stages][:, lowests], seat))
    if seat > 1:
        crib.append(
            "That is with no Thief yet, and one player lowest. The full table has the rest."
        )
    return Policy(crib, rows, grid)


def _name(rank: int) -> str:
    return "Thief" if rank == TOP else str(SCORES[rank])


def _standing(by_score: Moves) -> list[int]:
    return [rank for rank in _PLAIN if by_score[rank] == STAND]


def _positions(ties: Ties, seat: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """Each lowest score, number of Thieves and tie that this seat can find."""
    groups: dict[int, tuple[int, ...]] = {0: ()}
    for other in range(seat):
        groups = {tie + ties.steps[other]: (*tied, other) for tie, tied in groups.items()} | groups
    yield TOP, seat, tuple(range(seat))
    for lowest, tied in product(_PLAIN, sorted(filter(None, groups.values()), key=len)):
        for thieves in range(seat - len(tied) + 1):
            yield lowest, thieves, tied


def _follower_crib(usual: Moves) -> Iterator[str]:
    def advice(stage: int) -> str:
        level = spans([r for r in _PLAIN if usual[stage, r, r] == STAND], _PLAIN, _name)
        under = [r for r in _PLAIN[:-1] if (usual[stage, r + 1 : TOP, r] == STAND).all()]
        parts = [f"settle for a tie on {level}" if level else "never settle for a tie"]
        if under:
            parts.append(f"stand on {spans(under, _PLAIN[:-1], _name)} even if it is the lowest")
        return ", and ".join(parts)

    yield "Stand when you are above the lowest score. Otherwise throw again, except as follows."
    for text, stages in groupby((1, 2, 0), advice):
        yield f"After throw {listing((_STAGE_NAMES[stage] for stage in stages), 'or')}, {text}."


def _holding(moves: Moves, seat: int) -> str:
    """`moves` is by stage, lowest score and score."""
    parts = []
    for face in (1, 2):
        shown = moves[..., [rank for rank in _PLAIN if DICE[rank][1] == face]]
        held, thrown = (shown == HOLD).any(axis=(0, 2)), (shown != STAND) & (shown != HOLD)
        always = held & ~thrown.any(axis=(0, 2))
        if not held.any():
            parts.append(f"never hold a {face}")
        elif not thrown.any():
            parts.append(f"always hold a {face}")
        elif seat and always.any():
            lowests = spans(np.flatnonzero(always).tolist(), _PLAIN, _name)
            parts.append(f"always hold a {face} if the lowest score is {lowests}")
        else:
            parts.append(f"hold a {face} only where the full table says so")
    return f"When you throw again, {', and '.join(parts)}."
