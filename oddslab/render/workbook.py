"""Tables as an Excel workbook, for those that Excel would misread as CSV.

The CSV itself cannot be mended: a byte-order mark would become part of the first column's name in
many scripts, and whatever kept 2/1 from being a date would change its value for all of them.
"""

import re
from collections.abc import Mapping
from datetime import datetime
from io import BytesIO

from oddslab.base.files import as_bytes
from oddslab.render.csv import columns_of
from oddslab.render.view import Rows

_LIKE_A_DATE = re.compile(r"\d+([/:-]\d+){1,2}")
# These are Excel's limits.
_MOST_ROWS, _LONGEST_TITLE, _LARGEST_WHOLE = 2**20 - 1, 31, 10**15


def as_workbook(tables: Mapping[str, Rows]) -> bytes | None:
    """A sheet for each table that needs one. None if no table does."""
    needy = {name: rows for name, rows in tables.items() if _is_misread(rows)}
    if not needy:
        return None
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as workbook:
        # A fixed date lets the same run give the same bytes.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        bold = workbook.add_format({"bold": True})
        for name, rows in needy.items():
            sheet = workbook.add_worksheet(name[:_LONGEST_TITLE])
            sheet.freeze_panes(1, 0)
            for across, column in enumerate(columns_of(rows)):
                sheet.write_string(0, across, column, bold)
                for down, cell in enumerate((row.get(column) for row in rows), 1):
                    if isinstance(cell, str) or (type(cell) is int and abs(cell) >= _LARGEST_WHOLE):
                        sheet.write_string(down, across, as_bytes(str(cell)).decode())
                    else:
                        sheet.write(down, across, cell)
            sheet.autofit()
    return file.getvalue()


def _is_misread(rows: Rows) -> bool:
    """The column `fraction` does not count, as the same figure stands beside it as a decimal."""
    texts = {
        cell
        for row in rows
        for column, cell in row.items()
        if isinstance(cell, str) and column != "fraction"
    }
    texts.update(columns_of(rows))
    return len(rows) <= _MOST_ROWS and any(
        not text.isascii() or _LIKE_A_DATE.fullmatch(text) for text in texts
    )
