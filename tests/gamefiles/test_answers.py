"""Game files give the right figures, exactly and by simulation."""

import pickle
from collections import Counter
from fractions import Fraction as F
from itertools import product

import icepool
import numpy as np
import pytest

from oddslab.catalog import find_game, gallery_games
from oddslab.exact.budget import QUICK
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.playing.interpreter import interpreter
from oddslab.gamefiles.playing.job import FileJob
from oddslab.gamefiles.simulating import interpreted_job
from oddslab.games.registry import built_in
from oddslab.model.exact_values import line_chances
from oddslab.rolling.streams import stream
from oddslab.simulate.narrated_round import narrate_round
from oddslab.simulate.simulation import job_for
from tests.gamefiles.files import FIXTURES, bet, exact, game
from tests.games.test_contract import assert_same_distribution
from tests.support import assert_near, odds_of, scripted, setup_of


def assert_simulation_agrees(given, settings=None, loaded=None, rounds=100_000):
    odds = odds_of(given, settings, loaded=loaded, rounds=rounds, method="simulate")
    values = exact(find_game(given), settings, loaded)
    assert values.keys() == odds.figures.keys()
    for key, value in values.items():
        assert_near(odds.figures[key].estimate, value, label=key)


@pytest.mark.parametrize(
    ("name", "settings", "edges"),
    [
        (FIXTURES / "craps.toml", "", "pass 7/495 dont_pass 3/220 field 1/18"),
        (FIXTURES / "craps.toml", "twelve=3", "field 1/36"),
        (FIXTURES / "giants.toml", "", "halflings -113/180"),
        (FIXTURES / "sic-bo.toml", "", "small 1/36 any_triple 5/36 three_sixes 35/216"),
        (FIXTURES / "sic-bo.toml", "", "two_sixes 5/27 one_and_two 1/6 six 17/216"),
        ("barbudi", "commission=0", "shooter 0"),
        ("beat-the-dealer", "", "player 146/1296"),
        ("cee-lo", "", "player 2/81"),
        ("craps", "", "pass 7/495 dont_pass 3/220 any_craps 1/9 any_seven 1/6"),
        ("giants-and-halflings", "", "halflings -113/180"),
        ("hazard", "main=7", "caster 7/495"),
        ("sic-bo", "", "big 1/36 ten 1/8 six 17/216"),
    ],
)
def test_house_edges(name, settings, edges):
    values, words = exact(find_game(name), settings), edges.split()
    for subject, edge in zip(words[::2], words[1::2], strict=True):
        assert values["house_edge", subject] == F(edge)


def test_poker_dice_has_the_standard_frequencies():
    setup = setup_of("poker-dice")
    ways = [chance * 6**5 for chance in line_chances(setup, QUICK)["hand"]]
    assert ways == [6, 150, 300, 240, 1200, 1800, 3600 + 480]


def test_bones():
    values = exact(find_game(FIXTURES / "bones.toml"))
    wins = [float(values["win", seat]) for seat in "1234"]
    assert wins == pytest.approx([0.124087256, 0.218378478, 0.295578036, 0.361956230], abs=1e-9)
    assert float(values["net", "4"]) == pytest.approx(0.303042427, abs=1e-9)


@pytest.mark.parametrize("given", gallery_games(), ids=lambda given: given.id)
def test_gallery_game(given):
    assert not built_in(given.id)
    assert find_game(given.id.upper().replace("-", " ")).id == given.id
    assert given.name and given.summary
    setup = setup_of(given)
    assert bool(given.warnings(setup)) == (given.id == "giants-and-halflings")
    assert_simulation_agrees(given)
    if 6 in given.sides:
        assert_simulation_agrees(given, loaded="1=1,2,3,1,0.5,3")
    story = narrate_round(setup, 1)
    assert scripted(given, story.dice).lines == story.lines


@pytest.mark.parametrize("name", ["craps", "cee-lo", "sic-bo", "giants-and-halflings"])
def test_fast_jobs_have_the_distribution_of_the_rules(name):
    setup = setup_of(name)
    job = pickle.loads(pickle.dumps(job_for(setup)))
    assert not isinstance(job, FileJob)
    interpreted = pickle.loads(pickle.dumps(interpreted_job(machine_of(setup), setup.cells)))
    fast = job.play(stream(1), 300_001).counts
    plain = interpreted.play(stream(2), 300_001).counts
    for cell in setup.cells:
        assert fast[cell].total() == 300_001
        assert_same_distribution(fast[cell], plain[cell], name)


