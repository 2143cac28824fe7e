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


def _built_in(setup: Setup) -> str:
    """Its id; or "" for a user's own game, which may have the id of a built-in one."""
    return setup.game.id if setup.game in all_games() else ""


def sample_note(odds: Odds, effort: Effort, progress: Progress) -> str:
    """Why a sample's figures settle nothing, shown by a small change to it. "" for other games."""
    setup = odds.setup
    if _built_in(setup) != "boxing":
        return ""
    note = (
        "Boxing's figures are for one sample bout. The Handbook gives no fighters and no way to "
        "fight, so they hold only for the fighters of this report, under our own rules."
    )
    with suppress(InputError):
        stronger = varied(setup, {"a_attack": setup["a_attack"] + 1})
        changed = solve_or_play(stronger, effort, progress, HOUSE_EDGE.name)
        before, after = (each.figures[HOUSE_EDGE.name, "a"] for each in (odds, changed))
        note += (
            f" One more point of attack for A takes the house edge on {bet_name('a')} from "
            f"{brief(before)} to {brief(after)}, at which {who_gains(after)}."
        )
    return note


def title_of(setup: Setup) -> str:
    remarks = [*filter(None, [setup.game.sample]), *["loaded dice"] * bool(setup.loading)]
    return setup.game.title + f" ({', '.join(remarks)})" * bool(remarks)


def laps_of(setup: Setup) -> int | None:
    """For a built-in game that its rulebook lets go on for ever."""
    return setup.values.get("laps") if _built_in(setup) else None


def table_of(setup: Setup) -> str:
    """'4 players, our 5 laps'."""
    return ", ".join(table_parts(setup))


def table_parts(setup: Setup) -> list[str]:
    """Who plays, and what decides for how long. Empty for a lone player."""
    game = _built_in(setup)
    if game == "boxing":
        return ["2 fighters", f"{setup['periods']} periods"]
    if game == "under-over-peer":
        pairs, sevens = setup["pairs"], setup["sevens"] or "nobody"
        return [f"{counted(pairs, 'player')} on Under, {pairs:,} on Over and {sevens} on Seven"]
    parts = [counted(setup.seats, "player")] * (setup.seats > 1)
    if laps := laps_of(setup):
        parts.append("our " * ("laps" not in changed_settings(setup)) + counted(laps, "lap"))
    if game == "poison":
        least, most = min(setup["purse"]), max(setup["purse"])
        purses = f"{least:,}" + f" to {most:,}" * (least < most)
        parts += [f"purses of {purses}", f"stakes of {setup['stake']:,}"]
    return parts


def departures(setup: Setup) -> str:
    """The settings that are not the usual ones: 'Pig (goal=30)'. "" if there are none."""
    changed = [f"{name}={value}" for name, value in changed_settings(setup).items()]
    return f"{setup.game.title} ({listing(changed)})" if changed else ""
