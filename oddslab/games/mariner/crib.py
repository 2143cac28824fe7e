"""Best play in Mariner, for a person."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from oddslab.base.words import listing
from oddslab.exact.rethrows import STAND, Moves
from oddslab.games.mariner.deals import CREWS, HANDS, KEEP_HIGH, UNMANNED, moves_by_seat
from oddslab.games.shared.policies import Row, spans
from oddslab.model.best_play import Axis, Grid, Policy
from oddslab.model.game import Setup
from oddslab.rolling.narration import show_faces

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
    cases = list(product(_ties(seat), (0, 1)))
    lowest = [
        [min(_standing(moves[made, tied, best]), default=np.nan) for best in bests]
        for tied, made in cases
    ]
    for row in lowest[2:]:
        row[-1] = np.nan  # After a tie on 12 there will be a replay, whatever anyone does.
    grid = Grid(
        Axis("Best crew so far", [best or "none" for best in bests]),
        Axis("Throws left", [f"{2 - made}{', best tied' * tied}" for tied, made in cases]),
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
        yield f"With {left}, {'; '.join(_standing_advice(by_best, place))}."
        if split_crew:
            yield from _keeping_advice(by_best, place)
    yield "That is for the first deal. The full table has the finer points, and the replays."


def _standing_advice(by_best: Moves, place: int) -> Iterator[str]:
    crews = _standing(by_best[0])
    pairs = [
        show_faces(HANDS[hand])
        for hand in _MANNED
        if by_best[0, hand] == STAND and CREWS[hand] not in crews
    ]
    usual = ", or on ".join(filter(None, (spans(crews, _CREWS), listing(pairs, "or"))))
    if not place:
        yield f"stand on {usual}" if usual else "throw again"
        return
    beaten = _bests(place)[:-1]
    any_lead = [best for best in beaten if (by_best[best, best < CREWS] == STAND).all()]
    if any_lead == beaten:
        yield "stand on any crew that takes the lead"
    else:
        yield f"if you lead, stand on {usual}" if usual else "throw again"
        if any_lead:
            yield f"against a crew of {spans(any_lead, beaten)}, any lead will do"
    level = spans([crew for crew in _CREWS if crew in _standing(by_best[crew])], _CREWS)
    yield f"settle for a tie on {level}" if level else "never settle for a tie"


def _keeping_advice(by_best: Moves, place: int) -> Iterator[str]:
    """Only a die with which the crew can still take the lead is spoken of."""
    moves = defaultdict(set)
    for best, hand in product(_bests(place), _MANNED):
        if by_best[best, hand] != STAND and HANDS[hand][0] + 6 > best:
            moves[HANDS[hand][0]].add(by_best[best, hand])
    if kept := [face for face in sorted(moves) if moves[face] == {KEEP_HIGH}]:
        proviso = ", if it leaves you a chance of the lead" * bool(place)
        yield f"If you then throw again, keep a {listing(kept, 'or')}{proviso}."
