"""What the controls have chosen: a game, with its settings, strategies and dice.

The fields are `game`, `set.NAME`, `strategy.SEAT` and `strategy.SEAT.NAME` for its level,
`loaded.who`, `loaded.dSIDES.FACE` and `loaded.weights`. A command's own are `COMMAND.KEYWORD`.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oddslab.base.errors import InputError
from oddslab.commands.serve.calls import Call, options_of
from oddslab.commands.serve.screen import Request
from oddslab.commands.shared.arguments import read_setup
from oddslab.model.game import Game, Setup
from oddslab.model.setup import read_assignments

FIRST_GAME = "under-over"
USUAL_SEED = "1"
EVERYONE = "all"

Options = dict[str, str | bool | list[str]]


@dataclass(frozen=True)
class Chosen:
    name: str
    game: Game
    caveat: str
    fields: Mapping[str, str]

    def within(self, group: str) -> dict[str, str]:
        """The fields that are filled in, by the rest of their names."""
        return {
            name.removeprefix(f"{group}."): value.strip()
            for name, value in self.fields.items()
            if name.startswith(f"{group}.") and value.strip()
        }

    @cached_property
    def outline(self) -> Setup:
        """Enough to make controls from, at once and in spite of mistakes. It is never played."""
        given, seats = self.within("set"), self.game.seats
        values: dict[str, Any] = {}
        for setting in sorted(self.game.settings, key=lambda setting: setting.name != "players"):
            values[setting.name] = None
            for value in (setting.default, given.get(setting.name)):
                with suppress(InputError):
                    if value is not None:
                        values[setting.name] = setting.read(value, seats)
            if setting.name == "players":
                listed = (s.seats_in(given[s.name]) for s in self.game.settings if s.name in given)
                counted = None if "players" in given else next(filter(None, listed), None)
                seats = values["players"] = counted or values["players"]
        return Setup(self.game, values)

    def setup(self) -> Setup:
        settings = read_assignments(self._settings())
        return read_setup(self.game, settings, {}, self._strategies(), self._loaded())

    @property
    def options(self) -> Options:
        """Those that give any command this setup."""
        return {"set": self._settings(), "strategy": self._strategies(), "loaded": self._loaded()}

    def call(self, command: str) -> Call:
        declared = options_of(command)
        given = self.within(command)
        players = [f"players={given.pop('players')}"] if "players" in given else []
        if "," in given.get("con", "") and "players" in self.outline.values:
            # The modifiers would otherwise say how many play, against what the page shows.
            players = [f"players={self.outline.seats}"] * ("players" not in self.within("set"))
        options = self.options | {"set": self._settings() + players}
        for keyword in OFFERED[command]:
            if value := given.get(keyword):
                options[keyword] = value if declared[keyword].metavar else value == "true"
        options.setdefault("seed", self.fields.get("seed", "").strip() or USUAL_SEED)
        return Call(command, [self.name], {k: v for k, v in options.items() if k in declared})

    def _settings(self) -> list[str]:
        return [f"{name}={value}" for name, value in self.within("set").items()]

    def _strategies(self) -> list[str]:
        given = self.within("strategy")

        def plan(seat: str) -> str:
            name = given.get(seat, "")
            if seat == EVERYONE and not name and self.game.strategies:
                name = self.game.strategies[0].name
            level = given.get(f"{seat}.{name}")
            return f"{name}:{level}" if level else name

        seats = [str(seat + 1) for seat in range(self.outline.seats)]
        if given.keys() & seats:
            return [plan(seat) or plan(EVERYONE) for seat in seats]
        return [plan(EVERYONE)] if given else []

    def _loaded(self) -> list[str]:
        given = self.within("loaded")
        if not (who := given.get("who")):
            return []
        sizes = {int(found[1]) for name in given if (found := re.match(r"d(\d\d?)\.", name))}
        dice = [
            _weights([given.get(f"d{sides}.{face + 1}", "1") for face in range(sides)])
            for sides in sorted(sizes)
        ]
        return [f"{who}={weights}" for weights in (*dice, given.get("weights")) if weights]


def _weights(faces: list[str]) -> str:
    """Beside weights of 1, a face of 50% would come up less often than they do, and not more."""
    if any("," in face for face in faces) or len({"%" in face for face in faces}) > 1:
        raise InputError(
            "Give each face one plain number, such as 2 or 1.5, or give every face a percentage."
        )
    return ",".join(faces)


OFFERED = {
    "run": ("rounds", "method"),
    "night": (
        *("bet", "stake", "purse", "plays", "martingale", "limit", "stop_loss", "stop_win"),
        *("knack", "rotate", "rounds", "method"),
    ),
    "drinks": ("plays", "con", "strength", "dc", "dc_step", "failures", "rounds"),
    "solve": ("seat",),
    "play": ("dice", "seed"),
    "rules": (),
}
"""The only options that a field can give. So none can name a folder to write in, or a cluster."""


def chosen_in(request: Request) -> Chosen:
    name = request.fields.get("game") or FIRST_GAME
    opened = request.drafts.game(name)
    return Chosen(name, opened.value, opened.caveat, request.fields)
