"""Readers of the built-in games' cribs. Each knows only English and the rules, as a GM does.

A reader is given a crib's sentences, and returns the move that they call for in a position. A
sentence that it cannot read is an error.
"""

import re
from math import inf

from oddslab.games.poison.hand import ladder

NUMBERS = {"Thief": 1000, "none": 0}


def number(word):
    return NUMBERS[word] if word in NUMBERS else int(word)


def is_among(value, words):
    """Whether "at most 3, 5 to 7 or 9 and up" takes it in."""
    for span in re.split(", | or ", words):
        low, _, high = span.removeprefix("at most ").removesuffix(" and up").partition(" to ")
        least = -inf if span.startswith("at most") else number(low)
        most = inf if span.endswith("and up") else number(high or low)
        if least <= value <= most:
            return True
    return False


def read(crib, *patterns):
    """The groups of the sentences that fit each pattern."""
    found = [[] for _ in patterns]
    for sentence in crib:
        if not sentence.startswith(("This crib", "That is for the first deal")):
            place, match = next(
                (n, match) for n, p in enumerate(patterns) if (match := re.fullmatch(p, sentence))
            )
            found[place].append(match.groups())
    return found


def stands(words, mine, mark):
    ways = [
        way
        for clause in words.split("; ")
        for marks, way in re.findall(r"^(?:(?:when .+? is|against) (.+), )?stand (.+)$", clause)
        if not marks or is_among(mark, marks)
    ]
    (way,) = ways
    if way.startswith("if you"):
        return mine > mark or (mine == mark and "match" in way)
    return mine >= number(way.split()[1])


def thief(crib):
    standing, holding = read(
        crib, r"After throw (\d of \d), (.+)\.", r"When you throw again, (.*)hold a (\d)(.*)\."
    )

    def holds(only, throw, lowest):
        cases = only.removeprefix(" only ").split("; or ")
        pattern = r"(?:after throw (.+?))? ?(?:if the lowest score is (.+))?"
        return any(
            throw in (throws or throw) and (not lowests or is_among(lowest, lowests))
            for throws, lowests in (re.fullmatch(pattern, case).groups() for case in cases)
        )

    def move(throw, lowest, score):
        if stands(dict(standing)[throw], score, lowest):
            return "stand"
        low_die = score // 100 or score % 10
        for how, face, only in holding:
            if int(face) == low_die and (how == "always " or (only and holds(only, throw, lowest))):
                return "hold"
        return "throw both"

    return move


def mariner(crib):
    def move(throws_left, best, high, low):
        opening = f"With {('one throw', 'two throws')[throws_left - 1]} left, "
        place = next(n for n, sentence in enumerate(crib) if sentence.startswith(opening))
        if stands(crib[place].removeprefix(opening)[:-1], high + low, best):
            return "stand"
        kept = re.fullmatch(r"If you then .* die of (.+?)(, if it leaves .*)?\.", crib[place + 1])
        if kept and is_among(high, kept[1]) and (high + 6 > best or not kept[2]):
            return "keep the higher"
        return "throw both"

    read(crib, "With .*", "If you then .*")
    return move


def one_hundred(crib):
    first, behind, ahead, level, alone = read(
        crib,
        r"(Stand .+|Throw)\.",
        r"(Throw) while you are behind the best standing total\.",
        r"When you are ahead of it, (.+)\.",
        r"When you are level with (?:it|(.+) others?), (.+)\.",
        r"If everyone before you is bust, (.+)\.",
    )

    def move(place, level_with, total):
        tied = [(way,) for others, way in level if not others or is_among(level_with, others)]
        ((way,),) = {"alone": first or alone, "behind": behind, "ahead": ahead, "level": tied}[
            place
        ]
        way = way.lower()
        does = way == "stand at once" or (way != "throw" and is_among(total, way[9:]))
        return "stand" if does else "throw"

    return move


def pig(crib):
    never, start, trailing, leading, races = read(
        crib,
        r"Throw until you win\.",
        r"At the start, hold at (\d+)\.",
        r"For every (\d+) points that you trail by, add 1 to that total\.",
        r"For every (\d+) points that you lead by, take 1 from that total\.",
        r"Once (your rival has|you have) (\d+) or more, throw until you win\.",
    )

    def target(score, rival):
        if never or any((score if who == "you have" else rival) >= int(n) for who, n in races):
            return inf
        more = sum(max(rival - score, 0) // int(each) for (each,) in trailing)
        less = sum(max(score - rival, 0) // int(each) for (each,) in leading)
        return max(int(start[0][0]) + more - less, 1)

    return target


def pig_slop(crib):
    """Its move is None where the crib says to go by the full table."""
    at_once, by_score, table, by_lead, ((if_level,),) = read(
        crib,
        r"Hold after your first throw, unless the other player has held\.",
        r"While the other player has ([\d, tor]+), (hold|throw)(?: on (.+))?\.",
        r"From there until they have (\d+), go by the full table\.",
        r"While the other player (?:is still throwing|has (\d+) or more but has yet to hold), "
        r"(?:throw|hold on a lead of (.+))\.",
        r"Once the other player has held: throw while behind, (\w+) if level, hold when ahead\.",
    )

    def move(mine, theirs, have_held):
        if have_held:
            return if_level if mine == theirs else "hold" if mine > theirs else "throw"
        if at_once:
            return "hold"
        for scores, way, own in by_score:
            if is_among(theirs, scores):
                return way if not own or is_among(mine, own) else "throw"
        ((least, leads),) = by_lead
        if theirs < int(least or 0):
            assert table
            return None
        return "hold" if leads and is_among(mine - theirs, leads) else "throw"

    return move


def poison_rank(name, reading):
    """0 is the best roll."""
    rolls = ladder(reading)
    if name.startswith("any"):
        return len(rolls) - 1
    return rolls.index(0 if name == "Poison" else int(name.partition("-")[0]))


def poison(crib, reading):
    ((first,),), following = read(
        crib,
        r"When you throw first, stand with (.+)\.",
        r"(?:When you throw last|With (.+) still to throw), "
        r"stand (?:as soon as you are ahead|when ahead with (.+))\. "
        r"Settle for a tie on (\S+) or better\.",
    )

    def limits(words):
        found = re.findall(r"(\S+)(?: or better)? on throw (\d+(?: of \d+)?)", words)
        return {throw: poison_rank(name, reading) for name, throw in found}

    def advice(waiting):
        (found,) = [rest for places, *rest in following if is_among(waiting, places or "0")]
        return found

    def worst_kept(waiting, throw):
        """`throw` is as "2" for whoever throws first, and as "2 of 3" for the others."""
        if " of " not in throw:
            return limits(first)[throw]
        words, _ = advice(waiting)
        return limits(words)[throw] if words else poison_rank("any", reading)

    return worst_kept, lambda waiting: poison_rank(advice(waiting)[1], reading)
