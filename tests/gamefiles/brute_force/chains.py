"""Means and best play over every state of a game, by elimination in fractions."""

from collections import Counter
from fractions import Fraction as F
from typing import NamedTuple

from tests.gamefiles.brute_force.arithmetic import Unsuitable

MAX_MOVES = 800
MAX_BITS = 2000


class Move(NamedTuple):
    gains: tuple
    """Pairs of a metric with its subject, and an amount."""
    to: object
    """A state, a `Choice`, or None at the end."""


class Choice(NamedTuple):
    seat: int
    aim: tuple
    moves: tuple


class Chain:
    """`moves_from(state)` gives pairs of a move and its chance. States are numbered as they finish
    a depth-first walk, so that most moves lead to a lower number."""

    def __init__(self, start, moves_from):
        found, order, waiting, size = {}, [], [(start, False)], 0
        while waiting:
            state, is_done = waiting.pop()
            if is_done:
                order.append(state)
            elif state is not None and state not in found:
                is_choice = isinstance(state, Choice)
                found[state] = [(m, 1) for m in state.moves] if is_choice else moves_from(state)
                if (size := size + len(found[state])) > MAX_MOVES:
                    raise Unsuitable
                waiting += [(state, True), *((move.to, False) for move, _ in found[state])]
        numbers = {state: number for number, state in enumerate(order)}
        self.choices = {n: state for n, state in enumerate(order) if isinstance(state, Choice)}
        self.moves = [[(m.gains, numbers.get(m.to), c) for m, c in found[s]] for s in order]

    def means(self, taken):
        """For each state, the mean of each metric from there on. The start is last."""
        rows = []
        for number, moves in enumerate(self.moves):
            row = Counter()
            for gains, to, chance in [moves[taken[number]]] if number in taken else moves:
                for key, amount in (*gains, *[(to, 1)] * (to is not None)):
                    row[key] += chance * amount
            while earlier := [key for key in row if isinstance(key, int) and key < number]:
                _substitute(row, min(earlier), rows)
            if (back := row.pop(number, 0)) == 1:
                raise Unsuitable
            rows.append(Counter({key: F(part) / (1 - back) for key, part in row.items()}))
        for row in reversed(rows):
            for later in [key for key in row if isinstance(key, int)]:
                _substitute(row, later, rows)
        return rows

    def best_play(self, fixed):
        """What each choice takes, improved until nobody would change. `fixed` is by `Choice`."""
        taken = {number: fixed.get(choice, 0) for number, choice in self.choices.items()}
        for _ in range(10):
            means, better = self.means(taken), dict(taken)
            for number, choice in self.choices.items():
                if choice not in fixed:
                    worth = [
                        sum(amount for key, amount in gains if key == choice.aim)
                        + (0 if to is None else means[to][choice.aim])
                        for gains, to, _ in self.moves[number]
                    ]
                    # Doubles cannot tell such options apart, and the manual allows for that.
                    scale = max(1, *map(abs, worth))
                    if any(0 < max(worth) - each < scale / F(10**8) for each in worth):
                        raise Unsuitable
                    better[number] = worth.index(max(worth))
            if better == taken:
                return taken, means[-1]
            taken = better
        raise Unsuitable

    def largest_gains(self):
        largest = Counter()
        for key, amount in (gain for moves in self.moves for move in moves for gain in move[0]):
            largest[key] = max(largest[key], abs(amount))
        return largest


def _substitute(row, number, rows):
    share = row.pop(number)
    for key, part in rows[number].items():
        row[key] += share * part
    if len(row) > 60 or share.denominator.bit_length() > MAX_BITS:
        raise Unsuitable
