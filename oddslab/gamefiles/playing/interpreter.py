"""The one kernel that plays every game file, so that editing a file compiles nothing.

Each register is a row with a number for each of LANES rounds. An operation is a short loop along
its rows, which the compiler turns into vector instructions, so deciding what to do next costs
little beside doing it. When a round ends, its lane starts the next. Exactly as many rounds are
started as are wanted and all are finished, so long rounds are neither dropped nor favoured.

Most games fit in 16 bits, which is several times quicker than 64. Arithmetic that overflows stops
the kernel, and the caller starts again in 64. The dice are the same in both, and so is the result.

Usually all lanes draw on one stream. If each round is given a seed, each lane has a generator of
its own instead, which moves on only when that round throws a die.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from oddslab.gamefiles.program import operations as op
from oddslab.jit.compiling import kernel
from oddslab.jit.intrinsics import multiply_wide
from oddslab.rolling.generators import BLOCK_WORDS, refill
from oddslab.simulate.scalar import BINS, LOWEST, SPILL_ROOM

LANES = BLOCK_WORDS

# The places in `clock`, which lasts from one call to the next.
WANTED, STARTED, FINISHED, SWEEPS, SPILLED, SHORTS_USED, STOPPED_AT = range(7)
# What a call ends with.
PAUSED, FAILED, OVERFLOWED, ENDLESS = range(4)

SHORTS = 4 * BLOCK_WORDS
# Where each row begins in `own`, which holds the lanes' own generators and their latest words.
_A, _B, _C, _COUNTER, _WORDS, OWN_SIZE = (row * LANES for row in range(6))
_MOST_REPEATS = 2_000_000
_FOLD = LANES // 16
# Times this number, each power of two has its own top six bits, which then give its place.
_DE_BRUIJN = np.uint64(0x03F79D71B4CB0A89)
_BIT_PLACES = np.argsort([(int(_DE_BRUIJN) << bit) % 2**64 >> 58 for bit in range(64)])


@cache
def interpreter(kind: type[np.signedinteger[Any]]) -> Callable[..., int]:
    return kernel(_sweeper(kind), f"{__name__}.{kind.__name__}", trusted=True)


def _sweeper(kind: Any) -> Callable[..., int]:
    narrow = kind is np.int16

    def sweep(program: Any, rows: Any, dice: Any, lanes: Any, results: Any, sweeps: int) -> int:
        code, lists, tables, fresh, outputs = program
        clock, room = lanes[0], lanes[3]
        pause_at = clock[SWEEPS] + sweeps
        while clock[FINISHED] < clock[WANTED]:
            if clock[SWEEPS] == pause_at or clock[SPILLED] > SPILL_ROOM:
                break
            clock[SWEEPS] += 1
            at = repeats = 0
            while at < len(code):
                row = code[np.uint64(at)]
                what, to, a, b, c = row[0], rows[row[1]], rows[row[2]], rows[row[3]], rows[row[4]]
                at += 1
                # Its sign is set by any lane that overflows.
                over = kind(0)
                if what == op.STORE:
                    for n in range(LANES):
                        to[n] = _pick(b[n] != 0, a[n], to[n])
                elif what == op.EQUAL:
                    for n in range(LANES):
                        to[n] = a[n] == b[n]
                elif what == op.BOTH:
                    for n in range(LANES):
                        to[n] = a[n] & b[n]
                elif what == op.UNLESS:
                    for n in range(LANES):
                        to[n] = a[n] & ~b[n]
                elif what == op.ADD:
                    for n in range(LANES):
                        x, y = a[n], b[n]
                        to[n] = z = kind(x + y)
                        over = kind(over | ((x ^ z) & (y ^ z)))
                elif what == op.SUBTRACT:
                    for n in range(LANES):
                        x, y = a[n], b[n]
                        to[n] = z = kind(x - y)
                        over = kind(over | ((x ^ y) & (x ^ z)))
                elif what == op.SELECT:
                    for n in range(LANES):
                        to[n] = _pick(a[n] != 0, b[n], c[n])
                elif what == op.AT_MOST:
                    for n in range(LANES):
                        to[n] = a[n] <= b[n]
                elif what == op.BELOW:
                    for n in range(LANES):
                        to[n] = a[n] < b[n]
                elif what == op.UNEQUAL:
                    for n in range(LANES):
                        to[n] = a[n] != b[n]
                elif what == op.EITHER:
                    for n in range(LANES):
                        to[n] = a[n] | b[n]
                elif what == op.LEAST:
                    for n in range(LANES):
                        to[n] = min(a[n], b[n])
                elif what == op.MOST:
                    for n in range(LANES):
                        to[n] = max(a[n], b[n])
                elif what == op.COUNT:
                    seat = c[0]
                    for n in range(LANES):
                        x, y = to[n], _pick(b[n] == seat, a[n], kind(0))
                        to[n] = z = kind(x + y)
                        over = kind(over | ((x ^ z) & (y ^ z)))
                elif what == op.MULTIPLY and narrow:
                    for n in range(LANES):
                        whole = np.int32(np.int32(a[n]) * np.int32(b[n]))
                        to[n] = whole
                        over = kind(over | -kind(whole != np.int32(kind(whole))))
                elif what == op.MULTIPLY:
                    for n in range(LANES):
                        to[n] = a[n] * b[n]
                        over = kind(over | -kind(_is_too_large(a[n], b[n])))
                elif what == op.DIVIDE and narrow:
                    # Processors divide fractions in vectors, but not whole numbers.
                    for n in range(LANES):
                        divisor = np.float32(b[n] + (b[n] == 0))
                        whole = np.int32(np.floor(np.float32(a[n]) / divisor))
                        to[n] = whole
                        over = kind(over | -kind(whole != np.int32(kind(whole))))
                elif what == op.DIVIDE:
                    for n in range(LANES):
                        to[n] = a[n] // b[n]
                elif what == op.DIVISOR:
                    for n in range(LANES):
                        to[n] = _common_divisor(np.int64(a[n]), np.int64(b[n]))
                elif what == op.SMALL_DIE:
                    _small_dice(to, np.uint32(a[0]), dice, clock)
                elif what == op.ANY_DIE:
                    _next_words(c, dice, clock)
                    _any_dice(to, a, b, tables, dice[1])
                elif what == op.LOOK_UP:
                    _look_up(to, a, rows, lists[row[5] :], tables, room)
                elif what == op.FINISH:
                    _finish(a, rows, fresh, outputs, dice, lanes, results)
                else:
                    some = kind(0)
                    for n in range(LANES):
                        some = kind(some | a[n])
                    if what == op.SKIP:
                        at += 0 if some else row[5]
                    elif some and what == op.FAIL:
                        clock[STOPPED_AT] = at - 1
                        return FAILED
                    elif some:
                        at, repeats = at - 1 - row[5], repeats + 1
                        if repeats > _MOST_REPEATS:
                            return ENDLESS
                if over < 0 and (narrow or what == op.COUNT or _matters(what, to, a, b, c)):
                    clock[STOPPED_AT] = at - 1
                    return OVERFLOWED
        return PAUSED

    return sweep


def _pick(mask: Any, a: Any, b: Any) -> Any:
    """Both are read before it chooses, which is what lets the loop around it use vectors."""
    return a if mask else b


def _is_too_large(a: int, b: int) -> bool:
    return abs(float(a) * float(b)) > 9.2e18


def _matters(what: int, to: Any, a: Any, b: Any, mask: Any) -> bool:
    """Whether 64 bits overflowed in a lane that the operation concerns."""
    for n in range(LANES):
        x, y, z = a[n], b[n], to[n]
        summed = (x ^ z) & (y ^ z if what == op.ADD else x ^ y) < 0
        if mask[n] and (_is_too_large(x, y) if what == op.MULTIPLY else summed):
            return True
    return False


def _common_divisor(a: Any, b: Any) -> Any:
    while b:
        a, b = b, a % b
    return abs(a)


def _small_dice(to: Any, sides: Any, dice: Any, clock: Any) -> None:
    """Lemire's method on 16 bits a die. Lanes that it rejects show 0, and are thrown again."""
    bank, shorts = dice[0], dice[2]
    spare, keep = np.uint16(np.uint32(2**16) % sides), np.uint16(0)
    lowest = np.uint16(0)
    while not lowest:
        if clock[SHORTS_USED] == SHORTS:
            refill(bank)
            clock[SHORTS_USED] = 0
        bits = shorts[np.uint64(clock[SHORTS_USED]) :]
        clock[SHORTS_USED] += LANES
        lowest = np.uint16(1)
        for n in range(LANES):
            product = np.uint32(np.uint32(bits[n]) * np.uint32(np.uint16(sides)))
            side = np.uint16(np.uint16(product >> np.uint32(16)) + np.uint16(1))
            side = _pick(np.uint16(product) >= spare, side, np.uint16(0))
            before = np.uint16(np.uint16(to[n]) & keep)
            side = _pick(before != 0, before, side)
            to[n], lowest = side, min(lowest, side)
        keep = np.uint16(2**16 - 1)


