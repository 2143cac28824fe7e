"""The controls, made from what a game and a command declare."""

from collections.abc import Iterator
from dataclasses import replace

from oddslab.commands.drinks.bout import STRENGTHS, takes_turns
from oddslab.commands.night.evening import money_bets, pot_played, seat_profit
from oddslab.commands.serve.calls import options_of
from oddslab.commands.serve.controls import (
    MENU,
    NUMBER,
    SWITCH,
    TEXT,
    Control,
    Group,
    control_of,
    label_of,
)
from oddslab.commands.serve.explore.chosen import EVERYONE, OFFERED, USUAL_SEED, Chosen
from oddslab.commands.shared.players import has_players
from oddslab.gamefiles import FileGame
from oddslab.model.game import Setup

_MOST_FACES = 20
"""A larger die's weights are typed as a list."""
_LABELS = {"con": "Constitution", "dc": "DC", "dc_step": "DC step", "rounds": "Simulated"}
_FOR_A_POT = ("stake", "purse", "plays", "rotate", "rounds")


def setup_groups(chosen: Chosen) -> list[Group]:
    settings = [
        control_of(s, f"set.{s.name}", _players(chosen) if s.name == "players" else None)
        for s in chosen.game.settings
    ]
    effort = [
        replace(_option("run", "rounds"), label="Rounds"),
        Control("seed", "Seed", TEXT, USUAL_SEED, "The same seed throws the same dice"),
    ]
    return [
        Group("Settings", settings),
        *_strategy_groups(chosen),
        *_loaded_groups(chosen),
        Group("Simulation", effort, folded=True),
    ]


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
        yield Group(f"Weight of each face of the d{sides}", faces, is_compact=True)


def evening_groups(chosen: Chosen, setup: Setup) -> list[Group]:
    bets = {name: name for name in money_bets(setup)}
    for_pot = pot_played(setup, chosen.within("night").get("bet"))
    names = _FOR_A_POT if for_pot else OFFERED["night"][1:]
    controls = [_option("night", name) for name in names]
    if not (for_pot or has_players(setup.game)):
        controls.insert(3, _option("night", "players"))
    choices = ({"": "the pot"} if seat_profit(setup) else {}) | bets
    bet = [Control("night.bet", "Bet", MENU, next(iter(choices)), choices=choices)] * bool(bets)
    return [Group("", bet + controls[:3]), Group("More ways to play", controls[3:], folded=True)]


def drinks_groups(chosen: Chosen) -> list[Group]:
    served = {name: name.replace("-", " ") for name in STRENGTHS}
    first = [_option("drinks", "plays"), _option("drinks", "con")]
    first.append(Control("drinks.strength", "What is served", MENU, "ale", choices=served))
    if takes_turns(chosen.game) and not has_players(chosen.game):
        first.append(replace(_option("drinks", "players"), help="How many take a turn."))
    more = [_option("drinks", name) for name in ("dc", "dc_step", "failures", "rounds")]
    return [Group("", first), Group("The saving throw, and more", more, folded=True)]


def crib_groups(chosen: Chosen) -> list[Group]:
    seats = chosen.outline.seats
    seat = Control("solve.seat", "For seat", NUMBER, "1", bounds=(1, seats))
    return [Group("", [seat] * (seats > 1))]


def _option(command: str, keyword: str) -> Control:
    option = options_of(command)[keyword]
    name, label = f"{command}.{keyword}", _LABELS.get(keyword, label_of(keyword))
    if not option.metavar:
        return Control(name, label, SWITCH, "false", option.help)
    return Control(name, label, TEXT, "", option.help)
