"""One table of a party file. `night` and `drinks` check the options that are theirs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.money import MAX_MONEY, read_money
from oddslab.base.numbers import read_whole
from oddslab.base.toml import KeyPath
from oddslab.base.words import counted, quoted
from oddslab.commands.drinks.bout import (
    MAX_PLAYS,
    Bout,
    drink_metrics,
    read_bout,
    read_cons,
    takes_turns,
)
from oddslab.commands.night.evening import (
    AT_A_ROTATING_BANK,
    Evening,
    is_for_money,
    pot_played,
    read_evening,
)
from oddslab.commands.party.fields import Entries, Fields, Given, dice_of, plain_key
from oddslab.commands.party.plan import Character, Place, Skills, Style, Table, seating
from oddslab.commands.shared.players import has_players
from oddslab.gamefiles import FileGame
from oddslab.model.game import DRINKING, Game, Setup
from oddslab.model.settings import Flag
from oddslab.model.setup import setting_name
from oddslab.rolling.dice import MAX_SEATS

_MONEY = ("bet", "stake", "martingale", "limit", "stop_loss", "stop_win", "knack", "rotate")
_DRINK = ("strength", "measure", "con", "dc", "dc_step", "failures")
OPTIONS = ("plays", "purse", *_MONEY, *_DRINK, "settings", "strategy", "loaded")
"""What a table may give for everyone, and a character's entry there for one."""
MAX_SKILLED = 10
"""Each that may leave a seated table doubles the ways in which its seats can be filled."""

Gifts = dict[tuple[str, str], Given]
"""Settings by ("settings", NAME), with ("strategy", "") and ("loaded", "")."""


class Guest(NamedTuple):
    """A character, with what the file says of them."""

    who: int
    character: Character
    settings: Entries
    has_purse: bool
    path: KeyPath


def read_table(
    fields: Fields, name: str, game: Game, own: Entries, who: Sequence[tuple[Guest, Entries]]
) -> Table:
    return _Reader(fields, game, own, who).table(name)


def _skills(values: Mapping[tuple[str, str], Any]) -> Skills:
    settings = {name: value for (kind, name), value in values.items() if kind == "settings"}
    return Skills(settings, values.get(("strategy", "")), values.get(("loaded", ""), ()))


def _values(gifts: Gifts) -> dict[tuple[str, str], Any]:
    return {key: given.value for key, given in gifts.items()}


