"""What the party's form offers for a character, and at a table of each kind of game."""

from collections.abc import Mapping

from oddslab.commands.drinks.bout import drink_metrics
from oddslab.commands.night.evening import money_bets
from oddslab.commands.serve.controls import MENU, Control, control_of, served
from oddslab.gamefiles import FileGame
from oddslab.model.game import Game
from oddslab.model.setup import set_up

Controls = dict[str, Control]
"""By the keys that they fill in. The form names them."""

SHOWN_APART = ("game", "name", "who")
CHARACTER = {
    "purse": Control("", "Purse"),
    "con": Control("", "Con"),
    "settings": Control("", "Skills"),
}


def at_table(game: Game | None, table: Mapping[str, object]) -> tuple[Controls, Controls, Controls]:
    """The table's options, its game's settings, and each player's own options."""
    options = {"plays": Control("", "Plays", help="The most for each player")}
    if game is None:
        return options, {}, {}
    bets = _bets(game)
    is_for_pot = any(metric.name == "net" and metric.per_seat for metric in game.metrics)
    seat: Controls = {}
    if bets or is_for_pot:
        options["stake"] = Control("", "Stake", help="As 5gp, or 1gp 5sp")
    if bets and not is_for_pot:
        choices = {"": f"usual ({table.get('bet', bets[0])})"} | {bet: bet for bet in bets}
        seat["bet"] = Control("", "Bet", MENU, choices=choices)
        seat["stake"] = Control("", "Own stake", if_blank="the table's")
        seat["stop_loss"] = Control("", "Stop-loss", if_blank="none")
        seat["stop_win"] = Control("", "Stop-win", if_blank="none")
    if len(game.strategies) > 1:
        choices = {"": "usual"} | {way.name: way.name for way in game.strategies}
        seat["strategy"] = Control("", "Strategy", MENU, choices=choices)
    if drink_metrics(game):
        options["strength"] = served("")
    settings = {setting.name.lower(): control_of(setting, "") for setting in game.settings}
    own = table.get("settings")
    if "players" in settings and not (isinstance(own, dict) and "players" in own):
        del settings["players"]
        options["players"] = Control("", "Seats", help="Regulars fill those left over")
    return options, settings, seat


def _bets(game: Game) -> list[str]:
    # Setting a file up may mean solving it, which a form should not wait for.
    if isinstance(game, FileGame):
        return [bet.name for bet in game.design.bets]
    return list(money_bets(set_up(game))) if game.bets else []
