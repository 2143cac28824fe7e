"""A party's evening, held to `night`, to `drinks`, and to sums worked out by hand."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import oddslab
from oddslab.base.money import GP
from oddslab.base.toml import parse_toml
from oddslab.commands.party.job import party_job
from oddslab.commands.party.measuring import measure_party
from oddslab.commands.party.reading import party_in
from oddslab.commands.party.view import party_view
from oddslab.commands.shared.answer import Answer
from oddslab.rolling.streams import generator_state, stream
from oddslab.simulate.effort import read_effort
from oddslab.simulate.sessions.sizes import TICKS
from oddslab.simulate.sessions.tab import DRUNK, FAILED, OUT
from tests.commands.drinks.test_drinks import out_by
from tests.support import DATA, assert_near, cli, csv_rows

STORED = DATA / "party-1" / "tavern-night.toml"
GAMES = {
    "toast": 'roll = "d2"\n[bets]\none = [{ drinks = 1, result = "push" }]\n'
    'two = [{ drinks = 2, pays = "1 to 1" }]',
    "round": 'roll = "d2"\n[turns]\nuntil = "turns >= players"\nscore = "0"\n'
    'lines = [{ drinks = "1", result = "pass" }]',
    "first": 'roll = "d2"\n[contest]\nplayers = 3\nties = "split"\n'
    'lines = [{ when = "seat == 1", drinks = "1", score = "1" }, { score = "0" }]',
    "dagger": 'roll = "d20"\nsettings = { bonus = 0 }\n'
    '[bets]\nhit = [{ when = "total + bonus > 10", pays = "1 to 1" }]',
    "arm": 'roll = "d2"\nsettings = { bonus = 0 }\n'
    '[contest]\nplayers = 2\nties = "split"\nlines = [{ score = "total + bonus" }]',
}


@pytest.fixture
def plan(tmp_path):
    for name, text in GAMES.items():
        (tmp_path / f"{name}.toml").write_text(text)

    def read(characters, *tables):
        text = f"[characters]\n{characters}\n" + "".join(f"[[tables]]\n{t}\n" for t in tables)
        return party_in(parse_toml(text.replace("; ", "\n"), "tonight.toml"), tmp_path)

    return read


def played(party, count=4000):
    *_, evenings = party_job(party).tables(generator_state(stream(1)), count)
    return evenings


def measured(party, rounds=20_000):
    return measure_party(party, read_effort(rounds, seed=1))


def exact_rows(answer):
    rows = answer.to_frame().dropna(subset="exact").itertuples()
    return {(row.metric, row.subject): row.exact for row in rows}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("under-over", {"bet": "seven", "stake": "3gp"}),
        ("under-over", {"martingale": True, "limit": "20gp", "stop_win": "30gp", "plays": 25}),
        ("cho-han", {"knack": 2, "stop_loss": "20gp", "plays": 12}),
        ("craps", {"stake": "25%", "plays": 4}),
    ],
)
def test_one_character_at_one_table_has_the_evening_of_night(plan, game, options):
    table = "; ".join(f'{key} = "{value}"' for key, value in {"game": game, **options}.items())
    figures = measured(plan("Mira = { purse = 50 }", table)).odds.figures
    exact = exact_rows(oddslab.night(game, purse=50, method="exact", **options))
    for metric in ("net", "purse", "ahead", "broke", "plays"):
        assert_near(figures[metric, "Mira"].estimate, exact[metric, "player"], label=metric)
    for metric in ("net", "dip"):
        assert_near(figures[metric, "house"].estimate, exact[metric, "house"], label=metric)


def test_company_does_not_change_a_bettors_evening(plan):
    who = 'who = { A = { martingale = true, plays = 9 }, B = { bet = "seven", stop_win = 10 } }'
    figures = measured(
        plan("A = { purse = 40 }; B = { purse = 15 }", f'game = "under-over"; {who}')
    ).odds.figures
    for name, options in {
        "A": {"purse": 40, "martingale": True, "plays": 9},
        "B": {"purse": 15, "bet": "seven", "stop_win": 10},
    }.items():
        exact = exact_rows(oddslab.night("under-over", method="exact", **options))
        for metric in ("net", "ahead", "broke", "plays"):
            assert_near(figures[metric, name].estimate, exact[metric, "player"], label=metric)


def test_two_visits_to_a_table_are_one_long_one(plan):
    tables = [f'game = "under-over"; bet = "seven"; plays = {plays}' for plays in (7, 13)]
    figures = measured(plan("Mira = { purse = 30 }", *tables)).odds.figures
    exact = exact_rows(oddslab.night("under-over", bet="seven", purse=30, plays=20, method="exact"))
    for metric in ("net", "ahead", "broke"):
        assert_near(figures[metric, "Mira"].estimate, exact[metric, "player"], label=metric)
    assert_near(figures["dip", "house"].estimate, exact["dip", "house"])


@pytest.mark.parametrize("rotate", [False, True])
def test_a_seat_at_a_pot_has_the_odds_of_the_game(plan, rotate):
    who = 'who = { A = {}, B = { strategy = "hold-at:5" } }'
    table = f'game = "pig"; settings.goal = 20; stake = 2; plays = 2; rotate = "{rotate}"; {who}'
    figures = measured(plan("A = { purse = 99 }; B = { purse = 99 }", table)).odds.figures
    first, second = (
        exact_rows(oddslab.run("pig", goal=20, strategy=order, method="exact"))
        for order in ("hold-at hold-at:5", "hold-at:5 hold-at")
    )
    games = first["net", "2"] + (second["net", "1"] if rotate else first["net", "2"])
    assert_near(figures["net", "B"].estimate, 2 * games)


def test_the_pot_and_the_drinks_follow_the_opener(plan):
    table = 'game = "first.toml"; rotate = true; stake = 1; plays = 4'
    evenings = played(plan("A = { purse = 9 }; B = { purse = 9 }", table))
    assert [set(nets) for nets in (*evenings.nets, evenings.regulars)] == [{200}, {-100}, {-100}]
    assert [set(drunk) for drunk in evenings.tabs[:, DRUNK]] == [{2 * TICKS}, {TICKS}]


def test_a_series_whose_game_names_the_opener_is_that_of_night(plan):
    party = plan(
        "A = { purse = 99 }; B = { purse = 99, settings = { dex = 9 } }",
        'game = "killers"; players = 3; plays = 4',
    )
    figures = measured(party).odds.figures
    series = oddslab.night(
        "killers", players=3, dex=[2, 9, 2], purse=99, plays=4, rounds=2e4, seed=2
    )
    for name, seat in (("A", 1), ("B", 2), ("regulars", 3)):
        net = series.figure("net", seat)
        assert_near(figures["net", name].estimate, net.estimate, net.se)


@pytest.mark.parametrize("game", ["sixes", "drinking-dice"])
def test_one_character_at_one_table_has_the_bout_of_drinks(plan, game):
    table = f'game = "{game}"; strength = "wine"; plays = 5'
    bout = oddslab.drinks(game, strength="wine", plays=5, con=1, rounds=20_000, seed=2).to_frame()
    rows = bout.query("subject == '1'").set_index("metric")
    drinks = measured(plan("Mira = {}", table)).odds.figures["drinks", "Mira"]
    assert_near(drinks.estimate, rows.exact["common"])
    falls = measured(plan("Mira = { con = 1 }", table)).odds.figures["pass_out", "Mira"]
    assert_near(falls.estimate, rows.estimate["pass_out"], rows.se["pass_out"])


def test_drinks_and_failed_saves_carry_over(plan):
    party = plan(
        "Mira = { purse = 9, con = 2 }; Tor = { purse = 9, con = -1 }",
        'game = "round.toml"; plays = 2',
        'game = "toast.toml"; plays = 2; who = { Mira = { strength = "spirits" }, Tor = {} }',
    )
    figures = measured(party).odds.figures
    assert_near(figures["pass_out", "Mira"].estimate, out_by(6, 2))
    assert_near(figures["pass_out", "Tor"].estimate, out_by(4, -1))
    assert_near(figures["drinks", "Tor"].estimate, 4 - out_by(3, -1))


@pytest.mark.parametrize("table", ['"round.toml"', '"toast.toml"; bet = "one"; stake = 1'])
def test_each_save_has_the_dc_of_the_table_that_pours_it(plan, table):
    def drunk_and_failed(*dcs):
        tables = (f"game = {table}; plays = 2; dc = {dc}" for dc in dcs)
        tabs = played(plan("Mira = { purse = 9, con = 0 }", *tables)).tabs[0]
        return set(tabs[DRUNK] // TICKS), set(tabs[FAILED])

    assert drunk_and_failed(99, -99, -99) == ({6}, {2})
    assert drunk_and_failed(-99, 99, 99) == ({5}, {3})


def test_whoever_has_passed_out_sits_out(plan):
    evenings = played(
        plan(
            "Mira = { purse = 9, con = 0 }; Tor = { purse = 9 }",
            'game = "toast.toml"; bet = "two"; stake = 1; plays = 5; dc = 99',
            'game = "under-over"; plays = 1',
            'game = "arm.toml"; plays = 1; stake = 1',
            'game = "round.toml"',
        )
    )
    # She fails every save, so the first drink of her second play is her third failure.
    assert set(evenings.nets[0]) == {200} and set(evenings.plays[0]) == {2}
    assert [set(evenings.tabs[0, row]) for row in (DRUNK, FAILED, OUT)] == [{4 * TICKS}, {3}, {1}]
    assert not evenings.broke[0].any()
    assert set(evenings.plays[1]) == {8} and set(evenings.tabs[1, DRUNK]) == {11 * TICKS}


def test_a_regular_takes_an_empty_seat_without_its_owners_skills(plan):
    ogre = "Ogre = {{ purse = {}, settings = {{ bonus = 5 }} }}; Mira = {{ purse = 9 }}"
    table = 'game = "arm.toml"; stake = 1; plays = 3'
    assert set(played(plan(ogre.format(1), table)).nets[1]) == {-300}
    figures = measured(plan(ogre.format(0), table)).odds.figures
    assert_near(figures["net", "Mira"].estimate, 0)
    assert_near(figures["ahead", "Mira"].estimate, Fraction(11, 32))
    assert (figures["broke", "Ogre"].best, figures["plays", "Ogre"].best) == (1, 0)


def test_a_character_brings_no_more_than_the_tables_purse(plan):
    evenings = played(plan("Tor = { purse = 200 }", 'game = "under-over"; purse = 15; plays = 99'))
    assert evenings.nets.min() == -1500 and evenings.broke.any()


def test_those_at_a_banked_table_share_the_throws(plan):
    characters = "; ".join(f"{name} = {{ purse = 1000 }}" for name in "ABC")
    who = 'who = { A = { bet = "cho" }, B = { bet = "cho", stake = 10 }, C = { bet = "han" } }'
    cho, double, han = played(
        plan(characters, f'game = "cho-han"; settings.commission = 0; {who}')
    ).nets
    assert cho.std() > 0 and (double == 2 * cho).all() and (cho + han == 0).all()


def test_different_settings_meet_the_same_dice(plan):
    party = plan(
        "A = { purse = 9 }; B = { purse = 9, settings = { bonus = 5 } }",
        'game = "dagger.toml"; stake = 1; plays = 1',
    )
    assert set(zip(*played(party).nets, strict=True)) == {(-100, -100), (-100, 100), (100, 100)}
    assert_near(measured(party).odds.figures["ahead", "B"].estimate, 0.75)
    who = "who = { A = {}, B = { settings = { seven = 6 } } }"
    party = plan(
        "A = { purse = 9 }; B = { purse = 9 }",
        f'game = "under-over"; bet = "seven"; plays = 1; {who}',
    )
    assert set(zip(*played(party).nets, strict=True)) == {(-500, -500), (2000, 3000)}


def test_loaded_dice_are_their_owners_alone(plan):
    who = "who = { A = {}, B = { loaded = [0, 0, 0, 0, 0, 1] } }"
    party = plan(
        "A = { purse = 9 }; B = { purse = 9 }",
        f'game = "under-over"; bet = "over"; plays = 1; {who}',
    )
    figures = measured(party).odds.figures
    assert figures["ahead", "B"].best == 1
    assert_near(figures["ahead", "A"].estimate, Fraction(15, 36))


def test_money_is_conserved_to_the_copper_in_every_evening(plan):
    party = plan(
        'A = { purse = "31gp 7cp", con = 0 }; B = { purse = 12, settings = { dex = 3 } }; '
        'C = { purse = "3sp" }',
        'game = "cho-han"; who = { A = { stake = "13%", knack = 1 }, B = { martingale = true, '
        'stake = "7cp", knack = 2 }, C = { stake = "11cp", plays = 5 } }',
        'game = "under-over"; rotate = true; players = 5; bet = "seven"; stake = "93cp"; plays = 9',
        'game = "under-over-peer"; stake = "17cp"; plays = 4',
        'game = "killers"; stake = "1gp 1cp"; plays = 6; players = 5',
        'game = "drinking-contest"; stake = "7cp"; plays = 2',
        'game = "arm.toml"; players = 3; stake = "1cp"',
    )
    job, before = party_job(party), 0
    for evenings in job.tables(generator_state(stream(1)), 2000):
        assert not (evenings.nets.sum(0) + evenings.house + evenings.regulars).any()
        assert (evenings.nets != before).any()
        before = evenings.nets.copy()
    assert all(np.ptp(side) > 0 for side in (evenings.house, evenings.regulars))
    assert (evenings.nets.T >= [-3107, -1200, -30]).all()
    means = {s: f.best for (m, s), f in measured(party, 3000).odds.figures.items() if m == "net"}
    assert means["A"] + means["B"] + means["C"] == pytest.approx(means["party"], abs=1e-9)
    assert means["party"] + means["house"] + means["regulars"] == pytest.approx(0, abs=1e-9)


def test_the_d100_table_has_the_chances_of_profit_and_of_passing_out(plan):
    found = measured(
        plan(
            "Tor = { purse = 60, con = 0 }", 'game = "under-over"', 'game = "round.toml"; plays = 4'
        )
    )
    faces = [(r.net, out) for r, out in found.d100(0) for _ in range(r.first, r.last + 1)]
    assert len(faces) == 100 and found.d100(0)[-1][0].last == 100
    assert sum(out for _, out in faces) == pytest.approx(100 * out_by(4, 0), abs=1.5)
    ahead = found.odds.figures["ahead", "Tor"].best
    assert sum(net > 0 for net, _ in faces) == pytest.approx(100 * ahead, abs=1.5)


def test_a_seed_gives_one_result_however_the_work_is_shared():
    def rows(**effort):
        return oddslab.party(STORED, rounds=3000, seed=5, **effort).to_frame()

    alone = rows(threads=1)
    with ThreadPoolExecutor(2) as executor:
        assert alone.equals(rows(threads=3)) and alone.equals(rows(executor=executor))


def test_the_stored_party_file_keeps_its_meaning():
    figures = oddslab.party(STORED, rounds=20_000, seed=1).to_frame()
    figures = figures.set_index(["subject", "metric"])
    assert list(dict.fromkeys(figures.index.get_level_values(0))) == [
        *("Mira", "Tor", "Brother Odo", "party", "house", "regulars")
    ]
    # Odo makes four bets of 1gp at evens, and hits three times in four.
    odo = figures.loc["Brother Odo", "net"]
    assert abs(odo.estimate - 2) < 5 * odo.se


def test_the_starter_runs_and_its_answer_can_be_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "oddslab party" in cli("new", "tonight.toml", "--like", "party").stdout
    answer = pickle.loads(pickle.dumps(oddslab.party("tonight.toml", rounds=500, seed=1)))
    for words in ("Brother Odo", "before 2 regulars", "spirits counts 2", "Strategy: aim"):
        assert words in " ".join(repr(answer).split())
    assert answer.distribution("purse", "Tor")["count"].sum() == 500


def test_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "=1+$\\frac$ <b>[red]x ../y"
    Path("p.toml").write_text(
        f"name = '{name}'\n[characters]\n'{name}' = {{ purse = 50, con = 0 }}\n"
        f"[[tables]]\ngame = 'under-over'\nname = '{name}'\n[[tables]]\ngame = 'sixes'"
    )
    answer = oddslab.party("p.toml", rounds=200, seed=1, out="out")
    assert name in repr(answer) and "<b>" not in answer._repr_html_()
    assert csv_rows(Path("out/p-party.csv").read_text("utf-8"))[0]["subject"] == f"'{name}"
    assert {path.parent for path in tmp_path.rglob("*.png")} == {tmp_path / "out"}
    assert len(list(tmp_path.rglob("*.png"))) == len(answer.plots) == 5


def words_of(party, rounds=2000):
    return " ".join(str(Answer(party_view(measured(party, rounds)))).split())


def test_a_game_without_money_or_drink_is_played_and_changes_nothing(plan):
    party = plan("A = { purse = 5 }; B = {}", 'game = "buck"; plays = 3', 'game = "buck"')
    evenings = played(party)
    assert (evenings.plays == 4).all()
    assert not evenings.nets.any()
    assert words_of(party).count("Nothing is staked or drunk at Buck Dice") == 1


def test_a_stake_beyond_the_purse_is_pointed_out(plan):
    characters = "A = { purse = 4 }; B = { purse = 5 }; C = { purse = 50 }"
    words = words_of(plan(characters, 'game = "cho-han"; who = { A = {}, B = {}, C.purse = 2 }'))
    assert "for A: The stake of 5gp is more than they have at first" in words
    assert "for C: The stake of 5gp is more than they bring" in words
    assert "for B" not in words


def test_a_party_that_fills_the_seats_is_said_to_keep_its_gold(plan):
    words = words_of(plan("A = { purse = 50 }; B = { purse = 50 }", 'game = "pig"; plays = 3'))
    assert "neither took gold nor left any behind" in words
    assert "The regulars average" not in words


def test_rounding_leaves_nobody_with_nothing(plan):
    table = 'game = "cho-han"; plays = 1; stake = "199gp 9sp"'
    found = measured(plan("A = { purse = 200 }; B = { purse = 200 }", table))
    assert found.odds.figures["nothing_left", "A"].best == 0
    assert min(row.net for row, _ in found.d100(0)) > -200 * GP
