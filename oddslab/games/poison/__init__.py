"""Poison, or Borcan Double."""

from dataclasses import replace

from oddslab.base.errors import InputError
from oddslab.games.poison.best_play import obstacle
from oddslab.games.poison.crib import policy, simple_rules
from oddslab.games.poison.exact import solve, solve_first_hand
from oddslab.games.poison.rules import play, play_first_hand, prepare
from oddslab.games.poison.vector import play_many, suits
from oddslab.games.shared.credits import HANDBOOK
from oddslab.games.shared.seats import players
from oddslab.games.shared.vector import vector_path
from oddslab.games.shared.words import each_has
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import POT, BestPlay, Game, Ruling, Setup
from oddslab.model.metrics import Bounds, Kind, Metric
from oddslab.model.pot import WIN, Winnings
from oddslab.model.settings import Choice, Flag, Whole
from oddslab.model.strategies import Decision, Strategy

MAX_COINS = 10**12
MAX_HANDS = 100_000

HAND_WIN = Metric(
    "hand_win",
    "The seat takes the pot of the first hand",
    Kind.CHANCE,
    True,
    says="takes the first hand {} of the time",
)


def check(setup: Setup) -> None:
    """As in gambler's ruin, a game lasts about the sum of the products of the purses, in stakes."""
    purses, stake = setup["purse"], setup["stake"]
    pairs = (sum(purses) ** 2 - sum(purse**2 for purse in purses)) // 2
    if pairs > MAX_HANDS * stake**2:
        raise InputError(
            f"With stake={stake}, purses so deep would take over {MAX_HANDS:,} hands to empty. "
            "Raise the stake or lower the purse."
        )


def worst_to_stand_on(level: int) -> str:
    return f"a Wit of {level}" if level > 11 else "any Dagger"


def deepest_purse(setup: Setup) -> int:
    return int(max(setup["purse"]))


def ruin_or_every_coin(setup: Setup, seat: int) -> Bounds:
    return -setup["purse"][seat], sum(setup["purse"]) - setup["purse"][seat]


def first_hand() -> Game:
    return replace(
        GAME, rules=play_first_hand, metrics=(HAND_WIN,), fast=None, solve=solve_first_hand
    )


def how_to_play(setup: Setup) -> list[str]:
    poison, wit = {
        "ordered": (
            "Throw the dice one after the other, or use two colours. A 2 and then a 1",
            "in the order thrown, so that 1 then 2 is only the Wit 12",
        ),
        "high-first": ("A 2 and a 1", "with the higher die first"),
        "low-first": ("A 2 and a 1", "with the lower die first"),
    }[setup["reading"]]
    throws = (
        f"The leader throws two dice, up to {setup['attempts']} times. Play goes to the left, "
        "nobody may throw more often than the leader did, and a player's last throw stands."
        if setup["attempts"] > 1
        else "From the leader round to the left, each player throws two dice once."
    )
    doubles = "doubles it there too" if setup["playoff_doubles"] else "does not double it there"
    return [
        f"The coins in each player's purse come to {each_has(setup['purse'], ',')}. Before each "
        "hand, all throw one six-sided die, and again to settle ties: the lowest is the target, "
        f"and the highest leads. The target alone puts {setup['stake']:,} in the pot, or all they "
        "have if that is less, and plays the hand like the rest.",
        throws,
        f"{poison} is Poison, the best roll. Next come the doubles, or Daggers, from 1-1 down to "
        f"6-6. Anything else is a Wit, a number of two digits read {wit}. The lower the Wit, the "
        "better.",
        "Each Poison, the target's own too, makes the target double the pot, as far as their "
        "purse goes. The best roll takes the pot. Players tied for best play a fresh hand for it "
        f"among themselves, with a leader chosen by lot; Poison {doubles}.",
        "A player with no coins after a hand is out. Hands follow one another until one player "
        "has every coin.",
    ]


