"""One game's page. Each function in `_OPENING` and `_SECTIONS` gives a section, or None."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from oddslab.base.file_names import distinct_stems
from oddslab.base.money import in_gp
from oddslab.base.words import continued, counted, listing
from oddslab.commands.claims.claim import Checked
from oddslab.commands.drinks.view import drink_distributions
from oddslab.commands.list.view import FAMILY_TITLES
from oddslab.commands.night.findings import evening_findings
from oddslab.commands.night.view import evening_view
from oddslab.commands.report.best_play import best_play_section
from oddslab.commands.report.card import CARD
from oddslab.commands.report.claims_page import claim_cards
from oddslab.commands.report.compared_seats import led_by_best_play
from oddslab.commands.report.measured_game import MeasuredGame
from oddslab.commands.report.page import Page, Section, Widget, beneath
from oddslab.commands.report.payouts import payout_section
from oddslab.commands.report.rulings import rulings_section
from oddslab.commands.rules.view import reference
from oddslab.commands.run.view import figure_tables, odds_charts
from oddslab.commands.shared.variants import changed_settings
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Kind
from oddslab.render.findings import findings
from oddslab.render.numbers import interval_of, rounded
from oddslab.render.odds_blocks import alarms, distribution_chart, remarks, setup_line
from oddslab.render.odds_rows import (
    LEVELS,
    convergence_rows,
    distribution_rows,
    quantile_rows,
    result_rows,
)
from oddslab.render.stopping import what_stopped
from oddslab.render.view import Block, Rows, Table, Text, Tone
from oddslab.simulate.estimates import quantiles_of

_FEWEST_FOR_QUANTILES = 100
_LEVELS_SHOWN = {
    0.05: "1 round in 20",
    0.25: "1 in 4",
    0.5: "1 in 2",
    0.75: "3 in 4",
    0.95: "19 in 20",
}


def game_page(measured: MeasuredGame, checked: Sequence[Checked]) -> Page:
    odds, game = measured.odds, measured.setup.game
    opening = [section for make in _OPENING if (section := make(measured))]
    sections = [*opening, *(section for make in _SECTIONS if (section := make(measured)))]
    if checked:
        sections.append(Section("claims", "Claims", widget=claim_cards(checked)))
    if settings := _settings(measured):
        sections.append(settings)
    played = f"{counted(odds.rounds, 'round')}, seed {odds.seed}."
    return Page(
        measured.page,
        game.title,
        FAMILY_TITLES.get(game.family, "Other games"),
        game.summary,
        sections,
        _findings(measured),
        _basis(measured.setup),
        notices=[
            *alarms(odds),
            *[Text(measured.sample_note, Tone.NOTE)] * bool(measured.sample_note),
            *_departures(measured),
        ],
        small_print=[
            *what_stopped([odds]),
            Text(f"{played} A round is {game.round_is}.", Tone.SMALL),
        ],
        opening_sections=len(opening),
    )


def _findings(measured: MeasuredGame) -> list[str]:
    found = led_by_best_play(measured, findings(measured.odds))
    if measured.sample_note:
        found[0] = f"In this sample bout, {continued(found[0])}"
    return found + (evening_findings(measured.evening)[:1] if measured.evening else [])


def _basis(setup: Setup) -> str:
    sticks = "the player sticks" if setup.seats == 1 else "the players stick"
    play = f"Where no other play is named, {sticks} to {setup.strategy_words}. " * bool(setup.plans)
    return (play + setup_line(replace(setup, plans=()))).strip()


def _departures(measured: MeasuredGame) -> list[Block]:
    """Whatever is not the default is said at the top."""
    setup = measured.setup
    parts = [f"{name}={value}" for name, value in changed_settings(setup).items()]
    if any(plan != setup.game.strategies[0].usual for plan in setup.plans):
        parts.append(f"players who stick to {setup.strategy_words}")
    if setup.loading:
        parts.append(f"the loaded dice {setup.loading}")
    return [Text(f"These figures are for {listing(parts)}.", Tone.NOTE)] if parts else []


def _odds(measured: MeasuredGame) -> Section:
    odds = measured.odds
    charts, first = odds_charts(odds), odds.metrics[0]
    csv_files = {"odds": result_rows(odds)}
    if first.per_seat:
        shown = ["seats"]
    elif odds.setup.bets:
        shown = ["estimates", "convergence"]
    else:
        shown = ["convergence"]
    if "convergence" in shown:
        csv_files["convergence"] = convergence_rows(
            odds.record, [odds.of_metric(first.name)[0].gauge]
        )
    blocks = [*figure_tables(odds), *remarks(odds)]
    if unlisted := [bet.name for bet in odds.setup.bets if bet.profit_of]:
        left_out = (
            f"There are too many different payouts on {listing(unlisted)} to list, so this page "
            "and its card have no pay table or evening for that. The rules above say what is paid."
        )
        blocks.append(Text(left_out, Tone.NOTE))
    return Section("odds", "The odds", blocks, {name: charts[name] for name in shown}, csv_files)


def _evening(measured: MeasuredGame) -> Section | None:
    if not (evening := measured.evening):
        return None
    view = evening_view(evening)
    # The player's figures come first, and the d100 table last. `night` shows those between.
    _, *between, _ = (block for block in view.blocks if isinstance(block, Table))
    said_above = Text(setup_line(measured.setup), Tone.SMALL)
    repeated = (*between, said_above, *remarks(replace(measured.odds, no_exact="")))
    blocks = [block for block in beneath(view.blocks) if block not in repeated]
    fan = evening.fan()
    csv_files: dict[str, Rows] = {
        "evening": view.rows,
        "evening-fan": [
            {"plays": plays, **{f"p{100 * at:g}": fan.purses[at][step] for at in fan.purses}}
            for step, plays in enumerate(fan.plays)
        ],
        "evening-purse": [r for r in view.extra_csv["distributions"]() if r["metric"] == "purse"],
        "evening-d100": [
            row | {"purse": float(Fraction(str(row["net"])) + in_gp(evening.evening.purse))}
            for row in view.extra_csv["d100"]()
        ],
    }
    charts = {f"evening-{name}": view.charts[name] for name in ("fan", "purse")}
    return Section(
        "evening", "An evening at the table", blocks, charts, csv_files, label="An evening"
    )


def _drinks(measured: MeasuredGame) -> Section | None:
    view = drink_distributions(odds := measured.odds)
    if not view.blocks:
        return None
    gauges = [gauge for gauge in odds.gauges if gauge.metric.drink]
    csv_files = {
        "drinks": view.rows,
        "drinks-distributions": distribution_rows(odds.record, gauges),
    }
    charts = {f"spread-{stem}": view.charts[n] for n, stem in distinct_stems(view.charts).items()}
    return Section(
        "drinks", "What a character drinks", view.blocks, charts, csv_files, label="Drinks"
    )


def _length(measured: MeasuredGame) -> Section | None:
    """The spread of the game's last count for the whole table, which is its length."""
    odds = measured.odds
    counts = [
        gauge
        for gauge in odds.spread_gauges
        if gauge.subject == TABLE and gauge.metric.kind is Kind.COUNT and not gauge.metric.drink
    ]
    if not counts or odds.rounds < _FEWEST_FOR_QUANTILES:
        return None
    cells = {
        (gauge.metric.name, level): (
            rounded(found.value) if found.low == found.high == found.value else interval_of(found)
        )
        for gauge in counts
        for level, found in zip(LEVELS, quantiles_of(odds.counts(gauge), LEVELS), strict=True)
    }
    rows = quantile_rows(odds.record, counts, LEVELS)
    table = Table(
        ("How many", *(f"{gauge.metric.title}, at most" for gauge in counts)),
        [
            (share, *(cells[gauge.metric.name, level] for gauge in counts))
            for level, share in _LEVELS_SHOWN.items()
        ],
        caption="How soon a round is over",
    )
    chart = distribution_chart(odds, counts[-1].metric.name)
    csv_files = {"length": distribution_rows(odds.record, counts[-1:]), "length-quantiles": rows}
    return Section(
        "length", "How long it takes", [table], {"length": chart}, csv_files, label="Length"
    )


def _rules(measured: MeasuredGame) -> Section:
    game = measured.setup.game
    blocks: list[Block] = [*map(Text, measured.setup.how_to_play)]
    if game.credit:
        blocks.append(Text(game.credit, Tone.SMALL))
    return Section("rules", "Rules", blocks, links={"Table card to print": CARD})


def _settings(measured: MeasuredGame) -> Section | None:
    game = measured.setup.game
    if not game.settings and not game.strategies:
        return None
    blocks = beneath(list(reference(replace(measured.setup, game=replace(game, decision=None)))))
    return Section(
        "settings",
        "What you can change",
        widget=Widget("folded.html", blocks, blocks),
        label="Settings",
    )


_Maker = Callable[[MeasuredGame], Section | None]
_OPENING: Sequence[_Maker] = (_rules, payout_section)
"""What it takes to run the game, which comes before any statistic."""
_SECTIONS: Sequence[_Maker] = (
    _odds,
    best_play_section,
    _evening,
    _drinks,
    _length,
    rulings_section,
)
