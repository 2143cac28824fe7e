"""Cribs and policy tables are followed as a reader would, and held to best play."""

import re

import numpy as np
import pytest

from oddslab.exact.budget import THOROUGH
from oddslab.gamefiles import game_from_text
from oddslab.model.exact_values import exact_means
from oddslab.model.setup import set_up
from tests.support import DATA


def text_of(name):
    return (DATA / "format-2" / f"{name}.toml").read_text()


def policy(text, place=0, **settings):
    setup = set_up(game_from_text(text, "game.toml"), settings)
    return setup.game.best_play.policy(setup, place)


def condition(words):
    """A crib's condition as an expression."""
    words = words.replace("the next player's ", "left.")
    for said, sign in (("is below", "<"), ("is above", ">"), ("equals", "==")):
        if f" {said} " in words:
            return words.replace(said, sign)
    name, values = words.split(" is ")
    tests = []
    for value in re.split(", | or ", values):
        low, _, high = value.partition(" to ")
        test = f"{name} >= {low} and {name} <= {high or low}"
        bound = value.replace("at most", "<=").replace("at least", ">=")
        tests.append(f"({name} {bound})" if value.startswith("at") else f"({test})")
    return f"({' or '.join(tests)})"


def entries_from_crib(crib):
    """As the conditions and options of a strategy."""
    for sentence in crib:
        if sentence.startswith(("This crib", "Here ")):
            continue
        opening, _, advice = sentence.rstrip(".").rpartition(": ")
        when = re.split("[Ww]hen ", opening)[1:]
        tests = [
            condition(part) for words in when for part in re.split(r" and |, (?=[a-z])", words)
        ]
        for clause in advice.lower().split("; "):
            move, _, test = re.sub("^(otherwise|always choose) ", "", clause).partition(" if ")
            yield [*tests, *([condition(test)] if test else [])], move


def entries_from_rows(rows):
    signs = {"from": ">=", "to": "<="}
    for row in rows:
        tests = [
            f"{name.rpartition(' ')[0]} {sign} {value}"
            if (sign := signs.get(name.split()[-1]))
            else f"{name} == {value}"
            for name, value in row.items()
            if name not in ("bet", "stage", "move") and value is not None
        ]
        yield tests, row["move"]


def followed(text, entries, key, strategy="followed", **settings):
    lines = [f'{{ when = "{" and ".join(t) or 1}", take = "{move}" }},' for t, move in entries]
    own = "[strategies]\nfollowed = [\n" + "\n".join(lines) + "]\n"
    text = text.replace("[strategies]\n", own) if "[strategies]" in text else f"{text}\n{own}"
    setup = set_up(game_from_text(text, "followed.toml"), settings, strategy)
    return float(exact_means(setup, THOROUGH)[key])


def best(text, key, **settings):
    return float(exact_means(set_up(game_from_text(text, "game.toml"), settings), THOROUGH)[key])


@pytest.mark.parametrize(("seat", "win"), [(1, 0.225506859), (2, 0.236018441)])
def test_an_exact_crib_wins_as_often_as_best_play(seat, win):
    text = text_of("bones")
    crib = policy(text, seat - 1).crib
    assert crib[-1].startswith("This crib is exact")
    plans = ["followed" if place == seat else "optimal" for place in range(1, 5)]
    found = followed(text, entries_from_crib(crib), ("win", str(seat)), plans)
    assert found == pytest.approx(win, abs=1e-9)


def test_values_that_do_not_matter_are_left_out():
    assert policy(text_of("bones")).crib[0] == "Draw if hand is at most 19; otherwise stand."
    assert list(policy(text_of("war")).rows()) == [{"bet": "main", "move": "war"}]
    assert policy(text_of("hog")).crib[0] == "Always choose throw with n = 5."


def test_the_crib_the_chart_and_the_table_of_blackjack_agree():
    found = policy(text_of("blackjack"))
    rows = list(found.rows())
    crib = [
        sentence.replace("the player's count", "mine").replace("the opponent's count", "theirs")
        for sentence in found.crib
    ]
    for stage in ("open", "decide"):
        entries = list(entries_from_crib(s for s in crib if f"At “{stage}”" in s))
        for row in (row for row in rows if row["stage"] == stage):
            said = next(m for tests, m in entries if all(eval(t, {}, row) for t in tests))
            assert said == row["move"]
    grid = found.grid
    charted = {
        (int(grid.down.ticks[down]), int(grid.across.ticks[across])): grid.names[int(value)]
        for (down, across), value in np.ndenumerate(grid.values)
    }
    assert charted == {(r["mine"], r["theirs"]): r["move"] for r in rows if r["stage"] == "open"}
    assert charted[17, 9] == "surrender"


