"""A game file as an ordinary `Game`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from oddslab.base.files import PathLike, read_text
from oddslab.base.toml import parse_toml
from oddslab.base.words import one_line, quoted
from oddslab.exact.budget import QUICK, Budget, NoExactAnswer
from oddslab.exact.distribution import Number
from oddslab.gamefiles import exact, rules, wording
from oddslab.gamefiles.design import PLAYERS, Design
from oddslab.gamefiles.fast import fast_job
from oddslab.gamefiles.layout import Layout, layout_for
from oddslab.gamefiles.narration import Narrator
from oddslab.gamefiles.paying import bets_of, endings_by_bet, settings_paid
from oddslab.gamefiles.reading import MAX_SETTING, read_design
from oddslab.gamefiles.tables import Table, table_of
from oddslab.model.bets import Bet
from oddslab.model.game import BETTING, DRINKING, POT, Game, Setup
from oddslab.model.job import Job
from oddslab.model.metrics import TABLE, Key, Kind, Metric, Value
from oddslab.model.pot import WIN, net_in_antes
from oddslab.model.settings import Amount, Setting, Whole
from oddslab.rolling.dice import MAX_SEATS
from oddslab.rolling.scripted import NarratingDice

_ROUNDING = 1e-12


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FileGame(Game):
    design: Design
    trusted: bool = True

    def narrator(self, setup: Setup, dice: NarratingDice) -> Any:
        return Narrator(layout_of(setup), dice)

    def steps(self, setup: Setup) -> list[tuple[str, str, str]]:
        """Every line in words, where the pay table alone does not say how to play."""
        if not (self.design.stages or self.design.contest or self.design.has_drinks):
            return []
        return list(wording.steps(self.design, layout_of(setup).machine.settings))

    def settings_paid(self, setup: Setup) -> dict[str, list[list[str]]]:
        return settings_paid(layout_of(setup))


def read_game(path: PathLike) -> FileGame:
    """Its id is the file's name, without the ending."""
    return game_from_text(read_text(path), one_line(path))


@lru_cache(maxsize=32)
def game_from_text(text: str, file_name: str) -> FileGame:
    design = read_design(parse_toml(text, file_name))
    about = [" ".join(part.split()) for part in re.split(r"\n\s*\n", design.about.strip())]
    settings: list[Setting] = [_setting(design, name) for name in design.settings]
    common: dict[str, Any] = {
        "design": design,
        "id": Path(file_name).stem,
        "name": design.name,
        "summary": about[0],
        "how_to_play": (*about[1:], *wording.how_to_play(design)),
        "sides": sorted({pool.sides for pool in design.pools}),
        "prepare": _prepare,
        "check": _check,
        "warnings": _warnings,
        "solves_loaded": True,
    }
    drinks = design.has_drinks
    if design.contest:
        return FileGame(
            **common,
            family=DRINKING if drinks else POT,
            settings=(
                Whole(PLAYERS, design.contest.players, "How many play", 2, MAX_SEATS),
                *settings,
            ),
            metrics=(WIN, _BUST, _NET, *[_drinks(per_seat=True)] * drinks),
            rules=rules.play_contest_with_drinks if drinks else rules.play_contest,
            solve=_solve_contest,
        )
    return FileGame(
        **common,
        family=BETTING,
        round_is="one game" if design.stages else "one throw",
        settings=tuple(settings),
        metrics=(_drinks(per_seat=False),) * drinks,
        rules=rules.play_bets_with_drinks if drinks else rules.play_bets,
        fast=_fast,
        bets=_bets,
        solve_bets=_solve_bets,
        solve=_solve_drinks if drinks else None,
    )


def _setting(design: Design, name: str) -> Setting:
    meaning = design.file.comment_on(("settings", name)).rstrip(".") or "Named in the file"
    return Amount(name, design.settings[name], meaning, -MAX_SETTING, MAX_SETTING)


def design_of(setup: Setup) -> Design:
    return cast(FileGame, setup.game).design


def layout_of(setup: Setup) -> Layout:
    return layout_for(design_of(setup), setup)


