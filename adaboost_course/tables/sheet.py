"""A file in, named columns of numbers or text out."""

import re
from collections.abc import Collection
from copy import copy
from functools import cached_property
from statistics import mode

import numpy as np
from pandas.api.extensions import ExtensionArray

from adaboost_lesson.language import bad_input, message, tr

from .body import parse_numbers, parse_texts
from .cells import MOST_CATEGORIES, listing, shown_mark, tidy
from .files import Source, check_size
from .layout import Layout
from .rows import Rows
from .totals import count_summaries, summary_named

LEFT_OUT = message("Rows left out as titles, comments or totals: {count:,} (line {lines}).")
NO_SUMMARY = message("Line {line} was kept as data. If it is a total or the like, delete it.")


class Sheet:
    """`columns` gives each name's place in a row. Its `values` are floats, or else text."""

    def __init__(
        self,
        source: Source,
        header: bool | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
        expected: str | None = None,  # in a second file, a name that the header should have
    ) -> None:
        if not isinstance(header, bool | None) or decimal not in (None, ".", ","):
            raise bad_input("header= takes True or False, and decimal= takes '.' or ','.")
        self.notes: list[str] = []
        self.file = rows = Rows(source, encoding, self.notes, "\t;|, ")
        if rows.lines and rows.texts[rows.lines[0]].strip('" ') == expected:
            rows.separator, rows.width = "\t", 1  # the only column, whatever its cells hold
        layout = Layout(rows)
        names, lines = layout.names(header, bool(expected)), layout.lines
        self.header_line = lines.pop(0) if names else None
        if not names:
            self.notes.append(tr("Line {line} was read as data, not as names.", line=lines[0]))
        check_size(len(lines), "rows")
        check_size(len(lines) * rows.width, "cells")

        top = list(zip(*(rows.cells(line) + [""] * rows.width for line in lines[:30])))
        marks = list(filter(None, map(shown_mark, top)))
        usual = mode(marks or [decimal or "."])
        self.decimal, self.mark = decimal, decimal or (usual if len(set(marks)) == 1 else None)
        if self.mark == ",":
            self.notes.append(tr("Commas in numbers are decimal marks: 1,5 is one and a half."))

        needed = max((j + 1 for j, name in enumerate(names) if name), default=rows.width)
        del lines[len(lines) - count_summaries(rows, lines, self.mark, needed) :]
        self.lines = lines
        if summary_named(rows.cells(lines[-1])):
            self.notes.append(tr(NO_SUMMARY, line=lines[-1]))
        if len(lines) + bool(names) < len(rows.lines):
            left_out = sorted(set(rows.lines).difference(lines, [self.header_line]))
            self.notes.append(tr(LEFT_OUT, count=len(left_out), lines=listing(left_out)))

        parsed = parse_numbers(rows, lines, usual, needed)
        self.columns = self._named(names or [""] * rows.width, layout.used)
        others = [j for j in self.columns.values() if not self._is_plain(parsed[j], top[j], usual)]
        typed = parse_texts(rows, lines, others)
        self.values = {
            name: typed[j] if j in typed else parsed[j].to_numpy(float, na_value=np.nan)
            for name, j in self.columns.items()
        }

    def _is_plain(self, column: ExtensionArray, top: Collection[str], mark: str) -> bool:
        """Whether the numbers that pandas read with this decimal mark are beyond doubt."""
        kind = column.dtype.kind
        if kind not in "if" or abs(column.to_numpy(float, na_value=0)).max() > 2**53:
            return False  # beyond that lie inf, and IDs that a float would round
        if kind == "i":  # a few whole numbers may be codes: 01 beside 1
            return len(column.unique()) > MOST_CATEGORIES or not self._has_leading_zeros
        return self.decimal_mark(top, signs=mark) == mark

    @cached_property
    def _has_leading_zeros(self) -> bool:
        text = self.file.separator.join(self.file.texts)
        return bool(re.search(re.escape(self.file.separator) + r'[ "]{0,40}0\d', text))

    def decimal_mark(self, cells: Collection[str], signs: str) -> str | None:
        """As a column's `cells` show, or else the file's. Its numbers have these `signs`."""
        if shown := shown_mark(cells) or self.decimal:
            return shown
        mark = self.mark or (None if "," in signs or self.file.separator == ";" else ".")
        if mark is None or mark not in signs or (mark, self.file.separator) == (".", ","):
            return mark
        return None if any(c.isdigit() or ",000" in c for c in cells) else mark  # 1.200 beside 850

    def _named(self, names: list[str], used: list[int]) -> dict[str, int]:
        """A column with no name is no part of the table if it is empty, or sparse and beside it."""
        sparse = [j for j, name in enumerate(names) if not name and j not in used]
        texts = parse_texts(self.file, self.lines, sparse)
        columns: dict[str, int] = {}
        for j, name in enumerate(names):
            filled = list(filter(str.strip, texts.get(j, [])))
            if self.header_line and not any(names[j:]) and 0 < len(filled) < len(self.lines) / 2:
                self.notes.append(tr("Left out, under no name: {cells}.", cells=listing(filled)))
            elif filled or j not in sparse:
                columns[unused_name(tidy(name) or f"column {len(columns)}", columns)] = j
        return columns

    def cells(self, name: str) -> np.ndarray:
        values, j = self.values[name], self.columns[name]
        return values if values.dtype == object else parse_texts(self.file, self.lines, [j])[j]

    def row(self, line: int) -> list[str]:
        cells = self.file.evened(line, needed=0)
        return [cells[j] for j in self.columns.values()]

    def only(self, wanted: np.ndarray) -> "Sheet":
        part = copy(self)
        part.lines = np.compress(wanted, self.lines).tolist()
        part.values = {name: values[wanted] for name, values in self.values.items()}
        return part


def unused_name(name: str, taken: Collection[str]) -> str:
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} ({number})"
    return free
