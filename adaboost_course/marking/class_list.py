"""Picks from a class list what may be printed on a sheet. Where that is not sure, it refuses."""

import re
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from adaboost_lesson.language import bad_input, listed, tr

from ..tables.rows import Rows

# These words are the teacher's and not ours, so they do not follow the lessons' language.
WHOSE = "((student|pupil|candidate)s?|学生|學生)"
HEADINGS = {
    "half": f"{WHOSE}?(first|last|middle|given|family|preferred|sur|fore|vor|nach)names?"
    "|prénom|nom(defamille)?|nombre|apellidos?|姓氏?|名",
    "name": f"{WHOSE}|{WHOSE}?((full|chinese|english)?names?|([中英]文)?(姓?名|名字)|名单)",
    "id": f"{WHOSE}(id|number|no)|id(number)?|orgdefinedid|学号|學號",
    "login": "username",
}
SUMMARY = (
    "(class|overall|grand|sub)?(totals?|average|avg|mean|median|maximum|minimum|highest|lowest)"
    "(score|mark|grade)?|pointspossible|moyenne|[合总共小]计人?|总?人数|总分|(平均|最高|最低)[分值]?"
)
MORE_THAN_A_NAME = r"[@:：;\t]|,\S|\s\W*\d|[\u4e00-\u9fff]\W*\d"
TITLE_ROWS = 10
Row = Sequence[str]


def read_class_list(
    path: Path, columns: Sequence[str], encoding: str | None, notes: list[str]
) -> list[str]:
    """A label for each student. `columns` has headings, or positions from 1, or is empty."""
    rows = _rows(path, encoding, notes, "\t;,，")
    start = _first_student(rows, columns)
    header = rows[start - 1] if start else []
    if len(header) == 1:  # under a lone heading, a comma is part of a name
        rows = _rows(path, encoding, [], separators="")
    width = max(map(len, [header, *rows[start:]]))
    body: list[Row] = [[*row, *[""] * (width - len(row))] for row in rows[start:]]
    kept = _chosen(columns, header, width) if columns else _sure(header, body)
    if body and not kept:
        raise bad_input(
            "It is not clear which columns to print: {columns}. Choose those that hold a name or "
            "an id with --columns, by heading or by position, as in --columns 1",
            columns=listed(f"({j}) {cell}" for j, cell in enumerate(header or rows[0], 1)),
        )
    headings = [heading.casefold() for j, heading in enumerate(header) if j in kept and heading]
    if len(set(headings)) < len(headings):
        raise bad_input("{path} has two lists side by side. Put one below the other.", path=path)

    students, others = _students(body, kept)
    if not students:
        raise bad_input("There are no names in {path}.", path=path)
    if left_out := rows[:start][:-1] + others:
        notes.append(tr("These rows get no sheet: {rows}", rows=listed(map(_text, left_out))))
    if not columns:
        _refuse_more_than_names(students, header, kept)
    if not header:
        return [_text([row[j] for j in kept], ", ") for row in students]
    return [_text([row[j].removeprefix("#") for j in kept]) for row in students]  # Brightspace's #


def _rows(path: Path, encoding: str | None, notes: list[str], separators: str) -> list[Row]:
    file = Rows(path, encoding, notes, separators)
    return [file.cells(line) for line in file.lines]


def _text(cells: Row, separator: str = " ") -> str:
    return " ".join(separator.join(filter(None, cells)).split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, normalize("NFKC", text).casefold()))


def _kinds(row: Row) -> list[str]:
    """For each cell a key of HEADINGS, or "". In 姓名 (Name), both parts must be known."""
    if {"first", "last"} <= set(map(_letters, row)):  # alone, either may be a surname
        row = [re.sub("^(first|last)$", r"\1 name", cell.casefold()) for cell in row]
    kinds = []
    for cell in row:
        parts = map(_letters, re.findall(r"[\u4e00-\u9fff\s]+|[^\u4e00-\u9fff(（/]+", cell))
        found = [_kind(part) for part in parts if part]
        kinds.append(found[0] if found and all(found) and not re.search(r"\d", cell) else "")
    return kinds


def _kind(word: str) -> str:
    return next((kind for kind, known in HEADINGS.items() if re.fullmatch(known, word)), "")


def _first_student(rows: list[Row], columns: Sequence[str]) -> int:
    """The row after the header, or 0 if there is none."""
    named = {column.casefold() for column in columns if not column.isdecimal()}

    def headings_in(row: Row) -> int:
        return sum(bool(kind) or cell.casefold() in named for kind, cell in zip(_kinds(row), row))

    top = max(rows[:TITLE_ROWS], key=lambda row: (headings_in(row), len(row)), default=[])
    # Where no heading is known, a word above a column of numbers is one.
    table = zip(*(row for row in rows if len(row) == len(top) > 1))
    has_word = any(_letters(c[0]) and any(c[1:]) and not _letters(_text(c[1:])) for c in table)
    return rows.index(top) + 1 if headings_in(top) or has_word else 0


def _chosen(columns: Sequence[str], header: Row, width: int) -> list[int]:
    """Empty if one of them is not there."""
    kept = []
    for column in columns:
        if column.isdecimal():
            places = [j for j in range(width) if j + 1 == int(column)]
        else:
            places = [j for j, cell in enumerate(header) if cell.casefold() == column.casefold()]
        if not places:
            return []
        kept += places
    return kept


def _sure(header: Row, body: list[Row]) -> list[int]:
    """The columns of names and ids. Empty if some of the name may be in another column."""
    if not header:
        return [] if any(any(row[1:]) for row in body) else [0]
    kinds = _kinds(header)
    has_name = "name" in kinds or kinds.count("half") > 1
    for heading, kind, cells in zip(header, kinds, zip(*body)):
        is_name_like = re.search("name|nom|apellido|姓", heading.casefold())
        if not kind and _letters(_text(cells)) and (is_name_like or not has_name):
            return []
    return [j for j, kind in enumerate(kinds) if kind and not (kind == "login" and has_name)]


def _students(body: list[Row], kept: list[int]) -> tuple[list[Row], list[Row]]:
    """The students' rows, and the others: summaries, further headers, and rows with no name."""
    students, others, in_footer = [], [], False
    for row in body:
        cells = [row[j] for j in kept]
        words = _letters("".join(dict.fromkeys([row[0], *cells])))
        # Max is a person, except under the class's average.
        is_summary = re.fullmatch(SUMMARY, words) or (in_footer and words in ("max", "min", "sum"))
        if is_summary or all(_kinds(cells)) or not any(cells):
            others.append(row)
        else:
            students.append(row)
        in_footer = bool(students and is_summary)
    return students, others


def _refuse_more_than_names(students: list[Row], header: Row, kept: list[int]) -> None:
    places = [j for j, kind in enumerate(_kinds(header)) if kind in ("name", "half")]
    for row in students:
        names = [row[j] for j in places]
        lacks_name = names and not (any(names) and all(map(_letters, filter(None, names))))
        has_more = any(re.search(MORE_THAN_A_NAME, row[j]) for j in kept)
        if lacks_name or has_more or any(row[len(header) or 1 :]):
            raise bad_input(
                "This row is not just a name where a name should be: {row}. Mend it, or print it "
                "as it is by choosing the columns, as in --columns 1",
                row=_text(row),
            )
