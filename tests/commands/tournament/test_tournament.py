from dataclasses import replace
from statistics import mean, stdev

import pytest

import oddslab
from oddslab.catalog import find_game
from oddslab.commands.shared import many_runs
from oddslab.commands.tournament.entrants import MAX_ENTRANTS
from tests.support import Z_BOUND, cli, csv_rows

HOLDS = ["hold-at:4", "hold-at:20", "hold-at:10"]


def results(game="pig", **options):
    return oddslab.tournament(game, **options).to_frame().set_index(["strategy", "opponent"])


def ranks(frame):
    return frame.xs("all", level="opponent")["rank"].to_dict()


def test_a_pairing_is_the_mean_over_every_seat():
    held = results(strategy=HOLDS, players=3, goal=30, rounds=5000, seed=1)
    by_seat = []
    for seat in range(3):
        line_up = ["hold-at:4" if place == seat else "hold-at:10" for place in range(3)]
        solved = oddslab.run("pig", players=3, goal=30, strategy=line_up, method="exact")
        by_seat.append(solved.to_frame()["exact"][seat])
    assert held["exact"]["hold-at:4", "hold-at:10"] == pytest.approx(mean(by_seat))
    assert held["exact"]["hold-at:4", "hold-at:4"] == pytest.approx(1 / 3)
    against = [held["exact"]["hold-at:4", opponent] for opponent in HOLDS]
    assert held["exact"]["hold-at:4", "all"] == pytest.approx(mean(against))
    assert ((held["estimate"] - held["exact"]).abs() <= Z_BOUND * held["se"] + 1e-9).all()
    assert ranks(held) == {"hold-at:20": 1, "hold-at:10": 2, "hold-at:4": 3}


def test_two_players_shares_of_a_pairing_add_up_to_one():
    held = results(strategy=HOLDS, rounds=1000, method="simulate", seed=1)["estimate"]
    assert held["hold-at:4", "hold-at:20"] + held["hold-at:20", "hold-at:4"] == pytest.approx(1)


def test_a_pairing_does_not_depend_on_who_else_is_entered():
    options = {"rounds": 1000, "method": "simulate", "seed": 1}
    few, more = results(strategy=HOLDS[:2], **options), results(strategy=HOLDS[::-1], **options)
    pairing = "hold-at:4", "hold-at:20"
    assert few["estimate"][pairing] == more["estimate"][pairing]


def test_equal_strategies_are_rarely_put_in_order_and_the_errors_are_true():
    """With a goal of 10, holding at 10 or more is one and the same strategy."""
    same, trials = ["hold-at:10", "hold-at:11", "hold-at:12"], 60
    scores, ordered = [], 0
    for seed in range(trials):
        options = {"rounds": 100, "method": "simulate", "seed": seed, "threads": 1}
        rows = oddslab.tournament("pig", strategy=same, goal=10, **options)._view.rows
        ordered += any(row["rank"] > 1 for row in rows)
        scores += [row for row in rows if (row["strategy"], row["opponent"]) == (same[0], "all")]
    assert ordered <= 0.05 * trials + Z_BOUND * (0.05 * 0.95 * trials) ** 0.5
    spread = stdev(row["estimate"] for row in scores) / mean(row["se"] for row in scores)
    assert abs(spread - 1) < Z_BOUND / (2 * trials) ** 0.5


def test_the_words_claim_no_more_than_the_figures():
    def says(**options):
        return " ".join(repr(oddslab.tournament("pig", seed=1, **options)).split())

    simulated = {"rounds": 500, "method": "simulate"}
    assert "cannot tell the strategies apart" in says(strategy="hold-at:20,hold-at:21", **simulated)
    close = says(strategy="hold-at:20,hold-at:21,hold-at:1", **simulated)
    assert "cannot tell which of" in close
    assert close.count("1= hold-at:2") == 2
    assert "3 hold-at:1" in close
    assert "equally well" in says(strategy="hold-at:10,hold-at:11", goal=10, method="exact")
    assert "hold-at:20 does best" in says(strategy=HOLDS, method="exact")


