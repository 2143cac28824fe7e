"""A view as files."""

from pathlib import Path

from oddslab.base.files import PathLike, file_stem, make_folder, replace_files
from oddslab.render.csv import as_csv
from oddslab.render.view import View


def save_view(view: View, folder: PathLike) -> list[Path]:
    from oddslab.render.style import as_png

    place, stem = make_folder(folder), file_stem(view.name)
    files: dict[Path, str | bytes] = {place / f"{stem}.csv": as_csv(view.rows)}
    for name, make_rows in view.extra_csv.items():
        if rows := make_rows():
            files[place / f"{stem}-{file_stem(name)}.csv"] = as_csv(rows)
    for name, chart in view.charts.items():
        files[place / f"{stem}-{file_stem(name)}.png"] = as_png(chart)
    replace_files(files)
    return list(files)
