"""The 252 hands of poker dice, numbered from the lowest up, and what a rethrow makes of each."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.rolling.stack import Ints

KINDS = ("no-pair", "pair", "two-pair", "three", "straight", "full-house", "four", "five")
NO_PAIR, PAIR, TWO_PAIR, THREE, STRAIGHT, FULL_HOUSE, FOUR, FIVE = range(8)
TOP_HAND, HAND_BITS = 251, 8

_KIND_OF_SHAPE = {
    (1, 1, 1, 1, 1): NO_PAIR,
    (2, 1, 1, 1): PAIR,
    (2, 2, 1): TWO_PAIR,
    (3, 1, 1): THREE,
    (3, 2): FULL_HOUSE,
    (4, 1): FOUR,
    (5,): FIVE,
}
_CARDS = {1: "ace", 6: "king", 5: "queen", 4: "jack", 3: "ten", 2: "nine"}
_NAMES = (
    "no pair ({faces})",
    "a pair of {0}s ({faces})",
    "two pair, {0}s and {2}s ({faces})",
    "three {0}s ({faces})",
    "a straight, {0} high",
    "a full house, {0}s over {3}s",
    "four {0}s ({faces})",
    "five {0}s",
)


class Hands(NamedTuple):
    """Each array but the last two has an entry for every hand."""

    faces: Ints
    """Each hand's faces, in the order in which they are compared. That puts the dice worth keeping
    first."""
    kind: Ints
    loose: Ints
    """How many dice are thrown again."""
    start: Ints
    """Where each hand's rethrows begin in `outcomes`."""
    outcomes: NDArray[np.int16]
    """`outcomes[throw]` is the hand that a throw of all five dice makes, and `outcomes[start[hand]
    + throw]` the one that a rethrow of that hand's loose dice makes."""
    packed: NDArray[np.int16]
    """`outcomes` again, laid out for the vector kernel in blocks of 216, the throws of three dice.

    A rethrow of fewer dice has its entries repeated to fill a block. The low HAND_BITS of an entry
    are the hand, and the bits above are the block in which that hand's own rethrows begin.
    """


@cache
def all_hands(straights: bool) -> Hands:
    ranked = sorted(
        _strength(faces, straights) for faces in combinations_with_replacement(range(1, 7), 5)
    )
    faces = np.array([[1 if rank == 7 else rank for rank in ranks] for _, ranks in ranked])
    kind = np.array([kind for kind, _ in ranked], np.int64)
    loose = np.array([5, 3, 1, 2, 5, 2, 1, 0], np.int64)[kind]

    # A hand's code has a digit in base 6 for each face, which counts the dice that show it.
    hand_of_code = np.zeros(6**6, np.int16)
    hand_of_code[(6 ** (faces - 1)).sum(1)] = np.arange(len(faces))
    thrown = [np.zeros(1, np.int64)]
    for _ in range(5):
        thrown.append(np.add.outer(thrown[-1], 6 ** np.arange(6)).ravel())
    # Hands that keep the same dice share their rethrows. The lowest hand keeps none, so the fresh
    # throws come first.
    starts: dict[int, int] = {}
    codes: list[int] = []
    start = np.zeros(len(faces), np.int64)
    for hand, count in enumerate(loose):
        kept = int((6 ** (faces[hand, : 5 - count] - 1)).sum())
        if kept not in starts:
            starts[kept] = len(codes)
            codes += (kept + thrown[count]).tolist()
        start[hand] = starts[kept]
    outcomes = hand_of_code[codes]
    return Hands(faces, kind, loose, start, outcomes, _packed(start, outcomes))


def _packed(start: Ints, outcomes: NDArray[np.int16]) -> NDArray[np.int16]:
    firsts, keep_of_hand = np.unique(start, return_inverse=True)
    parts = [part.repeat(max(6**3 // len(part), 1)) for part in np.split(outcomes, firsts[1:])]
    blocks = np.cumsum([0, *map(len, parts)]) // 6**3
    hands = np.concatenate(parts)
    return np.asarray(hands | blocks[keep_of_hand[hands]] << HAND_BITS, np.int16)


def _strength(faces: tuple[int, ...], straights: bool) -> tuple[int, list[int]]:
    showing = Counter(7 if face == 1 else face for face in faces)
    ranks = sorted(showing.elements(), key=lambda rank: (showing[rank], rank), reverse=True)
    if straights and len(showing) == 5 and ranks[0] - ranks[4] == 4:
        return STRAIGHT, ranks
    return _KIND_OF_SHAPE[tuple(sorted(showing.values(), reverse=True))], ranks


def chance_to_beat(hands: Hands, hand: int) -> Fraction:
    """The chance that a rethrow of fair dice improves on the hand."""
    ways = 6 ** int(hands.loose[hand])
    return Fraction(int((hands.outcomes[hands.start[hand] :][:ways] > hand).sum()), ways)


def name_of(hands: Hands, hand: int) -> str:
    faces = hands.faces[hand]
    cards = [_CARDS[face] for face in faces]
    return _NAMES[hands.kind[hand]].format(*cards, faces="-".join(map(str, faces)))
