"""Strategies with parameters: defaults, partials and closures."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from functools import partial, wraps
from typing import NamedTuple

import numpy as np
import pytest
from numba.core import event

import oddslab
from oddslab import InputError
from oddslab.catalog import find_game
from oddslab.model.own_strategies import ask, own_strategies
from oddslab.model.setup import set_up

FEW = {"rounds": 400, "seed": 1, "method": "simulate"}


def hold(total, limit=20):
    return total < limit


def holding(limit):
    return lambda total: total < limit


def played(strategy, **options):
    return oddslab.run("pig", strategy=strategy, **FEW, **options).to_frame()


def answer(strategy, total=3):
    """The compiled function's, without the cost of compiling a game around it."""
    return ask(own_strategies(set_up(find_game("pig"), None, strategy)), 1, (total, 5, 7, 100))


def text(strategy):
    return set_up(find_game("pig"), None, strategy).strategy_text


@contextmanager
def compiling_nothing():
    with event.install_recorder("numba:compile") as recorder:
        yield
    assert [record.data["dispatcher"] for _, record in recorder.buffer] == []


def test_new_code_is_seen_to_compile():
    with pytest.raises(AssertionError), compiling_nothing():
        answer(lambda total: total * 977)


def test_new_values_in_any_seats_compile_nothing_and_play_as_the_named_strategy():
    played(hold)
    with compiling_nothing():
        own = played([partial(hold, limit=9), hold, partial(hold, limit=31)], players=3)
        mixed = played(["hold-at:20", partial(hold, limit=9), "hold-at:31"], players=3)
    again = played([partial(hold, limit=9), "hold-at:20", "hold-at:31"], players=3)
    assert own["estimate"].equals(again["estimate"])
    assert not own["estimate"].equals(mixed["estimate"])
    assert set(own["strategy"]) == {"own:hold(limit=9) own:hold(limit=20) own:hold(limit=31)"}


def by_keyword(*, total, step, extra=1):
    return total + step + extra


def in_front(step, extra, total):
    return total + step + extra


def by_default(n):
    return lambda total, step=n: total + step + 1


def by_closure(n):
    return lambda total: total + n + 1


def in_a_comprehension(n):
    return lambda total: total + sum([n for _ in range(1)]) + 1


def at_the_top(n):
    return eval("lambda total: total + n + 1", {"n": n})


@pytest.mark.parametrize(
    "make",
    [
        by_default,
        by_closure,
        in_a_comprehension,
        at_the_top,
        lambda n: partial(by_keyword, step=n),
        lambda n: partial(partial(in_front, n), 1),
    ],
)
def test_every_way_to_hold_a_value_passes_it(make):
    assert answer(make(10)) == 14
    with compiling_nothing():
        assert answer(make(-20)) == -16


def test_partials_that_python_does_not_merge_are_read_as_it_calls_them():
    class Marked(partial):
        def __call__(self, *arguments, **keywords):
            return super().__call__(*arguments, **keywords)

    assert text(partial(Marked(in_front, 4), 2)) == "own:in_front(step=4,extra=2)"
    assert text(partial(Marked(hold, limit=4), limit=2)) == "own:hold(limit=2)"


class Style(NamedTuple):
    bold: bool
    marks: np.ndarray
    weight: float


def test_tuples_and_arrays_are_passed_whatever_their_length():
    def make(marks, grid):
        style = Style(len(marks) > 4, np.array(marks, np.int8), marks[0] / 4)
        return lambda total: (
            style.bold + style.marks[-1] + style.weight + grid[1, total] + grid.sum() + len(grid)
        )

    small = make([1, 2, 3], np.arange(8.0).reshape(2, 4))
    large = make([9, 8, 7, 6, 5, 4, 3, 2, -1], np.arange(30.0).reshape(5, 6).T[:, ::-1])
    assert answer(small) == small(3)
    with compiling_nothing():
        assert answer([small, large]) == large(3)


def test_a_list_may_mix_whole_numbers_and_floats():
    assert answer(partial(lambda total, marks: marks[total], marks=[1, 2, 3, 4.5])) == 4.5


def test_each_value_keeps_its_own_type():
    def odd(total, n=0):
        return n % 2 + total

    for n in (2**53 + 1, float(2**53 + 1), True, np.float32(0.5)):
        assert answer(partial(odd, n=n)) == odd(3, n)


