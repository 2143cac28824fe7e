"""A mistake in a game file gets one message, which says where it is and how to mend it."""

import codecs
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddslab
from oddslab.base.errors import InputError
from oddslab.gamefiles import exact
from oddslab.simulate.narrated_round import narrate_round
from tests.gamefiles.files import FIXTURES, bet, game
from tests.support import cli, csv_rows, setup_of

WINS = '{ pays = "1 to 1" }'


def when(condition, roll="2d6"):
    return bet(f'{{ when = "{condition}", pays = "1 to 1" }}', roll)


def staged(lines, roll='roll = "d6"'):
    """The stage's lines are on line 6."""
    return bet('{ next = "s" }', more=f"[stages.s]\n{roll}\nlines = [{lines}]")


MISTAKES = [
    ('[characters]\nA = {}\n[[tables]]\ngame = "pig"', "line 1: .*Play it with 'oddslab party'"),
    (when("total = 7"), "line 3, bet 'b': .*Write =="),
    (when("totl == 7"), "line 3, bet 'b': .*Did you mean 'total'"),
    (when("total == “7”"), "line 3, bet 'b': .*Curly quotes"),
    (when("total == 7 or 11"), "compared with nothing.*in \\(7, 11\\)"),
    (when("7"), "always holds.*total == 7"),
    (when("total in (2, 4-10)"), "would subtract.*4 <= total <= 10"),
    (when("total between 4 and 10"), "4 <= total <= 10"),
    (when("total is even"), "total % 2 == 0"),
    (when("total is not 7"), "write !="),
    (when("total > 2d6"), "Dice go in a roll"),
    (when("total > d20"), "Dice go in a roll"),
    (when("die1 == die2"), "Write die\\(1\\)"),
    (bet('{ pays = "3/1" }'), 'Put "to" between'),
    (bet('{ pays = "half" }'), 'write "1 to 2"'),
    (bet('{ pays = "push" }'), 'result = "push"'),
    (bet('{ pays = "+200" }'), '"150 to 100"'),
    (bet('{ result = "win" }'), 'pays = "1 to 1"'),
    ("{\\rtf1 name}", "rich text"),
    ('name = "' + '\\"' * 400_000, "line 1: .*Close the quotes"),
    ('name = "Lucky”', "line 1: Curly quotes"),
    (f"```toml\n{bet(WINS)}```", "line 1: .*Delete that line"),
    (when("total >"), "ends too soon"),
    (when("__import__(os)"), "no function '__import__'"),
    (when("total ** 2"), "'\\*\\*' is out of place"),
    (when("total.real"), "no name 'total.real'"),
    (when("count > 1"), "Write count\\(1\\)"),
    (when("die(3) > 1"), "no die\\(3\\).*1 to 2"),
    (when("seat == 1"), "only in a \\[contest\\]"),
    (when("6 / (total - 7)"), "line 3, bet 'b': .*divide by zero"),
    (when("(" * 99 + "1" + ")" * 99), "limit of 30 deep"),
    (when("1+" * 2000), "limit of 2,000 characters"),
    (when("total", "2d6+"), "line 1: Cannot read the dice"),
    (when("alike", "30d6"), "limit of 24 dice"),
    (bet("{ pays = 3 }"), 'line 3, bet \'b\': .*"3 to 1".*"3 for 1"'),
    (bet('{ pays = "1 to 0" }'), "divide by zero"),
    (bet('{ pay = "1 to 1" }'), "line 3, bet 'b': .*Did you mean 'pays'"),
    (bet('{ pays = "1 to 1", result = "push" }'), "exactly one of"),
    (bet('{ when = "1" }'), "does not say what happens"),
    (bet('{ result = "bust" }'), "'lose' or 'push'"),
    (bet("{ score = 1 }"), "only in a \\[contest\\]"),
    (bet('{ result = "push", drinks = -1 }'), "between 0 and"),
    (bet('{ next = "t" }', more=f"[stages.tt]\nlines = [{WINS}]"), "Did you mean 'tt'"),
    (bet(WINS, more='name = "Late"'), "line 4: .*Move it to the top"),
    (bet(WINS, more="[settings]\ntotal = 1"), "line 5: .*already has a meaning"),
    (bet(WINS, more="[settings]\nx = nan"), "line 5: .*ordinary number"),
    (bet(WINS, more="[contest]"), "both"),
    ("format = 3\nnovelty = 1", "line 1: .*Upgrade"),
    ("", "no bets"),
    ('roll = { a = "d6" }\nbets.b = [{ pays = "total:1" }]', "Say which roll.*Write a\\."),
    (staged('{ next = "s" }'), "line 4, stage 's': The game cannot end"),
    (staged('{ next = "s" }', ""), "cannot end"),
    (staged('{ pays = "total to 1" }', ""), "line 6, stage 's': .*throws none"),
    (
        staged(
            '{ when = "total > 1", keep = { n = "9 * n + 1" }, next = "s" }, { pays = "n > 1:1" }'
        ),
        "line 6, stage 's': A value here passes the limit of 18 digits",
    ),
    ('[contest]\nties = "replay"\nlines = [{ score = 1 }]', "line 2, the contest: .*cannot end"),
    ("[contest]\nrake = 10\nlines = [{ score = 1 }]", "line 2, the contest: rake"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_mistake(text, message, tmp_path):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    result = cli("run", tmp_path / "mine.toml")
    assert result.exit_code == 2
    assert re.search(f"mine.toml.*{message}", result.stderr), result.stderr


def turns(line, more=""):
    """The line is on line 4."""
    return f'roll = "d4"\n[turns]\nplayers = 2\nlines = [{line}, {ENDS}]\n{more}'


def choice(more):
    """`more` begins on line 4."""
    return bet(f'{PICKS}, {{ option = "fold", result = "push" }}', more=more)


ENDS = '{ when = "total == 4", result = "win" }'
ONE = 'when = "total == 1"'
PICKS = '{ option = "raise", pick = { n = "1..3" }, pays = "n to total" }'
DECK = '[decks]\nshoe = { faces = "1..3" }'

# Each has its message, and the edit that follows the advice in it.
MENDABLE = [
    (choice('[strategies]\ns = [{ take = "rase" }]'), "5, .*mean 'raise'", "rase", "raise"),
    (choice('[strategies]\noptimal = [{ take = "fold" }]'), "5, .*another", "optimal", "mine"),
    (
        choice('[strategies]\ns = [{ when = "total > 1" }]'),
        "5, .*take =",
        '1" }',
        '1", take = "fold" }',
    ),
    (
        choice('[strategies]\ns = [{ take = "raise", pick = { m = 1 } }]'),
        "5, .*no pick 'm'",
        "m =",
        "n =",
    ),
    (
        choice('[strategies]\ns = [{ rethrow = "face < 3" }]'),
        "5, .*Add rethrows = 2",
        "[bets]",
        "rethrows = 2\n[bets]",
    ),
    (f'strategy = "bold"\n{choice("")}', "1: .*no strategy 'bold'", "bold", "optimal"),
    (bet(PICKS.replace("1..3", "3")), "3, .*both ends", '"3"', '"1..3"'),
    (bet(PICKS.replace("1..3", "1..99999")), "3, .*Narrow", "99999", "9"),
    (bet(PICKS.replace('option = "raise", ', "")), "3, .*Name one", "pick", 'option = "a", pick'),
    (bet('{ result = "push", mark = "chance" }'), "3, .*another name", "chance", "luck"),
    (bet('{ result = "push", mark = "m", tally = { m = 1 } }'), "3, .*Rename", '"m"', '"k"'),
    (
        staged('{ keep = { a = 1 }, add = { a = 1 }, next = "s", when = "total > 3" }'),
        "6, .*Remove one",
        "add = { a = 1 }, ",
        "",
    ),
    (f"rethrows = 1\n{bet(WINS, '2d6 + 1')}", "1: .*bonus in the lines", " + 1", ""),
    (bet(WINS, "1 from shoe"), "1: .*Add \\[decks\\]", "}]\n", f"}}]\n{DECK}"),
    (bet(WINS, "1 from sho", DECK), "1: .*mean 'shoe'", 'sho"', 'shoe"'),
    (bet(WINS, "4 from shoe", DECK), "1: .*from 1 to 3", "4 from", "3 from"),
    (bet(WINS, "from shoe", DECK), "1: .*how many", "from", "1 from"),
    (
        bet(WINS, "1 from shoe", DECK.replace("1..3", "3..1")),
        "5, .*lower end first",
        "3..1",
        "1..3",
    ),
    (when("suited > 1"), "3, .*write alike", "suited", "alike"),
    (when("sum(total) > 1"), "3, .*only in \\[turns\\]", "sum(total)", "total"),
    (bet(WINS, more="[settings]\nk = [1, 2]"), "5: .*Give one", "[1, 2]", "1"),
    (bet(WINS, "d(k)", "[settings]\nk = 0"), "1.*sides", "k = 0", "k = 2"),
    (bet(WINS, "(k)d6", "[settings]\nk = 1.5"), "1.*Round it with //", "(k)", "(k // 1)"),
    (turns(f'{{ {ONE}, result = "bust" }}'), "4, .*'out'", "bust", "out"),
    (
        turns(f'{{ {ONE}, pays = "1 to 1" }}'),
        "4, .*Use result",
        'pays = "1 to 1"',
        'result = "win"',
    ),
    (
        turns(f'{{ {ONE}, add = {{ left.c = 1 }}, result = "pass" }}'),
        "4, .*each = { c = 0 }",
        "players",
        "each = { c = 0 }\nplayers",
    ),
    (
        turns(f'{{ {ONE}, drinks = {{ lefft = 1 }}, result = "pass" }}'),
        "4, .*mean 'left'",
        "lefft",
        "left",
    ),
    (turns('{ when = "won(1)", result = "pass" }'), "4, .*Remove it", "won(1)", "total < 2"),
    (turns('{ result = "again" }'), '2, .*cannot end.*"win" or "out"', "again", "win"),
    (turns(ENDS, 'until = "turns == 3"'), "5, .*Give both", "until", 'score = "seat"\nuntil'),
    (
        turns(ENDS, 'until = "total == 3"\nscore = 1'),
        "5, .*none are showing",
        "total == 3",
        "turns == 3",
    ),
    (
        turns(ENDS, 'each = { c = "total" }'),
        "5, .*when the game begins",
        'c = "total"',
        'c = "seat"',
    ),
    (turns(ENDS, "[settings]\nk = [1, 2, 3]"), "6, .*3 values for 2 players", ", 3]", "]"),
    (
        turns(ENDS, 'each = { c = 1 }\n[bets]\nb = [{ pays = "c:1" }]'),
        "7, .*not in each",
        "each",
        "shared",
    ),
    (
        turns(ENDS, '[bets]\nb = [{ pays = "1:1", drinks = 1 }]'),
        "6, .*Remove that",
        ", drinks = 1",
        "",
    ),
]


@pytest.mark.parametrize(("text", "message", "wrong", "right"), MENDABLE, ids=range(len(MENDABLE)))
def test_a_mistake_in_format_2_and_its_mending(text, message, wrong, right):
    with pytest.raises(InputError, match=f"game.toml, line {message}"):
        setup_of(game(text))
    assert narrate_round(setup_of(game(text.replace(wrong, right))), 1).values


def test_loading_the_dice_does_not_hide_that_every_deal_is_a_tie():
    text = 'roll = "d2"\n[contest]\nties = "replay"\nlines = [{ score = 1 }]'
    with pytest.raises(InputError, match="line 3, the contest: Every deal is a tie"):
        setup_of(game(text), loaded="1=1,2")


def test_an_entry_is_judged_in_the_stage_that_has_its_pick():
    more = """[stages.s]
    lines = [{ option = "go", pick = { n = "1..2" }, pays = "n to 1" }]
    [strategies]
    mine = [{ when = "total > 7", take = "go", pick = { n = 2 } }]"""
    with pytest.raises(InputError, match=r"line 7, strategy 'mine': 'total' needs dice"):
        game(bet('{ option = "go", next = "s" }', more=more))


def test_warnings():
    text = bet(
        f'{{ when = "total > 12", result = "push" }},\n{WINS},\n{{ next = "s" }}',
        more=f"[stages.s]\nlines = [{WINS}]\n[settings]\nprize = 2",
    )
    expected = [
        "line 3, bet 'b': This bet favours the players, who gain 100.0%",
        "line 3, bet 'b': This line can never apply",
        "line 5, bet 'b': This line can never apply",
        "line 6, stage 's': This stage is never reached",
        "line 9: No line uses the setting 'prize'",
    ]
    assert "can never" in repr(oddslab.balance(game(text), edge="5%"))
    for warning, start in zip(game(text).warnings(setup_of(game(text))), expected, strict=True):
        assert warning.startswith(f"game.toml, {start}")


def test_the_figures_and_the_warning_share_one_count_of_the_chances(monkeypatch):
    counted, count = [], exact.ways_by_ending
    monkeypatch.setattr(exact, "ways_by_ending", lambda *given: counted.append(1) or count(*given))
    assert "favours the players" in str(oddslab.run(game(when("total > 3")), method="exact"))
    assert len(counted) == 1


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("2d6", "2 D6").encode("cp1252"),
        lambda text: text.replace("é", "e\N{COMBINING ACUTE ACCENT}", 2).encode(),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    ],
    ids=["mark", "utf-16", "windows", "decomposed", "from-a-web-page"],
)
def test_files_as_people_save_them(save, tmp_path):
    text = (FIXTURES / "craps.toml").read_text().replace("pass", "passé").replace("point", "dé")
    (tmp_path / "Dés.TOML").write_bytes(save(text))
    result = cli("run", tmp_path / "Dés.TOML", "--method", "exact", "--format", "csv")
    first = csv_rows(result.stdout)[0]
    assert (first["game"], first["subject"], first["fraction"]) == ("Dés", "passé", "7/495")


