"""Boxing."""

from oddslab.base.words import counted
from oddslab.games.boxing.exact import solve_bets
from oddslab.games.boxing.markets import LINES, bets
from oddslab.games.boxing.rolls import Notation
from oddslab.games.boxing.rules import play, prepare
from oddslab.games.boxing.vector import play_many, suits
from oddslab.games.shared.credits import HANDBOOK
from oddslab.games.shared.vector import vector_path
from oddslab.model.game import BETTING, Game, Ruling, SampleChange, Setup
from oddslab.model.settings import Choice, Setting, Whole

MAX_HIT_POINTS = 10_000
MAX_EXCHANGES = 200


def fighter(letter: str, attack: int, armor: int) -> tuple[Setting, ...]:
    whose = f"Fighter {letter.upper()}'s"
    return (
        Whole(f"{letter}_hp", 60, f"{whose} hit points", 1, MAX_HIT_POINTS),
        Whole(f"{letter}_attack", attack, f"{whose} bonus to hit", -100, 100),
        Whole(f"{letter}_armor", armor, f"{whose} armor class", 0, 100),
        Notation(f"{letter}_damage", "1d3+2", f"What {whose} blows deal"),
    )


def sides(setup: Setup) -> list[int]:
    rolls = (setup[name] for name in ("a_damage", "b_damage", "remedy"))
    return [20, *(term.sides for roll in rolls for term in roll.terms)]


def how_to_play(setup: Setup) -> list[str]:
    def statistics(own: str) -> str:
        return (
            f"Fighter {own.upper()} has {counted(setup[f'{own}_hp'], 'hit point')}, "
            f"{setup[f'{own}_attack']:+} to attack and armor {setup[f'{own}_armor']}, and deals "
            f"{setup[f'{own}_damage']} damage."
        )

    coaching = (
        " Between periods, a fighter at or below half of full hit points gets one remedy from the "
        f"coach. It heals {setup['remedy']}, up to full at most, and each "
        f"coach has {setup['remedies']} for the bout."
    )
    return [
        "Two fighters meet in nothing but hand-wrappings and a belt, and magic is banned. "
        f"{statistics('a')} {statistics('b')}",
        f"Bets are placed before the bell. The bout has {setup['periods']} periods of a minute, "
        f"and a period is {counted(setup['exchanges'], 'exchange')}. In each, a coin says who "
        "swings first, and the other swings back if still standing.",
        "A swing is a d20 plus the attack bonus, and hits if that reaches the opponent's armor. A "
        "natural 1 misses. A natural 20 hits, and rolls the damage dice twice, with the flat "
        "bonus once. Every hit deals at least 1. A fighter with no hit points left is knocked "
        "out, and loses.",
        "A period goes to whoever dealt more damage in it, or to nobody if that is equal."
        + coaching * bool(setup["remedies"]),
        "With no knockout, whoever took more periods wins by decision, and equal counts are a "
        "draw. Bet on the result (A, B or Draw), on how it comes (Knockout or Decision), or on "
        "whether the last period begins (Over or Under).",
    ]


def sample_change(setup: Setup) -> SampleChange:
    return SampleChange(
        "Boxing's figures are for one sample bout. The Handbook gives no fighters and no way to "
        "fight, so they hold only for the fighters of this report, under our own rules.",
        "One more point of attack for A",
        {"a_attack": setup["a_attack"] + 1},
        bet="a",
    )


GAME = Game(
    id="boxing",
    name="Boxing",
    family=BETTING,
    summary="Bet on who wins a bout, how it ends, and how long it lasts.",
    how_to_play=how_to_play,
    round_is="one bout",
    sample="sample bout",
    credit=f"From {HANDBOOK}: its guide to betting, and the regulations of Port-a-Lucine.",
    rulings=(
        Ruling(
            "The Handbook gives the bets and the regulations, but no way to fight. The d20 "
            "exchanges, the judging and the fighters' statistics are ours."
        ),
        Ruling("A natural 20 adds the flat bonus once, and every hit deals at least 1."),
        Ruling(
            "Between periods, a fighter at or below half of full hit points gets one remedy if "
            "any is left. It never harms, and heals up to full at most."
        ),
        Ruling("A draw counts as a decision."),
        Ruling("After a draw, stakes on either fighter are returned.", ("on_draw=lose",)),
        Ruling("Fighter A and that corner's coach throw seat 1's dice, and B's throw seat 2's."),
    ),
    settings=(
        *fighter("a", attack=4, armor=14),
        *fighter("b", attack=5, armor=15),
        Whole("periods", 3, "Timed rounds in the bout", 3, 5),
        Whole("exchanges", 10, "Exchanges of blows in a period", 1, MAX_EXCHANGES),
        Whole("remedies", 2, "Remedies for each fighter", 0, 100),
        Notation("remedy", "1d8+1", "What a remedy heals"),
        *LINES,
        Choice("on_draw", "push", "What a draw does to bets on a fighter", ("push", "lose")),
    ),
    seats=2,
    sides=sides,
    prepare=prepare,
    rules=play,
    trusted=True,
    sample_change=sample_change,
    table_in_words=lambda setup: ["2 fighters", f"{setup['periods']} periods"],
    fast=vector_path(play_many, suits),
    bets=bets,
    solve_bets=solve_bets,
    solves_loaded=True,
)
