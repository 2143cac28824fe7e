from dataclasses import asdict
from fractions import Fraction
from itertools import product

import pytest

import oddslab
from oddslab.base.errors import InputError
from oddslab.catalog import copied_games, gallery_games, text_to_copy
from oddslab.commands.serve.make.conditions import (
    PATTERNS,
    SUBJECTS,
    TESTS,
    Clause,
    Condition,
    chosen,
    read_when,
)
from oddslab.commands.serve.make.filling import BeyondTheForm
from oddslab.commands.serve.make.form import Form
from oddslab.gamefiles import game_from_text

GAME = """# Top.
roll = "2d6"  # Dice.

[settings]
top = 10  # The prize.

[bets]
café = [{ when = "TOTAL>=10", pays = "evens", drinks = 1 }]  # One.
# Two.
double = [
  { when = "count(6) == 2", pays = "top to 1" },  # Sixes.
  { when = "highest - lowest < 1", result = "push", label = "a double" },
]
"""
BY_HEADERS = """roll = { guard = "d12", thief = "2d6" }

[[bets.sneak]]  # First.
when = "thief.count(1) == 2"
pays = "-2 to 1"

[[bets.sneak]]
when = "thief > guard"
pays = "1 to 1"
"""


def fields_of(form):
    """What a browser sends when nothing has been touched."""
    fields = {"name": form.name, "about": form.about}
    fields |= {f"rolls.{n}": dice for n, dice in enumerate(form.rolls.values())}
    fields |= {f"settings.{n}": setting.value for n, setting in enumerate(form.settings)}
    for bet, (name, lines) in enumerate(form.bets.items()):
        fields[f"bets.{bet}.name"] = name
        for n, line in enumerate(lines):
            own = {"outcome": line.outcome, "pays": line.pays, "joiner": line.condition.joiner}
            for place, clause in enumerate(line.condition.clauses):
                own |= {f"clauses.{place}.{key}": text for key, text in asdict(clause).items()}
            fields |= {f"bets.{bet}.lines.{n}.{key}": text for key, text in own.items()}
    return fields


def filled(text, changes):
    return Form(text).filled(fields_of(Form(text)) | changes)


@pytest.mark.parametrize(
    ("test", "typed", "meant"),
    [
        ("is", "10-12", "10 <= total <= 12"),
        ("is", "9 to 7", "7 <= total <= 9"),
        ("is", "15+", "total >= 15"),
        ("is", "7 or 11", "total in (7, 11)"),
        ("not", "2–4", "total not in (2, 3, 4)"),
        ("among", "2, 3 & 10-12", "total in (2, 3, 10, 11, 12)"),
        ("among", "7/11", "total in (7, 11)"),
        ("among", "top/2, -1", "total in (top/2, -1)"),
        ("least", "10-12", "total >= 10 to 12"),
        ("is", "top-1", "total == top-1"),
        ("over", "the house", "total > house"),
        ("is", "-1", "total == -1"),
        ("is", "1,500", "total == 1,500"),
    ],
)
def test_a_range_or_a_list_is_never_taken_for_a_sum(test, typed, meant):
    assert chosen({"test": test, "value": typed, "values": typed}).text == meant


def test_every_choice_means_what_it_says():
    def run(dice):
        return max(n for n in (1, 2, 3) for low in dice if {*range(low, low + n)} <= {*dice})

    def most(dice):
        return max(map(dice.count, dice))

    facts = {"total": sum, "highest": max, "lowest": min, "alike": most, "straight": run}
    facts |= {"count": lambda dice: dice.count(2), "die": lambda dice: dice[1]}
    facts |= {"count-from": lambda d: sum(n >= 2 for n in d), "distinct": lambda d: len({*d})}
    tests = {"is": {2}, "not": {*range(13)} - {2}, "least": range(2, 13), "most": range(3)}
    tests |= {"over": range(3, 13), "under": range(2), "between": (2, 3, 4), "among": (1, 3, 7)}
    tests |= {"outside": {*range(13)} - {1, 3, 7}, "odd": range(1, 13, 2), "even": range(0, 13, 2)}
    meanings = {(s, t): (facts[s], tests[t]) for s, t in product(SUBJECTS, TESTS)}
    alike = {"doubles": (2, 3), "triples": (3,), "same": (3,), "different": (1,)}
    meanings |= {(pattern, "is"): (most, alike[pattern]) for pattern in PATTERNS}
    text = 'roll = "3d4"\n[bets]\n'
    for choice in meanings:
        when = Clause(*choice, face="2", value="2", high="4", values="1 3, or 7").text
        (again,) = read_when(when, [""]).clauses
        assert again.subject != "typed" and again.text == when
        text += f'"{"/".join(choice)}" = [{{ when = "{when}", pays = "1 to 1" }}]\n'
    rows = oddslab.run(game_from_text(text, "all.toml"), method="exact").to_frame()
    chances = rows[rows.metric == "chance"].set_index("subject")["exact"]
    for choice, (fact, passing) in meanings.items():
        ways = sum(fact(dice) in passing for dice in product((1, 2, 3, 4), repeat=3))
        assert chances["/".join(choice)] == Fraction(ways, 64)


