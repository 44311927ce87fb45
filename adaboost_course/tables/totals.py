"""Totals and means below a table: labelled as such, and borne out by the rows above."""

import re
from itertools import chain, takewhile

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from .body import parse_numbers
from .cells import GAPS, read_number, shown_mark
from .rows import Rows

METHODS = {label: label for label in ["sum", "mean", "std", "count", "median", "min", "max"]}
METHODS |= dict.fromkeys(["total", "totals", "grand total", "summe", "合计", "总计"], "sum")
METHODS |= dict.fromkeys(["average", "avg", "平均", "平均值", "平均分"], "mean")
METHODS |= {"sd": "std", "stdev": "std", "标准差": "std", "n": "count"}


def summary_named(cells: list[str]) -> str:
    """The method of pandas that computes what a row's label names."""
    label = re.sub("[(（.:：].*", "", next(filter(None, cells), ""))
    return METHODS.get(label.strip().lower(), "")


def count_summaries(rows: Rows, lines: list[int], mark: str | None, needed: int) -> int:
    """How many of the last `lines` are summaries of all those above them."""
    labelled = list(takewhile(summary_named, map(rows.cells, lines[2:][:-9:-1])))
    if list(map(summary_named, labelled)) in (["max"], ["min"]):
        return 0  # by itself, Max may be a person who ties for the most
    mark = mark or shown_mark(chain(*labelled)) or "."
    for count in range(len(labelled), 0, -1):
        above = parse_numbers(rows, lines[:-count], mark, needed)
        if all(is_summary(cells, above, mark) for cells in labelled[:count]):
            return count
    return 0


def is_summary(cells: list[str], above: list[ExtensionArray], mark: str) -> bool:
    def value(cell: object) -> float:
        return read_number(str(cell)).readings.get(mark, np.nan)

    figures = [(cell, column) for cell, column in zip(cells, above) if cell not in GAPS][1:]
    for cell, column in figures:
        values = pd.Series(column if column.dtype.kind in "if" else map(value, column), dtype=float)
        rounding = 0.51 * 0.1 ** sum(map(str.isdigit, cell.partition(mark)[2]))
        if not np.isclose(value(cell), values.agg(summary_named(cells)), 1e-9, rounding):
            return False
    return bool(figures)
