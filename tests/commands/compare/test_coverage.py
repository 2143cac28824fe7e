"""Intervals for a difference keep their promise, and luck is not called a change."""

import numpy as np
import pytest

import oddslab
from oddslab.model.setup import set_up
from oddslab.simulate.differences import Pairing

TRIALS = 400
# A true 95% falls below this about once in a thousand.
LEAST_COVERED = 0.95 - 3.1 * (0.95 * 0.05 / TRIALS) ** 0.5

CHANCE = oddslab.Metric("x", "", oddslab.Kind.CHANCE)
COUNT = oddslab.Metric("x", "")
JACKPOT = oddslab.Metric("x", "", oddslab.Kind.MONEY, low=-1, high=1000)

# Each is a metric, the rounds, and the chance of each pair of numbers from the two cases.
CASES = {
    "a rare event": (CHANCE, 1000, {(0, 0): 0.998, (0, 1): 0.0015, (1, 0): 0.0005}),
    "seldom seen at all": (CHANCE, 200, {(0, 0): 0.5, (1, 1): 0.497, (1, 0): 0.003}),
    "a count that seldom falls": (COUNT, 300, {(9, 9): 0.5, (30, 30): 0.495, (30, 12): 0.005}),
    "a count that seldom rises": (COUNT, 300, {(9, 9): 0.5, (30, 30): 0.495, (9, 25): 0.005}),
    "a hidden jackpot": (JACKPOT, 500, {(-1, -1): 0.5, (2, 1): 0.498, (-1, 1000): 0.002}),
    "a few rounds": (COUNT, 8, {(3, 4): 0.3, (5, 5): 0.4, (7, 4): 0.2, (2, 9): 0.1}),
}


def covered(metric, rounds, chances):
    """How often the interval holds the true difference, and how often a normal one would."""
    setup = set_up(oddslab.Game(id="made-up", rules=lambda dice, table, sheet: 0, metrics=[metric]))
    pairing, pairs = Pairing(setup, setup), np.array(list(chances))
    truth = sum(chance * (new - old) for (old, new), chance in chances.items())
    generator, hits = np.random.default_rng(1), []
    for _ in range(TRIALS):
        dealt = generator.choice(pairs, rounds, p=list(chances.values()))
        found = pairing.estimate(pairing.differences[0], pairing.tally(dealt[:, :1], dealt[:, 1:]))
        hits.append((found.low <= truth <= found.high, abs(found.mean - truth) <= 1.96 * found.se))
    return np.mean(hits, axis=0)


@pytest.mark.parametrize("case", CASES)
def test_intervals_cover_where_a_normal_one_fails(case):
    ours, normal = covered(*CASES[case])
    assert ours >= LEAST_COVERED
    assert normal < LEAST_COVERED or case == "a few rounds"


def test_with_many_differences_the_interval_is_no_wider_than_it_need_be():
    ours, _ = covered(CHANCE, 5000, {(0, 0): 0.4, (1, 1): 0.4, (0, 1): 0.12, (1, 0): 0.08})
    assert abs(ours - 0.95) <= 0.95 - LEAST_COVERED


def test_intervals_cover_in_a_real_game():
    case = {"goal": 30, "change": "goal=31"}
    exact = oddslab.compare("pig", method="exact", **case).to_frame().exact
    hits = []
    for seed in range(TRIALS // 2):
        found = oddslab.compare("pig", method="simulate", rounds=400, seed=seed, threads=1, **case)
        hits += [[r["low"] <= e <= r["high"] for r, e in zip(found._view.rows, exact, strict=True)]]
    assert np.mean(hits, axis=0).min() >= 0.95 - 2**0.5 * (0.95 - LEAST_COVERED)


def test_among_many_figures_luck_is_not_called_a_change(tmp_path):
    """The second file throws a die and ignores it, which changes every round and no figure."""
    for name, rolls in ("plain", 'mine = "d20"'), ("wasteful", 'waste = "d6", mine = "d20"'):
        bets = "".join(
            f'on_{face} = [{{ when = "mine == {face}", pays = "18:1" }}]\n' for face in range(1, 21)
        )
        (tmp_path / f"{name}.toml").write_text(
            f'name = "Faces"\nroll = {{ {rolls} }}\n[bets]\n{bets}'
        )
    files = tmp_path / "plain.toml", tmp_path / "wasteful.toml"
    tempted = fooled = 0
    for seed in range(60):
        answer = oddslab.compare(*files, method="simulate", rounds=3000, seed=seed, threads=1)
        tempted += any(not row["low"] <= 0 <= row["high"] for row in answer._view.rows)
        fooled += "cannot tell any change" not in answer._view.blocks[1].text
    assert tempted > 20 and fooled <= 3
