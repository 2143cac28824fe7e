"""Balancing games in which players choose. Each edge is held to a file that pays so."""

from fractions import Fraction

import pytest

import oddslab
from oddslab.base.words import one_line
from oddslab.commands.balance.edge_plot import edge_plot
from oddslab.commands.balance.offers import balance_bets
from oddslab.commands.balance.solved_bets import solve_bets
from tests.gamefiles.files import game
from tests.support import DATA, cli, odds_of, setup_of

EXAMPLES = DATA / "format-2"
TWO_WAYS = """[bets]
b = [{{ option = "safe", next = "safe" }}, {{ option = "wild", next = "wild" }}]
[strategies]
timid = [{{ take = "safe" }}]
[stages.safe]
roll = "d6"
lines = [{{ when = "total > 3", pays = "{}" }}]
[stages.wild]
roll = "d6"
lines = [{{ when = "total == 6", pays = "{}" }}]
"""
DOUBLING = """roll = "d4"
[bets]
b = [
  {{ option = "stay", keep = {{ stake = "1", mine = "total" }}, next = "show" }},
  {{ option = "double", keep = {{ stake = "2", mine = "total" }}, next = "show" }},
  {{ option = "fold", pays = "-0.5 to 1", mark = "folded" }},
]
[stages.show]
roll = "d4"
lines = [
  {{ when = "mine > total", pays = "{}", tally = {{ won = "stake" }} }},
  {{ pays = "-stake to 1" }},
]
"""
SIDE_BET = """roll = "d4"
[turns]
players = 2
each = { points = 0 }
lines = [
  { option = "take", add = { points = "total" }, result = "pass" },
  { option = "two", add = { points = "2" }, result = "pass" },
]
until = "turns == 2"
score = "points"
[bets]
first = [{ when = "won(1) and winners == 1", pays = "1 to 1" }]
"""


