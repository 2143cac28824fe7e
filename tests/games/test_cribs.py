"""Every built-in game's crib and chart, followed position by position and held to its policy.

Words that claim nothing must be best play everywhere. Words that are simpler must say so, and come
to the figure that they give. A chart's cell is marked exactly if it is not best play.
"""

import re
from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from oddslab.games.mariner import deals
from oddslab.games.pig.best_play import solved_choices
from oddslab.games.pig.exact_duel import duel_with
from oddslab.games.pig_slop.best_play import HELD, REACH, solved_holds
from oddslab.games.poison.best_play import choices_by_seat
from oddslab.games.poison.exact import first_hand_wins
from oddslab.games.poison.hand import Choices, is_kept, ladder
from oddslab.games.registry import built_in_games
from oddslab.games.thief import hands
from oddslab.games.thief.exact import losses_and_drinks
from oddslab.model.aim import as_far_as_the_aim
from tests.games import crib_readers
from tests.games.crib_readers import number, poison_rank
from tests.support import odds_of, setup_of

D6 = "2=2,1,3,1,2,3"
TABLES = {
    "thief": [
        ("players=2", "optimal", None),
        ("players=4", "optimal", None),
        ("players=6", "optimal", None),
        ("players=3", "hunt:200 best-reply stand-on:61", D6),
    ],
    "mariner": [
        ("players=2", "optimal", None),
        ("players=4", "optimal", None),
        ("players=3 split_crew=true", "optimal", None),
        ("players=3 split_crew=true", "stand-on:6 best-reply stand-on:9", D6),
    ],
    "one-hundred": [
        ("players=4", "optimal", None),
        ("players=7 goal=21", "optimal", None),
        ("players=3 goal=25", "chase:20 best-reply chase:22", "2=3,1,1,1,2,1,1,1,1,3"),
    ],
    "pig": [
        ("goal=100", "optimal", None),
        ("goal=20", "optimal", None),
        ("goal=60", "hold-at:10 best-reply", D6),
    ],
    "pig-slop": [
        ("players=2", "optimal", None),
        ("players=2", "best-reply hold-at:20", None),
        ("players=2", "best-reply hold-at:40", None),
        ("players=2", "hold-at:7 best-reply", D6),
    ],
    "poison": [
        ("players=4", "optimal", None),
        ("players=2 attempts=4 reading=high-first", "optimal", None),
        ("players=3 attempts=2", "stand-on:14 best-reply optimal", D6),
    ],
}


def each_seat_of(game):
    cases = [
        pytest.param(setup, seat, id=f"{table[0]}-{table[1]}-{seat + 1}")
        for table in TABLES[game]
        for setup in [setup_of(game, *table)]
        for seat, plan in enumerate(setup.plans)
        if plan.name in ("optimal", "best-reply")
    ]
    return pytest.mark.parametrize(("setup", "seat"), cases)


def policy_of(setup, seat):
    return setup.game.best_play.policy(setup, seat)


def chart_of(policy):
    """By row and column: what the cell says, or None, and whether it is marked."""
    grid = policy.grid
    return {
        (str(grid.down.ticks[down]), str(grid.across.ticks[across])): (
            None if np.isnan(value) else (grid.names or {}).get(int(value), f"{value:g}"),
            bool(grid.exceptions[down, across]),
        )
        for (down, across), value in np.ndenumerate(grid.values)
    }


def assert_chart_is_policy(policy, positions):
    """Each position is a cell, a score, and whether best play stands on that."""
    chart, wrong = chart_of(policy), defaultdict(bool)
    for cell, score, stands in positions:
        if cell in chart and (least := chart[cell][0]):
            wrong[cell] |= stands != (score >= number(least))
            assert stands or score < number(least), (cell, score)
    assert wrong == {cell: marked for cell, (least, marked) in chart.items() if least}


