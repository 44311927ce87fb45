"""Cuts a table's rows into columns with pandas: as numbers where it can, or else as typed."""

from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from .cells import GAPS, quoted
from .rows import Rows


def parse(rows: Rows, lines: list[int], **options: Any) -> list[ExtensionArray]:
    ruler = rows.separator.join("0" * rows.width)  # pandas refuses any row longer than the first
    file = BytesIO("\n".join([ruler, *(rows.texts[line] for line in lines)]).encode())
    frame = pd.read_csv(
        file,
        sep=rows.separator,
        header=None,
        skipinitialspace=True,
        keep_default_na=False,
        low_memory=False,  # in pieces, pandas 2 does not check the length of a piece's first row
        **options,
    )
    if len(frame) != len(lines) + 1:
        raise pd.errors.ParserError  # a stray quote has joined some rows
    return [column.array[1:] for _, column in frame.items()]


def parse_numbers(rows: Rows, lines: list[int], mark: str, needed: int) -> list[ExtensionArray]:
    """Each column as integers, floats or neither. Rows must have the `needed` cells."""
    options = {"decimal": mark, "na_values": GAPS, "dtype_backend": "numpy_nullable"}
    try:
        columns = parse(rows, lines, **options)
    except pd.errors.ParserError:  # the csv module is slower, but can name the line
        for line in lines:
            rows.texts[line] = rows.separator.join(map(quoted, rows.evened(line, needed)))
        columns = parse(rows, lines, **options)
    for k in np.flatnonzero(columns[needed - 1].isna()):  # pandas fills a short row with gaps
        rows.evened(lines[k], needed)
    return columns


def parse_texts(rows: Rows, lines: list[int], places: list[int]) -> dict[int, np.ndarray]:
    columns = parse(rows, lines, usecols=places, dtype=object) if places else []
    return dict(zip(places, map(np.asarray, columns)))
