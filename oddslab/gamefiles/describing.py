"""A whole game file in English, for rules pages and table cards."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, counted, listing
from oddslab.gamefiles.design import (
    BET,
    CONTEST,
    OUT,
    PUSH,
    REPLAY,
    REPLAY_LEFT,
    SPLIT,
    Design,
    Pot,
    Stage,
)
from oddslab.gamefiles.expressions import Exact, Node
from oddslab.gamefiles.instructions import instructions, spelled_out
from oddslab.gamefiles.names import entries_by_stage
from oddslab.gamefiles.nouns import is_plural, spoken
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.throws import dice_in
from oddslab.gamefiles.wording import ReadsAsCode, Wording

_UNTOLD = (
    "The steps of this game are too intricate to be put into words from its file. Whoever keeps "
    "the file can write them in its 'about'."
)


def how_to_play(terms: Terms, unlisted: Collection[str]) -> Iterator[str]:
    """What follows the file's `about`. Steps that would read as code are left to that.

    `unlisted` names the bets that have no pay table, whose payouts are therefore said here.
    """
    design = terms.design
    if design.pot:
        yield _stakes(design, design.pot)
    yield from _decks(design)
    try:
        steps, unsaid = list(_steps(terms)), _behind_labels(terms)
    except ReadsAsCode:
        steps, unsaid = [_UNTOLD] * (not design.about.strip()), set(terms.by_seat)
    if numbers := " ".join(_numbers(terms, unsaid)):
        yield numbers
    yield from steps
    for bet in design.bets:
        if bet.name in unlisted:
            yield f"What “{spoken(bet.name)}” pays. {' '.join(_payouts(terms, bet))}"


def _stakes(design: Design, pot: Pot) -> str:
    if design.stakes_nothing:
        return "Nobody wins or loses any money."
    rake = f" The house takes {write_number(pot.rake * 100)}% of the pot." * bool(pot.rake)
    if design.kind != CONTEST:
        return f"Everyone antes 1 gp, and the winner takes the pot.{rake}"
    tie = {
        SPLIT: "it is shared",
        REPLAY: "everyone plays again",
        REPLAY_LEFT: "everyone plays again, beginning one seat further left",
    }[pot.ties]
    return (
        f"Everyone antes 1 gp, and plays once, in seat order. The "
        f"{'lowest' if pot.lowest_wins else 'highest'} score takes the pot. On a tie, or if all "
        f"bust, {tie}.{rake}"
    )


def _decks(design: Design) -> Iterator[str]:
    for name, deck in design.decks.items():
        faces = sorted(deck.faces)
        is_run = len(faces) > 2 and faces == list(range(faces[0], faces[-1] + 1))
        worth = f"{faces[0]} to {faces[-1]}" if is_run else listing(faces)
        suits = f" in each of {deck.suits} suits" * (deck.suits > 1)
        yield (
            f"The {spoken(name)} has {deck.size:,} cards: {counted(deck.packs, 'pack')}, with "
            f"cards worth {worth}{suits}. It is whole at the start of each round, and a drawn "
            "card stays out."
        )


def _wording(terms: Terms, stage: Stage) -> Wording:
    design = terms.design
    yours = {*terms.by_seat, *(design.pot.each if design.pot else ())}
    if design.kind == CONTEST:
        yours.update(design.kept)
    return Wording(stage, terms.common, frozenset(yours), is_strict=True)


def _steps(terms: Terms) -> Iterator[str]:
    design = terms.design

    def told(stage: Stage) -> str:
        return " ".join(instructions(_wording(terms, stage), design.kind))

    opening = _wording(terms, design.openings[0])
    dice, values = dice_in(opening), replace(opening, stage=replace(opening.stage, rolls={}))
    if starts := " ".join(_starts(design, values)):
        yield starts
    if design.pot:
        order = "Seat 1 goes first, and play passes to the left. " * (design.kind != CONTEST)
        turn = f"{dice}. {told(opening.stage)}" if dice else _lower(told(opening.stage))
        yield f"{order}On your turn, {turn}"
    else:
        bets = [bet for bet in design.openings if _has_steps(bet)]
        placing = f"Place your bets{f', then {dice}' * bool(dice)}."
        if len(bets) == len(design.openings) == 1:
            yield f"{placing} {told(bets[0])}"
        else:
            which = "Each bet that has no steps below" if bets else "Each bet"
            settled = f" {which} is settled by the first of its rows in the pay table that fits."
            yield placing + settled * (len(bets) < len(design.openings))
            yield from (f"For the bet “{spoken(bet.name)}”: {_lower(told(bet))}" for bet in bets)
    for name, stage in design.stages.items():
        dice = dice_in(_wording(terms, stage))
        step = f"{dice}. {told(stage)}" if dice else _lower(told(stage))
        yield f"At “{spoken(name)}”: {step}"
    if design.has_choices and len(design.openings) > 1:
        yield "Each bet makes its own choices, as if it were the only one."
    if design.pot and (ending := " ".join(_ending(design, design.pot, values))):
        yield ending


def _lower(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _has_steps(bet: Stage) -> bool:
    """Whether there is more to it than its pay table says."""
    return any(line.next is not None or line.option or line.drinks for line in bet.lines)


def _starts(design: Design, wording: Wording) -> Iterator[str]:
    """What the kept values begin at, but for those that play sets before it reads them."""
    starts = {**design.pot.each, **design.pot.shared} if design.pot else {}
    is_set = {
        name
        for line in design.every_line()
        for name, node in line.keep.items()
        if wording.constant(node) != 0 and Node("name", name) not in node.walk()
    }
    for name in design.kept:
        if name in starts or name not in is_set:
            start = wording.amount(starts.get(name, Node("number", 0)))
            verb = "start" if is_plural(name) else "starts"
            yield f"{capitalised(wording.name(name))} {verb} at {start}."


def _ending(design: Design, pot: Pot, wording: Wording) -> Iterator[str]:
    if any(line.result == OUT for line in design.every_line()):
        yield "The last player left in the game wins."
    if pot.until and pot.score:
        yield f"The game is over if, when your turn ends, {wording.claim(pot.until)}."
        if pot.score.kind != "number":
            yield (
                f"Your score is then {wording.amount(pot.score)}. The "
                f"{'lowest' if pot.lowest_wins else 'highest'} wins, and a tie splits the pot."
            )
        elif not design.stakes_nothing:
            yield "All who are still in then split the pot."
    for bet in filter(_has_steps, design.side_bets):
        lines = instructions(replace(wording, stage=bet), BET)
        yield f"For the bet “{spoken(bet.name)}”: {_lower(' '.join(lines))}"
    if design.side_bets:
        yield (
            "Onlookers may bet before play. When the game is over, each bet is settled by the "
            "first of its rows in the pay table that fits."
        )


def _behind_labels(terms: Terms) -> set[str]:
    """The names in conditions of which the reader sees only the label."""
    names = set()
    for stage in terms.design.every_stage:
        is_told = stage not in terms.design.bets or _has_steps(stage)
        for line in stage.lines:
            if (
                line.label
                and line.when
                and not (is_told and spelled_out(_wording(terms, stage), line))
            ):
                names |= {node.value for node in line.when.walk() if node.kind == "name"}
    return names


def _numbers(terms: Terms, unsaid: set[str]) -> Iterator[str]:
    """The settings that steer play, where the steps do not give their values."""
    design, steering = terms.design, _steering(terms.design)
    for name in design.settings:
        values = terms.by_seat[key := name.lower()]
        if key in steering and (key in unsaid or key not in terms.common):
            value = f"{listing(map(write_number, values))}, in seat order"
            value = write_number(values[0]) if key in terms.common else value
            meaning = design.file.comment_on(("settings", name)).rstrip(".")
            yield f"{capitalised(spoken(name))}: {value}{f' ({_lower(meaning)})' * bool(meaning)}."


def _steering(design: Design) -> set[str]:
    """The names that bear on how a round goes, and not only on what it pays."""
    lines = list(design.every_line())
    waiting = [
        *(node for line in lines for node in (line.when, line.score, *line.drinks.values())),
        *(end for line in lines for ends in line.pick.values() for end in ends),
        *(node for stage in design.every_stage for node in stage.formulas.values()),
        *(design.pot.nodes if design.pot else ()),
    ]
    sources: dict[str, list[Node]] = {}
    for line in lines:
        for name, node in zip(line.stored, (*line.keep.values(), *line.add.values()), strict=True):
            sources.setdefault(name, []).append(node)
    names = set()
    for root in waiting:
        for node in root.walk() if root else ():
            if node.kind == "name":
                names.add(name := node.value.rpartition(".")[2])
                waiting += sources.pop(name, ())
    return names


def _payouts(terms: Terms, bet: Stage) -> Iterator[str]:
    for stage in terms.design.onward(bet):
        wording = Wording(stage, terms.common)
        for line in stage.lines:
            if line.pays or line.result == PUSH:
                pays = wording.payout(line.pays) if line.pays else "stake back"
                yield f"{capitalised(wording.row(line))}: {pays}."


def strategy_in_words(design: Design, name: str, settings: Mapping[str, Exact]) -> str:
    """A setting that is not among `settings` is spoken by name."""
    called = {key.lower(): f"the setting “{spoken(key)}”" for key in design.settings}
    steps = []
    for entry in design.strategies[name]:
        stage = next(s for s, entries in entries_by_stage(design).items() if entry in entries)
        wording = Wording(stage, settings, called=called)
        picks = [f"{spoken(pick)} = {wording.amount(node)}" for pick, node in entry.pick.items()]
        step = spoken(entry.take) + f" with {listing(picks)}" * bool(picks)
        if entry.rethrow:
            step = f"rethrow each die for which {wording.claim(entry.rethrow)}"
        steps.append(step + (f" if {wording.claim(entry.when)}" if entry.when else ""))
    if design.strategies[name][-1].when:
        only_rethrows = all(entry.rethrow for entry in design.strategies[name])
        steps.append("stand" if only_rethrows else "take the first option")
    return capitalised("; otherwise ".join(steps))