class _Reader:
    def __init__(
        self, fields: Fields, game: Game, own: Entries, who: Sequence[tuple[Guest, Entries]]
    ) -> None:
        self.fields, self.game, self.own, self.who = fields, game, own, who
        self.path = own["game"].path
        self.common = self._gifts(fields, own, "table")
        if "players" in own and has_players(game):
            if ("settings", "players") in self.common:
                raise fields.error(own["players"].path, "players is given twice. Keep one.")
            self.common["settings", "players"] = own["players"]
        self.base = self._set_up(fields, self.common)
        self.for_money = self._is_for_money()
        self.style = self._style()

    def table(self, name: str) -> Table:
        seats = self._seats()
        gifts = [self._own_gifts(seat) for seat in range(len(self.who))]
        if self.style is Style.SEATED:
            setups = [self._seated(gifts)] * len(gifts)
        else:
            setups = [
                self._set_up(self._of(seat), self.common | own) if own else self.base
                for seat, own in enumerate(gifts)
            ]
        places = [
            self._place(seat, _skills(_values(gifts[seat])), setup, seats)
            for seat, setup in enumerate(setups)
        ]
        self._check_shared(places)
        return Table(name, self.style, _skills(_values(self.common)), self.base, seats, (*places,))

    def _of(self, seat: int) -> Fields:
        return self.fields.within(self.who[seat][0].character.name)

    def _options(self, seat: int) -> Entries:
        return self.own | self.who[seat][1]

    def _gifts(self, fields: Fields, entries: Entries, owner: str) -> Gifts:
        gifts: Gifts = {}
        for key, given in fields.entries(
            entries.get("settings"), "settings = { goal = 50 }"
        ).items():
            name = fields.read(Given(key, given.path), lambda key: setting_name(self.game, key))
            gifts["settings", name] = given
        if "strategy" in entries:
            gifts["strategy", ""] = entries["strategy"]
        if loaded := entries.get("loaded"):
            gifts["loaded", ""] = Given(dice_of(loaded.value, owner), loaded.path)
        return gifts

    def _set_up(self, fields: Fields, gifts: Gifts) -> Setup:
        return fields.build(lambda values: _skills(values).set_up(self.game), gifts, self.path)

    def _is_for_money(self) -> bool:
        """A game that has both money and drinks is played for drinks alone at a stake of 0."""
        game = self.game
        pours = bool(drink_metrics(game))
        if self.base.bets and not (pours or is_for_money(self.base)):
            raise self.fields.error(
                self.path, f"No money changes hands in {game.title}. Give one of its bets a price."
            )
        stakes = (self._options(seat).get("stake") for seat in self._everyone)
        if pours and any(unstaked := [stake and _is_nothing(stake) for stake in stakes]):
            if not all(unstaked):
                raise self._unshared("stake", "a stake of 0")
            return False
        names_a_bet = any("bet" in self._options(seat) for seat in self._everyone)
        is_free = isinstance(game, FileGame) and game.design.stakes_nothing and not names_a_bet
        return is_for_money(self.base) and not (is_free and pours)

    def _style(self) -> Style:
        if not self.for_money:
            in_turn = drink_metrics(self.game) and takes_turns(self.game)
            return Style.IN_TURN if in_turn else Style.SEATED
        bets = (self._options(seat).get("bet") for seat in self._everyone)
        for_pot = [bool(pot_played(self.base, bet and bet.value)) for bet in bets]
        if len(set(for_pot)) > 1:
            raise self._of(seat := for_pot.index(False)).error(
                self._options(seat)["bet"].path,
                "Those at one table all play for the pot, or all make side bets. Give the bets a "
                "table of their own.",
            )
        return Style.SEATED if for_pot[0] else Style.BANKED

    @property
    def _everyone(self) -> range:
        return range(len(self.who))

    def _seats(self) -> int:
        """How many play, regulars included. A seated game grows to seat the party, if it may."""
        count, game, given = len(self.who), self.game, self.own.get("players")
        if self.style is Style.SEATED:
            given = self.common.get(("settings", "players"))
            if count > self.base.seats and has_players(game) and not given:
                self.common["settings", "players"] = Given(count, self.path)
                self.base = self._grown(count)
            seats = self.base.seats
        elif given and not has_players(game):
            seats = self.fields.read(given, lambda n: read_whole(n, "players", 1, MAX_SEATS))
        else:
            rotate = self._options(0).get("rotate")
            is_alone = count == 1 and rotate and self._of(0).read(rotate, _read_rotate)
            seats = AT_A_ROTATING_BANK if is_alone else count
        if seats < count:
            raise self.fields.error(
                given.path if given else self.path,
                f"{count} characters are at this table, but it has {counted(seats, 'seat')}. "
                "Raise players, or name fewer in who.",
            )
        return count if self.style is Style.IN_TURN else seats

    def _grown(self, count: int) -> Setup:
        try:
            return _skills(_values(self.common)).set_up(self.game)
        except InputError as error:
            raise self.fields.error(
                self.path,
                f"{self.game.title} cannot seat {count} as it stands. {error} Change the table's "
                "settings, as in settings = { NAME = 0 }, or name fewer in who.",
            ) from None

    def _own_gifts(self, seat: int) -> Gifts:
        """What a character brings to this game: their own settings, and their entry here."""
        guest, entry = self.who[seat]
        fields, is_seated = self._of(seat), self.style is Style.SEATED
        declared = {setting.name: setting for setting in self.game.settings}
        # An onlooker's skills are nothing to those whom they bet on.
        gifts: Gifts = {
            ("settings", name): guest.settings[plain_key(name)]
            for name, setting in declared.items()
            if plain_key(name) in guest.settings and (is_seated or not setting.per_seat)
        }
        # Weights that name no owner are for their seat, or for all the dice of a game they watch.
        owner = str(seat + 1) if is_seated else "1" if self.base.seats == 1 else "table"
        gifts |= self._gifts(fields, entry, owner)
        for (kind, name), given in list(gifts.items()) if is_seated else ():
            if kind == "settings" and not declared[name].per_seat:
                if fields.read(given, declared[name].read) != self.base[name]:
                    raise fields.error(
                        given.path,
                        f"In {self.game.title}, {quoted(name)} is the same for every seat, so it "
                        "cannot be one character's own. Move it to a table's settings.",
                    )
                del gifts[kind, name]
            elif kind == "loaded" and any(not d.startswith(f"{owner}=") for d in given.value):
                raise fields.error(
                    given.path,
                    "Give only the weights of this character's own dice, as in "
                    "loaded = [1, 1, 1, 1, 1, 2]. Dice that others throw go in the table's loaded.",
                )
        return gifts

    def _seated(self, gifts: Sequence[Gifts]) -> Setup:
        if sum(map(bool, gifts)) > MAX_SKILLED:
            raise self.fields.error(
                self.path,
                f"The limit at such a table is {MAX_SKILLED} characters with settings, strategies "
                "or dice of their own. Move what they share to the table, or split it in two.",
            )

        def make(values: Mapping[tuple[int, tuple[str, str]], Any]) -> Setup:
            own = [
                _skills({key: value for (whose, key), value in values.items() if whose == seat})
                for seat in self._everyone
            ]
            return seating(self.base, _skills(_values(self.common)), own, ())

        every = {(seat, key): given for seat, own in enumerate(gifts) for key, given in own.items()}
        return self.fields.build(make, every, self.path)

    def _place(self, seat: int, skills: Skills, setup: Setup, seats: int) -> Place:
        guest, fields, options = self.who[seat][0], self._of(seat), self._options(seat)
        # Those who make side bets only watch, so the seats' drinks are not theirs.
        watches = self.style is Style.BANKED and not takes_turns(self.game)
        pours = bool(drink_metrics(self.game)) and not watches
        self._check_wanted(fields, options, pours)
        if not self.for_money or (pours and self.game.family == DRINKING):
            options = {"plays": Given(1, self.path)} | options
        evening = bout = brings = None
        if self.for_money:
            if not guest.has_purse:
                message = 'To play for money takes a purse, as in { purse = "50gp" }. Give one.'
                raise fields.error(guest.path, message)
            if "purse" in options:
                brings = fields.read(options["purse"], lambda value: read_money(value, "purse"))
            purse = min(guest.character.purse, brings or MAX_MONEY)
            money = {key: given for key, given in options.items() if key in ("plays", *_MONEY)}
            evening = fields.build(lambda v: _evening(setup, purse, seats, v), money, self.path)
            options = {"plays": Given(evening.plays, self.path)} | options
        if pours:
            drink = {key: given for key, given in options.items() if key in ("plays", *_DRINK)}
            bout = fields.build(lambda v: _bout(setup, guest.character.con, v), drink, self.path)
        played = evening or bout
        plays = played.plays if played else fields.read(options["plays"], _read_plays)
        return Place(guest.who, skills, setup, plays, evening, brings, bout)

    def _check_wanted(self, fields: Fields, options: Entries, pours: bool) -> None:
        for key, given in options.items():
            if key in _DRINK and not pours:
                raise fields.error(given.path, f"Nothing is drunk at this table. Leave {key} out.")
            is_money = key in ("purse", *_MONEY) and not (key == "stake" and _is_nothing(given))
            if is_money and not self.for_money:
                message = f"No money is staked at this table. Leave {key} out."
                raise fields.error(given.path, message)

    def _check_shared(self, places: Sequence[Place]) -> None:
        shared = ("rotate", "stake") if self.style is Style.SEATED else ("rotate",)
        for key in shared if self.for_money else ():
            if len({getattr(place.evening, key) for place in places}) > 1:
                raise self._unshared(key, key)

    def _unshared(self, key: str, what: str) -> InputError:
        """It points at the first character who gives this option for themselves."""
        seat = next(seat for seat in self._everyone if key in self.who[seat][1])
        return self._of(seat).error(
            self.who[seat][1][key].path,
            f"At this table, {what} must be the same for all. Give it once, beside game.",
        )


