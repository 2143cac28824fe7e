"""A game file's rules read as a person would put them, or else are left to its `about`."""

import re
from contextlib import suppress

import pytest

from oddslab.base.errors import InputError
from oddslab.catalog import find_game
from oddslab.gamefiles.describing import how_to_play
from oddslab.gamefiles.program.terms import Terms
from oddslab.model.setup import set_up
from tests.gamefiles.files import bet, game
from tests.gamefiles.random_files import Maker
from tests.support import DATA, ROOT

FILES = [
    *sorted((ROOT / "oddslab/gamefiles").glob("*/*.toml")),
    *(path for path in sorted(DATA.glob("format-?/*.toml")) if path.stem != "claims"),
]
CODE = re.compile(r"[_=<>*+×]|//|\bmod\b|\d-\d+\b(?<!\b\d-\d)|d\(|\)d\d|\dk[hl]|\bbecomes\b")


def steps(given):
    """As `rules` has them, but without exploring the game."""
    design, seats = given.design, given.design.pot.players if given.design.pot else 1
    values = tuple(
        (name.lower(), value if isinstance(value, tuple) else (value,) * seats)
        for name, value in design.settings.items()
    )
    return " ".join(how_to_play(Terms(design, values, ("",) * seats), []))


def told(text, settings=None):
    return " ".join(set_up(game(text), settings).how_to_play)


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_no_stored_file_reads_as_code(path):
    assert not CODE.findall(steps(find_game(path)))


@pytest.mark.parametrize("kind", ["bets", "contest", "turns"])
def test_no_random_file_reads_as_code(kind):
    maker, texts = Maker(kind), []
    for _ in range(60):
        with suppress(InputError):
            texts.append(steps(game(maker.case(kind).text)))
    assert len(texts) > 30
    assert not CODE.findall(" ".join(texts))


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ("d37-1", "a die numbered from 0 to 36"),
        ("d(36 + n) - n", "a die numbered from -1 to 36"),
        ("d6-1", "a d6 minus 1"),
        ("(n)d6 + n", "2d6 plus 2"),
        ("4d6kh3+1", "4d6, keeping the highest 3, plus 1"),
        ("2d20kl1", "2d20, keeping the lowest"),
        ("2d6ro1", "2d6, throwing any 1 again once"),
        ("5d10cs>=8", "5d10, scoring 1 for each 8 or more"),
        ("d{1,1,2}", "a die marked 1, 1 and 2"),
    ],
)
def test_dice(roll, said):
    text = bet('{ when = "total > n - 1", pays = "1 to 9" }', roll, "[settings]\nn = 2")
    assert f"then throw {said}. Each bet" in told(text)


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ("total % 2 == 0", "the total is even"),
        ("total % 2 != 0", "the total is odd"),
        ("total % 2", "the total is odd"),
        ("total % 2 != 1", "the total is even"),
        ("total % 3 != 0", "the total is not a multiple of 3"),
        ("total > 4 and total != 9", "the total is over 4 and not 9"),
        ("not total > 4", "the total is at most 4"),
        ("distinct == 1", "all the dice are alike"),
        ("alike == 1", "no two dice are alike"),
        ("alike < 3", "the dice are not all alike"),
        ("highest > 2 * lowest", "the highest die is over twice the lowest die"),
        ("total == 3 or n == 1 and total == 4", "the total is 3"),
        (
            "count(1) and (total < 6 or count(6))",
            "a die shows 1, and either the total is under 6 or a die shows 6",
        ),
        (
            "abs(die(1) - die(2)) >= n",
            "the difference between die 1 and die 2 is at least 2",
        ),
    ],
)
def test_conditions(when, said):
    text = bet(f'{{ when = "{when}", pays = "1 to 9" }}', "3d6", "[settings]\nn = 2")
    assert set_up(game(text)).bets[0].lines[0].label == said


DUEL = """{about}
roll = "2d6"
[bets]
b = [{{ keep = {{ {name} = "total", him = "3" }}, next = "dealer" }}]
[stages.dealer]
roll = "d6"
lines = [{{ when = "{when}", pays = "1 to 9" }}]
[settings]
reach = 5  # How far the dealer can reach.
"""


def test_pronouns_become_nouns():
    text = DUEL.format(about="", name="me", when="him + total == me")
    condition = "the opponent's count plus the throw is the same as the player's count"
    assert f"At “dealer”: throw a d6. If {condition}, the bet wins. Otherwise," in told(text)
    assert set_up(game(text)).bets[0].lines[0].label == f"at “dealer”, {condition}"


@pytest.mark.parametrize(
    ("ours", "other", "said"),
    [
        ("mine", "yours", "the player's count is over the opponent's count"),
        ("you", "them", "the player's count is over the opponent's count"),
        ("you", "dealer", "the player's count is over the dealer's total"),
        ("me", "mine", "“me” is over “mine”"),
    ],
)
def test_whose_a_named_roll_is(ours, other, said):
    rolls = f'roll = {{ {ours} = "d6", {other} = "d8" }}'
    text = f'{rolls}\n[bets]\nb = [{{ when = "{ours} > {other}", pays = "1 to 1" }}]'
    assert set_up(game(text)).bets[0].lines[0].label == said


@pytest.mark.parametrize(
    ("name", "when"), [("x", "total + him + reach > x"), ("me", "(him + total) * reach // 2 > me")]
)
def test_what_would_read_as_code_is_left_to_the_files_own_words(name, when):
    text = DUEL.format(about='about = "Duel.\\n\\nBeat the dealer."', name=name, when=when)
    assert told(text, "reach=4") == "Beat the dealer. Reach: 4 (how far the dealer can reach)."
    assert "write them in its 'about'" in told(DUEL.format(about="", name=name, when=when))


def test_a_label_does_not_hide_a_setting():
    lines = '{ when = "total > high", pays = "top to 1", label = "a high throw" }'
    shown = told(bet(lines, more="[settings]\nhigh = 9\ntop = 4"), "high=10")
    assert shown.startswith("High: 10. Place your bets")


def test_values_that_swap_are_read_before_they_change():
    text = DUEL.format(about="", name="me", when="him > me").replace(
        'pays = "1 to 9" }',
        'keep = { me = "him", him = "me" }, next = "dealer" }, { pays = "1:9" }',
    )
    assert "note what the player's count stood at before as the opponent's count" in told(text)
