from fractions import Fraction
from itertools import count, product
from math import comb

import pytest

import oddslab
from oddslab.commands.cheat.watching import shortest_watch
from oddslab.rolling.loading import read_loading
from tests.support import Z_BOUND, cli, csv_rows

HEAVY_SIX = "1=1,1,1,1,1,2"


def die_of(weights):
    return read_loading(f"1={weights}", 1).dice[0]


def at_least(hits, throws, chance):
    ways = range(hits, throws + 1)
    return sum(comb(throws, k) * chance**k * (1 - chance) ** (throws - k) for k in ways)


@pytest.mark.parametrize(
    ("weights", "faces", "fair", "loaded"),
    [
        ("1,1,1,1,1,3", (6,), Fraction(1, 6), Fraction(3, 8)),
        ("0,1,1,1,1,1", (2, 3, 4, 5, 6), Fraction(5, 6), Fraction(1)),
        ("3,1,3,1", (1, 3), Fraction(1, 2), Fraction(3, 4)),
        ("0," * 19 + "1", (20,), Fraction(1, 20), Fraction(1)),
    ],
)
@pytest.mark.parametrize("sureness", [0.5, 0.9])
def test_the_watch_is_the_shortest_that_counting_finds(weights, faces, fair, loaded, sureness):
    for throws in count(1):
        threshold = next(k for k in count() if at_least(k, throws, fair) <= Fraction(1, 20))
        if (catches := at_least(threshold, throws, loaded)) >= sureness:
            break
    watch = shortest_watch(die_of(weights), sureness)
    assert (watch.faces, watch.throws, watch.threshold) == (faces, throws, threshold)
    assert watch.catches == pytest.approx(float(catches))


@pytest.mark.parametrize("weights", ["2,2,2,2,2,2", "1,1,1,1,1,1.00001", "1,1." + "0" * 40 + "1"])
def test_a_fair_or_all_but_fair_die_is_never_caught(weights):
    assert shortest_watch(die_of(weights), 0.9) is None


@pytest.mark.parametrize("caught", [0, Fraction(1, 50), 1], ids=str)
def test_the_evening_is_what_play_by_play_gives(caught):
    a_play, evening = 10 * Fraction(3, 49), 0
    for _ in range(25):
        evening = (1 - caught) * (a_play + evening) - caught * (10 + 30)
    options = {"stake": 10, "fine": "3pp", "plays": 25, "caught": caught, "rounds": 50_000}
    answer = oddslab.cheat("under-over", loaded=HEAVY_SIX, seed=1, **options)
    rows = answer.to_frame().set_index(["metric", "subject"])
    profit = rows.loc["profit", "over"]
    assert profit.exact == pytest.approx(float(evening))
    assert abs(profit.estimate - profit.exact) <= Z_BOUND * profit.se
    assert profit.fair_exact == pytest.approx(-25 * 10 / 6)
    assert rows.exact["break_even", "over"] == pytest.approx(float(a_play / (a_play + 40)))
    assert rows.exact["caught", "table"] == pytest.approx(float(1 - (1 - caught) ** 25))


def test_in_a_pot_game_the_cheat_is_whoever_owns_the_dice():
    options = {"loaded": "2=1,2,2,2,2,2", "method": "exact"}
    rows = oddslab.cheat("pig", stake=10, ante=3, **options).to_frame().query("metric == 'net'")
    plain = oddslab.run("pig", **options).to_frame().query("metric == 'net' and subject == '2'")
    assert rows.subject.tolist() == ["2"]
    assert rows.exact.item() == pytest.approx(10 * plain.exact.item())


def test_the_command_names_the_best_bet_and_saves(tmp_path):
    result = cli("cheat", "under-over", "--loaded", HEAVY_SIX, "--rounds", 1000, "--out", tmp_path)
    assert "5gp on over" in result.stdout
    assert (tmp_path / "under-over-cheat-risk.png").exists()


def test_without_money_only_the_watch_is_given():
    rows = oddslab.cheat("drinking-dice", loaded=HEAVY_SIX).to_frame()
    assert rows.metric.tolist() == ["throws_50", "throws_90", "throws_99"]


MY_DIE = 'roll = { house = "d6", me = "d6" }\nbets.b = [{ when = "me > house", pays = "1:1" }]'
D20 = range(1, 21)


@pytest.fixture
def my_die(tmp_path):
    (tmp_path / "my-die.toml").write_text(MY_DIE)
    return tmp_path / "my-die.toml"


def words(answer):
    return " ".join(repr(answer).split())


def count_out(risks, win, stake, fine):
    """The mean profit and the chance of capture, from every way that the evening can go."""
    profit = caught = 0
    for seen, won in product(product((False, True), repeat=len(risks)), repeat=2):
        chance, purse, is_out = Fraction(1), 0, False
        for risk, is_seen, wins in zip(risks, seen, won, strict=True):
            chance *= (risk if is_seen else 1 - risk) * (win if wins else 1 - win)
            if not is_out:
                purse += -stake - fine if is_seen else stake if wins else -stake
                is_out = is_seen
        profit, caught = profit + chance * purse, caught + chance * is_out
    return profit, caught


def against_dc(bonus, dc):
    return Fraction(sum(die + bonus < dc for die in D20), 20)


def against_watcher(bonus, other):
    return Fraction(sum(own + bonus < die + other for own, die in product(D20, D20)), 400)


