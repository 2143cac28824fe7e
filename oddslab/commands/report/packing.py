"""Pickling between a report's processes, each of which has the built-in games already."""

from dataclasses import fields
from functools import cache
from io import BytesIO
from typing import Any

import cloudpickle

from oddslab.catalog import all_games
from oddslab.model.game import Setup


def pack(value: object) -> bytes:
    """`pickle` reads it."""
    packed = BytesIO()
    _Packer(packed).dump(value)
    return packed.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if id(value) in _places():
            return _built_in, (_places()[id(value)],)
        if isinstance(value, Setup):
            # Its cached properties stay behind, since another thread may be adding to them.
            return Setup, tuple(getattr(value, field.name) for field in fields(value))
        return super().reducer_override(value)


@cache
def _known() -> list[object]:
    """These are told apart with `is`, so a copy of one would not do."""
    return [part for game in all_games() for part in (game, *game.strategies)]


@cache
def _places() -> dict[int, int]:
    return {id(part): place for place, part in enumerate(_known())}


def _built_in(place: int) -> object:
    return _known()[place]
