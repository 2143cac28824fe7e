"""Making a choice: by one of the file's strategies, by a solved policy, or leaving it open."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from oddslab.gamefiles.design import Stage
from oddslab.gamefiles.program.builder import Register, Value
from oddslab.gamefiles.program.game import GameWriter
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.steps import NOT_ON_OFFER, Choice, Option
from oddslab.gamefiles.program.terms import Play, SolvedPlay
from oddslab.gamefiles.program.writer import Writer

MAX_PICK_COMBINATIONS = 10_000

Picks = Sequence[Value]


@dataclass(frozen=True)
class Offer:
    """An option, as it stands in the rounds that have come to the choice."""

    name: str
    offered: Value
    ranges: Mapping[str, tuple[Value, Value]]
    first: Picks
    """The first picks that are allowed."""
    allows: Callable[[Picks], Value]
    """Whether picks that are in range are allowed. It and `act` may read only variables."""
    act: Callable[[Picks], None]


Wish = tuple[int, Callable[[], tuple[Value, Picks]]]
"""An offer's place, and a function that gives whether a strategy wants it, and with which picks."""
Decision = list[tuple[Value, Picks]]
"""For each offer: whether it is taken, and with which picks."""


def first_allowed(
    code: Writer, ranges: Sequence[tuple[Value, Value]], allows: Callable[[Picks], Value] | None
) -> tuple[Value, Picks]:
    """Whether any picks are allowed, and the first that are. The last pick changes fastest."""
    some: Value = 1
    for low, high in ranges:
        some = some & (low <= high)
    lows = [low for low, _ in ranges]
    cause = f"This option has over {MAX_PICK_COMBINATIONS:,} ways to pick"
    sizes = [code.least(high - low + 1, MAX_PICK_COMBINATIONS + 1) for low, high in ranges]
    too_many = some & (prod(sizes) > MAX_PICK_COMBINATIONS)
    code.fail(too_many, Failure(code.place, cause, "Narrow its ranges."))
    if allows is None:
        return some, lows

    def try_next(now: Sequence[Value]) -> list[Value]:
        found, picks = allows(now[2:]), list(now[2:])
        carry = code.no(found)
        for place, (low, high) in reversed(list(enumerate(ranges))):
            wraps = carry & (picks[place] >= high)
            picks[place], carry = code.select(wraps, low, picks[place] + carry), wraps
        return [code.no(found | carry), found, *picks]

    _, found, *picks = code.loop([some, 0, *lows], lambda now: code.truth(now[0]), try_next)
    return code.truth(found), picks


def choose(
    game: GameWriter,
    key: str,
    stage: Stage,
    offers: Sequence[Offer],
    wishes: Callable[[str], Iterable[Wish]],
) -> None:
    """`wishes` reads a strategy, by name. In every round in hand, something is on offer."""
    code, plays = game.code, game.terms.plays

    def seated(play: Play) -> Value:
        seats = [seat for seat, theirs in enumerate(plays, 1) if theirs == play]
        return len(seats) == len(plays) or code.any_of(code.equal(game.seat, s) for s in seats)

    options: tuple[Option, ...] = ()
    if not all(isinstance(play, str) for play in plays):
        options = tuple(_option(code, f"#{key} {place}", o) for place, o in enumerate(offers))
    with code.when():
        if None in plays:
            with code.case(seated(None)):
                code.go_on(key, stage, lambda: _open(game, key, stage, offers, options))
        decision: Decision = [(0, offer.first) for offer in offers]
        for play in dict.fromkeys(play for play in plays if play is not None):
            with code.when(here := seated(play)):
                theirs = (
                    _by_policy(code, play, key, offers)
                    if isinstance(play, SolvedPlay)
                    else _by_strategy(code, offers, wishes(play))
                )
            decision = [_merged(code, here, *pair) for pair in zip(theirs, decision, strict=True)]
        decision = [(code.steady(takes), [*map(code.steady, picks)]) for takes, picks in decision]
        for offer, (takes, picks) in zip(offers, decision, strict=True):
            with code.when(takes):
                offer.act(picks)


def _merged(
    code: Writer, here: Value, new: tuple[Value, Picks], old: tuple[Value, Picks]
) -> tuple[Value, Picks]:
    picks = [code.select(here, *pair) for pair in zip(new[1], old[1], strict=True)]
    return old[0] | (here & new[0]), picks


def _option(code: Writer, prefix: str, offer: Offer) -> Option:
    def held(name: str, value: Value) -> int:
        return code.number(code.held(f"{prefix} {name}", value))

    picks = {
        name: (held(f"{name} from", low), held(f"{name} to", high))
        for name, (low, high) in offer.ranges.items()
    }
    return Option(offer.name, held("offered", offer.offered), picks)


def _by_strategy(code: Writer, offers: Sequence[Offer], wishes: Iterable[Wish]) -> Decision:
    decision: Decision = [(0, offer.first) for offer in offers]
    decided: Value = 0
    # A strategy that wants nothing takes the first option.
    firsts = [(place, lambda offer=offer: (1, offer.first)) for place, offer in enumerate(offers)]
    for place, wish in (*wishes, *firsts):
        can = code.unless(offers[place].offered, decided)
        with code.when(can):
            wanted, picks = wish()
        decision[place] = _merged(code, can & wanted, (1, picks), decision[place])
        decided = decided | (can & wanted)
    return decision


def _by_policy(code: Writer, play: SolvedPlay, key: str, offers: Sequence[Offer]) -> Decision:
    if key not in play.by_choice:
        return _by_strategy(code, offers, ())
    starts, answers = play.by_choice[key]
    variables = [code.variable(name, start) for name, start in starts.items()]
    taken, *picks = (code.look_up(answer, *variables) for answer in answers)
    return [(code.equal(taken, n), picks[: len(offer.ranges)]) for n, offer in enumerate(offers)]


def _open(
    game: GameWriter, key: str, stage: Stage, offers: Sequence[Offer], options: tuple[Option, ...]
) -> None:
    code = game.code
    results: list[Register] = [
        code.variable() for _ in range(1 + max(len(o.ranges) for o in offers))
    ]
    numbers = tuple(result.number for result in results)
    code.meet(Choice(key, stage, options, code.number(game.seat), numbers))
    for place, offer in enumerate(offers):
        picks = results[1 : 1 + len(offer.ranges)]
        with code.when(code.equal(results[0], place)):
            with code.case(offer.allows(picks)):
                offer.act(picks)
            code.go_to(NOT_ON_OFFER)
