"""A whole game file in English, for rules pages and table cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, counted, listing, quoted
from oddslab.gamefiles.design import (
    CONTEST,
    OUT,
    REPLAY,
    REPLAY_LEFT,
    SIDE_BET,
    SPLIT,
    STAGE,
    Design,
    Pot,
    Stage,
)
from oddslab.gamefiles.expressions import Exact, Node
from oddslab.gamefiles.names import entries_by_stage
from oddslab.gamefiles.wording import Wording, dice_in, spoken


def how_to_play(design: Design) -> Iterator[str]:
    opening, pot = design.openings[0], design.pot
    if pot is None:
        dice = dice_in(opening)
        yield (
            f"Place your bets{f', then {dice}' * bool(dice)}. For each bet, the first line "
            "that fits applies. If none does, the bet is lost."
        )
    else:
        yield from _contest(opening, pot) if design.kind == CONTEST else _turns(design, pot)
    if any(stage.options for stage in design.every_stage):
        yield "If the first line that fits is a choice, the player picks among all those that fit."
    if design.has_choices and len(design.openings) > 1:
        yield "Each bet makes its own choices, as if it were the only one."
    for name, deck in design.decks.items():
        faces = sorted(deck.faces)
        is_run = len(faces) > 2 and faces == list(range(faces[0], faces[-1] + 1))
        suits = f" in {deck.suits} suits" * (deck.suits > 1)
        yield (
            f"The deck{f' {quoted(spoken(name))}' * (name != 'deck')} has {deck.size:,} cards: "
            f"{counted(deck.packs, 'pack')} of "
            f"{f'{faces[0]} to {faces[-1]}' if is_run else listing(faces)}{suits}. It is whole at "
            "the start of each round, and a drawn card stays out."
        )


def _pot(pot: Pot) -> str:
    return "the pot" + f", less {write_number(pot.rake * 100)}% for the house" * bool(pot.rake)


def _contest(opening: Stage, pot: Pot) -> Iterator[str]:
    dice = dice_in(opening, "s")
    tie = {
        SPLIT: "it is shared",
        REPLAY: "everyone plays again",
        REPLAY_LEFT: "everyone plays again, beginning one seat further left",
    }[pot.ties]
    yield (
        f"Everyone antes 1. In seat order, each {f'{dice} and ' * bool(dice)}follows "
        "the first line that fits, until a score or a bust. If no line fits, that is a bust. "
        f"The {'lowest' if pot.lowest_wins else 'highest'} score takes {_pot(pot)}. "
        f"On a tie, or if all bust, {tie}."
    )


def _turns(design: Design, pot: Pot) -> Iterator[str]:
    opening = design.openings[0]
    dice, wording = dice_in(opening, "s"), Wording(replace(opening, rolls={}), {})

    def starts(lead: str, values: Mapping[str, Node]) -> str:
        named = [f"{spoken(name)} at {wording.amount(node)}" for name, node in values.items()]
        return f" {lead} with {listing(named)}." * bool(named)

    stakes = f"Everyone antes 1, and the winner takes {_pot(pot)}."
    if design.stakes_nothing:
        stakes = "Nobody wins or loses any money."
    yield (
        f"{stakes}{starts('Each begins', pot.each)}"
        f"{starts('The table begins', pot.shared)} Seat 1 goes first, and play passes to the left. "
        f"On a turn, the player {f'{dice} and ' * bool(dice)}follows the first line that fits. "
        "If none does, the turn passes."
    )
    if any(line.result == OUT for line in design.every_line()):
        yield "The last player left in the game wins."
    if pot.until and pot.score:
        winner = (
            f" Whoever has the {'lowest' if pot.lowest_wins else 'highest'} "
            f"{wording.amount(pot.score)} then wins, and a tie splits the pot."
        )
        if pot.score.kind == "number":
            winner = "" if design.stakes_nothing else " All who are still in then split the pot."
        yield f"The game is over if, when a turn ends, {wording.claim(pot.until)}.{winner}"
    if design.side_bets:
        yield "When the game is over, each side bet follows the first of its lines that fits."


def strategy_in_words(design: Design, name: str) -> str:
    """Settings are spoken by name."""
    steps = []
    for entry in design.strategies[name]:
        stage = next(s for s, entries in entries_by_stage(design).items() if entry in entries)
        wording = Wording(stage, {})
        picks = [f"{spoken(pick)} = {wording.amount(node)}" for pick, node in entry.pick.items()]
        step = spoken(entry.take) + f" with {listing(picks)}" * bool(picks)
        if entry.rethrow:
            step = f"rethrow each die for which {wording.claim(entry.rethrow)}"
        steps.append(step + (f" if {wording.claim(entry.when)}" if entry.when else ""))
    if design.strategies[name][-1].when:
        only_rethrows = all(entry.rethrow for entry in design.strategies[name])
        steps.append("stand" if only_rethrows else "take the first option")
    return capitalised("; otherwise ".join(steps))


def steps(
    design: Design, settings: Mapping[str, Exact], with_payouts: bool
) -> Iterator[tuple[str, str, str]]:
    """Every line: where it stands, when it applies, and what it does."""
    for stage in design.every_stage:
        wording = Wording(stage, settings)
        title = spoken(stage.name) if stage.kind == "stage" else stage.name or "start"
        title = f"side bet {title}" if stage.kind == SIDE_BET else title
        rows = [("first", dice_in(stage))] if stage.kind == STAGE and stage.rolls else []
        for line in stage.lines:
            when = wording.choice(line) if line.option else wording.condition(line)
            rows.append((when, wording.action(line, with_payouts)))
        for place, row in enumerate(rows):
            yield "" if place else title, *row
