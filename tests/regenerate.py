"""Rewrites the files that are made from the code: `python -m tests.regenerate [GAME...]`."""

import sys

from oddslab.commands.rules.view import rules_view
from oddslab.games.registry import built_in_games
from oddslab.model.setup import set_up
from oddslab.render.markup import as_markdown
from oddslab.simulate.narrated_round import narrate_round
from tests.support import ROOT
from tests.surface import reference_pages

TRANSCRIPT_SEED = 1


def page_path(game):
    return ROOT / "docs" / "games" / f"{game.id}.md"


def transcript_path(game):
    return ROOT / "tests" / "transcripts" / f"{game.id}.txt"


def page(game):
    origin = "<!-- Made from the game's definition by `make docs`. -->\n\n"
    return origin + as_markdown(rules_view(set_up(game)).blocks)


def transcript(game, dice=None):
    """The dice on the first line, then the narration, then what the round came to."""
    story = narrate_round(set_up(game), TRANSCRIPT_SEED, dice)
    values = [f"{metric} {subject} = {value}" for (metric, subject), value in story.values.items()]
    return "\n".join([",".join(map(str, story.dice)), "", *story.lines, "", *values, ""])


if __name__ == "__main__":
    for path, text in reference_pages():
        path.write_text(text, "utf-8")
    for game in built_in_games():
        if game.id in sys.argv[1:] or not sys.argv[1:]:
            page_path(game).write_text(page(game), "utf-8")
            transcript_path(game).write_text(transcript(game), "utf-8")
