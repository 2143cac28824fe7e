"""NumPy: batches that fit the cache, one-byte numbers, and finished games dropped as they go."""

from collections.abc import Callable
from itertools import product

import numpy as np

from benchmarks.peers import Outcome

BATCH = 2**16

generator = np.random.Generator(np.random.SFC64(1))


def _in_batches(play: Callable[[int], Outcome], batch: int = BATCH) -> Callable[[int], Outcome]:
    def play_all(rounds: int) -> Outcome:
        parts = [play(min(batch, rounds - done)) for done in range(0, rounds, batch)]
        return np.sum([wins for wins, _ in parts], axis=0).tolist(), sum(n for _, n in parts)

    return play_all


def _bytes_under(limit: int, count: int) -> np.ndarray:
    """Raw bytes, with those from `limit` up drawn again."""
    drawn = generator.bit_generator.random_raw(count // 8 + 1).view(np.uint8)[:count]
    if len(again := np.flatnonzero(drawn >= limit)):
        drawn[again] = generator.integers(limit, size=len(again), dtype=np.uint8)
    return drawn


def _ordinary_under_over(rounds: int) -> Outcome:
    total = generator.integers(1, 7, rounds) + generator.integers(1, 7, rounds)
    under, over = np.count_nonzero(total < 7), np.count_nonzero(total > 7)
    return [under, rounds - under - over, over], 0


def under_over(rounds: int) -> Outcome:
    """A byte under 252 is one of the 36 throws, numbered in order of their totals."""
    under = not_over = played = 0
    while played < rounds:
        wanted = min(4 * BATCH, rounds - played)
        drawn = generator.bit_generator.random_raw(wanted // 8 + 1).view(np.uint8)[:wanted]
        under += np.count_nonzero(drawn < 15 * 7)
        not_over += np.count_nonzero(drawn < 21 * 7)
        played += np.count_nonzero(drawn < 36 * 7)
    return [under, not_over - under, rounds - not_over], 0


def _pig(rounds: int) -> Outcome:
    wins, turns, seat = [0, 0], 0, 0
    mine, theirs = np.zeros((2, rounds), np.uint8)
    while len(mine):
        turns += len(mine)
        enough, total = np.minimum(20, 100 - mine), np.zeros_like(mine)
        throwing = np.ones(len(mine), bool)
        while throwing.any():
            face = _bytes_under(252, len(mine)) // 42 + 1
            total += face * throwing
            total *= (face > 1) | ~throwing
            throwing &= (face > 1) & (total < enough)
        mine += total
        going_on = np.flatnonzero(mine < 100)
        wins[seat] += len(mine) - len(going_on)
        mine, theirs, seat = theirs[going_on], mine[going_on], 1 - seat
    return wins, turns


def _after_throw(found: int, throw: tuple[int, ...]) -> int:
    """How many of ship, captain and mate are found; or, with all three, 3 plus the crew."""
    faces = list(throw[: 5 - found])
    while found < 3 and 6 - found in faces:
        faces.remove(6 - found)
        found += 1
    return found + sum(faces) * (found == 3)


_AFTER = np.array(
    [_after_throw(found, throw) for found in range(4) for throw in product(range(1, 7), repeat=5)],
    np.uint8,
)


def _mariner(rounds: int) -> Outcome:
    wins, deals, first = np.zeros(4, int), 0, 0
    while rounds:
        deals += rounds
        crews = np.zeros((4, rounds), np.uint8)
        best = np.zeros(rounds, np.uint8)
        for place in range(4):
            stands_on = 3 + np.clip(best + 1, 8 if place < 3 else 0, 12)
            state = np.zeros(rounds, np.uint8)
            for _ in range(3):
                throw = generator.integers(7776, size=rounds, dtype=np.uint16)
                after = _AFTER.take(np.minimum(state, 3) * np.uint16(7776) + throw)
                state += (after - state) * (state < stands_on)
            crews[place] = np.maximum(state, 3) - 3
            best = np.maximum(best, crews[place])
        top = crews == best
        won = np.count_nonzero(top & (top.sum(axis=0, dtype=np.uint8) == 1), axis=1)
        wins += np.roll(won, first)
        rounds, first = rounds - int(won.sum()), first + 1
    return wins.tolist(), deals


def _torret(rounds: int) -> Outcome:
    held, spare = np.full((4, rounds), 2, np.uint8), np.full(rounds, 7, np.uint8)
    holders, throws = [], 0
    while len(spare):
        for seat in range(4):
            first, second = _bytes_under(252, 2 * len(spare)).reshape(2, -1)
            at_stake = held[seat] * (spare > 0)
            throws += np.count_nonzero(at_stake)
            ones = (first < 42).view(np.uint8) + (second < 42)
            sixes = (first >= 210).view(np.uint8) + (second >= 210)
            potted = np.minimum(np.minimum(ones, at_stake), spare)
            passed = np.minimum(sixes, at_stake - potted)
            spare -= potted
            held[seat] -= potted + passed
            held[(seat + 1) % 4] += passed
        holders.append((held[1] + 2 * held[2] + 3 * held[3]).compress(spare == 0))
        going_on = np.flatnonzero(spare)
        held, spare = held.take(going_on, axis=1), spare[going_on]
    holder, safe, wins = np.concatenate(holders), np.zeros(rounds, np.uint8), np.zeros(4, int)
    while len(safe):
        throws += len(safe)
        six = _bytes_under(252, len(safe)) < 11 * 7
        holder, safe = (holder + six) & 3, (safe + 1) * ~six
        wins += np.bincount(holder.compress(safe == 3), minlength=4)
        going_on = np.flatnonzero(safe < 3)
        holder, safe = holder[going_on], safe[going_on]
    return wins.tolist(), throws


ordinary_under_over = _in_batches(_ordinary_under_over)
pig, mariner, torret = map(_in_batches, (_pig, _mariner, _torret))
