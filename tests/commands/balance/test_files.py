"""Balancing game files. Every edge offered is checked by running a file that pays so."""

from fractions import Fraction

import pytest

import oddslab
from oddslab.commands.balance.offers import MAX_PAYOUTS
from tests.support import cli, odds_of

GIANTS = """# The innkeeper's own rules.
name = "Giants"
roll = {{ knee = "d10", halflings = "2d6" }}

[bets]
halflings = [
  {{ when = "halflings == 2", result = "push" }},  # a snake
  {{ when = "knee == 1 or halflings > 10 or halflings < knee", result = "lose" }},
  {{ when = "knee <= 3", pays = "{} to 1" }},
  {{ when = "knee <= 5", pays = "{} to 1" }},
  {{ when = "knee <= 7", pays = "{} to 1" }},
  {{ when = "knee <= 9", pays = "{} to 1" }},
  {{ pays = "{} to 1" }},  # the tallest giant
]
"""
SHARING = """roll = "3d6"

[settings]
jackpot = 20

[bets]
six = [{ when = "count(6) > 0", pays = "count(6) to 1" }]
triple = [{ when = "alike == 3", pays = "jackpot to 1" }, { when = "total == 4", pays = "-2 to 1" }]
high = [{ when = "total > 10", next = "again" }]
low = [{ when = "total < 9", next = "again" }]

[stages.again]
roll = "d6"
lines = [{ when = "total > 3", pays = "2 to 1" }]
"""


