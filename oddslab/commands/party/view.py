"""A party's evening, arranged for a reader: by name, with a d100 table for each character."""

from collections.abc import Mapping, Sequence
from functools import partial

from oddslab.base.money import GP, write_money
from oddslab.base.words import counted
from oddslab.commands.night.d100 import D100Row
from oddslab.commands.night.exact import SURVIVAL
from oddslab.commands.night.metrics import HOUSE, PARTY
from oddslab.commands.night.view import bankrolls, card_inches, d100_cells
from oddslab.commands.party.findings import (
    cautions,
    figures_of,
    house_rules,
    party_findings,
    table_words,
)
from oddslab.commands.party.measuring import LEVELS, MeasuredParty
from oddslab.commands.party.metrics import is_rounded
from oddslab.commands.party.plan import Party
from oddslab.render.numbers import briefs
from oddslab.render.odds_blocks import alarms
from oddslab.render.odds_rows import quantile_result, result_rows, spread_csv
from oddslab.render.stopping import what_stopped
from oddslab.render.view import (
    Block,
    Bullets,
    Chart,
    Deferred,
    Drawing,
    Heading,
    Row,
    Rows,
    Table,
    Text,
    Tone,
    View,
)
from oddslab.simulate.estimates import quantiles_of
from oddslab.simulate.odds import Odds

_PLOTS = "oddslab.commands.party.plots"
_MONEY = {
    "net": "Mean profit, gp",
    "ahead": "Ends ahead",
    "broke": "Short of a stake",
    "nothing_left": "Has nothing left",
}
_DRINK = {"drinks": "Mean drinks", "pass_out": "Passes out"}

D100 = Sequence[tuple[D100Row, bool]]


def party_view(measured: MeasuredParty) -> View:
    party, odds = measured.party, measured.odds
    rolls = {who: measured.d100(who) for who in party.everyone}
    cards = {
        who: _d100(party, who, rolls[who])
        for who in party.everyone
        if party.gambles(who) or party.saves(who)
    }
    banked = any(table.has_house for table in party.tables)
    apart = "Each roll stands alone, so rolls for several need not add up as one evening's do."
    blocks = [
        Heading(f"{party.title}: the party's evening", 1),
        *alarms(odds),
        *(Text(sentence, Tone.LEAD) for sentence in party_findings(party, odds)),
        *_by_name(party, odds),
        Heading("Table by table"),
        Bullets([table_words(party, odds, number) for number in range(len(party.tables))]),
        Text(house_rules(party)),
        *(Text(sentence, Tone.NOTE) for sentence in cautions(party, odds)),
        *(bankrolls(odds) if banked else []),
        *cards.values(),
        *([Text(apart, Tone.SMALL)] if len(cards) > 1 else []),
        *what_stopped([odds], "evening"),
        Text(f"{counted(odds.rounds, 'evening')}, seed {odds.seed}.", Tone.SMALL),
    ]
    rows = [*result_rows(odds), quantile_result(odds, ("dip", HOUSE), SURVIVAL, "bankroll")]
    played = _played_with(party)
    extra_csv = spread_csv(odds)
    extra_csv["d100"] = partial(_d100_rows, {party.characters[w].name: rolls[w] for w in rolls})
    charts = _charts(measured, cards)
    return View(f"{party.id}-party", blocks, [row | played for row in rows], extra_csv, charts)


def _by_name(party: Party, odds: Odds) -> list[Block]:
    def table(who: Sequence[int], given: dict[str, list[str]], of: Mapping[str, str]) -> Table:
        columns = {"Name": [party.characters[one].name for one in who], **given}
        columns |= {label: briefs(figures_of(party, odds, name, who)) for name, label in of.items()}
        return Table(list(columns), list(zip(*columns.values(), strict=True)))

    tables: list[Block] = []
    if gamblers := list(filter(party.gambles, party.everyone)):
        purses = [write_money(party.characters[who].purse) for who in gamblers]
        tables.append(table(gamblers, {"Purse": purses}, _MONEY))
    if drinkers := list(filter(party.drinks, party.everyone)):
        cons = [party.characters[who].con for who in drinkers]
        tables.append(
            table(drinkers, {"Con": ["–" if c is None else f"{c:+}" for c in cons]}, _DRINK)
        )
    return tables


