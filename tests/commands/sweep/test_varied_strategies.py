"""Sweeping the values of a user's own strategy, and whole strategies."""

from functools import partial

import numpy as np
import pytest
from matplotlib.figure import Figure

import oddslab
from oddslab.catalog import find_game
from oddslab.commands.shared.heat_map import label_across
from oddslab.commands.sweep.grid import read_grid
from oddslab.commands.sweep.resuming import SavedPoints
from oddslab.simulate.effort import Effort
from tests.model.test_own_values import FEW, Style, compiling_nothing, hold, holding, played


def points(vary, strategy=None):
    grid = read_grid(find_game("pig"), vary, {}, strategy)
    return {point.levels[0]: point.setup.strategy_text for point in grid.points}


def test_each_point_is_the_run_of_that_value_and_none_compiles():
    played(hold)
    with compiling_nothing():
        swept = oddslab.sweep("pig", strategy=[hold, "hold-at:20"], vary={"limit": [5, 25]}, **FEW)
    for limit, rows in swept.to_frame().groupby("limit"):
        alone = played([partial(hold, limit=limit), "hold-at:20"])
        assert rows.drop(columns="limit").reset_index(drop=True).equals(alone)
    assert set(swept.to_frame()["limit"]) == {5, 25}
    assert "Strategy: own:hold:varied hold-at:20." in " ".join(str(swept).split())


@pytest.mark.parametrize(
    ("vary", "strategy", "expected"),
    [
        ("limit=4..5", holding(9), {4: "own:lambda(limit=4)", 5: "own:lambda(limit=5)"}),
        ("limit=1,1.5", holding(0.5), {1: "own:lambda(limit=1.0)", 1.5: "own:lambda(limit=1.5)"}),
        ("limit=yes", holding(False), {True: "own:lambda(limit=True)"}),
        ("limit=a b", holding("c"), {"a b": r"own:lambda(limit='a\x20b')"}),
        ("limit=4/5", hold, {"4/5": "own:hold(limit=4) own:hold(limit=5)"}),
        ("limit=4", partial(hold, limit=9), {4: "own:hold(limit=4)"}),
        ("limit=4", [partial(hold, limit=9), hold], {4: "own:hold(limit=9) own:hold(limit=4)"}),
        ({"limit": [[3, 4]]}, holding((1, 2)), {"[3,4]": "own:lambda(limit=[3,4])"}),
        ("hold_at=4", lambda total, hold_at=1: total < hold_at, {4: "own:lambda(hold_at=4)"}),
        ("players=3", lambda total, players=1: total < players, {3: "own:lambda(players=1)"}),
        (
            "strategy=hold-at,keep-pace/hold-at:5",
            None,
            {"hold-at:20": "hold-at:20", "keep-pace/hold-at:5": "keep-pace hold-at:5"},
        ),
        (
            {"strategy": [hold, hold, holding(3), lambda total: total < 4, lambda total: False]},
            None,
            {
                "own:hold(limit=20)": "own:hold(limit=20)",
                "own:lambda(limit=3)": "own:lambda(limit=3)",
                "own:lambda": "own:lambda",
                "own:lambda#2": "own:lambda",
            },
        ),
    ],
)
def test_the_points_go_to_the_seats_that_a_user_would_expect(vary, strategy, expected):
    assert points(vary, strategy) == expected


def test_a_list_becomes_the_kind_of_value_that_the_function_holds():
    for usual in (np.zeros(2), Style(True, 0, 0.5)):
        grid = read_grid(find_game("pig"), {"limit": [[1, 2, 3]]}, {}, holding(usual))
        assert type(grid.points[0].setup.plans[0].function.values["limit"]) is type(usual)


def test_long_names_on_a_plot_keep_the_part_that_differs():
    axes = Figure().add_subplot()
    label_across(axes, ["optimal", *(f"own:hold(limit=20,catch_up={n},bold=True)" for n in (0, 8))])
    shown = [label.get_text() for label in axes.get_xticklabels()]
    assert shown == ["optimal", "…catch_up=0", "…catch_up=8"]


def sharing(limit):
    def under(total):
        return total < limit

    return lambda total: under(total) and limit > 0


@pytest.mark.parametrize(
    ("vary", "strategy", "cause"),
    [
        ("limt=4", hold, "Did you mean 'limit'"),
        ("limit=many", hold, "limit must be"),
        ({"limit": [object()]}, hold, "cannot take"),
        ("limit=4/5", [hold, "keep-pace"], "one for each seat that varies it"),
        ("limit=4", sharing(9), "reads it too"),
    ],
)
def test_a_value_that_cannot_be_varied_gets_one_message(vary, strategy, cause):
    with pytest.raises(oddslab.InputError, match=cause):
        points(vary, strategy)


def test_a_saved_point_is_never_taken_for_one_of_other_code(tmp_path):
    def keys(*strategies):
        grid = read_grid(find_game("pig"), {"strategy": strategies}, {})
        setups = [point.setup for point in grid.points]
        return list(SavedPoints(tmp_path, setups, Effort(1), "pig")._keys.values())

    first, second = keys(hold, lambda total: total < 4), keys(hold, lambda total: total < 5)
    assert first[0] == second[0]
    assert first[1] != second[1]
