"""An answer's seed, and one of its rows."""

from inspect import signature

import numpy as np
import pytest

import oddslab
from oddslab import InputError

FEW = {"rounds": 200}


@pytest.mark.parametrize("seat", [2, "2", np.int64(2), 2.0])
def test_a_seat_is_a_number_or_text(seat):
    result = oddslab.run("pig", goal=10, seed=1, **FEW)
    assert result.figure("win", seat).equals(result.to_frame().iloc[1])
    assert set(result.distribution("net", seat).subject) == {"2"}


def test_a_subject_may_be_left_out_where_there_is_one():
    assert oddslab.run("pig", goal=10, method="exact").figure("turns").subject == "table"
    row = oddslab.run("under-over", method="exact").figure("house_edge", "seven")
    assert (row.exact, row.fraction) == (1 / 6, "1/6")


def test_a_lone_player_sits_in_seat_one():
    assert oddslab.night("under-over", method="exact").figure("net", 1).subject == "player"


def test_what_is_missing_is_named():
    result = oddslab.run("pig", goal=10, method="exact")
    with pytest.raises(InputError, match=r"no metric 'wins' in this answer\. Did you mean 'win'"):
        result.figure("wins", 1)
    with pytest.raises(InputError, match=r"no subject '3' for win\. Choose from 1 or 2"):
        result.figure("win", 3)
    with pytest.raises(InputError, match="no column 'goal'"):
        result.figure("win", 1, goal=10)
    with pytest.raises(InputError, match="Use to_frame"):
        oddslab.dice("2d6").figure("chance")


@pytest.mark.parametrize(
    ("command", "options", "asked", "advised"),
    [
        ("run", {}, ["win"], "'win', '1'"),
        ("sweep", {"vary": "players=2,3"}, ["win", 1], "'win', 1, players=2"),
        ("sweep", {"vary": "hold-at=4,6"}, ["turns"], "'turns', **{'hold-at': 4}"),
        ("solve", {}, ["win", 1], "'win', 1, plays='hold-at:20', strategy='hold-at:20'"),
        (
            "tournament",
            {"strategy": ["hold-at:3", "hold-at:9"]},
            ["win", 1],
            "'win', strategy='hold-at:9', opponent='all'",
        ),
    ],
)
def test_where_several_rows_would_do_the_advice_gives_one(command, options, asked, advised):
    answer = getattr(oddslab, command)("pig", goal=10, **options, **FEW)
    with pytest.raises(InputError, match="Say which") as caught:
        answer.figure(*asked)
    assert str(caught.value).endswith(f"as in figure({advised}).")
    assert eval(f"answer.figure({advised})").metric == asked[0]


def test_a_point_of_a_sweep_is_the_run_there():
    swept = oddslab.sweep("pig", vary="goal=10,20", method="exact")
    alone = oddslab.run("pig", goal=20, method="exact").figure("win", 2).exact
    assert swept.figure("win", 2, goal=20).exact == swept.figure("win", 2, goal="20").exact == alone


@pytest.mark.parametrize(
    ("command", "game", "options"),
    [
        ("play", "pig", {}),
        ("run", "pig", FEW),
        ("sweep", "pig", {"vary": "goal=5,6", **FEW}),
        ("tournament", "pig", {"goal": 10, "strategy": ["hold-at:3", "hold-at:9"], **FEW}),
        ("solve", "pig", {"goal": 10, "players": 3, **FEW}),
        ("night", "under-over", FEW),
        ("cheat", "under-over", {"loaded": "1=1,1,1,1,1,2", **FEW}),
    ],
)
def test_the_seed_repeats_the_answer(command, game, options):
    first = getattr(oddslab, command)(game, **options)
    again = getattr(oddslab, command)(game, seed=first.seed, **options)
    assert isinstance(first.seed, int)
    assert again.to_frame().equals(first.to_frame())


def test_a_seed_is_given_back_though_nothing_was_thrown():
    exact = {"method": "exact", "seed": 3}
    assert oddslab.run("under-over", **exact).seed == 3
    assert oddslab.night("under-over", **exact).seed == 3
    assert oddslab.sweep("pig", vary="goal=5,6", **exact).seed == 3
    assert oddslab.compare("pig", goal=5, change="goal=6", **exact).seed == 3
    assert oddslab.play("anchors-three", dice=[2, 2, 6], seed=3).seed == 3
    assert oddslab.solve("pig", goal=10, seed=3).seed == 3
    assert isinstance(oddslab.run("under-over", method="exact").seed, int)


def test_every_function_that_takes_a_seed_gives_it_back(answers):
    for name, answer in answers.items():
        takes_seed = "seed" in signature(getattr(oddslab, name.split()[0])).parameters
        assert isinstance(answer.seed, int) if takes_seed else answer.seed is None, name
