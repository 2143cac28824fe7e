"""Offers that a table would use: pushes, losses, whole numbers, and none that gains nothing."""

from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddslab
from tests.gamefiles.files import game
from tests.support import cli, csv_rows, odds_of

SLOTS = """roll = "5d6"
[bets]
pull = [
  { when = "alike == 5", pays = "20 to 1" },
  { when = "alike == 4", pays = "8 to 1" },
  { when = "alike == 3 and distinct == 2", pays = "5 to 1" },
  { when = "alike == 3", pays = "3 to 1" },
  { when = "alike == 2", pays = "1 to 1", label = "a pair" },  # most pulls
]
"""
PUSHING = """roll = "d20"
[[bets.b]]
when = "total == 20"
pays = "10 for 1"
[[bets.b]]
when = "total > 10"
pays = "2 for 1"  # most wins
"""
CHOOSING = """[bets]
b = [{ option = "one", next = "one" }, { option = "two", next = "two" }]
[stages.one]
roll = "d20"
lines = [{ when = "total == 20", pays = "9 to 1" }, { when = "total > 8", pays = "1 to 1" }]
[stages.two]
roll = "d6"
lines = [{ when = "total == 6", pays = "4 to 1" }]
"""
FILES = {
    "slots": SLOTS,
    "pushing": PUSHING,
    "setting": "settings.pair = 1\n" + SLOTS.replace('"1 to 1"', '"pair to 1"'),
    "formula": 'roll = "5d6"\nbets.b = [{ when = "alike > 1", pays = "alike * alike - 3 to 1" }]',
    "choosing": CHOOSING,
}


@pytest.fixture
def save(tmp_path):
    def saved(text):
        (tmp_path / "game.toml").write_text(text)
        return tmp_path / "game.toml"

    return saved


def friendly(game, edge="5%", **options):
    frame = oddslab.balance(game, edge=edge, **options).to_frame()
    rows = frame[frame["kind"] == "friendly"].to_dict("records")
    return [row | {"payouts": list(map(Fraction, row["payouts"].split()))} for row in rows]


def test_slots_drop_the_pair_and_pay_whole_numbers(save):
    path = save(SLOTS)
    rows = friendly(path)
    for row in rows:
        ways = zip((6, 150, 300, 1200, 5400, 720), (*row["payouts"], -1), strict=True)
        assert row["house_edge"] == pytest.approx(-sum(n * paid for n, paid in ways) / 6**5)
        assert row["chance"] == pytest.approx(1656 / 6**5)
    *wins, pair = rows[0]["payouts"]
    assert pair == -1 and all(paid.denominator == 1 for paid in wins)
    assert rows[0]["house_edge"] == pytest.approx(0.05, abs=0.01)
    assert "make 'a pair' a loss" in " ".join(repr(oddslab.balance(path, edge="5%")).split())


@pytest.mark.parametrize("name", FILES)
def test_a_push_or_a_loss_is_written_with_the_edge_offered(save, name):
    path = save(FILES[name])
    best = friendly(path, write=path)[0]
    assert min(best["payouts"]) <= 0
    exact = odds_of(path, method="exact").exact
    for metric in ("house_edge", "chance"):
        assert float(exact[metric, best["bet"]]) == pytest.approx(best[metric])
    if name == "pushing":
        assert path.read_text().endswith('result = "push"  # most wins\n')
    if name == "slots":
        assert 'result = "lose", label = "a pair" },  # most pulls' in path.read_text()


def test_an_edge_that_only_a_loss_can_reach_has_its_exact_row(save):
    answer = oddslab.balance(save(SLOTS), edge="25%")
    exact = answer.to_frame().iloc[0]
    assert (exact["kind"], exact["house_edge"]) == ("exact", pytest.approx(0.25))
    assert exact["payouts"].endswith(" -1") and "out of reach" not in repr(answer)


def test_a_built_in_game_is_offered_a_push_but_never_a_loss():
    rows = friendly("anchors-three", "40%", bet="hull", whole=True)
    assert {row["payouts"][0] for row in rows} == {0}
    for row in rows:
        exact = odds_of("anchors-three", row["set"], method="exact").exact
        assert float(exact["house_edge", "hull"]) == pytest.approx(row["house_edge"])
        assert float(exact["chance", "hull"]) == pytest.approx(row["chance"])


def test_where_nothing_is_nearer_the_present_payouts_are_the_one_offer():
    (row,) = friendly("under-over", bet="under", whole=True)
    assert (row["payouts"], row["house_edge"]) == ([1], pytest.approx(1 / 6))
    (row,) = friendly("poker-dice")
    assert row["payouts"] == [50, 7, 3, 1, 1]


def test_simple_odds_come_before_a_long_sum_that_is_a_little_nearer():
    assert friendly("under-over", bet="seven")[0]["quoted"] == "9 to 2"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(1, 24), st.sampled_from([0, 1, 1, 1.5, 2, 5, 20])),
        min_size=2,
        max_size=4,
    ),
    st.integers(-5, 40),
    st.booleans(),
    st.booleans(),
)
def test_every_offer_is_nearer_and_pays_rarer_lines_no_less(lines, percent, whole, locks):
    lines = [(7, 1), *lines][:4]
    rules, top = [], 0
    for ways, paid in lines:
        top += ways
        rules.append(f'{{ when = "total <= {top}", pays = "{paid} to 1" }}')
    file = game(f'roll = "d100"\nbets.b = [{", ".join(rules)}]')

    def miss(payouts):
        paid = sum(ways * (new + 1) for (ways, _), new in zip(lines, payouts, strict=True))
        return abs(100 - paid - percent)

    now = [paid for _, paid in lines]
    rows = friendly(file, f"{percent}%", whole=whole, lock=1 if locks else None)
    for row in rows:
        offered = iter(row["payouts"])
        new = [next(offered) if paid else 0 for paid in now]
        assert abs(100 * row["house_edge"] - percent) == pytest.approx(miss(new))
        if new == now:
            assert len(rows) == 1
            continue
        assert miss(new) < miss(now) and max(new) > 0 and (new[0] == 1 or not locks)
        assert not whole or all(paid.denominator == 1 for paid in new)
        for pair in combinations(range(len(lines)), 2):
            rarer, commoner = sorted(pair, key=lambda n: lines[n][0])
            if lines[rarer][0] < lines[commoner][0] and now[rarer] >= now[commoner]:
                assert new[rarer] >= new[commoner]


def test_a_setting_called_whole_is_not_captured(save):
    path = save(
        'roll = "d6"\nsettings.whole = 6\nbets.b = [{ when = "total >= whole", pays = "1 to 1" }]'
    )
    best = friendly(path, "25%", whole=5)[0]
    assert (best["settings"], best["quoted"]) == ("whole=5", "5 to 4")
    best = friendly(path, "25%", whole=True, settings={"whole": 6})[0]
    typed = cli("balance", path, "--edge", "25%", "--whole", "--format", "csv").stdout
    assert best["quoted"] == csv_rows(typed)[1]["quoted"] in ("3 to 1", "4 to 1")
