"""Liar."""

from oddslab.base.words import counted
from oddslab.games.liar.exact import solve
from oddslab.games.liar.hands import KINDS
from oddslab.games.liar.rules import play, prepare
from oddslab.games.liar.vector import play_many, suits
from oddslab.games.shared.credits import REID
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.model.game import LEFT, POT, Game, Ruling, Setup
from oddslab.model.metrics import Bounds, Kind, Metric
from oddslab.model.pot import WIN, Winnings
from oddslab.model.settings import Amount, Choice, Flag, Whole
from oddslab.model.strategies import Decision, Strategy


def units_each(setup: Setup) -> int:
    return int(setup["units"])


def ruin_or_every_unit(setup: Setup, seat: int) -> Bounds:
    return -setup["units"], setup["units"] * (setup.seats - 1)


_KEEPING = (
    "If you accept, keep the faces that show twice or more (of a full house, only the three) and "
    "rethrow the rest. Claim the true hand if it is high enough, and otherwise the lowest that is"
)


def _kind_in_words(kind: str) -> str:
    if kind in ("three", "four", "five"):
        return f"{kind} of a kind"
    return "a " * (kind in ("pair", "straight", "full-house")) + kind.replace("-", " ")


def _percent(chance: float) -> str:
    return f"{100 * float(chance):g}%"


def how_to_play(setup: Setup) -> list[str]:
    straight = "straight (ace to ten, or king to nine), " * setup["straights"]
    winnings = (
        "is set aside: it is yours to keep, but cannot be played"
        if setup["winnings"] == "aside"
        else "can be played like any other"
    )
    opener = (
        "The doubter opens the next duel, or if out, the next player on their left."
        if setup["opener"] == "doubter"
        else "The next duel is opened by the next player to the left of the last opener."
    )
    return [
        f"Everyone sets out {counted(setup['units'], 'betting unit')}. Five six-sided dice make a "
        "poker hand: 1 is the ace, and 6 down to 2 are king, queen, jack, ten and nine. All throw "
        "a hand, and the best opens the first duel.",
        f"From low to high, hands rank: no pair, pair, two pair, three of a kind, {straight}full "
        "house, four of a kind, five of a kind. Within a kind the faces decide, larger groups and "
        "higher faces first.",
        "The opener throws under the cup, looks, and claims a hand of five dice, true or not. The "
        "next player on the left may doubt it; or accept it, take the cup, rethrow any of the dice "
        "in secret and claim something higher. The cup goes back and forth between these two "
        "until one doubts. Five aces must be doubted.",
        "Then the cup is lifted. If the dice are at least as good as the claim, the doubter pays a "
        "unit to the pot. If not, the liar pays one to the pot, and another, if they have it, to "
        f"the doubter. A unit won from a liar {winnings}.",
        f"A player with no units to play is out. {opener} The last one in takes the pot, and the "
        "next game is opened one seat further left.",
    ]


GAME = Game(
    id="liar",
    name="Liar",
    family=POT,
    summary="Poker dice under a cup: claim a better hand, or call the last claim a lie.",
    how_to_play=how_to_play,
    credit=f"From {REID}, who credits it to humans.",
    rulings=(
        Ruling(
            "Hands rank no pair, pair, two pair, three of a kind, straight, full house, four of a "
            "kind, five of a kind. Within a kind the faces decide, larger groups and higher faces "
            "first, so all 252 hands are in order. Five aces must be doubted."
        ),
        Ruling("Ace to ten and king to nine are straights.", ("straights=false",)),
        Ruling(
            "A lie costs the same at any point of a duel. A liar with one unit pays only the pot."
        ),
        Ruling(
            "Units won from a liar are kept, even by a player who goes out, but cannot be played, "
            "since Reid counts only the original three.",
            ("winnings=lives",),
        ),
        Ruling(
            "Seat 1 opens the first duel, and the doubter the next; if the doubter is out, the "
            "next player on their left does.",
            ("opener=left",),
        ),
    ),
    settings=(
        players(4),
        Whole("units", 3, "Betting units for each player", 1, 1000),
        Flag("straights", True, "Five faces in a row are a straight"),
        Choice("winnings", "aside", "What becomes of a unit won from a liar", ("aside", "lives")),
        Choice(
            "opener",
            "doubter",
            "Who opens the next duel: the doubter, or the player left of the last opener",
            ("doubter", "left"),
        ),
    ),
    strategies=(
        Strategy(
            "doubt-at",
            f"Doubt any claim of {{}} or better. {_KEEPING}",
            Choice("doubt-at", "full-house", "The lowest kind of claim to doubt", KINDS),
            phrase="doubting {} or better",
            say_level=_kind_in_words,
        ),
        Strategy(
            "bluff",
            f"Doubt any claim of a full house or better. {_KEEPING}; but {{}} of the time, raise "
            "that claim to the lowest hand of the next kind up",
            Amount("bluff", 0.25, "The chance of bluffing", 0, 1),
            phrase="bluffing {} of the time",
            say_level=_percent,
        ),
        Strategy(
            "odds",
            "Doubt a claim if, were it true, a rethrow of fair dice would have less than a {} "
            "chance to beat it. That chance is none for five of a kind; under 8% for a straight; "
            "1 in 6 for four of a kind, and 1 in 6 more for each face that would be a higher odd "
            f"die; and over 30% for anything else. {_KEEPING}",
            Amount("odds", 0.5, "The least chance of beating a claim that is accepted", 0, 1),
            phrase="doubting when under {} to beat the claim",
            say_level=_percent,
        ),
    ),
    decision=Decision(
        "True to doubt the claim; you keep dice and make claims as doubt-at does",
        {
            "kind": "The claim's kind, from 0 for no pair to 7 for five of a kind",
            "claim": "Its place among all hands, from 1 to 252",
            "previous": "The place of your own claim before it, or 0 if there was none",
            "odds": "The chance that a rethrow beats it if it is true, in whole percent",
            "mine": "How many units you have in play",
            "theirs": "How many the other player has",
        },
    ),
    metrics=(
        WIN,
        Winnings(
            "net",
            "The seat's profit",
            Kind.MONEY,
            True,
            unit="units",
            buy_in=units_each,
            bounds=ruin_or_every_unit,
        ),
        Metric("duels", "Duels in the game"),
    ),
    sides=(6,),
    opens_next=LEFT,
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
