"""The figure that a player's choices are after, by which strategies are ranked."""

from dataclasses import dataclass

from oddslab.base.errors import InputError
from oddslab.model.bets import HOUSE_EDGE
from oddslab.model.game import Game
from oddslab.model.metrics import Key, Metric


@dataclass(frozen=True)
class Aim:
    """What a player's choices are after."""

    metric: Metric
    more_is_better: bool
    bet: str = ""
    """The bet whose figure it is, in a game that has no seats."""

    def key(self, seat: int) -> Key:
        """Of the figure for this seat, from 0."""
        return self.metric.name, self.bet or str(seat + 1)


def aims_of(game: Game) -> list[Aim]:
    """The one that every seat has, or one for each bet that has choices."""
    if game.best_play and game.best_play.bets:
        return [Aim(HOUSE_EDGE, False, bet) for bet in game.best_play.bets]
    return [_aim_of_seats(game)]


def _aim_of_seats(game: Game) -> Aim:
    by_seat = {metric.name: metric for metric in game.metrics if metric.per_seat}
    if not by_seat:
        raise InputError(
            f"{game.id} has no figure for each seat, so its strategies cannot be ranked. "
            "Compare them with 'oddslab run'."
        )
    if game.best_play:
        return Aim(by_seat[game.best_play.metric], game.best_play.more_is_better)
    metric = by_seat.get("win") or next(iter(by_seat.values()))
    return Aim(metric, not metric.drink and metric.name != "lose")


def as_far_as_the_aim(game: Game) -> Game:
    """The game to play when only its aim is wanted."""
    return game.best_play.opening() if game.best_play and game.best_play.opening else game