def test_no_file_compiles_anything_of_its_own():
    for given in (
        "bones",
        "going-to-boston",
        game(bet('{ pays = "alike * 99999 to 1" }', "9d6!kh2")),
    ):
        odds_of(given, rounds=100, method="simulate")
    assert [len(interpreter(kind).signatures) for kind in (np.int16, np.int64)] == [1, 1]


@pytest.mark.parametrize(
    ("roll", "pays"),
    [
        ("10d6", "total + 3 * alike + distinct"),
        ("20d6kh3", "total + count(6)"),
        ("40d6", "count(6) + lowest"),
        ("7d8kl3-d4+2", "total + highest * die(2) + alike + die(4)"),
        ("3d6ro1ro2", "total + count(die(1))"),
        ("2d6ro1!", "total + lowest"),
        ("4d4!kh2", "total"),
        ("12dF", "total * total + count(-1)"),
        ("4d20", "count(highest)"),
        ("d{0,0,1,1000000}+d%", "total % 7"),
    ],
)
def test_large_and_odd_rolls_are_thrown_as_they_are_counted(roll, pays):
    given = game(bet(f'{{ pays = "{pays} to 1" }}', roll))
    assert_simulation_agrees(given, rounds=50_000)
    sides = given.sides[0]
    assert_simulation_agrees(given, loaded={1: [1 + s % 3 for s in range(sides)]}, rounds=50_000)
    story = narrate_round(setup_of(given), 3)
    assert scripted(given, story.dice).values == story.values


def test_a_large_pool_matches_icepool():
    values = exact(game(bet('{ when = "total >= 17", pays = "1 to 1" }', "20d6kh3")))
    assert values["chance", "b"] == icepool.d6.highest(20, 3).probability(">=", 17)


def test_exploding_dice_follow_their_loading_all_the_way():
    values = exact(game(bet('{ pays = "total to 1" }', "d6!")), loaded="1=1,1,1,1,1,15")
    assert float(-values["house_edge", "b"]) == pytest.approx((15 + 90) / 20 / (1 / 4), rel=1e-14)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", F(13, 2)),
        ("-7 // 2 + -7 % 4", -3),
        ("0.1 + 0.2 == 0.3", 1),
        ("(1 < 2 < 2) + (1 <= 2 <= 2) * 10", 10),
        ("(2 and 3) + (0 or 5) + (not 4)", 2),
        ("(0 and 1 / 0) + (1 or 1 / 0)", 1),
        ("not 1 == 2", 1),
        ("(TOTAL in (2, 7)) + (total NOT IN (die(1) + 5, 1))", 1),
        ("min(total, 4, 9) * max(1, 2) + abs(lowest - highest)", 11),
        ("count(5) + count(9) + count(die(1)) + alike + distinct", 5),
    ],
)
def test_expressions(expression, value):
    story = scripted(game(bet(f'{{ pays = "{expression} to 1" }}')), [2, 5])
    assert story.values["net", "b"] == value


@pytest.mark.parametrize(
    ("pays", "profit"),
    [("3 to 2", F(3, 2)), ("3:2", F(3, 2)), ("5 for 1", 4), ("-0.5 to 1", -0.5), ("-2 TO 1", -2)],
)
def test_payouts(pays, profit):
    values = exact(game(bet(f'{{ pays = "{pays}" }}')))
    assert (values["house_edge", "b"], values["chance", "b"]) == (-profit, profit > 0)


def test_kept_values_start_at_zero_and_are_stored_together():
    text = bet(
        '{ keep = { a = "total", b = "a + 1" }, next = "swap" }',
        more='[stages.swap]\nlines = [{ keep = { a = "b", b = "a" }, next = "pay" }]\n'
        '[stages.pay]\nlines = [{ pays = "100 * a + b to 1" }]',
    )
    assert scripted(game(text), [3, 4]).values["net", "b"] == 107


