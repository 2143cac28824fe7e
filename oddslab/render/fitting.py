"""Fitting a table to a narrow screen, without breaking a word or a figure."""

from collections.abc import Sequence

from rich.cells import cell_len

_LONGEST_UNBROKEN = 24

Band = dict[int, int | None]
"""The columns that are shown together, each with its width: None leaves that to the renderer."""


def bands(columns: Sequence[Sequence[str]], text_columns: int, room: int, gap: int) -> list[Band]:
    """Words wrap. Figures that still do not fit go below, with the leading columns repeated.

    Each of `columns` starts with its header.
    """
    full = [max(map(cell_len, column)) for column in columns]
    least = [_least(column, place >= text_columns) for place, column in enumerate(columns)]

    def spare(places: Sequence[int], widths: Sequence[int]) -> int:
        return room + gap - sum(widths[place] + gap for place in places)

    def shared_out(places: Sequence[int]) -> Band:
        if spare(places, full) >= 0 or spare(places, least) < 0:
            return dict.fromkeys(places)
        widths = list(least)
        for _ in range(spare(places, least)):
            short = (place for place in places if widths[place] < full[place])
            widths[min(short, key=widths.__getitem__)] += 1
        return {place: widths[place] for place in places}

    leading = range(min(max(text_columns, 1), len(columns)))
    groups = [[*leading]]
    for place in range(len(leading), len(columns)):
        if len(groups[-1]) > len(leading) and spare([*groups[-1], place], least) < 0:
            groups.append([*leading])
        groups[-1].append(place)
    return [shared_out(group) for group in groups]


def _least(column: Sequence[str], figures: bool) -> int:
    header, *cells = column
    pieces = header.split() + (cells if figures else " ".join(cells).split())
    return min(max(map(cell_len, pieces), default=0), _LONGEST_UNBROKEN)
