"""Cuts a file into rows of text cells, for tables and for class lists."""

import csv
import re
from _csv import Reader
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from adaboost_lesson.language import bad_input, message

from .files import Source, check_size, find_encoding, read_bytes, text_lines

TOP = 100  # the rows that show how a file is laid out
DECIMAL_COMMA = re.compile(r"(?<!\S)[-+]?[\d.]+,[\d.]+(?!\S)")  # between spaces: 1,5 2,5 yes
UNCLOSED = message('Line {line} has a quotation mark (") that is not closed.')
UNEVEN = message(
    "Line {line} has {count} cells, but most lines have {width}. Give each line one cell per "
    "column, write NA for a gap, and put quotes around a cell that holds a separator."
)


class Rows:
    """`texts[n]` is the row that starts on line n. `lines` lists those that are not blank."""

    def __init__(self, source: Source, encoding: str | None, notes: list[str], separators: str):
        data = read_bytes(source)
        if data.startswith(b"PK\x03\x04"):
            from .workbook import read_workbook  # slow to import, and most files are text

            self.worksheet, texts = read_workbook(data, notes)
            self.encoding, separators = "utf-8", "\t"
        else:
            self.worksheet, self.encoding = "", encoding or find_encoding(data, notes)
            texts = text_lines(data, self.encoding)
        self.separator, self.width = find_separator(texts, separators)
        if self.separator == " ":
            texts = [text.replace("\t", " ").replace("\xa0", " ").strip() for text in texts]
        if b'"' in data and any(text.count('"') % 2 for text in texts):
            join_quoted(texts, self.separator)
        self.texts, blank = ["", *texts, ""], self.separator + ' \t"\xa0\u3000'
        self.lines = [line for line, text in enumerate(self.texts) if text.lstrip(blank)]

    def cells(self, line: int) -> list[str]:
        return list(map(str.strip, next(cut([self.texts[line]], self.separator))))

    def evened(self, line: int, needed: int) -> list[str]:
        cells = self.cells(line)
        if len(cells) < needed or any(cells[self.width :]):
            raise bad_input(UNEVEN, line=line, count=len(cells), width=self.width)
        return (cells + [""] * self.width)[: self.width]


def cut(texts: Iterable[str], separator: str, strict: bool = False) -> Reader:
    return csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=strict)


def join_quoted(lines: list[str], separator: str) -> None:
    """A quoted cell may run over several lines. They join the first, and are left blank."""
    reader, start = cut(lines, separator), 0
    try:
        for end in (reader.line_num for _ in reader):
            if end > start + 1:
                lines[start:end] = [" ".join(lines[start:end])] + [""] * (end - start - 1)
                next(cut([lines[start]], separator, strict=True))
            start = end
    except csv.Error:
        raise bad_input(UNCLOSED, line=start + 1) from None


def find_separator(lines: list[str], separators: str) -> tuple[str, int]:
    """The separator that cuts the most lines into the same number of cells, and that number."""
    uncommented = (line for line in lines if line.strip() and not line.startswith("#"))
    sample = list(islice(uncommented, TOP)) or lines[:TOP]
    sample = [DECIMAL_COMMA.sub("0", line) if " " in line.strip() else line for line in sample]
    best, best_score = ("\t", 1), 0.0
    for separator in separators:
        texts = [" ".join(line.split()) for line in sample] if separator == " " else sample
        widths = Counter(len(next(cut([text], separator))) for text in texts if separator in text)
        for width, count in sorted(widths.items(), reverse=True):
            score = count / 2 if separator == " " else count  # any text has spaces in it
            if width > 1 and score > best_score:
                best, best_score = (separator, width), score
    check_size(best[1], "columns")
    return best
