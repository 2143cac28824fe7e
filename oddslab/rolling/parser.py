"""The grammar of a roll: sums of products of dice, numbers, names, brackets and braces."""

import re
from collections.abc import Collection
from fractions import Fraction

from oddslab.base.errors import InputError, unknown
from oddslab.base.words import quoted
from oddslab.rolling.modifiers import ADVANTAGE, COMPARISON, read_group, read_modifiers
from oddslab.rolling.rolls import (
    MAX_NUMBER,
    Formula,
    Pool,
    Roll,
    bounds,
    formulas_in,
    numbered,
    product_of,
    sources_in,
    sum_of,
)
from oddslab.rolling.scanner import NAME, Scanner

MAX_NESTING = 20
MAX_PRODUCTS = 50

FUDGE = (-1, 0, 1)
EXAMPLES = "Write dice as in d20, 2d6+1, 4d6kh3, 2d6ro1, d6!, 2d6*10, 4dF or d{0,0,1,2}."

_SIGNS = re.compile(r"[+-]+")
_TIMES = re.compile(r"[*x]|(//?)")
_DIGITS = re.compile(r"\d+")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+")
_DECIMAL = re.compile(r"\d*\.\d+")
_DIE = re.compile(r"d(\d+|%|f|\{[^{}]*\}|(?=\())")
_LABEL = re.compile(r"\[[^\W\d]+\]")
_STAT_BLOCK = re.compile(r"(\d+)(?=\()")
_UNIT = re.compile(
    r"[cseghpx]p|(?:copper|silver|electrum|gold|platinum)(?: pieces| coins)?|coins|gold\.|gp\."
)
_DIGIT_DIE = re.compile(r"([468])\1\1?")
_ALWAYS_DICE = re.compile(r"d(?:\d+|%|f|\{[^{}]*\})(?:(?:k[hl]?|d[hl]|ro(?=\d))\d*|!)*|d\(")
"""These are dice even in a file that has such a name."""
_DICE_WORD = re.compile(r"d\d|df(?:k|d[hl\d]|r[or]|min?(?![a-z])|cs|x\d|adv|dis)")


