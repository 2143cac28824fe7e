"""What a new game can start from."""

import shlex

from oddslab.base.file_names import file_stem
from oddslab.base.toml import parse_toml
from oddslab.base.toml_reshaping import rewritten
from oddslab.catalog import copied_games, gallery_games
from oddslab.commands.new.function import starting_text
from oddslab.commands.serve.drafts import Document, Drafts

BLANK, STARTER = "blank", "starter"

_BLANK = """name = "My game"
roll = "2d6"

[bets]
"bet 1" = [{ when = "total == 7", pays = "4 to 1" }]
"""


def starts() -> dict[str, dict[str, str]]:
    """In groups, each one's label by its name."""
    return {
        "A fresh start": {BLANK: "Two dice and one bet", STARTER: "A text with explanations"},
        "A copy of a built-in game": {game.id: game.title for game in copied_games()},
        "A copy from the gallery": {game.id: game.title for game in gallery_games()},
    }


def start(drafts: Drafts, like: str, title: str) -> Document:
    """A new draft, whose file is named after the game."""
    title = " ".join(title.split())
    usual = "my game" if like in (BLANK, STARTER) else f"my {like}"
    name = drafts.free_name(f"{file_stem(title or usual)}.toml")
    copied = None if like == STARTER else like
    text = _BLANK if like == BLANK else starting_text(copied, shlex.quote(name))
    if title:
        text = rewritten(text, parse_toml(text, name).data | {"name": title})
    return drafts.start(name, text)
