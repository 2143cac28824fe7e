"""Best play in Thief, for a person."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from oddslab.base.words import listing
from oddslab.cribs.cost import cost_in_words
from oddslab.exact.laps import Bools
from oddslab.exact.rethrows import STAND, Moves
from oddslab.games.shared.policies import Row, spans
from oddslab.games.shared.thresholds import standing_against, thresholds_of
from oddslab.games.thief.exact import losses_and_drinks
from oddslab.games.thief.hands import (
    BOTH,
    DICE,
    HOLD,
    HOLDABLE,
    RANKS,
    SCORES,
    STAGES,
    TOP,
    backwards,
    solved_moves,
)
from oddslab.games.thief.ties import Ties
from oddslab.model.best_play import Axis, Grid, Policy
from oddslab.model.game import Setup

_MOVES = ("stand", "throw both", "hold")
_PLAIN = range(TOP)
_STAGE_NAMES = ("1 of 2", "1 of 3", "2 of 3")
_LOW_DICE = np.array([low for _, low in DICE])


def policy(setup: Setup, seat: int) -> Policy:
    """Crib and grid are for when seat 1 alone is lowest and no Thief has been thrown, or else for
    when every score so far is a Thief."""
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

    usual = moves[:, :, 0, ties.steps[0]].copy()
    usual[:, TOP] = moves[:, TOP, seat, sum(ties.steps[:seat])]
    stages, lowests = ([1, 2, 0], RANKS.tolist()) if seat else (STAGES[3], [TOP])
    least, exceptions = thresholds_of(usual == STAND, RANKS)
    holds = {face: (usual[..., face == _LOW_DICE] == HOLD).any(axis=-1) for face in (1, 2)}
    throws = {face: (usual[..., face == _LOW_DICE] == BOTH).any(axis=-1) for face in (1, 2)}

    crib = [
        f"After throw {_STAGE_NAMES[stage]}, "
        f"{standing_against(least[stage, lowests].tolist(), lowests, 'the lowest score', _name)}."
        if seat
        else f"After throw {_STAGE_NAMES[stage]}, stand on {_name(least[stage, TOP])} or better."
        for stage in stages
    ]
    said = np.full(usual.shape, BOTH, np.uint8)
    for face in (1, 2):
        sentence, held = _holding(face, holds[face], throws[face], stages, lowests)
        crib.append(sentence)
        said[held[..., None] & HOLDABLE & (face == _LOW_DICE)] = HOLD
    said[least[..., None] <= RANKS] = STAND
    if seat > 1 or (said != usual)[stages][:, lowests].any():
        crib.append(_cost(setup, seat, said))

    grid = Grid(
        Axis("After throw", [_STAGE_NAMES[stage] for stage in stages]),
        Axis("Lowest score so far", [_name(low) for low in lowests] if seat else ["none"]),
        least[stages][:, lowests].T.astype(float),
        "Stand on this or better" + ", with no Thief and no tie so far" * (seat > 1),
        {rank: _name(rank) for rank in range(len(DICE))},
        exceptions=exceptions[stages][:, lowests].T,
    )
    return Policy(crib, rows, grid)


def _name(rank: int) -> str:
    return "Thief" if rank == TOP else str(SCORES[rank])


def _positions(ties: Ties, seat: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """Each lowest score, number of Thieves and tie that this seat can find."""
    groups: dict[int, tuple[int, ...]] = {0: ()}
    for other in range(seat):
        groups = {tie + ties.steps[other]: (*tied, other) for tie, tied in groups.items()} | groups
    yield TOP, seat, tuple(range(seat))
    for lowest, tied in product(_PLAIN, sorted(filter(None, groups.values()), key=len)):
        for thieves in range(seat - len(tied) + 1):
            yield lowest, thieves, tied


def _holding(
    face: int, holds: Bools, throws: Bools, stages: list[int], lowests: list[int]
) -> tuple[str, Bools]:
    """The sentence, and where it says to hold. The arrays are by stage and lowest score. Where
    every hand with this face stands, neither is true, and the advice for the next score will do."""
    opening = "When you throw again,"
    if not holds[stages][:, lowests].any():
        return f"{opening} never hold a {face}.", np.zeros_like(holds)
    if not throws[stages][:, lowests].any():
        return f"{opening} always hold a {face}.", np.ones_like(holds)
    alike: dict[str, list[str]] = {}
    held = holds.copy()
    for low in reversed(_PLAIN):
        held[:, low] |= ~throws[:, low] & held[:, low + 1]
    for stage in stages:
        if own := [low for low in lowests if held[stage, low]]:
            when = f"if the lowest score is {spans(own, lowests, _name)}"
            alike.setdefault(when * (own != lowests), []).append(_STAGE_NAMES[stage])
    cases = (
        f"after throw {listing(names, 'or')} {when}".strip() if len(names) < len(stages) else when
        for when, names in alike.items()
    )
    return f"{opening} hold a {face} only {'; or '.join(cases)}.", held


def _cost(setup: Setup, seat: int, said: Moves) -> str:
    best = list(solved_moves(setup))
    rough = [*best[:seat], said[:, :, None, None], *best[seat + 1 :]]
    drinks = (
        losses_and_drinks(setup, backwards(setup, given=moves))[1][seat] for moves in (rough, best)
    )
    says = "this seat averages {} drinks against the same opponents"
    what = "earlier Thieves and ties" if seat > 1 else "a few odd hands"
    return cost_in_words(says, next(drinks), next(drinks), False, what)