def _next_words(mask: Any, dice: Any, clock: Any) -> None:
    """Puts a random word for each lane in `dice[1]`, which is the last part of `bank` or of `own`.

    A lane's own generator is SFC64, as in `jit.dice`.
    """
    bank, _, _, seeds, own = dice
    if not len(seeds):
        refill(bank)
        clock[SHORTS_USED] = SHORTS
        return
    for n in range(LANES):
        a, b, c, counter, throws = own[_A + n], own[_B + n], own[_C + n], own[_COUNTER + n], mask[n]
        own[_WORDS + n] = word = a + b + counter
        own[_A + n] = _pick(throws, b ^ (b >> np.uint64(11)), a)
        own[_B + n] = _pick(throws, c + (c << np.uint64(3)), b)
        own[_C + n] = _pick(throws, ((c << np.uint64(24)) | (c >> np.uint64(40))) + word, c)
        own[_COUNTER + n] = counter + np.uint64(throws)


def _any_dice(to: Any, sides: Any, aliases: Any, tables: Any, words: Any) -> None:
    """A whole word for each die. What is left of it after picking a side settles a loaded one."""
    for n in range(LANES):
        side, rest = multiply_wide(words[n], np.int64(sides[n]))
        if aliases[n] >= 0:
            place = np.uint64(2 * (aliases[n] + side))
            stays = np.int64(rest >> np.uint64(1)) < tables[place]
            other = tables[place + np.uint64(1)]
            side = other + (side - other) * stays
        to[n] = side + 1


