"""Saving a balanced game, which may replace the user's only copy of it."""

import os
from math import isclose
from pathlib import Path

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.file_style import in_style_of
from oddslab.base.files import (
    PathLike,
    as_bytes,
    decoded,
    is_read_only,
    read_bytes,
    replace_files,
    try_folder,
)
from oddslab.base.toml import read_toml
from oddslab.base.words import one_line, quoted
from oddslab.commands.balance.offers import Balance
from oddslab.commands.balance.solved_bets import solve_bets
from oddslab.gamefiles import FileGame
from oddslab.gamefiles.game import design_of, game_from_text
from oddslab.gamefiles.rewriting import with_payouts
from oddslab.model.game import Setup
from oddslab.model.setup import set_up
from oddslab.render.numbers import rounded
from oddslab.rolling.loading import LoadedInput

_ROUNDING = 1e-9
"""A payout of very many digits is rounded as it is written, and some chances are floats."""


def check_writable(setup: Setup, path: PathLike) -> None:
    if not isinstance(setup.game, FileGame):
        raise InputError(
            f"{setup.game.title} is not a game file, so there is none to write. "
            "Leave that option out, and the answer gives the settings to use."
        )
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != ".toml":
        raise InputError(
            f"A game file's name ends in .toml, as in balanced.toml, but {quoted(path)} does not."
        )
    try_folder(Path(path).parent)
    if is_read_only(Path(path)):
        raise InputError(
            f"{one_line(path)} is read-only, so it was left alone. "
            "Choose another name, or allow writing to it."
        )


def save_game(found: Balance, path: Path, loaded: LoadedInput) -> None:
    """Touches nothing unless the very bytes to be written give the edges that were found."""
    text = with_payouts(found.setup, found.profits)
    data = as_bytes(text)
    if os.path.lexists(path):
        old = _text_of(path)
        if old is None or old not in (design_of(found.setup).file.text, text):
            raise InputError(
                f"{one_line(path)} already exists and is not the game being balanced, so it was "
                "left alone. Choose another name, or delete it first."
            )
        try:
            data = in_style_of(read_bytes(path), old, text)
        except UnicodeEncodeError:
            raise _not_saved(path, "its encoding lacks a letter of the new text") from None
    if fault := fault_in(found, data, path.name, loaded):
        raise _not_saved(path, fault)
    replace_files({path.resolve() if path.is_symlink() else path: data})


def fault_in(found: Balance, data: bytes, name: str, loaded: LoadedInput = None) -> str:
    """Why a file of these bytes would not give the edges that were found, or else ""."""
    try:
        game = game_from_text(decoded(data, name), one_line(name))
        saved = solve_bets(set_up(game, None, found.setup.strategy_text, loaded))
    except (InputError, CannotFinish) as error:
        return f"the rewritten game would not load ({str(error).partition('. ')[0].rstrip('.')})"
    edges = {solved.bet.name: solved.edge({}) for solved in saved}
    if edges.keys() != {solved.bet.name for solved in found.solved_bets}:
        return "the rewritten game would have other bets"
    for solved in found.solved_bets:
        edge, wanted = edges[solved.bet.name], solved.edge(found.changes)
        if not isclose(edge, wanted, rel_tol=_ROUNDING, abs_tol=_ROUNDING):
            return (
                f"the rewritten game would give {quoted(solved.bet.name)} an edge of "
                f"{rounded(edge, True)}, not {rounded(wanted, True)}"
            )
    return ""


def _not_saved(path: Path, cause: str) -> CannotFinish:
    return CannotFinish(
        f"Nothing was written to {one_line(path)}, because {cause}. "
        "Run it again without --write, and type the payouts into the game yourself."
    )


def _text_of(path: Path) -> str | None:
    try:
        return read_toml(path).text
    except InputError:
        return None
