"""Pig Slop."""

from oddslab.games.pig_slop.best_play import obstacle
from oddslab.games.pig_slop.crib import policy
from oddslab.games.pig_slop.exact import solve
from oddslab.games.pig_slop.rules import play, prepare
from oddslab.games.pig_slop.vector import play_many
from oddslab.games.shared.credits import HANDBOOK
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import antes, roll_off
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import POT, BestPlay, Game, Ruling, Setup
from oddslab.model.metrics import Metric
from oddslab.model.pot import ANTE, NET, WIN
from oddslab.model.settings import Whole
from oddslab.model.strategies import Decision, Strategy

MAX_HOLD_AT = 1000


def how_to_play(setup: Setup) -> list[str]:
    return [
        f"{antes(setup)} {roll_off()}",
        "One six-sided die goes round the table. When it reaches you, either throw it once and add "
        "the pips to your score, or hold what you have for good. You must throw at least once. "
        "Throw a 1 and you are out.",
        "Once everyone has held or is out, the highest held score takes the pot, and ties split "
        "it. If all but one are out, that player wins at once.",
    ]


GAME = Game(
    id="pig-slop",
    name="Pig Slop",
    aliases=("slop",),
    family=POT,
    summary="Build a score one throw a lap, and hold before a 1 puts you out.",
    how_to_play=how_to_play,
    credit=f"From {HANDBOOK}, where it is the Slop variant of Pig.",
    rulings=(
        Ruling("Seat 1 is whoever won the opening roll-off."),
        Ruling("Holding is for good and takes a turn, so a score is not held until then."),
        Ruling("Nobody may hold before throwing once."),
        Ruling("When all the others are out, the last player wins at once, thrown or not."),
        Ruling("Players tied for the highest score split the pot."),
    ),
    settings=(players(4), ANTE),
    strategies=(
        Strategy(
            "hold-at",
            "Throw while under {}, or behind a score that someone has held",
            Whole("hold-at", 12, "The score to hold at", 1, MAX_HOLD_AT),
            phrase="holding at {}",
        ),
        OPTIMAL,
        BEST_REPLY,
    ),
    decision=Decision(
        "True to throw again, False to hold",
        {
            "score": "Your score",
            "best": "The highest score held, or 0",
            "rival": "The highest score among the others still throwing, or 0",
            "rivals": "How many others are still throwing",
            "seat": "Your seat",
        },
    ),
    metrics=(WIN, NET, Metric("throws", "Throws in the game")),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many),
    solve=solve,
    solves_loaded=True,
    best_play=BestPlay(
        policy=policy,
        simple_rules=lambda setup: [f"hold-at:{score}" for score in range(2, 31)],
        obstacle=obstacle,
    ),
)
