"""Best play in Mariner, for a person."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from oddslab.engine.best_play import Axis, Grid, Policy
from oddslab.engine.setup import Setup
from oddslab.exact.rethrows import STAND, Moves
from oddslab.games.mariner.deals import BOTH, CREWS, HANDS, UNMANNED, moves_by_seat
from oddslab.games.shared.policies import Row, spans

_MOVES = ("stand", "throw both", "keep the higher", "keep the lower")
_THROWS_LEFT = ("two throws left", "one throw left")
_CREWS = range(2, 13)


def policy(setup: Setup, seat: int) -> Policy:
    """The crib and grid are for the first deal; the rows cover every place in a deal."""
    by_place = moves_by_seat(setup)[seat]

    def rows() -> Iterator[Row]:
        for place, made, hand in product(range(setup.seats), (0, 1), range(UNMANNED, len(HANDS))):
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
    cases = list(product(_ties(seat), (0, 1)))
    lowest = [
        [min(_standing(moves[made, tied, best]), default=np.nan) for best in bests]
        for tied, made in cases
    ]
    grid = Grid(
        Axis("Best crew so far", [best or "none" for best in bests]),
        Axis("You have", [_THROWS_LEFT[made] + ", best tied" * tied for tied, made in cases]),
        np.array(lowest, float),
        "Lowest crew to stand on",
    )
    return Policy(list(_crib(moves, seat, setup["split_crew"])), rows, grid)


def _bests(place: int) -> list[int]:
    return [0, *_CREWS] if place else [0]


def _ties(place: int) -> tuple[int, ...]:
    return (0, 1) if place > 1 else (0,)


def _standing(by_hand: Moves) -> list[int]:
    """The crews to stand on, whichever dice make them."""
    return [crew for crew in _CREWS if (by_hand[crew == CREWS] == STAND).all()]


def _crib(moves: Moves, place: int, split_crew: bool) -> Iterator[str]:
    for by_best, left in zip(moves[:, 0], _THROWS_LEFT, strict=True):
        standing = _standing(by_best[0])
        crews = "any crew" if standing == list(_CREWS) else spans(standing, _CREWS)
        advice = f"With {left}, {f'stand on {crews}' if crews else 'throw again'}"
        level = spans([crew for crew in _CREWS if crew in _standing(by_best[crew])], _CREWS)
        if place:
            advice += " if it beats the best so far" * bool(crews)
            advice += f"; settle for a tie on {level}" if level else "; never settle for a tie"
        yield f"{advice}."
    if split_crew:
        thrown = {
            HANDS[hand][0] for hand in range(UNMANNED, len(HANDS)) if moves[1, 0, 0, hand] == BOTH
        }
        kept = spans(range(max(thrown, default=0) + 1, 7), range(1, 7))
        if kept:
            yield f"When you throw again, keep a die of {kept}, if the crew can still win with it."
    yield "This is for the first deal. A replay moves you to another place, with other figures."
