"""A file's lines in English."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from oddslab.base.numbers import write_number
from oddslab.base.words import counted, listing
from oddslab.gamefiles.design import (
    AGAIN,
    BEST,
    BUST,
    LEFT,
    LOSE,
    OTHERS,
    OUT,
    PASS,
    PLAYERS,
    PUSH,
    RIGHT,
    SEAT,
    SELF,
    SUITED,
    TURNS,
    WIN,
    WINNERS,
    Cards,
    Line,
    Stage,
)
from oddslab.gamefiles.expressions import Exact, Node, Payout, simplest
from oddslab.gamefiles.program.formulas import constant
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HIGHEST, LOWEST, STRAIGHT, TOTAL
from oddslab.rolling.notation import write_roll
from oddslab.rolling.rolls import Roll, most_dice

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
_RELATIONS = {"==": "is", "!=": "is not"} | {sign: f"is {w}" for sign, w in _AMOUNTS.items()}
_HOW_MANY = _AMOUNTS | {"==": "exactly", "<": "fewer than", ">": "more than"}
_SOME, _NONE = ((">", 0), (">=", 1), ("!=", 0)), (("==", 0), ("<", 1))
_RESULTS = {LOSE: "loses", PUSH: "stake back", BUST: "bust"}
_RESULTS |= {PASS: "the turn passes", AGAIN: "go again", WIN: "win the pot", OUT: "leave the game"}
_OVER_PLAYERS = {
    "sum": "everyone's {} together",
    "most": "the most {} of any player",
    "least": "the least {} of any player",
}
_NAMES = {name: f"the number of {name}" for name in (PLAYERS, TURNS, WINNERS)}
_NAMES[BEST] = "the best so far"
_TESTS = ("and", "or", "not", "in", "compare")


def spoken(name: str) -> str:
    return name.replace("_", " ")


def only_asks_for(line: Line, node: Node) -> bool:
    """Whether the line's condition says no more than that `node` is not 0."""
    tests = (Node("compare", (sign,), (node, Node("number", n))) for sign, n in _SOME)
    return line.when in (node, *tests)


def whose(name: str) -> str:
    """'chips', or "the left player's chips"."""
    side, _, own = name.rpartition(".")
    return f"the {side} player's {spoken(own)}" if side else spoken(own)


def drinking(who: str, amount: str) -> str:
    """`who` is one of DRINKERS, or else words for a player."""
    others = {LEFT: "the left player", RIGHT: "the right player", OTHERS: "everyone else"}
    return f"drink {amount}" if who == SELF else f"{others.get(who, who)} drinks {amount}"


def dice_in(stage: Stage, ending: str = "") -> str:
    """'throw 2d6', or with the `ending` "s", 'draws 1 card from shoe'. "" if there is no roll."""
    groups = []
    for is_drawn, rolls in groupby(stage.rolls.items(), lambda pair: isinstance(pair[1], Cards)):
        named = (_roll(roll) + f" ({spoken(name)})" * bool(name) for name, roll in rolls)
        groups.append(f"{'draw' if is_drawn else 'throw'}{ending} {listing(named)}")
    times = {1: "once", 2: "up to twice"}.get(stage.rethrows, f"up to {stage.rethrows} times")
    return listing(groups) + f" (any of which may be thrown again, {times})" * bool(stage.rethrows)


def _roll(roll: Roll | Cards) -> str:
    if not isinstance(roll, Cards):
        return write_roll(roll)
    cards = (
        counted(roll.count, "card") if isinstance(roll.count, int) else f"({roll.count.text}) cards"
    )
    return f"{cards} from {spoken(roll.deck)}"


