"""Who plays in a tournament, for what, and in which line-ups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from oddslab.base.errors import InputError
from oddslab.base.words import listing, numbered, quoted
from oddslab.commands.shared.many_runs import rehearse_some
from oddslab.model.aim import Aim, aims_of, as_far_as_the_aim, no_strategies
from oddslab.model.best_play import BEST_REPLY
from oddslab.model.game import Game, Setup
from oddslab.model.setup import obstacle_to_best_play, set_up
from oddslab.model.strategies import OwnFunction, Plan, StrategyInput, read_plan, strategy_entries
from oddslab.rolling.loading import LoadedInput

MAX_ENTRANTS = 24
_WRITE_ANOTHER = "Write another under [strategies] in the game file"


@dataclass(frozen=True, eq=False)
class Entrant:
    name: str
    plan: Plan


LineUp = tuple[Entrant, ...]
"""Who sits in each seat."""


@dataclass(frozen=True)
class Field:
    """All who take part, and the setup for each line-up that they will play."""

    aim: Aim
    """In a game against the house, that of one bet. The same line-ups serve for the others."""
    entrants: Sequence[Entrant]
    setups: Mapping[LineUp, Setup]
    is_alone: bool
    left_out: Sequence[str] = ()
    """A sentence on each strategy that would have entered by default, but cannot."""

    @property
    def opponents(self) -> list[Entrant]:
        """Every entrant but best-reply, which cannot answer itself and so takes only one seat.

        Where play is alone, one entrant stands for them all and takes no seat.
        """
        if self.is_alone:
            return list(self.entrants[:1])
        return [entrant for entrant in self.entrants if entrant.plan.strategy is not BEST_REPLY]

    @property
    def seats(self) -> int:
        return len(next(iter(self.setups)))


def line_up(entrant: Entrant, opponent: Entrant, seat: int, seats: int) -> LineUp:
    return tuple(entrant if place == seat else opponent for place in range(seats))


def read_field(
    game: Game,
    settings: Mapping[str, object],
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
) -> Field:
    """Checks every line-up, so that none can fail after the work has begun."""
    game = as_far_as_the_aim(game)
    # A game in steps lists its states to find its default, which the entrants may not need.
    is_named = game.step and game.strategies and strategy_entries(strategy)
    usual = set_up(game, settings, "random" if is_named else None, loaded)
    if not game.strategies:
        raise no_strategies(game, "it has no strategies to compare")
    entries, left_out = strategy_entries(strategy), list[str]()
    if len(entries) > MAX_ENTRANTS:
        raise InputError(f"That is over the limit of {MAX_ENTRANTS} strategies. Enter fewer.")
    plans = [_plan(game, entry) for entry in entries]
    if not plans:
        plans, left_out = _usual_plans(usual)
    aim = aims_of(game)[0]
    field = Field(aim, _named(plans), {}, aim.is_alone(usual), left_out)
    if len(field.entrants) < 2 and not entries and game.usual_plan:
        more = "Give functions of your own" if game.step else _WRITE_ANOTHER
        raise InputError(
            f"A tournament needs two strategies or more, and has only {listing(plans)}. "
            + " ".join([*left_out, f"{more}."])
        )
    if len(field.entrants) < 2:
        raise InputError(
            f"A tournament needs two strategies or more, and has only {listing(plans)}. "
            f"Name each one, with any value; 'oddslab rules {game.id}' lists them."
        )
    seatings = dict.fromkeys(
        line_up(entrant, opponent, seat, usual.seats)
        for entrant in field.entrants
        for opponent in field.opponents
        for seat in range(usual.seats)
    )
    setups = {}
    for seated in sorted(seatings, key=lambda seated: max(map(field.entrants.index, seated))):
        given = [entrant.plan.entry for entrant in seated]
        try:
            setups[seated] = set_up(game, settings, given, loaded)
        except InputError as error:
            names = " against ".join(dict.fromkeys(entrant.name for entrant in seated))
            raise InputError(f"With {names}: {error}") from None
    rehearse_some(list(setups.values()))
    return replace(field, setups=setups)


def _usual_plans(setup: Setup) -> tuple[list[Plan], list[str]]:
    plans, left_out = [], []
    for plan in (s.usual for s in setup.game.strategies if s is not BEST_REPLY):
        if obstacle := obstacle_to_best_play(replace(setup, plans=(plan,) * setup.seats)):
            left_out.append(f"The strategy {plan} is left out: {obstacle}.")
        else:
            plans.append(plan)
    if len(plans) < 2 and setup.game.best_play:
        rules = [_plan(setup.game, rule) for rule in setup.game.best_play.simple_rules(setup)]
        spread = [rules[len(rules) * quarter // 4] for quarter in (1, 2, 3) if rules]
        plans = list(dict.fromkeys([*plans, *spread]))
    return plans, left_out


def _plan(game: Game, entry: str | OwnFunction) -> Plan:
    return read_plan(entry, game.strategies, game.decision, game.id)


def _named(plans: Sequence[Plan]) -> list[Entrant]:
    """Two functions may share a name, as lambdas do. The later ones are numbered."""
    for place, plan in enumerate(plans):
        if plan in plans[:place]:
            raise InputError(f"The strategy {quoted(plan)} is entered twice. Keep one.")
    return list(map(Entrant, numbered(map(str, plans)), plans))