class Parser:
    """`names` is None outside a game file, where there are no formulas."""

    def __init__(self, scanner: Scanner, names: Collection[str] | None) -> None:
        self._scanner = scanner
        self._in_file, self._names = names is not None, names or ()
        self._depth = self._braces = self._products = 0

    def whole(self) -> Roll:
        scanner = self._scanner
        block = scanner.take(_STAT_BLOCK)
        roll = self._stat_block(int(block[1])) if block else self._sum()
        if scanner.place < len(scanner.text) and not self._at_unit():
            raise self._stuck()
        return roll

    def _at_unit(self) -> bool:
        """Whether all that is left is a coin or the like, which does not change the number."""
        return bool(_UNIT.fullmatch(self._scanner.between(self._scanner.place)))

    def _stat_block(self, average: int) -> Roll:
        """As in 13 (3d6 + 3), where the first number is the average, rounded."""
        scanner, start = self._scanner, self._scanner.place
        roll = self._brackets()
        times = scanner.rewritten(start, start, "* " if scanner.follows_space(start) else "*")
        alone = scanner.rewritten(0, start, "")
        if formulas_in(roll) or not sources_in(roll) or abs(sum(bounds(roll)) - 2 * average) > 2:
            raise InputError(
                f"the number before the brackets is not the average of a stat block. Write {alone} "
                f"for the roll alone, or {times} to multiply it."
            )
        if not scanner.follows_space(start):
            scanner.remarks.append(
                f"{average} is taken for the average in a stat block, and left out. "
                f"To multiply by it, write {times}."
            )
        if signs := scanner.sees(_SIGNS):
            raise InputError(
                f"a stat block stands alone, with no {signs[0]} after it. Write {alone}."
            )
        return roll

    def _sum(self) -> Roll:
        parts: list[tuple[int, Roll]] = []
        while (signs := self._scanner.take(_SIGNS)) or not parts:
            parts.append((_sign(signs), self._product()))
        return sum_of(parts)

    def _product(self) -> Roll:
        scanner, roll = self._scanner, self._term()
        while (times := scanner.sees(_TIMES)) and not self._at_unit():
            scanner.place = times.end()
            self._products += 1
            if self._products > MAX_PRODUCTS:
                raise InputError(f"the limit is {MAX_PRODUCTS} of * and /. Use fewer.")
            if (decimal := scanner.sees(_DECIMAL)) and (factor := Fraction(decimal[0])):
                top, bottom = (1 / factor if times[1] else factor).as_integer_ratio()
                whole = scanner.rewritten(times.start(), decimal.end(), f"*{top}/{bottom}")
                raise InputError(f"its numbers must be whole. Write {whole}, which rounds down.")
            right = sum_of([(_sign(scanner.take(_SIGNS)), self._term())])
            if times[1] and sources_in(right):
                raise InputError("it divides by dice. Divide by a number, as in 3d6/2.")
            roll = product_of(roll, right, divides=bool(times[1]))
        return roll

    def _term(self) -> Roll:
        scanner, start = self._scanner, self._scanner.place
        roll: Roll
        if word := scanner.word(start):
            roll = self._pool(1, start) if self._starts_dice(start) else self._named(word)
        elif scanner.skip("{"):
            roll = self._group()
        else:
            number = scanner.take(_DIGITS if self._braces else _THOUSANDS)
            roll = int(number[0].replace(",", "")) if number else self._brackets()
            if scanner.sees(_DIE):
                roll = self._pool(roll, start)
            elif (
                isinstance(roll, Formula) and NAME.fullmatch(roll.text) and not self._has(roll.text)
            ):
                # The brackets stay, since without them this would not be read back as a formula.
                roll = Formula(f"({roll.text})")
        scanner.take(_LABEL)
        return roll

    def _has(self, name: str) -> bool:
        return name.rpartition(".")[2] in self._names

    def _starts_dice(self, place: int) -> bool:
        word = self._scanner.word(place)
        always = _ALWAYS_DICE.match(self._scanner.text, place)
        if always and len(always[0]) >= len(word):
            return True
        return not self._has(word) and bool(_DICE_WORD.match(word))

    def _named(self, word: str) -> Roll:
        scanner, start = self._scanner, self._scanner.place
        end = start + len(word)
        if self._has(word):
            scanner.place = end
            if scanner.sees(_DIE):
                counted = scanner.rewritten(start, end, f"({word})")
                raise InputError(f"a number of dice goes in brackets. Write {counted}.")
            return Formula(word)
        if found := ADVANTAGE.fullmatch(word):
            scanner.place = end
            return Pool(2, numbered(20), lowest_first=not found[1], stop=1)
        if not self._in_file:
            raise self._stuck()
        if scanner.text.startswith("(", end):
            raise InputError(
                "a function goes in brackets of its own, with no dice inside them, "
                "as in d20 + (min(2, 3))."
            )
        for name in sorted(self._names):
            if word == f"d{name}" or re.match(rf"{re.escape(name)}d\d", word):
                fixed = f"d({name})" if word == f"d{name}" else f"({name}){word[len(name) :]}"
                whole = scanner.rewritten(start, end, fixed)
                raise InputError(f"a name beside a d goes in brackets. Write {whole}.")
        side, dot, _ = word.rpartition(".")
        message = str(unknown("name", word, [side + dot + name for name in sorted(self._names)]))
        advice = "" if "Did you mean" in message else f" {EXAMPLES}"
        raise InputError(f"t{message[1:]}{advice}")

    def _nested(self) -> Roll:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise InputError(f"the limit is {MAX_NESTING} brackets inside one another. Use fewer.")
        roll = self._sum()
        self._depth -= 1
        return roll

    def _group(self) -> Roll:
        self._braces += 1
        parts = [self._nested()]
        while self._scanner.skip(","):
            parts.append(self._nested())
        self._close("}")
        self._braces -= 1
        return read_group(self._scanner, parts, self._names)

    def _brackets(self) -> Roll:
        scanner = self._scanner
        if not scanner.skip("("):
            raise self._stuck()
        start = scanner.place
        if self._in_file and (end := self._formula_end()):
            scanner.place = end + 1
            inside = scanner.text[start:end]
            plain = re.fullmatch(r"[+-]?\d+", inside)
            return int(inside) if plain else Formula(scanner.between(start, end))
        roll = self._nested()
        self._close(")")
        return roll

    def _formula_end(self) -> int | None:
        """Where the brackets that have just opened close, if they hold something, but no dice."""
        scanner, place, depth = self._scanner, self._scanner.place, 1
        while place < len(scanner.text):
            word, letter = scanner.word(place), scanner.text[place]
            advantage = ADVANTAGE.fullmatch(word) and not self._has(word)
            if letter == "{" or advantage or (word and self._starts_dice(place)):
                return None
            depth += (letter == "(") - (letter == ")")
            if not depth:
                return place if place > scanner.place else None
            place += len(word) or 1
        raise InputError("a ( is never closed. Add the ).")

    def _close(self, bracket: str) -> None:
        if self._scanner.place == len(self._scanner.text):
            raise InputError(f"a bracket is never closed. Add the {bracket}.")
        if not self._scanner.skip(bracket):
            raise self._stuck()

    def _pool(self, count: Roll, start: int) -> Pool:
        scanner = self._scanner
        if isinstance(count, int) and count < 1:
            raise InputError("it throws 0 dice. Throw at least one.")
        die = scanner.take(_DIE)
        assert die
        if _DIGIT_DIE.fullmatch(die[1]):
            digits = "+".join(
                f"d{die[1][0]}{power}" for power in ("*100", "*10", "")[-len(die[1]) :]
            )
            scanner.remarks.append(
                f"{die[0]} is read as one die of {die[1]} sides. Some games mean a d{die[1][0]} "
                f"for each digit: for that, write {quoted(digits)}."
            )
        return read_modifiers(scanner, Pool(count, self._faces(die[1])), start, self._names)

    def _faces(self, die: str) -> range | tuple[int, ...] | Formula:
        if die == "f":
            return FUDGE
        if not die:
            sides = self._brackets()
            if not isinstance(sides, int | Formula):
                raise InputError("dice cannot decide a number of sides. Give a number, as in 2d6.")
            return numbered(sides) if isinstance(sides, int) else sides
        if not die.startswith("{"):
            return numbered(100 if die in ("%", "00") else int(die))
        listed = die[1:-1].split(",")
        if not all(re.fullmatch(r"[+-]?\d+", face) for face in listed):
            raise InputError("faces are whole numbers with commas between them, as in d{0,0,1,2}.")
        if any(abs(int(face)) > MAX_NUMBER for face in listed):
            raise InputError(f"the limit on a face is {MAX_NUMBER:,}. Use smaller ones.")
        return tuple(map(int, listed))

    def _stuck(self) -> InputError:
        scanner, place = self._scanner, self._scanner.place
        rest, word = scanner.between(place), scanner.word(place)
        if not rest:
            return InputError(f"something must follow the {quoted(scanner.text[-1])}. {EXAMPLES}")
        if found := scanner.sees(COMPARISON):
            return InputError(
                "a roll gives a total, and does not compare it. For the chance of each total, "
                f"write {scanner.rewritten(*found.span(), '')}."
            )
        if self._has(word):
            advice = f"Put + or * before it, as in {scanner.rewritten(place, place, '+ ')}."
        elif word[:1] == "d" and self._has(word[1:]):
            sided = scanner.rewritten(place, place + len(word), f"d({word[1:]})")
            advice = f"A number of sides goes in brackets: write {sided}."
        elif scanner.sees(ADVANTAGE):
            advice = "Advantage comes straight after its die, as in d20adv+5."
        elif _UNIT.fullmatch(word):
            advice = "Count in one coin, and name it at the end, as in 2d6*10+d6 sp."
        else:
            advice = EXAMPLES
        return InputError(f"{quoted(rest)} is not dice notation. {advice}")


def _sign(signs: re.Match[str] | None) -> int:
    return -1 if signs and signs[0].count("-") % 2 else 1
