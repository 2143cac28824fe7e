"""A game file's exact figures, from the listed states of its played program."""

from collections import defaultdict
from fractions import Fraction

from oddslab.exact.budget import Budget, MayBeEndless, NoExactAnswer, TooLarge
from oddslab.exact.distribution import Number
from oddslab.exact.machine.flow import chance_of_any
from oddslab.exact.spread import Spread
from oddslab.gamefiles.design import BET
from oddslab.gamefiles.machine import Machine
from oddslab.gamefiles.paying import Way, ways_by_ending
from oddslab.gamefiles.solving.contests import solve_by_seat
from oddslab.gamefiles.solving.listing import MAX_SECONDS, Slow
from oddslab.gamefiles.solving.states import States, TurnStates
from oddslab.model.bets import Bet, PayLine, bet_means, bet_spreads
from oddslab.model.exact_values import Solved
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key, share
from oddslab.model.pot import WIN

_SECONDS_A_MOVE = 1e-7


def _states(machine: Machine, budget: Budget) -> States:
    budget.progress.check()
    try:
        states = machine.played(min(budget.seconds, MAX_SECONDS), budget.progress)
    except Slow as reason:
        raise TooLarge(f"{reason}. The method 'exact' tries for longer") from None
    except TooLarge as reason:
        raise MayBeEndless(str(reason)) if machine.design.kept else reason from None
    budget.require(states.listing.states, states.listing.moves * _SECONDS_A_MOVE)
    return states


def _chances_by_way(machine: Machine, budget: Budget) -> list[dict[Way, Number]]:
    states, by_bet = _states(machine, budget), []
    if machine.chances_by_way:
        return machine.chances_by_way
    shared = ways_by_ending(states, 0) if machine.design.kind == BET else []
    for place in range(len(machine.design.bets)):
        ways = shared or ways_by_ending(states, place)
        chances: dict[Way, Number] = {}
        flow = states.flow(states.starts[place if shared else 0], budget.progress)
        for ending, chance in flow.endings.items():
            way = ways[ending]
            chances[way] = chances[way] + chance if way in chances else chance
        by_bet.append(chances)
    machine.chances_by_way[:] = by_bet
    return by_bet


def line_chances(machine: Machine, budget: Budget) -> dict[str, list[Number]]:
    tables = machine.pay_tables
    by_way = _chances_by_way(machine, budget)
    if any(bet.profit_of for bet in tables.bets):
        raise NoExactAnswer("its payouts take too long to list")
    return {
        bet.name: [chances.get(way, Fraction(0)) for way in ways]
        for bet, ways, chances in zip(tables.bets, tables.ways, by_way, strict=True)
    }


def exact_means(machine: Machine, setup: Setup, budget: Budget) -> dict[Key, Number]:
    """Of every metric, but for those of the bets where `line_chances` gives them."""
    design, states = machine.design, _states(machine, budget)
    means = (
        solve_by_seat(states, budget) if isinstance(states, TurnStates) else _means(states, budget)
    )
    for metric, subject in means:
        means[metric, subject] /= states.program.parts.get(metric, 1)
    for seat in range(1, setup.seats + 1) if design.pot else ():
        win = means[WIN.name, str(seat)]
        means["net", str(seat)] = win * setup.seats * (1 - design.pot.rake) - 1  # type: ignore[union-attr]
    own = {metric.name for metric in setup.game.metrics}
    never = {
        gauge.key: Fraction(0)
        for gauge in setup.gauges
        if gauge.metric.name in own and gauge.listed
    }
    spreads: dict[Key, Spread] = {}
    if any(bet.profit_of for bet in setup.bets):
        for bet, chances in zip(setup.bets, _chances_by_way(machine, budget), strict=True):
            lines = tuple(PayLine("", profit, ()) for _, profit in chances)
            found = Bet(bet.name, lines, metrics=bet.metrics)
            by_line = {bet.name: list(chances.values())}
            means |= bet_means([found], by_line)
            spreads |= bet_spreads([found], by_line)
    return Solved(never | means, spreads)


def _means(states: States, budget: Budget) -> dict[Key, Number]:
    program, graph, design = states.program, states.graph, states.terms.design
    marks = {line.mark for line in design.every_line()}
    means: dict[Key, Number] = defaultdict(Fraction)
    for opening, start in zip(design.openings, states.starts, strict=True):
        flow = states.flow(start, budget.progress)
        for (metric, subject), counter in program.counters.items():
            key = metric, subject or (TABLE if metric == "drinks" else opening.name)
            if metric not in marks:
                means[key] += flow.means.get(counter, 0)
            elif counter in graph.counts:
                budget.progress.check()
                moves = graph.counts[counter][0]
                means[key] = chance_of_any(graph, states.parts([start]), start, moves)
        sharers = states.listing.endings(program.shares)
        for seat in range(len(program.shares)):
            shares = (chance * share(sharers[e][seat]) for e, chance in flow.endings.items())
            means[WIN.name, str(seat + 1)] = sum(shares, Fraction(0))
    return means
