"""Claims about the games for a pot."""

import re

from oddslab.commands.claims.built_in.sources import HANDBOOK, REID
from oddslab.commands.claims.checker import Checker, Unsettled
from oddslab.commands.claims.claim import Claim
from oddslab.commands.claims.finding import Finding, Phrase, Quantity, case_by_case, either, if_all
from oddslab.commands.claims.statements import read_statement
from oddslab.model.metrics import TABLE

_STOPS = range(91, 101)


def _poison_pot(checker: Checker) -> Finding:
    roll_off, three_poisons = [6, 3, 4, 1], [2, 1] * 3
    lines = checker.opening(checker.setup("poison", "players=4"), [*roll_off, *three_poisons])
    pots = re.findall(r"pot is now ([\d,]*\d)", " ".join(lines))
    found = Phrase("Three Poisons in one hand take the pot to {}.", pots)
    reason = Phrase(
        "Played by the rules, the pot goes to {}, against the Handbook's 400, 800 and 1,000.", pots
    )
    return Finding(if_all([pots == ["400", "800", "1,000"]]), found, reason)


def _poison_ranking(checker: Checker) -> Finding:
    setup = checker.setup("poison", "players=2 attempts=1 purse=1 stake=1")
    roll_off, last_hand = [6, 1], [6, 1, 2, 1, 5, 6]
    won, results = [], []
    for lead, reply in (((1, 1), (4, 4)), ((4, 5), (6, 1)), ((5, 5), (2, 4))):
        narrated = checker.replay(setup, [*roll_off, *lead, *reply, *last_hand])
        won.append(narrated.values["lead_win", TABLE] == 1)
        outcome = "beats" if won[-1] else "loses to"
        results.append("{}-{} {} {}-{}".format(*lead, outcome, *reply))
    found = Phrase(
        "With reading={}, {}. Only the ordered reading has both a 45 and a 61.",
        setup["reading"],
        results,
    )
    reason = Phrase(
        "With the dice read {}, the first roll wins in {} of the 3 examples.",
        setup["reading"].replace("ordered", "in the order thrown").replace("-", " die "),
        sum(won),
    )
    return Finding(if_all(won), found, reason)


def _snake_eyes_put_two_out(checker: Checker) -> Finding:
    setup = checker.setup("snake-eyes", "players=5")
    midnight_ends_it = [6, 6, *[2, 3] * 4]
    out = []
    for lap in ([1, 1, 2, 3, 3, 3, 4, 4, 5, 5], [1, 1, 1, 1, 3, 3, 4, 4, 5, 5]):
        left = checker.replay(setup, [*lap, *midnight_ends_it]).values["throws", TABLE] - 5
        out.append(5 - left)
    usual = checker.setup("snake-eyes")
    found = Phrase(
        "One Snake Eyes in a lap puts {} out, and two put {} out. "
        "Several go out on it at once in {} of games with {} players.",
        *out,
        checker.figures(usual, "rout")[TABLE],
        usual.seats,
    )
    reason = Phrase(
        "Each who throws it is out, and so is the lowest of the rest. That makes {} when one "
        "player throws it, but {} when two do.",
        *out,
    )
    return Finding(case_by_case(number == 2 for number in out), found, reason)


def _unparalleled_luck(checker: Checker) -> Finding:
    chance = checker.figures(checker.setup("torret"), "first_rolls")[TABLE]
    unlikely, rare = (read_statement(bar).holds(chance) for bar in ("under 1/2", "under 1/20"))
    found = Phrase(
        "They succeed {} of the time. Lucky would be less than half, and rare less than 1 in 20.",
        chance,
    )
    verdict = case_by_case([unlikely, rare])
    words = either(
        verdict,
        "They succeed only {} of the time, which is under 1 in 20.",
        "They succeed {} of the time, which is half or more.",
        "It depends on what counts as luck. They succeed {} of the time: less often than not, but "
        "far more often than a natural 20, at 5%.",
    )
    return Finding(verdict, found, Phrase(words, chance), chance)


