"""Boxing's rules on scripted dice, and its solver against its simulator."""

from fractions import Fraction

import pytest
from matplotlib.figure import Figure

import oddslab
from oddslab.base.errors import CannotFinish, InputError
from tests.support import assert_near, odds_of, scripted, setup_of

A_FIRST, B_FIRST = 0, 1
MISS = [2]
QUIET = MISS * 2


def bout(dice, settings="", first=A_FIRST):
    """One exchange a period. A hits on 11, and B on 9."""
    return scripted("boxing", dice, f"exchanges=1 {settings}", choices=[first] * 5)


def winning_bets(story):
    return {bet for (metric, bet), value in story.values.items() if metric == "chance" and value}


def told(story, words):
    return sum(words in line for line in story.lines)


def test_the_handbooks_lines_pay_200_on_100_and_100_on_400():
    assert -100 * bout([11, 1], "b_hp=3").values["house_edge", "a"] == 200
    assert -400 * bout([9, 1], "a_hp=3", B_FIRST).values["house_edge", "b"] == 100


def test_a_fighter_who_is_knocked_out_does_not_swing_back():
    assert winning_bets(bout([11, 1], "b_hp=3")) == {"a", "knockout", "under"}


def test_a_knockout_in_the_last_period_is_over_and_beats_the_judges():
    story = bout([11, 1, *MISS, 11, 1, *MISS, *MISS, 9, 1], "a_hp=3")
    assert winning_bets(story) == {"b", "knockout", "over"}


def test_a_swing_must_reach_the_armor():
    assert told(bout([10, 8, *QUIET, *QUIET]), "misses") == 6


def test_a_natural_1_misses_and_a_natural_20_hits_with_one_bonus():
    story = bout([1, 20, 3, 2, *QUIET, *QUIET], "a_attack=50 b_attack=-50 b_armor=100")
    assert told(story, "deals 7! Fighter A is on 53")
    assert told(bout([1, *MISS] * 3, "a_attack=50"), "misses") == 6


def test_a_hit_deals_at_least_1():
    assert told(bout([11, 1, *MISS, *QUIET, *QUIET], "a_damage=1d4-3"), "hits for 1.")


def test_periods_decide_and_not_damage():
    story = bout([11, 1, *MISS, 11, 1, *MISS, *MISS, 20, 3, 3])
    assert winning_bets(story) == {"a", "decision", "over"}


@pytest.mark.parametrize(("on_draw", "loss"), [("push", 0), ("lose", 1)])
def test_equal_periods_are_a_draw(on_draw, loss):
    story = bout([11, 1, *MISS, *MISS, 9, 3, 11, 2, 9, 2], f"on_draw={on_draw} draw_line=+900")
    assert winning_bets(story) == {"draw", "decision", "over"}
    assert [story.values["house_edge", bet] for bet in ("a", "b", "draw")] == [loss, loss, -9]


def test_a_remedy_comes_at_half_unrounded_and_heals_to_full_at_most():
    assert told(bout([11, 3, *MISS, 8, *QUIET, *QUIET], "b_hp=10"), "heals Fighter B by 5, to 10")
    assert not told(bout([11, 3, *MISS, *QUIET, *QUIET], "b_hp=11"), "remedy")


def test_remedies_run_out_and_never_harm():
    story = bout([11, 3, *MISS, 1, *QUIET, 1, *QUIET * 3], "b_hp=10 periods=5 remedy=1d4-3")
    assert told(story, "heals Fighter B by 0, to 5") == 2


@pytest.mark.parametrize(
    ("damage", "dice", "dealt"),
    [
        ("3d6kh2", [2, 6, 4], 10),
        ("3d6kl1+1", [5, 2, 4], 3),
        ("2d6ro1-1d4", [1, 1, 5, 2], 4),
        ("d4!", [4, 4, 1], 9),
        ("d{0,0,7}", [3], 7),
        ("5", [], 5),
    ],
)
def test_damage_is_any_dice_notation(damage, dice, dealt):
    story = bout([11, *dice, *MISS, *QUIET, *QUIET], f"a_damage={damage}")
    assert told(story, f"hits for {dealt}.")


@pytest.mark.parametrize("damage", ["d6*2", "(d4)d6", "3d6dh1dl1", "d6rr1", "d6min2", "3d6cs6"])
def test_damage_that_a_bout_cannot_throw_is_refused(damage):
    with pytest.raises(InputError, match="a_damage: A bout cannot throw"):
        setup_of("boxing", f"a_damage={damage}")


@pytest.mark.parametrize(
    ("settings", "loaded"),
    [
        ("a_damage=3d4kh2 b_damage=d4!+d{0,3} remedy=2d6ro1-4 exchanges=7", None),
        ("a_damage=2d6-5 b_damage=1d8-1 remedy=3d6-9 a_hp=31 b_hp=22 periods=5 exchanges=3", None),
        ("a_hp=9 b_hp=7 exchanges=1 periods=4 remedies=1", None),
        ("a_damage=d3!+1 remedies=1 exchanges=8", "1=1,1,2 table=9,1,1,1,1,1,1,1"),
    ],
)
def test_simulator_and_solver_agree(settings, loaded):
    for key, figure in odds_of("boxing", settings, loaded=loaded).figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


def test_when_either_blow_would_end_it_the_coin_decides():
    exact = odds_of("boxing", "a_hp=1 b_hp=1 a_attack=50 b_attack=-50", method="exact").exact
    a, b = Fraction(19, 20), Fraction(1, 20)
    share = a * (1 - b / 2) / (1 - (1 - a) * (1 - b))
    assert exact["chance", "a"] == pytest.approx(share, abs=1e-12)


def test_a_bout_too_large_to_solve_is_refused_at_once():
    with pytest.raises(CannotFinish, match="states"):
        odds_of("boxing", "a_hp=10000 b_hp=10000", method="exact")


@pytest.mark.parametrize(
    "setting", ["a_line=50", "b_line=2.5", "a_damage=fist", "remedy=21d6", "b_damage=d101"]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=setting.split("=")[0]):
        setup_of("boxing", setting)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("run", {"rounds": 100}),
        ("night", {"bet": "a", "rounds": 100}),
        ("balance", {"edge": "5%"}),
    ],
)
def test_its_figures_and_plots_are_called_a_sample(command, options):
    answer = getattr(oddslab, command)("boxing", **options)
    assert "Boxing (sample bout)" in str(answer).partition("\n")[0]
    assert "sample bout" in answer.plot(ax=Figure().add_subplot()).get_title()
