"""A game's rules, in words."""

from collections.abc import Iterator

from oddslab.base.quotes import say_odds
from oddslab.base.words import listing
from oddslab.gamefiles import FileGame
from oddslab.model.bets import PayLine
from oddslab.model.game import Ruling, Setup
from oddslab.model.metrics import TABLE
from oddslab.model.settings import Setting
from oddslab.render.numbers import rounded
from oddslab.render.view import Block, Bullets, Heading, Rows, Table, Text, Tone, View


def rules_view(setup: Setup) -> View:
    game = setup.game
    rows: Rows = [
        {"game": game.id, "kind": kind, "name": name, "default": default, "help": text}
        for kind, name, default, text in _declarations(setup)
    ]
    blocks = [Heading(game.title, 1), *how_to_play(setup), *reference(setup)]
    if isinstance(game, FileGame) and game.warnings:
        blocks += [Text(warning, Tone.NOTE) for warning in game.warnings(setup)]
    return View(f"{game.id}-rules", blocks, rows)


def how_to_play(setup: Setup) -> Iterator[Block]:
    game = setup.game
    if game.summary:
        yield Text(game.summary, Tone.LEAD)
    if game.how_to_play:
        yield Heading("How to play")
        yield from map(Text, game.how_to_play)
    if isinstance(game, FileGame) and (steps := game.steps(setup)):
        yield Table(("Step", "When", "Then"), steps, text_columns=3)
    if any(bet.priced for bet in setup.bets):
        yield Heading("Payouts")
        yield pay_table(setup)
    if game.credit:
        yield Heading("Where it comes from")
        yield Text(game.credit)
    if game.rulings:
        yield Heading("Rulings")
        yield Bullets([_ruling(ruling) for ruling in game.rulings])


def pay_table(setup: Setup) -> Table:
    """Bets that pay alike share their rows. Plain losses are left out, unless the order of the
    lines matters and one could overrule a line below it."""
    alike: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for bet in setup.bets:
        if bet.priced:
            shown = [place for place, line in enumerate(bet.lines) if line.profit != -1]
            if isinstance(setup.game, FileGame):
                shown = list(range(max(shown, default=0) + 1))
            lines = tuple((bet.lines[place].label, pays(bet.lines[place])) for place in shown)
            alike.setdefault(lines, []).append(bet.name)
    rows = [
        ("" if place else ", ".join(names), *line)
        for lines, names in alike.items()
        for place, line in enumerate(lines)
    ]
    return Table(("Bet", "When", "Pays"), rows, text_columns=2)


def pays(line: PayLine) -> str:
    if line.profit < 0:
        return "loses" if line.profit == -1 else f"loses {rounded(-line.profit)} × the stake"
    return say_odds(line.profit) if line.profit else "stake back"


def reference(setup: Setup) -> Iterator[Block]:
    game = setup.game
    if game.settings:
        yield Heading("Settings")
        rows = [(s.name, _default(s), _allowed(s), s.help) for s in game.settings]
        yield Table(("Setting", "Default", "Allowed", "Meaning"), rows, text_columns=4)
    if game.strategies:
        yield Heading("Strategies")
        plans = [
            (str(s.usual), s.help + (f" ({s.level.allowed})" if s.level else ""))
            for s in game.strategies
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


def _default(setting: Setting) -> str:
    return "unset" if setting.default is None else setting.write(setting.read(setting.default))


def _allowed(setting: Setting) -> str:
    return setting.allowed + ", for all or by seat" * setting.per_seat


def _metrics(setup: Setup) -> Iterator[tuple[str, str, str]]:
    for metric, gauge in {g.metric: g for g in setup.gauges if g.listed}.items():
        subject = "the table" if gauge.subject == TABLE else "each bet"
        yield metric.name, "each seat" if metric.per_seat else subject, metric.help


def _declarations(setup: Setup) -> Iterator[tuple[str, str, str, str]]:
    game = setup.game
    yield from (("setting", s.name, _default(s), s.help) for s in game.settings)
    yield from (("strategy", s.name, str(s.usual), s.help) for s in game.strategies)
    yield from (("metric", name, "", text) for name, _, text in _metrics(setup))
    yield from (("ruling", "", "", _ruling(ruling)) for ruling in game.rulings)
