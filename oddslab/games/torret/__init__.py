"""Torret."""

from oddslab.games.shared.credits import HANDBOOK
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import antes, roll_off
from oddslab.games.torret.exact import solve
from oddslab.games.torret.rules import play, prepare
from oddslab.games.torret.vector import play_many, suits
from oddslab.model.game import POT, Game, Ruling, Setup
from oddslab.model.metrics import Kind, Metric
from oddslab.model.pot import ANTE, NET, WIN
from oddslab.model.settings import Flag, Whole
from oddslab.model.strategies import Decision, Strategy


def how_to_play(setup: Setup) -> list[str]:
    inquisition = (
        "A double 5 calls the Inquisition: choose another player who has a Layman, if there is "
        "one, to give one up to the pot."
    )
    return [
        f"{antes(setup)} Markers are called Laymen, and each player sets out {setup['laymen']:,}. "
        f"{roll_off()}",
        "On your turn, throw two six-sided dice. Each 1 sends one of your Laymen to the pot, and "
        "then each 6 passes one to your left, for as long as you have any. The last Layman in "
        "play never goes to the pot. With none you skip your turn, but you are still in, since "
        "your neighbour may pass you one.",
        *[inquisition] * setup["inquisition"],
        "Once a throw leaves a single Layman in play, its holder at once makes the Rolls of "
        "Unparalleled Luck: three throws of both dice with no 6 showing win the pot. The first 6 "
        "passes the Layman to the left, where the Rolls begin afresh.",
    ]


GAME = Game(
    id="torret",
    name="Torret",
    family=POT,
    summary="Lose markers on 1s, pass them on 6s, and be left holding the last.",
    how_to_play=how_to_play,
    credit=f"From {HANDBOOK}, which says that the name comes from the Ezrite faith.",
    rulings=(
        Ruling("The last Layman in play never goes to the pot."),
        Ruling(
            "A throw is resolved in full: holding the last two Laymen, 1-6 pots one and passes "
            "the other."
        ),
        Ruling("The Inquisition does nothing if no other player has a Layman."),
    ),
    settings=(
        players(4, fewest=4, most=10),
        Whole("laymen", 2, "Markers for each player", 1, 1000),
        Flag("inquisition", False, "A double 5 costs another player a marker"),
        ANTE,
    ),
    strategies=(
        Strategy(
            "richest",
            "Send the Inquisition to whoever else has most Laymen; among equals, the nearest "
            "on the left",
            phrase="picking on the richest",
        ),
        Strategy(
            "random",
            "Send the Inquisition to anyone else who has a Layman, at random",
            phrase="picking at random",
        ),
    ),
    choices_arise=lambda setup: setup["inquisition"],
    decision=Decision(
        "how much you want this player as the Inquisition's victim; the highest is chosen, "
        "the nearest among equals",
        {
            "theirs": "How many Laymen that player has",
            "mine": "How many you have",
            "distance": "How many seats to your left that player sits",
        },
    ),
    metrics=(
        WIN,
        NET,
        Metric("first_rolls", "The first to make the last Rolls wins with them", Kind.CHANCE),
        Metric("throws", "Throws in the game, the last Rolls included"),
    ),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