def test_a_drinking_game_is_won_by_the_fewest_drinks():
    pig = find_game("pig")
    drinks = oddslab.Metric(
        "drinks", "The winner drinks", per_seat=True, counter="win", drink="drink"
    )
    game = replace(pig, metrics=(drinks, pig.metrics[-1]), best_play=None, fast=None)
    held = results(game, strategy=HOLDS, rounds=2000, method="simulate", seed=1)
    assert set(held["metric"]) == {"drinks"}
    assert ranks(held) == {"hold-at:4": 1, "hold-at:10": 2, "hold-at:20": 3}


def test_solved_strategies_and_plain_functions_can_enter():
    by_default = results(goal=20, method="exact")
    assert ranks(by_default)["optimal"] == 1
    assert "best-reply" not in ranks(by_default)
    replying = results(strategy="hold-at:5,optimal,best-reply", goal=20, method="exact")
    assert ranks(replying) == {"best-reply": 1, "optimal": 2, "hold-at:5": 3}
    assert replying["exact"]["best-reply", "optimal"] == pytest.approx(0.5)
    assert ("optimal", "best-reply") not in replying.index
    crowded = oddslab.tournament("pig", players=3, rounds=100, method="simulate")
    assert "optimal is left out" in repr(crowded)
    with pytest.raises(oddslab.InputError, match="no solver can see inside"):
        oddslab.tournament("pig", strategy=["best-reply", lambda: False])


def test_a_lone_strategy_meets_other_values_of_itself():
    names = ranks(results("pig-slop", players=6, rounds=100, method="simulate", seed=1))
    assert "hold-at:12" in names
    assert len(names) >= 3


def test_loaded_dice_come_with_the_fair_figures():
    options = {"strategy": HOLDS[:2], "goal": 20, "method": "exact"}
    loaded, fair = results(loaded="table=3,1,1,1,1,1", **options), results(**options)
    assert loaded["fair_exact"].to_dict() == pytest.approx(fair["exact"].to_dict())
    assert loaded["exact"].to_dict() != pytest.approx(fair["exact"].to_dict())


def test_ctrl_c_leaves_a_whole_tournament_of_the_first_entrants(monkeypatch):
    measure, lives = many_runs.measure, list(range(6))

    def interrupted(*arguments):
        if not lives.pop():
            raise KeyboardInterrupt
        return measure(*arguments)

    whole = results(strategy=HOLDS[:2], method="exact")
    monkeypatch.setattr(many_runs, "measure", interrupted)
    with pytest.raises(oddslab.Interrupted) as caught:
        oddslab.tournament("pig", strategy=HOLDS, method="exact")
    assert "leaves out hold-at:10" in repr(caught.value.result)
    assert list(caught.value.result.to_frame()["exact"]) == list(whole["exact"])


def test_the_command_writes_the_ranking_the_line_ups_and_a_heat_map(tmp_path):
    done = cli("tournament", "torret", "--set", "laymen=1", "--rounds", 999, "--out", tmp_path)
    assert done.exit_code == 0
    assert max(map(len, done.stdout.splitlines())) <= 80
    rows = csv_rows((tmp_path / "torret-tournament.csv").read_text())
    assert {row["strategy"] for row in rows} == {"richest", "random"}
    assert (tmp_path / "torret-tournament-pairings.png").read_bytes().startswith(b"\x89PNG")
    row = csv_rows((tmp_path / "torret-tournament-line-ups.csv").read_text())[-1]
    again = oddslab.run("torret", **{c: row[c] for c in ("settings", "strategy", "rounds", "seed")})
    assert again.to_frame()["estimate"].iloc[-1] == float(row["estimate"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("under-over", "no choices"),
        ("pig --strategy hold-at:5", "two strategies or more"),
        ("pig --strategy hold-at,hold-at:20", "entered twice"),
        ("pig --strategy hold-at,hold-it", "Did you mean 'hold-at'"),
        (
            f"pig --strategy {','.join(f'hold-at:{n + 1}' for n in range(MAX_ENTRANTS + 1))}",
            f"limit of {MAX_ENTRANTS}",
        ),
    ],
)
def test_a_bad_tournament_is_refused(arguments, message):
    done = cli("tournament", *arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_tournament_shows_fair_figures_beside_loaded_ones():
    options = {"strategy": "hold-at:10,hold-at:20", "goal": 40}
    fair = oddslab.tournament("pig", method="exact", **options).to_frame().exact[0]
    loaded = oddslab.tournament("pig", **options, loaded="1=1,1,1,1,1,3", method="exact")
    assert f"{fair:.2%}" in repr(loaded)
