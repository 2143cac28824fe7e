"""A view as files, in a folder that may hold other answers and the user's own files.

Each answer has a hidden manifest there. It tells which files are left from the same question's last
run, to be removed, and which belong to another question, to be left alone.
"""

import os
import warnings
from itertools import chain
from pathlib import Path

from oddslab.base.errors import Remark
from oddslab.base.file_names import as_disks_see, distinct_stems, file_stem, short_digest, stems_for
from oddslab.base.files import PathLike, make_folder
from oddslab.base.manifest import Contents, Files, Manifest
from oddslab.base.words import listing, one_line
from oddslab.render.csv import as_csv
from oddslab.render.view import Row, Rows, View
from oddslab.render.workbook import as_workbook

_RUN_COLUMNS = (
    *("game", "subject", "rounds", "seed", "settings", "strategy", "loaded", "version"),
    *("evening", "bout", "cheat"),
)


def save_view(view: View, folder: PathLike, contents: Contents | None = None) -> list[Path]:
    """`contents` stand in place of the view's own files, and go by what follows the stem."""
    place, name = make_folder(folder), view.full_name or view.name
    by_ending = contents or _contents(view)
    own = f".oddslab-{short_digest(name)}"
    manifest = _manifest(place, own)
    others = {path.stem for path in place.glob(".oddslab-????????.j*")} - {own}
    theirs = {as_disks_see(file): file for o in others for file in _manifest(place, o).listed}

    def is_taken(file: str) -> bool:
        other = theirs.get(as_disks_see(file))
        return bool(other and os.path.lexists(place / other)) and not manifest.owns(file)

    usual = file_stem(view.name)
    earlier = [file.removesuffix(".csv") for file in manifest.listed if file.endswith(".csv")]
    # An answer keeps the stem that it had last time, which its shortest CSV file shows.
    stems = chain([min(earlier, key=len, default=usual)], stems_for(name))
    stem = next(s for s in stems if not any(is_taken(s + ending) for ending in by_ending))
    files = {stem + ending: content for ending, content in by_ending.items()}

    # Without a manifest, only its name suggests that a file is left from an earlier run.
    unknown = not manifest.listed and (place / f"{stem}.csv").exists()
    doubtful = _named_like(place, stem) if unknown else list(manifest.listed)
    manifest.write(files, {"answer": name})

    if stem != usual:
        _remark(f"Another answer has the name {usual}, so this one is saved as {stem}.csv.")
    left = [f for f in doubtful if f not in files and as_disks_see(f) not in theirs]
    if left := sorted(file for file in left if os.path.lexists(place / file)):
        _remark(
            f"Not from this run: {listing(left)}, in {place}. oddslab removes only the files that "
            "it knows to be its own and unedited, so move or delete these yourself."
        )
    return [place / file for file in files]


def _contents(view: View) -> Files:
    """By what follows the stem in each file's name."""
    from oddslab.render.style import as_png

    run, stems = _run_of(view.rows), distinct_stems(view.extra_csv)
    tables = {"": view.rows}
    for name, make_rows in view.extra_csv.items():
        if rows := make_rows():
            missing = {column: cell for column, cell in run.items() if column not in rows[0]}
            tables[f"-{stems[name]}"] = [row | missing for row in rows]
    files: Files = {f"{ending}.csv": as_csv(rows) for ending, rows in tables.items()}
    for name, stem in distinct_stems(view.charts).items():
        files[f"-{stem}.png"] = as_png(view.charts[name])
    if workbook := as_workbook({end[1:] or "results": rows for end, rows in tables.items()}):
        files[".xlsx"] = workbook
    return files


def _run_of(rows: Rows) -> Row:
    """The cells that say which run this was. One that differs from row to row is left empty."""
    run: Row = {}
    for column in _RUN_COLUMNS:
        if rows and column in rows[0]:
            cells = {row.get(column) for row in rows} - {None}
            run[column] = cells.pop() if len(cells) == 1 else None
    return run


def _manifest(place: Path, stem: str) -> Manifest:
    return Manifest(place / f"{stem}.json", "oddslab")


def _named_like(place: Path, stem: str) -> list[str]:
    return [path.name for path in place.glob(f"{stem}-*") if path.suffix in (".csv", ".png")]


def _remark(text: str) -> None:
    warnings.warn(one_line(text), Remark, stacklevel=4)
