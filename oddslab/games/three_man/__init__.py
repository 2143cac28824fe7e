"""Three Man."""

from oddslab.base.words import counted
from oddslab.games.shared.credits import REID
from oddslab.games.shared.drinking import DRINKS, laps
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.three_man.exact import solve
from oddslab.games.three_man.rules import play, prepare
from oddslab.games.three_man.vector import play_many, suits
from oddslab.model.game import DRINKING, Game, Ruling, Setup
from oddslab.model.metrics import Metric
from oddslab.model.settings import Choice, Flag
from oddslab.model.strategies import Decision, Strategy


def how_to_play(setup: Setup) -> list[str]:
    seven, eleven = ("left", "right") if setup["seven"] == "left" else ("right", "left")
    own = "and nobody drinks for it" if setup["own_three"] == "free" else "after drinking for it"
    slowest = "The slowest drinks one." if setup["forfeits"] else "Nobody drinks for being slow."
    keeps = "whatever they showed" if setup["doubles"] == "keep" else "only if they matched"
    return [
        "The first to roll a 3 on one die becomes the Three Man, and by custom wears the Beer "
        "Helmut, a hat made from an old cask. The player on their left begins. On your turn, "
        "throw two six-sided dice until 2-4, 2-6 or 4-6 passes them to your left. Everything "
        "below that fits a throw applies, in this order.",
        "The Three Man drinks one for each 3 showing, and one for 1-2. A Three Man who throws "
        f"such a thing hands the title and the Helmut to any other player, {own}.",
        f"On a total of 7 the player on your {seven} drinks one, and on 11 the player on your "
        f"{eleven}. A total of 9 is a Social: everybody drinks one.",
        f"On 1-4 all put a thumb on the table, and on 1-5 a finger to the nose. {slowest}",
        "On a double, give the dice away: both to one player, or one each to two. Each drinks the "
        "pips that they roll, unless the two dice match, when you drink the total yourself. A "
        "Three Man who rolls a 3 on a given die, or 1-2 on both, hands on the title. Given dice "
        f"do nothing else, and your turn goes on {keeps}.",
        f"Play stops when everyone has had {counted(setup['laps'], 'turn')}.",
    ]


GAME = Game(
    id="three-man",
    name="Three Man",
    aliases=("3-man",),
    family=DRINKING,
    summary="Nearly every throw makes someone drink, and every 3 is the Three Man's.",
    how_to_play=how_to_play,
    credit=f"From {REID}, where it is a human game.",
    rulings=(
        Ruling("Reid's game has no end. Here it stops after a set number of laps."),
        Ruling("A player keeps throwing until 2-4, 2-6 or 4-6 passes the dice."),
        Ruling(
            "A Three Man's own 3 moves the title, once, and nobody drinks for it.",
            ("own_three=drinks",),
        ),
        Ruling(
            "Reid's table sends 7 to the left and 11 to the right, and his summary says the "
            "reverse. Here the table is followed.",
            ("seven=right",),
        ),
        Ruling(
            "The slowest with thumb or nose is anyone at random, the thrower included.",
            ("forfeits=false",),
        ),
        Ruling(
            "After a double the thrower goes on, whatever the given dice show. Reid may mean "
            "that only matching dice keep the turn.",
            ("doubles=keep-if-doubled",),
        ),
        Ruling(
            "Given dice have no other effect, and do not count as throws. With loaded dice, a "
            "given die is that of the player who rolls it."
        ),
    ),
    settings=(
        players(5, fewest=3),
        laps(5),
        Choice("own_three", "free", "What a Three Man's own 3 costs them", ("free", "drinks")),
        Choice("doubles", "keep", "When a double keeps the turn", ("keep", "keep-if-doubled")),
        Choice("seven", "left", "Who drinks on 7; 11 goes the other way", ("left", "right")),
        Flag("forfeits", True, "The slowest with thumb or nose drinks"),
    ),
    strategies=(
        Strategy(
            "split",
            "Give one die each to two others, and the title to anyone, at random",
            phrase="splitting the dice",
        ),
        Strategy(
            "both",
            "Give both dice to one other, and the title to anyone, at random",
            phrase="giving both dice to one",
        ),
    ),
    decision=Decision(
        "how much you want this player to get the gift; the highest is chosen, at random among "
        "equals",
        {
            "gift": "What you are giving: 0 the title, 1 the first die, 2 the second",
            "seat": "That player's seat",
            "distance": "How many seats to your left that player sits",
            "theirs": "How many drinks that player has had",
            "mine": "How many you have had",
            "three_man": "1 if that player is the Three Man, or else 0",
            "has_die": "1 if you have just given that player the first die, or else 0",
        },
    ),
    metrics=(DRINKS, Metric("throws", "Throws in the game, given dice aside")),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
