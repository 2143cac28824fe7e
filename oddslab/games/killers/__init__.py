"""Killers: darts, played with dice."""

from oddslab.base.words import counted
from oddslab.games.killers.exact import solve
from oddslab.games.killers.rules import dice_in_use, play, prepare
from oddslab.games.killers.vector import play_many, suits
from oddslab.games.shared.credits import HANDBOOK
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import antes, each_has, roll_off
from oddslab.model.game import POT, Game, Ruling, Setup
from oddslab.model.metrics import Kind, Metric
from oddslab.model.pot import ANTE, NET, WIN
from oddslab.model.settings import Whole
from oddslab.model.strategies import Decision, Strategy

_AIMING = (
    "Throw for a number with the d20 alone, and on a bullseye take the highest free one. After "
    "that, stand on a d20 that is of use, or else roll the second die most likely to reach a "
    "result that is (the smallest among equals)"
)


def how_to_play(setup: Setup) -> list[str]:
    return [
        f"{antes(setup)} Each has {counted(setup['lives'], 'life', 'lives')}, and the Dexterity "
        f"modifiers are {each_has(setup['dex'], '+')}. {roll_off('a d20', 'lowest')}",
        "A dart is a twenty-sided die. Having seen it, you may roll a second die (a d2, d4, d6 or "
        "d8, with no more sides than twice your Dexterity modifier), and having seen that, add or "
        "subtract it. A result of 1 is the bullseye, and one under 1 or over 20 bounces off.",
        "First each player throws for a number of their own, and again if it is taken. A bullseye "
        "lets you choose any free number from 2 to 20.",
        f"Then take turns of {counted(setup['darts'], 'dart')}. Hit your own "
        "number or the bullseye, and you are a Killer for good. From the next dart on, hitting "
        "the number of a player who is still in attacks them: they get one dart to hit that "
        "number themselves, or lose a life. That dart does nothing else, and the bullseye is no "
        "defence.",
        "The last one alive takes the pot, and the first one out starts the next game.",
    ]


GAME = Game(
    id="killers",
    name="Killers",
    aliases=("Darts", "Darts: Killers"),
    family=POT,
    summary="Darts on a d20: hit your own number to become a Killer, then hit theirs.",
    how_to_play=how_to_play,
    credit=f"From {HANDBOOK}, with the dice that it gives for throwing darts.",
    rulings=(
        Ruling("A turn is one dart. Pubs play three.", ("darts=3",)),
        Ruling("A Killer stays one, and can attack from the next dart on. Other hits do nothing."),
        Ruling("The bullseye is no defence."),
        Ruling("Darts thrown for a number or in defence make no Killer and attack nobody."),
    ),
    settings=(
        players(4, fewest=3, most=19),
        Whole("lives", 3, "Lives for each player", 1, 1000),
        Whole("dex", 2, "Dexterity modifier, or Wisdom with Zen Archery", -5, 20, per_seat=True),
        Whole("darts", 1, "Darts in a turn", 1, 20),
        ANTE,
    ),
    strategies=tuple(
        Strategy(name, f"{_AIMING}. With two players in reach, attack {whom}", phrase=phrase)
        for name, whom, phrase in (
            ("aim", "the one with fewer lives, and then the lower number", "attacking the weakest"),
            ("strongest", "the one with more lives", "attacking the strongest"),
            ("killers-first", "a Killer before any other", "attacking Killers first"),
            ("random", "either, at random", "attacking at random"),
        )
    ),
    decision=Decision(
        "how much you want to attack this player; of two in reach the higher is chosen, and "
        "among equals the lower number",
        {
            "theirs": "How many lives that player has",
            "mine": "How many you have",
            "killer": "1 if that player is a Killer, and otherwise 0",
            "dex": "That player's Dexterity modifier",
            "number": "That player's number",
            "distance": "How many seats to your left that player sits",
        },
    ),
    metrics=(
        WIN,
        NET,
        Metric(
            "first_out",
            "The seat is the first to be knocked out",
            Kind.CHANCE,
            True,
            says="is first out {} of the time",
        ),
        Metric("darts", "Darts thrown once the numbers are settled, defences included"),
    ),
    sides=dice_in_use,
    opens_next="first_out",
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
