"""The manual gives the real limits, and past each the refusal needs little memory or time."""

import itertools
import json
import re

import pytest

import oddslab
from oddslab.base import files, lines, money, numbers, toml
from oddslab.commands.balance import offers
from oddslab.commands.cheat import suspicion, watching
from oddslab.commands.drinks import bout
from oddslab.commands.line import fair_chances
from oddslab.commands.night import evening
from oddslab.commands.night import exact as exact_evening
from oddslab.commands.report import function as publishing
from oddslab.commands.serve import folder, guards
from oddslab.commands.serve.balancing.screen import MOST_BETS
from oddslab.commands.serve.make import one_throw
from oddslab.commands.shared import containers
from oddslab.commands.sweep import points
from oddslab.commands.tournament import entrants
from oddslab.exact import budget, pools
from oddslab.gamefiles import expressions, fields, machine, names, reading, reading_lines
from oddslab.gamefiles.program.choices import MAX_PICK_COMBINATIONS
from oddslab.gamefiles.program.hands import MAX_HAND
from oddslab.gamefiles.program.lines import MAX_DRINKS
from oddslab.gamefiles.solving import listing
from oddslab.games import poison
from oddslab.games.boxing import rolls
from oddslab.games.pig import best_play as best_pig
from oddslab.games.pig_slop import best_play as best_slop
from oddslab.games.poison import best_play as best_poison
from oddslab.games.registry import built_in_games
from oddslab.games.shared import bank
from oddslab.games.thief import hands
from oddslab.rolling import dice, loading, scripted
from oddslab.simulate import effort as options
from oddslab.steps import listing as steps_listing
from oddslab.steps import machine as steps_machine
from oddslab.steps import playing, results, terms
from tests.support import ROOT, python, setup_of

PAGE = (ROOT / "docs" / "limits.md").read_text("utf-8")
WORKBENCH = PAGE.partition("## The workbench")[2].partition("\n## ")[0]
IN_STEPS = PAGE.partition("## Games in steps")[2].partition("\n## ")[0]
NEVER_ENDS = "--loaded table=1,0,0,0,0,0"
EACH_SEAT_LOADED = " ".join(f"--loaded {seat}=1,1,1,1,1,{seat + 1}" for seat in range(1, 21))
THIRSTY = """roll = "d100"
bets.any = [{ next = "on" }]
[stages.on]
roll = "d100"
lines = [{ when = "total == 1", pays = "1 to 1" }, { drinks = "1000", next = "on" }]"""
MANY_PAYOUTS = 'roll = "d200"\n[bets]\nall = [{}]'.format(
    ",".join(
        f'{{when = "total == {n}", pays = "{n} to 1"}}' for n in range(1, offers.MAX_PAYOUTS + 2)
    )
)