def _rake(setup: Setup) -> Value:
    contest = design_of(setup).contest
    assert contest
    return contest.rake


def _whole_drinks(parts: int, setup: Setup) -> Value:
    in_one = layout_of(setup).drink_parts
    return parts if in_one == 1 else Fraction(parts, in_one)


def _drinks(per_seat: bool) -> Metric:
    text = "The seat's drinks" if per_seat else "Drinks in the round, from all the bets together"
    return Metric("drinks", text, per_seat=per_seat, value=_whole_drinks, drink="drink")


_BUST = Metric("bust", "The chance that the seat busts in the first deal", Kind.CHANCE, True)
_NET = net_in_antes(_rake)


def _check(setup: Setup) -> None:
    """Exploring the game is what finds a division by zero, or a stage with no way out."""
    layout_of(setup)


def _prepare(setup: Setup) -> Table:
    return table_of(layout_of(setup))


def _fast(setup: Setup) -> Job | None:
    return None if setup.loading else fast_job(layout_of(setup))


def _bets(setup: Setup) -> list[Bet]:
    return list(bets_of(layout_of(setup)))


def _solve_bets(setup: Setup, budget: Budget) -> dict[str, list[Number]]:
    layout = layout_of(setup)
    walks = exact.solve_bets(layout, setup, budget)
    return {
        bet.name: [walk.get(ending, Fraction(0)) for ending in endings]
        for bet, walk, endings in zip(
            layout.design.openings, walks, endings_by_bet(layout), strict=True
        )
    }


def _solve_drinks(setup: Setup, budget: Budget) -> Mapping[Key, Number]:
    walks = exact.solve_bets(layout_of(setup), setup, budget)
    return {("drinks", TABLE): sum((walk.get(exact.DRINKS, 0) for walk in walks), Fraction(0))}


def _solve_contest(setup: Setup, budget: Budget) -> Mapping[Key, Number]:
    layout = layout_of(setup)
    assert layout.design.contest
    return exact.solve_contest(layout, layout.design.contest, setup, budget)


def _warnings(setup: Setup) -> list[str]:
    return [*_generous_bets(setup.with_fair_dice()), *unused_parts(setup)]


def unused_parts(setup: Setup) -> list[str]:
    """Warnings of lines, stages and settings that have no effect, and so may hide a mistake."""
    return [*_dead_lines(layout_of(setup)), *_idle_settings(design_of(setup))]


def _generous_bets(setup: Setup) -> Iterator[str]:
    design = design_of(setup)
    if design.contest:
        return
    with suppress(NoExactAnswer):
        chances = _solve_bets(setup, QUICK)
        for opening, bet in zip(design.openings, setup.bets, strict=True):
            gain = sum(
                p * line.profit for p, line in zip(chances[bet.name], bet.lines, strict=True)
            )
            if gain > _ROUNDING:
                percent = f"{float(gain) * 100:,.{1 if gain >= 0.01 else 4}f}%"
                yield (
                    f"{design.file.place(opening.path, opening.title)}: This bet favours the "
                    f"players, who gain {percent} of each stake. "
                    "'oddslab balance' finds payouts that mend it."
                )


def _dead_lines(layout: Layout) -> Iterator[str]:
    design, machine = layout.design, layout.machine
    reached = {state.stage for state in machine.states}
    here = " with these settings" * bool(machine.settings)
    for stage in design.every_stage:
        if stage not in reached:
            yield (
                f"{design.file.place(stage.path, stage.title)}: This stage is never reached{here}. "
                "Lead to it with next, or remove it."
            )
            continue
        for line in stage.lines:
            if line not in machine.applied:
                yield (
                    f"{design.file.place(line.path, stage.title)}: This line can never "
                    f"apply{here}. Its condition cannot hold, or an earlier line holds first."
                )


def _idle_settings(design: Design) -> Iterator[str]:
    used = {node.value for line in design.every_line() for node in line.nodes}
    for name in design.settings:
        if name.lower() not in used:
            yield (
                f"{design.file.place(('settings', name))}: No line uses the setting "
                f"{quoted(name)}, so changing it does nothing."
            )
