"""The cribs and charts of game files and games in steps, read in every position that can arise."""

import re
from importlib.resources import files

import numpy as np
import pytest

from oddslab.cribs.choices import MOVE
from oddslab.cribs.columns import FLAG
from oddslab.cribs.policy import policy_of
from oddslab.gamefiles import cribs as file_cribs
from oddslab.steps import cribs as step_cribs
from tests.steps.games import PIG, TEN
from tests.support import DATA, setup_of

GALLERY, COPIES = (files("oddslab.gamefiles") / folder for folder in ("gallery", "copies"))
GAMES = [
    (GALLERY / "bones-with-choices.toml", "players=2"),
    (GALLERY / "bones-with-choices.toml", "players=3"),
    (GALLERY / "casino-war.toml", None),
    (GALLERY / "dice-blackjack.toml", None),
    (GALLERY / "farkle.toml", None),
    (GALLERY / "two-dice-pig.toml", "goal=40"),
    (COPIES / "thief.toml", "players=2"),
    (COPIES / "pig.toml", "goal=45"),
    (DATA / "format-2" / "five-alike.toml", None),
    (TEN, None),
    (PIG, "goal=12"),
    pytest.param(PIG, "goal=35", marks=pytest.mark.slow),
]
SIGNS = {
    "is below": np.less,
    "is above": np.greater,
    "equals": np.equal,
    "is at most": np.less_equal,
    "is at least": np.greater_equal,
    "differs from": np.not_equal,
}
SPAN = r"(?:at most |at least )?-?[\d.]+(?: to -?[\d.]+)?"


def values_of(column):
    return np.array(column.levels, float)[column.ranks]


def where_true(words, table):
    """The positions in which all of these conditions hold."""
    columns = [c for c in (*table.columns, *table.facts) if not isinstance(c.levels[0], str)]
    named = {column.words: values_of(column) for column in columns}
    flags = {c.parts[n]: c.ranks == n for c in columns if c.kind == FLAG for n in (0, 1)}
    name, flag = ("|".join(map(re.escape, sorted(own, key=len)[::-1])) for own in (named, flags))
    pattern = (
        rf"(?:({flag or '$^'})|({name}) is ({SPAN}(?:(?:, | or ){SPAN})*)"
        rf"|({name}) ({'|'.join(SIGNS)}) ({name}))(?:, | and |$)"
    )
    holds = np.ones(len(table.states), bool)
    while words:
        match = re.match(pattern, words)
        assert match, words
        said, subject, spans, one, sign, other = match.groups()
        if spans:
            holds &= np.any([within(named[subject], s) for s in re.findall(SPAN, spans)], axis=0)
        else:
            holds &= flags[said] if said else SIGNS[sign](named[one], named[other])
        words = words[match.end() :]
    return holds


def within(values, span):
    ends = [float(end) for end in re.findall(r"-?[\d.]+", span)]
    return ((values >= ends[0]) | ("most" in span)) & ((values <= ends[-1]) | ("least" in span))


def actions_said(crib, table):
    """In each position, by the one sentence that fits it."""
    actions, fitting = np.full((2, len(table.states)), -1)
    for sentence in crib:
        opening, _, advice = (sentence[0].lower() + sentence[1:-1]).rpartition(": ")
        place, _, conditions = opening.partition("when ")
        if sentence.startswith(("This crib", "Here ", "If that")):
            continue
        if place.removesuffix(", ") == table.where:
            fits = where_true(conditions, table)
            fitting += fits
            for clause in reversed(advice.split("; ")):
                clause = re.sub("^(otherwise|always choose|always) ", "", clause)
                action = max((a for a in table.actions if clause.startswith(a)), key=len)
                test = clause.removeprefix(action).removeprefix(" if ")
                actions[fits & where_true(test, table)] = table.actions.index(action)
    assert not fitting.any()
    return actions


def assert_crib_is_as_good_as_it_says(crib, player):
    moves, mistakes = player.best_moves.copy(), np.zeros(len(player.best_moves))
    for table in player.tables:
        taken = np.arange(len(table.states)), actions_said(crib, table)
        assert table.offered[taken].all() or any(s.startswith("If that move") for s in crib)
        moves[table.states], mistakes[table.states] = table.moves[taken], table.costs[taken]
    (verdict,) = (sentence for sentence in crib if sentence.startswith("This crib"))
    loss = player.visits_with(moves) @ mistakes
    assert ("is exact" in verdict) == (not mistakes.any())
    assert ("is approximate" in verdict) == (loss > 1e-10)
    if figures := re.findall(r"-?\d+\.\d+", verdict):
        scale, places = 100 if player.is_percentage else 1, len(figures[0].partition(".")[2])
        rough = player.figure + (-loss if player.more_is_better else loss)
        assert figures == [f"{scale * figure:.{places}f}" for figure in (rough, player.figure)]


def assert_chart_is_best_play(grid, table):
    named = {column.words.lower(): column for column in table.columns}
    cell = tuple(
        np.searchsorted(np.array(axis.ticks, float), values_of(named.pop(axis.label.lower())))
        for axis in (grid.down, grid.across)
    )
    best = np.array([table.move_name.format(move) for move in table.best.levels])[table.best.ranks]
    if grid.column == MOVE:
        assert [grid.names[int(value)] for value in grid.values[cell]] == list(best)
        return
    ((words, main),) = named.items()
    move = grid.label.lower().removeprefix(f"lowest {words} at which to ")
    makes_it = best == move.removeprefix("take " * (table.move_name != "{}"))
    says_so = values_of(main) >= grid.values[cell]
    assert makes_it.any() and not (makes_it & ~says_so).any()
    wrong = np.zeros(grid.values.shape, bool)
    np.logical_or.at(wrong, cell, says_so & ~makes_it)
    assert (wrong == grid.exceptions).all()


@pytest.mark.parametrize(("game", "settings"), GAMES, ids=lambda v: getattr(v, "name", v))
def test_words_and_charts_are_held_to_best_play(game, settings, monkeypatch):
    for module in (file_cribs, step_cribs):
        monkeypatch.setattr(module, "policy_of", lambda player: (policy_of(player), player))
    setup = setup_of(game, settings, "optimal")
    best_play = setup.game.best_play
    for place in range(len(best_play.bets) or setup.seats):
        policy, player = best_play.policy(setup, place)
        assert_crib_is_as_good_as_it_says(policy.crib, player)
        for grid in policy.grids.values():
            assert_chart_is_best_play(grid, next(t for t in player.tables if t.where == grid.where))
        if not setup.game.step:
            labels = [text for g in policy.grids.values() for text in (g.label, g.down.label)]
            assert not re.search(r"_|[a-z]\.[a-z]|[a-z]\(", " ".join([*policy.crib, *labels]))