@pytest.fixture
def save(tmp_path):
    def saved(text, name="game.toml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return saved


def edges(path, loaded=None):
    exact = odds_of(path, loaded=loaded, method="exact").exact
    return {bet: float(value) for (metric, bet), value in exact.items() if metric == "house_edge"}


def best_edges(frame):
    return frame[frame["kind"] == "friendly"].groupby("bet")["house_edge"].first().to_dict()


@pytest.mark.parametrize("lock", [None, 5], ids=["free", "locked"])
def test_every_offer_for_giants_has_its_true_edge_and_keeps_the_order(save, lock):
    frame = oddslab.balance(save(GIANTS.format(1, 2, 3, 4, 5)), edge="5%", lock=lock).to_frame()
    assert list(frame["kind"][:3]) == ["exact", "friendly", "friendly"]
    for row in frame.itertuples():
        payouts = list(map(Fraction, row.payouts.split()))
        wins = [payout for payout in payouts if payout > 0]
        assert payouts == sorted(payouts) and len(set(wins)) == len(wins)
        assert lock is None or payouts[-1] == 5
        trial = save(GIANTS.format(*(f"{float(p):.9f}" for p in payouts)), "trial.toml")
        assert edges(trial)["halflings"] == pytest.approx(row.house_edge, abs=1e-9)
    exact, best = frame["house_edge"][:2]
    assert exact == pytest.approx(0.05, abs=1e-12) and best == pytest.approx(0.05, abs=0.01)


def test_the_saved_file_keeps_its_comments_and_the_original_is_untouched(save, tmp_path):
    text = GIANTS.format(1, 2, 3, 4, 5)
    original, new = save(text), tmp_path / "new.toml"
    frame = oddslab.balance(original, edge=0.05, write=new).to_frame()
    assert edges(new) == pytest.approx(best_edges(frame))
    assert all(f"# {words}" in new.read_text() for words in ("The inn", "a snake", "the tallest"))
    assert original.read_text() == text


@pytest.mark.parametrize("loaded", [None, "table=1,1,1,1,1,2"], ids=["fair", "loaded"])
def test_formulas_settings_and_shared_stages_are_saved_with_the_edges_shown(save, loaded):
    path = save(SHARING)
    frame = oddslab.balance(path, edge="5%", jackpot=25, loaded=loaded, write=path).to_frame()
    assert edges(path, loaded) == pytest.approx(best_edges(frame))
    assert len(best_edges(frame)) == 4


def test_balancing_one_bet_leaves_the_others_alone(save):
    path = save(SHARING)
    before = edges(path)
    frame = oddslab.balance(path, edge="5%", bet="high", write=path).to_frame()
    assert edges(path) == pytest.approx(before | best_edges(frame))
    assert edges(path)["high"] != before["high"]


def test_a_bad_request_writes_nothing(save, tmp_path):
    path = save(SHARING)
    for arguments in (["5", "--write", tmp_path / "a.toml"], ["5%", "--write", tmp_path / "a.txt"]):
        assert cli("balance", path, "--edge", *arguments).exit_code == 2
    assert list(tmp_path.iterdir()) == [path]


def test_another_file_is_never_replaced(save, tmp_path):
    path, new = save(SHARING), tmp_path / "new.toml"
    for notes in ("Ideas for next week", GIANTS.format(1, 2, 3, 4, 5)):
        other = save(notes, "other.toml")
        result = cli("balance", path, "--edge", "5%", "--write", other)
        assert (result.exit_code, other.read_text()) == (2, notes)
        assert "already exists" in result.stderr
    for _ in range(2):
        assert cli("balance", path, "--edge", "5%", "--write", new).exit_code == 0


@pytest.mark.parametrize("lock", ["Jackpot", "1,000 to 1", "1"])
def test_a_payout_in_a_file_is_locked_by_its_setting_its_odds_or_its_place(save, lock):
    path = save(
        'roll = "d10000"\nsettings.jackpot = 1000\nbets.b = [\n'
        '{ when = "total == 1", pays = "jackpot to 1" }, { when = "total <= 101", pays = "9:1" }]'
    )
    exact = oddslab.balance(path, edge="5%", lock=lock).to_frame()["payouts"][0]
    assert exact == "1000 83.99"


def test_too_many_payouts_are_refused(save):
    path = save(f'roll = "d{MAX_PAYOUTS + 1}"\n[bets]\nall = [{{ pays = "total to 1" }}]')
    with pytest.raises(oddslab.InputError, match=f"limit for balancing is {MAX_PAYOUTS}"):
        oddslab.balance(path, edge="5%")


def test_out_of_reach_the_best_offer_is_the_nearest():
    frame = oddslab.balance("giants-and-halflings", edge="5%", lock=1).to_frame()
    assert list(frame.iloc[0][1:4]) == ["1 1 1 1 1", pytest.approx(-0.05), "friendly"]


def test_a_contest_has_no_payouts():
    with pytest.raises(oddslab.InputError, match="no bets against a bank"):
        oddslab.balance("bones", edge="5%")


def test_a_lottery_gets_its_long_odds(save):
    path = save('roll = "10d6"\n[bets]\nsixes = [{ when = "total == 60", pays = "100 to 1" }]')
    exact, best = oddslab.balance(path, edge="50%").to_frame()["payouts"][:2]
    assert (int(exact), int(best)) == (6**10 // 2 - 1, 30_000_000)


def test_a_long_pay_table_is_brought_near_the_target(save):
    path = save('roll = "d120"\n[bets]\nlow = [{ when = "total <= 30", pays = "total to 1" }]')
    best = oddslab.balance(path, edge="5%").to_frame().iloc[1]
    payouts = list(map(float, best["payouts"].split()))
    assert payouts == sorted(payouts)
    assert best["house_edge"] == pytest.approx(0.05, abs=0.005)


SPLIT_BET = """roll = "3d6"
[[bets.sixes]]
when = "total == 7"
next = "again"
[stages.again]
roll = "d6"
lines = [{ when = "total == 6", pays = "2 to 1" }]
[[bets.sixes]]
when = "count(6) > 0"
pays = "count(6) to 1"
"""
DOTTED_KEYS = """roll = "2d6"
bets.a = [{ when = "total == 7", pays = "3 to 1" }, { next = "s" }]
bets.b = [{ when = "total < 5", next = "s" }]
stages.s.roll = "d6"
stages.s.lines = [{ when = "total == 6", pays = "1 to 1" }]
"""


@pytest.mark.parametrize("text", [SPLIT_BET, DOTTED_KEYS], ids=["split", "dotted"])
def test_an_unusual_layout_is_saved_with_the_edges_shown(save, text):
    path = save(text)
    frame = oddslab.balance(path, edge="5%", write=path).to_frame()
    assert edges(path) == pytest.approx(best_edges(frame))


def test_a_bet_just_under_an_even_chance_is_offered_11_to_10(save):
    path = save('roll = "d20"\n[bets]\nhigh = [{ when = "total > 11", pays = "1 to 1" }]')
    frame = oddslab.balance(path, edge="5%").to_frame()
    assert best_edges(frame) == {"high": pytest.approx(1 - 0.45 * 2.1)}
