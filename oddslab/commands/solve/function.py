"""How should I play?"""

from __future__ import annotations

from typing import TYPE_CHECKING

from oddslab.base.errors import InputError
from oddslab.base.files import PathLike
from oddslab.base.numbers import read_whole
from oddslab.catalog import GameInput
from oddslab.commands.shared.answer import Answer, frame_of
from oddslab.commands.shared.arguments import SettingsInput, read_setup
from oddslab.commands.shared.containers import in_order
from oddslab.commands.shared.result import deliver, working
from oddslab.commands.solve.solving import solve_seat
from oddslab.commands.solve.view import solve_view
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort

if TYPE_CHECKING:
    from pandas import DataFrame


class Solution(Answer):
    """An `Answer` that also has the policy."""

    def policy(self) -> DataFrame:
        """What to do in every position. The columns depend on the game."""
        if "policy" not in self._view.extra_csv:
            raise InputError("Best play was not worked out here. to_frame() has the simple rules.")
        return frame_of(self._view.extra_csv["policy"]())


def solve(
    game: GameInput,
    *,
    seat: int | str = 1,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    rounds: Count | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Solution:
    """Finds a seat's best play, what it gains, and how much of that the best simple rule keeps.

    The policy is the optimal one; given `strategy` or `loaded`, it is the best reply to that table.
    In a game file with bets, each bet that has choices is solved for its own house edge.
    Figures are exact where that is quick, and otherwise each comes from `rounds` fresh rounds.

    >>> solve("pig", seat=2, strategy="hold-at:20").policy()
    """
    strategy = in_order(strategy, "strategy")
    setup = read_setup(game, settings, named_settings, strategy, loaded)
    place = read_whole(seat, "seat", 1, setup.seats) - 1
    effort = read_effort(rounds, seed=seed, threads=threads)
    with working(out) as progress:
        solutions = solve_seat(
            setup, place, effort, progress, replying=bool(strategy or setup.loading)
        )
    return deliver(Solution(solve_view(solutions), effort.seed), out)
