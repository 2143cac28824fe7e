"""What are loaded dice worth?"""

from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.files import PathLike
from oddslab.base.money import MoneyInput, lists_of_money
from oddslab.catalog import GameInput, find_game
from oddslab.commands.cheat.earnings import measure_cheating, read_cheating
from oddslab.commands.cheat.suspicion import read_suspicion
from oddslab.commands.cheat.view import cheat_view
from oddslab.commands.cheat.watching import SURENESS, shortest_watch
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, keywords_left, read_setup
from oddslab.commands.shared.result import deliver, working
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort


def cheat(
    game: GameInput,
    *,
    loaded: LoadedInput = None,
    caught: float | str | None = None,
    caught_step: float | str | None = None,
    cheat_bonus: Count | None = None,
    cheat_dc: Count | None = None,
    watcher_bonus: Count | None = None,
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
    and the `fine` (none) and ends the evening. In place of `caught`, a d20 plus `cheat_bonus` may
    be thrown against `cheat_dc`, or against a d20 plus `watcher_bonus`; a tie goes to the cheat.
    With `caught_step`, each use adds that to the chance (or a whole number to the DC or the
    watcher), and the answer says when to stop. Other keywords are the game's settings.

    >>> cheat("under-over", loaded="1=1,1,1,1,1,2", caught="2%", fine="50gp", seed=1).to_frame()
    """
    game = find_game(game)
    terms = keywords_left(
        game,
        settings,
        named_settings,
        caught_step=caught_step,
        cheat_bonus=cheat_bonus,
        cheat_dc=cheat_dc,
        watcher_bonus=watcher_bonus,
    )
    setup = read_setup(game, settings, named_settings, strategy, loaded)
    cheating = read_cheating(setup, bet, stake, plays, read_suspicion(caught, *terms), fine)
    effort = read_effort(rounds, precision, method, seed, threads, executor)
    with working(out) as progress:
        watches = {
            die: [shortest_watch(die, sure) for sure in SURENESS] for die in setup.loading.dice
        }
        odds = measure_cheating(setup, cheating, replace(effort, keep_partial=True), progress)
    doubts = lists_of_money({"stake": stake, "fine": fine}, setup.seats)
    answer = Answer(cheat_view(odds, cheating, watches).noting(doubts), effort.seed)
    return deliver(answer, out, odds.partial)
