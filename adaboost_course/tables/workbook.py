"""A workbook's fullest sheet, as lines of text with tabs between the cells."""

import re
import warnings
from io import BytesIO
from zipfile import ZipFile

import openpyxl
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from adaboost_lesson.language import bad_input, tr

from .cells import quoted
from .files import TooLarge, check_size


def read_workbook(data: bytes, notes: list[str]) -> tuple[str, list[str]]:
    """The sheet's title, and its lines."""
    try:
        check_size(sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()), "unpacked")
        with warnings.catch_warnings(action="ignore"):  # they are about styles, not values
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            sheets = {s.title: cells_of(s) for s in book.worksheets if s.sheet_state == "visible"}
        title = max(sheets, key=lambda title: sum(sum(map(bool, row)) for row in sheets[title]))
        fill_merged_cells(book[title], sheets[title])
    except TooLarge:
        raise
    except Exception as error:  # openpyxl lets zip, XML and lookup errors through as they come
        raise bad_input(
            "The file is a damaged workbook, or a .zip or .ods. Save the table as CSV."
        ) from error
    if len(filled := [title for title, rows in sheets.items() if rows]) > 1:
        notes.append(tr("Of the sheets {all}, the fullest was read: {one}.", all=filled, one=title))
    return title, ["\t".join(row) for row in sheets[title]]


def cells_of(sheet: ReadOnlyWorksheet) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    rows, width, height = [], 0, 0
    for values in sheet.iter_rows(values_only=True):
        end = max((j + 1 for j, value in enumerate(values) if value is not None), default=0)
        rows.append([cell_text(value) for value in values[:end]])
        if end:
            width, height = max(width, end), len(rows)
            check_size(width * height, "cells")
    return [row + [""] * (width - len(row)) for row in rows[:height]]


def cell_text(value: object) -> str:
    text = "" if value is None else " ".join(str(value).split())
    if isinstance(value, float) and re.search(r"\.\d{3}$", text):
        return text + "0"  # so that the number 1.234 cannot be taken for a thousand
    return quoted(text) if '"' in text else text


def fill_merged_cells(sheet: ReadOnlyWorksheet, rows: list[list[str]]) -> None:
    # openpyxl lists merged cells only if it holds the whole workbook in memory.
    for span in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', sheet._get_source().read()):
        left, top, right, bottom = openpyxl.utils.range_boundaries(span.decode())
        merged = [row for row in rows[top - 1 : bottom] if any(row)]
        if merged and sum(map(bool, merged[0])) > 1:  # alone in its row, it is a title
            for row in merged:
                for j in range(left - 1, min(right, len(row))):
                    row[j] = rows[top - 1][left - 1]
