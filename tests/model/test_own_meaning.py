"""A user's function means what it means in Python, or is refused, however rare the branch."""

import math
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import randint

import numba
import numpy as np
import pytest

import oddslab
from oddslab import Game, InputError, Kind, Metric, Whole
from oddslab.jit.compiling import kernel

RARE = 5000
"""The rehearsal's rounds never pick 0 among so many."""
MANY = {"rounds": 100_000, "seed": 1}


def toy(rules, **metric):
    return Game(id="toy", rules=rules, metrics=[Metric("x", "", **metric)])


def slips(dice, table, sheet):
    sheet.net[0] = 2.0 * dice.pick(2) - 1
    sheet.net[1] = -sheet.net[0]
    sheet.mugs[0] = dice.pick(3)
    slip = table.slip if dice.pick(table.rare) == 0 else 0
    if slip == 1:
        sheet.x = 3.5
    elif slip == 2:
        sheet.mugs[1] += 0.5
    elif slip == 3:
        sheet.win = 5
    elif slip == 4:
        sheet.mugs[1] = 3
    elif slip == 5:
        sheet.mugs[-1] = 1
    elif slip == 6:
        sheet.mugs[:2][0] = 0.5
    elif slip == 7:
        sheet.x = dice.roll(0, slip - 7)
    elif slip == 8:
        table.rare += 1


SLIPS = Game(
    id="slips",
    rules=slips,
    seats=2,
    settings=[Whole("slip", 0, "", 0, 8), Whole("rare", RARE, "", 1, RARE)],
    metrics=[
        Metric("x", ""),
        Metric("win", "", Kind.CHANCE),
        Metric("net", "", Kind.MONEY, per_seat=True),
        Metric("mugs", "", per_seat=True, drink="drink", low=0, high=2),
    ],
)
CAUSES = {
    1: "whole numbers",
    2: "whole numbers",
    3: "write 5 in sheet.win.*0 or 1",
    4: "write 3 in sheet.mugs.*0 and 2",
    5: "past the last seat",
    6: "whole numbers",
    7: "sides",
    8: "change `table`",
}


@pytest.mark.parametrize("command", [oddslab.run, oddslab.night, oddslab.drinks])
def test_a_rare_slip_is_refused(command):
    command(SLIPS, **MANY)
    with ThreadPoolExecutor(1) as executor:
        for slip, cause in CAUSES.items():
            oddslab.play(SLIPS, slip=slip, seed=1)
            for where in (None, executor):
                with pytest.raises(InputError, match=cause):
                    command(SLIPS, slip=slip, executor=where, **MANY)


@pytest.mark.parametrize("slip", range(1, 8))
def test_a_narrated_round_is_checked_too(slip):
    with pytest.raises(InputError, match=CAUSES[slip]):
        oddslab.play(SLIPS, slip=slip, rare=1)


@pytest.mark.parametrize(
    ("function", "sound", "unsound", "cause"),
    [
        (lambda n: 2**n, 62, -1, "negative power"),
        (lambda n: pow(3, n), 39, 40, "too large"),
        (lambda n: n**-1, -1, 2, "negative power"),
        (lambda n: n * n, 3 * 10**9, 4 * 10**9, "too large"),
        (lambda n: n + n, 2**62 - 1, 2**62, "too large"),
        (lambda n: 1 << n, 62, 63, "too large"),
        (lambda n: 8 >> n, 63, 64, "shifts"),
        (lambda n: int(10.0**n), 18, 19, "too large"),
        (lambda n: math.sqrt(n), 4, -1, "no finite answer"),
        (lambda n: n**0.5, 4, -4, "no finite answer"),
    ],
)
def test_arithmetic_gives_pythons_answer_or_none(function, sound, unsound, cause):
    assert kernel(function)(sound) == function(sound)
    with pytest.raises(InputError, match=f"line {function.__code__.co_firstlineno} .*{cause}"):
        kernel(function)(unsound)


def test_what_numpy_allows_is_left_alone():
    def rules(dice, table, sheet):
        hand = oddslab.scratch(2)
        hand[0] = 7 / 2
        time, random = np.arange(3) * 2 + 1, min(math.inf, math.fabs(-math.inf), 2)
        sheet.x = hand[0] + (time * time + time).sum() + random

    assert oddslab.run(toy(rules), rounds=10).to_frame()["estimate"][0] == 3 + 44 + 2


@numba.njit
def compiled_coin():
    return np.random.randint(2)


