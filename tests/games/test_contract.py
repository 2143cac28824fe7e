"""What every registered game must do. No game is named here."""

import csv
import pickle
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from oddslab.base.errors import InputError
from oddslab.exact.budget import THOROUGH, Budget, NoExactAnswer, TooLarge
from oddslab.games.registry import built_in, built_in_games
from oddslab.model.exact_values import exact_means
from oddslab.model.metrics import Kind
from oddslab.model.settings import Amount, Choice, Flag, Whole
from oddslab.model.setup import set_up
from oddslab.model.sheet import PlainRules
from oddslab.rolling.scripted import NarratingDice
from oddslab.rolling.streams import stream
from oddslab.simulate.effort import read_effort
from oddslab.simulate.narrated_round import narrate_round
from oddslab.simulate.odds import measure
from oddslab.simulate.scalar import scalar_job
from oddslab.simulate.simulation import job_for
from tests import regenerate
from tests.support import DATA, assert_near
from tests.ways_to_play import every_way_to_play, way_of_playing

GAMES = built_in_games()
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
EFFORT = read_effort(200_000, method="simulate", seed=1)
IN_A_FEW_SECONDS = Budget(5.0)
AT_ONCE = Budget(0.2)


def reference_cases():
    cases = defaultdict(list)
    with (DATA / "reference-values.csv").open() as file:
        for row in csv.DictReader(file):
            cases[row["game"], row["settings"], row["strategy"]].append(row)
    return [pytest.param(*case, rows, id=" ".join(case).strip()) for case, rows in cases.items()]


def reference_setup(game_id, settings, strategy):
    return set_up(built_in(game_id), settings, strategy)


def assert_exact_values_match(exact, rows):
    for row in rows:
        value, se = float(row["value"]), float(row["se"])
        found = float(exact[row["metric"], row["subject"]])
        assert found == pytest.approx(value, abs=5 * se + 2e-9 * max(1, abs(value))), row


@pytest.mark.parametrize(("game_id", "settings", "strategy", "rows"), reference_cases())
def test_simulator_matches_reference_values(game_id, settings, strategy, rows):
    figures = measure(reference_setup(game_id, settings, strategy), EFFORT).figures
    for row in rows:
        estimate = figures[row["metric"], row["subject"]].estimate
        assert_near(estimate, float(row["value"]), float(row["se"]), row)


@pytest.mark.parametrize(("game_id", "settings", "strategy", "rows"), reference_cases())
def test_solver_matches_reference_values(game_id, settings, strategy, rows):
    budget = IN_A_FEW_SECONDS if settings or strategy else THOROUGH
    try:
        exact = exact_means(reference_setup(game_id, settings, strategy), budget)
    except TooLarge as refusal:
        assert budget is not THOROUGH, "every game can be solved at its defaults"
        assert refusal.within_reach or all(float(row["se"]) for row in rows)
        pytest.skip("too large for a quick test")
    assert_exact_values_match(exact, rows)


@pytest.mark.slow
@pytest.mark.parametrize(("game_id", "settings", "strategy", "rows"), reference_cases())
def test_solver_matches_every_exact_reference_value(game_id, settings, strategy, rows):
    if any(float(row["se"]) for row in rows):
        pytest.skip("the reference value is itself simulated")
    exact = exact_means(reference_setup(game_id, settings, strategy), THOROUGH)
    assert_exact_values_match(exact, rows)


