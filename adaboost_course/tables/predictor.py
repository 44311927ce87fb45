"""Takes a file of new rows, shows a model's prediction for each, and saves them."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import chain
from pathlib import Path

import numpy as np

from adaboost_lesson.algorithm.report import TextTable
from adaboost_lesson.algorithm.run import Run
from adaboost_lesson.language import tr

from ..saving import save_anew
from .file_chooser import FileChooser
from .sheet import Sheet, unused_name
from .table import Table

SHOWN_ROWS = 100
# A spreadsheet runs what starts with one of these signs, unless it is a number or only signs.
FORMULA = re.compile(r"\s*(?![-+]+$|[-+][$€£¥]?[\d.,]+([eE][-+]?\d+)? ?[\w%]*\s*$)[-+=@]")


class Predictor(FileChooser):
    def __init__(self, model: Run, table: Table, check_is_current: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._table, self._check_is_current = model, table, check_is_current
        self._show([tr("Choose a file of new rows, with the same columns as the first.")])

    def _load(self) -> None:
        if not self._file:
            return
        self._check_is_current()
        source = self.folder / self._file
        sheet = self._table.second_sheet(source, **self.options)
        other = self._table.match(sheet)
        predicted = self._model.predict(other.X)
        heading = unused_name(tr("predicted {target}", target=other.target_name), sheet.columns)
        if sheet.file.worksheet:
            suffix, data = ".xlsx", as_workbook(source, sheet, heading, predicted)
        else:
            suffix, data = source.suffix or ".csv", as_text_file(sheet, heading, predicted)
        saved = save_anew(self.folder / f"{source.stem}_predictions{suffix}", data)

        shown: dict = {tr("line"): other.lines, **self._identifying(sheet), heading: predicted}
        if other.y is not None:
            shown[tr("the file says")] = ["" if label is None else label for label in other.y]
        rows = list(zip(*(column[:SHOWN_ROWS] for column in shown.values())))
        count = tr("{shown} of {all:,} rows.", shown=len(rows), all=len(predicted))
        summary = tr(
            "{name}: the predictions are saved in {saved}.", name=self.name, saved=saved.name
        )
        self._show([summary, *other.notes], TextTable(list(shown), rows, count))

    def _identifying(self, sheet: Sheet) -> dict[str, tuple[str, ...]]:
        """Names and IDs: the first two columns that the model does not use, and seldom repeat."""
        used = [kind.name.casefold() for kind in self._table.kinds]
        columns = zip(sheet.columns, zip(*map(sheet.row, sheet.lines[:SHOWN_ROWS])))
        unused = [(name, cells) for name, cells in columns if name.casefold() not in used]
        varied = [(name, cells) for name, cells in unused if len(set(cells)) > len(cells) / 2]
        return dict(varied[:2])


def as_text_file(sheet: Sheet, heading: str, predicted: np.ndarray) -> bytes:
    """The rows as they were typed, with the file's separator, decimal mark and encoding."""
    answers = list(map(str, predicted))
    if predicted.dtype.kind == "f" and sheet.mark == ",":
        answers = [answer.replace(".", ",") for answer in answers]
    header = [[*sheet.columns, heading]] if sheet.header_line else []
    text = StringIO()
    writer = csv.writer(text, delimiter=sheet.file.separator if len(sheet.columns) > 1 else ",")
    rows = ([*sheet.row(line), answer] for line, answer in zip(sheet.lines, answers))
    for row in chain(header, rows):
        writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in row)
    if sheet.file.encoding not in ("ascii", "utf-8"):
        with suppress(UnicodeError):
            return text.getvalue().encode(sheet.file.encoding)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def as_workbook(source: Path, sheet: Sheet, heading: str, predicted: np.ndarray) -> bytes:
    """The workbook with one more column. Its formulas become their values."""
    import openpyxl  # slow to import, and most files are text

    book = openpyxl.load_workbook(BytesIO(source.read_bytes()), data_only=True)
    cells, column = book[sheet.file.worksheet], book[sheet.file.worksheet].max_column + 1
    header = {sheet.header_line: heading} if sheet.header_line else {}
    for line, value in (header | dict(zip(sheet.lines, predicted.tolist()))).items():
        cell = cells.cell(line, column, value)
        if isinstance(value, str):
            cell.data_type = "s"  # or text that starts with = would be a formula
    book.save(file := BytesIO())
    return file.getvalue()
