"""What a reader must be told of many runs at once."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from oddslab.base.words import counted
from oddslab.render.numbers import briefs
from oddslab.render.odds_blocks import alarms, only_seen, remarks_on_setup
from oddslab.render.stopping import what_stopped
from oddslab.render.view import Block, Text, Tone
from oddslab.simulate.odds import Figure, Odds

Place = TypeVar("Place")

_MOST_REMARKS = 3
_TERMINAL_WIDTH = 80


def figure_cells(figures: Mapping[Place, Figure]) -> dict[Place, str]:
    """With the same decimals: each exact value, or else the estimate with any margin."""
    texts = briefs(list(figures.values()))
    return {
        place: text if figure.margin else text.partition(" ±")[0]
        for (place, figure), text in zip(figures.items(), texts, strict=True)
    }


def fits(columns: Sequence[Sequence[str]]) -> bool:
    """Whether these columns fit across a terminal."""
    return sum(max(map(len, column)) + 3 for column in columns) - 3 <= _TERMINAL_WIDTH


def alarms_of_runs(runs: Collection[Odds]) -> list[Block]:
    suspects = [odds for odds in runs if odds.disagreements][:_MOST_REMARKS]
    return [
        Text(f"{alarm.text} ({_place(odds)})", Tone.ALARM)
        for odds in suspects
        for alarm in alarms(odds)[:1]
        if isinstance(alarm, Text)
    ]


def remarks_on_runs(runs: Collection[Odds], unit: str) -> list[Block]:
    warned: dict[str, Odds] = {}
    for odds in runs:
        for sentence in remarks_on_setup(odds.setup):
            warned.setdefault(sentence, odds)
    remarks = [f"{sentence} ({_place(odds)})" for sentence, odds in warned.items()][:_MOST_REMARKS]
    remarks += [sentence for sentence in map(only_seen, runs) if sentence][:1]
    if unsolved := [odds for odds in runs if odds.no_exact]:
        share = f"{len(unsolved):,} of {counted(len(runs), unit)}"
        verb = "is" if len(unsolved) == 1 else "are"
        remarks.append(f"{share} {verb} simulated only. {unsolved[0].no_exact}")
    return [*(Text(remark, Tone.NOTE) for remark in remarks), *what_stopped(runs, each=unit)]


def effort_line(runs: Collection[Odds], seed: int, unit: str) -> str:
    fewest, most = (pick(odds.rounds for odds in runs) for pick in (min, max))
    if not most:
        return f"{counted(len(runs), unit)}, solved exactly."
    rounds = f"{fewest:,} to " * (fewest < most) + counted(most, "round")
    key = "A figure with ± has that 95% margin, and one without is exact."
    return f"{counted(len(runs), unit)} of {rounds}, seed {seed}. {key}"


def _place(odds: Odds) -> str:
    return f"{odds.setup.settings_text} {odds.setup.strategy_text}".strip()
