"""How does an evening end?"""

from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.files import PathLike
from oddslab.base.money import MoneyInput, lists_of_money
from oddslab.catalog import GameInput, find_game
from oddslab.commands.night.evening import BetInput, read_evening
from oddslab.commands.night.measuring import MeasuredEvening, measure_evening
from oddslab.commands.night.view import evening_view
from oddslab.commands.shared.arguments import SettingsInput, merged_settings, read_setup
from oddslab.commands.shared.containers import in_order
from oddslab.commands.shared.players import take_players
from oddslab.commands.shared.previews import with_previews
from oddslab.commands.shared.result import Result, deliver, working
from oddslab.model.settings import Flag
from oddslab.model.strategies import StrategyInput
from oddslab.render.view import View
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort
from oddslab.simulate.odds import Odds
from oddslab.simulate.sessions.sizes import DEFAULT_SESSIONS


def night(
    game: GameInput,
    *,
    bet: BetInput = None,
    stake: MoneyInput = None,
    purse: MoneyInput = None,
    plays: Count | None = None,
    martingale: bool = False,
    limit: MoneyInput = None,
    stop_loss: MoneyInput = None,
    stop_win: MoneyInput = None,
    knack: Count | None = None,
    rotate: bool = False,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    rounds: Count | None = None,
    precision: float | str | None = None,
    method: str = "both",
    seed: int | str | None = None,
    threads: int | str | None = None,
    executor: Executor | None = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Result:
    """Plays whole evenings of a game for money, and solves them too where that is quick.

    Money is text, such as "1gp 5sp", or a number of gp; a `stake` of "10%" is a share of the
    purse. By default the first `bet` is played 40 times at 5gp (for a pot, at the game's own
    ante) from a purse of ten stakes. `martingale` doubles the stake after a loss, up to `limit`.
    `stop_loss` and `stop_win` end the evening that far down or up. `knack` is how many lost
    throws the first player may reroll. `rotate` passes the bank, or a pot game's first seat, to
    the left after each play. `rounds` counts evenings (100,000 by default). Other keywords are
    the game's settings; `players` may be given for a betting game too.

    >>> night("under-over", bet="seven", stake="5gp", purse="50gp", plays=40, seed=1).to_frame()
    """
    found, chosen = find_game(game), merged_settings(settings, named_settings)
    players = take_players(found, chosen) if found.bets else None
    setup = read_setup(found, chosen, {}, strategy, loaded)
    evening = read_evening(
        setup,
        bet=in_order(bet, "bet"),
        stake=stake,
        purse=purse,
        plays=plays,
        players=players,
        martingale=_is_on(martingale, "martingale"),
        limit=limit,
        stop_loss=stop_loss,
        stop_win=stop_win,
        knack=knack,
        rotate=_is_on(rotate, "rotate"),
    )
    effort = read_effort(rounds, precision, method, seed, threads, executor, DEFAULT_SESSIONS)
    stops = {"stop-loss": stop_loss, "stop-win": stop_win}
    amounts = {"stake": None if evening.share else stake, "purse": purse, "limit": limit, **stops}

    def view_of(odds: Odds) -> View:
        view = evening_view(MeasuredEvening(odds, evening, effort))
        return view.noting(lists_of_money(amounts, evening.players))

    with working(out) as progress:
        asked = replace(with_previews(effort, view_of), keep_partial=True)
        odds = measure_evening(setup, evening, asked, progress)
    return deliver(Result(view_of(odds), odds.record), out, odds.partial)


def _is_on(given: object, name: str) -> bool:
    """As a setting is read, since to Python the text "false" is true."""
    return given is not None and Flag(name, False, "").read_one(given)
