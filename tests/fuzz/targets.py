"""Everything that reads users' text, with samples to start from. Only InputError may come out."""

import re
from contextlib import suppress

import tomli

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.lines import read_line
from oddslab.base.money import read_money, write_money
from oddslab.base.toml import parse_toml
from oddslab.commands.claims.files import claims_in
from oddslab.commands.claims.statements import read_statement
from oddslab.commands.dice.view import dice_view
from oddslab.commands.line.fair_chances import read_book
from oddslab.commands.line.view import line_view
from oddslab.commands.party.measuring import measure_party
from oddslab.commands.party.reading import party_in
from oddslab.commands.party.view import party_view
from oddslab.commands.rules.view import rules_view
from oddslab.exact.budget import QUICK, NoExactAnswer
from oddslab.exact.pools import total_ways
from oddslab.gamefiles import game_from_text
from oddslab.gamefiles.expressions import read_expression, read_payout
from oddslab.gamefiles.gallery import gallery_ids, gallery_text
from oddslab.gamefiles.rewriting import with_payouts
from oddslab.model.exact_values import exact_means
from oddslab.model.setup import set_up
from oddslab.rolling.notation import MAX_NOTATION_LENGTH, read_roll, remarks_on, write_roll
from oddslab.rolling.rolls import bounds, formulas_in, pools_in
from oddslab.rolling.streams import stream
from oddslab.simulate.effort import read_effort
from oddslab.simulate.narrated_round import narrate_round
from oddslab.simulate.simulation import job_for
from tests.support import DATA

_FIXTURES = DATA / "format-1"
_PARTY, *_TABLES = re.split(
    r"(?=\[\[tables)", (DATA / "party-1" / "tavern-night.toml").read_text("utf-8")
)
_NAMES = ("n", "x", "l", "bonus")
_ONE_LINE = """
roll = {{ a = "2d3", b = "d2" }}
settings = {{ k = 2 }}
[[bets.bet]]
{}
"""
_CHOICES = """strategy = "bold"
roll = "2d2"
rethrows = 1
[bets]
b = [
  { option = "raise", pick = { n = "1..total" }, when = "n != 2", add = { up = "n" }, next = "s" },
  { option = "fold", pays = "-0.5 to 1", mark = "folded" },
]
[stages.s]
roll = "(up)d2 + up"
lines = [{ when = "count(>= 2) > 1", pays = "up to 1", tally = { points = "highest(2)" } }]
[strategies]
bold = [{ take = "raise", pick = { n = "3" } }, { when = "rethrows > 0", rethrow = "face < 2" }]
"""
_CARDS = """roll = { me = "2 from shoe", you = "d(size)" }
settings = { size = [2, 3] }
decks = { shoe = { faces = "1..2", suits = 2, packs = 1 } }
[contest]
ties = "replay-left"
lines = [{ option = "a", score = "me.suited + you" }, { option = "b", score = "me.straight" }]
"""
_TURNS = """roll = "d3"
[turns]
players = 3
each = { chips = "seat" }
shared = { kitty = 1 }
until = "turns >= 4 or most(chips) > 3"
score = "chips + right.chips"
lines = [
  { when = "total == 1", drinks = { left = "1", others = "kitty" }, result = "out" },
  { when = "total == 2", add = { left.chips = "1" }, keep = { kitty = "2" }, result = "pass" },
  { when = "sum(chips) > 6", result = "win" },
]
[bets]
first = [{ when = "won(1) and winners == 1", pays = "turns to kitty" }]
"""


def notation(text):
    named = read_roll(text, _NAMES)
    assert _read_back(named, _NAMES)
    if formulas_in(named):
        return
    roll = read_roll(text)
    assert _read_back(roll, None)
    # Large pools take seconds, in which nothing more is parsed.
    pools = pools_in(roll)
    if sum(bounds(p.count)[1] * len(p.faces) * (1 + 9 * p.explodes) for p in pools) <= 200:
        dice_view(roll, total_ways(roll), remarks_on(text))


