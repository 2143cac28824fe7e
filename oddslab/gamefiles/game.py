"""A game file as an ordinary `Game`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from oddslab.base.background import load
from oddslab.base.errors import InputError
from oddslab.base.files import PathLike, read_text
from oddslab.base.toml import parse_toml
from oddslab.base.words import one_line
from oddslab.exact.budget import QUICK, Budget, NoExactAnswer
from oddslab.exact.distribution import Number
from oddslab.exact.pools import check_ends
from oddslab.gamefiles import describing, exact, strategies, warnings
from oddslab.gamefiles.cells import metrics_of, numbers_in
from oddslab.gamefiles.design import BET, CONTEST, SPLIT, Cards, Design
from oddslab.gamefiles.loaded import check_thrown
from oddslab.gamefiles.machine import FIRST_LOOK, Machine, machine_for
from oddslab.gamefiles.paying import PaidByFormula
from oddslab.gamefiles.playing.narration import Narrator
from oddslab.gamefiles.playing.plain import play_round
from oddslab.gamefiles.program.builder import Builder
from oddslab.gamefiles.reading import read_design
from oddslab.gamefiles.settings import settings_of
from oddslab.gamefiles.solving.contests import AlwaysTied
from oddslab.model.bets import Bet
from oddslab.model.game import BETTING, DRINKING, POT, BestPlay, Game, Setup, Sheet
from oddslab.model.job import Job
from oddslab.model.metrics import Cell, Key
from oddslab.model.strategies import Plan
from oddslab.rolling.rolls import Formula, formulas_in, pools_in
from oddslab.rolling.scripted import NarratingDice


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FileGame(Game):
    design: Design
    trusted: bool = True

    def counting_job(self, setup: Setup) -> Job:
        job: Job = load("oddslab.gamefiles.simulating").counting_job(machine_of(setup))
        return job

    def advice(self, setup: Setup, plan: Plan) -> str:
        """One of the file's own strategies has this setup's numbers in it."""
        if plan.name not in self.design.strategies:
            return plan.advice
        return describing.strategy_in_words(self.design, plan.name, machine_of(setup).terms.common)

    def formulas_paid(self, setup: Setup) -> dict[str, list[PaidByFormula]]:
        return machine_of(setup).pay_tables.formulas_paid

    def settings_paid(self, setup: Setup) -> dict[str, list[list[str]]]:
        return machine_of(setup).pay_tables.settings_paid()


def read_game(path: PathLike) -> FileGame:
    """Its id is the file's name, without the ending."""
    return game_from_text(read_text(path), one_line(path))


@lru_cache(maxsize=32)
def game_from_text(text: str, file_name: str) -> FileGame:
    design = read_design(parse_toml(text, file_name))
    about = [" ".join(part.split()) for part in re.split(r"\n\s*\n", design.about.strip())]
    metrics = tuple(metrics_of(design, machine_of))
    sides = [pool.faces for pool in design.pools]
    is_one_throw = design.kind == BET and not (design.stages or design.has_choices)
    return FileGame(
        design=design,
        id=Path(file_name).stem,
        name=design.name,
        family=BETTING if design.kind == BET else DRINKING if design.has_drinks else POT,
        summary=about[0],
        how_to_play=lambda setup: (*about[1:], *_steps(setup)),
        round_is=("one draw" if design.decks else "one throw") if is_one_throw else "one game",
        sides=()
        if any(isinstance(faces, Formula) for faces in sides)
        else sorted({len(faces) for faces in sides if not isinstance(faces, Formula)}),
        rolls=tuple(
            dict.fromkeys(
                name
                for stage in design.every_stage
                for name, roll in stage.rolls.items()
                if name and not isinstance(roll, Cards)
            )
        ),
        settings=tuple(settings_of(design)),
        strategies=strategies.strategies_of(design),
        usual_plan=_usual_plan if design.has_choices else None,
        best_play=_best_play(design),
        metrics=metrics,
        rules=_play_round,
        prepare=lambda setup: setup,
        check=_check,
        warnings=_warnings,
        fast=lambda setup: _job(setup, setup.cells, False),
        dealing=lambda setup, cells: _job(setup, cells, True),
        seeded=_seeded_job,
        bets=_bets if design.bets else None,
        solve_bets=_line_chances if design.bets else None,
        solve=_exact_means,
        solves_loaded=True,
    )


def design_of(setup: Setup) -> Design:
    return cast(FileGame, setup.game).design