@dataclass(frozen=True)
class Wording:
    """Settings are spoken as their values."""

    stage: Stage
    settings: Mapping[str, Exact]
    changed: frozenset[str] = frozenset()
    """The values that the line has been said to change. Its expressions still read the old ones."""

    def choice(self, line: Line) -> str:
        """An option's name is given even beside a label, since cribs and strategies use it."""
        picks = [
            f"{spoken(name)} from {self.amount(low)} to {self.amount(high)}"
            for name, (low, high) in line.pick.items()
        ]
        choice = f"on choosing {spoken(line.option)}" + f" with {listing(picks)}" * bool(picks)
        if line.label:
            return f"{choice} ({line.label})"
        return choice + (f", if {self.claim(line.when)}" if line.when else "")

    def condition(self, line: Line) -> str:
        if line.option:
            return line.label or self.choice(line)
        if line.when:
            return line.label or self.claim(line.when)
        return line.label or ("always" if line is self.stage.lines[0] else "otherwise")

    def action(self, line: Line, with_payout: bool = True) -> str:
        parts = [drinking(who, self.amount(node)) for who, node in line.drinks.items()]
        parts += [f"{spoken(name)} counts {self.amount(node)}" for name, node in line.tally.items()]
        parts += [f"mark {spoken(line.mark)}"] * bool(line.mark)
        words = self
        for name, node in (*line.keep.items(), *line.add.items()):
            is_kept = name in line.keep
            parts.append(
                f"{whose(name)} becomes {words.amount(node)}"
                if is_kept
                else words._addition(name, node)
            )
            words = replace(words, changed=words.changed | {name})
        if line.pays:
            parts.append(words.payout(line.pays) if with_payout else "see the payouts")
        elif line.score:
            parts.append(f"score {words.amount(line.score)}")
        elif line.next is not None:
            again = self.stage.kind == "stage" and line.next == self.stage.name
            parts.append("go again" if again else f"go to {spoken(line.next)}")
        else:
            parts.append(_RESULTS[line.result])
        return "; ".join(parts)

    def payout(self, pays: Payout) -> str:
        top, bottom = self._term(pays.top), self._term(pays.bottom)
        is_loss = pays.top.kind == "minus" or (self._constant(pays.top) or 0) < 0
        if is_loss and top.startswith("-") and not pays.includes_stake:
            return f"loses {top[1:]} for each {bottom} staked"
        return f"pays {top} {'for' if pays.includes_stake else 'to'} {bottom}"

    def _addition(self, name: str, node: Node) -> str:
        if node.kind == "minus":
            return f"take {self.amount(node.parts[0])} from {whose(name)}"
        return f"add {self.amount(node)} to {whose(name)}"

    def claim(self, node: Node) -> str:
        if node.kind in ("and", "or"):
            claims = (
                f"({self.claim(part)})" if part.kind in ("and", "or") else self.claim(part)
                for part in node.parts
            )
            return f" {node.kind} ".join(claims)
        denied = node.kind == "not"
        inner = node.parts[0] if denied else node
        if inner.kind == "in":
            first, *listed = map(self.amount, inner.parts)
            return f"{first} is {'not ' * denied}{listing(listed, 'or')}"
        if (inner.kind, inner.value) == ("call", "won"):
            return f"seat {self.amount(inner.parts[0])} is {'not ' * denied}a winner"
        if inner.kind not in _TESTS:
            return self.comparison(inner, "==" if denied else "!=", Node("number", 0))
        if denied:
            return f"not ({self.claim(inner)})"
        if node.value == ("<=", "<="):
            low, middle, high = map(self.amount, node.parts)
            return f"{middle} is from {low} to {high}"
        return " and ".join(map(self.comparison, node.parts, node.value, node.parts[1:]))

    def comparison(self, left: Node, sign: str, right: Node) -> str:
        roll, kind = self.stage.asks(left) or (0, TOTAL)
        number = self._constant(right)
        thrown = list(self.stage.rolls.values())[roll] if kind != TOTAL else 0
        if kind in (COUNT, ALIKE) and isinstance(number, int) and not isinstance(thrown, Cards):
            where = self._of_roll(roll)
            face = self.amount(left.parts[0]) if kind == COUNT else ""
            if kind == COUNT and (sign, number) in _SOME + _NONE:
                return f"{'no' if (sign, number) in _NONE else 'any'} die{where} shows {face}"
            if sign in _HOW_MANY and (kind == COUNT or number > 1):
                dice = f"{_HOW_MANY[sign]} {counted(number, 'die', 'dice')}{where}"
                if number == most_dice(thrown) and sign in ("==", ">="):
                    dice = {1: "the die", 2: "both dice"}.get(number, f"all {number} dice") + where
                elif kind == ALIKE and sign == "==":
                    dice = f"at best {number} dice{where}"
                return f"{dice} show{'s' * (number == 1)} {face}" if face else f"{dice} are alike"
        if (
            sign == "=="
            and (left.value, right.value) == (SEAT, PLAYERS)
            and self._is_ours(SEAT, PLAYERS)
        ):
            return "it is the last seat's turn"
        relation = "equals" if sign == "==" and number is None else _RELATIONS[sign]
        return f"{self.amount(left)} {relation} {self.amount(right)}"

    def _is_ours(self, *names: str) -> bool:
        """Whether the file leaves these names their built-in meaning."""
        return self.stage.own_names.isdisjoint(names)

    def amount(self, node: Node) -> str:
        if (number := self._constant(node)) is not None:
            return write_number(Fraction(number))
        if asked := self.stage.asks(node):
            roll, kind = asked
            if kind == TOTAL and (name := list(self.stage.rolls)[roll]):
                return spoken(name)
            words = _FACTS[kind].format(*map(self._term, node.parts))
            if node.parts and kind in (HIGHEST, LOWEST):
                words = f"the sum of {words.removesuffix(' die')} {self._term(node.parts[0])} dice"
            if isinstance(list(self.stage.rolls.values())[roll], Cards):
                words = re.sub(r"\b(die|dice)\b", lambda m: "card" + "s" * (m[0] == "dice"), words)
            return words + self._of_roll(roll)
        if node.kind == "test":
            sign = (_AMOUNTS | {"==": "", "!=": "other than"})[node.value]
            return f"{sign} {self._term(node.parts[0])}".strip()
        if node.kind == "name":
            if node.value in self.changed:
                side, _, own = whose(node.value).rpartition("'s ")
                return f"{side}'s old {own}" if side else f"the old {own}"
            return (
                _NAMES[node.value]
                if node.value in _NAMES and self._is_ours(node.value)
                else whose(node.value)
            )
        if node.kind in _TESTS:
            return f"(1 if {self.claim(node)}, or else 0)"
        terms = list(map(self._term, node.parts))
        if node.kind == "minus":
            return f"-{terms[0]}"
        if node.kind == "call" and node.value in _OVER_PLAYERS:
            return _OVER_PLAYERS[node.value].format(terms[0])
        if node.kind == "call" and node.value == "won":
            return f"(1 if {self.claim(node)}, or else 0)"
        if node.kind == "call":
            word = {"min": "least", "max": "greatest", "abs": "size"}[node.value]
            if len(terms) == 2:
                word = {"min": "lesser", "max": "greater"}[node.value]
            return f"the {word} of {listing(terms)}"
        signs = ({"*": "×", "%": "mod"}.get(sign, sign) for sign in node.value)
        return " ".join([terms[0], *(f"{s} {t}" for s, t in zip(signs, terms[1:], strict=True))])

    def _term(self, node: Node) -> str:
        compound = node.kind in ("sum", "product", "call") and not self.stage.asks(node)
        bracketed = compound and self._constant(node) is None
        return f"({self.amount(node)})" if bracketed else self.amount(node)

    def _constant(self, node: Node) -> Exact | None:
        number = constant(node, self.stage, self.settings)
        return None if number is None else simplest(number)

    def _of_roll(self, roll: int) -> str:
        name = list(self.stage.rolls)[roll]
        return f" of {spoken(name)}" if name else ""
