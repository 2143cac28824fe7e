"""Claims about the drinking games."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import add

from oddslab.commands.claims.built_in.sources import REID
from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.claim import Claim
from oddslab.commands.claims.finding import (
    Finding,
    Phrase,
    Quantity,
    Verdict,
    case_by_case,
    either,
    if_all,
)
from oddslab.commands.claims.statements import ABOVE_ZERO, ZERO, read_statement
from oddslab.commands.drinks.bout import MEASURES
from oddslab.exact.distribution import Distribution, certain, die
from oddslab.games.thief.rules import SCUMBAG, THIEF, score
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE

_LOW_SCORES = (32, 41, 42, 43)
"""Reid does not say what is low. These are all the scores under 50."""
_GULPS = (Fraction(0), MEASURES["gulp"], Fraction(1))
"""Nor does he say how much a gulp is, so it is tried as anything from nothing to a whole drink."""
_HOLDS = {"with both dice": None, "holding a 1": 1, "holding a 2": 2}


def _scores(held: int | None) -> Distribution[int]:
    """What one throw in Thief comes to, by the game's own scoring."""
    if held:
        return die(6).map(lambda face: score(held, face))
    return die(6).repeated(2).map(lambda faces: score(*faces))


def _by_hold(chances: list[Fraction]) -> list[Phrase]:
    return [Phrase("{} {}", Quantity(c, True), how) for c, how in zip(chances, _HOLDS, strict=True)]


def _likelier_when_holding(checker: Checker, result: int, name: str) -> Finding:
    checker.note_exact()
    fresh, *holding = chances = [_scores(held).get(result, Fraction(0)) for held in _HOLDS.values()]
    found = Phrase("The chance of {} on the next throw is {}.", name, _by_hold(chances))
    verdict = case_by_case(chance > fresh for chance in holding)
    opening = either(verdict, "Either die helps", "Neither die helps", "It depends on the die held")
    both, *held = _by_hold(chances)
    return Finding(verdict, found, Phrase("{}: the chance is {}, against {}.", opening, held, both))


def _hold_for_a_thief(checker: Checker) -> Finding:
    return _likelier_when_holding(checker, THIEF, "a Thief")


def _hold_and_a_scumbag(checker: Checker) -> Finding:
    return _likelier_when_holding(checker, SCUMBAG, "a Scumbag")


def _low_score_chances(low: int) -> list[Fraction]:
    rethrown = _scores(None).given(lambda result: result != SCUMBAG)
    return [
        _scores(held)
        .then(lambda first: rethrown if first == SCUMBAG else certain(first))
        .chance(lambda result: result != THIEF and result <= low)
        for held in _HOLDS.values()
    ]


def _hold_and_a_low_score(checker: Checker) -> Finding:
    checker.note_exact()
    chances = {low: _low_score_chances(low) for low in _LOW_SCORES}
    parts = [Phrase("For {} or less, it is {}.", n, _by_hold(own)) for n, own in chances.items()]
    found = Phrase("This is the chance of a low score." + " {}" * len(parts), *parts)
    cases = []
    for low, (fresh, *holding) in chances.items():
        for die_held, chance in enumerate(holding, 1):
            figures = Quantity(fresh, True), Quantity(chance, True)
            words = Phrase(
                "a {} takes the chance of {} or less from {} to {}", die_held, low, *figures
            )
            cases.append((chance - fresh, words))
    verdict = case_by_case(rise > 0 for rise, _ in cases)
    most, least = (pick(cases, key=lambda case: case[0])[1] for pick in (max, min))
    opening = either(
        verdict, "It always does", "It never does", "It depends on the die, and on what is low"
    )
    return Finding(verdict, found, Phrase("{}. Holding {}; holding {}.", opening, most, least))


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
    reason = Phrase(
        "From {} to {} there are {} totals, against Reid's 15.",
        min(totals),
        max(totals),
        len(totals),
    )
    return Finding(if_all([len(totals) == 15, laps == 15]), found, reason)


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
    reason = Phrase(
        "Reid contradicts himself, so your table must choose. Counting 1-5 as a drink takes a turn "
        "from {1} gulps to {0}.",
        *gulps,
    )
    return Finding(case_by_case(drank), found, reason)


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
    reason = Phrase(
        "Reid contradicts himself, so your table must choose, {}. Seat 2 averages {} drinks if a "
        "7 goes left, and {} if it goes right.",
        effect,
        *(mean["2"] for mean in means),
    )
    found = Phrase("The two cannot both hold, {}.", effect)
    return Finding(case_by_case(left_drank), found, reason)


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
    strengths: dict[Fraction, list[Quantity]] = {gulp: [] for gulp in _GULPS}
    parts, named = [], []
    for game in ("threshold", "drinking-dice", "twenty-one-aces"):
        setup = checker.setup(game)
        amounts = _drunk_for_each_throw(checker, setup)
        for gulp, own in strengths.items():
            worths = MEASURES | {"gulp": gulp}
            sizes = [n / Quantity(1 / worths[name]) for name, n in amounts.items() if worths[name]]
            own.append(reduce(add, sizes))
        each = [Phrase("{} {}s", amount, name) for name, amount in amounts.items()]
        parts.append(Phrase("{} in {}", each, setup.game.title))
        named.append(Phrase("{} in {}", strengths[MEASURES["gulp"]][-1], setup.game.title))
    verdict = case_by_case(
        if_all(ABOVE_ZERO.holds(more - less) for more, less in pairwise(own)).holds
        for own in strengths.values()
    )
    ending = either(
        verdict,
        "The order is Reid's, whether a gulp counts as nothing or as a whole drink.",
        "That is not Reid's order, whatever a gulp counts as.",
        "Whether the order is Reid's depends on how much a gulp is.",
    )
    reason = Phrase("At ten gulps to a drink, the drinks for one throw are {}. {}", named, ending)
    return Finding(verdict, Phrase("One throw costs {}; {}; and {}.", *parts), reason)


def _last_ace(checker: Checker) -> Finding:
    chance = checker.figures(checker.setup("twenty-one-aces"), "last_die")[TABLE]
    found = Phrase(
        "It is in {} of games. In the rest, a throw of several dice brings all the aces needed.",
        chance,
    )
    sometimes, always = ABOVE_ZERO.holds(chance), read_statement("at least 1").holds(chance)
    verdict = case_by_case([sometimes, always])
    words = either(
        verdict,
        "It is, in {} of games.",
        "It is in {} of games, where Reid has 100%.",
        "It usually is, but not always: in {} of games, where Reid has 100%.",
    )
    return Finding(verdict, found, Phrase(words, chance), chance)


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
