"""What an analyst passes in place of a list is read as meant, or refused."""

import numpy as np
import pandas as pd
import pytest

import oddslab

QUICK = {"rounds": 100, "seed": 1, "method": "simulate"}


def same(first, second):
    pd.testing.assert_frame_equal(first.to_frame(), second.to_frame())


@pytest.mark.parametrize(
    "ask",
    [
        lambda: oddslab.run("under-over", loaded={1: dict.fromkeys(range(1, 7), 1)}),
        lambda: oddslab.run("under-over", loaded={1: {1, 2, 3, 4, 5, 6}}),
        lambda: oddslab.run("killers", players=3, dex={1: 0, 2: 5, 3: 4}),
        lambda: oddslab.run("pig", strategy={1: "hold-at:25"}),
        lambda: oddslab.sweep("killers", players=2, vary={"dex": [{1: 0, 2: 4}]}),
        lambda: oddslab.sweep("pig", vary={"goal": {20: "short", 30: "long"}}),
        lambda: oddslab.drinks("sixes", con={1: 2, 2: 0}),
        lambda: oddslab.play("under-over", dice={3: 1, 4: 1}),
        lambda: oddslab.line({200: "a", -400: "b"}),
    ],
)
def test_keys_are_not_taken_for_values(ask):
    with pytest.raises(oddslab.InputError, match="in order, as a list"):
        ask()


@pytest.mark.parametrize(
    "holder", [np.array, pd.Series, iter, lambda values: pd.Series(values, ["Al", "Bo"])]
)
def test_any_ordered_container_is_a_list(holder):
    plans, lines = ["hold-at:20", "hold-at:25"], [200, -400]
    same(oddslab.line(holder(lines)), oddslab.line(*lines))
    same(*(oddslab.run("pig", strategy=given, **QUICK) for given in (holder(plans), plans)))


def test_a_series_or_a_frame_with_names_is_a_dictionary():
    same(oddslab.rules("pig", settings=pd.Series({"goal": 50})), oddslab.rules("pig", goal=50))
    vary = {"seven": [3, 4]}
    same(*(oddslab.sweep("under-over", vary=v, **QUICK) for v in (pd.DataFrame(vary), vary)))


def test_a_saved_row_repeats_its_run(tmp_path):
    first = oddslab.run("under-over", seven=5, rounds=100)
    first.to_frame().to_csv(tmp_path / "rows.csv")
    row = pd.read_csv(tmp_path / "rows.csv").iloc[0]
    same(first, oddslab.run(**row[["game", "settings", "strategy", "loaded", "rounds", "seed"]]))


def test_none_keeps_a_default_but_nan_does_not():
    same(oddslab.rules("pig", goal=None), oddslab.rules("pig"))
    with pytest.raises(oddslab.InputError, match="not 'nan'"):
        oddslab.rules("pig", goal=float("nan"))


def test_a_switch_given_as_text_is_read():
    with pytest.raises(oddslab.InputError, match="true or false"):
        oddslab.night("under-over", martingale="never")


def test_a_lone_level_and_wrong_types():
    result = oddslab.run("pig", **QUICK)
    assert list(result.quantiles("turns", levels=0.5).level) == [0.5]
    with pytest.raises(oddslab.InputError, match="one matplotlib Axes"):
        result.plot(np.zeros(2))
    with pytest.raises(oddslab.InputError, match="name the new file"):
        oddslab.new(None)