def _read_back(roll, names):
    """A roll may be longer as it is written than as it was typed."""
    written = write_roll(roll)
    try:
        return len(written) > MAX_NOTATION_LENGTH or read_roll(written, names) == roll
    except InputError:
        return False


def expression(text):
    read_expression(text)
    game_file(_ONE_LINE.format(f"when = '''{text} '''\npays = '1 to 1'"))


def payout(text):
    read_payout(text)
    game_file(_ONE_LINE.format(f"pays = '''{text} '''"))


def money(text):
    copper = read_money(text, "stake")
    assert read_money(write_money(copper), "stake") == copper


def line(text):
    assert read_line(text) > 0
    line_view(read_book([text, "-110"]), "shin", 100)


def game_file(text):
    setup = set_up(game_from_text(text, "game.toml"))
    rules_view(setup)
    with suppress(NoExactAnswer):
        exact_means(setup, QUICK)
    raised = {bet.name: [way.profit + way.won for way in bet.lines] for bet in setup.bets}
    if sum(map(len, raised.values())) <= 50 and not any(bet.profit_of for bet in setup.bets):
        rewritten = with_payouts(setup, raised)
        # This raises no InputError, which would pass for a refusal of the fuzzed text.
        assert tomli.loads(rewritten).keys() == setup.game.design.file.data.keys()


def played_file(text):
    """A file with choices, cards or turns can be sound and still have no end, or no best play."""
    with suppress(CannotFinish):
        setup = set_up(game_from_text(text, "game.toml"))
        rules_view(setup)
        setup.game.warnings(setup)
        with suppress(NoExactAnswer):
            exact_means(setup, QUICK)
        narrate_round(setup, 1)
        assert job_for(setup).play(stream(1), 100).rounds == 100


def claims_file(text):
    claims_in(parse_toml(text, "claims.toml"), _FIXTURES)


def party_file(text):
    party = party_in(parse_toml(text, "party.toml"), DATA / "party-1")
    if sum(table.plays for table in party.tables) <= 1000:
        party_view(measure_party(party, read_effort(3, seed=1, threads=1)))


SAMPLES = {
    notation: [
        *("2d6+1d4-1", "4d6kh3", "2D20 kl1", "2d6ro1", "d6!", "4dF", "d%", "3d{0,0,-1,2}dl1"),
        *(
            "(2d4 + 1) x 5 gp",
            "13 (3d6 + 3)",
            "3d8-L / -2",
            "adv + -2",
            "{d4, 2d8}kh1",
            "(d4)d6dh1dl1",
        ),
        *("4d6rr<2!!min2cs>=5", "(min(n, 3))d(bonus)kh2 * x - left.n"),
    ],
    expression: [
        "a.total in (3, 4) and not b == 1",
        "1 <= a.count(k) * 2.5 // b % 3 < max(a.die(1), abs(-a.lowest))",
        "a.alike / (a.distinct + k) or a.highest not in (b, true)",
        "a.count(>= k) + a.highest(2) > a.lowest(b) * a.straight - b.count(!= 1)",
    ],
    payout: ["3 to 2", "180:1", "5 for 1", "-0.5 to 1", "a.count(2) * k to b + 1"],
    money: ["50gp", "1gp 5sp 3cp", "2.5 gp", "1,000", "1pp, 2ep and 3cp", "1 1/2gp", "1e3"],
    line: ["+200", "-400", "2.5", "3/2", "5 for 1", "evens", "1,000 to 1", "2.5e1"],
    read_statement: ["16 2/3%", "about 1 in 13", "at least 50 per cent", "1.5e-3", "≤ ½", "1,000"],
    game_file: [
        *map(gallery_text, gallery_ids()),
        'roll = "d4"\n[[bets."café"]]\nwhen = "total > 1"\npays = "total for 1"\ndrinks = 0.5\n',
    ],
    played_file: [_CHOICES, _CARDS, _TURNS],
    party_file: [_PARTY + table for table in _TABLES],
    claims_file: [
        f"[[claim]]{claim}"
        for claim in (_FIXTURES / "claims.toml").read_text("utf-8").split("[[claim]]")[1:]
    ],
}
