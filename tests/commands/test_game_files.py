"""Every command on game files with choices, cards and turns, as a reader sees it."""

import pickle
import shlex
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import oddslab
from oddslab.base.errors import InputError
from tests.support import DATA, cli

FILES = DATA / "format-2"
BLACKJACK, LIZARDS, PIG, UPRIGHT, WAR = (
    FILES / f"{name}.toml" for name in ("blackjack", "lizards", "pig", "last-upright", "war")
)
MY_DIE = 'roll = { house = "d6", me = "d6" }\n[bets]\nb = [{ when = "me > house", pays = "1:1" }]'
CONTEST = 'roll = "d6"\n[settings]\nx = 1\n[contest]\nplayers = 2\nlines = [{ score = "total*x" }]'
CLIMB = """roll = "d6"
[bets]
climb = [{ keep = { pot = "total" }, next = "up" }]
flat = [{ when = "total > 3", pays = "evens" }]
[stages.up]
roll = "d6"
lines = [{ when = "total < 3", pays = "pot for 80" }, { add = { pot = "total" }, next = "up" }]
"""


@pytest.fixture
def save(tmp_path):
    def saved(text, name="game.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return saved


def words(answer):
    return " ".join(repr(answer).split())


def story(game, **options):
    return list(oddslab.play(game, **options).to_frame().text)


def figure(answer, metric, subject, column="exact"):
    return answer.to_frame().set_index(["metric", "subject"]).loc[(metric, subject), column]


def one_bet(when, roll="2d6", pays="1 to 9", more=""):
    return f'roll = "{roll}"\n[bets]\nb = [{{ when = "{when}", pays = "{pays}" }}]\n{more}'


def test_play_tells_cards_and_choices():
    assert story(WAR, dice=[8, 8, 3, 14])[2:] == [
        "main: chooses war.",
        "tie: the player's card is the same as the dealer's card, so it pays 10 to 1.",
        "The draw is 3 for player.",
        "The draw is 14 for dealer.",
        "main: no other line fits, so it loses 2 × the stake.",
    ]


def test_play_tells_what_a_rethrow_leaves():
    told = story(FILES / "five-alike.toml", dice=[3, 6, 1, 4, 5, 5, 4, 4, 3, 1, 4, 6, 6, 4])
    assert "five: now has 5-4-4-3-1; keeps 4-4, and throws the rest again." in told


def test_play_names_the_neighbour_who_is_still_in():
    told = story(UPRIGHT, dice=[10, 1, 20, 20, 1])
    assert "seat 1 drinks 1" in told[5]
    assert "seat 3 drinks 1; mugs is now 3; seat 3's mugs goes up by 1" in told[7]
    assert told[-1] == "Seat 1 takes the pot, as the last one in."


def test_play_tells_the_ending_and_the_side_bets():
    assert story(LIZARDS, dice=[8, 1, 1, 8, 1, 1])[-4:-1] == [
        "The game is over, since it is the last seat's turn and the highest of anyone's feet is "
        "at least 12.",
        "Seat 1 takes the pot, with the highest feet.",
        "Side bet red: seat 1 is a winner and the number of winners is 1, so it pays 3 to 2.",
    ]


@pytest.mark.parametrize("path", sorted(FILES.glob("*.toml")), ids=lambda path: path.stem)
def test_rules_are_given_and_the_dice_shown_replay_the_round(path):
    settings = {"pig": "goal=12", "torret": "players=2"}.get(path.stem)
    assert "How to play" in words(oddslab.rules(path, settings=settings))
    first = words(oddslab.play(path, settings=settings, seed=3))
    dice = first.rpartition("Dice: ")[2].rstrip(".")
    assert story(path, settings=settings, dice=dice) == story(path, settings=settings, seed=3)


def test_rules_show_the_real_default_and_use_a_value_before_changing_it():
    rules = oddslab.rules(PIG, goal=12, players=3)
    assert list(rules.to_frame().query("kind == 'strategy'").name)[:2] == ["steady", "optimal"]
    assert "Best play cannot be worked out" in words(rules)
    assert "add the run plus the throw to your banked total, set the run to 0" in words(rules)


def test_rules_speak_a_counted_comparison(save):
    rules = oddslab.rules(save(one_bet("count(>= 5) > 1", "3d6")))
    assert "more than 1 die shows 5 or more" in words(rules)


def test_a_formula_is_one_row_in_rules_and_in_a_report(save, tmp_path):
    path = save(one_bet("total > 50", "d100", "total for 80"))
    assert "b the throw is over 50 the throw for 80 Metrics" in words(oddslab.rules(path))
    oddslab.report(path, out=tmp_path / "report", rounds=1000, seed=1)
    (card,) = (tmp_path / "report").rglob("card.html")
    page = (card.parent / "index.html").read_text(encoding="utf-8")
    assert page.count("data-chance") == 2
    assert f'data-profit="{75.5 / 80 - 1:.4f}'[:-1] in page
    assert "the throw for 80" in card.read_text(encoding="utf-8")


def test_a_card_gives_the_choices_and_leaves_payouts_to_its_table(tmp_path):
    oddslab.report(WAR, out=tmp_path, rounds=1000, seed=1)
    (card,) = tmp_path.rglob("card.html")
    steps = card.read_text(encoding="utf-8").partition("<h2>Payouts")[0]
    assert "choose “war”" in steps
    assert "10 to 1" not in steps
    page = (card.parent / "index.html").read_text(encoding="utf-8")
    assert "works their play out afresh" in page


def test_optimal_says_that_it_assumes_fair_dice():
    options = {"loaded": "1=1,1,1,1,1,1,1,1,1,3", "method": "exact"}
    assert "as if the dice were fair" in words(oddslab.run(BLACKJACK, **options))
    assert "as if" not in words(oddslab.run(BLACKJACK, strategy="best-reply", **options))


def test_sweep_and_claims_say_which_strategy_was_played(save):
    swept = words(oddslab.sweep(PIG, vary="players=2..3", goal=12, method="exact"))
    assert "Strategy: optimal or steady." in swept
    claim = (
        f"[[claim]]\ngame = '{PIG}'\nsettings = 'players=3 goal=12'\nmetric = 'turns'\nstated = 1"
    )
    checked = words(oddslab.claims(save(claim, "claims.toml"), method="exact"))
    assert "Strategy: steady" in checked
    assert all("Best play cannot be worked out" in text for text in (swept, checked))


def test_a_claim_takes_settings_by_seat(save):
    chance = figure(oddslab.run(UPRIGHT, con=[5, 0], method="exact"), "win", "1")
    claim = (
        f"[[claim]]\ngame = '{UPRIGHT}'\nsettings = {{ con = [5, 0] }}\nmetric = 'win'\n"
        "subject = 1\nstated = '50%'"
    )
    checked = oddslab.claims(save(claim, "claims.toml"), method="exact").to_frame()
    assert checked.value[0] == pytest.approx(chance)


def test_a_setting_of_an_unplayed_strategy_is_remarked_on():
    assert "Give the strategy cautious" in words(oddslab.rules(BLACKJACK, stand=15))
    assert "does nothing" not in words(oddslab.rules(BLACKJACK))
    played = oddslab.run(BLACKJACK, stand=15, strategy="cautious", method="exact")
    assert "does nothing" not in words(played)


def test_the_pot_is_played_unless_a_side_bet_is_named():
    odds, effort = oddslab.run(LIZARDS, method="exact"), {"rounds": 20_000, "seed": 1}
    assert odds.plots[0] == "seats"
    for bet, mean in (
        (None, figure(odds, "net", "1")),
        ("red", -figure(odds, "house_edge", "red")),
    ):
        night = oddslab.night(LIZARDS, bet=bet, plays=1, stake=1, **effort)
        estimate, se = (figure(night, "net", "player", column) for column in ("estimate", "se"))
        assert abs(estimate - mean) < 5 * se
        cheat = oddslab.cheat(LIZARDS, loaded="1=1,1,1,1,1,1,1,2", bet=bet, stake=1, method="exact")
        assert figure(cheat, "net", bet or "1", "fair_exact") == pytest.approx(mean)


def test_rotating_players_keep_their_own_settings():
    orders = ((3, 0, -1), (0, -1, 3), (-1, 3, 0))
    seats = [oddslab.run(UPRIGHT, con=con, method="exact") for con in orders]
    mean = sum(figure(run, "net", seat) for run, seat in zip(seats, "132", strict=True))
    night = oddslab.night(UPRIGHT, rotate=True, plays=3, stake=1, rounds=20_000, seed=1)
    estimate, se = (figure(night, "net", "player", column) for column in ("estimate", "se"))
    assert abs(estimate - mean) < 5 * se < mean


def test_bets_in_an_evening_share_their_throws(save):
    other = 'c = [{ when = "total <= 3", pays = "1:1" }]'
    path = save(one_bet("total > 3", "d6", "1:1", other))
    night = oddslab.night(path, bet="b,c", plays=5, rounds=500, seed=1)
    assert figure(night, "dip", "house", "estimate") == 0


def test_the_knack_says_what_it_takes_back():
    assert "takes back a whole round" in words(oddslab.night(WAR, knack=1, method="exact"))


def test_a_bet_without_a_whole_pay_table_is_refused_an_evening(save):
    with pytest.raises(InputError, match=r"too many different payouts.*play the bet flat"):
        oddslab.night(save(CLIMB), rounds=100)
    capped = CLIMB.replace('add = { pot = "total" }', 'keep = { pot = "min(pot + total, 500)" }')
    assert "on climb" in words(oddslab.night(save(capped), rounds=100, method="simulate"))
    assert "on flat" in words(oddslab.night(save(CLIMB), bet="flat", rounds=100))


def test_a_report_says_which_pay_table_it_leaves_out(save, tmp_path):
    oddslab.report(save(CLIMB), out=tmp_path / "report", rounds=400, seed=1)
    (page,) = (tmp_path / "report" / "games").rglob("index.html")
    assert "too many different payouts on climb" in page.read_text(encoding="utf-8")


def test_a_bout_counts_what_neighbours_pour():
    odds = oddslab.run(UPRIGHT, method="exact")
    bout = oddslab.drinks(UPRIGHT, plays=2, con=[1, 2, 3], rounds=100, seed=1)
    assert "a setting of its own called con" in words(bout)
    bout = oddslab.drinks(UPRIGHT, plays=2, rounds=20_000, seed=1)
    estimate, se = (figure(bout, "drinks", "2", column) for column in ("estimate", "se"))
    assert abs(estimate - 2 * figure(odds, "drinks", "2")) < 5 * se
    with pytest.raises(InputError, match="The file gives con for 3 seats, but 4 play"):
        oddslab.drinks(UPRIGHT, con=[1, 2, 3, 4])


def test_a_slash_is_a_fraction_unless_the_file_has_a_list(save):
    for points in ("x=1/2,3/2", "x=1/2..3/2"):
        swept = oddslab.sweep(save(CONTEST), vary=points, method="exact").to_frame()
        assert set(swept.x) == {0.5, 1.5}
    assert "x=1.5" in words(oddslab.run(save(CONTEST), x="3/2", method="exact"))
    swept = oddslab.sweep(UPRIGHT, vary="con=3/2,1/1/0..1", method="exact").to_frame()
    assert set(swept.settings) == {"players=2 con=3,2", "players=3 con=1,1,0", "players=3 con=1"}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (UPRIGHT, {"con": ["1/3", "1/3"]}),
        (UPRIGHT, {"con": [1, 500], "loaded": "2=" + "1," * 19 + "5"}),
        (PIG, {"goal": [9, 12], "strategy": ["steady", "best-reply"], "loaded": "2=1,1,1,1,1,3"}),
    ],
)
def test_a_saved_row_repeats_its_run(game, options):
    first = oddslab.run(game, rounds=500, seed=1, method="simulate", **options).to_frame()
    row = {name: first[name][0] for name in ("settings", "strategy", "loaded", "rounds", "seed")}
    assert oddslab.run(game, method="simulate", **row).to_frame().equals(first)


