"""The controls, made from what a game and a command declare."""

from collections.abc import Iterator
from dataclasses import replace

from oddslab.commands.drinks.bout import takes_turns
from oddslab.commands.night.evening import money_bets, pot_played, seat_profit
from oddslab.commands.serve.calls import options_of
from oddslab.commands.serve.controls import (
    MENU,
    SWITCH,
    TEXT,
    Control,
    Group,
    control_of,
    label_of,
    served,
)
from oddslab.commands.serve.explore.chosen import EVERYONE, USUAL_SEED, Chosen
from oddslab.commands.shared.players import has_players
from oddslab.gamefiles import FileGame
from oddslab.model.game import Setup

_MOST_FACES = 20
"""A larger die's weights are typed as a list."""
_LABELS = {
    "con": "Constitution",
    "dc": "DC",
    "dc_step": "DC step",
    "rounds": "Simulated",
    "stop_loss": "Stop-loss",
    "stop_win": "Stop-win",
}
_METHODS = {"both": "both", "exact": "exact", "simulate": "simulated"}
_WEIGHTS = "A face of weight 2 comes up twice as often as a face of 1."
_FOR_A_BET = ("martingale", "limit", "stop_loss", "stop_win", "knack", "rotate", "rounds")


def setup_groups(chosen: Chosen) -> list[Group]:
    settings = [
        control_of(s, f"set.{s.name}", _players(chosen) if s.name == "players" else None)
        for s in chosen.game.settings
    ]
    effort = [
        replace(_option("run", "rounds"), label="Rounds", help="How many are played for the odds"),
        _method("run"),
        Control("seed", "Seed", TEXT, USUAL_SEED, "The same seed throws the same dice"),
    ]
    return [
        Group("Settings", settings),
        *play_groups(chosen),
        Group("Simulation", effort, folded=True),
    ]


def play_groups(chosen: Chosen) -> list[Group]:
    """How the players choose, and whose dice are loaded."""
    return [*_strategy_groups(chosen), *_loaded_groups(chosen)]


def _method(command: str) -> Control:
    about = "“Exact” goes on solving where that is slow"
    return Control(f"{command}.method", "Method", MENU, "both", about, _METHODS)


def _players(chosen: Chosen) -> str:
    """Another setting may say how many play."""
    fields = {name: value for name, value in chosen.fields.items() if name != "set.players"}
    return str(replace(chosen, fields=fields).outline.seats)


def _strategy_groups(chosen: Chosen) -> Iterator[Group]:
    if not (strategies := {strategy.name: strategy for strategy in chosen.game.strategies}):
        return
    seats, given = chosen.outline.seats, chosen.within("strategy")

    def controls(seat: str, label: str, usual: str) -> Iterator[Control]:
        name = f"strategy.{seat}"
        choices = ({} if usual else {"": "like everyone"}) | {name: name for name in strategies}
        strategy = strategies.get(given.get(seat, usual))
        about = strategy.help.replace("{}", "N") if strategy else ""
        yield Control(name, label, MENU, usual, about, choices)
        if strategy and strategy.level:
            yield replace(control_of(strategy.level, f"{name}.{strategy.name}"), label="N")

    label = "Everyone plays" if seats > 1 else "The player plays"
    yield Group("Strategy", list(controls(EVERYONE, label, next(iter(strategies)))))
    if seats > 1:
        each = [c for n in range(1, seats + 1) for c in controls(str(n), f"Seat {n}", "")]
        yield Group("Seat by seat", each, folded=True)


def _loaded_groups(chosen: Chosen) -> Iterator[Group]:
    game, seats = chosen.game, chosen.outline.seats
    if isinstance(game, FileGame) and not game.design.pools:
        return
    owners = {"": "nobody's", "table": "everyone's"}
    owners |= {str(seat): f"seat {seat}'s" for seat in range(1, seats + 1) if seats > 1}
    owners |= {roll: f"the roll {roll}" for roll in game.rolls if roll != "table"}
    whose = [Control("loaded.who", "Whose dice", MENU, choices=owners)]
    if "who" not in chosen.within("loaded"):
        yield Group("Loaded dice", whose)
        return
    sizes = sorted(set(game.sides(chosen.outline) if callable(game.sides) else game.sides))
    if not sizes or sizes[-1] > _MOST_FACES:
        whose.append(Control("loaded.weights", "Weights", help="One for each face: 1,1,1,1,1,2"))
    yield Group("Loaded dice", whose)
    for sides in (size for size in sizes if size <= _MOST_FACES):
        faces = [Control(f"loaded.d{sides}.{n}", str(n), TEXT, "1") for n in range(1, sides + 1)]
        yield Group(f"Weight of each face of the d{sides}", faces, is_compact=True, help=_WEIGHTS)


def evening_groups(chosen: Chosen, setup: Setup) -> list[Group]:
    bets = {name: name for name in money_bets(setup)}
    for_pot = pot_played(setup, chosen.within("night").get("bet"))
    names = ("rotate", "rounds") if for_pot else _FOR_A_BET
    controls = [*evening_terms(bool(for_pot)), *(_option("night", name) for name in names)]
    if not (for_pot or has_players(setup.game)):
        controls.insert(3, replace(_option("night", "players"), if_blank="1"))
    if not for_pot:
        controls.append(_method("night"))
    choices = ({"": "the pot"} if seat_profit(setup) else {}) | bets
    bet = [Control("night.bet", "Bet", MENU, next(iter(choices)), choices=choices)] * bool(bets)
    return [Group("", bet + controls[:3]), Group("More ways to play", controls[3:], folded=True)]


def evening_terms(for_pot: bool = False) -> list[Control]:
    stake = "As 5gp, or 1gp 5sp" if for_pot else "As 5gp, 1gp 5sp, or 10% of the purse"
    purse = "If blank, enough to lose ten plays"
    return [
        Control("night.stake", "Stake", help=stake, if_blank="the ante" if for_pot else "5gp"),
        Control("night.purse", "Purse", help=f"Each player's. {purse}"),
        _option("night", "plays"),
    ]


def drinks_groups(chosen: Chosen) -> list[Group]:
    con = "To see who passes out, give modifiers: 2 for all, or 2,0,-1,3 by seat"
    first = [_option("drinks", "plays"), replace(_option("drinks", "con"), help=con)]
    first.append(served("drinks.strength"))
    if takes_turns(chosen.game) and not has_players(chosen.game):
        first.append(replace(_option("drinks", "players"), help="How many take a turn"))
    more = [_option("drinks", name) for name in ("dc", "dc_step", "failures", "rounds")]
    return [Group("", first), Group("The saving throw, and more", more, folded=True)]


def crib_groups(chosen: Chosen) -> list[Group]:
    seats = chosen.outline.seats
    numbers = {str(seat): str(seat) for seat in range(1, seats + 1)}
    seat = Control("solve.seat", "For seat", MENU, "1", choices=numbers)
    return [Group("", [seat] * (seats > 1))]


def _option(command: str, keyword: str) -> Control:
    option = options_of(command)[keyword]
    name, label = f"{command}.{keyword}", _LABELS.get(keyword, label_of(keyword))
    about, _, usual = option.help.rstrip(".").partition(". Default: ")
    if not option.metavar:
        return Control(name, label, SWITCH, "false", about)
    return Control(name, label, TEXT, "", about, if_blank=usual)
