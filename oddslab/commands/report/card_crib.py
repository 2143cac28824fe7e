"""The crib on a table card: best play, or where that is not known, the best named strategy."""

from collections.abc import Mapping
from dataclasses import replace

from oddslab.base.background import in_background
from oddslab.base.progress import Progress
from oddslab.base.words import listing
from oddslab.commands.report.best_table import best_named
from oddslab.commands.report.measured_game import MeasuredGame
from oddslab.cribs.cost import APPROXIMATE, OPENING
from oddslab.model.aim import as_far_as_the_aim
from oddslab.model.best_play import OPTIMAL, SOLVED, Policy
from oddslab.model.game import Setup
from oddslab.model.setup import obstacle_to_best_play
from oddslab.model.strategies import Plan
from oddslab.render.view import Block, Bullets, Heading, Text, Tone
from oddslab.simulate.effort import Effort


def crib_for(setup: Setup, effort: Effort, progress: Progress) -> list[Block]:
    """Works it out from nothing."""
    if not setup.has_choices:
        return []
    if policies := in_background(lambda: _optimal_policies(setup), progress):
        return _best_play(setup, policies)
    is_seated = setup.seats > 1 and not setup.game.step
    named = best_named(setup, None, effort, progress) if is_seated else None
    return _named_play(setup, named[0] if named else setup.plans[0])


def crib_of(measured: MeasuredGame) -> list[Block]:
    """The same, from what a report has already worked out."""
    setup, solutions = measured.setup, measured.solutions
    if not setup.has_choices:
        return []
    if not (solutions and all(solution.all_optimal for solution in solutions)):
        return _named_play(setup, (measured.best.odds.setup if measured.best else setup).plans[0])
    if solutions[0].aim.bet:
        return _best_play(setup, {s.aim.bet: s.policy for s in solutions if s.policy})
    return _best_play(setup, {str(seat): each for seat, each in enumerate(measured.policies, 1)})


def _optimal_policies(setup: Setup) -> dict[str, Policy]:
    game = as_far_as_the_aim(setup.game)
    seated = replace(setup, game=game, plans=(OPTIMAL.usual,) * setup.seats)
    if not game.best_play or obstacle_to_best_play(seated):
        return {}
    names = game.best_play.bets or range(1, setup.seats + 1)
    return {str(name): game.best_play.policy(seated, place) for place, name in enumerate(names)}


def _best_play(setup: Setup, policies: Mapping[str, Policy]) -> list[Block]:
    """`policies` go by seat or by bet. Those that read alike are given once.

    A card is for the players, so it leaves out what a crib wins, which may be the house edge.
    """
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, policy in policies.items():
        advice = tuple(sentence for sentence in policy.crib if not sentence.startswith(OPENING))
        alike.setdefault(advice, []).append(name.replace("_", " "))
    kind = "Bet" if setup.game.best_play and setup.game.best_play.bets else "Seat"
    needs_headings = len(alike) > 1 or (kind == "Bet" and len(setup.bets) > len(policies))
    blocks: list[Block] = []
    for crib, names in alike.items():
        heading = Heading(f"{kind}{'s' * (len(names) > 1)} {listing(names)}", 3)
        blocks += [*[heading] * needs_headings, Bullets(crib)]
    is_rough = any(s.startswith(APPROXIMATE) for policy in policies.values() for s in policy.crib)
    order = "Seat 1 plays first. " * (kind == "Seat" and needs_headings)
    nearness = ", and is simpler than best play" * is_rough
    return [*blocks, Text(f"{order}The crib is for fair dice{nearness}.", Tone.SMALL)]


def _named_play(setup: Setup, plan: Plan) -> list[Block]:
    game = setup.game
    if game.step or plan.function or plan.strategy in SOLVED:
        return [Text("Best play could not be worked out for these settings.")]
    advice = game.advice(setup, plan)
    caveat = "Best play is not known for this table, so this is only a simple rule."
    return [Bullets([f"{sentence}." for sentence in advice.split(". ")]), Text(caveat, Tone.SMALL)]
