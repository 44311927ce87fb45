"""A file in, named columns of text out."""

from copy import copy
from itertools import compress

import numpy as np

from adaboost_lesson.language import bad_input, message, tr

from .cells import listing, shown_mark, tidy
from .files import Source
from .layout import Layout
from .rows import Rows
from .totals import count_summaries, summary_named

LEFT_OUT = message("Rows left out as titles, comments or totals: {count:,} (line {lines}).")
NO_SUMMARY = message("Line {line} was kept as data. If it is a total or the like, delete it.")


class Sheet:
    """Each of the `columns` is one text, with a cell on each line."""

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

        marks = set(map(shown_mark, zip(*map(rows.cells, lines[:30])))) - {None}
        self.decimal, self.mark = decimal, decimal or (marks.pop() if len(marks) == 1 else None)
        if self.mark == ",":
            self.notes.append(tr("Commas in numbers are decimal marks: 1,5 is one and a half."))

        del lines[len(lines) - count_summaries(rows, lines, self.mark) :]
        if summary_named(rows.cells(lines[-1])):
            self.notes.append(tr(NO_SUMMARY, line=lines[-1]))
        if len(lines) + bool(names) < len(rows.lines):
            left_out = sorted(set(rows.lines).difference(lines, [self.header_line]))
            self.notes.append(tr(LEFT_OUT, count=len(left_out), lines=listing(left_out)))

        needed = max((j + 1 for j, name in enumerate(names) if name), default=rows.width)
        self.lines = np.array(lines)
        self.columns = self._named(rows.columns(lines, needed), names or [""] * rows.width)
        rows.texts.clear()  # or a large file would be held twice

    def _named(self, texts: list[str], names: list[str]) -> dict[str, str]:
        """A column with no name is no part of the table if it is empty, or sparse and beside it."""
        columns: dict[str, str] = {}
        self.empty_places = []
        for j, text in enumerate(texts):
            filled = [] if names[j] else list(filter(str.strip, text.split("\n")))
            if self.header_line and not any(names[j:]) and 0 < len(filled) < len(self.lines) / 2:
                self.notes.append(tr("Left out, under no name: {cells}.", cells=listing(filled)))
            elif names[j] or filled:
                columns[unused_name(tidy(names[j]) or f"column {len(columns)}", columns)] = text
            else:
                self.empty_places.append(j)
        return columns

    def cells(self, name: str) -> list[str]:
        return self.columns[name].split("\n")

    def only(self, wanted: np.ndarray) -> "Sheet":
        part, flags = copy(self), wanted.tolist()
        part.columns = {name: "\n".join(compress(self.cells(name), flags)) for name in self.columns}
        part.lines = self.lines[wanted]
        return part


def unused_name(name: str, taken: dict[str, str]) -> str:
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} ({number})"
    return free