def _is_nothing(stake: Given) -> bool:
    try:
        return not read_money(stake.value, "stake", 0)
    except InputError:
        return False


def _read_plays(given: object) -> int:
    return read_whole(given, "plays", 1, MAX_PLAYS)


def _read_rotate(given: object) -> bool:
    return Flag("rotate", False, "").read_one(given)


def _evening(setup: Setup, purse: int, seats: int, options: dict[str, Any]) -> Evening:
    """A purse that cannot cover the stake is no mistake here, so the largest is checked instead."""
    for switch in {"martingale", "rotate"} & options.keys():
        options[switch] = Flag(switch, False, "").read_one(options[switch])
    evening = read_evening(setup, purse=f"{MAX_MONEY}cp", **options)
    if evening.bets and evening.rotate and seats < 2:
        raise InputError("A rotating bank needs two to play. Raise players.")
    if len(set(evening.bets)) > 1:
        raise InputError(
            'A character makes one bet. Give each their own, as in who = { Mira = { bet = "'
            f'{evening.bets[0]}" }} }}.'
        )
    stake = min(int(purse * evening.share), evening.limit) if evening.share else evening.stake
    return replace(evening, purse=purse, stake=stake, players=1, bets=evening.bets[:1])


def _bout(setup: Setup, con: int | None, options: dict[str, Any]) -> Bout:
    cons = read_cons([options.pop("con")]) if "con" in options else () if con is None else (con,)
    # The table's saving throw is checked even for one who makes none.
    bout = read_bout(setup, players=1, cons=cons or (0,), **options)
    return replace(bout, cons=cons)
