"""The key to the columns of a page's CSV files, which closes the page."""

from dataclasses import replace

from oddslab.commands.report.page import Page, Section, Widget
from oddslab.render.csv import columns_of
from oddslab.render.view import Block, Table, Text

# Columns that are explained together share an entry.
_MEANINGS = {
    "game": "The game, as commands name it",
    "title": "The game, as the page names it",
    "metric": "What is measured",
    "subject": "Whose figure it is: a bet, a seat from 1, or the whole table",
    "estimate": "The simulated mean",
    "se": "The standard error of the simulated figure",
    "low high": "The ends of its 95% interval",
    "exact": "The exact value, if one was worked out. The page shows it in preference",
    "fraction": "The exact value as a fraction, where that is short",
    "rounds": "How many rounds were simulated",
    "seed version": "What it takes to repeat the run",
    "settings": "Every setting of the game",
    "strategy": "How the seats play: one strategy for all, or one for each",
    "loaded": "The loaded dice, if any",
    "fair_estimate fair_se fair_exact": "The same figure with fair dice",
    "table": "Who plays, in the page's words",
    "players": "How many play",
    "laps": "How many turns each takes, in a game that its rulebook gives no end",
    "in_the_long_run": "The house edge in words",
    "sample": "True if the figure is only for a sample bout",
    "best_play best_strategy": "The best play known, in words and as commands name it. Empty in a "
    "game without choices",
    "best_estimate best_se best_low best_high best_exact best_rounds": "The seat's figure when "
    "everyone plays that way",
    "from to": "About 9 rounds in 10 take from so many throws to so many",
    "from_low from_high to_low to_high": "The 95% intervals of those two ends",
    "round_is": "What one round is",
    "seconds seconds_a_throw": "How long a round takes, and the pace which that supposes",
    "hourly_estimate hourly_se hourly_low hourly_high hourly_exact hourly_rounds": "One "
    "character's drinks in an hour at that pace. The columns without hourly_ are for one round",
    "id source claim stated": "The claim: its name, who made it, its words and the value checked",
    "verdict reason": "The verdict, and why",
    "found": "All that was found, in words",
    "method": "Whether it was exact, simulated or replayed",
    "rounds_needed": "About how many rounds would settle an undecided claim",
    "reading": "The settings that give a ruling's other reading",
    "as_ruled as_ruled_se": "The same figure under our ruling, and its standard error if simulated",
    "bet when": "A bet, and one way in which it can end",
    "profit": "What a stake of 1 then wins. A loss is negative",
    "value": "A number that a round can come to",
    "count": "How many rounds came to it",
    "chance": "How likely it is, from 0 to 1",
    "level": "The share of rounds that come to the value or less",
    "evening": "The bet, stake, purse and plays of the evening",
    "first last": "The faces of the d100 that the row covers",
    "net purse": "The evening's profit, and the final purse, in gp",
    "p5 p25 p50 p75 p95": "The purse in gp that so many evenings in 100 are at or under",
    "gain gain_se": "How much better that does than the first row, and the standard error",
    "kept kept_se": "The gain as a share of the best reply's, and the standard error",
    "seat": "The seat, from 1",
}
_IN_ONE_FILE = {
    ("claims", "value"): "The figure as a plain number, where the claim is about just one",
    ("evening-fan", "plays"): "How many plays have been made",
    ("strategies", "plays"): "The strategy that the seat tries",
    ("payouts", "rounds"): "How many rounds the chance comes from. Empty if it is exact",
}
_BY_COLUMN = {name: words for names, words in _MEANINGS.items() for name in names.split()}


def meaning_of(file: str, column: str) -> str:
    """A chart of best play names its own columns, after its axes."""
    if file.startswith("policy") and column != "seat":
        return "A cell of the chart of best play: where it is, and last what it says"
    return _IN_ONE_FILE.get((file, column)) or _BY_COLUMN.get(column, "")


def with_key(page: Page) -> Page:
    columns: dict[str, dict[str, None]] = {}
    for section in page.sections:
        for file, rows in section.csv_files.items():
            for column in columns_of(rows):
                columns.setdefault(meaning_of(file, column), {})[column] = None
    key = [(", ".join(names), meaning) for meaning, names in columns.items() if meaning]
    if not key:
        return page
    blocks: list[Block] = [
        Text("Chances and edges are shares of 1, so 0.25 is 25%. An empty cell does not apply."),
        Table(("Column", "Meaning"), key, text_columns=2),
    ]
    section = Section(
        "key", "Key to the data", widget=Widget("key.html", blocks, blocks), label="Key"
    )
    return replace(page, sections=[*page.sections, section])
