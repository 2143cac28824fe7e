"""The compiled dice: NumPy's own words, turned into faces without bias."""

import numpy as np
import pytest
from scipy.special import chdtrc, ndtr

from oddslab import Game, InputError, Metric, Whole
from oddslab.jit.compiling import kernel
from oddslab.jit.dice import begin_round, next_word
from oddslab.model.metrics import Cell
from oddslab.rolling import generators as lanes
from oddslab.rolling.dice import MAX_THROWS, every_throw
from oddslab.rolling.streams import generator_state, stream
from tests.support import Z_BOUND, odds_of

ROUNDS = 400_000
SIXES_TWICE = np.array([1, 1, 1, 1, 0, 2]) / 6


def draw_words(state, words):
    begin_round(state)
    for place in range(len(words)):
        words[place] = next_word(state)


@pytest.mark.parametrize("seed", [0, 1, 2**64 + 1])
def test_the_generator_is_numpys_word_for_word(seed):
    words = np.zeros(5000, np.uint64)
    state = np.append(generator_state(stream(seed, 3)), np.uint64(0))
    kernel(draw_words)(state, words)
    expected = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(3,))).random_raw(5000)
    assert (words == expected).all()


def test_every_lane_is_numpys_generator_word_for_word():
    bank, block = lanes.generator_bank(stream(7))
    starts = bank[: 4 * lanes.GENERATORS].reshape(4, -1).T.copy()
    drawn = []
    for _ in range(20):
        kernel(lanes.refill)(bank)
        drawn.append(block.reshape(-1, lanes.GENERATORS).copy())
    assert len(np.unique(starts, axis=0)) == lanes.GENERATORS
    for start, words in zip(starts, np.concatenate(drawn).T, strict=True):
        theirs = np.random.SFC64()
        theirs.state = theirs.state | {"state": {"state": start}}
        assert (words == theirs.random_raw(len(words))).all()


def throw_everything(dice, table, sheet):
    sheet.own = dice.roll(0, 6) - 1
    sheet.neighbours = dice.roll(1, 6) - 1
    sheet.twenty = dice.roll(0, 20) - 1
    first, second = dice.pair(0, 6)
    sheet.pair = 6 * (first - 1) + second - 1
    sheet.three = dice.throw(0, 3, 6)
    sheet.total = dice.total(0, 30, 6) - 30
    sheet.pick = dice.pick(6)
    sheet.happens = dice.happens(0.3)
    # Taking 32 bits modulo this die would make its first third twice as likely as each other.
    sheet.third = (dice.roll(0, 3 * 2**30) - 1) // 2**30
    throws = 1
    while dice.roll(0, 6) <= table.again_to:
        throws += 1
    sheet.throws = throws


def chances_with(die):
    total = [1.0]
    for _ in range(30):
        total = np.convolve(total, die)
    return {
        "own": die,
        "neighbours": np.full(6, 1 / 6),
        "twenty": np.full(20, 1 / 20),
        "pair": np.outer(die, die).ravel(),
        "three": np.array([die[np.array(faces) - 1].prod() for faces in every_throw(3, 6)]),
        "total": total,
        "pick": np.full(6, 1 / 6),
        "happens": np.array([0.7, 0.3]),
        "third": np.full(3, 1 / 3),
    }


GAME = Game(
    id="everything",
    rules=throw_everything,
    metrics=[Metric(name, "") for name in (*chances_with(SIXES_TWICE), "throws")],
    settings=[Whole("again_to", 0, "Throw again on this or less", 0, 6)],
    seats=2,
)


@pytest.mark.parametrize(
    ("loaded", "die"),
    [(None, np.full(6, 1 / 6)), ("1=1,1,1,1,0,2", SIXES_TWICE)],
    ids=["fair", "loaded"],
)
def test_every_kind_of_throw_has_its_due_chances(loaded, die):
    tally = odds_of(GAME, loaded=loaded, rounds=ROUNDS).simulation.tally
    for name, chances in chances_with(die).items():
        counts = tally.counts[Cell(name)]
        seen, due = np.array([counts[n] for n in range(len(chances))]), chances * ROUNDS
        assert seen.sum() == ROUNDS, name
        assert not seen[due == 0].any(), name
        common = due >= 20
        misfit = ((seen - due)[common] ** 2 / due[common]).sum()
        assert chdtrc(common.sum() - 1, misfit) > ndtr(-Z_BOUND), name


def test_a_round_without_end_stops_at_the_cap_on_throws():
    with pytest.raises(InputError, match=f"cap of {MAX_THROWS:,} throws: with again_to=6"):
        odds_of(GAME, {"again_to": 6})
    with pytest.raises(InputError, match="Load the dice less"):
        odds_of(GAME, {"again_to": 1}, loaded="1=1,0,0,0,0,0")


def test_a_long_round_under_the_cap_is_counted_in_full():
    odds = odds_of(GAME, {"again_to": 1}, loaded="1=1e4,1,0,0,0,0", rounds=500)
    throws = odds.figures["throws", "table"].estimate
    assert abs(throws.mean - 10_001) < Z_BOUND * throws.se


def test_a_game_with_one_thrower_says_whose_dice_to_load():
    with pytest.raises(InputError, match="Seat 1 throws for everyone"):
        odds_of("under-over", loaded="2=1,1,1,1,1,2")
