"""A crib in sentences."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

import numpy as np

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, listing
from oddslab.cribs.choices import Player, Table
from oddslab.cribs.columns import COMPARISON, FLAG, Column
from oddslab.cribs.cost import OPENING, cost_in_words
from oddslab.cribs.fitting import Rule, actions_by
from oddslab.cribs.search import Crib

_COMPARED = {
    (0,): "is below",
    (1,): "equals",
    (2,): "is above",
    (0, 1): "is at most",
    (1, 2): "is at least",
    (0, 2): "differs from",
}


def crib_in_words(player: Player, crib: Crib | None) -> list[str]:
    if not player.tables:
        return ["There is never more than one move to choose from."]
    if crib is None:
        return ["No short crib comes near best play here. Use the whole policy, which is a table."]
    fitted = crib.rules.items()
    sentences = [_sentence(table, rule) for table, rules in fitted for rule in rules]
    if not all(t.offered[np.arange(len(t.states)), actions_by(r)].all() for t, r in fitted):
        sentences.append("If that move is not on offer, take the first that is.")
    if notes := dict.fromkeys(note for pair in fitted for note in _notes(*pair)):
        sentences.append(f"Here {'; '.join(notes)}.")
    if crib.is_exact:
        return [*sentences, f"{OPENING}is exact: no other move is ever better."]
    rough = player.figure - (crib.loss if player.more_is_better else -crib.loss)
    return [cost_in_words(player.says, rough, player.figure, player.is_percentage), *sentences]


def _sentence(table: Table, rule: Rule) -> str:
    conditions = [_condition(column, ranks) for column, ranks in rule.conditions.items()]
    opening = [table.where, f"when {listing(conditions)}" if conditions else ""]
    last = rule.runs[-1].action
    by_action: dict[int, list[int]] = {}
    for run in rule.runs:
        if run.action != last:
            by_action.setdefault(run.action, []).extend(run.ranks)
    clauses = [
        f"{table.actions[action]} if {_condition(rule.main, ranks)}"
        for action, ranks in by_action.items()
    ]
    always = "always " if table.are_verbs else "always choose "
    lead = "otherwise " if clauses else "" if conditions else always
    advice = "; ".join([*clauses, lead + table.actions[last]])
    before = ", ".join(filter(None, opening))
    return capitalised(f"{before}: {advice}." if before else f"{advice}.")


def _condition(column: Column, ranks: Collection[int]) -> str:
    if column.kind == COMPARISON:
        return f"{column.parts[0]} {_COMPARED[tuple(sorted(ranks))]} {column.parts[1]}"
    if column.kind == FLAG:
        return column.parts[min(ranks)]
    spans = groupby(enumerate(sorted(ranks)), lambda pair: pair[1] - pair[0])
    words = [word for _, span in spans for word in _span(column, [rank for _, rank in span])]
    return f"{column.words} is {listing(words, 'or')}"


def _span(column: Column, ranks: Sequence[int]) -> list[str]:
    low, high = (write_number(column.levels[rank]) for rank in (ranks[0], ranks[-1]))
    if len(ranks) == 1:
        return [low]
    if ranks[-1] == len(column.levels) - 1:
        return [f"at least {low}"]
    if ranks[0] == 0:
        return [f"at most {high}"]
    return [low, high] if len(ranks) == 2 else [f"{low} to {high}"]


def _notes(table: Table, rules: Sequence[Rule]) -> Iterator[str]:
    used = {rule.main.words for rule in rules if len(rule.runs) > 1}
    used.update(word for r in rules for c in r.conditions for word in (c.words, *c.parts))
    for column in (*table.columns, *table.facts):
        if column.note and column.words in used:
            yield f"{column.words} is {column.note}"