def table_in_words(setup: Setup) -> list[str]:
    least, most = min(setup["purse"]), max(setup["purse"])
    purses = f"{least:,}" + f" to {most:,}" * (least < most)
    return [f"{setup.seats} players", f"purses of {purses}", f"stakes of {setup['stake']:,}"]


GAME = Game(
    id="poison",
    name="Poison",
    aliases=("Borcan Double",),
    family=POT,
    summary="One player's coins are at stake each hand, and every 2-1 doubles them.",
    how_to_play=how_to_play,
    credit=f"From {HANDBOOK}, which also calls it Borcan Double.",
    rulings=(
        Ruling(
            "Only a player with no coins is out. A target who is short puts in all they have, "
            "and still plays the hand."
        ),
        Ruling(
            "In the roll-off, those tied for lowest throw again among themselves, and then so do "
            "those tied for highest. If everyone ties, everyone throws again."
        ),
        Ruling(
            "The leader has three attempts. The Handbook also speaks of three re-rolls, which "
            "would make four.",
            ("attempts=4",),
        ),
        Ruling(
            "The Handbook reads 4-5 as 45 and 6-1 as 61, so order counts, and 1-2 is only the "
            "Wit 12. If the higher or the lower die is always read first, both are Poison.",
            ("reading=high-first", "reading=low-first"),
        ),
        Ruling("Poison always stands, and the target's own Poison doubles the pot too."),
        Ruling(
            "Players tied for best play a fresh hand for the same pot, with a leader chosen at "
            "random. Poison does not double the pot there.",
            ("playoff_doubles=true",),
        ),
        Ruling(
            "Best play is for the hand: it makes the most of the chance of taking this pot, "
            "whatever the purses."
        ),
    ),
    settings=(
        players(4),
        Whole("purse", 1000, "Coins that a player starts with", 1, MAX_COINS, per_seat=True),
        Whole("stake", 200, "Coins that the target puts in the pot", 1, MAX_COINS),
        Whole("attempts", 3, "The most throws that the leader may make", 1, 10),
        Choice(
            "reading",
            "ordered",
            "Which die is a Wit's first digit",
            ("ordered", "high-first", "low-first"),
        ),
        Flag("playoff_doubles", False, "Poison doubles the pot in a play-off too"),
    ),
    strategies=(
        Strategy(
            "stand-on",
            "Stand when ahead with {} or better. The last player of a hand stands whenever ahead",
            Whole("stand-on", 26, "The highest Wit to stand on", 0, 66),
            phrase="standing on {} or better",
            say_level=worst_to_stand_on,
        ),
        OPTIMAL,
        BEST_REPLY,
    ),
    decision=Decision(
        "True to throw again",
        {
            "roll": "Your roll: 1 to 6 for a Dagger, and otherwise the Wit. Lower is better",
            "best": "The best standing roll, likewise; 0 for Poison, and 66 if you lead",
            "tied": "How many players hold that roll",
            "attempts_left": "How many more throws you may make",
            "waiting": "How many players come after you in this hand",
            "pot": "The coins in the pot",
            "target": "1 if you are the target, and otherwise 0",
        },
    ),
    metrics=(
        WIN,
        Winnings(
            "net",
            "The seat's profit",
            Kind.MONEY,
            True,
            unit="coins",
            buy_in=deepest_purse,
            bounds=ruin_or_every_coin,
        ),
        HAND_WIN,
        Metric("hands", "Hands in the game, play-offs not counted"),
        Metric("lead_win", "The leader of the first hand takes its pot", Kind.CHANCE),
    ),
    sides=(6,),
    check=check,
    prepare=prepare,
    rules=play,
    trusted=True,
    table_in_words=table_in_words,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
    best_play=BestPlay(
        policy=policy,
        simple_rules=simple_rules,
        obstacle=obstacle,
        metric=HAND_WIN.name,
        opening=first_hand,
    ),
)
