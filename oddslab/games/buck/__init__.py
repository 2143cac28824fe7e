"""Buck Dice."""

from dataclasses import replace

from oddslab.games.buck.exact import solve
from oddslab.games.buck.rules import MAX_GOAL, play, prepare
from oddslab.games.buck.vector import play_many, suits
from oddslab.games.shared.credits import REID
from oddslab.games.shared.drinking import LOSE
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import roll_off
from oddslab.model.game import DRINKING, Game, Ruling, Setup
from oddslab.model.metrics import Metric
from oddslab.model.settings import Flag, Whole


def how_to_play(setup: Setup) -> list[str]:
    then = "you throw again" if setup["little_buck_continues"] else "passes the dice"
    return [
        f"{roll_off('three six-sided dice')} The player who goes last throws one die to set the "
        "point.",
        "On your turn, throw all three. Each die that shows the point scores 1, and you throw "
        "again; a throw with no point passes the dice.",
        "Three of the point is a big buck, which finishes you at once. Any other three of a kind "
        f"is a little buck: it scores 5, and {then}.",
        f"You finish on exactly {setup['goal']:,}, a buck. A throw that would take you past it is "
        "void, unless it is a big buck, and you throw again. Those who have finished sit out, "
        "and when only one player is left, that player pays the bill.",
    ]


GAME = Game(
    id="buck",
    name="Buck Dice",
    family=DRINKING,
    summary="Race to an exact score; the last one left pays the bill.",
    how_to_play=how_to_play,
    credit=f"From {REID}, where it is a game of the elves.",
    rulings=(
        Ruling("Reid's little buck, three numbers other than the point, means three of a kind."),
        Ruling(
            "A little buck holds no point, so it passes the dice.", ("little_buck_continues=true",)
        ),
        Ruling("A little buck that would pass the goal is void too, and is thrown again."),
    ),
    settings=(
        players(4),
        Whole("goal", 15, "The score that makes a buck", 1, MAX_GOAL),
        Flag("little_buck_continues", False, "A little buck keeps the dice"),
    ),
    metrics=(
        replace(LOSE, help="The seat is left to pay the bill", says="pays the bill {} of the time"),
        Metric("throws", "Throws of the three dice, void ones included"),
    ),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
