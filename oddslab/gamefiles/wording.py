"""A file's lines in English, for table cards, rules pages and narration."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from oddslab.base.numbers import write_number
from oddslab.base.words import counted, listing
from oddslab.gamefiles.design import BEST, BUST, LOSE, PUSH, Design, Line, Stage
from oddslab.gamefiles.evaluation import Scope
from oddslab.gamefiles.expressions import Exact, Node
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HIGHEST, LOWEST, TOTAL

NO_LINE = "anything else"

_FACTS = {
    TOTAL: "the total",
    HIGHEST: "the highest die",
    LOWEST: "the lowest die",
    COUNT: "the number of dice showing {}",
    DIE: "die {}",
    ALIKE: "the number of dice alike",
    DISTINCT: "the number of different faces",
}
_AMOUNTS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}
_RELATIONS = {"==": "is", "!=": "is not"} | {sign: f"is {w}" for sign, w in _AMOUNTS.items()}
_HOW_MANY = _AMOUNTS | {"==": "exactly", "<": "fewer than", ">": "more than"}
_SOME, _NONE = ((">", 0), (">=", 1), ("!=", 0)), (("==", 0), ("<", 1))
_RESULTS = {LOSE: "loses", PUSH: "stake back", BUST: "bust"}
_TESTS = ("and", "or", "not", "in", "compare")


def spoken(name: str) -> str:
    return name.replace("_", " ")


def only_asks_for(line: Line, node: Node) -> bool:
    """Whether the line's condition says no more than that `node` is not 0."""
    tests = (Node("compare", (sign,), (node, Node("number", n))) for sign, n in _SOME)
    return line.when in (node, *tests)


def dice_in(stage: Stage) -> str:
    return listing(
        f"{roll} ({spoken(name)})" if name else roll for name, roll in stage.rolls.items()
    )


@dataclass(frozen=True)
class Wording:
    """Settings are spoken as their values."""

    stage: Stage
    settings: Mapping[str, Exact]

    def condition(self, line: Line) -> str:
        if line.when:
            return line.label or self.claim(line.when)
        return line.label or ("always" if line is self.stage.lines[0] else "otherwise")

    def action(self, line: Line) -> str:
        parts = [f"drink {self.amount(line.drinks)}"] if line.drinks else []
        parts += [f"{spoken(name)} becomes {self.amount(node)}" for name, node in line.keep.items()]
        if line.pays:
            word = "for" if line.pays.includes_stake else "to"
            parts.append(f"pays {self._term(line.pays.top)} {word} {self._term(line.pays.bottom)}")
        elif line.score:
            parts.append(f"score {self.amount(line.score)}")
        elif line.next is not None:
            again = self.stage.kind == "stage" and line.next == self.stage.name
            parts.append("go again" if again else f"go to {spoken(line.next)}")
        else:
            parts.append(_RESULTS[line.result])
        return "; ".join(parts)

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
        if kind in (COUNT, ALIKE) and isinstance(number, int):
            where = self._of_roll(roll)
            face = self.amount(left.parts[0]) if kind == COUNT else ""
            if kind == COUNT and (sign, number) in _SOME + _NONE:
                return f"{'no' if (sign, number) in _NONE else 'any'} die{where} shows {face}"
            if sign in _HOW_MANY and (kind == COUNT or number > 1):
                dice = f"{_HOW_MANY[sign]} {counted(number, 'die', 'dice')}{where}"
                if number == list(self.stage.rolls.values())[roll].kept and sign in ("==", ">="):
                    dice = {1: "the die", 2: "both dice"}.get(number, f"all {number} dice") + where
                elif kind == ALIKE and sign == "==":
                    dice = f"at best {number} dice{where}"
                return f"{dice} show{'s' * (number == 1)} {face}" if face else f"{dice} are alike"
        return f"{self.amount(left)} {_RELATIONS[sign]} {self.amount(right)}"

    def amount(self, node: Node) -> str:
        if (number := self._constant(node)) is not None:
            return write_number(Fraction(number))
        if asked := self.stage.asks(node):
            roll, kind = asked
            if kind == TOTAL and (name := list(self.stage.rolls)[roll]):
                return spoken(name)
            return _FACTS[kind].format(*map(self._term, node.parts)) + self._of_roll(roll)
        if node.kind == "name":
            is_best = node.value == BEST
            return "the best so far" if is_best else spoken(node.value)
        if node.kind in _TESTS:
            return f"(1 if {self.claim(node)}, or else 0)"
        terms = list(map(self._term, node.parts))
        if node.kind == "minus":
            return f"-{terms[0]}"
        if node.kind == "call":
            word = {"min": "least", "max": "greatest", "abs": "size"}[node.value]
            return f"the {word} of {listing(terms)}"
        signs = ({"*": "×", "%": "mod"}.get(sign, sign) for sign in node.value)
        return " ".join([terms[0], *(f"{s} {t}" for s, t in zip(signs, terms[1:], strict=True))])

    def _term(self, node: Node) -> str:
        compound = node.kind in ("sum", "product", "call") and not self.stage.asks(node)
        bracketed = compound and self._constant(node) is None
        return f"({self.amount(node)})" if bracketed else self.amount(node)

    def _constant(self, node: Node) -> Exact | None:
        return Scope(self.stage, self.settings).constant(node)

    def _of_roll(self, roll: int) -> str:
        name = list(self.stage.rolls)[roll]
        return f" of {spoken(name)}" if name else ""


def how_to_play(design: Design) -> Iterator[str]:
    dice = dice_in(design.openings[0])
    if contest := design.contest:
        winner = "lowest" if contest.lowest_wins else "highest"
        rake = f", less {write_number(contest.rake * 100)}% for the house" * bool(contest.rake)
        tie = "everyone plays again" if contest.replays_ties else "it is shared"
        yield (
            f"Everyone antes 1. In seat order, each {f'throws {dice} and ' * bool(dice)}follows "
            "the first line that fits, until a score or a bust. If no line fits, that is a bust. "
            f"The {winner} score takes the pot{rake}. On a tie, or if all bust, {tie}."
        )
    else:
        yield (
            f"Place your bets{f', then throw {dice}' * bool(dice)}. For each bet, the first line "
            "that fits applies. If none does, the bet is lost."
        )


def steps(design: Design, settings: Mapping[str, Exact]) -> Iterator[tuple[str, str, str]]:
    """Every line: where it stands, when it applies, and what it does."""
    for stage in design.every_stage:
        wording = Wording(stage, settings)
        title = spoken(stage.name) if stage.kind == "stage" else stage.name or "start"
        if stage.kind == "stage" and stage.rolls:
            title += f": throw {dice_in(stage)}"
        for place, line in enumerate(stage.lines):
            yield "" if place else title, wording.condition(line), wording.action(line)
