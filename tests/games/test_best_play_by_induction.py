"""Best play in the games where players push their luck against each other's scores."""

from functools import cache

import numpy as np
import pytest

from oddslab.base.errors import CannotFinish
from oddslab.games.mariner import deals
from oddslab.games.pig_slop import best_play
from oddslab.games.shared.policies import spans
from oddslab.rolling.streams import stream
from oddslab.simulate.scalar import scalar_job
from tests.support import assert_near, odds_of, setup_of

D6, D10 = "1=2,1,3,1,2,3", "2=3,1,1,1,2,1,1,1,1,3"
TABLES = [
    ("pig-slop", "players=2", "hold-at:12 hold-at:24", None),
    ("pig-slop", "players=2", "hold-at:16 hold-at:7", D6),
    pytest.param("pig-slop", "players=2", "optimal optimal", D6, marks=pytest.mark.slow),
    ("one-hundred", "players=3 goal=40", "stand-on:35 chase:37 optimal", None),
    ("one-hundred", "players=3 goal=25", "chase:20 stand-on:12 chase:22", D10),
    ("mariner", "players=3", "stand-on:8 optimal stand-on:11", None),
    ("mariner", "players=3 split_crew=true reante=true", "stand-on:6 stand-on:9 optimal", D6),
    ("thief", "players=3", "stand-on:61 hunt:61 optimal", None),
    ("thief", "players=3", "hunt:200 optimal stand-on:61", D6),
]
every_table = pytest.mark.parametrize(("game", "settings", "others", "loaded"), TABLES)


def seated(others, seat, strategy):
    return [strategy if place == seat else plan for place, plan in enumerate(others.split())]


def merit(game, settings, strategies, loaded, seat):
    odds = odds_of(game, settings, strategies, loaded, method="exact")
    aim = odds.setup.game.best_play
    return odds.exact[aim.metric, str(seat + 1)] * (1 if aim.more_is_better else -1)


@every_table
def test_best_reply_is_never_worse_than_another_strategy(game, settings, others, loaded):
    setup = setup_of(game, settings)
    rules = ["optimal", *setup.game.best_play.simple_rules(setup)]
    for seat in range(setup.seats):
        best = merit(game, settings, seated(others, seat, "best-reply"), loaded, seat)
        rest = [merit(game, settings, seated(others, seat, rule), loaded, seat) for rule in rules]
        assert max(rest) <= best + 1e-12
        assert min(rest) < best - 1e-9


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pig-slop", "players=2"),
        ("one-hundred", "players=10"),
        ("mariner", "players=4"),
        ("mariner", "players=3 split_crew=true"),
        ("thief", "players=4"),
    ],
)
def test_nobody_gains_by_leaving_optimal(game, settings):
    seats = setup_of(game, settings).seats
    for seat in range(seats):
        leaving = seated("optimal " * seats, seat, "best-reply")
        assert merit(game, settings, leaving, None, seat) == pytest.approx(
            merit(game, settings, "optimal", None, seat), abs=1e-11
        )


@every_table
def test_solved_strategies_are_simulated_as_they_are_solved(game, settings, others, loaded):
    for seat in (0, 1):
        odds = odds_of(game, settings, seated(others, seat, "best-reply"), loaded)
        for key, figure in odds.figures.items():
            assert_near(figure.estimate, figure.exact, label=key)


def test_the_best_reply_in_pig_slop_matches_plain_recursion():
    @cache
    def ours(mine, theirs, held):
        if held and mine > theirs:
            return 1
        throwing = sum(other(mine + face, theirs) for face in range(2, 7)) / 6
        if not mine:
            return throwing
        return max(throwing, (mine == theirs) / 2 if held else chased(mine, theirs))

    def other(mine, theirs):
        if theirs >= 20:
            return ours(mine, theirs, True)
        return (1 + sum(ours(mine, theirs + face, False) for face in range(2, 7))) / 6

    @cache
    def chased(mine, theirs):
        if theirs >= max(20, mine):
            return (mine == theirs) / 2
        return (1 + sum(chased(mine, theirs + face) for face in range(2, 7))) / 6

    found = merit("pig-slop", "players=2", "best-reply hold-at:20", None, 0)
    assert found == pytest.approx(ours(0, 0, False), abs=1e-12)


@every_table
def test_every_seat_has_a_crib_a_grid_and_rows(game, settings, others, loaded):
    for seat in range(len(others.split())):
        setup = setup_of(game, settings, seated(others, seat, "best-reply"), loaded)
        policy = setup.game.best_play.policy(setup, seat)
        assert policy.crib and all(line[0].isupper() and line[-1] == "." for line in policy.crib)
        grid = policy.grid
        assert grid.values.shape == (len(grid.down.ticks), len(grid.across.ticks))
        assert np.isfinite(grid.values).any()
        situations = [tuple(v for k, v in row.items() if k != "move") for row in policy.rows()]
        assert len(set(situations)) == len(situations) > 0


def test_the_crib_is_the_policy():
    setup = setup_of("one-hundred", "players=3", "optimal")
    assert setup.game.best_play.policy(setup, 0).crib == ["Stand on 97 and up."]
    by_crib = merit("one-hundred", "players=3", "stand-on:97 optimal optimal", None, 0)
    assert by_crib == pytest.approx(merit("one-hundred", "players=3", "optimal", None, 0))


def test_spans():
    assert spans([1, 3, 4, 6, 7, 8, 10, 11], range(12)) == "1, 3, 4, 6 to 8 or 10 and up"
    assert spans([], range(12)) == ""


@pytest.mark.parametrize(
    ("module", "limit", "game", "strategy"),
    [
        (deals, "_MAX_REVISIONS", "mariner", "best-reply stand-on:3"),
        (best_play, "_MAX_SWEEPS", "pig-slop", "best-reply hold-at:99"),
    ],
)
def test_iteration_that_does_not_converge_says_so(monkeypatch, module, limit, game, strategy):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(CannotFinish, match="did not converge"):
        odds_of(game, "players=2", strategy, method="exact")


def hold_at_12(score, best):
    return score < max(12, best)


def stand_on_95(total):
    return total < 95


def stand_on_8(crew, best, rivals):
    return crew < 12 and (crew <= best or (crew < 8 and rivals > 0))


def hunt_61(score, lowest, seat):
    return 2 * (score < 61 if seat == 1 else score <= lowest)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings", "own", "named"),
    [
        ("pig-slop", "", hold_at_12, "hold-at:12"),
        ("one-hundred", "turns=alternate", stand_on_95, "stand-on:95"),
        ("mariner", "", stand_on_8, "stand-on:8"),
        ("thief", "", hunt_61, "hunt:61"),
    ],
)
def test_a_compiled_own_strategy_plays_like_the_named_one(game, settings, own, named):
    ours, theirs = (scalar_job(setup_of(game, settings, plan)) for plan in (own, named))
    assert ours.play(stream(1), 5000).counts == theirs.play(stream(1), 5000).counts
