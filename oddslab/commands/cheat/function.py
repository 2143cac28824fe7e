"""What are loaded dice worth?"""

from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.files import PathLike
from oddslab.base.money import MoneyInput, lists_of_money
from oddslab.catalog import GameInput
from oddslab.commands.cheat.earnings import measure_cheating, read_cheating
from oddslab.commands.cheat.view import cheat_view
from oddslab.commands.cheat.watching import SURENESS, shortest_watch
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, read_setup
from oddslab.commands.shared.result import deliver, working
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort


def cheat(
    game: GameInput,
    *,
    loaded: LoadedInput = None,
    caught: float | str | None = None,
    fine: MoneyInput = None,
    bet: str | None = None,
    stake: MoneyInput = None,
    plays: Count | None = None,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    rounds: Count | None = None,
    precision: float | str | None = None,
    method: str = "both",
    seed: int | str | None = None,
    threads: int | str | None = None,
    executor: Executor | None = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Answer:
    """Finds what `loaded` dice earn, and how many throws a watcher needs to catch them.

    The cheat stakes `stake` (5gp, or a pot game's ante) on up to `plays` (40) plays, on `bet` or
    else on the best one. Each play is `caught` with the given chance (2%), which costs the stake
    and the `fine` (none) and ends the evening. Other keywords are the game's settings.

    >>> cheat("under-over", loaded="1=1,1,1,1,1,2", caught="2%", fine="50gp", seed=1).to_frame()
    """
    setup = read_setup(game, settings, named_settings, strategy, loaded)
    cheating = read_cheating(setup, bet, stake, plays, caught, fine)
    effort = read_effort(rounds, precision, method, seed, threads, executor)
    with working(out) as progress:
        watches = {
            die: [shortest_watch(die, sure) for sure in SURENESS] for die in setup.loading.dice
        }
        odds = measure_cheating(setup, cheating, replace(effort, keep_partial=True), progress)
    doubts = lists_of_money({"stake": stake, "fine": fine}, setup.seats)
    answer = Answer(cheat_view(odds, cheating, watches).noting(doubts))
    return deliver(answer, out, odds.partial)