# By the page's row: its figures, a command that is past it, and a part of the refusal.
# In a command, {} stands for the first figure plus one.
BAD_INPUT = {
    "Rounds": ([options.MAX_ROUNDS], "run pig --rounds {}", "rounds must"),
    "Finest precision": (
        [1, int(1 / options.FINEST_PRECISION)],
        "run pig --precision 9e-8",
        "precision must",
    ),
    "Threads": ([options.MAX_THREADS], "run pig --threads {}", "1,024"),
    "Digits in a seed": ([options.MAX_SEED_DIGITS], "run pig --seed " + "1" * 1001, "digits"),
    "Characters in any other number": (
        [numbers.MAX_DIGITS],
        "run pig --set ante=1." + "0" * 99,
        "ante must",
    ),
    "Players": ([dice.MAX_SEATS], "run pig --players {}", "2 to 20"),
    "Throws in a simulated round": ([dice.MAX_THROWS], f"run pig {NEVER_ENDS}", "10,000,000"),
    "Throws in a narrated round": (
        [scripted.MAX_NARRATED_THROWS],
        f"play pig {NEVER_ENDS}",
        "too long to narrate",
    ),
    "Faces of a loaded die": (
        [loading.MAX_LOADED_SIDES],
        "run pig --loaded 1=1" + ",1" * 1000,
        "1,000 faces",
    ),
    "Weight of a face": (
        [0, 1, loading.MAX_WEIGHT, loading.MAX_WEIGHT],
        "run pig --loaded 1=1,1,1,1,1,1000000001",
        "1e9",
    ),
    "Any sum of money": ([money.MAX_MONEY // money.GP], "night cho-han --purse {}", "purse must"),
    "A built-in game's payout": ([bank.MAX_PAYOUT, 1], "run under-over --set seven={}", "seven"),
    "Size of a money line": ([lines.MAX_MONEY_LINE], "line +{} -400", "1,000,000,000"),
    "Lines in one book": ([fair_chances.MAX_LINES], "line" + " +200" * 201, "200 lines"),
    "Payouts of one bet that `balance` may change": (
        [offers.MAX_PAYOUTS],
        "balance many.toml --edge 5%",
        "for balancing is 100",
    ),
    "A bonus, DC or step in `cheat`'s check": (
        [suspicion.MAX_BONUS],
        "cheat cho-han --loaded 1=1,1,1,1,1,2 --cheat-bonus {} --cheat-dc 10",
        "bonus must",
    ),
    "A drink's strength": ([bout.MAX_STRENGTH], "drinks sixes --strength {}", "strength"),
    "Plays of a bet in an evening, or in `cheat`": (
        [evening.MAX_PLAYS],
        "night cho-han --plays {}",
        "plays must",
    ),
    "Games for a pot in an evening": ([evening.MAX_GAMES], "night pig --plays {}", "plays must"),
    "Money that could change hands in an evening": (
        [evening.MAX_TAKINGS // money.GP],
        "night under-over --bet seven --set seven=1e6 --stake 1e9 --plays 2",
        "change hands",
    ),
    "Rounds in a drinking bout": ([bout.MAX_PLAYS], "drinks sixes --plays {}", "plays must"),
    "Drinks that one measure counts for": (
        [bout.MAX_MEASURE],
        "drinks sixes --measure tankard={}",
        "1,000 drinks",
    ),
    "Drinks for a character in one round, in its own measure or the common one": (
        [bout.MAX_DRINKS_A_ROUND],
        "drinks thirsty.toml --measure drink=1000 --rounds 10",
        "limit of 10,000,000 drinks",
    ),
    "Size of a modifier, a DC, its step or the failures allowed": (
        [bout.MAX_SAVE_NUMBER],
        "drinks sixes --con {}",
        "to 100",
    ),
    "Points in a sweep": ([points.MAX_POINTS], "sweep pig --vary ante=1..1e15", "10,000 points"),
    "Strategies in a tournament": (
        [entrants.MAX_ENTRANTS],
        "tournament pig --strategy " + ",".join(f"hold-at:{n}" for n in range(1, 26)),
        "24 strategies",
    ),
    "Games in a report": ([publishing.MAX_REPORT_GAMES], "report" + " pig" * 101, "100 games"),
    "A damage or remedy roll in `boxing`": (
        [rolls.MAX_ROLL_DICE, rolls.MAX_ROLL_SIDES],
        "run boxing --set remedy={}d6",
        "20 dice",
    ),
    "Hands that the purses in `poison` would take to empty": (
        [poison.MAX_HANDS],
        "run poison --set purse=1e12",
        "100,000 hands",
    ),
    "Best play in `pig`": (
        [best_pig.LARGEST_SOLVED_GOAL],
        "run pig --strategy optimal --set goal={}",
        "up to 400",
    ),
    "Best play in `pig-slop`": (
        [best_slop.MAX_ANSWERED_HOLD_AT],
        "run pig-slop --players 2 --strategy best-reply --strategy hold-at:{}",
        "holding at 100",
    ),
    "Best play in `one-hundred`": (
        [],
        "run one-hundred --strategy optimal --set turns=alternate",
        "turns=whole",
    ),
    "A best reply in `poison`": (
        [best_poison.MAX_PLAYERS_FOR_A_REPLY],
        "run poison --players {} --strategy best-reply" + " --strategy optimal" * 8,
        "8 players",
    ),
    "Best play in `thief`, where seats' dice differ": (
        [hands.MAX_POLICY_STATES],
        f"run thief --players 20 {EACH_SEAT_LOADED} --strategy best-reply"
        + " --strategy hunt:61" * 19,
        "too many",
    ),
}
TOO_LARGE = {
    "Memory for a solver": (
        [budget.MAX_BYTES // 2**30],
        "run killers --players 19 --method exact",
        "the limit is 2 GB",
    ),
    "Work for a solver": (
        [int(budget.THOROUGH.seconds)],
        "run liar --players 2 --set units=1000 --method exact",
        "too long",
    ),
    "States of an evening": (
        [exact_evening.MAX_STATES],
        "night under-over --bet seven --stake 1% --purse 1e6 --plays 1000 --method exact",
        "states",
    ),
}
HUGE_DICE = {
    "10^9 dice": ([], f"dice {10**9}d6", "1,000 dice"),
    "10^32 sides": ([], f"dice d{10**32}", "100,000 sides"),
}
CASES = BAD_INPUT | TOO_LARGE | HUGE_DICE

_UNDER_A_CAP = """
import contextlib, json, resource, sys

with contextlib.suppress(ValueError):  # macOS has no cap on memory.
    resource.setrlimit(resource.RLIMIT_AS, (3 * 2**29, 3 * 2**29))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from tests.support import cli

for command in json.load(sys.stdin):
    done = cli(*command.split())
    print(json.dumps([done.exit_code, done.stdout, done.stderr]), flush=True)
"""


def figures_in(text):
    written = re.findall(r"(\d[\d,]*)(?:\^(\d+))?", text)
    return [int(base.replace(",", "")) ** int(power or 1) for base, power in written]


def limits_in(text):
    rows = re.findall(r"^\| (.+) \| (.+) \|$", text, re.M)
    return {what: figures_in(limit) for what, limit in rows if what != "What"}


def test_the_page_gives_the_real_limits():
    stated = limits_in(PAGE.replace(IN_STEPS, "").replace(WORKBENCH, ""))
    assert stated.pop("A frame of `sample`, in Python") == []
    assert stated.pop("Values in one argument, in Python") == [containers.MAX_ENTRIES]
    assert stated == {what: case[0] for what, case in (BAD_INPUT | TOO_LARGE).items()}
    assert f"{watching.MAX_WATCHED:,} throws for" in PAGE


def test_the_page_gives_the_real_limits_of_the_workbench():
    assert list(limits_in(WORKBENCH).values()) == [
        [guards.MAX_REQUEST_BYTES],
        [guards.REQUESTS_AT_ONCE, guards.REQUESTS_A_SECOND],
        [guards.MAX_WORKING],
        [guards.MAX_TABS],
        [folder.MAX_LISTED],
        [one_throw.MAX_LINES],
        [MOST_BETS],
    ]


def test_the_page_gives_the_real_limits_of_games_in_steps():
    quick_work = budget.QUICK.seconds * steps_machine._WORK_A_SECOND
    assert [figures[0] for figures in limits_in(IN_STEPS).values()] == [
        terms.MAX_STATE,
        playing._MOST_IDLE,
        steps_machine.MAX_WORK,
        quick_work,
        steps_listing._MOST_RISES,
        terms.MAX_SEEN,
        results.MAX_RESULTS,
    ]


def test_the_page_on_game_files_gives_their_real_limits():
    page = (ROOT / "docs" / "reference" / "game-files.md").read_text("utf-8")
    refused, solved = page.partition("### What is refused")[2].split("### What is also solved")
    assert limits_in(refused) == {
        "Bytes in a file": [files.MAX_FILE_BYTES],
        "Nested brackets: in the TOML; in an expression": [
            toml.MAX_TOML_NESTING,
            expressions.MAX_EXPRESSION_NESTING,
        ],
        "Bets; stages; settings": [reading.MAX_BETS, reading.MAX_STAGES, reading.MAX_SETTINGS],
        "Lines and strategies' entries, in all": [reading.MAX_LINES],
        "Kept names; marks and tallies; strategies": [
            names.MAX_KEPT_NAMES,
            names.MAX_OWN_METRICS,
            reading.MAX_STRATEGIES,
        ],
        "Named rolls in a throw": [reading.MAX_NAMED_ROLLS],
        "Characters in an expression": [expressions.MAX_EXPRESSION_LENGTH],
        "Size of a setting or of a card's face": [fields.MAX_SETTING],
        "Top or bottom of a number that is written, kept, scored or paid": [expressions.MAX_VALUE],
        "Drinks on a line": [MAX_DRINKS],
        "Dice or cards kept from a larger pool, ranked, or compared with one another": [MAX_HAND],
        "Decks; faces of a suit; suits; packs": [
            reading.MAX_DECKS,
            fields.MAX_CARD_FACES,
            reading.MAX_SUITS,
            reading.MAX_PACKS,
        ],
        "Picks on a line; their combinations": [reading_lines.MAX_PICKS, MAX_PICK_COMBINATIONS],
        "Rethrows; dice in their roll": [reading.MAX_RETHROWS, reading.MAX_RETHROWN_DICE],
    }
    assert limits_in(solved) == {
        "States": [listing.MAX_STATES],
        "Moves": [listing.MAX_MOVES],
        "States times the values in each": [listing.MAX_VALUES],
        "Moves of one throw": [pools.MAX_READINGS],
        "Seconds of listing: for exact figures; for best play": [
            listing.MAX_SECONDS,
            machine._LOOK_FOR_BEST_PLAY,
        ],
    }


def test_an_argument_without_end_is_refused():
    with pytest.raises(oddslab.InputError, match=f"{containers.MAX_ENTRIES:,}"):
        oddslab.play("pig", dice=itertools.repeat(2))


def test_the_page_names_the_games_that_have_best_play():
    named = re.findall(r"`(.*?)`", re.search(r"exist for (.*?)\.", PAGE, re.S)[1])
    assert set(named) == {game.id for game in built_in_games() if game.best_play}


class Allowed(Exception):
    pass


class SizeOnly(budget.Budget):
    def require(self, *size, **cost):
        super().require(*size, **cost)
        raise Allowed


def test_the_page_gives_the_largest_tables_that_can_be_solved():
    largest = re.findall(r"(\d+)(?: players)?\s+in\s+`(.*?)`", PAGE.partition("largest table")[2])
    assert largest
    for players, game in largest:
        for seats, outcome in ((int(players), Allowed), (int(players) + 1, budget.TooLarge)):
            setup = setup_of(game, {"players": seats})
            with pytest.raises(outcome):
                setup.game.solve(setup, SizeOnly(budget.THOROUGH.seconds))


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    pytest.importorskip("resource")
    folder = tmp_path_factory.mktemp("limits")
    (folder / "many.toml").write_text(MANY_PAYOUTS)
    (folder / "thirsty.toml").write_text(THIRSTY)
    commands = [command.format(*(n + 1 for n in figures)) for figures, command, _ in CASES.values()]
    # Otherwise each thread reserves address space, and so a large machine would pass the cap.
    env = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
    done = python("-c", _UNDER_A_CAP, input=json.dumps(commands), env=env, cwd=folder)
    answers = dict(zip(CASES, map(json.loads, done.stdout.splitlines()), strict=False))
    assert done.returncode == 0, f"after {list(answers)[-1:]}: {done.stderr}"
    return answers


@pytest.mark.parametrize("what", CASES)
def test_past_a_limit_the_refusal_comes_under_a_cap_on_memory_and_time(what, refusals):
    status, answer, message = refusals[what]
    assert (status, answer) == (1 if what in TOO_LARGE else 2, ""), message
    assert CASES[what][2] in message
    assert len(message.splitlines()) == 1