def test_an_executor_and_a_pickle_change_nothing():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        for command, game in ((oddslab.run, WAR), (oddslab.night, LIZARDS)):
            here = command(game, rounds=500, seed=1)
            there = pickle.loads(pickle.dumps(command(game, rounds=500, seed=1, executor=executor)))
            assert there.to_frame().equals(here.to_frame())
            assert there.distribution("net").equals(here.distribution("net"))


def test_one_roll_is_loaded_by_name(save):
    path, loaded = save(MY_DIE), "me=1,1,1,1,1,5"
    assert figure(oddslab.run(path, loaded=loaded, rounds=100), "chance", "b") == 7 / 12
    night = oddslab.night(path, loaded=loaded, plays=1, rounds=20_000, seed=1)
    assert figure(night, "ahead", "player", "estimate") == pytest.approx(7 / 12, abs=0.02)
    cheat = oddslab.cheat(path, loaded=loaded, method="exact")
    assert "Loaded: the d6 in the roll 'me'." in words(cheat)
    assert figure(cheat, "throws_90", "me:d6") == 19
    both = words(oddslab.cheat(path, loaded="1=1,1,1,1,1,5", method="exact"))
    assert "every d6 in the game" in both
    assert f"as in {loaded}" in both


def test_a_die_that_is_never_thrown_cannot_be_loaded(save):
    with pytest.raises(InputError, match="but seat 2 throws d4"):
        oddslab.run(LIZARDS, loaded="2=1,1,1,1,1,2")
    with pytest.raises(InputError, match="but the roll 'me' throws d6"):
        oddslab.run(save(MY_DIE.replace('house = "d6"', 'house = "d4"')), loaded="me=1,1,1,2")