def counting():
    count = 0

    def next_count():
        nonlocal count
        count += 1
        return count

    return next_count


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda: random.random(), "uses random.random"),
        (lambda: randint(0, 1), "uses randint"),
        (lambda: sum([np.random.rand() for _ in range(2)]), "uses np.random.rand"),
        (lambda: time.time(), "uses time.time"),
        (compiled_coin, "'compiled_coin' uses np.random.randint"),
        (counting(), "changes the outer variable count"),
    ],
)
def test_chance_from_elsewhere_is_refused_on_any_branch(source, cause):
    def rules(dice, table, sheet):
        sheet.x = dice.pick(10**9) == 0 and source() > 0

    with pytest.raises(InputError, match=cause):
        oddslab.run(toy(rules), rounds=10)
    with pytest.raises(InputError, match=cause):
        oddslab.run("pig", strategy=lambda total: total < 0 and source() > 0, rounds=10)


def test_compiled_rules_are_held_to_plain_ones():
    def rules(dice, table, sheet):
        hand = np.array([dice.roll(0, 6), dice.roll(0, 6)])
        sheet.x = (hand[0] > 3) + (hand[1] > 3)

    with pytest.raises(InputError, match=r"write 1 in sheet\.x as Python, but 2 once compiled"):
        oddslab.run(toy(rules), rounds=10)


def test_comparisons_of_a_scratch_row_add_up():
    def rules(dice, table, sheet):
        hand = oddslab.scratch(2)
        hand[0], hand[1] = dice.pair(0, 6)
        sheet.x = (hand[0] > 3) + (hand[1] > 3)

    assert oddslab.run(toy(rules), rounds=1000, seed=1).distribution("x").value.max() == 2


def test_a_compiled_strategy_is_held_to_the_plain_one():
    def unset(total):
        if total < 20:
            again = True
        return again

    with pytest.raises(InputError, match=r"'unset', given \(total=2\d\), fails as Python"):
        oddslab.run("pig", strategy=unset, rounds=10)
    with pytest.raises(InputError, match="negative power"):
        oddslab.run("pig", strategy=lambda total: 2**-total > 1e-6, rounds=10)


def test_a_strategys_own_compiled_helper_may_call_a_plain_one():
    def mark():
        return 20

    @numba.njit
    def under(total):
        return total < mark()

    own, plain = (
        oddslab.run("pig", strategy=strategy, rounds=500, seed=1).to_frame()["estimate"]
        for strategy in (lambda total: under(total), lambda total: total < 20)
    )
    assert own.equals(plain)


def jackpot(dice, table, sheet):
    """The true edge is 0.2 - 20,000 / 50,000, or -20%."""
    sheet.x = (1 if dice.happens(0.6) else -1) - 20_000 * (dice.pick(50_000) == 0)


def test_a_declared_range_keeps_a_precision_honest():
    game = toy(jackpot, kind=Kind.EDGE, low=-20_001, high=lambda setup: 1)
    for seed in range(3):
        result = oddslab.run(game, precision=0.05, seed=seed)
        row = result.to_frame().iloc[0]
        assert result.rounds > 10**7
        assert abs(row["estimate"] + 0.2) < 5 * row["se"] < 0.15
        assert "values seen" not in str(result)


def test_a_declared_range_reaches_evenings_and_bouts():
    def rules(dice, table, sheet):
        jackpot = 1000 * (dice.pick(10**9) == 0)
        sheet.net[0], sheet.mugs[0] = jackpot - dice.pick(2), jackpot + 1

    def reach(command, metric, options, **ends):
        net = Metric("net", "", Kind.MONEY, True, **ends)
        mugs = Metric("mugs", "", per_seat=True, drink="drink", **ends)
        game = Game(id="toy", rules=rules, metrics=[net, mugs], seats=2)
        frame = command(game, plays=3, rounds=1000, seed=1, **options).to_frame()
        row = frame[frame["metric"] == metric].iloc[0]
        assert abs(row["estimate"]) <= 3
        return row["high"] - row["estimate"]

    for case in (oddslab.night, "net", {}), (oddslab.drinks, "common", {"con": "0,0"}):
        assert reach(*case) < 0.2 < 2 < reach(*case, low=-1, high=1001)


def test_without_a_range_the_interval_says_what_it_covers():
    game = replace(toy(jackpot, kind=Kind.EDGE), settings=[Whole("unused", 1, "", 1, 2)])
    for answer in (oddslab.run(game, rounds=100), oddslab.sweep(game, vary="unused=1,2", rounds=9)):
        assert "rests on x covers only the values seen" in " ".join(str(answer).split())


@pytest.mark.parametrize(
    ("ends", "cause"),
    [
        ({"low": 0}, "both low and high"),
        ({"low": 2, "high": 1}, "smaller first"),
        ({"low": 0, "high": math.inf}, "finite numbers"),
        ({"low": "0", "high": 1}, "finite numbers"),
        ({"low": 0, "high": lambda setup: setup["ante"]}, "functions such as"),
        ({"low": 0, "high": 5, "kind": Kind.CHANCE}, "always 0 and 1"),
    ],
)
def test_a_faulty_range_is_named(ends, cause):
    with pytest.raises(InputError, match=cause):
        oddslab.run(toy(jackpot, **ends))
