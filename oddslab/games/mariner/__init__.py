"""Mariner."""

from dataclasses import replace

from oddslab.games.mariner.crib import policy
from oddslab.games.mariner.exact import solve
from oddslab.games.mariner.rules import check, play, prepare
from oddslab.games.mariner.vector import play_many
from oddslab.games.shared.credits import REID
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import antes, roll_off
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import LEFT, POT, BestPlay, Game, Ruling, Setup
from oddslab.model.metrics import Kind, Metric
from oddslab.model.pot import ANTE, NET, WIN, ante_or_pot
from oddslab.model.settings import Flag, Whole
from oddslab.model.strategies import Decision, Strategy


def how_to_play(setup: Setup) -> list[str]:
    rethrow = "one of its dice or both" if setup["split_crew"] else "both its dice together"
    pot = "and everyone antes again" if setup["reante"] else "for the same pot"
    return [
        f"{antes(setup)} {roll_off()}",
        "On your turn you have up to three throws of five six-sided dice, to set aside a 6 for the "
        "ship, then a 5 for the captain, then a 4 for the mate. One throw may give you several, "
        "but only in that order: without a captain, a 4 goes back in the cup.",
        "Once you have all three, the total of the other two dice is your crew. You may spend any "
        f"throws that you have left on the crew, throwing {rethrow}, and the last result stands.",
        "The highest crew takes the pot. If the highest is tied, or nobody has a crew, everyone "
        f"plays a new deal, begun one seat further left, {pot}.",
    ]


GAME = Game(
    id="mariner",
    name="Mariner",
    aliases=("ship-captain-and-crew", "ship-captain-crew"),
    family=POT,
    summary="Find a ship, a captain and a mate in three throws, then the biggest crew.",
    how_to_play=how_to_play,
    round_is="the contest for one pot",
    credit=f"From {REID}, where sailors pass the time with it. It is also known as Ship, Captain "
    "and Crew.",
    rulings=(
        Ruling("Seat 1 is whoever won the opening roll-off."),
        Ruling("A ship, captain or mate that can be set aside must be."),
        Ruling("A deal in which nobody has a crew is replayed, like a tie."),
        Ruling("The pot does not grow when a deal is replayed.", ("reante=true",)),
        Ruling("The two dice of the crew are thrown again together.", ("split_crew=true",)),
        Ruling("Best play is after the chance of winning, however large the pot has grown."),
    ),
    settings=(
        players(4),
        Flag("reante", False, "Everyone antes again for each new deal"),
        Flag("split_crew", False, "A player may keep one die of the crew"),
        ANTE,
    ),
    strategies=(
        Strategy(
            "stand-on",
            "Stand on 12, or on a crew of at least {} that beats all before it; the deal's last "
            "player needs only to beat them. If the crew may be split, keep the higher die when it "
            "is 4 or more",
            Whole("stand-on", 8, "The crew to stand on", 2, 12),
            phrase="standing on a crew of {}",
        ),
        OPTIMAL,
        BEST_REPLY,
    ),
    decision=Decision(
        "False to stand on the crew, True to throw both its dice again, or 2 to keep the higher "
        "where split_crew allows",
        {
            "crew": "Your crew",
            "high": "The higher of its two dice",
            "throws_left": "How many more throws you may take",
            "best": "The highest crew so far in this deal, or 0",
            "tied": "1 if several players have that crew, or else 0",
            "rivals": "How many play after you in this deal",
            "seat": "Your seat",
        },
    ),
    metrics=(
        # The rules count each seat's profit in antes, and only the winner has one.
        replace(WIN, counter="antes", value=lambda antes, setup: int(antes > 0)),
        replace(
            NET,
            counter="antes",
            value=lambda antes, setup: antes * setup["ante"],
            bounds=lambda setup, seat: None if setup["reante"] else ante_or_pot(setup, seat),
        ),
        Metric(
            "qualify",
            "The seat has a crew in the first deal",
            Kind.CHANCE,
            True,
            says="has a crew {} of the time",
        ),
        Metric("deals", "Deals until the pot is won"),
    ),
    sides=(6,),
    check=check,
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many),
    solve=solve,
    solves_loaded=True,
    best_play=BestPlay(
        policy=policy, simple_rules=lambda setup: [f"stand-on:{crew}" for crew in range(2, 13)]
    ),
    opens_next=LEFT,
)
