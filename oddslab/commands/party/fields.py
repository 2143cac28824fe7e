"""The values in a party file, each with its place there, so that a mistake can be pointed at."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

from oddslab.base.errors import InputError, unknown
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.base.words import quoted

K = TypeVar("K")
T = TypeVar("T")


class Given(NamedTuple):
    value: Any
    path: KeyPath


Entries = dict[str, Given]


def plain_key(key: str) -> str:
    """Stop-Loss, as the command line might have it, is stop_loss."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


class Fields(NamedTuple):
    file: TomlFile
    part: str = ""
    """The character or table that is being read, for messages."""

    def within(self, part: str) -> "Fields":
        return Fields(self.file, ", ".join(filter(None, (self.part, part))))

    def error(self, path: KeyPath, message: object) -> InputError:
        return self.file.error(path, message, self.part)

    def read(self, given: Given, read: Callable[[Any], T]) -> T:
        with self.file.blaming(given.path, self.part):
            return read(given.value)

    def entries(self, given: Given | None, example: str, keys: Collection[str] = ()) -> Entries:
        """The parts of a { } or section, by plain key. Any `keys` are all that it may have."""
        if given is None:
            return {}
        if not isinstance(given.value, dict):
            message = f"{quoted(given.value)} is the wrong shape. Write it as {example}."
            raise self.error(given.path, message)
        entries: Entries = {}
        for key, value in given.value.items():
            path = (*given.path, key)
            if keys and plain_key(key) not in keys:
                raise self.error(path, _stray(key, keys))
            if plain_key(key) in entries:
                raise self.error(path, f"{quoted(key)} is given twice. Keep one.")
            entries[plain_key(key)] = Given(value, path)
        return entries

    def build(
        self, make: Callable[[dict[K, Any]], T], entries: Mapping[K, Given], otherwise: KeyPath
    ) -> T:
        """Calls `make` with the values. They are checked together, so the one to blame for a
        refusal is found by leaving each out: best if that ends the refusal, or else alters it."""

        def without(left_out: K | None) -> T:
            return make({key: given.value for key, given in entries.items() if key != left_out})

        try:
            return without(None)
        except InputError as error:
            refusal, suspects = str(error), []
        for key, given in reversed(list(entries.items())):
            try:
                without(key)
            except InputError as error:
                suspects += [given.path] * (str(error) != refusal)
            else:
                raise self.error(given.path, refusal)
        raise self.error(suspects[0] if suspects else otherwise, refusal)


def _stray(key: str, keys: Collection[str]) -> object:
    if key == "format":
        return "'format' cannot go here. Move it to the top, above the first [section]."
    return unknown("key", key, keys, "here")


def dice_of(given: object, owner: str) -> list[str]:
    """Loaded dice as `--loaded` takes them. Weights that name no owner are this `owner`'s."""
    if isinstance(given, dict):
        return [die for name, weights in given.items() for die in dice_of(weights, name)]
    if isinstance(given, list):
        if any(isinstance(part, list | dict) or "," in str(part) for part in given):
            return [die for part in given for die in dice_of(part, owner)]
        given = ",".join(map(str, given))
    return [str(given) if "=" in str(given) else f"{owner}={given}"]
