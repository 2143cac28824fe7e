"""What one die of a pool comes to, after its rerolls and explosions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import ceil, comb, log

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.rolling.notation import write_roll
from oddslab.rolling.rolls import MAX_EXPLOSIONS, Pool, faces_of

MAX_REROLLS = 10_000
NEGLIGIBLE = 1e-18
"""A die stops exploding once the chance of getting so far is under this."""

DieWays = Mapping[int, int]


def explosions_needed(pool: Pool, weights: Sequence[int] | None = None) -> int:
    """How often a die must be allowed to explode, for the rest to be negligible."""
    if not pool.explodes:
        return 0
    throw = _throw_ways(pool, weights)
    top, whole = throw.get(max(faces_of(pool)), 0), sum(throw.values())
    if (top / whole) ** MAX_EXPLOSIONS > NEGLIGIBLE:
        raise InputError(
            f"{quoted(write_roll(pool))} explodes so often that it could pass the limit of "
            f"{MAX_EXPLOSIONS} explosions. Make its highest face rarer."
        )
    return ceil(log(NEGLIGIBLE) / log(top / whole)) if top else 0


def check_rerolls(pool: Pool, weights: Sequence[int] | None) -> None:
    """Counting does not mind how long rerolls go on, but throwing does."""
    if pool.rerolls_always:
        standing = sum(_throw_ways(pool, weights).values()) / sum(weights or [len(faces_of(pool))])
        if (1 - standing) ** MAX_REROLLS > NEGLIGIBLE:
            raise InputError(
                f"{quoted(write_roll(pool))} is rerolled so often that it could pass the limit of "
                f"{MAX_REROLLS:,} rerolls. Reroll fewer faces."
            )


def die_ways(pool: Pool, explosions: int, weights: Sequence[int] | None = None) -> DieWays:
    """`weights` load its sides."""
    ways = throw = _throw_ways(pool, weights)
    if explosions and (top := max(faces_of(pool))) in throw:
        ways, whole = defaultdict(int), sum(throw.values())
        for depth in range(explosions + 1):
            reaching = throw[top] ** depth * whole ** (explosions - depth)
            for face, weight in throw.items():
                if face != top or depth == explosions:
                    ways[depth * top + face] += reaching * weight
    if pool.least is None:
        return ways
    raised: dict[int, int] = defaultdict(int)
    for face, weight in ways.items():
        raised[max(face, pool.least)] += weight
    return raised


def _throw_ways(pool: Pool, weights: Sequence[int] | None) -> dict[int, int]:
    faces = faces_of(pool)
    ways: dict[int, int] = {}
    for face, weight in zip(faces, weights or [1] * len(faces), strict=True):
        if weight:
            ways[face] = ways.get(face, 0) + weight
    if not pool.rerolled:
        return ways
    standing = {face: weight for face, weight in ways.items() if not pool.rerolls(face)}
    if pool.rerolls_always:
        if not standing:
            raise InputError(
                f"{quoted(write_roll(pool))} would be rerolled for ever with these loaded dice. "
                "Give some weight to a face that is not rerolled."
            )
        return standing
    whole = sum(ways.values())
    again = whole - sum(standing.values())
    return {face: weight * (again + whole * (face in standing)) for face, weight in ways.items()}


def placings(
    pool: Pool, count: int, die: DieWays, placed: Sequence[object]
) -> Iterator[tuple[int, int, int, int, int]]:
    """Puts `count` dice in order face by face, the best first, as far as the last that is kept.

    Yields (face, used, size, kept, ways): after `used` better dice, `size` more show that face,
    and `kept` of them count. Of n dice still unplaced, k show a face of weight w in C(n, k) w^k
    ways. `placed[used]` is the caller's count so far, which is empty until so many can be placed.
    """
    worse, start, stop = sum(die.values()), pool.start, len(placed) - 1
    for face in sorted(die, reverse=not pool.lowest_first):
        weight = die[face]
        worse -= weight
        for used in reversed(range(stop)):
            if not placed[used]:
                continue
            left, wanted = count - used, stop - used
            skipped = start - used if start > used else 0
            enough = (weight + worse) ** left - worse**left
            for size in range(1, wanted if worse else 1):
                ways = comb(left, size) * weight**size
                enough -= ways * worse ** (left - size)
                yield face, used, size, size - skipped if size > skipped else 0, ways
            yield face, used, wanted, wanted - skipped, enough
