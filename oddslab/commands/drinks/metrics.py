"""The metrics of a bout."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from oddslab.commands.drinks.bout import Bout, drink_metrics
from oddslab.model.game import Setup
from oddslab.model.metrics import Bounds, Cell, Gauge, Kind, Metric, Value, share
from oddslab.simulate.sessions.sizes import TICKS

COMMON = Metric("common", "Drinks in the common measure", per_seat=True, unit="drinks")
DRY = Metric("dry", "The chance of drinking nothing", Kind.CHANCE, True)
PASS_OUT = Metric("pass_out", "The chance of passing out", Kind.CHANCE, True)
LAST_UPRIGHT = Metric("last_upright", "The chance of being the last one upright", Kind.CHANCE, True)


def bout_cells(setup: Setup, bout: Bout) -> tuple[Cell, ...]:
    """In the order of the kernel's rows."""
    names = [*(metric.name for metric in drink_metrics(setup.game)), COMMON.name]
    names += [PASS_OUT.name, LAST_UPRIGHT.name] if bout.cons else []
    return tuple(Cell(name, seat) for name in names for seat in range(bout.characters))


def in_drinks(ticks: int) -> Value:
    return Fraction(ticks, TICKS)


def _range(setup: Setup, bout: Bout, worths: Sequence[tuple[Metric, Value]]) -> Bounds | None:
    """Of these metrics' sum over a bout, if each has a `low` and a `high`."""
    least: Value = 0
    most: Value = 0
    for metric, worth in worths:
        if metric.high is None or not (ends := metric.bounds_for(setup, 0)):
            return None
        # The range takes in 0, since a character who has passed out drinks no more.
        least += min(ends[0], 0) * worth * bout.plays
        most += max(ends[1], 0) * worth * bout.plays
    return least, most


def bout_gauges(setup: Setup, bout: Bout) -> list[Gauge]:
    def of_seats(
        metric: Metric, counter: str, value: Callable[[int], Value], bounds: Bounds | None = (0, 1)
    ) -> list[Gauge]:
        seats = range(bout.characters)
        return [Gauge(metric, str(s + 1), Cell(counter, s), value, bounds) for s in seats]

    gauges = []
    for metric in drink_metrics(setup.game):
        plural = f"{metric.drink}s"
        own = Metric(
            metric.name, plural.capitalize(), per_seat=True, unit=plural, drink=metric.drink
        )
        gauges += of_seats(own, metric.name, in_drinks, _range(setup, bout, [(metric, 1)]))
    common = [(metric, bout.worth_of(metric)) for metric in drink_metrics(setup.game)]
    gauges += of_seats(COMMON, COMMON.name, in_drinks, _range(setup, bout, common))
    gauges += of_seats(DRY, COMMON.name, lambda ticks: int(ticks <= 0))
    if bout.cons:
        gauges += of_seats(PASS_OUT, PASS_OUT.name, int)
        gauges += of_seats(LAST_UPRIGHT, LAST_UPRIGHT.name, share) * (bout.characters > 1)
    return gauges