def test_an_approximate_crib_wins_as_often_as_it_says():
    text = text_of("pig")
    nearness, *crib = policy(text, 1, goal=50).crib
    assert nearness.startswith("This crib is approximate") and len(crib) <= 6
    said, most = re.findall(r"([\d.]+)%", nearness)
    places, key = len(said.partition(".")[2]), ("win", "2")
    win = followed(text, entries_from_crib(crib), key, ["optimal", "followed"], goal=50)
    assert (said, most) == tuple(f"{100 * w:.{places}f}" for w in (win, best(text, key, goal=50)))
    assert 0 < float(most) - float(said) < 1


def test_a_crib_that_is_wrong_only_where_it_never_leads_says_so():
    text, key = text_of("pig"), ("win", "2")
    nearness, *crib = policy(text, 1, goal=40).crib
    assert nearness.startswith("This crib does as well as best play")
    win = followed(text, entries_from_crib(crib), key, ["optimal", "followed"], goal=40)
    assert win == pytest.approx(best(text, key, goal=40), abs=1e-9)


def test_a_long_table_is_merged_into_runs_that_give_the_charts_thresholds():
    found = policy(text_of("pig"), goal=40)
    rows, grid = list(found.rows()), found.grid
    assert list(rows[0]) == ["banked", "left.banked", "run + total from", "run + total to", "move"]
    lowest = {}
    for row in reversed(rows):
        if row["move"] == "hold":
            lowest[row["banked"], row["left.banked"]] = row["run + total from"]
    assert (grid.across.label, grid.label) == ("Banked", "Lowest run + total at which to hold")
    assert lowest == {
        (int(grid.across.ticks[across]), int(grid.down.ticks[down])): value
        for (down, across), value in np.ndenumerate(grid.values)
        if not np.isnan(value)
    }


def test_following_the_table_is_best_play():
    text = text_of("bones").replace("players = 4", "players = 2").replace("21", "9")
    text = text.replace("3d6", "d4")
    entries = entries_from_rows(policy(text, 1).rows())
    win = followed(text, entries, ("win", "2"), ["optimal", "followed"])
    assert win == pytest.approx(best(text, ("win", "2")), abs=1e-12)


@pytest.mark.parametrize(
    ("place", "wins", "chance"),
    [
        (0, lambda dice: len(set(dice)) == 1, 0.046028643),
        (1, lambda dice: len(set(dice)) == 5 and dice[0] - dice[-1] == 4, 0.261095017),
    ],
)
def test_following_a_table_of_rethrows_is_best_play(place, wins, chance):
    rows = list(policy(text_of("five-alike"), place).rows())

    def thrown(hands, dice):
        for _ in range(dice):
            more = {}
            for hand, share in hands.items():
                for face in range(1, 7):
                    new = tuple(sorted((*hand, face), reverse=True))
                    more[new] = more.get(new, 0) + share / 6
            hands = more
        return hands

    hands = thrown({(): 1.0}, 5)
    for left in (2, 1):
        moves = {row["dice"]: row["move"] for row in rows if row.get("rethrows", left) == left}
        after = {}
        for hand, share in hands.items():
            kept = list(hand)
            for face in moves[" ".join(map(str, hand))].split()[1:]:
                kept.remove(int(face))
            for new, part in thrown({tuple(kept): share}, 5 - len(kept)).items():
                after[new] = after.get(new, 0) + part
        hands = after
    assert sum(share for hand, share in hands.items() if wins(hand)) == pytest.approx(chance)


def test_a_crib_says_which_dice_to_keep():
    assert policy(text_of("five-alike")).crib[0].startswith("Always keep the largest set")
    text = 'roll = "3d6"\nrethrows = 2\n[bets]\nb = [{ pays = "total for 14" }]'
    assert policy(text).crib[0] == (
        "Keep the dice that show 4 or more if rethrows is 1; "
        "otherwise keep the dice that show 5 or more."
    )


def test_a_crib_does_not_go_round_for_ever_on_moves_that_are_equally_good():
    text = """
roll = "d6"
[bets]
b = [{ next = "throw" }]
[stages.throw]
roll = "d6"
lines = [{ option = "again", next = "throw" }, { option = "stop", pays = "total for 7" }]
"""
    assert policy(text).crib[0] == "Again if total is at most 5; otherwise stop."


def test_a_pick_can_be_as_high_as_is_allowed_and_a_value_can_be_a_fraction():
    text = """
roll = "d12"
[bets]
b = [{ keep = { move = "total / 2" }, next = "bid" }]
[stages.bid]
lines = [
  { option = "bid", pick = { n = "1..2 * move" }, pays = "n * (move - 2) / 100 to 1" },
  { option = "leave", result = "push" },
]
"""
    found = policy(text)
    assert found.crib[0].endswith("is at most 1.5; otherwise bid with the highest n allowed.")
    assert {"bet": "b", "move_": 2.5, "move": "bid with n = 5"} in list(found.rows())


def test_several_picks_are_described_together():
    text = """
roll = { a = "d6", b = "d6" }
[[bets.both]]
option = "take"
pick = { m = "0..a", n = "0..b" }
pays = "m + n for 8"
"""
    crib = policy(text).crib
    assert crib[0] == "Always choose take with the picks adding up to the most allowed."
    assert crib[1].startswith("This crib is exact")