@pytest.mark.parametrize(
    ("when", "subjects"),
    [
        ("total<=10 AND alike < 3", ["total", "alike"]),
        ("total == 2 and alike >= 2 or total == top", ["typed", "total"]),
        ("(total == 2 or total == 3) and not alike == 2", ["typed", "typed"]),
        ("total == 3 + 4", ["typed"]),
        ("total % 2 == 10", ["typed"]),
        ("subtotal == 1 or totalin (1)", ["typed", "typed"]),
        ("straight == 2", ["typed"]),
        ("total ==", ["total"]),
    ],
)
def test_what_the_choices_cannot_say_stays_as_typed(when, subjects):
    condition = read_when(when, [""], ["Straight"])
    assert [clause.subject for clause in condition.clauses] == subjects
    assert condition.text.replace(" ", "") == when.lower().replace(" ", "")


def test_typed_alternatives_keep_their_meaning_beside_and():
    clauses = Clause("typed", typed="total < 3 or total > 11"), Clause("doubles")
    assert Condition(clauses).text == "(total < 3 or total > 11) and alike >= 2"


def test_an_untouched_form_changes_nothing_in_any_game_that_it_shows():
    texts = [text_to_copy(game.id) for game in (*copied_games(), *gallery_games())]
    shown = 0
    for text in (GAME, BY_HEADERS, *texts):
        try:
            assert filled(text, {}) == text
            shown += 1
        except BeyondTheForm as reason:
            assert "games of one throw" in str(reason)
    assert shown >= 7


@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        ({"rolls.0": "3d6"}, "2d6", "3d6"),
        ({"settings.0": "12.5"}, "top = 10", "top = 12.5"),
        ({"settings.0": "1/3"}, "top = 10", 'top = "1/3"'),
        ({"name": '"A" <b>'}, "# Dice.\n", '# Dice.\nname = "\\"A\\" <b>"\n'),
        ({"bets.1.name": "a pair"}, "double = [", '"a pair" = ['),
        ({"bets.0.name": "double", "bets.1.name": "pair"}, "double =|café", "pair =|double"),
        ({"bets.1.lines.0.clauses.0.face": "5"}, "count(6)", "count(5)"),
        ({"bets.1.lines.0.outcome": "lose"}, 'pays = "top to 1"', 'result = "lose"'),
        ({"bets.1.lines.1.outcome": "pays"}, 'result = "push"', 'pays = "1 to 1"'),
        ({"bets.1.lines.1.label": "twins"}, "a double", "twins"),
    ],
)
def test_a_change_touches_only_its_own_part(changes, old, new):
    wanted = GAME
    for part, replacement in zip(old.split("|"), new.split("|"), strict=True):
        wanted = wanted.replace(part, replacement)
    assert filled(GAME, changes) == wanted


def test_two_bets_cannot_share_a_name():
    with pytest.raises(InputError, match="Two bets are called 'double'"):
        filled(GAME, {"bets.0.name": "double"})


def test_buttons_work_on_lines_that_have_headers():
    text = BY_HEADERS
    for button in ("1.up", "0.clauses.add", "add", "2.clauses.0.remove", "add", "2.remove"):
        text, _ = Form(text).after(f"bets.0.lines.{button}")
    assert filled(text, {"bets.0.lines.0.clauses.1.roll": "thief"}) == (
        'roll = { guard = "d12", thief = "2d6" }\n\n'
        '[[bets.sneak]]\nwhen = "thief > guard and thief.alike >= 2"\npays = "1 to 1"\n\n'
        '[[bets.sneak]]  # First.\nwhen = "thief.count(1) == 2"\npays = "-2 to 1"\n\n'
        '[[bets.sneak]]\npays = "1 to 1"\n'
    )


def test_the_house_is_given_dice_of_its_own_and_loses_them_again():
    text = 'roll = "2d6"\n[bets]\na = [{ when = "total == 7 or alike >= 2", pays = "1:1" }]\n'
    with_house, _ = Form(text).after("rolls.add")
    assert with_house == text.replace('"2d6"', '{ player = "2d6", house = "2d6" }').replace(
        "total == 7 or alike", "player == 7 or player.alike"
    )
    assert Form(with_house).after("rolls.remove")[0] == text
    game = game_from_text(Form(with_house).after("bets.add")[0], "duel.toml")
    chance = oddslab.run(game, method="exact").figure("chance", "bet 2")
    assert chance["fraction"] == "575/1296"


def test_a_line_of_the_text_is_found_in_the_form():
    assert [*map(Form(GAME).part_at, (1, 2, 5, 8, 10, 12))] == [
        *("", "rolls", "settings.0", "bets.0.lines.0", "bets.1", "bets.1.lines.1")
    ]


@pytest.mark.parametrize("text", ['roll = "2d6', "bets = 3", "[bets]\na = [{}]"])
def test_the_form_declines_what_it_cannot_show(text):
    with pytest.raises(BeyondTheForm):
        Form(text)
