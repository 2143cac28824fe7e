"""A game in steps goes through the commands as any game does."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from matplotlib import pyplot

import oddslab
from oddslab import Kind, Metric
from tests.steps.games import PIG, TEN, game, hold_at


def stop_at(state, limit=8):
    return state[0] >= limit


def test_solve_gives_a_crib_and_the_policy():
    solution = pickle.loads(pickle.dumps(oddslab.solve(TEN)))
    assert "Take option 0 if state[0] is at most 5; otherwise take option 1." in str(solution)
    assert "Against" not in str(solution)
    assert solution.policy().to_dict("list") == {
        "state[0]": list(range(1, 11)),
        "move": [0] * 5 + [1] * 5,
    }


def test_a_choice_can_rest_on_dice_that_are_in_no_state():
    def beat_it(dice, table, state, sheet):
        mine, theirs = dice.pair(0, 20)
        if dice.choose(0, 2):
            mine = dice.roll(0, 20)
        sheet.score = mine > theirs
        return True

    solution = oddslab.solve(game(beat_it, [], [Metric("score", "")], aim="score"))
    policy = solution.policy()
    assert len(policy) == 400
    hopeful = (policy["seen[0]"] <= policy["seen[1]"]) & (policy["seen[1]"] < 20)
    assert (policy["move"] == hopeful).all()
    axes = solution.plot(kind="policy")
    assert len(axes.figure.axes) == 1, "moves need no colour bar"
    legend = axes.get_legend() or axes.figure.legends[0]
    assert [text.get_text() for text in legend.get_texts()] == ["option 0", "option 1"]
    pyplot.close("all")


def test_a_crib_that_would_halve_the_chance_is_not_given():
    def remainder(dice, table, state, sheet):
        sheet.hit = dice.roll(0, 100) % 5 == dice.choose(0, 5)
        return True

    solution = oddslab.solve(game(remainder, [], [Metric("hit", "", Kind.CHANCE)], aim="hit"))
    assert "No short crib" in str(solution)
    assert list(solution.policy()["move"]) == [face % 5 for face in range(1, 101)]


def test_a_lone_players_tournament_has_no_opponents():
    held = oddslab.tournament(TEN, strategy=["random", stop_at, "optimal"], method="exact")
    assert list(held.to_frame()["strategy"]) == ["optimal", "own:stop_at(limit=8)", "random"]
    assert "opponents" not in str(held)


def test_a_tournament_of_seats_matches_the_built_in_game():
    ours = oddslab.tournament(PIG, goal=8, strategy=["optimal", hold_at], method="exact")
    right = oddslab.tournament("pig", goal=8, strategy="optimal hold-at:5", method="exact")
    assert list(ours.to_frame()["exact"]) == pytest.approx(list(right.to_frame()["exact"]))


def test_a_sweep_varies_a_strategys_parameter():
    frame = oddslab.sweep(
        TEN, strategy=stop_at, vary={"limit": [5, 6, 7]}, method="exact"
    ).to_frame()
    assert frame["exact"].idxmax() == 1
    assert frame["exact"][1] == oddslab.run(TEN, method="exact").figure("score").exact


def test_play_follows_best_play_on_the_dice_given():
    assert "score 6" in str(oddslab.play(TEN, dice=[2, 3, 1]))


@pytest.mark.slow
def test_an_evening_a_cheat_and_other_processes():
    night = oddslab.night(PIG, goal=8, plays=1, purse="10gp", rounds=20_000, seed=1)
    net = night.figure("net", 1)
    assert abs(net.estimate - oddslab.run(PIG, goal=8).figure("net", 1).exact) < 5 * net.se
    assert "seat 1" in str(oddslab.cheat(PIG, goal=8, loaded="1=1,1,1,1,1,2", seed=1)).lower()
    given = {"strategy": ["optimal", hold_at], "rounds": 5000, "seed": 1}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        far = oddslab.run(PIG, executor=pool, **given)
    assert far.to_frame().equals(oddslab.run(PIG, **given).to_frame())
