import numpy as np
import pytest

import oddslab
from oddslab.base.errors import CannotFinish
from oddslab.exact.budget import THOROUGH
from oddslab.games.pig import best_play
from oddslab.games.pig.choices import pace_target
from oddslab.games.pig.exact import Racer
from oddslab.games.pig.exact_duel import solve_duel
from oddslab.model.exact_values import exact_means
from tests.support import by_seat, scripted, setup_of


def first_wins(strategy, settings=None, loaded=None):
    return exact_means(setup_of("pig", settings, strategy, loaded), THOROUGH)["win", "1"]


def test_a_one_wipes_out_the_turn_but_not_the_bank():
    story = scripted("pig", [6, 4, 5, 1, 1, 6, 5, 2], "goal=12", "hold-at:10")
    assert "Pig! Seat 1 loses the turn and stays on 10." in story.lines
    assert story.values["turns", "table"] == 5
    assert by_seat(story, "win") == [1, 0]


@pytest.mark.parametrize("strategy", ["hold-at:20", "keep-pace", "optimal"])
def test_every_strategy_holds_as_soon_as_that_wins(strategy):
    assert by_seat(scripted("pig", [1, 4, 4], "goal=8", strategy), "win") == [0, 1]


def test_keep_pace_rounds_halves_up_and_ends_the_race_at_71():
    assert [pace_target(30, rival, 100) for rival in (25, 26, 33, 34, 70)] == [20, 21, 21, 22, 26]
    assert pace_target(0, 71, 100) == pace_target(71, 0, 100) == 100


def test_one_turn_has_nellers_distribution():
    racer = Racer(np.array([0] + [1 / 6] * 6), 20, 100)
    published = [0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert [racer.bust[0], *racer.gains] == pytest.approx([0.624541, *published], abs=1e-6)


@pytest.mark.parametrize(
    ("strategy", "published"),
    [
        ("optimal", 0.5306),
        ("best-reply hold-at:20", 0.5874),
        ("hold-at:20 best-reply", 0.4776),
        ("optimal hold-at:20", 0.5715),
        ("hold-at:20 optimal", 0.4917),
        ("hold-at:20", 0.5347),
    ],
)
def test_published_chances(strategy, published):
    assert round(first_wins(strategy), 4) == published


def test_the_two_solvers_agree():
    setup = setup_of("pig", "goal=47", "hold-at:9 hold-at:30", {2: [1, 2, 3, 1, 2, 3]})
    race = exact_means(setup, THOROUGH)
    wins, turns = solve_duel(setup, THOROUGH)
    expected = [race["win", "1"], race["win", "2"], race["turns", "table"]]
    assert [*wins, turns] == pytest.approx(expected, abs=1e-10)


def test_nothing_beats_optimal_but_the_best_reply_uses_loaded_dice():
    assert first_wins("best-reply optimal") == pytest.approx(first_wins("optimal"), abs=1e-12)
    loaded = {1: [1, 3, 3, 3, 3, 3]}
    knowing, fair = (first_wins(f"{s} optimal", None, loaded) for s in ("best-reply", "optimal"))
    assert knowing > fair + 0.01


def test_iteration_that_has_not_converged_says_so(monkeypatch):
    monkeypatch.setattr(best_play, "MAX_STEPS", 1)
    with pytest.raises(CannotFinish, match="did not converge"):
        first_wins("optimal", "goal=37")


def test_the_policys_rows_are_the_whole_policy():
    setup = setup_of("pig", "goal=40", "optimal")
    throws = np.zeros((40, 40, 40), bool)
    for row in setup.game.best_play.policy(setup, 0).rows():
        span = slice(row["total_from"], row["total_to"] + 1)
        throws[row["score"], row["rival"], span] = row["move"] == "throw"
    assert (throws == best_play.solved_choices(setup)[0]).all()


def test_the_crib_gives_no_rule_that_the_race_would_always_overrule():
    crib = str(oddslab.solve("pig", goal=40))
    assert "Once your rival has 1 or more" in crib and "For every" not in crib