def small_values(setting):
    """Values near a setting's default, where games are short and solvers quick."""
    if isinstance(setting, Flag):
        return st.booleans()
    if isinstance(setting, Choice):
        return st.sampled_from(setting.choices)
    if isinstance(setting, Whole):
        default = setting.read_one(setting.default)
        low = max(setting.low, min(default // 4, default - 3))
        return st.integers(low, min(setting.high, default + 1))
    if isinstance(setting, Amount):
        low, high = Fraction(str(setting.low)), Fraction(str(min(setting.high * 0.9, 9)))
        return st.integers(0, 10).map(lambda step: low + (high - low) * step / 10)
    return st.just(setting.default)


def some_weights(sides):
    return st.lists(st.integers(1, 3), min_size=sides, max_size=sides)


def sides_of(setup):
    return setup.game.sides(setup) if callable(setup.game.sides) else setup.game.sides


@st.composite
def setups(draw, game):
    declared = {setting.name: setting for setting in game.settings}
    values = {name: draw(small_values(s)) for name, s in declared.items() if not s.per_seat}
    seats = values.get("players", game.seats)
    for name, setting in declared.items():
        if setting.per_seat:
            values[name] = [draw(small_values(setting)) for _ in range(seats)]
    plans = []
    for _ in range(draw(st.sampled_from([1, seats])) if game.strategies else 0):
        strategy = draw(st.sampled_from(game.strategies))
        level = strategy.level and strategy.level.write(
            strategy.level.read(draw(small_values(strategy.level)))
        )
        plans.append(f"{strategy.name}:{level}" if level else strategy.name)
    try:
        setup = set_up(game, values, plans)
        if draw(st.booleans()):
            owner = draw(st.sampled_from(["table", *range(1, seats + 1)]))
            weights = draw(some_weights(draw(st.sampled_from(sides_of(setup)))))
            setup = set_up(game, values, plans, {owner: weights})
    except InputError:
        assume(False)
    return setup


def assert_invariants(setup, values):
    """In every round: one pot is shared out, one bill is paid, and no money appears or vanishes."""
    totals = defaultdict(int)
    for gauge in setup.gauges:
        value = values[gauge.key]
        if gauge.bounds:
            assert gauge.bounds[0] <= value <= gauge.bounds[1]
        if gauge.metric.kind is Kind.COUNT:
            assert value >= 0
        if gauge.metric.per_seat:
            totals[gauge.metric.name] += value
    for metric, total in {"win": 1, "lose": 1, "net": 0}.items():
        assert totals.get(metric, total) == total


@every_game
@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_settings_keep_the_invariants_and_agree_with_the_solver(game, data):
    setup = data.draw(setups(game))
    assert_invariants(setup, narrate_round(setup, data.draw(st.integers(0, 99))).values)

    again = set_up(game, setup.settings_text, setup.strategy_text, str(setup.loading))
    assert (again.values, again.plans, again.loading) == (setup.values, setup.plans, setup.loading)

    try:
        exact = exact_means(setup, AT_ONCE)
    except NoExactAnswer:
        return
    figures = measure(setup, replace(EFFORT, rounds=40_000)).figures
    for key, value in exact.items():
        assert_near(figures[key].estimate, value, label=key)


def lopsided(setup):
    return {1: [1 + face % 3 for face in range(max(sides_of(setup)))]}


@every_game
@pytest.mark.parametrize("loaded", [False, True], ids=["fair", "loaded"])
def test_compiled_and_plain_rules_play_the_same_rounds(game, loaded):
    setup = set_up(game, loaded=lopsided(set_up(game)) if loaded else None)
    generator, rules = np.random.SFC64(stream(7)), PlainRules(setup)
    plain = defaultdict(lambda: defaultdict(int))
    for _ in range(10):
        for cell, number in rules.play(NarratingDice(generator, generator, setup.loading)).items():
            plain[cell][number] += 1
    job = pickle.loads(pickle.dumps(scalar_job(setup)))
    assert {cell: dict(counts) for cell, counts in job.play(stream(7), 10).counts.items()} == plain


def assert_same_distribution(first, second, label):
    """Chi-squared, with values that are too rare to judge alone pooled with their neighbours."""
    columns, pooled = [], np.zeros(2)
    for number in sorted(first.keys() | second.keys()):
        pooled = pooled + (first[number], second[number])
        if pooled.sum() >= 100:
            columns.append(pooled)
            pooled = np.zeros(2)
    columns[-1] = columns[-1] + pooled
    if len(columns) == 1:
        assert first.most_common(1)[0][0] == second.most_common(1)[0][0], label
    else:
        assert chi2_contingency(np.array(columns)).pvalue > 1e-7, label


def assert_fast_path_matches(setup, rounds):
    fast_job, plain_job = job_for(setup), scalar_job(setup)
    assert type(fast_job) is not type(plain_job), "the plain rules would only meet themselves"
    fast = pickle.loads(pickle.dumps(fast_job)).play(stream(1), rounds)
    plain = plain_job.play(stream(2), rounds)
    for cell in setup.cells:
        assert fast.counts[cell].total() == rounds
        assert_same_distribution(fast.counts[cell], plain.counts[cell], cell)


every_fast_game = pytest.mark.parametrize(
    "game", [game for game in GAMES if game.fast], ids=lambda game: game.id
)


@every_fast_game
def test_a_fast_path_has_the_distribution_of_the_plain_rules(game):
    assert_fast_path_matches(set_up(game), 300_001)


@every_fast_game
@settings(max_examples=6, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_fast_path_has_it_under_other_settings_too(game, data):
    setup = data.draw(setups(game))
    # A kernel turns down what is too large for it. Those are drawn again.
    assume(game.fast(setup))
    # A chunk is a fixed number of draws, so that long games cost no more than short ones.
    assert_fast_path_matches(setup, min(300_001, 4 * scalar_job(setup).chunk_rounds() + 1))


@pytest.mark.parametrize("setup", every_way_to_play(), ids=way_of_playing)
def test_every_strategy_and_reading_has_a_fast_path_with_that_distribution(setup):
    assert_fast_path_matches(setup, min(300_001, 4 * scalar_job(setup).chunk_rounds() + 1))


@pytest.mark.parametrize(
    "game", [g for g in GAMES if g.fast and "players" in set_up(g).values], ids=lambda g: g.id
)
def test_a_fast_path_has_it_at_a_table_of_ten(game):
    setup = set_up(game, {"players": 10})
    assert_fast_path_matches(setup, min(300_001, 8 * scalar_job(setup).chunk_rounds() + 1))


@every_game
def test_transcript_replays_from_its_dice(game):
    stored = regenerate.transcript_path(game).read_text("utf-8")
    dice = [int(face) for face in stored.splitlines()[0].split(",")]
    assert regenerate.transcript(game, dice) == stored


@every_game
def test_page_is_current(game):
    assert regenerate.page_path(game).read_text("utf-8") == regenerate.page(game), "run `make docs`"


@every_game
def test_game_describes_itself(game):
    assert all([game.name, game.summary, game.how_to_play, game.credit, game.sides])
    for name in (game.id.upper(), game.name, *game.aliases):
        assert built_in(name) is game
    for ruling in game.rulings:
        for reading in ruling.others:
            assert set_up(game, reading).values != set_up(game).values