def assert_owns_up(setup, seat, crib, is_best_play, followed):
    """`followed` is what following the crib comes to."""
    remarks = [sentence for sentence in crib if sentence.startswith("This crib")]
    game = as_far_as_the_aim(setup.game)
    table = setup.settings_text, setup.strategy_text, str(setup.loading) or None
    best = float(odds_of(game, *table, method="exact").exact[game.best_play.metric, str(seat + 1)])
    assert remarks or is_best_play
    assert (best - followed) * (1 if game.best_play.more_is_better else -1) > -1e-12
    if not remarks or "as well as best play" in remarks[0]:
        assert followed == pytest.approx(best, abs=1e-9)
        return
    said = re.findall(r"\d+\.(\d+)(%?)", remarks[0])
    form = f".{len(said[0][0])}{said[0][1] or 'f'}"
    assert re.findall(r"\d+\.\d+%?", remarks[0]) == [format(followed, form), format(best, form)]
    assert format(followed, form) != format(best, form)


def test_every_game_with_a_crib_is_here():
    assert set(TABLES) == {game.id for game in built_in_games() if game.best_play}


def test_thiefs_second_seat_stands_on_64_against_400_after_one_throw_of_three():
    policy = policy_of(setup_of("thief", None, "optimal"), 1)
    move = crib_readers.thief(policy.crib)
    assert (move("1 of 3", 400, 64), move("1 of 3", 300, 64)) == ("stand", "throw both")
    assert chart_of(policy)["400", "1 of 3"] == ("64", False)


@each_seat_of("thief")
def test_thief(setup, seat):
    policy = policy_of(setup, seat)
    move, chart = crib_readers.thief(policy.crib), chart_of(policy)
    charted, is_best_play = [], True
    for row in policy.rows():
        throw, lowest = f"{row['used']} of {row['allowed']}", row["lowest"] or 1000
        said = move(throw, lowest, row["score"])
        cell = "none" if not seat else "Thief" if lowest == 1000 else str(lowest), throw
        assert (said == "stand") == (row["score"] >= number(chart[cell][0])), row
        is_best_play &= said == row["move"]
        is_usual = (row["tied"], row["thieves"], row.get("tied_seats", "1")) == (1, 0, "1")
        if is_usual or lowest == 1000:
            charted.append((cell, row["score"], row["move"] == "stand"))
    assert_chart_is_policy(policy, charted)

    moves = list(hands.solved_moves(setup).copy())
    for stage, throw in list(enumerate(("1 of 2", "1 of 3", "2 of 3")))[not seat :]:
        for lowest, score in product(hands.RANKS, hands.RANKS[:-1]):
            said = move(throw, hands.SCORES[lowest], hands.SCORES[score])
            moves[seat][stage, lowest, ..., score] = ["stand", "throw both", "hold"].index(said)
    drinks = losses_and_drinks(setup, hands.backwards(setup, given=moves))[1][seat]
    assert_owns_up(setup, seat, policy.crib, is_best_play, drinks)


@each_seat_of("mariner")
def test_mariner(setup, seat):
    policy = policy_of(setup, seat)
    move, chart = crib_readers.mariner(policy.crib), chart_of(policy)
    charted, is_best_play = [], True
    moves = deals.moves_by_seat(setup)[seat, seat].copy()
    for row in (row for row in policy.rows() if row["place"] == seat + 1):
        left, best, dice = row["throws_left"], row["best"], (row["high"], row["low"])
        said, column = move(left, best, *dice), str(best or "none")
        assert (said == "stand") == (sum(dice) >= int(chart[str(left), column][0])), row
        is_best_play &= said == row["move"]
        cell = f"{left}{', tied' * row['tied']}", column
        charted.append((cell, sum(dice), row["move"] == "stand"))
        place = 2 - left, int(row["tied"]), best, deals.HANDS.index(dice, deals.UNMANNED)
        moves[place] = ["stand", "throw both", "keep the higher"].index(said)
    # To the solver, players who have no crew are tied.
    moves[:, 1, 0] = moves[:, 0, 0]
    assert_chart_is_policy(policy, charted)
    assert_owns_up(setup, seat, policy.crib, is_best_play, deals.chance_with(setup, seat, moves))


@each_seat_of("one-hundred")
def test_one_hundred(setup, seat):
    policy = policy_of(setup, seat)
    move = crib_readers.one_hundred(policy.crib)
    best = {(r["place"], r["level_with"], r["total"]): r["move"] for r in policy.rows()}
    assert {position: move(*position) for position in best} == best

    def stands(leaders, mark, total):
        place = "behind" if total < number(mark) else "level" if total == number(mark) else "ahead"
        place = "alone" if mark == "none" else place
        return best[place, number(leaders) * (place == "level"), total] == "stand"

    positions = product(chart_of(policy), range(1, setup["goal"] + 1))
    assert_chart_is_policy(policy, [(cell, n, stands(*cell, n)) for cell, n in positions])


