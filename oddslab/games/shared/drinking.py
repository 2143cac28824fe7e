"""What the drinking games have in common."""

from oddslab.model.metrics import Kind, Metric, share
from oddslab.model.settings import Whole

MAX_LAPS = 1000

DRINKS = Metric("drinks", "The seat's drinks in the game", per_seat=True, drink="drink")

# The rules write, for each loser, how many share the loss: 1 for a lone loser.
LOSE = Metric(
    "lose",
    "The seat's share of the loss",
    Kind.CHANCE,
    True,
    value=share,
    says="loses {} of the time",
)


def laps(default: int) -> Whole:
    return Whole("laps", default, "How many turns each player takes", 1, MAX_LAPS)
