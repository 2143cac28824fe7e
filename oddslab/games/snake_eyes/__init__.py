"""Snake Eyes."""

from oddslab.games.shared.credits import HANDBOOK
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import antes
from oddslab.games.snake_eyes.exact import solve
from oddslab.games.snake_eyes.rules import play, prepare
from oddslab.games.snake_eyes.vector import play_many
from oddslab.model.game import POT, Game, Ruling, Setup
from oddslab.model.metrics import Kind, Metric
from oddslab.model.pot import ANTE, NET, WIN
from oddslab.model.settings import Flag


def how_to_play(setup: Setup) -> list[str]:
    special = (
        "The snakes are always deadly: a Midnight counts there as in a lap. Failing that, all who "
        "throw Snake Eyes are out, which settles the roll-off, unless that would leave nobody in "
        "the game, when they throw again."
        if setup["deadly"]
        else "Doubles are plain totals there too."
    )
    return [
        f"{antes(setup)} In each lap, all who are still in throw two six-sided dice, and only then "
        "is the lap judged.",
        "Double 6, Midnight, wins the pot outright. If several throw it, they alone throw again "
        "until one has the highest total; doubles are plain totals in this tiebreak.",
        "Otherwise anyone who threw double 1, Snake Eyes, is out, and so is the lowest total among "
        "the rest. If just one player avoids Snake Eyes, that player wins. If nobody does, the "
        "lap is thrown again.",
        "Players tied for lowest hold a roll-off with two dice: the lowest total is out, and those "
        f"tied for it throw again. {special}",
        "The last one in takes the pot.",
    ]


GAME = Game(
    id="snake-eyes",
    name="Snake Eyes",
    family=POT,
    summary="The lowest throw is out each lap; double 1 loses and double 6 wins.",
    how_to_play=how_to_play,
    credit=f"From {HANDBOOK}.",
    rulings=(
        Ruling("Everyone throws before the lap is judged."),
        Ruling(
            "If just one player avoids Snake Eyes, that player wins. If nobody does, the lap is "
            "thrown again."
        ),
        Ruling(
            "In a tiebreak between Midnights the highest total wins, and those tied for it throw "
            "again. No throw is special there."
        ),
        Ruling(
            "Players tied for lowest hold a roll-off: the lowest total is out, those tied for it "
            "throw again, and no throw is special. But where the snakes are always deadly, a "
            "Midnight counts there as in a lap; failing that, all who throw Snake Eyes are out, "
            "which settles it, unless that would leave nobody in the game, when they throw again.",
            ("deadly=true",),
        ),
    ),
    settings=(
        players(4),
        Flag("deadly", False, "Snake Eyes and Midnight count in roll-offs too"),
        ANTE,
    ),
    metrics=(
        WIN,
        NET,
        Metric("laps", "Laps, rethrown ones included; tiebreaks and roll-offs are not laps"),
        Metric("midnight", "The game is decided through a Midnight", Kind.CHANCE),
        Metric("rout", "Some lap puts two or more players out on Snake Eyes", Kind.CHANCE),
        Metric("throws", "Throws in the game, tiebreaks and roll-offs included"),
    ),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many),
    solve=solve,
    solves_loaded=True,
)
