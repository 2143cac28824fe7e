"""Every way that a roll or a draw can fall. Rolls are spelt out here, and not parsed."""

from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import prod
from typing import NamedTuple


class Throw(NamedTuple):
    dice: tuple
    total: F
    suits: tuple = ()


def mix(pairs):
    """Adds up the chances of equal outcomes."""
    chances = Counter()
    for outcome, chance in pairs:
        chances[outcome] += chance
    return {outcome: chance for outcome, chance in chances.items() if chance}


def pool(count, die, keep=tuple, total=sum):
    ways = product(die.items(), repeat=max(0, int(count)))
    kept = ((tuple(keep([face for face, _ in way])), prod(c for _, c in way)) for way in ways)
    return mix((Throw(dice, total(dice)), chance) for dice, chance in kept)


def high(count):
    return lambda dice: sorted(dice, reverse=True)[:count]


def low(count):
    return lambda dice: sorted(dice)[:count]


def both(first, second, total):
    pairs = product(first.items(), second.items())
    return mix((Throw(a.dice + b.dice, total(a.total, b.total)), p * q) for (a, p), (b, q) in pairs)


def then(throws, total):
    return mix((Throw(t.dice, total(t.total)), chance) for t, chance in throws.items())


def once_more(die, faces):
    again = sum(die.get(face, 0) for face in faces)
    return mix((face, c * again + c * (face not in faces)) for face, c in die.items())


def never(die, face):
    return {other: c / (1 - die.get(face, 0)) for other, c in die.items() if other != face}


def exploding(die, top):
    """As deep as the manual says that counting goes."""
    chances, reach, so_far = {}, F(1), 0
    while reach * die.get(top, 0) >= F(1, 10**18):
        chances |= {so_far + face: reach * c for face, c in die.items() if face != top}
        reach, so_far = reach * die[top], so_far + top
    return chances | {so_far + face: reach * c for face, c in die.items()}


def best_of(first, second):
    pairs = product(first.items(), second.items())
    tops = ((max(a.total, b.total), p * q) for (a, p), (b, q) in pairs)
    return mix((Throw((top,), top), chance) for top, chance in tops)


def rolled_count(counts, die):
    throws = ((pool(count, die), chance) for count, chance in counts.items())
    return mix((throw, p * q) for each, p in throws for throw, q in each.items())


PLAIN = {
    "d2": lambda d, n: pool(1, d(2)),
    "d3": lambda d, n: pool(1, d(3)),
    "d4": lambda d, n: pool(1, d(4)),
    "2d2": lambda d, n: pool(2, d(2)),
    "2d3": lambda d, n: pool(2, d(3)),
    "3d2": lambda d, n: pool(3, d(2)),
    "3d3": lambda d, n: pool(3, d(3)),
    "2dF": lambda d, n: pool(2, d(-1, 0, 1)),
    "2d3ro1": lambda d, n: pool(2, once_more(d(3), [1])),
}
"""`d(3)` is the thrower's d3, and `d(0, 0, 5)` a die with those faces."""
FANCY = {
    "d3 + -2": lambda d, n: then(pool(1, d(3)), lambda t: t - 2),
    "d3 - d2 + 1": lambda d, n: both(pool(1, d(3)), pool(1, d(2)), lambda a, b: a - b + 1),
    "d2 * d3": lambda d, n: both(pool(1, d(2)), pool(1, d(3)), lambda a, b: a * b),
    "(2d2 + 1) * 5": lambda d, n: then(pool(2, d(2)), lambda t: (t + 1) * 5),
    "2d2 × 20,000 gp": lambda d, n: then(pool(2, d(2)), lambda t: t * 20_000),
    "(d4 - 4) / 2": lambda d, n: then(pool(1, d(4)), lambda t: (t - 4) // 2),
    "2d{0,0,-3,2}": lambda d, n: pool(2, d(0, 0, -3, 2)),
    "d{1,40000,-70000}": lambda d, n: pool(1, d(1, 40_000, -70_000)),
    "3d3kh2": lambda d, n: pool(3, d(3), high(2)),
    "3d3kl2": lambda d, n: pool(3, d(3), low(2)),
    "3d2 drop lowest": lambda d, n: pool(3, d(2), high(2)),
    "3d3dh1dl1": lambda d, n: pool(3, d(3), lambda dice: sorted(dice)[1:2]),
    "d4dis": lambda d, n: pool(2, d(4), low(1)),
    "d4ro<=2": lambda d, n: pool(1, once_more(d(4), [1, 2])),
    "2d3rr2": lambda d, n: pool(2, never(d(3), 2)),
    "2d3min2": lambda d, n: pool(2, mix((max(face, 2), c) for face, c in d(3).items())),
    "3d3cs>=2": lambda d, n: pool(3, d(3), total=lambda dice: sum(face >= 2 for face in dice)),
    "3d3ro1kh2cs3": lambda d, n: pool(3, once_more(d(3), [1]), high(2), lambda k: k.count(3)),
    "{d4, 2d2}kh1": lambda d, n: best_of(pool(1, d(4)), pool(2, d(2))),
    "(d2)d3": lambda d, n: rolled_count(d(2), d(3)),
    "d3!": lambda d, n: pool(1, exploding(d(3), 3)),
}
CHANGING = {
    "d3 + (#)": lambda d, n: then(pool(1, d(3)), lambda t: t + n),
    "d2 * (#) - 1": lambda d, n: then(pool(1, d(2)), lambda t: t * n - 1),
    "(#)d2": lambda d, n: pool(n, d(2)),
    "(#)d3kh2": lambda d, n: pool(n, d(3), high(2)),
    "(#)d2dl1": lambda d, n: pool(n, d(2), lambda dice: sorted(dice, reverse=True)[:-1]),
    "(#)d3cs>=2": lambda d, n: pool(n, d(3), total=lambda dice: sum(face >= 2 for face in dice)),
    "d(# + 1)": lambda d, n: pool(1, d(int(n) + 1)),
    "2d(# + 2)ro1kl1": lambda d, n: pool(2, once_more(d(int(n) + 2), [1]), low(1)),
    "(#)d(# + 1)": lambda d, n: pool(n, d(int(n) + 1)),
}
"""An expression stands for #, and `n` is its value."""
ROLLS = PLAIN | FANCY | CHANGING


def draws(left, whole, count):
    """Each draw, with the cards that it leaves. A card is a face and a suit."""
    left = left if count <= len(left) else whole
    ways = {((), left): F(1)}
    for _ in range(int(count)):
        ways = mix(
            (((*hand, card), rest[:place] + rest[place + 1 :]), chance / len(rest))
            for (hand, rest), chance in ways.items()
            for place, card in enumerate(rest)
        )
    for (hand, rest), chance in ways.items():
        faces = tuple(face for face, _ in hand)
        yield Throw(faces, sum(faces), tuple(suit for _, suit in hand)), rest, chance