DECK = '[decks]\npack = { faces = "2..14", suits = 4 }'


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (one_bet("total in (99, 00)", "d%"), "the total is never 0. A d100 shows 100, not 00"),
        (one_bet("total == 7 or total > 12"), "the total is never over 12"),
        (one_bet("total == 7 or 1 >= total"), "the total is never 1 or less"),
        (one_bet("count(0) + count(6) > 0"), "nothing ever shows 0"),
        (one_bet("die(1) in (6, 7)"), "die 1 is never 7"),
        (one_bet("total in (1, 14)", "1 from pack", more=DECK), "the total is never 1"),
        (one_bet("total in (4, 29)", "2 from pack", more=DECK), "the total is never 29"),
        (one_bet("total in (1, 9)", "d(n)", more="[settings]\nn = 8"), "the total is never 9"),
        (LIZARDS.read_text().replace('"won(1)"', '"won(1) or won(4)"'), "there is no seat 4"),
        (one_bet("total in (2, 12) or total < 3"), None),
        (one_bet("total in (5, 601)", "d6!"), None),
    ],
)
def test_a_value_that_never_comes_up_is_warned_of(save, text, warning):
    rules = words(oddslab.rules(save(text)))
    assert f"In this condition, {warning}" in rules if warning else "In this condition" not in rules


@pytest.mark.parametrize(
    "command",
    ["rules", "play", *(f"{c} --method exact" for c in ("run", "night", "sweep --vary n=1,2"))],
)
def test_remarks_on_dice_reach_standard_error(save, command):
    path = save(one_bet("total > n", "d66", more="[settings]\nn = 1"))
    result = cli(*shlex.split(command), path, "--format", "csv")
    assert "d66 is read as one die of 66 sides" in result.stderr


@pytest.mark.parametrize("roll", ["d66", "d6ro<3", "4d6 d1"])
def test_the_advice_in_a_remark_works_in_a_file(save, roll):
    advice = words(oddslab.rules(save(one_bet("total > 4", roll)))).rpartition("write ")[2]
    assert "line 1" not in words(oddslab.rules(save(one_bet("total > 4", advice.strip("'.")))))


@pytest.mark.parametrize(
    ("pays", "profit"), [("evens", 1), ("3-2", 1.5), ("3–2", 1.5), ("-75%", -0.75), ("–2 to 1", -2)]
)
def test_payouts_are_read_as_people_write_them(save, pays, profit):
    odds = oddslab.run(save(one_bet("total > 0", pays=pays)), method="exact")
    assert figure(odds, "house_edge", "b") == -profit
