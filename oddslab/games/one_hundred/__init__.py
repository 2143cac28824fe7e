"""One-Hundred."""

from oddslab.games.one_hundred.crib import policy
from oddslab.games.one_hundred.exact import solve
from oddslab.games.one_hundred.rules import play, prepare
from oddslab.games.one_hundred.vector import play_many
from oddslab.games.shared.credits import REID
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import antes, roll_off
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import POT, BestPlay, Game, Ruling, Setup
from oddslab.model.metrics import Kind, Metric
from oddslab.model.pot import ANTE, NET, WIN
from oddslab.model.settings import Choice, Whole
from oddslab.model.strategies import Decision, Strategy

MAX_GOAL = 1000


def warnings(setup: Setup) -> list[str]:
    goal = setup["goal"]
    return [
        f"{plan} aims beyond the goal of {goal}, and so goes bust. "
        f"Try {plan.name}:{max(1, goal - 5)}."
        for plan in dict.fromkeys(setup.plans)
        if (plan.level or 0) > goal
    ]


def simple_rules(setup: Setup) -> list[str]:
    totals = range(max(1, setup["goal"] - 10), setup["goal"] + 1)
    return [f"{name}:{total}" for name in ("stand-on", "chase") for total in totals]


def obstacle(setup: Setup) -> str:
    return "" if setup["turns"] == "whole" else "it is known only for turns=whole"


def how_to_play(setup: Setup) -> list[str]:
    turn = (
        "On your turn, throw one ten-sided die again and again, calling out your total, and stand "
        "when you like. Then the next player begins from nothing."
        if setup["turns"] == "whole"
        else "One ten-sided die goes round the table. When it reaches you, either throw it once "
        "and add it to your total, which all can see, or stand for good."
    )
    return [
        f"{antes(setup)} {roll_off(first='lowest')}",
        f"{turn} You must throw at least once. Pass {setup['goal']:,} and you are bust.",
        "When all have stood or bust, the highest standing total takes the pot, and ties split "
        "it. If everyone is bust, everyone shares it.",
    ]


GAME = Game(
    id="one-hundred",
    name="One-Hundred",
    aliases=("100", "hundred"),
    family=POT,
    summary="Add up throws of a d10, and stand as near the goal as you dare.",
    how_to_play=how_to_play,
    credit=f"From {REID}, where dwarves devise it to have a use for their new ten-sided die, "
    "and most players stand on 95.",
    rulings=(
        Ruling("Seat 1 is whoever threw lowest in the opening roll-off."),
        Ruling("Each player has a total of their own, in full view, and throws at least once."),
        Ruling(
            "A player finishes before the next begins. The other reading is one throw, or a "
            "stand, each in laps; a total is then standing only once its player has said so.",
            ("turns=alternate",),
        ),
        Ruling("If everyone is bust, everyone shares the pot."),
    ),
    settings=(
        players(4),
        Whole("goal", 100, "The highest total that is not bust", 1, MAX_GOAL),
        Choice("turns", "whole", "A whole turn each, or a throw each", ("whole", "alternate")),
        ANTE,
    ),
    strategies=(
        Strategy(
            "stand-on",
            "Stand on {} or more, whatever the others have",
            Whole("stand-on", 95, "The total to stand on", 1, MAX_GOAL),
            phrase="standing on {}",
        ),
        Strategy(
            "chase",
            "Stand on {} or more, but throw on while behind the best standing total; once everyone "
            "else has finished, stand as soon as you are ahead",
            Whole("chase", 95, "The total to stand on", 1, MAX_GOAL),
            phrase="standing on {} unless behind",
        ),
        OPTIMAL,
        BEST_REPLY,
    ),
    decision=Decision(
        "True to throw again, False to stand",
        {
            "total": "Your total",
            "goal": "The highest total that is not bust",
            "best": "The highest standing total, or 0",
            "leaders": "How many stand on that",
            "rivals": "How many others have yet to finish",
            "seat": "Your seat",
        },
    ),
    metrics=(
        WIN,
        NET,
        Metric("bust", "The seat passes the goal", Kind.CHANCE, True, says="busts {} of the time"),
    ),
    sides=(10,),
    warnings=warnings,
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many),
    solve=solve,
    solves_loaded=True,
    best_play=BestPlay(policy=policy, simple_rules=simple_rules, obstacle=obstacle),
)
