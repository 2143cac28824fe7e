"""The dice that a stage throws, and the results among which the file's lines can distinguish."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.exact.pools import MAX_READINGS, Count, die_ways, explosions_needed
from oddslab.gamefiles.design import Design, Stage
from oddslab.gamefiles.evaluation import Scope, Shown
from oddslab.gamefiles.expressions import Exact
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HAND, Fact
from oddslab.rolling.loading import Loading
from oddslab.rolling.notation import Pool, Roll
from oddslab.rolling.stack import SCRATCH_SIZE

MAX_HAND = SCRATCH_SIZE
"""The most dice that a roll can keep while dropping others, or compare with one another."""
MAX_ROLL_STEPS = 6_000_000
"""For counting all the rolls of a file."""

_FEW_FACES = 12

Asked = tuple[int, Exact | None]
"""A kind of fact, and the face or place that it is about; None if that changes during a game."""


def _whole_weights(chances: Sequence[Fraction]) -> list[int]:
    scale = lcm(*(chance.denominator for chance in chances))
    return [int(chance * scale) for chance in chances]


class Reader:
    """One roll, and the facts that are asked about it."""

    def __init__(self, roll: Roll, asked: Collection[Asked], loading: Loading) -> None:
        self.roll = roll
        self.explosions = [_most_explosions(pool, loading) for pool in roll.pools]
        pools = list(zip(roll.pools, self.explosions, strict=True))
        if sum(pool.sides * (depth + 1) for pool, depth in pools) > MAX_READINGS:
            raise InputError(
                f"{quoted(roll)} passes the limit of {MAX_READINGS:,} results. Use smaller dice."
            )
        dice = [die_ways(pool, depth) for pool, depth in pools]
        self.facts = _facts_for(roll, asked, {face for die in dice for face in die})
        self.compares = any(fact.kind in (ALIKE, DISTINCT, HAND) for fact in self.facts)
        held = [pool.kept for pool in roll.pools if pool.kept < pool.count]
        if max([*held, roll.kept * self.compares, len(self.facts)]) > MAX_HAND:
            raise InputError(
                f"{quoted(roll)} passes the limit of {MAX_HAND} dice that can be kept from a "
                "larger pool, or compared with one another. Use fewer."
            )
        self._fair = Count(roll, self.facts, dice)
        self.steps = self._fair.steps
        self.readings = sorted(self._fair.ways)

    def ways(self, loading: Loading, seat: int) -> list[int]:
        """For each reading, with the dice that this seat really throws."""
        pools = self.roll.pools
        chances = [loading.chances(seat, pool.sides) for pool in pools]
        count = self._fair
        if any(chances):
            dice = [
                die_ways(pool, depth, _whole_weights(loaded) if loaded else None)
                for pool, depth, loaded in zip(pools, self.explosions, chances, strict=True)
            ]
            count = Count(self.roll, self.facts, dice)
        return [count.ways.get(reading, 0) for reading in self.readings]


def _most_explosions(pool: Pool, loading: Loading) -> int:
    if not pool.explodes:
        return 0
    loaded = [_whole_weights(d.weights) for d in loading.dice if len(d.weights) == pool.sides]
    return max(explosions_needed(pool, weights) for weights in (None, *loaded))


def _facts_for(roll: Roll, asked: Collection[Asked], faces: Collection[int]) -> list[Fact]:
    """HAND, if it is needed, comes last."""
    facts = {Fact(kind) for kind, _ in asked if kind not in (COUNT, DIE)}
    for kind, possible in ((DIE, range(1, roll.kept + 1)), (COUNT, faces)):
        wanted = [of for of in possible if (kind, None) in asked or (kind, of) in asked]
        if kind == COUNT and len(wanted) > _FEW_FACES:
            facts.add(Fact(HAND))
        else:
            facts |= {Fact(kind, of) for of in wanted}
    return sorted(facts)


class Throw:
    """All the rolls of a stage. Stages that throw the same dice share one."""

    def __init__(self, readers: Sequence[Reader]) -> None:
        self.readers = readers
        if prod(len(reader.readings) for reader in readers) > MAX_READINGS:
            raise InputError(
                f"Together these rolls pass the limit of {MAX_READINGS:,} results. "
                "Use fewer or smaller dice, or throw them in separate stages."
            )
        self.results: list[Shown] = list(product(*(reader.readings for reader in readers)))

    def ways(self, loading: Loading, seat: int) -> list[int]:
        """For each of `results`."""
        return list(map(prod, product(*(reader.ways(loading, seat) for reader in self.readers))))


def throws_of(
    design: Design, settings: Mapping[str, Exact], loading: Loading
) -> dict[Stage, Throw]:
    """`loading` decides only how far dice may explode."""
    sharing: dict[tuple[Roll, ...], list[Stage]] = {}
    for stage in design.every_stage:
        sharing.setdefault(tuple(stage.rolls.values()), []).append(stage)
    throws: dict[Stage, Throw] = {}
    steps = 0.0
    for rolls, stages in sharing.items():
        readers = []
        try:
            for roll, asked in zip(rolls, _asked_in(stages, settings), strict=True):
                readers.append(Reader(roll, asked, loading))
                steps += readers[-1].steps + sum(pool.sides for pool in roll.pools)
                if steps > MAX_ROLL_STEPS:
                    raise InputError(
                        f"Counting the file's rolls passes the limit of {MAX_ROLL_STEPS:,} steps. "
                        "Use fewer or smaller dice."
                    )
            throw = Throw(readers)
        except InputError as error:
            part = stages[0].title if stages[0].kind == "stage" else ""
            raise design.file.error(stages[0].roll_path, error, part) from None
        steps += len(throw.results)
        throws |= dict.fromkeys(stages, throw)
    return throws


def _asked_in(stages: Sequence[Stage], settings: Mapping[str, Exact]) -> list[set[Asked]]:
    asked: list[set[Asked]] = [set() for _ in stages[0].rolls]
    for stage in stages:
        scope = Scope(stage, settings)
        for node in (node for line in stage.lines for node in line.nodes):
            if found := stage.asks(node):
                roll, kind = found
                asked[roll].add((kind, scope.constant(node.parts[0]) if node.parts else 0))
    return asked
