"""Which of a file's rows is the header, and which are titles, comments or footers."""

import re

from adaboost_lesson.language import bad_input, message

from .cells import GAPS, is_word
from .rows import TOP, Rows

UNSURE = message("Line {line} could be names or data. Give header=True or header=False.")
ONE_SHORT = message("Line {line} is a cell short. If the first name is missing, give header=True.")
TWO_ROWS = message("Line {line} is a second row of names or units. Keep one name for each column.")


class Layout:
    """The table is on `lines`. A row is judged by what the columns hold at the `top`."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.width = rows, rows.width
        lines = [n for n in rows.lines if rows.texts[n][0] != "#" or not self.is_comment(n)]
        top = {line: rows.cells(line) for line in lines[:TOP]}
        self.top = {line: cells for line, cells in top.items() if not self.is_lone(cells)}
        if not self.top:
            raise bad_input("The file is empty. Save or download it again.")
        padded = [cells + [""] * self.width for cells in self.top.values()]
        columns = list(zip(*padded[1:] or padded))[: self.width]
        self.used = [j for j, cells in enumerate(columns) if cells.count("") <= len(cells) / 2]
        self.numeric = {j for j, cells in enumerate(columns) if is_numeric(cells)}
        # Whatever stands above a full row of names is a title. Above data, only a lone cell is.
        first = next(filter(self.is_full, self.top), None)
        if first is None or not (self.is_header(top[first]) or self.counts_up(top[first])):
            first = min(self.top)
        while lines[-1] > first and self.is_footer(rows.cells(lines[-1])):
            lines.pop()
        self.lines = lines[lines.index(first) :]
        above = rows.cells(first - 1)
        if above[:1] == ["#"] and len(above) == self.width + 1 and not self.is_header(top[first]):
            rows.texts[first - 1] = rows.texts[first - 1][2:]  # numpy.savetxt's header
            self.lines.insert(0, first - 1)

    def is_full(self, line: int) -> bool:
        cells = self.top[line] + [""] * self.width
        if not any(self.rows.cells(line + 1)) or cells[0].startswith("#"):  # set off from the rest
            return False
        return all(cells[j] for j in self.used if j > 0) and not any(cells[self.width :])

    def is_lone(self, cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        return self.width > 1 and len(filled) == 1 and not re.fullmatch(r"[-\d.,]+", filled[0])

    def is_comment(self, line: int) -> bool:
        """A row that has a cell for each column is data, even if it starts with a #."""
        cells = self.rows.cells(line)
        is_uneven = len(cells) < self.width or any(cells[self.width :])
        return self.is_lone(cells) or (is_uneven and not cells[0][1:2].isdigit())

    def is_footer(self, cells: list[str]) -> bool:
        """A lone word may be a row with gaps, unless it cannot be its column's value."""
        is_misfit = len(cells) < self.width or self.over_numbers(cells)[0]
        return self.is_lone(cells) and bool(is_misfit or re.search("[:：]| .* ", "".join(cells)))

    def over_numbers(self, cells: list[str]) -> tuple[list[str], list[str]]:
        """The words, and the numbers, that a row has in the columns of numbers."""
        filled = [cell for j, cell in enumerate(cells) if j in self.numeric and cell not in GAPS]
        return [c for c in filled if is_word(c)], [c for c in filled if not is_word(c)]

    def counts_up(self, cells: list[str]) -> bool:
        """As the years do at the head of their columns."""
        numbers = self.over_numbers(cells)[1]
        return len(numbers) > 2 and is_count(numbers)

    def is_header(self, cells: list[str]) -> bool | None:
        """None if the row could be names or data."""
        words, numbers = self.over_numbers(cells)
        if len(words) > len(numbers) or numbers[:4] == ["0", "1", "2", "3"]:  # as pandas names them
            return True
        if words or self.counts_up(cells):
            return None
        recurs = [
            sum(other[j : j + 1] == [cell] for other in self.top.values()) > 1
            for j, cell in enumerate(cells)
            if j not in self.numeric and cell not in GAPS
        ]
        if all(recurs) or (numbers and any(recurs)):
            return False
        return None if numbers or any(recurs) else True

    def names(self, header: bool | None, is_expected: bool) -> list[str]:
        """A name, perhaps blank, for each column. None at all if the first row is data."""
        if header is False:
            return []
        line, cells = self.lines[0], self.rows.cells(self.lines[0])
        if len(self.lines) == 1:
            raise bad_input("There are no rows of data below line {line}.", line=line)
        if len(cells) == self.width - 1 and len(cells) in self.used:
            row_names = [self.rows.cells(below)[0] for below in self.lines[1:5]]
            if not header and not is_count(row_names):  # R writes 1, 2, 3 under no name
                raise bad_input(ONE_SHORT, line=line)
            return ["", *cells]
        cells = self.rows.evened(line, needed=max(self.used, default=0) + 1)
        if header:
            return cells
        if (header := is_expected or self.is_header(cells)) is None:
            raise bad_input(UNSURE, line=line)
        if header and self.is_second_header(cells, self.rows.cells(self.lines[1])):
            raise bad_input(TWO_ROWS, line=self.lines[1])
        return cells if header else []

    def is_second_header(self, names: list[str], cells: list[str]) -> bool:
        words, numbers = self.over_numbers(cells)
        is_merged = self.rows.worksheet and any(a and a == b for a, b in zip(names, cells))
        return bool(is_merged) or (len(words) > 1 and not numbers)


def is_numeric(cells: tuple[str, ...]) -> bool:
    words = [is_word(cell) for cell in cells[:: len(cells) // 10 + 1] if cell not in GAPS]
    return bool(words) and sum(words) <= len(words) / 2


def is_count(cells: list[str]) -> bool:
    start = int(cells[0]) if cells[0].isdecimal() else 0
    return cells == [str(start + step) for step in range(len(cells))]
