"""A game in steps as an ordinary `Game`."""

from dataclasses import fields, replace
from typing import Any

from oddslab.jit.fingerprint import functions_reached, identity_of
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.definition import check_definition
from oddslab.model.game import BestPlay, Game, Setup
from oddslab.model.strategies import Plan
from oddslab.steps import cribs, machine
from oddslab.steps.definition import chooses, faults_of
from oddslab.steps.playing import Table, rules_for, table_of
from oddslab.steps.terms import RANDOM, StepGame, decision_for, game_of


def game_in_steps(written: Game) -> StepGame:
    """It is made afresh for each question, so that an edited helper or constant is picked up."""
    if isinstance(written, StepGame):
        written = written.written
    check_definition(written, faults_of(written))
    step: Any = written.step
    # A policy names the line of each choice, so a line that has moved counts as a change.
    codes = [function.__code__ for function in functions_reached(step)]
    digest = identity_of((written, [(code.co_firstlineno, code.co_linetable) for code in codes]))
    given = {field.name: getattr(written, field.name) for field in fields(Game)}
    game = replace(
        StepGame(**given, written=written, digest=digest),
        rules=rules_for(step),
        trusted=False,
        prepare=_prepare,
        check=_check,
        solve=machine.exact_means,
        solves_loaded=True,
    )
    if not chooses(step):
        return game
    best_play = BestPlay(
        policy=cribs.policy,
        simple_rules=lambda setup: [RANDOM.name],
        obstacle=machine.obstacle,
        metric=written.aim.removeprefix("-"),
        more_is_better=not written.aim.startswith("-"),
    )
    return replace(
        game,
        strategies=(OPTIMAL, RANDOM, BEST_REPLY),
        usual_plan=_usual_plan,
        best_play=best_play,
        decision=decision_for(written.settings),
    )


def _prepare(setup: Setup) -> Table:
    return table_of(setup, machine.best_choices(setup, range(len(setup.plans))))


def _check(setup: Setup) -> None:
    if check := game_of(setup).written.check:
        check(setup)
    machine.first_look(setup)


def _usual_plan(setup: Setup) -> tuple[Plan, str]:
    if reason := machine.obstacle(replace(setup, plans=(OPTIMAL.usual,) * setup.seats)):
        return RANDOM.usual, (
            f"Best play cannot be worked out, since {reason}. So every choice is made at random, "
            "and a better player could do better. To play otherwise, give a function of your own "
            "as the strategy."
        )
    return OPTIMAL.usual, ""
