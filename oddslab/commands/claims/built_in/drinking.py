"""Claims about the drinking games."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import add

from oddslab.commands.claims.built_in.sources import REID
from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.claim import Claim
from oddslab.commands.claims.finding import Finding, Phrase, Quantity, Verdict, case_by_case, if_all
from oddslab.commands.claims.statements import ABOVE_ZERO, ZERO, read_statement
from oddslab.commands.drinks.bout import MEASURES
from oddslab.exact.distribution import Distribution, certain, die
from oddslab.games.thief.rules import SCUMBAG, THIEF, score
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE

_LOW_SCORE = 42
_HOLDS = {"with both dice": None, "holding a 1": 1, "holding a 2": 2}


def _scores(held: int | None) -> Distribution[int]:
    """What one throw in Thief comes to, by the game's own scoring."""
    if held:
        return die(6).map(lambda face: score(held, face))
    return die(6).repeated(2).map(lambda faces: score(*faces))


def _likelier_when_holding(checker: Checker, chances: list[Fraction], what: str) -> Finding:
    checker.note_exact()
    fresh, *holding = chances
    parts = [
        Phrase("{} {}", Quantity(c, True), how) for c, how in zip(chances, _HOLDS, strict=True)
    ]
    found = Phrase("The chance of {} is {}.", what, parts)
    return Finding(case_by_case(chance > fresh for chance in holding), found)


def _hold_for_a_thief(checker: Checker) -> Finding:
    chances = [_scores(held).get(THIEF, Fraction(0)) for held in _HOLDS.values()]
    return _likelier_when_holding(checker, chances, "a Thief on the next throw")


def _hold_and_a_scumbag(checker: Checker) -> Finding:
    chances = [_scores(held).get(SCUMBAG, Fraction(0)) for held in _HOLDS.values()]
    return _likelier_when_holding(checker, chances, "a Scumbag on the next throw")


def _hold_and_a_low_score(checker: Checker) -> Finding:
    rethrown = _scores(None).given(lambda result: result != SCUMBAG)
    chances = [
        _scores(held)
        .then(lambda first: rethrown if first == SCUMBAG else certain(first))
        .chance(lambda result: result != THIEF and result <= _LOW_SCORE)
        for held in _HOLDS.values()
    ]
    return _likelier_when_holding(checker, chances, f"scoring {_LOW_SCORE} or less")


def _fifteen_totals(checker: Checker) -> Finding:
    setup = checker.setup("rotation")
    laps = len(checker.replay(setup).dice) // (2 * setup.seats)
    checker.note_exact()
    totals = die(8).sum_of(2)
    found = Phrase(
        "2d8 can total {} to {}, which is {} totals, and a game has {} laps.",
        min(totals),
        max(totals),
        len(totals),
        laps,
    )
    return Finding(if_all([len(totals) == 15, laps == 15]), found)


def _one_five(checker: Checker) -> Finding:
    setups = [
        checker.setup("drinking-dice", f"one_five={way} spill=0") for way in ("drink", "stop")
    ]
    drank = [checker.replay(setup, [1, 5, 1, 2]).values["gulps", TABLE] > 0 for setup in setups]
    gulps = [checker.figures(setup, "gulps")[TABLE] for setup in setups]
    found = Phrase(
        "It cannot be both. A turn averages {} gulps if 1-5 is a drink, and {} if it is dry.",
        *gulps,
    )
    return Finding(case_by_case(drank), found)