def machine_of(setup: Setup) -> Machine:
    design = design_of(setup)
    settings = tuple(
        (name.lower(), setup[name] if design.pot else (setup[name],)) for name in design.settings
    )
    names = tuple(plan.name for plan in setup.plans) or ("",) * setup.seats
    return machine_for(design, settings, names, setup.loading)


def _steps(setup: Setup) -> list[str]:
    unlisted = [bet.name for bet in setup.bets if bet.profit_of]
    return list(describing.how_to_play(machine_of(setup).terms, unlisted))


def _usual_plan(setup: Setup) -> tuple[Plan, str]:
    return strategies.usual_plan(machine_of(setup.with_fair_dice()), setup.game.strategies)


def _best_play(design: Design) -> BestPlay | None:
    if not design.has_choices:
        return None
    return BestPlay(
        policy=lambda setup, seat: load("oddslab.gamefiles.cribs").policy(machine_of(setup), seat),
        simple_rules=lambda setup: list(design.strategies),
        obstacle=lambda setup: strategies.obstacle(machine_of(setup)),
        bets=tuple(bet.name for bet in design.bets_with_choices),
    )


def _check(setup: Setup) -> None:
    """Exploring the game is what finds a division by zero, or a stage with no way out."""
    design, machine = design_of(setup), machine_of(setup)
    if setup.loading and not design.pools:
        raise InputError(f"{setup.game.id} is played without dice, so there are none to load.")
    for stage in design.every_stage if setup.loading else ():
        for name, roll in stage.rolls.items():
            for pool in () if isinstance(roll, Cards) else pools_in(roll):
                for seat in range(setup.seats) if not formulas_in(pool) else ():
                    with design.file.blaming(stage.roll_path):
                        check_ends(pool, setup.loading.weights(seat, name))
    if strategies.obstacle(machine):
        return
    if setup.loading:
        check_thrown(machine.terms, setup.loading)
    if not machine.explored or setup.has_solved_strategy:
        return
    with suppress(NoExactAnswer):
        try:
            fair = setup.with_fair_dice()
            machine_of(fair).played(FIRST_LOOK)
            if design.pot and design.kind == CONTEST and design.pot.ties != SPLIT:
                exact.exact_means(machine_of(fair), fair, QUICK)
        except AlwaysTied:
            message = 'Every deal is a tie, so the game cannot end. Use ties = "split".'
            raise design.file.error((CONTEST, "ties"), message, "the contest") from None


def _job(setup: Setup, cells: Sequence[Cell], in_order: bool) -> Job:
    # Importing numba takes half a second, which exact answers and narration need not pay.
    job: Job = load("oddslab.gamefiles.simulating").fastest_job(machine_of(setup), cells, in_order)
    return job


def _seeded_job(setup: Setup, cells: Sequence[Cell]) -> Job:
    simulating = load("oddslab.gamefiles.simulating")
    job: Job = simulating.interpreted_job(machine_of(setup), tuple(cells), seeded=True)
    return job


def _play_round(dice: NarratingDice, setup: Setup, sheet: Sheet) -> None:
    """The file's plain rules. They are never compiled, since the interpreter plays any file."""
    machine = machine_of(setup)
    walks = play_round(machine.program, dice, Narrator(machine.terms, dice))
    played: Any = {place: walk.values.__getitem__ for place, walk in enumerate(walks)}
    numbers = numbers_in(machine, Builder(), played, setup.cells)
    for (counter, seat), number in zip(setup.cells, numbers, strict=True):
        if seat is None:
            setattr(sheet, counter, number)
        else:
            getattr(sheet, counter)[seat] = number


def _bets(setup: Setup) -> Sequence[Bet]:
    return machine_of(setup).pay_tables.bets


def _line_chances(setup: Setup, budget: Budget) -> dict[str, list[Number]]:
    return exact.line_chances(machine_of(setup), budget)


def _exact_means(setup: Setup, budget: Budget) -> Mapping[Key, Number]:
    if not setup.game.metrics and not any(bet.profit_of for bet in setup.bets):
        return {}
    return exact.exact_means(machine_of(setup), setup, budget)


def _warnings(setup: Setup) -> list[str]:
    generous = warnings.generous_bets(machine_of(setup.with_fair_dice()), bool(setup.loading))
    return [*generous, *unused_parts(setup)]


def unused_parts(setup: Setup) -> list[str]:
    return list(warnings.doubtful_parts(machine_of(setup)))
