"""The lines of a stage, among which some may be options for the player to choose between."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from oddslab.gamefiles.design import Entry, Line, Stage
from oddslab.gamefiles.expressions import OVER_PLAYERS, Node
from oddslab.gamefiles.names import entries_by_stage
from oddslab.gamefiles.program.builder import Value, never
from oddslab.gamefiles.program.choices import Offer, Picks, Wish, choose, first_allowed
from oddslab.gamefiles.program.game import new_values
from oddslab.gamefiles.program.lines import Scope, act
from oddslab.gamefiles.program.operations import Place
from oddslab.gamefiles.program.ratios import Ratio

Term = tuple[str, Node]
"""A part of a sum, with its sign."""
_SUM = "#sum"


def write_lines(scope: Scope) -> None:
    """If the first line that holds is an option, all the options that hold are on offer."""
    code, stage = scope.game.code, scope.stage
    terms = _common_sum(stage)
    rewrite = partial(_with_sum, terms)
    key = f"choice {stage.path}"
    later = scope
    if terms:
        parts = (Node("number", 0), *(node for _, node in terms))
        total = scope.seen().value(Node("sum", tuple(sign for sign, _ in terms), parts))
        later = scope.knowing({_SUM: total})
        if not all(isinstance(play, str) for play in scope.game.terms.plays):
            code.keep({f"{_SUM} {key}": total})
            code.labels[f"{_SUM} {key}"] = " ".join(f"{s} {n.value}" for s, n in terms).lstrip("+ ")
            later = scope.knowing({_SUM: code.kept(f"{_SUM} {key}")})
    offers: list[Offer] = []
    choosing: Value = 0
    with code.when():
        for line in stage.lines:
            code.place = Place(line.path, stage.title)
            if line.option:
                offers.append(_offer(scope, later, line, rewrite))
                choosing = choosing | offers[-1].offered
                continue
            with code.when(code.no(choosing)):
                holds = scope.seen().holds(line.when)
            with code.case(code.unless(holds, choosing)):
                act(scope, line)
        with code.case(choosing):
            if not never(code.mask):
                choose(scope.game, key, stage, offers, partial(_wishes, scope, offers))
        act(scope, None)


def _picked(scope: Scope, line: Line, picks: Picks) -> Scope:
    return scope.knowing(dict(zip(line.pick, map(Ratio, picks), strict=True)))


def _limits_picks(line: Line) -> bool:
    return bool(line.when) and any(
        node.kind == "name" and node.value in line.pick
        for node in line.when.walk()  # type: ignore[union-attr]
    )


def _offer(scope: Scope, later: Scope, line: Line, rewrite: Callable[[Node], Node]) -> Offer:
    code, seen, limited = scope.game.code, scope.seen(), _limits_picks(line)

    def allows(picks: Picks) -> Value:
        if not limited or line.when is None:
            return 1
        code.place = Place(line.path, scope.stage.title)
        return _picked(later, line, picks).seen().holds(rewrite(line.when))

    holds = 1 if limited else seen.holds(line.when)
    with code.when(holds):
        ranges = {
            name: (code.ceiling(seen.value(low)), code.floor(seen.value(high)))
            for name, (low, high) in line.pick.items()
        }
        some, first = first_allowed(code, list(ranges.values()), allows if limited else None)
    return Offer(
        line.option,
        holds & some,
        ranges,
        first,
        allows,
        lambda picks: act(_picked(later, line, picks), line, rewrite),
    )


def _wishes(scope: Scope, offers: Sequence[Offer], strategy: str) -> Iterator[Wish]:
    design = scope.game.design
    for entry in design.strategies[strategy]:
        if entry in entries_by_stage(design)[scope.stage]:
            for place, offer in enumerate(offers):
                has_picks = entry.pick.keys() <= offer.ranges.keys()
                if offer.name.lower() == entry.take.lower() and has_picks:
                    yield place, partial(_wish, scope, offer, entry, f"strategy '{strategy}'")


def _wish(scope: Scope, offer: Offer, entry: Entry, part: str) -> tuple[Value, Picks]:
    """An entry whose picks are not on offer is passed over."""
    code, seen = scope.game.code, scope.seen()
    code.place = Place(entry.path, part)
    wanted, picks = seen.holds(entry.when), list(offer.first)
    for place, (name, (low, high)) in enumerate(offer.ranges.items()):
        if name in entry.pick:
            with code.when(wanted):
                picks[place] = code.whole(seen.value(entry.pick[name]), f"The pick '{name}'")
            wanted = wanted & (low <= picks[place]) & (picks[place] <= high)
    with code.when(wanted):
        if entry.pick and offer.ranges.keys() - entry.pick.keys():
            # The picks that the entry leaves open are the first that go with those that it gives.
            given = zip(offer.ranges.items(), picks, strict=True)
            ranges = [(pick, pick) if name in entry.pick else ends for (name, ends), pick in given]
            found, first = first_allowed(code, ranges, offer.allows)
            return wanted & found, first
        return wanted & (offer.allows(picks) if entry.pick else 1), picks


def _terms(node: Node, sign: str = "+") -> Iterator[Term]:
    if node.kind != "sum":
        yield sign, node
        return
    for inner, part in zip(("+", *node.value), node.parts, strict=True):
        yield from _terms(part, "+" if inner == sign else "-")


def _sums(node: Node) -> Iterator[list[Term]]:
    """Every sum in an expression, whole. Anything else is a sum of one term."""
    terms = list(_terms(node))
    yield terms
    for _, term in terms:
        for part in term.parts:
            yield from _sums(part)


def _plainly(terms: Sequence[Term]) -> Counter[Term]:
    return Counter((s, Node("name", n.value) if n.kind == "kept" else n) for s, n in terms)


def _common_sum(stage: Stage) -> list[Term]:
    """The sum, such as Pig's run + total, through which alone the options depend on the throw.

    If it is stored before the choice, positions that differ only in how it was made up are one
    state. That makes the solver's work several times less, and the crib shorter.
    """
    roots: list[Node | None] = []
    for line in stage.options:
        tables: list[Mapping[str, Node]] = [new_values(line), line.drinks, line.tally]
        roots += [node for table in tables for node in table.values()]
        roots += [line.score, line.when if _limits_picks(line) else None]
        roots += [line.pays.top, line.pays.bottom] if line.pays else []
    nodes = [node for root in roots if root for node in root.walk()]
    if any(n.value in OVER_PLAYERS or (n.kind == "kept" and n.value in stage.rolls) for n in nodes):
        return []
    sums = [_plainly(terms) for root in roots if root for terms in _sums(root)]
    sums = [terms for terms in sums if any(stage.asks(node) for _, node in terms)]
    picks = {name for line in stage.options for name in line.pick}
    common = [
        (sign, node)
        for sign, node in (sums[0] if sums else ())
        if node.kind == "name" and node.value not in picks and all((sign, node) in s for s in sums)
    ]
    return common if len(common) > 1 and any(stage.asks(node) for _, node in common) else []


def _with_sum(common: Sequence[Term], node: Node) -> Node:
    if not common:
        return node
    terms = _plainly(list(_terms(node)))
    if not Counter(common) <= terms:
        return node._replace(parts=tuple(_with_sum(common, part) for part in node.parts))
    rest = list((terms - Counter(common)).elements())
    parts = (Node("name", _SUM), *(_with_sum(common, part) for _, part in rest))
    return Node("sum", tuple(sign for sign, _ in rest), parts)
