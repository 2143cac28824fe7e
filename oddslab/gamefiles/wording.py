"""A file's conditions and amounts in English."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from oddslab.base.numbers import write_number
from oddslab.base.words import counted, listing
from oddslab.gamefiles.design import (
    BEST,
    LEFT,
    OTHERS,
    PLAYERS,
    RIGHT,
    SEAT,
    SELF,
    STAGE,
    SUITED,
    TURNS,
    WINNERS,
    Cards,
    Line,
    Stage,
)
from oddslab.gamefiles.expressions import Exact, Node, Payout, simplest
from oddslab.gamefiles.nouns import PEOPLE, PRONOUNS, is_plural, noun_for, spoken
from oddslab.gamefiles.program.formulas import constant
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HIGHEST, LOWEST, STRAIGHT, TOTAL
from oddslab.rolling.rolls import Pool, most_dice

NO_LINE = "anything else"

_FACTS = {
    TOTAL: "the total",
    HIGHEST: "the highest die",
    LOWEST: "the lowest die",
    COUNT: "the number of dice showing {}",
    DIE: "die {}",
    ALIKE: "the number of dice alike",
    DISTINCT: "the number of different faces",
    STRAIGHT: "the length of the longest straight",
    SUITED: "the largest number of cards in one suit",
}
_AMOUNTS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}
_RELATIONS = _AMOUNTS | {"==": "", "!=": "not"}
_HOW_MANY = _AMOUNTS | {"==": "exactly", "<": "fewer than", ">": "more than"}
_SOME, _NONE = ((">", 0), (">=", 1), ("!=", 0)), (("==", 0), ("<", 1))
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_OVER_PLAYERS = {
    "sum": "the sum of everyone's {}",
    "most": "the highest of anyone's {}",
    "least": "the lowest of anyone's {}",
}
_NAMES = {
    PLAYERS: "the number of players",
    TURNS: "the number of turns played",
    WINNERS: "the number of winners",
    BEST: "the best score so far",
    SEAT: "the player's seat",
}
_TESTS = ("and", "or", "not", "in", "compare")
_MOST_TERMS = 3


class ReadsAsCode(Exception):
    """There is no way to say it but with brackets, notation or a programmer's names."""


def only_asks_for(line: Line, node: Node) -> bool:
    """Whether the line's condition says no more than that `node` is not 0."""
    tests = (Node("compare", (sign,), (node, Node("number", n))) for sign, n in _SOME)
    return line.when in (node, *tests)


def drinking(who: str, amount: str) -> str:
    """`who` is one of DRINKERS, or else words for a player."""
    others = {LEFT: "the left neighbour", RIGHT: "the right neighbour", OTHERS: "everyone else"}
    return f"drink {amount}" if who == SELF else f"{others.get(who, who)} drinks {amount}"


