"""Expressions and payouts, parsed into trees. Only what this grammar lists can be written."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from oddslab.base.errors import InputError, unknown
from oddslab.base.toml import CURLY_ADVICE, CURLY_QUOTES
from oddslab.base.words import quoted

MAX_EXPRESSION_LENGTH = 2000
MAX_EXPRESSION_NESTING = 30
MAX_VALUE = 10**18
"""For the top and the bottom of any number that is written, kept, scored or paid."""

Exact = int | Fraction

KEYWORDS = ("and", "or", "not", "in", "to", "for", "true", "false")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
OVER_PLAYERS = ("sum", "most", "least")
_OF_A_ROLL = ("count", "die", "highest", "lowest")
_FUNCTIONS = ("min", "max", "abs", *_OF_A_ROLL, *OVER_PLAYERS, "won")
NAME = re.compile(r"[^\W\d]\w*")

_TOKEN = re.compile(
    rf"[0-9]+\.?[0-9]*|\.[0-9]+|(?<=[0-9])(?:to|for)|{NAME.pattern}"
    r"|[=!<>]=|=[<>]|<>|//|\*\*|&&|\|\||\S"
)
_TYPESET = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "[": "(", "]": ")"}
)
_MEANT = {"=": "==", "is": "==", "=>": ">=", "=<": "<=", "<>": "!=", "!": "not", "x": "*"}
_MEANT |= {"&&": "and", "&": "and", "||": "or", "|": "or"}
_RANGE = "For a range, write 4 <= total <= 10."
_HABITS = {
    r"\bbetween\b|[0-9] ?(\.\.|…|to) ?[0-9]": _RANGE,
    r"\b(even|odd)\b": "For an even total write total % 2 == 0, and for an odd one == 1.",
    r"\bis not\b|\w not [0-9]": 'For "is not", write !=.',
    r"\bin [^(]": "Put the list in brackets, as in total in (7, 11).",
    r"\b[0-9]+d[0-9]": 'Dice go in a roll. Name each: roll = { mine = "2d6", yours = "d20" }.',
}
"""Ways of putting things that are natural, but are no part of the grammar."""
_SPOKEN_PAYOUTS = {
    r"evens?( money)?|evs": "1 to 1",
    r"([0-9.]+) ?- ?([0-9.]+)": r"\1 to \2",
    r"- ?([0-9.]+) ?%": r"-\1 to 100",
}
_NOT_PAYOUTS = {
    r"half": 'To win half the stake write "1 to 2", and to lose half of it "-1 to 2".',
    r"lose|loss|push": 'Write result = "lose" or result = "push" in its place.',
    r"double": 'For even money, which doubles the stake, write "1 to 1".',
    r"[0-9.]+ ?/ ?[0-9.]+": 'Put "to" between the profit and the stake, as in "3 to 2".',
    r"\+?[0-9.]+ ?%": 'For a profit of half the stake write "1 to 2", and to lose half "-50%".',
    r"[-+][0-9]{3,}": 'For the line +150 write "150 to 100", and for -400 write "100 to 400".',
    r"[0-9.]+ ?(x|\*|times|[pgesc]p)|[x*] ?[0-9.]+": 'Compare the profit with the stake: "3 to 1".',
}


class Node(NamedTuple):
    """`kind` says what `value` is.

    number: the number. name, call: the name, after its roll's and a dot if it has one.
    kept: the name of a kept value, whatever else is so called.
    test: the comparison in count(>= 5), whose one part is the 5.
    sum, product, compare: the operators between the parts. and, or, not, minus, in: nothing.
    """

    kind: str
    value: Any = None
    parts: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(frozen=True)
class Payout:
    top: Node
    bottom: Node
    includes_stake: bool
    sides: tuple[str, str]
    """The top and the bottom, as they were written."""

    @property
    def nodes(self) -> tuple[Node, ...]:
        return (*self.top.walk(), *self.bottom.walk())


def simplest(number: Exact) -> Exact:
    """Whole numbers as `int`, whose arithmetic is many times quicker."""
    return int(number) if number.denominator == 1 else number


def read_expression(text: str) -> Node:
    parser = _Parser(text, _HABITS)
    node = parser.either()
    parser.expect("")
    return node


def read_condition(text: str) -> Node:
    """Refuses too what would parse, but could only mean something else than it seems to."""
    root = read_expression(text)
    if root.kind == "number" and root.value not in (0, 1):
        raise InputError(
            f"{quoted(text)} always holds. Say what must come to that, as in total == {root.value}."
        )
    for node in root.walk():
        if node.kind in ("and", "or") and any(
            first.kind == "compare"
            and second.kind == "number"
            and second.value
            and second.value is not True
            for first, second in pairwise(node.parts)
        ):
            raise InputError(
                f"In {quoted(text)}, the number after {quoted(node.kind)} is compared with "
                "nothing. Write total in (7, 11), or each comparison in full."
            )
        for part in node.parts[1:] if node.kind == "in" else ():
            ends = [end.value for end in part.parts if end.kind == "number"]
            if part.value == ("-",) and len(ends) == 2 and ends[0] < ends[1]:
                raise InputError(f"In {quoted(text)}, - would subtract. {_RANGE}")
    return root


def read_payout(text: str) -> Payout:
    plain = text.translate(_TYPESET).strip().lower()
    for pattern, meaning in _SPOKEN_PAYOUTS.items():
        if spoken := re.fullmatch(pattern, plain):
            return read_payout(spoken.expand(meaning))
    parser = _Parser(text, {})
    for pattern, advice in _NOT_PAYOUTS.items():
        if re.fullmatch(pattern, plain):
            raise InputError(f"{quoted(text)} is not a payout. {advice}")
    top = parser.either()
    if not parser.ahead:
        # A lone word may be no name in this file, and then it must not be quoted back as advice.
        shown = text.strip() if len(text) < 30 and top.kind != "name" else "3"
        raise InputError(
            f"The payout {quoted(text)} does not say whether the stake is included. Write "
            f'"{shown} to 1" for that much profit, or "{shown} for 1" if it includes the stake.'
        )
    start, end = parser.span
    word = parser.expect("to", ":", "for")
    bottom = parser.either()
    parser.expect("")
    sides = parser.text[:start].strip(), parser.text[end:].strip()
    return Payout(top, bottom, word == "for", sides)


class _Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(self, text: str, habits: Mapping[str, str]) -> None:
        if len(text) > MAX_EXPRESSION_LENGTH:
            raise InputError(
                f"An expression is over the limit of {MAX_EXPRESSION_LENGTH:,} characters. "
                "Split it over several lines."
            )
        self.text = text.translate(_TYPESET)
        self._tokens = _TOKEN.finditer(self.text)
        self._habits = habits
        self._depth = 0
        self.ahead = ""
        self._advance()

    def _advance(self) -> str:
        passed, token = self.ahead, next(self._tokens, None)
        self.ahead, self.span = (token[0].lower(), token.span()) if token else ("", (0, 0))
        return passed

    def _take(self, *wanted: str) -> str:
        return self._advance() if self.ahead in wanted else ""

    def expect(self, *wanted: str) -> str:
        if self.ahead not in wanted:
            raise self._surprise(wanted[0])
        return self._advance()

    def _surprise(self, wanted: str) -> InputError:
        found = self.ahead
        habits = (fix for form, fix in self._habits.items() if re.search(form, self.text.lower()))
        if found and found != "=" and (fix := next(habits, None)):
            advice = f"{quoted(found)} is out of place. {fix}"
        elif found in _MEANT:
            advice = f"{quoted(found)} does not work here. Write {_MEANT[found]} in its place."
        elif found and found in CURLY_QUOTES:
            advice = CURLY_ADVICE
        elif found == ",":
            advice = (
                "a comma is out of place. Write 1000 and 1.5, or a list as in total in (7, 11)."
            )
        elif found:
            advice = (
                f"{quoted(found)} is out of place. Use numbers, names, + - * / // %, "
                "comparisons, and, or, not, in (...), min, max and abs."
            )
        else:
            advice = f"it ends too soon. Add {wanted}."
        return InputError(f"In {quoted(self.text)}, {advice}")

    def _nested(self, read: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MAX_EXPRESSION_NESTING:
            raise InputError(
                f"{quoted(self.text)} nests past the limit of {MAX_EXPRESSION_NESTING} deep. "
                "Simplify it."
            )
        node = read()
        self._depth -= 1
        return node

    def _chain(self, kind: str, operators: tuple[str, ...], read: Callable[[], Node]) -> Node:
        parts, between = [read()], []
        while operator := self._take(*operators):
            between.append(operator)
            parts.append(read())
        return Node(kind, tuple(between), tuple(parts)) if between else parts[0]

    def either(self) -> Node:
        return self._chain("or", ("or",), self._both)

    def _both(self) -> Node:
        return self._chain("and", ("and",), self._denial)

    def _denial(self) -> Node:
        if self._take("not"):
            return Node("not", parts=(self._nested(self._denial),))
        return self._chain("compare", COMPARISONS, self._membership)

    def _membership(self) -> Node:
        node = self._sum()
        if self._take("not"):
            self.expect("in")
            return Node("not", parts=(Node("in", parts=(node, *self._list())),))
        return Node("in", parts=(node, *self._list())) if self._take("in") else node

    def _list(self) -> list[Node]:
        self.expect("(")
        return self._rest_of_list()

    def _rest_of_list(self) -> list[Node]:
        parts = [self._nested(self.either)]
        while self._take(",") and self.ahead != ")":
            parts.append(self._nested(self.either))
        self.expect(")")
        return parts

    def _sum(self) -> Node:
        return self._chain("sum", ("+", "-"), self._product)

    def _product(self) -> Node:
        return self._chain("product", ("*", "/", "//", "%"), self._atom)

    def _atom(self) -> Node:
        if sign := self._take("-", "+"):
            node = self._nested(self._atom)
            return Node("minus", parts=(node,)) if sign == "-" else node
        if self._take("("):
            node = self._nested(self.either)
            self.expect(")")
            return node
        if truth := self._take("true", "false"):
            return Node("number", truth == "true")
        if re.match(r"\.?[0-9]", self.ahead):
            return self._number()
        name = self._name()
        if self._take("."):
            name += f".{self._name()}"
        return self._call(name) if self.ahead == "(" else Node("name", name)

    def _number(self) -> Node:
        text = self._advance()
        number = int(text) if text.isdigit() else simplest(Fraction(text))
        if max(number.numerator, number.denominator) > MAX_VALUE:
            raise InputError(f"{quoted(text)} is over the limit of 18 digits. Shorten it.")
        return Node("number", number)

    def _name(self) -> str:
        if not NAME.match(self.ahead) or self.ahead in KEYWORDS:
            raise self._surprise("a number or a name")
        return self._advance()

    def _call(self, name: str) -> Node:
        roll, _, function = name.rpartition(".")
        allowed = _OF_A_ROLL if roll else _FUNCTIONS
        if function not in allowed:
            raise unknown("function", function, allowed)
        self.expect("(")
        sign = self._take(*COMPARISONS) if function == "count" else ""
        parts = self._rest_of_list()
        several = function in ("min", "max")
        if several != (len(parts) > 1):
            wanted = "two or more numbers" if several else "one number"
            example = f"{function}({'total, 10' if several else '2'})"
            if function in OVER_PLAYERS and len(parts) > 1:
                example = "max(a, b), min(a, b) or a + b"
            raise InputError(f"In {quoted(self.text)}, {function} takes {wanted}: write {example}.")
        return Node("call", name, (Node("test", sign, tuple(parts)),) if sign else tuple(parts))
