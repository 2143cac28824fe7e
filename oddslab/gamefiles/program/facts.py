"""Which facts of a roll an expression needs, and how its value follows from them.

The solver counts only the facts that are asked for, so it matters that they are few. `count(6)` is
one fact. `count(point)` could be about any face, so it needs one for each face, or the whole hand.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import ceil, floor

from oddslab.base.words import counted
from oddslab.gamefiles.design import LATER_ROLL_NAMES, ROLL_CALLS, ROLL_NAMES, Cards, Design
from oddslab.gamefiles.program.builder import Value
from oddslab.gamefiles.program.hands import MAX_HAND, SIZE
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.ratios import Ratio, Ratios
from oddslab.rolling.facts import COUNT, DIE, HIGHEST, LOWEST, TOTAL, Fact
from oddslab.rolling.rolls import ENDLESS, Formula, Group, Roll, most_dice, parts_of, pools_in

_FEW_FACES = 12
_WORDS = {kind: word for word, kind in (ROLL_NAMES | LATER_ROLL_NAMES | ROLL_CALLS).items()}


class Askable:
    """A roll, as far as it is known before it is thrown."""

    def __init__(self, design: Design, roll: Roll | Cards) -> None:
        self.faces: Sequence[int] | None = None
        """Those that its dice can show, if they are few."""
        if isinstance(roll, Cards):
            self.most = roll.count if isinstance(roll.count, int) else None
            self.is_fixed = self.most is not None
            self.faces = _if_few([design.decks[roll.deck].faces])
            return
        pools = pools_in(roll)
        self.most = most_dice(roll)
        self.is_fixed = all(isinstance(pool.count, int) for pool in pools)
        listed = [p.faces for p in pools if not (isinstance(p.faces, Formula) or p.explodes)]
        if len(listed) == len(pools) and not any(isinstance(p, Group) for p in parts_of(roll)):
            self.faces = _if_few([*listed, [p.least for p in pools if p.least is not None]])

    @property
    def capacity(self) -> int:
        """How many dice a program makes room for, where it needs them all."""
        return min(self.most or MAX_HAND, MAX_HAND)


def _if_few(lists: Iterable[Sequence[int]]) -> list[int] | None:
    faces = {face for listed in lists for face in listed[: 100 * _FEW_FACES]}
    return sorted(faces) if len(faces) <= _FEW_FACES else None


def fact_value(
    code: Ratios,
    roll: Askable,
    fact: Callable[[Fact], Value],
    kind: int,
    sign: str,
    of: Ratio | None,
) -> Value:
    """`fact` gives the register of any fact of the roll. `of` is what stands in the brackets."""

    def size() -> Value:
        return roll.most if roll.is_fixed and roll.most is not None else fact(SIZE)

    def places() -> range:
        cause = f"This needs every die, and there are over {MAX_HAND}"
        code.fail(size() > MAX_HAND, Failure(code.place, cause, "Use fewer dice."))
        return range(1, roll.capacity + 1)

    if of is None:
        return fact(Fact(kind, 1) if kind in (HIGHEST, LOWEST) else Fact(kind))
    fixed = of.constant
    if kind == COUNT:
        if sign == "!=":
            return size() - fact_value(code, roll, fact, COUNT, "==", of)
        if fixed is not None:
            low, high = _span(sign, fixed)
            return fact(Fact(COUNT, low, high)) if low <= high else 0
        if roll.faces:
            matches = ((code.compare(sign, Ratio(face), of), face) for face in roll.faces)
            return sum(code.select(match, fact(Fact(COUNT, f, f)), 0) for match, f in matches)
        tops = [0, *(fact(Fact(HIGHEST, place)) for place in places())]
        return sum(
            code.compare(sign, Ratio(tops[place] - tops[place - 1]), of) & (size() >= place)
            for place in range(1, len(tops))
        )
    place = code.floor(of)
    if kind == DIE:
        wrong = code.compare("!=", Ratio(place), of) | (place < 1) | (place > size())
        code.fail(wrong & (size() > 0), _no_such_die(code, roll, fixed))
    else:
        code.whole(of, "The number of dice to add up")
    if isinstance(place, int):
        return fact(Fact(kind, min(place, roll.most or place))) if place > 0 else 0
    found: Value = 0
    for number in places():
        found = code.select(place >= number, fact(Fact(kind, number)), found)
    return found


def _span(sign: str, number: Fraction) -> tuple[int, int]:
    low = {"==": ceil(number), ">=": ceil(number), ">": floor(number) + 1}.get(sign, -ENDLESS)
    high = {"==": floor(number), "<=": floor(number), "<": ceil(number) - 1}.get(sign, ENDLESS)
    return max(low, -ENDLESS), min(high, ENDLESS)


def _no_such_die(code: Ratios, roll: Askable, asked: Fraction | None) -> Failure:
    cause = f"There is no die({asked})" if asked is not None else "There is no such die"
    if not roll.is_fixed:
        return Failure(code.place, cause, "Rule out the throws of fewer dice with a when.")
    dice = counted(roll.most or 0, "die", "dice")
    return Failure(code.place, cause, f"The roll keeps {dice}, numbered 1 to {roll.most}.")


def fact_in_words(roll: str, fact: Fact) -> str:
    """As an expression would ask for it."""
    if fact.kind == TOTAL and roll:
        return roll
    inside = str(fact.of) if fact.kind in (COUNT, DIE) or fact.of > 1 else ""
    if fact.kind == COUNT and fact.of != fact.up_to:
        inside = f">= {fact.of}" if fact.of > -ENDLESS else f"<= {fact.up_to}"
    word = "dice" if fact == SIZE else _WORDS[fact.kind] + f"({inside})" * bool(inside)
    return f"{roll}.{word}".removeprefix(".")
