"""Pig, the race to 100."""

from oddslab.games.pig.best_play import obstacle
from oddslab.games.pig.crib import policy, simple_rules
from oddslab.games.pig.exact import solve
from oddslab.games.pig.rules import play, prepare
from oddslab.games.pig.vector import play_many, suits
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

MAX_GOAL = 10_000


def how_to_play(setup: Setup) -> list[str]:
    return [
        f"{antes(setup)} {roll_off()}",
        "On your turn, throw one six-sided die as often as you dare, adding up the pips. Hold, and "
        "the total is banked for good. Throw a 1, and the turn ends with nothing.",
        f"The first to bank {setup['goal']:,} or more takes the pot at once.",
    ]


GAME = Game(
    id="pig",
    name="Pig",
    aliases=("pig-race",),
    family=POT,
    summary="Race to the goal on one die, knowing that a 1 wipes out the turn.",
    how_to_play=how_to_play,
    credit=f"From {HANDBOOK}, where it is the Race variant.",
    rulings=(
        Ruling("Seat 1 is whoever won the opening roll-off."),
        Ruling("Every strategy holds as soon as that would win, and nobody gets a last turn."),
    ),
    settings=(players(2), Whole("goal", 100, "The score that wins", 1, MAX_GOAL), ANTE),
    strategies=(
        Strategy(
            "hold-at",
            "Hold once the turn's total is at least {}",
            Whole("hold-at", 20, "The total to hold at", 1, MAX_GOAL),
            phrase="holding at {}",
        ),
        Strategy(
            "keep-pace",
            "Hold at 21, plus an eighth of what you trail the best rival by (or less an eighth of "
            "your lead); once anyone is within 29 of the goal, throw until you win. It is Neller "
            "and Presser's rule",
            phrase="keeping pace",
        ),
        OPTIMAL,
        BEST_REPLY,
    ),
    best_play=BestPlay(policy=policy, simple_rules=simple_rules, obstacle=obstacle),
    decision=Decision(
        "True to throw again",
        {
            "total": "The turn's total so far",
            "score": "What you have banked",
            "rival": "The most that anyone else has banked",
            "goal": "The score that wins",
        },
    ),
    metrics=(WIN, NET, Metric("turns", "Turns taken by all players, the winning one included")),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
