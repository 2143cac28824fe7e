"""The report's first page: an answer to each of a GM's questions, and then the games."""

from collections.abc import Mapping, Sequence

from oddslab.base.words import counted
from oddslab.commands.claims.checking import Audit
from oddslab.commands.claims.finding import Verdict
from oddslab.commands.claims.view import audit_alarms, tally_sentence
from oddslab.commands.list.view import FAMILY_TITLES
from oddslab.commands.report.claims_page import CLAIMS_PATH
from oddslab.commands.report.comparisons import COMPARISONS
from oddslab.commands.report.page import Page, Section, Tile, Widget, game_path
from oddslab.commands.report.survey import Survey
from oddslab.model.game import Game
from oddslab.render.odds_rows import result_rows
from oddslab.render.odds_view import alarms
from oddslab.render.view import Block, Rows, Table, Text, Tone

OVERVIEW_PATH = "index"


def all_results(surveys: Sequence[Survey]) -> Rows:
    return [row for survey in surveys for row in result_rows(survey.odds)]


def overview_page(surveys: Sequence[Survey], audit: Audit, notes: Sequence[str]) -> Page:
    games = {survey.setup.game.id: survey.setup.game for survey in surveys}
    answers = [answer for compare in COMPARISONS if (answer := compare(surveys))]
    if audit.checked:
        answers.append(_claims(audit, games))
    played = sum(survey.odds.rounds for survey in surveys)
    solved = sum(bool(survey.odds.exact) for survey in surveys)
    summary = f"{counted(len(surveys), 'game')}, played for {counted(played, 'round')} in all."
    if solved:
        share = "" if solved == len(surveys) else f" for {counted(solved, 'game')}"
        summary += f" The odds are also worked out exactly{share}, as a check on the dice."
    notices: list[Block] = [alarm for survey in surveys for alarm in alarms(survey.odds)]
    return Page(
        OVERVIEW_PATH,
        "The odds at the tavern table",
        "A report for game masters",
        summary,
        [*(section for _, section in answers), _directory(surveys)],
        tiles=[tile for tile, _ in answers],
        notices=[*notices, *audit_alarms(audit), *(Text(note, Tone.NOTE) for note in notes)],
        small_print=[
            Text(
                "A figure with ± is simulated, and has its 95% margin. Others are exact.",
                Tone.SMALL,
            ),
            Text(f"Seed {audit.seed}. The file manifest.json lists every setting.", Tone.SMALL),
        ],
    )


def _claims(audit: Audit, games: Mapping[str, Game]) -> tuple[Tile, Section]:
    question, sentence = "Are the rulebooks right?", tally_sentence(audit)
    confirmed = f"{audit.tally.get(Verdict.CONFIRMED, 0)} of {len(audit.checked)}"
    rows = [
        (each.finding.verdict.capitalize(), games[each.claim.game].title, each.claim.says)
        for each in audit.checked
    ]
    links = [CLAIMS_PATH] * len(rows)
    plain = [Table(("Verdict", "Game", "The claim"), rows, text_columns=3, links=links)]
    listed = [(each, games[each.claim.game]) for each in audit.checked]
    widget = Widget("verdicts.html", listed, plain)
    section = Section(
        "claims", question, [Text(sentence, Tone.LEAD)], widget=widget, label="Claims"
    )
    return Tile("claims", question, confirmed, sentence), section


def _directory(surveys: Sequence[Survey]) -> Section:
    families: dict[str, list[tuple[Game, str]]] = {}
    for survey in surveys:
        game = survey.setup.game
        title = FAMILY_TITLES.get(game.family, "Other games")
        families.setdefault(title, []).append((game, game_path(game)))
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
    sheets = {"results": all_results(surveys)}
    return Section("games", "The games", sheets=sheets, widget=widget, label="Games")
