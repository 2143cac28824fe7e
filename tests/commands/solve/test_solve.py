import pytest

import oddslab
from oddslab.catalog import find_game
from oddslab.commands.solve import solving
from oddslab.model.aim import as_far_as_the_aim
from tests.support import Z_BOUND, assert_near, cli, csv_rows, odds_of


def test_pig_shows_its_value_its_crib_and_what_a_simple_rule_keeps():
    shown = " ".join(cli("solve", "pig").stdout.split())
    assert "seat 1 wins 53.06%" in shown
    assert "58.74% with the best reply" in shown
    assert "keeping pace, keeps 82%" in shown
    assert "At the start, hold at 21." in shown


def test_gains_are_differences_of_the_rows_own_figures():
    frame = oddslab.solve("pig", seat=2, goal=50, strategy="hold-at:15").to_frame()
    usual, *others = frame.dropna(subset="gain").itertuples()
    best = max(other.exact for other in others)
    assert usual.plays == "hold-at:15"
    for row in others:
        again = oddslab.run("pig", settings=row.settings, strategy=row.strategy, method="exact")
        assert row.exact == again.to_frame().exact[1]
        assert row.gain == pytest.approx(row.exact - usual.exact)
        assert row.kept == pytest.approx(row.gain / (best - usual.exact))


def test_a_table_too_large_gets_a_search_confirmed_on_fresh_rounds():
    answer = oddslab.solve("pig", players=3, goal=30, strategy="keep-pace", rounds=20_000, seed=1)
    assert "solved for two players" in " ".join(repr(answer).split())
    found = answer.to_frame().set_index("plays").filter(like="hold-at", axis=0).iloc[0]
    assert found.rounds == 20_000
    again = oddslab.run(
        "pig", settings=found.settings, strategy=found.strategy, rounds=20_000, seed=found.seed
    )
    assert again.to_frame().estimate[0] == found.estimate
    with pytest.raises(oddslab.InputError, match="not worked out"):
        answer.policy()


def test_loaded_dice_have_the_fair_figures_beside_them():
    options = {"goal": 30, "loaded": "1=1,1,1,1,1,3"}
    answer = oddslab.solve("pig", **options)
    assert "Fair dice" in repr(answer)
    for row in answer.to_frame().itertuples():
        again = oddslab.run("pig", strategy=row.strategy, method="exact", **options).to_frame()
        assert (row.exact, row.fair_exact) == (again.exact[0], again.fair_exact[0])


def test_rounding_is_no_gain():
    assert set(oddslab.solve("pig", goal=20).to_frame().gain.dropna()[:2]) == {0}


def test_a_seat_may_face_a_best_reply():
    answer = oddslab.solve("pig", goal=30, seat=2, strategy="best-reply,keep-pace")
    assert "cannot answer another" in " ".join(repr(answer).split())
    assert "optimal" in set(answer.to_frame().plays)


def test_a_search_by_simulation_finds_what_solving_every_candidate_does(monkeypatch):
    def best_rule():
        frame = oddslab.solve("pig", players=3, goal=30, rounds=2000, seed=1).to_frame()
        return frame.dropna(subset="exact")[["plays", "exact"]].to_numpy().tolist()

    solved = best_rule()
    monkeypatch.setattr(solving, "_SEARCH_SECONDS", 0)
    assert best_rule() == solved


def test_poisons_first_hand_alone_is_that_of_the_whole_game():
    options = {"players": 3, "purse": 400, "loaded": "2=3,2,1,1,1,1"}
    options["strategy"] = "optimal,stand-on:14,best-reply"
    whole = oddslab.run("poison", method="exact", **options).to_frame()
    hand = as_far_as_the_aim(find_game("poison"))
    alone = oddslab.run(hand, rounds=50_000, seed=1, **options).to_frame()
    assert list(alone.exact) == pytest.approx(list(whole.query("metric == 'hand_win'").exact))
    assert (abs(alone.estimate - alone.exact) < Z_BOUND * alone.se).all()


def test_the_policy_is_saved(tmp_path):
    assert cli("solve", "pig", "--set", "goal=20", "--out", tmp_path).exit_code == 0
    rows = csv_rows((tmp_path / "pig-solve-policy.csv").read_text("utf-8-sig"))
    assert len({(row["score"], row["rival"]) for row in rows}) == 400
    assert (tmp_path / "pig-solve-policy.png").stat().st_size


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve under-over", "no choices"),
        ("solve pig --seat 3", "from 1 to 2"),
        ("run pig --players 3 --strategy optimal", "two players"),
        ("run pig --strategy best-reply", "only one seat"),
    ],
)
def test_what_cannot_be_solved_is_refused(arguments, cause):
    result = cli(*arguments.split())
    assert result.exit_code == 2
    assert cause in result.stderr


def under_twenty(total):
    return total < 20


def test_a_function_plays_as_the_strategy_that_it_spells_out():
    def pace(rival, total, score):
        return max(score, rival) >= 71 or total < 21 + (rival - score + 4) // 8

    own = odds_of("pig", strategy=[under_twenty, pace])
    assert not own.exact
    for key, value in odds_of("pig", None, "hold-at:20 keep-pace", method="exact").exact.items():
        assert_near(own.figures[key].estimate, value, label=key)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda total: open(total), "cannot be compiled.*'open'"),  # noqa: PTH123, SIM115
        (lambda points: True, "among total, score, rival and goal"),
        (lambda total: None, "must return"),
        (print, "plain function"),
    ],
)
def test_a_function_that_cannot_play_gets_a_short_message(function, cause):
    with pytest.raises(oddslab.InputError, match=cause) as refusal:
        oddslab.run("pig", strategy=function, rounds=10)
    assert len(str(refusal.value)) < 400