def _three_man_sides(checker: Checker) -> Finding:
    left_drank, means = [], []
    for side in ("left", "right"):
        one_lap = checker.setup("three-man", f"seven={side} players=4 laps=1")
        seven_then_passes = [2, 5, *[2, 4] * 4]
        left_drank.append(checker.replay(one_lap, seven_then_passes).values["drinks", "2"] > 0)
        means.append(checker.figures(checker.setup("three-man", f"seven={side}"), "drinks"))
    shifts = [means[1][seat] - means[0][seat] for seat in means[0]]
    effect = {
        Verdict.CONFIRMED: Phrase("but the choice moves no seat's mean drinks"),
        Verdict.UNDECIDED: Phrase("but these rounds show no seat's mean drinks moving"),
        Verdict.REFUTED: Phrase(
            "and swapping them moves a seat's mean drinks by as much as {}",
            max(shifts, key=lambda shift: abs(float(shift.value))),
        ),
    }[if_all(map(ZERO.holds, shifts))]
    return Finding(case_by_case(left_drank), Phrase("The two cannot both hold, {}.", effect))


def _drunk_for_each_throw(checker: Checker, setup: Setup) -> dict[str, Quantity]:
    """What the whole table drinks, in each measure."""
    if "laps" in setup.values:
        throws = Quantity(Fraction(setup.seats * setup["laps"]))
    else:
        throws = checker.figures(setup, "throws")[TABLE]
    totals = {
        metric.drink: reduce(add, checker.figures(setup, metric.name).values())
        for metric in setup.game.metrics
        if metric.drink
    }
    return {measure: replace(t / throws, percentage=False) for measure, t in totals.items()}


def _buzz_factor(checker: Checker) -> Finding:
    strengths, parts = [], []
    for game in ("threshold", "drinking-dice", "twenty-one-aces"):
        setup = checker.setup(game)
        amounts = _drunk_for_each_throw(checker, setup)
        sizes = [amount / Quantity(1 / MEASURES[name]) for name, amount in amounts.items()]
        strengths.append(reduce(add, sizes))
        each = [Phrase("{} {}s", amount, name) for name, amount in amounts.items()]
        parts.append(Phrase("{} in {}", each, setup.game.title))
    falling = [ABOVE_ZERO.holds(more - less) for more, less in pairwise(strengths)]
    return Finding(if_all(falling), Phrase("One throw costs {}; {}; and {}.", *parts))


def _last_ace(checker: Checker) -> Finding:
    chance = checker.figures(checker.setup("twenty-one-aces"), "last_die")[TABLE]
    found = Phrase(
        "It is in {} of games. In the rest, a throw of several dice brings all the aces needed.",
        chance,
    )
    sometimes, always = ABOVE_ZERO.holds(chance), read_statement("at least 1").holds(chance)
    return Finding(case_by_case([sometimes, always]), found, chance)


CLAIMS = (
    Claim(
        "thief-hold-thief",
        "thief",
        REID,
        "Holding a 1 or a 2 makes a Thief likelier.",
        "likelier",
        _hold_for_a_thief,
    ),
    Claim(
        "thief-hold-scumbag",
        "thief",
        REID,
        "Holding a 1 or a 2 makes a Scumbag likelier.",
        "likelier",
        _hold_and_a_scumbag,
    ),
    Claim(
        "thief-hold-low",
        "thief",
        REID,
        "Holding a 1 or a 2 makes a low score likelier.",
        "likelier",
        _hold_and_a_low_score,
    ),
    Claim(
        "rotation-fifteen",
        "rotation",
        REID,
        "Two eight-sided dice have fifteen totals, and each gets a lap.",
        "15",
        _fifteen_totals,
    ),
    Claim(
        "dice-one-five",
        "drinking-dice",
        REID,
        "A throw of 1-5 costs a drink, and is also among the throws that end the turn dry.",
        "both",
        _one_five,
    ),
    Claim(
        "three-man-sides",
        "three-man",
        REID,
        "On a 7 the left drinks and on an 11 the right; his summary then says the reverse.",
        "both",
        _three_man_sides,
    ),
    Claim(
        "buzz-factor",
        "threshold",
        REID,
        "The buzz is very high in Threshold, high in Dice and mid-high in Twenty-One Aces.",
        "that order, by the drink that a throw costs",
        _buzz_factor,
    ),
    Claim(
        "aces-last-die",
        "twenty-one-aces",
        REID,
        "The 21st ace is thrown with a single die.",
        "always",
        _last_ace,
    ),
)
