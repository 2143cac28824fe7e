"""Pig, the race to 100."""

from oddslab.engine.game import POT, Game, Ruling
from oddslab.engine.metrics import Metric
from oddslab.engine.settings import Whole
from oddslab.engine.strategies import Strategy
from oddslab.games.pig.exact import solve
from oddslab.games.pig.rules import play, prepare
from oddslab.games.pig.vector import play_many, suits
from oddslab.games.shared.credits import HANDBOOK
from oddslab.games.shared.pot import ANTE, NET, WIN
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import in_lockstep

MAX_GOAL = 10_000

GAME = Game(
    id="pig",
    name="Pig",
    aliases=("pig-race",),
    family=POT,
    summary="Race to 100 on one die, knowing that a 1 wipes out the turn.",
    how_to_play=(
        "Everyone antes. On your turn, throw one six-sided die as often as you dare, adding up "
        "the pips. Hold, and the total is banked for good. Throw a 1, and the turn ends with "
        "nothing. The first to bank 100 takes the pot.",
    ),
    credit=f"From {HANDBOOK}, where it is the Race variant.",
    rulings=(
        Ruling("Seat 1 is whoever won the opening roll-off."),
        Ruling("Every strategy holds as soon as that would win, and nobody gets a last turn."),
    ),
    settings=(players(2), Whole("goal", 100, "The score that wins", 1, MAX_GOAL), ANTE),
    strategies=(
        Strategy(
            "hold-at",
            "Hold once the turn's total is at least this",
            Whole("hold-at", 20, "The total to hold at", 1, MAX_GOAL),
        ),
    ),
    metrics=(WIN, NET, Metric("turns", "Turns taken by all players, the winning one included")),
    sides=(6,),
    prepare=prepare,
    rules=play,
    fast=in_lockstep(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