@pytest.mark.parametrize(
    ("options", "risk", "best"),
    [
        ({"caught": "1%", "caught_step": "3%"}, lambda n: Fraction(1 + 3 * n, 100), 4),
        ({"caught": 0, "caught_step": "1/18"}, lambda n: Fraction(n, 18), 2),
        ({"caught": 0.4, "caught_step": 0.25}, lambda n: min(Fraction(8 + 5 * n, 20), 1), 0),
        ({"caught": 0, "caught_step": 0.001}, lambda n: Fraction(n, 1000), 5),
        (
            {"cheat_bonus": 10, "cheat_dc": 10, "caught_step": 1},
            lambda n: against_dc(10, 10 + n),
            4,
        ),
        ({"cheat_dc": 2, "caught_step": "5%"}, lambda n: against_dc(0, 2 + n), 2),
        (
            {"cheat_bonus": "+11", "watcher_bonus": -2, "caught_step": 2},
            lambda n: against_watcher(11, 2 * n - 2),
            2,
        ),
    ],
    ids=["rising", "tie", "never", "always", "dc", "dc-and-chance", "watcher"],
)
def test_rising_suspicion_is_what_counting_every_evening_gives(my_die, options, risk, best):
    terms = {"loaded": "me=1,1,1,1,1,5", "stake": 6, "fine": 2, "plays": 5, "method": "exact"}
    answer = oddslab.cheat(my_die, **terms, **options)
    exact = answer.to_frame().set_index("metric").exact
    counted = [count_out([*map(risk, range(uses))], Fraction(7, 12), 6, 2) for uses in range(6)]
    profits = [profit for profit, _ in counted]
    assert exact["stop_after"] == profits.index(max(profits)) == best
    assert exact["profit_at_stop"] == pytest.approx(float(max(profits)))
    assert (exact["profit"], exact["caught"]) == pytest.approx([*map(float, counted[-1])])
    advice = {0: "Do not start", 5: "no need to stop early"}.get(best, f"Stop after {best} uses")
    assert advice in words(answer)


def test_a_simulated_stop_carries_its_error(tmp_path):
    options = {"loaded": "1=1,1,1,1,1,6", "caught_step": "0.5%", "bet": "over", "plays": 100}
    answer = oddslab.cheat("under-over", rounds=1000, method="simulate", seed=1, **options)
    rows = answer.to_frame().set_index("metric")
    for end in ("low", "estimate", "high"):
        gain = rows[end]["net"]
        worthwhile = sum(0.02 + 0.005 * n < gain / (gain + 5) for n in range(100))
        assert rows[end]["stop_after"] == worthwhile
    assert "Within the margin of error" in words(answer)
    assert "under-over-cheat-stop.png" in [path.name for path in answer.save(tmp_path)]


@pytest.mark.parametrize(
    ("options", "risk"),
    [
        ({"cheat_bonus": 5, "cheat_dc": 15}, 0.45),
        ({"cheat_bonus": 30, "cheat_dc": 15}, 0),
        ({"cheat_dc": 21}, 1),
        ({"watcher_bonus": 0}, 190 / 400),
    ],
    ids=str,
)
def test_a_check_stands_for_its_chance(options, risk):
    terms = {"loaded": HEAVY_SIX, "method": "exact"}
    answer = oddslab.cheat("under-over", **terms, **options)
    rows, plain = answer.to_frame(), oddslab.cheat("under-over", **terms, caught=risk).to_frame()
    assert rows.query("metric == 'risk'").exact.item() == pytest.approx(risk)
    assert rows.query("metric != 'risk'").exact.tolist() == plain.exact.tolist()
    assert "A tie goes to the cheat" in words(answer)


@pytest.mark.parametrize("name", ["caught_step", "cheat_bonus", "cheat_dc", "watcher_bonus"])
def test_a_setting_named_like_a_new_keyword_is_not_captured(my_die, name):
    my_die.write_text(f"settings.{name} = 0\n" + MY_DIE.replace("me >", f"me + {name} >"))
    row = oddslab.cheat(my_die, loaded=HEAVY_SIX, method="exact", **{name: 2}).to_frame().iloc[0]
    assert row["settings"] == f"{name}=2" and name not in row["cheat"]
    against = ["--watcher-bonus"] if name == "watcher_bonus" else ["--cheat-dc"]
    typed = [*against, 9, "--cheat-bonus", 1, "--caught-step", 1, "--method", "exact"]
    row = csv_rows(cli("cheat", my_die, "--loaded", HEAVY_SIX, *typed, "--format", "csv").stdout)[0]
    assert row["settings"] == f"{name}=0" and name in row["cheat"]


def test_every_answer_says_whose_dice_are_loaded(my_die):
    for command, options in (
        (oddslab.cheat, {"method": "exact"}),
        (oddslab.run, {"method": "exact"}),
        (oddslab.balance, {"edge": "5%"}),
    ):
        said = words(command(my_die, loaded=HEAVY_SIX, **options))
        assert "every d6 in the game, whoever throws it" in said and "house and me alike" in said
        assert "seat 1" not in said
        said = words(command(my_die, loaded=[HEAVY_SIX, "house=1,1,1,1,1,1"], **options))
        assert "every other d6" in said and "alike" not in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"loaded": None}, "Say how the dice are loaded"),
        ({"caught": 5}, "from 0 to 1"),
        ({"caught_step": 1}, "a chance under 100%"),
        ({"caught_step": "-1%"}, "a chance under 100%"),
        ({"caught_step": 1.5, "cheat_dc": 10}, "a whole number"),
        ({"cheat_bonus": 5}, "either a DC or a watcher"),
        ({"cheat_dc": 10, "watcher_bonus": 1}, "either a DC or a watcher"),
        ({"cheat_dc": 10, "caught": 0.1}, "leave --caught out"),
    ],
    ids=str,
)
def test_bad_swindles_are_refused(options, message):
    with pytest.raises(oddslab.InputError, match=message):
        oddslab.cheat("under-over", **{"loaded": HEAVY_SIX, **options})
