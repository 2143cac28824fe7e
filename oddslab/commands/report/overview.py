"""The report's first page: an answer to each of a GM's questions, and then the games."""

from collections.abc import Mapping, Sequence

from oddslab.base.words import counted
from oddslab.commands.claims.checking import Verdicts
from oddslab.commands.claims.finding import Verdict
from oddslab.commands.claims.view import claim_alarms, claim_rows, spoken, verdict_sentence
from oddslab.commands.list.view import FAMILY_TITLES
from oddslab.commands.report.assumptions import departures
from oddslab.commands.report.claims_page import CLAIMS_PATH
from oddslab.commands.report.compared_edges import edges
from oddslab.commands.report.compared_pace import drinks, lengths
from oddslab.commands.report.compared_seats import seats
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.page import Page, Section, Tile, Widget
from oddslab.model.game import Game
from oddslab.render.findings import some_of
from oddslab.render.odds_blocks import alarms
from oddslab.render.odds_rows import result_rows
from oddslab.render.stopping import what_stopped
from oddslab.render.view import Block, Rows, Table, Text, Tone

OVERVIEW_PATH = "index"


def top_menu(with_claims: bool) -> dict[str, str]:
    menu = {"Overview": f"{OVERVIEW_PATH}.html", "Games": f"{OVERVIEW_PATH}.html#games"}
    return menu | ({"Claims": f"{CLAIMS_PATH}.html"} if with_claims else {})


def all_results(measured_games: Sequence[GameSummary]) -> Rows:
    return [row for measured in measured_games for row in result_rows(measured.odds)]


def overview_page(
    measured_games: Sequence[GameSummary], verdicts: Verdicts, notes: Sequence[str]
) -> Page:
    games = {measured.setup.game.id: measured.setup.game for measured in measured_games}
    comparisons = (edges, seats, lengths, drinks)
    answers = [answer for compare in comparisons if (answer := compare(measured_games))]
    if verdicts.checked:
        answers.append(_claims(verdicts, games))
    played = sum(measured.odds.rounds for measured in measured_games)
    solved = sum(bool(measured.odds.exact) for measured in measured_games)
    summary = (
        f"{counted(len(measured_games), 'game')}, played for {counted(played, 'round')} in all."
    )
    if solved:
        share = "" if solved == len(measured_games) else f" for {counted(solved, 'game')}"
        summary += f" The odds are also worked out exactly{share}, as a check on the dice."
    notices: list[Block] = [alarm for measured in measured_games for alarm in alarms(measured.odds)]
    if changed := [words for measured in measured_games if (words := departures(measured.setup))]:
        notes = [f"These figures follow your settings for {some_of(changed)}.", *notes]
    stops = what_stopped((measured.odds for measured in measured_games), each="game")
    return Page(
        OVERVIEW_PATH,
        "The odds at the tavern table",
        "A report for game masters",
        summary,
        [*(section for _, section in answers), _directory(measured_games)],
        tiles=[tile for tile, _ in answers],
        notices=[
            *notices,
            *claim_alarms(verdicts),
            *(Text(note, Tone.NOTE) for note in notes),
            *stops,
        ],
        small_print=[
            Text(
                "A figure with ± is simulated, and has its 95% margin. Times and ranges of throws "
                "are estimates too. The other figures are exact, for the table and play named.",
                Tone.SMALL,
            ),
            Text(f"Seed {verdicts.seed}. The file manifest.json lists every setting.", Tone.SMALL),
        ],
    )


def _claims(verdicts: Verdicts, games: Mapping[str, Game]) -> tuple[Tile, Section]:
    question, sentence = "Are the rulebooks right?", verdict_sentence(verdicts)
    confirmed = f"{verdicts.counts.get(Verdict.CONFIRMED, 0)} of {len(verdicts.checked)}"
    listed = [(c, games[c.claim.game], spoken(c.finding.reason)) for c in verdicts.checked]
    rows = [
        (each.finding.verdict.capitalize(), game.title, each.claim.says, reason)
        for each, game, reason in listed
    ]
    links = [CLAIMS_PATH] * len(rows)
    plain = [Table(("Verdict", "Game", "The claim", "Why"), rows, text_columns=4, links=links)]
    csv_files = {CLAIMS_PATH: claim_rows(verdicts)}
    widget = Widget("verdicts.html", listed, plain)
    section = Section(
        "claims", question, [Text(sentence, Tone.LEAD)], {}, csv_files, widget, label="Claims"
    )
    return Tile("claims", question, confirmed, sentence), section


def _directory(measured_games: Sequence[GameSummary]) -> Section:
    families: dict[str, list[tuple[Game, str]]] = {}
    for measured in measured_games:
        game = measured.setup.game
        title = FAMILY_TITLES.get(game.family, "Other games")
        families.setdefault(title, []).append((game, measured.page))
    plain = [
        Table(
            (title, "What it is"),
            [(game.title, game.summary) for game, _ in members],
            text_columns=2,
            links=[path for _, path in members],
        )
        for title, members in families.items()
    ]
    widget = Widget("directory.html", families, plain)
    csv_files = {"results": all_results(measured_games)}
    return Section("games", "The games", csv_files=csv_files, widget=widget, label="Games")
