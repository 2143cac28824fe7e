from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import oddslab
from oddslab.commands.report import length
from oddslab.commands.report.length import length_of
from oddslab.gamefiles import gallery
from oddslab.model.metrics import THROWS_COUNTED
from oddslab.model.sheet import PlainRules
from oddslab.rolling.scripted import NarratingDice
from oddslab.rolling.streams import stream
from oddslab.simulate.effort import read_effort
from oddslab.simulate.throws import counting_job
from tests.support import assert_near, odds_of, setup_of

EFFORT = read_effort(seed=1)


def assert_known_within_1_percent(found, mean):
    assert found.throws.estimate.margin <= 0.01 * found.throws.estimate.mean
    assert_near(found.throws.estimate, mean)


def test_poison_takes_about_470_to_2_700_throws():
    found = length_of(odds_of("poison", rounds=100), EFFORT)
    assert found.throws.margin <= 0.01 * found.throws.best
    assert [end.value for end in found.ends] == pytest.approx([470, 2700], rel=0.025)


def test_compiled_dice_count_what_python_counts_on_the_same_dice():
    setup, words, counts = setup_of("poison"), np.random.SFC64(stream(3)), Counter()
    for _ in range(5):
        PlainRules(setup).play(dice := NarratingDice(words, words))
        counts[dice.throws] += 1
    assert counting_job(setup).play(stream(3), 5).counts[THROWS_COUNTED] == counts


def test_watching_rounds_counts_the_same_throws_as_the_game_does():
    odds = odds_of("drinking-dice", rounds=100)
    unlisted = [replace(gauge, listed=gauge.metric.name != "throws") for gauge in odds.gauges]
    assert_known_within_1_percent(length_of(replace(odds, gauges=unlisted), EFFORT), Fraction(9, 4))


def test_a_games_own_count_is_made_again_if_its_rounds_were_few():
    found = length_of(odds_of("drinking-dice", rounds=3, method="simulate"), EFFORT)
    assert_known_within_1_percent(found, Fraction(9, 4))


def test_a_game_files_interpreter_counts_the_throws_that_its_bets_share():
    path = Path(gallery.__file__).with_name("craps.toml")
    assert_known_within_1_percent(length_of(odds_of(path, rounds=100), EFFORT), Fraction(557, 165))


def test_a_roll_of_no_dice_is_no_throw(tmp_path):
    path = tmp_path / "again.toml"
    path.write_text(
        'roll = "d6"\n[bets]\nbet = [{ keep = { n = "total - 4" }, next = "more" }]\n'
        '[stages.more]\nroll = "(max(n, 0))d6"\nlines = [{ when = "total > 6", pays = "9 to 1" }]\n'
    )
    assert_known_within_1_percent(length_of(odds_of(path, rounds=100), EFFORT), Fraction(4, 3))


def test_a_users_own_rules_are_compiled_if_python_is_too_slow(monkeypatch):
    def rules(dice, table, sheet):
        while dice.roll(0, 6) < 6:
            sheet.misses += dice.pick(2)

    game = oddslab.Game(id="wait", rules=rules, metrics=[oddslab.Metric("misses", "Misses")])
    monkeypatch.setattr(length, "_MOST_WATCHED", 0)
    assert_known_within_1_percent(length_of(odds_of(game, rounds=100), EFFORT), 6)
