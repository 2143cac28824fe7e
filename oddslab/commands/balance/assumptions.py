"""Which play the edges assume, and what a better player would make of the new payouts."""

from collections.abc import Iterator

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.progress import Progress
from oddslab.base.words import listing
from oddslab.commands.balance.offers import Balance
from oddslab.commands.balance.solved_bets import SolvedBet, solve_bets
from oddslab.gamefiles import FileGame
from oddslab.gamefiles.game import design_of, game_from_text
from oddslab.gamefiles.repricing import bets_with_choices
from oddslab.gamefiles.rewriting import with_payouts
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import Setup
from oddslab.model.setup import set_up
from oddslab.render.numbers import rounded
from oddslab.rolling.loading import LoadedInput

_ROUNDING = 1e-9


def assumed_play(setup: Setup, solved: SolvedBet) -> str:
    """Words to follow an edge: " against best play". Empty where nobody chooses."""
    if not setup.plans or not isinstance(setup.game, FileGame):
        return ""
    if design_of(setup).pot:
        return f" if the seats play {setup.strategy_text}"
    if solved.bet.name not in bets_with_choices(setup):
        return ""
    if not solved.replayed:
        return f" against the strategy {setup.strategy_text}"
    return " against best play" + " for fair dice" * (not _is_best(setup))


def _is_best(setup: Setup) -> bool:
    strategy = setup.plans[0].strategy
    return strategy is BEST_REPLY or (strategy is OPTIMAL and not setup.loading)


def warnings_about_play(found: Balance, loaded: LoadedInput, progress: Progress) -> Iterator[str]:
    setup = found.setup
    if not setup.plans or not isinstance(setup.game, FileGame):
        return
    if design_of(setup).pot:
        yield from filter(None, [setup.remark])
        yield (
            "The seats play for the pot. One who also holds a side bet could play to win that "
            "instead, and these edges do not allow for it."
        )
        return
    choosing = bets_with_choices(setup)
    bets = [each.solved for each in found.balanced if each.solved.bet.name in choosing]
    if _is_best(setup) or not bets:
        return
    best = BEST_REPLY if setup.loading else OPTIMAL
    game = game_from_text(with_payouts(setup, found.profits), design_of(setup).file.name)
    try:
        played = solve_bets(set_up(game, None, best.name, loaded), progress)
    except (InputError, CannotFinish):
        yield (
            "Best play cannot be worked out for this game, so a better player may beat "
            f"{listing(solved.bet.name for solved in bets)} at these payouts."
        )
        return
    edges = {solved.bet.name: solved.edge({}) for solved in played}
    for solved in bets:
        if (edge := edges[name := solved.bet.name]) < solved.edge(found.changes) - _ROUNDING:
            harm = "beats" if edge < -_ROUNDING else "does better on"
            yield (
                f"A good player{' who knows the dice' * bool(setup.loading)} {harm} {name} at "
                f"these payouts: the house edge is then {rounded(edge, True)}. "
                f"To allow for that, use: --strategy {best.name}"
            )