@pytest.fixture
def save(tmp_path):
    def saved(text, name="game.toml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return saved


def said(*words):
    done = cli("balance", *words)
    return " ".join(one_line(done.stdout + done.stderr).split())


def figures(path, bet="b", **more):
    exact = odds_of(path, method="exact", **more).exact
    return pytest.approx((float(exact["house_edge", bet]), float(exact["chance", bet])), abs=1e-9)


@pytest.mark.parametrize("edge", [-0.2, 0.05, 0.3])
@pytest.mark.parametrize("now", [(1, 4), (2, 7), (0.5, 6)], ids=str)
def test_every_row_is_for_the_best_play_at_its_own_payouts(save, now, edge):
    path = save(TWO_WAYS.format(*(f"{paid} to 1" for paid in now)))
    frame = oddslab.balance(path, edge=edge).to_frame()
    assert frame["kind"][0] == "exact" and frame["house_edge"][0] == pytest.approx(edge)
    assert frame["house_edge"][1] == pytest.approx(edge, abs=0.035)
    for row in frame.itertuples():
        safe, wild = map(float, row.payouts.split())
        ways = [(1 - (safe + 1) / 2, 1 / 2, safe), (1 - (wild + 1) / 6, 1 / 6, wild)]
        lowest, wins, paid = min(ways, key=lambda way: round(way[0], 9))
        swing = (paid + 1) * (wins * (1 - wins)) ** 0.5
        assert (row.house_edge, row.chance, row.swing) == pytest.approx((lowest, wins, swing))


def test_a_raised_stake_keeps_its_formula_and_play_changes_with_the_rate(save):
    path = save(DOUBLING.format("stake to 1"))
    frame = oddslab.balance(path, edge="20%", write=path).to_frame()
    assert frame["house_edge"][0] == pytest.approx(0.2)
    assert path.read_text() == DOUBLING.format(frame["quoted"][1])
    for row in frame[1:].itertuples():
        assert (row.house_edge, row.chance) == figures(save(DOUBLING.format(row.quoted), "t.toml"))
    again = oddslab.balance(save(DOUBLING.format("3 * stake to 2")), edge="20%").to_frame()
    assert again["quoted"][0] == frame["quoted"][0]


def test_a_formula_that_can_lose_changes_only_its_wins(save):
    path = save('roll = "d4"\nrethrows = 1\nbets.b = [{ pays = "total - 3 to 1" }]')
    best = oddslab.balance(path, edge=0, write=path).to_frame().iloc[1]
    assert (best["house_edge"], best["chance"]) == figures(path)
    assert {line.profit for line in odds_of(path, method="exact").setup.bets[0].lines} == {
        *(-2, -1, 0),
        Fraction(best["payouts"]),
    }


@pytest.mark.parametrize("name", ["hog", "war", "lizards"])
def test_the_saved_example_has_the_edges_shown(name, tmp_path):
    new = tmp_path / "new.toml"
    frame = oddslab.balance(EXAMPLES / f"{name}.toml", edge="5%", write=new).to_frame()
    for bet, row in frame[frame["kind"] == "friendly"].groupby("bet").first().iterrows():
        assert (row["house_edge"], row["chance"]) == figures(new, bet)
    assert name != "hog" or '"total for 8.5"' in new.read_text()


def test_a_way_out_limits_the_edge(save):
    answer = said(save(DOUBLING.format("stake to 1")), "--edge", "60%")
    assert "out of reach on b, because of the choices" in answer and "nearest is 43.75%" in answer


def test_a_named_strategy_comes_with_the_edge_against_best_play(save):
    path = save(TWO_WAYS.format("2 to 1", "7 to 1"))
    answer = said(path, "--edge", "5%", "--strategy", "timid")
    assert "to 5% against the strategy timid" in answer
    assert "A good player beats b at these payouts: the house edge is then -33.33%" in answer


@pytest.mark.parametrize("strategy", ["optimal", "best-reply"])
def test_loaded_dice_are_known_only_to_the_best_reply(save, strategy, tmp_path):
    path, new = save(TWO_WAYS.format("1 to 1", "4 to 1")), tmp_path / "new.toml"
    given = {"strategy": strategy, "loaded": "table=1,1,1,1,1,3"}
    best = oddslab.balance(path, edge="5%", write=new, **given).to_frame().iloc[1]
    assert (best["house_edge"], best["chance"]) == figures(new, **given)
    answer = said(path, "--edge", "5%", "--strategy", strategy, "--loaded", given["loaded"])
    assert ("A good player who knows the dice" in answer) == (strategy == "optimal")


def test_a_side_bet_says_how_the_seats_play(save):
    path = save(SIDE_BET)
    answer = said(path, "--edge", "5%", "--write", path)
    assert "if the seats play optimal" in answer and "also holds a side bet" in answer
    assert odds_of(path, method="exact").exact["house_edge", "first"] == pytest.approx(
        0.05, abs=0.02
    )


def test_a_setting_called_strategy_is_not_captured(save):
    path = save(
        'roll = "d6"\nsettings.strategy = 6\n'
        'bets.b = [{ when = "total >= strategy", pays = "4 to 1" }]'
    )
    assert oddslab.balance(path, edge=0, strategy=5).to_frame()["payouts"][0] == "2"
    both = save("settings.strategy = 1\n" + TWO_WAYS.format("strategy to 1", "4 to 1"), "both.toml")
    for given, wanted in ((3, ("strategy=3", "optimal")), ("timid", ("strategy=1", "timid"))):
        row = oddslab.balance(both, edge=0, strategy=given).to_frame().iloc[0]
        assert (row["settings"], row["strategy"]) == wanted


def test_payouts_without_end_are_refused(save):
    path = save(
        'bets.b = [{ next = "s" }]\n[stages.s]\nroll = "d6"\n'
        'lines = [{ when = "total > 1", add = { n = "total" }, next = "s" }, { pays = "n to 30" }]'
    )
    with pytest.raises(oddslab.CannotFinish, match="payouts of 'b' are too many to list"):
        oddslab.balance(path, edge="5%")


def test_a_payout_is_cut_no_further_than_where_the_player_gives_it_up(save):
    text = (EXAMPLES / "war.toml").read_text("utf-8")
    path = save(text.replace('pays = "1 to 1"', 'pays = "1 to 2"', 1))
    frame = oddslab.balance(path, edge="40%", bet="main", lock=1).to_frame()
    assert frame["quoted"][0] == "1 to 2; 3 to 4"
    assert (frame["house_edge"][0], frame["chance"][0]) == figures(path, "main", strategy="timid")


def test_where_best_play_is_out_of_reach_the_answer_warns_or_refuses(save):
    text = TWO_WAYS.format("2 to 1", "7 to 1").replace("total == 6", "x * y > z * z")
    path = save(
        'roll = { x = "d1000", y = "d1000", z = "d1000" }'.join(text.rsplit('roll = "d6"', 1))
    )
    answer = said(path, "--edge", "5%")
    assert "against the strategy timid" in answer and "a better player may beat b" in answer
    path.write_text(path.read_text().replace('take = "safe"', 'take = "wild"'))
    with pytest.raises(oddslab.CannotFinish, match="Balancing needs exact chances"):
        oddslab.balance(path, edge="5%")


def test_the_plot_follows_best_play():
    setup = setup_of(game(DOUBLING.format("stake to 1")))
    found = balance_bets(setup, solve_bets(setup), ["b"], Fraction(-1, 2), ())
    curve = edge_plot(found, found.balanced[0]).curve
    for rate, edge in curve:
        stays = [(4 - wins - wins * rate) / 4 for wins in range(4)]
        assert edge == pytest.approx(sum(min(stay, 2 * stay, 0.5) for stay in stays) / 4)
    assert len(curve) > 10
