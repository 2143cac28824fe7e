"""The figure that a player's choices are after, by which strategies are ranked."""

from dataclasses import dataclass

from oddslab.base.errors import InputError
from oddslab.model.bets import HOUSE_EDGE
from oddslab.model.game import Game, Setup
from oddslab.model.metrics import TABLE, Key, Kind, Metric


@dataclass(frozen=True)
class Aim:
    """What a player's choices are after."""

    metric: Metric
    more_is_better: bool
    bet: str = ""
    """The bet whose figure it is, in a game that has no seats."""

    def key(self, seat: int) -> Key:
        """Of the figure for this seat, from 0."""
        return self.metric.name, self.bet or (str(seat + 1) if self.metric.per_seat else TABLE)

    def is_alone(self, setup: Setup) -> bool:
        """True if the player has no opponent: a bet, or the one seat of a game in steps."""
        return bool(self.bet) or (setup.seats == 1 and setup.game.step is not None)

    @property
    def says(self) -> str:
        """How to speak of a player's figure: "wins {} of the time"."""
        metric = self.metric
        if metric.kind is Kind.CHANCE and not metric.says:
            return f"has a {{}} chance of '{metric.name}'"
        return metric.says or f"averages {{}} {metric.unit or metric.name}"


def aims_of(game: Game) -> list[Aim]:
    """The one that every seat has, or one for each bet that has choices."""
    if game.best_play and game.best_play.bets:
        return [Aim(HOUSE_EDGE, False, bet) for bet in game.best_play.bets]
    return [_aim_of_seats(game)]


def no_strategies(game: Game, result: str) -> InputError:
    """`result` is what follows from having none: "there is no best play"."""
    if game.trusted or game.step:
        return InputError(
            f"Players make no choices in {game.title}, so {result}. Use run for its odds."
        )
    return InputError(
        f"{game.title} is written with `rules`, which make any choices out of oddslab's sight, so "
        f"{result}. For best play and strategies, give the Game start, step and aim in place of "
        "rules, and make each choice with dice.choose(seat, options)."
    )


def _aim_of_seats(game: Game) -> Aim:
    if best_play := game.best_play:
        metric = next(metric for metric in game.metrics if metric.name == best_play.metric)
        return Aim(metric, best_play.more_is_better)
    by_seat = {metric.name: metric for metric in game.metrics if metric.per_seat}
    if not by_seat:
        raise InputError(
            f"{game.id} has no figure for each seat, so its strategies cannot be ranked. "
            "Compare them with 'oddslab run'."
        )
    metric = by_seat.get("win") or next(iter(by_seat.values()))
    return Aim(metric, not metric.drink and metric.name != "lose")


def as_far_as_the_aim(game: Game) -> Game:
    """The game to play when only its aim is wanted."""
    return game.best_play.opening() if game.best_play and game.best_play.opening else game
