"""What does this change do?"""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.errors import InputError
from oddslab.base.files import PathLike
from oddslab.catalog import GameInput
from oddslab.commands.compare.cases import second_case
from oddslab.commands.compare.measuring import measure_both
from oddslab.commands.compare.view import compare_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, merged_settings, read_setup
from oddslab.commands.shared.containers import in_order
from oddslab.commands.shared.result import deliver, working
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort


def compare(
    game: GameInput,
    other: GameInput | None = None,
    *,
    change: SettingsInput | Sequence[str] = None,
    change_strategy: StrategyInput = None,
    change_loaded: LoadedInput = None,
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
) -> Answer:
    """Plays two cases on the same dice, and gives each figure of the second less that of the first.

    The second is the first with `other` as its game, the settings in `change`, and
    `change_strategy` and `change_loaded` in place of `strategy` and `loaded`. Other keywords are
    settings of both.

    >>> compare("pig", change={"goal": 101}, players=3, seed=1).to_frame()
    """
    chosen, strategy = merged_settings(settings, named_settings), in_order(strategy, "strategy")
    first = read_setup(game, chosen, {}, strategy, loaded)
    if all(part is None for part in (other, change, change_strategy, change_loaded)):
        raise InputError(
            "There is nothing to compare with. Give a second game, or a change: "
            "--change NAME=VALUE, --change-strategy or --change-loaded."
        )
    second = second_case(
        first.game,
        other,
        chosen,
        change,
        strategy if change_strategy is None else change_strategy,
        loaded if change_loaded is None else change_loaded,
    )
    effort = read_effort(rounds, precision, method, seed, threads, executor)
    with working(out) as progress:
        found = measure_both(first, second, replace(effort, keep_partial=True), progress)
    return deliver(Answer(compare_view(found), effort.seed), out, found.first.partial)
