"""What happens in each round?"""

from typing import Any

from oddslab.base.files import PathLike
from oddslab.catalog import GameInput
from oddslab.commands.sample.answers import HeldSample, StreamedSample
from oddslab.commands.sample.memory import check_room
from oddslab.commands.sample.sampler import Sampler
from oddslab.commands.sample.view import SHOWN, sample_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, read_setup
from oddslab.commands.shared.result import deliver, working
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort

DEFAULT_ROUNDS = 10_000


def sample(
    game: GameInput,
    *,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    rounds: Count | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Answer:
    """Plays rounds and keeps them, one to a row. Other keywords are the game's settings.

    A frame that would take over half of the machine's memory is refused before any round is played.

    >>> sample("pig", rounds=100_000, seed=1).to_frame().groupby("win_1").turns.mean()
    """
    sampler = _sampler(game, named_settings, settings, strategy, loaded, rounds, seed, threads)
    check_room(sampler.effort.rounds, len(sampler.names))
    with working(out) as progress:
        columns = sampler.first(sampler.effort.rounds, progress, keep_partial=True)
    played = len(columns[0])
    answer = HeldSample(sample_view(sampler, columns, played), sampler, columns)
    return deliver(answer, out, played < sampler.effort.rounds)


def streamed(game: GameInput, **options: Any) -> Answer:
    """`sample` for the command line. The rounds are played as they are written, and never held."""
    sampler = _sampler(game, {}, **options)
    with working(None) as progress:
        columns = sampler.first(min(sampler.effort.rounds, SHOWN), progress)
    view = sample_view(sampler, columns, sampler.effort.rounds, tells_seed="seed" not in options)
    return StreamedSample(view, sampler)


def _sampler(
    game: GameInput,
    named_settings: dict[str, object],
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    rounds: Count | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
) -> Sampler:
    setup = read_setup(game, settings, named_settings, strategy, loaded)
    return Sampler(
        setup, read_effort(rounds, seed=seed, threads=threads, default_rounds=DEFAULT_ROUNDS)
    )