def _look_up(to: Any, mask: Any, rows: Any, about: Any, tables: Any, places: Any) -> None:
    is_dense, sums, answers, size, keys = about[0], about[1], about[2], about[3], about[4]
    if is_dense:
        least = np.uint32(tables[sums])
        for n in range(LANES):
            places[n] = -least
        for key in range(keys):
            column, factor = rows[about[5 + 2 * key]], np.uint32(about[6 + 2 * key])
            for n in range(LANES):
                places[n] += np.uint32(np.int32(column[n])) * factor
        table, last = tables[np.uint64(answers) :], np.uint32(size - 1)
        for n in range(LANES):
            places[n] = min(places[n], last)
        for n in range(LANES):
            to[n] = table[places[n]]
        return
    for n in range(LANES):
        to[n] = 0
        if mask[n]:
            total = 0
            for key in range(keys):
                total += rows[about[5 + 2 * key], n] * about[6 + 2 * key]
            place, among = 0, size
            while among > 1:
                half = among >> 1
                place += half * (tables[np.uint64(sums + place + half)] <= total)
                among -= half
            to[n] = tables[answers + place]


def _lanes_in(mask: Any, found: Any, bits: Any) -> Any:
    """Lists and counts them. The mask is folded into bits, so that no other lane is visited."""
    shorts, words = bits
    for n in range(_FOLD):
        folded = np.uint16(0)
        for bit in range(16):
            folded = np.uint16(folded | np.uint16(mask[bit * _FOLD + n]) << np.uint16(bit))
        shorts[n] = folded
    count = np.uint64(0)
    for place in range(_FOLD // 4):
        word = words[place]
        while word:
            bit = _BIT_PLACES[((word & -word) * _DE_BRUIJN) >> np.uint64(58)]
            found[count] = (bit & 15) * _FOLD + 4 * place + (bit >> 4)
            word, count = word & (word - np.uint64(1)), count + np.uint64(1)
    return count


def _finish(
    over: Any, rows: Any, fresh: Any, outputs: Any, dice: Any, lanes: Any, results: Any
) -> None:
    """Notes how the finished rounds came out, in order or in bins, and starts new ones."""
    clock, rounds, begun, finished, bits = lanes
    bins, spill, in_order = results
    done = finished[: _lanes_in(over, finished, bits)]
    for column in range(len(outputs)):
        row, own = rows[np.uint64(outputs[column])], bins[np.uint64(column)]
        if len(in_order):
            for lane in done:
                in_order[np.uint64(rounds[lane]), column] = row[lane]
            continue
        for lane in done:
            place = np.uint64(np.int64(row[lane]) - LOWEST)
            if place < np.uint64(BINS):
                own[place] += 1
            else:
                spill[0, clock[SPILLED]], spill[1, clock[SPILLED]] = column, row[lane]
                clock[SPILLED] += 1
    clock[FINISHED] += len(done)
    going_on = min(len(done), clock[WANTED] - clock[STARTED])
    started, sweep = clock[STARTED], clock[SWEEPS]
    for lane in done[:going_on]:
        rounds[lane], begun[lane] = started, sweep
        started += 1
    clock[STARTED] = started
    seeds, own = dice[3], dice[4]
    for lane in done[: going_on if len(seeds) else 0]:
        seed = seeds[np.uint64(rounds[lane])]
        own[_A + lane], own[_B + lane], own[_C + lane] = seed[0], seed[1], seed[2]
        own[_COUNTER + lane] = 0
    for variable in range(len(fresh)):
        row, first, resting = rows[fresh[variable, 0]], fresh[variable, 1], fresh[variable, 2]
        for lane in done[:going_on]:
            row[lane] = first
        for lane in done[going_on:]:
            row[lane] = resting
