"""What a game's figures rest on besides its rulebook, in words that can stand beside them."""

from contextlib import suppress

from oddslab.base.errors import InputError
from oddslab.base.progress import Progress
from oddslab.base.words import counted, listing
from oddslab.catalog import all_games
from oddslab.commands.shared.variants import changed_settings, solve_or_play, varied
from oddslab.model.bets import HOUSE_EDGE
from oddslab.model.game import Setup
from oddslab.render.findings import bet_name, who_gains
from oddslab.render.numbers import brief
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds


def sample_note(odds: Odds, effort: Effort, progress: Progress) -> str:
    """Why a sample's figures settle nothing, shown by a small change to it. "" for other games."""
    setup = odds.setup
    if not setup.game.sample_change:
        return ""
    sample = setup.game.sample_change(setup)
    note = sample.caveat
    with suppress(InputError):
        changed = solve_or_play(varied(setup, sample.settings), effort, progress, HOUSE_EDGE.name)
        before, after = (each.figures[HOUSE_EDGE.name, sample.bet] for each in (odds, changed))
        note += (
            f" {sample.change} takes the house edge on {bet_name(sample.bet)} from "
            f"{brief(before)} to {brief(after)}, at which {who_gains(after)}."
        )
    return note


def title_of(setup: Setup) -> str:
    remarks = [*filter(None, [setup.game.sample]), *["loaded dice"] * bool(setup.loading)]
    return setup.game.title + f" ({', '.join(remarks)})" * bool(remarks)


def laps_of(setup: Setup) -> int | None:
    """For a built-in game that its rulebook lets go on for ever."""
    return setup.values.get("laps") if setup.game in all_games() else None


def table_of(setup: Setup) -> str:
    """'4 players, our 5 laps'."""
    return ", ".join(table_parts(setup))


def table_parts(setup: Setup) -> list[str]:
    """Who plays, and what decides for how long. Empty for a lone player."""
    if setup.game.table_in_words:
        return setup.game.table_in_words(setup)
    parts = [counted(setup.seats, "player")] * (setup.seats > 1)
    if laps := laps_of(setup):
        parts.append("our " * ("laps" not in changed_settings(setup)) + counted(laps, "lap"))
    return parts


def departures(setup: Setup) -> str:
    """The settings that are not the usual ones: 'Pig (goal=30)'. "" if there are none."""
    changed = [f"{name}={value}" for name, value in changed_settings(setup).items()]
    return f"{setup.game.title} ({listing(changed)})" if changed else ""
