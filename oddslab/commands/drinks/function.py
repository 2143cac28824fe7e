"""Who ends up under the table?"""

from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.files import PathLike
from oddslab.catalog import GameInput, find_game
from oddslab.commands.drinks.bout import (
    ConInput,
    MeasureInput,
    drink_metrics,
    read_bout,
    read_cons,
    takes_turns,
)
from oddslab.commands.drinks.measuring import measure_bout
from oddslab.commands.drinks.view import drinks_view
from oddslab.commands.shared.arguments import (
    SettingsInput,
    keywords_left,
    merged_settings,
    read_setup,
)
from oddslab.commands.shared.containers import in_order, plain
from oddslab.commands.shared.players import has_players, take_players
from oddslab.commands.shared.previews import with_previews
from oddslab.commands.shared.result import Result, deliver, working
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort
from oddslab.simulate.sessions.sizes import DEFAULT_SESSIONS


def drinks(
    game: GameInput,
    *,
    plays: Count | None = None,
    measure: MeasureInput = None,
    strength: float | str | None = None,
    con: ConInput = None,
    dc: Count | None = None,
    dc_step: Count | None = None,
    failures: Count | None = None,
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
    """Finds what each character drinks in a bout of `plays` rounds (1 by default).

    `measure` sets what the game's measures count for in the common one, as in {"gulp": 0.25}.
    `strength` multiplies them all: "small-beer" (1/2), "ale" (1), "wine" (3/2), "spirits" (2) or a
    number. In a game with a setting of that name, it is the setting, unless `settings` has that.
    With `con`, the Constitution modifiers, each whole drink calls for a d20 plus the modifier
    against `dc` (8) plus `dc_step` (1) for each drink so far, and a character is out after
    `failures` (3). There are then as many players as modifiers, unless `players` is given.
    `rounds` counts bouts (100,000 by default). Other keywords are the game's settings.

    >>> drinks("threshold", con=[2, 0, -1, 3], seed=1).to_frame()
    """
    found = find_game(game)
    (strength,) = keywords_left(found, settings, named_settings, strength=strength)
    chosen = merged_settings(settings, named_settings)
    cons = read_cons(in_order(con, "con"))
    if len(cons) > 1 and drink_metrics(found) and (has_players(found) or takes_turns(found)):
        chosen.setdefault("players", len(cons))
    players = take_players(found, chosen) if takes_turns(found) else None
    setup = read_setup(found, chosen, {}, strategy, loaded)
    bout = read_bout(
        setup,
        players=players,
        plays=plays,
        measure=plain(measure, "measure"),
        strength=strength,
        cons=cons,
        dc=dc,
        dc_step=dc_step,
        failures=failures,
    )
    effort = read_effort(rounds, precision, method, seed, threads, executor, DEFAULT_SESSIONS)
    effort = with_previews(effort, lambda odds: drinks_view(odds, bout))
    with working(out) as progress:
        odds = measure_bout(setup, bout, replace(effort, keep_partial=True), progress)
    result = Result(drinks_view(odds, bout), odds.record)
    return deliver(result, out, odds.partial)
