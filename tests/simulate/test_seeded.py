"""Rounds with a seed each: what they depend on, and what they do not."""

import numpy as np
import pytest

from oddslab.catalog import text_to_copy
from oddslab.gamefiles import game_from_text
from oddslab.model.metrics import Cell
from oddslab.rolling.streams import stream
from oddslab.simulate.seeded import seeded_rounds, seeds_from
from oddslab.simulate.sessions import dealer
from tests.support import setup_of

SEEDS = seeds_from(stream(1), 3000)
PIG_FILE = game_from_text(text_to_copy("pig"), "pig.toml")


def dealt(game, *setup, seeds=SEEDS, **named):
    return seeded_rounds(setup_of(game, *setup, **named)).deal(seeds)


@pytest.mark.parametrize("game", ["pig", "craps", "farkle", PIG_FILE], ids=str)
def test_a_round_depends_on_its_own_seed_alone(game):
    """In reverse, a file's rounds fall into other lanes, beside other rounds."""
    strategy = "hold-at:20" if game == "pig" else first_named(game)
    forwards = dealt(game, strategy=strategy)
    assert len(np.unique(forwards, axis=0)) > 2
    assert (dealt(game, strategy=strategy, seeds=SEEDS[::-1].copy())[::-1] == forwards).all()


def first_named(game):
    design = setup_of(game).game.design
    return next(iter(design.strategies), None)


def test_rounds_go_on_from_their_seeds_after_a_pause():
    setup = setup_of("pig", {"goal": 1000, "players": 8})
    rounds, seeds = seeded_rounds(setup), seeds_from(stream(1), 4000)
    whole = rounds.deal(seeds)
    assert whole[:, setup.cells.index(Cell("turns"))].sum() * 3 > dealer.DRAWS_A_CHUNK
    assert (whole[-50:] == rounds.deal(seeds[-50:])).all()


def test_a_built_in_game_and_its_copy_as_a_file_meet_the_same_dice():
    built_in, copy = setup_of("pig"), setup_of(PIG_FILE, strategy=first_named(PIG_FILE))
    ours, theirs = (seeded_rounds(setup).deal(SEEDS) for setup in (built_in, copy))
    for cell in built_in.cells:
        assert (ours[:, built_in.cells.index(cell)] == theirs[:, copy.cells.index(cell)]).all()


@pytest.mark.parametrize("game", ["under-over", "sic-bo"])
def test_slightly_loaded_dice_seldom_fall_otherwise_than_fair_ones(game):
    differs = (dealt(game) != dealt(game, loaded="table=50,50,50,50,50,51")).any(axis=1)
    assert 0 < differs.mean() < 0.05
