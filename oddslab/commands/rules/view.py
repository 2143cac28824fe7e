"""A game's rules, in words."""

from collections.abc import Iterator
from contextlib import suppress

from oddslab.base.errors import InputError
from oddslab.base.words import listing
from oddslab.commands.rules.pay_rows import listed_bets, shown_rows
from oddslab.commands.shared.variants import default_text
from oddslab.gamefiles import FileGame
from oddslab.model.game import Ruling, Setup
from oddslab.model.metrics import TABLE
from oddslab.model.settings import Setting
from oddslab.model.strategies import Strategy
from oddslab.render.odds_blocks import remarks_on_setup
from oddslab.render.view import Block, Bullets, Heading, Rows, Table, Text, Tone, View


def rules_view(setup: Setup) -> View:
    game = setup.game
    rows: Rows = [
        {"game": game.id, "kind": kind, "name": name, "default": default, "help": text}
        for kind, name, default, text in _declarations(setup)
    ]
    blocks = [Heading(game.title, 1), *how_to_play(setup), *reference(setup)]
    if isinstance(game, FileGame) or game.step:
        blocks += [Text(sentence, Tone.NOTE) for sentence in remarks_on_setup(setup)]
    return View(f"{game.id}-rules", blocks, rows)


def how_to_play(setup: Setup) -> Iterator[Block]:
    game = setup.game
    if game.summary:
        yield Text(game.summary, Tone.LEAD)
    if paragraphs := setup.how_to_play:
        yield Heading("How to play")
        yield from map(Text, paragraphs)
    if listed_bets(setup):
        yield Heading("Payouts")
        yield pay_table(setup)
    if game.credit:
        yield Heading("Where it comes from")
        yield Text(game.credit)
    if game.rulings:
        yield Heading("Rulings")
        yield Bullets([_ruling(ruling) for ruling in game.rulings])


def pay_table(setup: Setup) -> Table:
    """Bets that pay alike share their rows."""
    alike: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for bet in listed_bets(setup):
        shown = tuple((row.label, row.pays) for row in shown_rows(setup, bet))
        alike.setdefault(shown, []).append(bet.name)
    rows = [
        ("" if place else ", ".join(names), *line)
        for lines, names in alike.items()
        for place, line in enumerate(lines)
    ]
    return Table(("Bet", "When", "Pays"), rows, text_columns=2)


def reference(setup: Setup) -> Iterator[Block]:
    game = setup.game
    if game.settings:
        yield Heading("Settings")
        rows = [(s.name, default_text(s), _allowed(s), s.help) for s in game.settings]
        yield Table(("Setting", "Default", "Allowed", "Meaning"), rows, text_columns=4)
    if game.strategies:
        yield Heading("Strategies")
        plans = [
            (str(s.usual), s.usual.advice + (f" (value: {s.level.allowed})" if s.level else ""))
            for s in _default_first(setup)
        ]
        yield Table(("Strategy", "How it plays (the first is the default)"), plans, text_columns=2)
    if game.decision:
        yield Text(
            "From Python, a strategy can be a function of your own, with any of the parameters "
            f"below. It returns {game.decision.returns}."
        )
        yield Table(("Parameter", "Meaning"), list(game.decision.facts.items()), text_columns=2)
    yield Heading("Metrics")
    yield Table(("Metric", "For", "Meaning"), list(_metrics(setup)), text_columns=3)
    names = f" It also answers to {listing(game.aliases)}." if game.aliases else ""
    yield Text(f"A round of {game.id} is {game.round_is}.{names}", Tone.SMALL)


def _ruling(ruling: Ruling) -> str:
    return ruling.text + (
        f" To differ, set {listing(ruling.others, 'or')}." if ruling.others else ""
    )


def _default_first(setup: Setup) -> list[Strategy]:
    """A game file's default can depend on its settings."""
    game, default = setup.game, None
    with suppress(InputError):
        default = game.usual_plan(setup)[0].strategy if game.usual_plan else None
    return sorted(game.strategies, key=lambda strategy: strategy is not default)


def _allowed(setting: Setting) -> str:
    return setting.allowed + ", for all or by seat" * setting.per_seat


def _metrics(setup: Setup) -> Iterator[tuple[str, str, str]]:
    for metric, gauge in {g.metric: g for g in setup.gauges if g.listed}.items():
        subject = "the table" if gauge.subject == TABLE else "each bet"
        yield metric.name, "each seat" if metric.per_seat else subject, metric.help


def _declarations(setup: Setup) -> Iterator[tuple[str, str, str, str]]:
    game = setup.game
    yield from (("setting", s.name, default_text(s), s.help) for s in game.settings)
    yield from (("strategy", s.name, str(s.usual), s.usual.advice) for s in _default_first(setup))
    yield from (("metric", name, "", text) for name, _, text in _metrics(setup))
    yield from (("ruling", "", "", _ruling(ruling)) for ruling in game.rulings)