@each_seat_of("pig")
def test_pig(setup, seat):
    policy, goal = policy_of(setup, seat), setup["goal"]
    target, best = crib_readers.pig(policy.crib), solved_choices(setup)
    choices, is_best_play = best.copy(), True
    for score, rival in np.ndindex(goal, goal):
        choices[seat, score, rival] = np.arange(goal) < target(score, rival)
        is_best_play &= (choices[seat, score, rival] == best[seat, score, rival])[
            : goal - score
        ].all()
    assert_owns_up(setup, seat, policy.crib, is_best_play, duel_with(setup, choices)[0][seat])

    for (rival, score), (least, marked) in chart_of(policy).items():
        throws = best[seat, int(score), int(rival), : goal - int(score)]
        least = int(least or goal)
        assert throws[:least].all() and not throws[least : least + 1].any()
        assert marked == throws[least : least + 6].any()


@each_seat_of("pig-slop")
def test_pig_slop(setup, seat):
    policy, holds = policy_of(setup, seat), solved_holds(setup)[seat]
    move = crib_readers.pig_slop(policy.crib)

    def best(mine, theirs, have_held):
        return holds[HELD if have_held else min(theirs, len(holds) - 1), REACH + mine - theirs]

    # The second seat has had one throw fewer when it chooses.
    reached = {(0, theirs) for theirs in range(2, 7)} if seat else {(0, 0)}
    for _ in range(12):
        thrown = {(mine + face, theirs) for mine, theirs in reached for face in range(2, 7)}
        reached = {(mine, theirs + face) for mine, theirs in thrown for face in range(2, 7)}
        for mine, theirs in sorted(reached):
            said = move(mine, theirs, False)
            assert said is None or (said == "hold") == best(mine, theirs, False), (mine, theirs)
        reached = {position for position in reached if not best(*position, False)}
    for mine, theirs in product(range(2, 60), repeat=2):
        assert (move(mine, theirs, True) == "hold") == best(mine, theirs, True)

    positions = product(chart_of(policy), range(2, 300))
    assert_chart_is_policy(
        policy, [(c, n, best(n, int(c[0]), c[1] == "held")) for c, n in positions]
    )


@each_seat_of("poison")
def test_poison(setup, seat):
    policy, reading, seats = policy_of(setup, seat), setup["reading"], setup.seats
    (worst_kept, worst_tie), best = (
        crib_readers.poison(policy.crib, reading),
        choices_by_seat(setup),
    )
    rolls, attempts = len(ladder(reading)), setup["attempts"]
    others = tuple((seat + step) % seats for step in range(1, seats))
    said = np.zeros((seats, attempts, attempts, rolls + 1), np.int64)
    for (row, waiting), (name, marked) in chart_of(policy).items():
        if name is None:
            continue
        waiting, limit, throw = int(waiting), poison_rank(name, reading), row.split("hrow ")[1]
        attempt, _, allowed = throw.partition(" of ")
        assert worst_kept(waiting, throw) == limit or (not allowed and waiting < seats - 1)
        place = int(allowed or attempts) - 1, int(attempt) - 1
        situation = best[seat].situation(others[:waiting], others[-1:] if allowed else ())
        stands, is_wrong = best[seat].stands[situation][place], False
        for mark in range(rolls) if allowed else [rolls]:
            kept = [is_kept(stands[mark], roll) for roll in range(mark)]
            assert all(kept[: limit + 1])
            is_wrong |= any(kept[limit + 1 :])
            bits = 2 ** min(mark, worst_kept(waiting, throw) + 1) - 1
            if allowed and mark <= worst_tie(waiting):
                assert is_kept(stands[mark], mark)
                bits += 2**mark
            said[(waiting, *place, mark)] = bits
        assert marked == is_wrong
    followed = Choices(np.ones(seats, np.int64), np.zeros(seats, np.int64), said)
    wins = first_hand_wins(setup, [*best[:seat], followed, *best[seat + 1 :]])
    assert_owns_up(setup, seat, policy.crib, False, wins[seat])