@dataclass(frozen=True)
class Wording:
    """Settings are spoken as their values."""

    stage: Stage
    settings: Mapping[str, Exact]
    yours: frozenset[str] = frozenset()
    """The names that each player has one of, where the reader is spoken to as that player."""
    called: Mapping[str, str] = field(default_factory=dict)
    """Words that take the place of a name's usual ones."""
    is_strict: bool = False
    """True to raise ReadsAsCode in place of falling back on brackets and quotes."""

    def as_code(self, text: str, form: str = "“{}”") -> str:
        if self.is_strict:
            raise ReadsAsCode
        return form.format(text)

    def name(self, name: str) -> str:
        """'the point', 'your chips', or "the left neighbour's chips"."""
        if name in self.called:
            return self.called[name]
        if name in _NAMES and self._is_ours(name):
            return _NAMES[name]
        side, _, own = name.rpartition(".")
        owner = f"the {side} neighbour's" if side else "your" if own in self.yours else "the"
        noun = noun_for(own, self.stage.own_names, self.stage.rolls)
        if not noun:
            return f"{owner} " * bool(side) + self.as_code(own)
        return f"{owner} " + (noun if owner == "the" else noun.removeprefix("player's "))

    def condition(self, line: Line) -> str:
        """When the line applies."""
        if line.label:
            return line.label
        if line.option:
            choice = f"the player chooses “{spoken(line.option)}”"
            return choice + (f" when {self.claim(line.when)}" if line.when else "")
        if line.when:
            return self.claim(line.when)
        return "always" if line is self.stage.lines[0] else NO_LINE

    def row(self, line: Line) -> str:
        """The condition, with the stage where that would otherwise be in doubt."""
        is_placed = self.stage.kind == STAGE and not (line.label or line.option)
        if is_placed and line is self.stage.lines[0] and not line.when:
            return f"play reaches “{spoken(self.stage.name)}”"
        return f"at “{spoken(self.stage.name)}”, " * is_placed + self.condition(line)

    def payout(self, pays: Payout) -> str:
        top, bottom = self.term(pays.top), self.term(pays.bottom)
        is_loss = pays.top.kind == "minus" or (self.constant(pays.top) or 0) < 0
        if is_loss and not pays.includes_stake:
            return f"loses {re.sub('^(-|minus )', '', top)} for each {bottom} staked"
        return f"{top} {'for' if pays.includes_stake else 'to'} {bottom}"

    def truth(self, node: Node) -> bool | None:
        """Whether it holds, if the settings alone decide that."""
        if node.kind not in ("and", "or"):
            return None if (number := self.constant(node)) is None else bool(number)
        truths, decisive = set(map(self.truth, node.parts)), node.kind == "or"
        return decisive if decisive in truths else None if None in truths else not decisive

    def claim(self, node: Node) -> str:
        if (truth := self.truth(node)) is not None:
            return "always" if truth else "never"
        if node.kind in ("and", "or"):
            return self._joined(node)
        denied = node.kind == "not"
        inner = node.parts[0] if denied else node
        if inner.kind == "in":
            listed = listing(map(self.amount, inner.parts[1:]), "or")
            return f"{self._subject(inner.parts[0])} {'not ' * denied}{listed}"
        if (inner.kind, inner.value) == ("call", "won"):
            return f"seat {self.amount(inner.parts[0])} is {'not ' * denied}a winner"
        if inner.kind not in _TESTS:
            return self.comparison(inner, "==" if denied else "!=", Node("number", 0))
        if denied and inner.kind == "compare" and len(inner.parts) == 2:
            return self.comparison(inner.parts[0], _OPPOSITES[inner.value[0]], inner.parts[1])
        if denied:
            return f"it is not so that {self.as_code(self.claim(inner), '({})')}"
        if node.value == ("<=", "<="):
            low, middle, high = node.parts
            return f"{self._subject(middle)} from {self.amount(low)} to {self.amount(high)}"
        return " and ".join(map(self.comparison, node.parts, node.value, node.parts[1:]))

    def _joined(self, node: Node) -> str:
        """A comma or "either" does the work of one level of brackets."""
        claims, joint, subject = [], f" {node.kind} ", ""
        parts = [part for part in node.parts if self.truth(part) is None]
        if len(parts) == 1:
            return self.claim(parts[0])
        for part in parts:
            claim = self.claim(part)
            if part.kind in ("and", "or"):
                joint = f", {node.kind} "
                if any(inner.kind in ("and", "or") for inner in part.parts):
                    claim = self.as_code(claim, "({})")
                claim = "either " * (part.kind == "or" and " or " in claim) + claim
            # "The hand is over 16 and the hand is under 22" names the hand only once.
            is_plain = part.kind == "compare" and len(part.parts) == 2
            before, subject = subject, f"{self._subject(part.parts[0])} " if is_plain else ""
            claims.append(claim.removeprefix(before) if before == subject else claim)
            subject *= claim.startswith(subject)
        return joint.join(claims)

    def _subject(self, node: Node) -> str:
        """The amount, with "is" or "are"."""
        words = self.amount(node)
        name = node.value.rpartition(".")[2] if node.kind == "name" else ""
        is_bare = name in self.stage.own_names and words.endswith(spoken(name))
        return f"{words} {'are' if is_bare and is_plural(name) else 'is'}"

    def comparison(self, left: Node, sign: str, right: Node) -> str:
        number = self.constant(right)
        if isinstance(number, int) and (idiom := self._idiom(left, sign, number)):
            return idiom
        ends = left.value, right.value
        if sign == "==" and ends == (SEAT, PLAYERS) and self._is_ours(SEAT, PLAYERS):
            return "it is the last seat's turn"
        relation = "the same as" if sign == "==" and number is None else _RELATIONS[sign]
        return " ".join(filter(None, (self._subject(left), relation, self.amount(right))))

    def _idiom(self, left: Node, sign: str, number: int) -> str:
        """The comparison as it is said at a table, or "" if there is no special way."""
        if left.value == ("%",) and sign in ("==", "!="):
            divisor, holds = self.constant(left.parts[1]), sign == "=="
            if divisor == 2 and number in (0, 1):
                return f"{self._subject(left.parts[0])} {'odd' if holds == number else 'even'}"
            if divisor and not number:
                return (
                    f"{self._subject(left.parts[0])} {'not ' * (not holds)}a multiple of {divisor}"
                )
        are_held = left.kind == "name" and left.value in self.yours and is_plural(left.value)
        if are_held and sign in _HOW_MANY and number != 1:
            amount = "no" if (sign, number) == ("==", 0) else f"{_HOW_MANY[sign]} {number}"
            return f"you have {amount} {self.name(left.value).removeprefix('your ')}"
        roll, kind = self.stage.asks(left) or (0, TOTAL)
        if kind not in (COUNT, ALIKE, DISTINCT):
            return ""
        thrown, where = list(self.stage.rolls.values())[roll], self._of_roll(roll)
        if isinstance(thrown, Cards):
            return ""
        if kind != COUNT and (sign, number) == ("==", 1):
            return f"{'no two' if kind == ALIKE else 'all the'} dice{where} are alike"
        if kind == DISTINCT:
            return ""
        face = self.amount(left.parts[0]) if kind == COUNT else ""
        if kind == COUNT and (sign, number) in _SOME + _NONE:
            return f"{'no' if (sign, number) in _NONE else 'a'} die{where} shows {face}"
        if sign not in _HOW_MANY or (kind == ALIKE and number <= 1):
            return ""
        dice = f"{_HOW_MANY[sign]} {counted(number, 'die', 'dice')}{where}"
        if number == most_dice(thrown) and sign in ("==", ">="):
            dice = {1: "the die", 2: "both dice"}.get(number, f"all {number} dice") + where
        elif kind == ALIKE and number == most_dice(thrown) and sign == "<":
            return f"the dice{where} are not all alike"
        elif kind == ALIKE and sign == "==":
            dice = f"at best {number} dice{where}"
        return f"{dice} show{'s' * (number == 1)} {face}" if face else f"{dice} are alike"

    def _is_ours(self, *names: str) -> bool:
        """Whether the file leaves these names their built-in meaning."""
        return self.stage.own_names.isdisjoint(names)

    def amount(self, node: Node) -> str:
        if (number := self.constant(node)) is not None:
            return write_number(Fraction(number))
        if node.kind == "name" and node.value in self.called:
            return self.called[node.value]
        if asked := self.stage.asks(node):
            return self._fact(node, *asked)
        if node.kind == "test":
            face = self.term(node.parts[0])
            forms = {">=": "{} or more", "<=": "{} or less", "==": "{}", "!=": "anything but {}"}
            return (forms | {">": "over {}", "<": "under {}"})[node.value].format(face)
        if node.kind == "name":
            return self.name(node.value)
        if node.kind in _TESTS or node.value == "won":
            return self.as_code(f"1 if {self.claim(node)}, or else 0", "({})")
        if node.kind == "call" and node.value in _OVER_PLAYERS:
            return self._over_players(node.value, node.parts[0])
        if node.kind == "sum":
            return self._worked_out(node, [self._addend(part) for part in node.parts])
        if node.kind == "product":
            return self._product(node)
        if node.value == "abs" and node.parts[0].value == ("-",):
            return f"the difference between {listing(map(self.term, node.parts[0].parts))}"
        terms = list(map(self.term, node.parts))
        if node.kind == "minus":
            return f"minus {terms[0]}"
        word = {"min": "least", "max": "greatest", "abs": "size"}[node.value]
        if len(terms) == 2:
            word = {"min": "lesser", "max": "greater"}[node.value]
        return f"the {word} of {listing(terms)}"

    def _fact(self, node: Node, roll: int, kind: int) -> str:
        name, thrown = list(self.stage.rolls.items())[roll]
        is_drawn = isinstance(thrown, Cards)
        if kind == TOTAL and name:
            if name in PEOPLE and isinstance(thrown, Cards) and thrown.count == 1:
                return f"the {name}'s card"
            return self.name(name) + "' total" * (is_plural(name) and name.endswith("s"))
        if kind == TOTAL and isinstance(thrown, Cards | Pool) and thrown.count == 1:
            word = "card" if is_drawn else "throw"
            return f"the {word if self._is_ours(word) else 'total'}"
        faces = map(self.amount if kind == COUNT else self.term, node.parts)
        words = _FACTS[kind].format(*faces)
        if node.parts and kind in (HIGHEST, LOWEST):
            words = f"the sum of {words.removesuffix(' die')} {self.term(node.parts[0])} dice"
        if is_drawn:
            words = re.sub(r"\b(die|dice)\b", lambda m: "card" + "s" * (m[0] == "dice"), words)
        return words + self._of_roll(roll)

    def _over_players(self, function: str, node: Node) -> str:
        own = node.parts[0] if node.value == (">",) and self.constant(node.parts[1]) == 0 else node
        noun = noun_for(own.value, self.stage.own_names) if own.kind == "name" else ""
        if noun and own is not node and function == "sum":
            return f"the number of players with any {noun}"
        words = noun if own is node and own.value not in PRONOUNS else ""
        return _OVER_PLAYERS[function].format(words or self.as_code(self.amount(node), "({})"))

    def _product(self, node: Node) -> str:
        parts = node.parts
        if node.value == ("*",) and self.constant(parts[1]) is not None:
            parts = parts[::-1]
        terms = list(map(self.term, parts))
        if node.value == ("*",) and terms[0] in ("1", "2"):
            return "twice " * (terms[0] == "2") + terms[1]
        if node.value == ("/",) and terms[1] == "2":
            return f"half {terms[0]}"
        if node.value == ("//",):
            return f"the number of whole times that {terms[1]} goes into {terms[0]}"
        if node.value == ("%",):
            return f"the remainder of {terms[0]} divided by {terms[1]}"
        return self._worked_out(node, terms)

    def _worked_out(self, node: Node, terms: list[str]) -> str:
        words = terms[0]
        for sign, term in zip(node.value, terms[1:], strict=True):
            words += f" {_OPERATIONS.get(sign, sign)} {term}"
        is_plain = len(terms) <= _MOST_TERMS and set(node.value) <= set(_OPERATIONS)
        return words if is_plain else self.as_code(words, "{}")

    def _addend(self, node: Node) -> str:
        """A multiple needs no brackets: "10 plus twice the mugs"."""
        is_multiple = node.value == ("*",) and any(self.constant(part) for part in node.parts)
        return self.amount(node) if is_multiple else self.term(node)

    def term(self, node: Node) -> str:
        """An amount inside another."""
        words = self.amount(node)
        compound = node.kind in ("sum", "product", "call") and not self.stage.asks(node)
        return self.as_code(words, "({})") if compound and self.constant(node) is None else words

    def constant(self, node: Node) -> Exact | None:
        number = constant(node, self.stage, self.settings)
        return None if number is None else simplest(number)

    def _of_roll(self, roll: int) -> str:
        name = list(self.stage.rolls)[roll]
        return f" of {self.owner(name)}" if name else ""

    def owner(self, roll: str) -> str:
        """Who or what a named roll is thrown for."""
        return f"the {roll}" if roll in PEOPLE else self.name(roll)
