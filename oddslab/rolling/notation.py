"""Dice notation: `2d6+1`, `4d6kh3`, `2d6ro1`, `d6!`, `4dF`, `d%` and `d{0,0,1,2}`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from oddslab.base.errors import InputError
from oddslab.base.words import counted, quoted

MAX_DICE = 1000
MAX_SIDES = 100_000
MAX_NUMBER = 10**9
"""For a bonus or a listed face."""
MAX_NOTATION_LENGTH = 1000

_FUDGE = (-1, 0, 1)
_EXAMPLES = "Write dice as in d20, 2d6+1, 4d6kh3, 2d6ro1, d6!, 4dF or d{0,0,1,2}."
_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+|%|f|\{[^{}]*\})((?:(?:k[hl]?|d[hl]|ro)\d*|!)*)|(\d+))")
_MODIFIER = re.compile(r"(k[hl]?|d[hl]|ro|!)(\d*)")
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")


@dataclass(frozen=True)
class Pool:
    """Like dice, thrown together."""

    count: int
    faces: Sequence[int]
    """What is written on each side. A throw of side N shows `faces[N - 1]`."""
    kept: int
    """How many of the dice count."""
    keeps_lowest: bool = False
    rerolled: frozenset[int] = frozenset()
    """A throw that shows one of these faces is made again, once."""
    explodes: bool = False
    """A throw of the highest face is followed by another, which adds to the same die."""
    sign: int = 1

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def is_plain(self) -> bool:
        """True for ordinary dice that all count, whether they are added or subtracted."""
        ordinary = isinstance(self.faces, range) and not self.rerolled and not self.explodes
        return ordinary and self.kept == self.count

    def __str__(self) -> str:
        die = f"{{{','.join(map(str, self.faces))}}}" if isinstance(self.faces, tuple) else ""
        die = "F" if self.faces == _FUDGE else die or str(self.sides)
        rerolls = "".join(f"ro{face}" for face in sorted(self.rerolled))
        keep = f"k{'l' if self.keeps_lowest else 'h'}{self.kept}" * (self.kept < self.count)
        return f"{self.count if self.count > 1 else ''}d{die}{rerolls}{'!' * self.explodes}{keep}"


@dataclass(frozen=True)
class Roll:
    """Its total is the bonus, plus or minus the kept dice of each pool."""

    pools: tuple[Pool, ...]
    bonus: int = 0

    @property
    def kept(self) -> int:
        return sum(pool.kept for pool in self.pools)

    def __str__(self) -> str:
        """Text that `read_roll` turns back into this roll."""
        terms = "".join(f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self.pools)
        return (terms + f"{self.bonus:+}" * bool(self.bonus or not terms)).removeprefix("+")


def read_roll(given: object) -> Roll:
    """Letter case and spaces do not matter. A bare number is a roll without dice."""
    try:
        return _read(given)
    except InputError as error:
        raise InputError(f"Cannot read the dice {quoted(given)}: {error}") from None


def _read(given: object) -> Roll:
    if not isinstance(given, str):
        given = quoted(given).strip("'")
    if len(given) > MAX_NOTATION_LENGTH:
        raise InputError(f"it is over the limit of {MAX_NOTATION_LENGTH:,} characters. Shorten it.")
    if re.search(r"\d\s+\d", given):
        raise InputError("two numbers have only a space between them. Put + or - there.")
    text = "".join(given.lower().translate(_DASHES).split())
    if not text:
        raise InputError(f"there is nothing there. {_EXAMPLES}")
    pools: list[Pool] = []
    bonus = place = 0
    while place < len(text):
        term = _TERM.match(text, place)
        if not term or (place and not term[1]):
            raise InputError(f"{quoted(text[place:])} is not dice notation. {_EXAMPLES}")
        sign = -1 if term[1] == "-" else 1
        if term[5]:
            bonus += sign * int(term[5])
        else:
            pools.append(_pool(sign, int(term[2] or 1), term[3], term[4]))
        place = term.end()
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise InputError(f"the limit is {MAX_DICE:,} dice in one roll. Throw fewer.")
    if abs(bonus) > MAX_NUMBER:
        raise InputError(f"the limit on a bonus is {MAX_NUMBER:,}. Use a smaller one.")
    return Roll(tuple(pools), bonus)


def _pool(sign: int, count: int, die: str, modifiers: str) -> Pool:
    if count < 1:
        raise InputError("it throws 0 dice. Throw at least one.")
    pool = Pool(count, _faces(die), count, sign=sign)
    found = _MODIFIER.findall(modifiers)
    if sum(kind[0] in "kd" for kind, _ in found) > 1 or modifiers.count("!") > 1:
        raise InputError("dice can keep or drop once, and explode once. Leave the second out.")
    for kind, number in found:
        if kind == "!":
            if len(set(pool.faces)) == 1:
                raise InputError("a die with one face would explode for ever. Leave out the !.")
            pool = replace(pool, explodes=True)
        elif kind == "ro":
            if not number or int(number) not in pool.faces:
                raise InputError("ro needs a face of the die to reroll, as in 2d6ro1.")
            pool = replace(pool, rerolled=pool.rerolled | {int(number)})
        else:
            kept = int(number or 1) if kind[0] == "k" else count - int(number or 1)
            if not 1 <= kept <= count:
                raise InputError(
                    f"it throws {counted(count, 'die', 'dice')}, so it must keep at least 1 and "
                    f"at most {count:,}. Change the number after {kind}."
                )
            pool = replace(pool, kept=kept, keeps_lowest=kind in ("kl", "dh") and kept < count)
    return pool


def _faces(die: str) -> Sequence[int]:
    if die == "f":
        return _FUDGE
    if not die.startswith("{"):
        sides = 100 if die == "%" else int(die)
        if not 1 <= sides <= MAX_SIDES:
            raise InputError(f"a die has from 1 to {MAX_SIDES:,} sides. Use one of those.")
        return range(1, sides + 1)
    listed = die[1:-1].split(",")
    if not all(re.fullmatch(r"[+-]?\d+", face) for face in listed):
        raise InputError("faces are whole numbers with commas between them, as in d{0,0,1,2}.")
    if any(abs(int(face)) > MAX_NUMBER for face in listed):
        raise InputError(f"the limit on a face is {MAX_NUMBER:,}. Use smaller ones.")
    return tuple(map(int, listed))
