"""Runs the benchmarks, and rewrites docs/speed.md. Given names, it runs those and only prints."""

import sys
from importlib import import_module

from benchmarks import every_game, page, rivals
from oddslab.render.terminal import show

FEATURES = (
    "scaling",
    "game_files",
    "file_choices",
    "loaded_dice",
    "strategies",
    "evenings",
    "raw_rounds",
    "parties",
    "best_play",
    "own_values",
    "reporting",
    "serving",
)
NAMES = ("every_game", "rivals", *FEATURES)


def main(chosen: list[str]) -> None:
    if unknown := set(chosen) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(NAMES)}.")
    speeds, peers, ratios = [], {}, []
    for name in chosen or NAMES:
        print(f"Measuring {name}...", file=sys.stderr)
        if name == "every_game":
            speeds, found = every_game.measure()
        elif name == "rivals":
            peers, found = rivals.measure()
        else:
            found = import_module(f"benchmarks.{name}").measure()
        ratios += found
    show([block for part in page.sections(ratios, peers, speeds) for block in part])
    if not chosen:
        page.write(ratios, peers, speeds)


if __name__ == "__main__":
    main(sys.argv[1:])