def _darts_example(checker: Checker) -> Finding:
    numbers, two_killers = [5, 13, 19], [5, 13]
    deft = checker.setup("killers", "players=3 darts=1 dex=3")
    # Seat 1 is by then a Killer, and so wants both of the others' numbers.
    lines = checker.opening(deft, [*numbers, *two_killers, 19, 16, 3])
    choice = re.findall(r"can have (\d+) or (\d+)", " ".join(lines))
    results = [*choice[0]] if choice else []
    usual = checker.setup("killers", "dex=2")
    assert callable(usual.game.sides)
    allowed = [f"a d{sides}" for sides in sorted(usual.game.sides(usual)) if sides != 20]
    found = Phrase(
        "A 16 and a 3 offer {}. Dexterity 14, a modifier of +2, allows {}.", results, allowed
    )
    reason = Phrase(
        "The 3 may be taken from the 16 or added to it, giving {}. The second die has at most "
        "twice the modifier in sides, which allows {}.",
        results,
        allowed,
    )
    return Finding(if_all([results == ["13", "19"], allowed == ["a d2", "a d4"]]), found, reason)


def _stand_on_95(checker: Checker) -> Finding:
    if checker.setup("one-hundred")["goal"] != _STOPS[-1]:
        raise Unsettled(f"It is advice for a goal of {_STOPS[-1]}.")
    no_better, holds, bests, gains = read_statement("at most 0"), [], [], []
    for players in (2, 4, 10):
        wins: dict[int, Quantity] = {}
        for stop in _STOPS:
            plans = [f"stand-on:{stop}", *["stand-on:95"] * (players - 1)]
            setup = checker.setup("one-hundred", f"players={players}", plans)
            wins[stop] = checker.figures(setup, "win")["1"]
        best = max(wins, key=lambda stop: wins[stop].value)
        others = (no_better.holds(wins[stop] - wins[95]) for stop in _STOPS if stop != 95)
        holds.append(if_all(others).holds)
        words = "{} with {} players (winning {}, against {} for 95)"
        bests.append(Phrase(words, best, players, wins[best], wins[95]))
        gains.append((holds[-1] is False, players == 4, [players, wins[95], best, wins[best]]))
    found = Phrase("Against players who stop at 95, the best fixed stop is {}.", bests)
    verdict = case_by_case(holds)
    beaten = "With {} players who stop at 95, each wins {}. One who stops at {} instead wins {}."
    words = either(
        verdict,
        "No other stop wins more. With {} players, stopping at 95 wins {}.",
        f"Another stop does better at each size of table tried. {beaten}",
        f"It depends on the size of the table. {beaten}",
    )
    return Finding(verdict, found, Phrase(words, *max(gains, key=lambda gain: gain[:2])[2]))


CLAIMS = (
    Claim(
        "poison-pot-example",
        "poison",
        HANDBOOK,
        "Poisons double a pot of 200 to 400 and to 800; a third puts the target all in at 1,000.",
        "400, 800 and 1,000",
        _poison_pot,
    ),
    Claim(
        "poison-ranking-example",
        "poison",
        HANDBOOK,
        "Double 1 beats double 4, a Wit of 45 beats 61, and double 5 beats a Wit of 24.",
        "the first of each pair wins",
        _poison_ranking,
    ),
    Claim(
        "snake-eyes-two-out",
        "snake-eyes",
        HANDBOOK,
        "A lap with Snake Eyes in it puts two players out.",
        "2 out",
        _snake_eyes_put_two_out,
    ),
    Claim(
        "unparalleled-luck",
        "torret",
        HANDBOOK,
        "By their name, the last three throws take unparalleled luck.",
        "lucky, and rare",
        _unparalleled_luck,
    ),
    Claim(
        "darts-example",
        "killers",
        HANDBOOK,
        "A 16 and then a 3 give a choice of 13 or 19, and Dexterity 14 allows a d2 or a d4.",
        "13 or 19; a d2 or a d4",
        _darts_example,
    ),
    Claim(
        "stand-on-95",
        "one-hundred",
        REID,
        "Most players stop at 95, which we take as advice to do so.",
        "95 is the best place to stop",
        _stand_on_95,
    ),
)
