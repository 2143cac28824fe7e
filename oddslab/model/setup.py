"""From the settings, strategies and dice that a user gave to a checked `Setup`."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import doubt_of_commas
from oddslab.base.words import listing, quoted
from oddslab.model.aim import no_strategies
from oddslab.model.best_play import BEST_REPLY
from oddslab.model.definition import check_definition, check_ranges
from oddslab.model.game import Game, Setup
from oddslab.model.strategies import StrategyInput, read_plans, strategy_entries
from oddslab.rolling.loading import LoadedInput, read_loading


def set_up(
    game: Game,
    settings: Mapping[str, object] | str | None = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
) -> Setup:
    """Checks all that a user gave. `settings` may also be text: "players=3 goal=50"."""
    if not game.trusted:
        check_definition(game)
    given = read_assignments(settings.split()) if isinstance(settings, str) else settings or {}
    chosen = {setting_name(game, name): value for name, value in given.items()}
    declared = {setting.name: setting for setting in game.settings}
    seats = game.seats
    if players := declared.get("players"):
        listed = (declared[name].seats_in(value) for name, value in chosen.items())
        seats = players.read(
            chosen.setdefault("players", next(filter(None, listed), players.default))
        )
    values = {
        name: setting.read(chosen.get(name, setting.default), seats)
        for name, setting in declared.items()
    }
    if strategy_entries(strategy) and not (game.strategies or game.trusted or game.step):
        raise no_strategies(game, "it takes no strategy")
    plans = read_plans(strategy, game.strategies, game.decision, seats, game.id)
    remarks = (
        doubt_of_commas(name, text, declared[name].write(values[name]), seats)
        for name, text in chosen.items()
        if isinstance(text, str) and isinstance(values[name], Real)
    )
    doubts = tuple(filter(None, remarks))
    setup = Setup(game, values, plans, read_loading(loaded, seats, game.rolls), doubts=doubts)
    _check_loading(setup)
    if game.usual_plan and not strategy_entries(strategy):
        plan, remark = game.usual_plan(setup)
        setup = replace(setup, plans=(plan,) * seats, remark=remark)
    if game.check:
        game.check(setup)
    if not game.trusted:
        check_ranges(setup)
    if obstacle := obstacle_to_best_play(setup):
        fix = f"Use a named strategy: 'oddslab solve {game.id}' searches for the best of those"
        if game.step:
            fix = "Give a function of your own as the strategy, or random"
        raise InputError(f"Best play cannot be worked out here: {obstacle}. {fix}.")
    return setup


def obstacle_to_best_play(setup: Setup) -> str:
    """Why the setup's `optimal` and `best-reply` seats cannot be solved, as a clause, or ""."""
    if not setup.has_solved_strategy or setup.game.best_play is None:
        return ""
    replying = sum(plan.strategy is BEST_REPLY for plan in setup.plans)
    # If something else is in the way, that is said first, since `optimal` would meet it too.
    if replying > 1 and not setup.game.best_play.obstacle(setup):
        raise InputError(
            "best-reply answers the other seats' strategies, so only one seat can use it. "
            "Give a strategy for each seat, or use optimal for all."
        )
    if replying and setup.has_own_strategy and not setup.game.step:
        return "no solver can see inside a function of your own"
    return setup.game.best_play.obstacle(setup)


def setting_name(game: Game, given: object) -> str:
    """The declared name, however it was capitalised or hyphenated."""
    names = {setting.name.lower(): setting.name for setting in game.settings}
    name = str(given).strip().lower().replace("-", "_")
    if name not in names:
        if not names:
            raise InputError(f"{game.id} has no settings, so leave {quoted(given)} out.")
        raise unknown("setting", given, names.values(), f"in {game.id}")
    return names[name]


def read_assignments(texts: list[str]) -> dict[str, str]:
    assignments: dict[str, str] = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise InputError(f"A setting is written NAME=VALUE, as in goal=50, not {quoted(text)}.")
        if assignments.setdefault(name, value) != value:
            raise InputError(f"The setting {quoted(name)} is given twice. Keep one.")
    return assignments


def _check_loading(setup: Setup) -> None:
    declared = setup.game.sides
    in_use = sorted(set(declared(setup) if callable(declared) else declared))
    for loaded in setup.loading.dice:
        if in_use and len(loaded.weights) not in in_use:
            raise InputError(
                f"{len(loaded.weights)} weights load a d{len(loaded.weights)}, but "
                f"{setup.game.id} is played with {listing(f'd{sides}' for sides in in_use)}. "
                "Give one weight for each face."
            )
