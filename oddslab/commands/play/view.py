"""One narrated round."""

from oddslab.base.words import counted, listing
from oddslab.gamefiles import FileGame
from oddslab.model.bets import HOUSE_EDGE, PROFIT
from oddslab.model.metrics import TABLE, Value
from oddslab.render.numbers import rounded
from oddslab.render.odds_blocks import remarks_on_setup, setup_line
from oddslab.render.view import Block, Bullets, Heading, Rows, Table, Text, Tone, View
from oddslab.simulate.narrated_round import NarratedRound

_MOST_DICE_SHOWN = 60


def play_view(narrated: NarratedRound) -> View:
    game = narrated.setup.game
    blocks: list[Block] = [Heading(game.title, 1), Bullets(narrated.lines), *_outcome(narrated)]
    if narrated.unused:
        spare = counted(len(narrated.unused), "die", "dice")
        blocks.append(Text(f"The round ended with {spare} of those given unused.", Tone.NOTE))
    blocks += (
        [Text(sentence, Tone.NOTE) for sentence in remarks_on_setup(narrated.setup)]
        if isinstance(game, FileGame) or game.step
        else []
    )
    replay = [f"Seed {narrated.seed}."] if narrated.seed is not None else []
    if len(narrated.dice) <= _MOST_DICE_SHOWN:
        replay.append(f"Dice: {','.join(map(str, narrated.dice))}.")
    blocks += [
        Text(line, Tone.SMALL) for line in (setup_line(narrated.setup), " ".join(replay)) if line
    ]
    rows: Rows = [
        {"game": game.id, "step": step, "text": line} for step, line in enumerate(narrated.lines, 1)
    ]
    return View(f"{game.id}-round", blocks, rows)


def _outcome(narrated: NarratedRound) -> list[Block]:
    setup, values = narrated.setup, narrated.values
    blocks: list[Block] = []
    of_bets = [g for g in setup.gauges if not g.metric.per_seat and g.subject != TABLE]
    # A bet's edge is its loss. Its `net` is not used, since a seat could have the same name.
    profits = {g.subject: values[g.key] for g in of_bets if g.metric.name == PROFIT.name}
    profits |= {g.subject: -values[g.key] for g in of_bets if g.metric == HOUSE_EDGE}
    if profits:
        own = [metric for metric in setup.game.metrics if metric.subjects]
        rows = [
            (bet, _signed(profit), *(rounded(values[metric.name, bet]) for metric in own))
            for bet, profit in profits.items()
        ]
        blocks.append(Table(("Bet", "Profit on a stake of 1", *(m.title for m in own)), rows))
    if by_seat := list(dict.fromkeys(g.metric for g in setup.gauges if g.metric.per_seat)):
        seats = [str(seat) for seat in range(1, setup.seats + 1)]
        cells = [[seat, *(rounded(values[m.name, seat]) for m in by_seat)] for seat in seats]
        blocks.append(Table(("Seat", *(metric.title for metric in by_seat)), cells))
    totals = [f"{name} {rounded(v)}" for (name, subject), v in values.items() if subject == TABLE]
    if totals:
        blocks.append(Text(f"In all: {listing(totals)}."))
    return blocks


def _signed(value: Value) -> str:
    return f"{'+' * (value > 0)}{rounded(value, decimals=4)}"
