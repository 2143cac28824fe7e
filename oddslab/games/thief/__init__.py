"""Thief."""

from dataclasses import replace

from oddslab.games.shared.credits import REID
from oddslab.games.shared.drinking import DRINKS, LOSE
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.thief.crib import policy
from oddslab.games.thief.exact import solve
from oddslab.games.thief.hands import SCORES, obstacle
from oddslab.games.thief.rules import THIEF, called, check, play, prepare
from oddslab.games.thief.vector import play_many, suits
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import DRINKING, BestPlay, Game, Ruling
from oddslab.model.settings import Whole
from oddslab.model.strategies import Decision, Strategy

_STANDING = "As the starter, stand on {} or better; otherwise stand when above the lowest score"


def _least_score(level: int) -> str:
    return called(next(score for score in SCORES if score >= level))


GAME = Game(
    id="thief",
    name="Thief",
    family=DRINKING,
    summary="Up to three throws to dodge the lowest score, while each Thief doubles the drink.",
    how_to_play=(
        "Anyone starts, with up to three throws of two six-sided dice. The others, in turn to the "
        "left, take up to as many as the starter did. Your last throw stands, even if it is worse.",
        "2-1 is a Thief, and beats everything. A double scores 100 times its face. Any other "
        "throw is read with the higher die first, so 4 and 5 make 54. 3-1 is a Scumbag: have a "
        "drink and throw both dice again, without using up a throw.",
        "When you throw again you may hold a die that shows 1 or 2, and throw only the other. The "
        "two count together, and a Scumbag releases the held die.",
        "The lowest score loses and has one drink, doubled for each Thief in the hand. Players "
        "tied for lowest throw one die each, and the lowest of those loses; on a tie they throw "
        "again.",
    ),
    round_is="one hand",
    credit=f"From {REID}, where nobles devise it to baffle commoners, and baffle themselves.",
    rulings=(
        Ruling("Seat 1 is the starter."),
        Ruling("A Thief always stands."),
        Ruling("A held die counts together with the one thrown, and a Scumbag releases it."),
        Ruling("Those who tie for lowest in the roll-off throw again."),
    ),
    settings=(players(4),),
    strategies=(
        Strategy(
            "stand-on",
            f"{_STANDING}. Never hold a die",
            Whole("stand-on", 61, "The score for the starter to stand on", 1, THIEF),
            phrase="standing on {}",
            say_level=_least_score,
        ),
        Strategy(
            "hunt",
            f"{_STANDING}. Hold a 1 or a 2 whenever you throw again",
            Whole("hunt", 61, "The score for the starter to stand on", 1, THIEF),
            phrase="standing on {} and holding 1s and 2s",
            say_level=_least_score,
        ),
        OPTIMAL,
        BEST_REPLY,
    ),
    decision=Decision(
        "False to stand, True to throw both dice again, or 2 to hold a 1 or a 2 if one shows",
        {
            "score": "Your score",
            "low": "The lower of your two dice",
            "throws_left": "How many more throws you may take",
            "lowest": f"The lowest score so far; {THIEF} if there is none, or only Thieves",
            "thieves": "How many Thieves have been thrown",
            "rivals": "How many play after you",
            "seat": "Your seat",
        },
    ),
    metrics=(LOSE, replace(DRINKS, help="The seat's drinks, Scumbags included")),
    sides=(6,),
    check=check,
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
    best_play=BestPlay(
        policy=policy,
        simple_rules=lambda setup: [
            f"{name}:{score}" for name in ("stand-on", "hunt") for score in SCORES[:-1]
        ],
        obstacle=obstacle,
        metric="drinks",
        more_is_better=False,
    ),
)
