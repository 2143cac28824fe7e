"""The first few rounds of a sample, for a reader."""

from collections.abc import Sequence

from oddslab.base.words import Aside, counted, listing
from oddslab.commands.sample.sampler import Sampler
from oddslab.render.numbers import rounded
from oddslab.render.odds_blocks import remarks_on_setup, setup_line
from oddslab.render.view import Block, Heading, Row, Table, Text, Tone, View
from oddslab.simulate.columns import Column
from oddslab.version import VERSION

SHOWN = 10
_MOST_COLUMNS = 13


def sample_view(
    sampler: Sampler, columns: Sequence[Column], rounds: int, tells_seed: bool = False
) -> View:
    """`columns` has at least the rounds to be shown. Rows have no seed, so it may need telling."""
    setup, seed = sampler.setup, sampler.effort.seed
    is_partial = rounds < sampler.effort.rounds
    names = sampler.names[:_MOST_COLUMNS]
    cells = [[rounded(v, decimals=4) for v in c[:SHOWN].tolist()] for c in columns[: len(names)]]
    notes = [f"PARTIAL: interrupted after {counted(rounds, 'round')}."] * is_partial
    notes += remarks_on_setup(setup)
    notes += [Aside(f"To repeat these rounds, add --seed {seed}.")] * tells_seed
    cut = [f"{SHOWN} rounds"] * (rounds > SHOWN)
    cut += [f"{len(names)} columns of {len(sampler.names)}"] * (names != sampler.names)
    the_rest = f"The first {listing(cut)}. For all, use --format csv, or in Python to_frame()."
    small_print = [
        *[the_rest] * bool(cut),
        setup_line(setup),
        f"{counted(rounds, 'round')}, seed {seed}.",
    ]
    blocks: list[Block] = [
        Heading(f"Rounds of {setup.game.heading}", 1),
        Table(names, list(zip(*cells, strict=True))),
        *(Text(note, Tone.NOTE) for note in notes),
        *(Text(line, Tone.SMALL) for line in small_print if line),
    ]
    run: Row = {
        "game": setup.game.id,
        "rounds": rounds,
        "seed": seed,
        "settings": setup.settings_text,
        "strategy": setup.strategy_text,
        "loaded": str(setup.loading),
        "version": VERSION,
    }
    if is_partial:
        run["partial"] = True
    return View(f"{setup.game.id}-sample", blocks, [run])