def test_a_long_chain_is_the_gamblers_ruin():
    text = """bets.b = [{ keep = { purse = 30 }, next = "go" }]
    [stages.go]
    roll = "d2"
    lines = [
      { when = "purse == 100", pays = "1 to 1" },
      { when = "purse > 0", keep = { purse = "purse + 2 * total - 3" }, next = "go" },
    ]"""
    assert exact(game(text))["chance", "b"] == pytest.approx(0.3, rel=1e-10)
    assert_simulation_agrees(game(text), rounds=3000)


def test_drinks_add_up_over_stages_and_bets():
    text = bet(
        '{ drinks = 0.5, next = "again" }',
        more='c = [{ drinks = "total", result = "push" }]\n[stages.again]\nroll = "d6"\n'
        'lines = [{ when = "total < 6", drinks = "1 / 3", next = "again" }]',
    )
    assert exact(game(text))["drinks", "table"] == F(1, 2) + 7 + F(5, 3)
    assert_simulation_agrees(game(text))
    assert_simulation_agrees(game(bet('{ drinks = "total / 4", pays = "1:1" }')))


@pytest.mark.parametrize(
    ("wins", "ties"), list(product(["highest", "lowest"], ["split", "replay"]))
)
def test_contests_match_every_deal_listed(wins, ties):
    given = game(f"""roll = "d4"
    [contest]
    players = 3
    wins = "{wins}"
    ties = "{ties}"
    rake = "5%"
    lines = [
      {{ when = "total == seat or total == best + players", result = "bust", drinks = 1 }},
      {{ score = "total - 2" }},
    ]""")
    weights, pick = [(1, 1, 1, 1), (3, 1, 2, 2), (1, 1, 1, 1)], max if wins == "highest" else min
    share, busts = Counter(), Counter()
    for faces in product((1, 2, 3, 4), repeat=3):
        chance, scores = F(1), {}
        for seat, face in enumerate(faces, 1):
            chance *= F(weights[seat - 1][face - 1], sum(weights[seat - 1]))
            if face not in (seat, pick(scores.values(), default=0) + 3):
                scores[seat] = face - 2
        winners = [seat for seat in scores if scores[seat] == pick(scores.values())] or [1, 2, 3]
        for seat in (1, 2, 3):
            busts[seat] += chance * (seat not in scores)
            if seat in winners and (ties == "split" or len(winners) == 1):
                share[seat] += chance / len(winners)
    values = exact(given, loaded="2=3,1,2,2")
    for seat in (1, 2, 3):
        assert values["win", str(seat)] == share[seat] / share.total()
        assert values["net", str(seat)] == share[seat] / share.total() * 3 * F(95, 100) - 1
        assert values["bust", str(seat)] == busts[seat]
        assert values["drinks", str(seat)] == busts[seat] / share.total()
    assert_simulation_agrees(given, loaded="2=3,1,2,2")


def test_bets_ride_on_the_same_throws():
    story = scripted(FIXTURES / "craps.toml", [3, 1, 5, 5, 2, 2])
    assert [story.values["net", name] for name in ("pass", "dont_pass", "field")] == [1, -1, 1]
    assert story.lines[0] == "The throw is 2d6: 3-1, making 4."
    assert "pass: the total is the same as the point, so it pays 1 to 1." in story.lines


def test_listed_faces_are_given_as_they_show():
    story = scripted(game(bet('{ pays = "total to 1" }', "2dF+d{0,0,10}")), [-1, 0, 10])
    assert (story.values["net", "b"], story.dice) == (9, [-1, 0, 10])


def test_pay_lines_are_readable_and_in_file_order():
    bets = {each.name: each.lines for each in setup_of(FIXTURES / "sic-bo.toml").bets}
    assert [(line.label, line.profit) for line in bets["six"]] == [
        ("exactly 1 die shows 6", 1),
        ("exactly 2 dice show 6", 2),
        ("all 3 dice show 6", 3),
        ("anything else", -1),
    ]
    assert bets["small"][0].label == "the total is at most 10 and the dice are not all alike"


def test_a_long_game_that_never_turns_back_is_solved_in_fractions():
    stage = """[stages.s]
roll = "d2"
lines = [
  { when = "throws == 20", pays = "heads to 1" },
  { keep = { throws = "throws + 1", heads = "heads + total - 1" }, next = "s" },
]"""
    values = exact(game(bet('{ next = "s" }', more=stage)))
    assert repr(values["house_edge", "b"]) == "Fraction(-10, 1)"
    assert values["push", "b"] * 2**20 == 1
