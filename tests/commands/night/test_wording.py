"""What an evening says claims no more than it shows."""

import pytest

import oddslab
from tests.support import cli, csv_rows

BANDS = """roll = "d100"
[bets]
night = [
  { when = "total <= 10", result = "lose" },
  { when = "total <= 30", pays = "-0.5 to 1" },
  { when = "total <= 50", pays = "-0.1 to 1" },
  { when = "total <= 80", result = "push" },
  { when = "total <= 90", pays = "0.5 to 1" },
  { pays = "1 to 1" },
]"""


def words(answer):
    return " ".join(repr(answer).split())


@pytest.fixture
def bands(tmp_path):
    (path := tmp_path / "bands.toml").write_text(BANDS)
    return lambda **more: oddslab.night(path, stake=100, purse=100, plays=1, seed=1, **more)


def test_being_short_of_a_stake_is_told_from_having_nothing(bands):
    result = bands(rounds=2000)
    assert "short of a stake 50% of the time (with nothing at all, 10%)" in words(result)
    assert "broke" not in words(result)
    exact = result.to_frame().query("subject == 'player'").set_index("metric")["exact"]
    assert (exact["broke"], exact["nothing_left"]) == pytest.approx((0.5, 0.1))
    assert "goes broke" in words(oddslab.night("under-over", method="exact"))


@pytest.mark.parametrize("effort", [{"rounds": 20}, {"method": "exact"}])
def test_a_solved_evening_has_an_exact_d100_table(bands, effort):
    result = bands(**effort)
    rows = [(row["last"], row["net"]) for row in result._view.extra_csv["d100"]()]
    assert rows == [(10, -100), (30, -50), (50, -10), (80, 0), (90, 50), (100, 100)]
    assert "in one roll (exact)" in words(result)
    assert "in one roll (simulated)" in words(bands(rounds=20, method="simulate"))


@pytest.mark.parametrize(("rounds", "is_open"), [(50, True), (367, True), (368, False)])
def test_the_bankroll_of_a_few_evenings_is_open_above(rounds, is_open):
    done = cli("night", "under-over", "--rounds", rounds, "--seed", 1, "--format", "csv")
    (bankroll,) = (row for row in csv_rows(done.stdout) if row["metric"] == "bankroll")
    assert (bankroll["high"] == "") == ("bankroll could lie beyond" in done.stderr) == is_open


@pytest.mark.parametrize(
    "command",
    [
        "night under-over --players 2 --method exact --purse",
        "night under-over --players 2 --method exact --stop-win",
        "cheat pig --players 2 --loaded 1=1,1,1,1,1,2 --set goal=10 --method exact --fine",
        "line +200 -400 --stake",
    ],
)
def test_a_list_is_never_silently_taken_for_one_amount(command):
    done = cli(*command.split(), "100,250", "--format", "csv")
    assert (done.exit_code, "one number, 100250gp" in done.stderr) == (0, True)
    assert cli(*command.split(), "100gp,250gp").exit_code == 2


@pytest.mark.parametrize(
    ("setting", "players", "is_doubted"),
    [("ante=100,250", 2, True), ("ante=100,250", 3, False), ("ante=1,000", 2, False)],
)
@pytest.mark.parametrize("command", ["run", "night"])
def test_nor_for_one_setting(command, setting, players, is_doubted):
    done = cli(
        command, "pig", "--players", players, "--set", setting, "--set", "goal=10", "--rounds", 10
    )
    assert (done.exit_code, "read as one number, 100250," in done.stderr) == (0, is_doubted)
