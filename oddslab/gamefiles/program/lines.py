"""What one line does when it applies, and what its expressions can see."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from oddslab.gamefiles.design import SEAT, SIDE_BET, Line, Stage
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.program.builder import Value, never
from oddslab.gamefiles.program.facts import Askable, fact_value
from oddslab.gamefiles.program.formulas import Formulas
from oddslab.gamefiles.program.game import GameWriter
from oddslab.gamefiles.program.operations import Failure, Place
from oddslab.gamefiles.program.ratios import Ratio
from oddslab.rolling.facts import Fact

MAX_DRINKS = 1000


class Applied(NamedTuple):
    """What a line's note is about. Its values have keys such as "keep hand" and "drinks left"."""

    stage: Stage
    line: Line | None


@dataclass(frozen=True)
class Scope:
    game: GameWriter
    stage: Stage
    fact: Callable[[int, Fact], Value] = lambda roll, fact: 0
    """Gives a fact of the roll in that place."""
    local: Mapping[str, Ratio] = field(default_factory=dict)
    """Picks, and other names that mean something only here."""

    def knowing(self, local: Mapping[str, Ratio]) -> Scope:
        return replace(self, local={**self.local, **local})

    def seen(self, place: int = 0) -> Formulas:
        return Formulas(self.game.code, lambda node: self._meaning(node, place))

    def _meaning(self, node: Node, place: int) -> Ratio | None:
        if not (asked := self.stage.asks(node)):
            is_local = node.kind == "name" and node.value in self.local
            return self.local[node.value] if is_local else self.game.meaning(node, place, self.seen)
        roll, kind = asked
        inside, sign = node.parts[0] if node.parts else None, "=="
        if inside and inside.kind == "test":
            inside, sign = inside.parts[0], inside.value
        askable = Askable(self.game.design, list(self.stage.rolls.values())[roll])
        of = self.seen(place).value(inside) if inside else None
        return Ratio(
            fact_value(self.game.code, askable, lambda fact: self.fact(roll, fact), kind, sign, of)
        )


def write_plain_lines(scope: Scope) -> None:
    """For lines among which there is no option."""
    code = scope.game.code
    with code.when():
        for line in scope.stage.lines:
            code.place = Place(line.path, scope.stage.title)
            with code.case(scope.seen().holds(line.when)):
                act(scope, line)
        act(scope, None)


def act(scope: Scope, line: Line | None, rewrite: Callable[[Node], Node] = lambda n: n) -> None:
    """All of a line's values are worked out before anything is stored."""
    game, stage, code = scope.game, scope.stage, scope.game.code
    if never(code.mask):
        return
    told = {SEAT: Ratio(game.seat)}
    if line is None:
        code.note(Applied(stage, None), told)
        game.finish(stage, None, None)
        return
    code.place = Place(line.path, stage.title)

    def value_of(node: Node) -> Ratio:
        return scope.seen().value(rewrite(node))

    stores = line.keep or line.add
    kept = {name: value_of(node) for name, node in game.changes(line).items()} if stores else {}
    drinks = {who: _drinks(scope, value_of(node)) for who, node in line.drinks.items()}
    counted = {name: value_of(node) for name, node in line.tally.items()}
    value = value_of(line.score) if line.score else None
    if line.pays:
        value = _profit(scope, value_of(line.pays.top), value_of(line.pays.bottom), line)
    picks = {name: scope.local[name] for name in line.pick}
    for key, values in (("keep", kept), ("drinks", drinks), ("tally", counted), ("pick", picks)):
        told |= {f"{key} {name}": amount for name, amount in values.items()}
    code.note(Applied(stage, line), told | ({"value": value} if value else {}))

    for name, amount in (counted | ({line.mark: Ratio(1)} if line.mark else {})).items():
        if stage.kind == SIDE_BET:
            code.count(name, [stage.name], amount)
        else:
            code.count(name, game.subjects, amount, game.seat)
    for who, amount in drinks.items():
        game.drink(who, amount)
    game.keep(line, kept)
    if line.next is None:
        game.finish(stage, line, value)
    else:
        code.go_to(game.enter(game.design.stages[line.next]))


def _drinks(scope: Scope, amount: Ratio) -> Ratio:
    code = scope.game.code
    failure = Failure(
        code.place,
        f"drinks must come to between 0 and {MAX_DRINKS:,} on any throw, and do not",
        'Bound it with min or max, as in "max(total - 7, 0)".',
    )
    code.fail((amount.top < 0) | code.compare(">", amount, Ratio(MAX_DRINKS)), failure)
    return amount


def _profit(scope: Scope, paid: Ratio, stake: Ratio, line: Line) -> Ratio:
    code = scope.game.code
    failure = Failure(code.place, "The stake in a payout is negative", 'Write a loss as "-2 to 1".')
    code.fail(stake.top < 0, failure)
    includes_stake = bool(line.pays and line.pays.includes_stake)
    return code.arithmetic("-", code.arithmetic("/", paid, stake), Ratio(int(includes_stake)))