sound = st.recursive(
    st.sampled_from(["0", "1", "2.5", "total", "alike", "n", "9" * 18]),
    lambda part: (
        st.builds(
            "({} {} {})".format, part, st.sampled_from([*"+-*/%<", "//", "==", "and", "or"]), part
        )
        | st.builds("{}({})".format, st.sampled_from(["count", "die", "abs", "-"]), part)
        | st.builds("(not {} in ({}, 2))".format, part, part)
    ),
    max_leaves=5,
)


def use(text):
    with suppress(InputError):
        setup = setup_of(game(text))
        narrate_round(setup, 1)
        str(oddslab.rules(setup.game))


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(sound, sound, sound, sound)
def test_only_input_errors_come_from_working_out_a_line(condition, top, bottom, kept):
    line = f'{{ when = "{condition}", pays = "{top} for {bottom}", drinks = "{kept} > 1" }}'
    opening = f'{{ keep = {{ n = "{kept}" }}, next = "s" }}'
    use(bet(opening, "d3", f'[stages.s]\nroll = "2d3"\nlines = [{line}]'))


@pytest.mark.parametrize(
    ("roll", "faces", "advice"),
    [
        ("1 from pack", "13", 'Write "1..13", or [13]'),
        ("1 from pack", '"2-14"', 'as in "2..14"'),
        ("1 from pack", '["2..10", "J"]', "'J' is not a number"),
        ("pack", '"2..14"', 'as in "1 from pack"'),
        ("1 from pack + 2", '"2..14"', "A draw takes no arithmetic"),
    ],
)
def test_slips_with_cards(roll, faces, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        game(bet(WINS, roll, f"[decks]\npack = {{ faces = {faces} }}"))


def test_a_list_of_starts_is_sent_to_the_settings():
    with pytest.raises(InputError, match=r"line 5.*under \[settings\]"):
        game(turns(ENDS, "each = { chips = [3, 5] }"))
    game(turns(ENDS, 'each = { chips = "purse" }\n[settings]\npurse = [3, 5]'))


@pytest.mark.parametrize(
    ("storing", "condition", "warning"),
    [
        ('keep = { point = "total" }', "point in (6, 13)", "point is never 13"),
        ('keep = { point = "total" }', "point == 6 or point > 12", "point is never over 12"),
        ('keep = { point = "total" }', "point in (0, 2, 12)", ""),
        ('keep = { point = "total + 1" }', "point in (6, 13)", ""),
        ('add = { point = "total" }', "point in (6, 13)", ""),
    ],
)
def test_a_kept_value_that_never_comes_up_is_warned_of(storing, condition, warning):
    more = f'[stages.s]\nlines = [{{ when = "{condition}", result = "push" }}]'
    rules = " ".join(
        repr(oddslab.rules(game(bet(f'{{ {storing}, next = "s" }}', more=more)))).split()
    )
    assert f"In this condition, {warning}" in rules if warning else "In this condition" not in rules