def test_a_value_that_changes_between_runs_is_never_stale():
    limit, marks = 1, np.array([10])

    def changing(total):
        return total + limit + marks[0]

    before = set_up(find_game("pig"), None, changing)
    limit, marks[0] = 2, 20
    assert answer(changing) == 25
    assert ask(own_strategies(before), 0, (3, 0, 0, 0)) == 14
    assert before.strategy_text == "own:changing(limit=1,marks=[10])"


def test_values_that_cannot_be_arguments_are_compiled_in():
    def double(total):
        return 2 * total

    def choosy(total, first="a", second="a", rule=double, unused=None):
        return rule(total) + (first == "b") + 10 * (second == "b")

    assert answer(partial(choosy, first="b")) == 7
    assert answer(partial(choosy, second="b")) == 16
    assert text(choosy) == "own:choosy(first='a',second='a',rule=double,unused=None)"


def test_code_that_needs_a_constant_still_plays():
    def make(place):
        mixed = (10, 2.5)
        return lambda total: total + mixed[place]

    assert [answer(make(0)), answer(make(1))] == [13, 5.5]
    inner = eval("lambda total: sum([total if bold else 0 for _ in range(2)])", {"bold": False})
    assert answer(inner) == 0


def test_a_fact_is_given_in_place_of_a_default_but_not_of_a_partials_value():
    def to_go(score, goal=50):
        return goal - score

    assert (answer(to_go), text(to_go)) == (95, "own:to_go")
    assert answer(partial(to_go, goal=30)) == 25


def test_a_wrapper_is_given_what_the_function_inside_asks_for():
    def lead(score, rival):
        return score - rival

    assert answer(wraps(lead)(lambda mine, theirs: 10 * lead(mine, theirs))) == -20


def test_the_strategy_column_tells_values_apart_without_spaces():
    def wrapping(inner):
        return lambda total: inner(total)

    assert text(holding(20.0)) == "own:lambda(limit=20.0)"
    assert text(holding([1, (True, "a b")])) == r"own:lambda(limit=[1,[True,'a\x20b']])"
    assert text(wrapping(holding(4))) == "own:lambda(inner=lambda(limit=4))"
    assert text(lambda total: hold(total)) == "own:lambda"
    tables = {text(holding(np.full((50, 50), n))) for n in (1, 2)}
    assert len(tables) == 2
    assert all(table.startswith("own:lambda(limit=[50x50#") for table in tables)


def writes(total, seen=np.zeros(1)):  # noqa: B008
    seen[0] += 1
    return total < seen[0]


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (partial(hold, limit={"a": 1}), "limit is of the type dict"),
        (partial(hold, limit=Fraction(1, 2)), "of the type Fraction"),
        (partial(hold, limit=10**30), "limit is too large"),
        (partial(hold, limit=random.random), "compiled code cannot take"),
        (partial(hold, limt=3), "does not fit 'hold'.*limt"),
        (partial(hold, 1, 2, 3), "does not fit 'hold'"),
        (partial(print, 1), "plain function"),
        (by_keyword, "asks for 'step'.*or else have a default"),
        (lambda *total: True, r"asks for '\*total'"),
        (writes, "cannot be compiled"),
    ],
)
def test_a_value_that_cannot_play_gets_one_message(strategy, cause):
    with pytest.raises(InputError, match=cause):
        answer(strategy)


def test_the_guards_cover_passed_values():
    def power(total, n=2):
        return total**n

    assert answer(power) == 9
    with pytest.raises(InputError, match="negative power"):
        answer(partial(power, n=-1))
    with pytest.raises(InputError, match="beyond"):
        answer(partial(power, n=50))
    with pytest.raises(InputError, match=r"answers -2 as Python, but 0 once compiled"):
        played(lambda total, bold=True: ~bold)


def test_values_travel_to_workers():
    marks = np.array([12, 30])
    seated = [partial(hold, limit=9), lambda total, score: total < marks[score % 2]]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert played(seated, executor=pool).equals(played(seated))


def test_a_tournament_tells_values_apart_and_compiles_once():
    played(hold)
    entrants = [partial(hold, limit=limit) for limit in (2, 20, 60)]
    with compiling_nothing():
        rows = oddslab.tournament("pig", strategy=entrants, **FEW).to_frame()
    ranked = list(rows.query("opponent == 'all'")["strategy"])
    assert ranked[0] == "own:hold(limit=20)"
    assert set(ranked[1:]) == {"own:hold(limit=2)", "own:hold(limit=60)"}
    with pytest.raises(InputError, match="entered twice"):
        oddslab.tournament("pig", strategy=[hold, partial(hold, limit=20)])
