"""A game measured at every point of a grid.

Every point is played under the sweep's own seed, so each is the run that `run` would make of it.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from oddslab.base.progress import SILENT, STOPS, Progress
from oddslab.commands.shared.many_runs import Summary, measure_each
from oddslab.commands.sweep.grid import Grid, Point
from oddslab.commands.sweep.resuming import SavedPoints
from oddslab.commands.sweep.varied import Level
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Figure


@dataclass(frozen=True)
class Sweep:
    grid: Grid
    finished: Sequence[tuple[Point, Summary]]
    resumed: int = 0
    """How many of them an earlier call had saved."""
    saved: bool = False
    """Whether the finished points are on disk."""

    @property
    def partial(self) -> bool:
        """True if it was stopped before the last point."""
        return len(self.finished) < len(self.grid.points)


def sweep_grid(
    grid: Grid, effort: Effort, progress: Progress = SILENT, saved: SavedPoints | None = None
) -> Sweep:
    setups = [point.setup for point in grid.points]
    found = (saved.load(setup, effort.seed) for setup in setups) if saved else ()
    done = {summary.setup: summary for summary in found if summary}
    resumed = len(done)
    progress.begin(f"Sweeping {setups[0].game.title}", len(setups))
    progress.advance(resumed)
    runs = [(setup, effort) for setup in setups if setup not in done]
    try:
        with closing(measure_each(runs, progress)) as summaries:
            for summary in summaries:
                if saved:
                    saved.save(summary)
                done[summary.setup] = summary
    except STOPS:
        if not done or len(done) == len(setups):
            raise
    finished = [(point, done[point.setup]) for point in grid.points if point.setup in done]
    return Sweep(grid, finished, resumed, saved is not None)


Levels = tuple[Level, ...]
"""The varied values at one point."""
Series = list[tuple[Levels, Figure]]
"""One subject's figure at each point that has it."""


@dataclass(frozen=True)
class Outline:
    """What the plots need to know of a sweep, besides its figures. It is plain data."""

    game: str
    loaded: bool
    partial: bool
    varied: Sequence[tuple[str, str]]
    """The name and the help of each thing that is varied."""
    points: Sequence[Levels]


def level_text(level: Level) -> str:
    if isinstance(level, float):
        return f"{level:.6g}"
    return (
        "unset" if level is None else str(level).lower() if isinstance(level, bool) else str(level)
    )
