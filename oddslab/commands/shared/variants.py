"""A setup with some of its settings changed, and its figures by the cheaper way."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from oddslab.base.background import cancellable
from oddslab.base.progress import Progress
from oddslab.exact.budget import QUICK, NoExactAnswer
from oddslab.model.exact_values import exact_means
from oddslab.model.game import Setup
from oddslab.model.settings import Setting
from oddslab.model.setup import set_up
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds
from oddslab.simulate.simulation import simulate


def changed_settings(setup: Setup) -> dict[str, str]:
    """The settings that are not at their defaults, as a user would write them."""
    return {
        setting.name: setting.write(setup[setting.name])
        for setting in setup.game.settings
        if setup[setting.name] is not None
        and setting.write(setup[setting.name]) != default_text(setting)
    }


def default_text(setting: Setting) -> str:
    """A default by seat is for the usual number of players, however many play now."""
    if setting.default is None:
        return "unset"
    seats = len(setting.default) if isinstance(setting.default, tuple) else 1
    return setting.write(setting.read(setting.default, seats))


def varied(setup: Setup, settings: Mapping[str, object]) -> Setup:
    """The same game, strategies and dice, with these settings changed."""
    plans = [plan.entry for plan in setup.plans]
    strategy = plans if len(set(plans)) > 1 else plans[:1]
    return set_up(setup.game, {**changed_settings(setup), **settings}, strategy, str(setup.loading))


def solve_or_play(setup: Setup, effort: Effort, progress: Progress, metric: str = "") -> Odds:
    """Simulates only if the solver does not quickly give this metric, or else every metric."""
    odds = Odds(setup, setup.gauges, effort.seed)
    progress.begin(f"Solving {setup.game.title}")
    with suppress(NoExactAnswer):
        budget = replace(QUICK, progress=progress)
        odds = replace(odds, exact=cancellable(lambda: exact_means(setup, budget), progress))
    wanted = [g for g in setup.gauges if g.listed and metric in ("", g.metric.name)]
    if all(gauge.key in odds.exact for gauge in wanted):
        return odds
    return replace(odds, simulation=simulate(setup, effort, progress))
