"""A step that the solver would get wrong in silence is refused, with its cause and its fix."""

import itertools
import random

import numpy as np
import pytest

import oddslab
from oddslab import InputError, Kind, Metric, Whole
from oddslab.exact.budget import QUICK
from oddslab.model.exact_values import exact_means
from tests.steps.games import TEN, WIN, game, ten
from tests.support import setup_of

calls, memory, ticks = 0, np.zeros(1, np.int64), itertools.count()


def sets_a_global(dice, table, state, sheet):
    global calls
    calls += 1
    return True


def changes_an_array(dice, table, state, sheet):
    memory[0] += dice.roll(0, 6)
    return True


def with_a_list():
    thrown = []

    def step(dice, table, state, sheet):
        thrown.append(dice.roll(0, 6))
        return len(thrown) > 2

    return step


def changes_a_default(dice, table, state, sheet, seen={}):  # noqa: B006
    seen[len(seen)] = dice.roll(0, 6)
    return True


def counts_unseen(dice, table, state, sheet):
    dice.roll(0, 2 + next(ticks) % 2)
    return True


def changes_the_table(dice, table, state, sheet):
    table.goal += 1
    return True


def uses_random(dice, table, state, sheet):
    return random.random() < 0.5


def reads_the_sheet(dice, table, state, sheet):
    sheet.score += dice.roll(0, 6)
    return sheet.score > 10


def doubles_the_sheet(dice, table, state, sheet):
    sheet.score *= 2
    return True


def copies_the_sheet(dice, table, state, sheet):
    sheet.win[0] = sheet.score
    return True


def wipes_the_sheet(dice, table, state, sheet):
    if dice.roll(0, 6) == 1:
        sheet.score = 0
        return True
    sheet.score += 1
    return False


def wins_again(dice, table, state, sheet):
    sheet.win[0] += 1
    return dice.roll(0, 6) == 1


def halves_the_state(dice, table, state, sheet):
    state[0] = dice.roll(0, 6) / 2
    return True


def scores_a_half(dice, table, state, sheet):
    sheet.score += 0.5
    return True


def misspells(dice, table, state, sheet):
    sheet.scroe = 1
    return True


def seats_a_stranger(dice, table, state, sheet):
    sheet.win[1] = 1
    return True


def forgets_to_return(dice, table, state, sheet):
    state[0] = dice.roll(0, 6)


def counts_for_ever(dice, table, state, sheet):
    state[0] += 1
    return False


def gets_stuck(dice, table, state, sheet):
    state[0] = max(state[0], dice.roll(0, 6))
    return state[0] < 6


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (sets_a_global, "more than its state: line .* changes the outer variable calls"),
        (changes_an_array, "changes 'memory'.* more than its state"),
        (with_a_list(), "changes 'thrown'.* more than its state"),
        (changes_a_default, "changes 'seen'.* more than its state"),
        (counts_unseen, "two ways on the same dice"),
        (changes_the_table, "changes `table`"),
        (uses_random, "more than its state: line .* uses random.random"),
        (reads_the_sheet, r"reads sheet.score.*line \d+ of 'reads_the_sheet'.*Keep .* in `state`"),
        (doubles_the_sheet, "reads sheet.score"),
        (copies_the_sheet, "reads sheet.score"),
        (wipes_the_sheet, "write sheet.score when an earlier step has put a number there"),
        (wins_again, "write sheet.win when an earlier step has put a number there"),
        (halves_the_state, "whole numbers, not 0.5"),
        (scores_a_half, "puts 0.5 in sheet.score"),
        (misspells, "sheet.scroe, which is no metric"),
        (seats_a_stranger, "past the last seat"),
        (forgets_to_return, "returns None.*Return True"),
        (gets_stuck, r"cannot end once its state is \[6\]"),
        (lambda dice, table, state, sheet: state[1] > 0, r"from the state \[0\].*out of bounds"),
        (lambda dice, table, state, sheet: dice.roll(1, 6) > 1, "seat 1, but the last is 0"),
        (lambda dice, table, state, sheet: dice.choose(0, 0) > 1, "0 options"),
        (counts_for_ever, "100,000 steps in a row without a throw"),
        (lambda dice, table, sheet: True, "four arguments"),
    ],
)
def test_a_slip_in_a_step_is_named(step, message):
    metrics, settings = [Metric("score", ""), WIN], [Whole("goal", 1, "", 1, 9)]
    with pytest.raises(InputError, match=message):
        oddslab.run(game(step, [0], metrics, aim="score", settings=settings), method="simulate")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"aim": ""}, "choices need an aim.*'score'"),
        ({"aim": "-scor"}, "'-scor' is no metric"),
        ({"start": None}, "step needs a start"),
        ({"start": [0.5]}, "list of whole numbers"),
        ({"start": lambda table: [table.goal]}, r"start\(table\) fails"),
        ({"start": [0] * 101}, "the limit is 100"),
        ({"rules": ten}, "only one of them"),
        ({"solve": ten}, "solve is not needed"),
        ({"step": None}, "no rules"),
        ({"step": None, "rules": ten}, "start and aim go with step"),
    ],
)
def test_a_slip_in_the_definition_is_named(given, message):
    with pytest.raises(InputError, match=message):
        oddslab.run(game(**{"step": ten, "aim": "score"} | given))


def test_a_strategy_must_take_an_option_on_offer():
    with pytest.raises(InputError, match=r"state=\[2\]\), returns 2. .* from 0 to 1"):
        exact_means(setup_of(TEN, None, lambda state: state[0]), QUICK)


def test_a_loop_inside_a_step_has_no_exact_values():
    def until_six(dice, table, state, sheet):
        while dice.roll(0, 6) < 6:
            sheet.score += 1
        return True

    with pytest.raises(oddslab.CannotFinish, match="return from the step after each throw"):
        oddslab.run(game(until_six), method="exact")


def test_a_player_who_would_never_stop_has_no_best_play():
    def dawdle(dice, table, state, sheet):
        sheet.score += 1
        return dice.choose(0, 2) == 1

    with pytest.raises(InputError, match="Best play cannot be worked out"):
        oddslab.run(game(dawdle, aim="score"), strategy="optimal")


@pytest.mark.parametrize(
    "ask", [oddslab.solve, oddslab.tournament, lambda game: oddslab.run(game, strategy="optimal")]
)
def test_the_author_of_rules_is_told_how_to_get_best_play(ask):
    def rules(dice, table, sheet):
        sheet.hit = dice.roll(0, 6) > 3

    with pytest.raises(InputError, match=r"written with `rules`.*dice\.choose") as raised:
        ask(oddslab.Game(id="mine", rules=rules, metrics=[Metric("hit", "", Kind.CHANCE)]))
    assert "no choices" not in str(raised.value)


def score():
    return random.random()


def test_a_metric_may_share_its_name_with_a_function_that_the_step_never_calls():
    def step(dice, table, state, sheet):
        sheet.score = dice.roll(0, 6)
        return True

    assert oddslab.run(game(step), method="exact").figure("score").exact == 3.5