def _d100(party: Party, who: int, rolls: D100) -> Table:
    character = party.characters[who]
    cells = [d100_cells(row, character.purse) for row, _ in rolls]
    falls = any(is_out for _, is_out in rolls)
    columns = {"d100": [roll for roll, _, _ in cells]}
    if falls or not party.gambles(who):
        columns["Ends the night"] = ["Passed out" if is_out else "Upright" for _, is_out in rolls]
    if party.gambles(who):
        columns["Result"] = [result for _, result, _ in cells]
        columns["Final purse"] = [purse for _, _, purse in cells]
    rows, words = list(zip(*columns.values(), strict=True)), len(columns) - party.gambles(who)
    return Table(list(columns), rows, words, f"{character.name}'s evening in one roll (simulated)")


def _d100_rows(rolls: Mapping[str, D100]) -> Rows:
    return [
        {
            "subject": name,
            "first": row.first,
            "last": row.last,
            "net": row.net / GP,
            "pass_out": is_out,
        }
        for name, own in rolls.items()
        for row, is_out in own
    ]


def _played_with(party: Party) -> Row:
    """The columns that name a run's setup. Here they have each character's at each table."""
    texts: dict[str, list[str]] = {"settings": [], "strategy": [], "loaded": []}
    for number, table in enumerate(party.tables, 1):
        setups = party.by_setup(table)
        for setup, who in setups.items():
            where = f"table {number}" + f" ({', '.join(who)})" * (len(setups) > 1)
            own = setup.settings_text, setup.strategy_text, str(setup.loading)
            for column, text in zip(texts.values(), own, strict=True):
                column += [f"{where}: {text}"] * bool(text)
    return {name: "; ".join(column) for name, column in texts.items()}


def _charts(measured: MeasuredParty, cards: Mapping[int, Table]) -> dict[str, Chart]:
    party, odds, record = measured.party, measured.odds, measured.odds.record
    names = [character.name for character in party.characters]
    charts = {}
    if gamblers := list(filter(party.gambles, party.everyone)):
        spreads = {
            figure.subject: (
                party.characters[who].purse / GP,
                [float(found.value) for found in quantiles_of(odds.counts(figure.gauge), LEVELS)],
            )
            for who, figure in zip(
                gamblers, figures_of(party, odds, "purse", gamblers), strict=True
            )
        }
        charts["purses"] = Chart(
            Drawing(_PLOTS, "draw_purses", record, spreads),
            "Each character's final purse: its median and spread",
            (6.0, 2.2 + 0.4 * len(gamblers)),
        )
        charts["net"] = Chart(
            Drawing(_PLOTS, "draw_net", record, odds.figures["net", PARTY].gauge),
            "The chance that the whole party's profit reaches each amount",
        )
    if drinkers := list(filter(party.saves, party.everyone)):
        charts["pass_out"] = Chart(
            Drawing(_PLOTS, "draw_falls", record, figures_of(party, odds, "pass_out", drinkers)),
            "Each character's chance of passing out",
            (6.0, 2.0 + 0.4 * len(drinkers)),
        )
    purses = Deferred(measured.purses)
    for who in gamblers:
        visits = {
            n: t.name
            for n, t in enumerate(party.tables, 1)
            if t.evening and any(p.who == who for p in t.places)
        }
        charts[f"purse-{names[who]}"] = Chart(
            Drawing(_PLOTS, "draw_purse", record, names[who], who, visits, purses),
            f"{names[who]}'s purse after each table: its median and spread",
        )
    for who, card in cards.items():
        start = f"From a purse of {write_money(party.characters[who].purse)}. " * party.gambles(who)
        rounding = " and rounded" * (party.gambles(who) and is_rounded(party))
        below = f"{start}Simulated{rounding}, for {party.title}."
        charts[f"d100-{names[who]}"] = Chart(
            Drawing("oddslab.commands.night.plots", "draw_card", names[who], below, card),
            f"{names[who]}'s d100 table, as a card to print",
            card_inches(card),
        )
    return charts
