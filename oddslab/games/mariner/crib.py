"""Best play in Mariner, for a person."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from oddslab.base.words import listing
from oddslab.cribs.cost import cost_in_words
from oddslab.exact.rethrows import STAND, Moves
from oddslab.games.mariner.deals import (
    BOTH,
    CREWS,
    HANDS,
    KEEP_HIGH,
    UNMANNED,
    chance_with,
    moves_by_seat,
)
from oddslab.games.shared.policies import Row
from oddslab.games.shared.thresholds import standing_against, thresholds_of
from oddslab.model.best_play import Axis, Grid, Policy
from oddslab.model.game import Setup

_MOVES = ("stand", "throw both", "keep the higher", "keep the lower")
_THROWS_LEFT = ("two throws left", "one throw left")
_CREWS = range(2, 13)
_MANNED = range(UNMANNED, len(HANDS))


def policy(setup: Setup, seat: int) -> Policy:
    """The crib and grid are for the first deal; the rows cover every place in a deal."""
    by_place = moves_by_seat(setup)[seat]

    def rows() -> Iterator[Row]:
        for place, made, hand in product(range(setup.seats), (0, 1), _MANNED):
            for tied, best in product(_ties(place), _bests(place)):
                if best or not tied:
                    yield {
                        "place": place + 1,
                        "throws_left": 2 - made,
                        "best": best,
                        "tied": bool(tied),
                        "high": HANDS[hand][0],
                        "low": HANDS[hand][1],
                        "move": _MOVES[by_place[place, made, tied, best, hand]],
                    }

    moves, bests = by_place[seat], _bests(seat)
    least, exceptions = thresholds_of(moves[..., UNMANNED:] == STAND, CREWS[UNMANNED:])
    crib, said = [], np.full(moves.shape, BOTH, np.uint8)
    for made, left in enumerate(_THROWS_LEFT):
        crews = least[made, 0, bests].tolist()
        standing = f"stand on {crews[0]} or better"
        if seat:
            standing = standing_against(crews, bests, "the best crew so far", _name)
        crib.append(f"With {left}, {standing}.")
        if setup["split_crew"] and (kept := _faces_kept(moves[made, 0], bests)):
            proviso = ", if it leaves you a chance of the lead" * bool(seat)
            crib.append(
                f"If you then throw again, keep a higher die of {listing(kept, 'or')}{proviso}."
            )
            for best, hand in product(bests, _MANNED):
                if HANDS[hand][0] in kept and HANDS[hand][0] + 6 > best:
                    said[made, :, best, hand] = KEEP_HIGH
        said[made][:, least[made, 0, :, None] <= CREWS] = STAND
    if (said != moves)[:, _ties(seat)][:, :, bests].any():
        crib.append(_cost(setup, seat, said))
    crib.append("That is for the first deal. In a replay you have another place in the order.")

    tied, made = np.array(list(product(_ties(seat), (0, 1)))).T
    lowest = least[made, tied][:, bests].astype(float)
    # Nobody ties without a crew, and after a tie on 12 there is a replay, whatever anyone does.
    lowest[2:, [0, -1]] = np.nan
    grid = Grid(
        Axis("Best crew so far", [_name(best) for best in bests]),
        Axis("Throws left", [f"{2 - m}{', tied' * t}" for t, m in zip(tied, made, strict=True)]),
        np.where(lowest > _CREWS[-1], np.nan, lowest),
        "Stand on this crew or better",
        exceptions=exceptions[made, tied][:, bests],
    )
    return Policy(crib, rows, grid)


def _name(crew: int) -> str:
    return str(crew or "none")


def _bests(place: int) -> list[int]:
    return [0, *_CREWS] if place else [0]


def _ties(place: int) -> tuple[int, ...]:
    return (0, 1) if place > 1 else (0,)


def _faces_kept(by_best: Moves, bests: list[int]) -> list[int]:
    """The higher dice that are kept whenever the crew can still take the lead with them."""
    moves = defaultdict(set)
    for best, hand in product(bests, _MANNED):
        if by_best[best, hand] != STAND and HANDS[hand][0] + 6 > best:
            moves[HANDS[hand][0]].add(by_best[best, hand])
    return [face for face in sorted(moves) if moves[face] == {KEEP_HIGH}]


def _cost(setup: Setup, seat: int, said: Moves) -> str:
    rough, best = (chance_with(setup, seat, m) for m in (said, moves_by_seat(setup)[seat, seat]))
    left_out = ["ties for the best crew"] * (seat > 1)
    left_out += ["the finer points of keeping a die"] * setup["split_crew"]
    says = "this seat wins {} against the same opponents, with best play in any replay"
    return cost_in_words(says, rough, best, leaves_out=listing(left_out))
