"""A student's table in, features and a target out. docs/tables.md lists what is decided."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from numbers import Integral

import numpy as np

from adaboost_lesson.algorithm.inputs import looks_continuous
from adaboost_lesson.language import bad_input, message, sentences, tr

from .cells import FEW_CATEGORIES, MOST_CATEGORIES, fold, listing
from .columns import ID_NAME, Column, as_days, read_column
from .files import Source, check_size
from .named_array import NamedColumns
from .sheet import NO_SUMMARY, Sheet

Choice = str | int  # a column's name or position

COUNTER_NAME = re.compile(r"n[or]\.?|index|#|row", re.IGNORECASE)  # these may name a measurement
DATE = re.compile(
    r"(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d\d?[- ][a-z]{3,9}[- ]\d{2,4}|[a-z]{3,9} \d\d?, \d{4}"
    r"|\d{4}年\d\d?月\d\d?日)([ T]\d\d?:.*)?",
    re.IGNORECASE,
)
ROW_NUMBER = message("{name!r} numbers the rows.")
COUNTS_UP = message("{name!r} counts up by one. If it numbers the rows, omit it from features=.")
QUANTITY = message("{name!r} is a quantity, for adaboost_r2. If it is classes, use letters.")
NO_TARGET = message("Rows left out for having no target: {count:,} (line {lines}).")
OTHER_COLUMNS = message("The file must have {count} columns. Write NA in one that is empty.")
NO_COLUMN = message("There is no column {name!r}. Give a position from 0, or a name: {names}.")


@dataclass(frozen=True, eq=False)
class Table:
    X: NamedColumns  # floats; NaN is missing
    y: np.ndarray | None  # None only for a second file with no answers
    notes: list[str]  # each thing that was decided or left out
    columns: list[str]  # all of the file's, used or not
    lines: np.ndarray  # where each row of X is in the file, counting from 1
    continuous: bool  # the target is a quantity, not a class
    kinds: list[Column] = field(repr=False)  # how the target and each feature were read
    has_header: bool = field(repr=False)

    @property
    def feature_names(self) -> list[str]:
        return list(self.X.columns)

    @property
    def target_name(self) -> str:
        return self.kinds[0].name

    def read(
        self,
        path: Source,
        header: bool | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> "Table":
        """Every row of a second file, in this table's columns, categories and labels."""
        return self.match(self.second_sheet(path, header, decimal=decimal, encoding=encoding))

    def second_sheet(self, path: Source, header: bool | None, **options: str | None) -> Sheet:
        if self.has_header:
            return Sheet(path, header, expected=self.kinds[1].name, **options)
        return Sheet(path, bool(header), **options)

    def match(self, sheet: Sheet) -> "Table":
        (target, *features), names = self.kinds, list(sheet.columns)
        if sheet.header_line and self.has_header:
            # Size may stand for size, unless the first file has both.
            others = [name for name in names if name not in self.columns]
            theirs = {n: n if n in names else alike(n, others) for n in self.columns}
        else:
            has_target = len(names) >= len(self.columns)
            ours = [name for name in self.columns if has_target or name != target.name]
            # An empty column may be a feature, unless it stands where the target does.
            empty = set(range(sheet.file.width)) - set(sheet.columns.values())
            is_unclear = not has_target and empty - {self.columns.index(target.name)}
            if len(ours) != len(names) or is_unclear:
                raise bad_input(OTHER_COLUMNS, count=len(self.columns))
            theirs = dict(zip(ours, names))
        if absent := listing(repr(kind.name) for kind in features if not theirs[kind.name]):
            raise bad_input("The file lacks these columns: {names}.", names=absent)
        read = {k: read_column(sheet, theirs[k.name], k) for k in self.kinds if theirs.get(k.name)}
        notes = list(sheet.notes)
        for kind, column in read.items():
            if new := listing(column.categories[len(kind.categories) :]):
                notes.append(tr("{name!r} has new values: {new}.", name=kind.name, new=new))
        labels = read.pop(target, None)
        y = target_values(labels, self.continuous) if labels and len(labels.known) else None
        X = one_hot(list(read.values()), features, notes)
        return replace(self, X=X, y=y, notes=notes, lines=np.array(sheet.lines))


def table_columns(path: Source) -> list[str]:
    """The names of a table's columns, whether or not their values can be used."""
    return list(Sheet(path).columns)


def load_table(
    path: Source,
    target: Choice | None = None,
    features: Iterable[Choice] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a CSV, TSV, space-separated or xlsx table from a path or a binary file.

    `target` is a column's name or position, by default the last. `features` are names or
    positions too, by default all other columns but IDs, names and dates. Read the result's
    `.notes`. A broken or ambiguous file raises a ValueError that says which argument settles it.
    """
    return as_table(Sheet(path, header, decimal, encoding), target, features)


def as_table(sheet: Sheet, target: Choice | None, features: Iterable[Choice] | None) -> Table:
    notes, names = list(sheet.notes), list(sheet.columns)
    if len(names) < 2:
        raise bad_input("The file has only one column. It needs a feature and a target.")
    labels = read_column(sheet, find_column(-1 if target is None else target, names))
    if target is None:
        notes.append(tr("The target is the last column, {name!r}.", name=labels.name))
    continuous = check_target(labels, sheet, target is None, notes)
    if (unlabelled := np.isnan(labels.values)).any():
        lines = np.compress(unlabelled, sheet.lines)
        notes.append(tr(NO_TARGET, count=len(lines), lines=listing(lines[:9])))
        sheet, labels = sheet.only(~unlabelled), replace(labels, values=labels.known)
    if features is None:
        columns = usable_columns(sheet, labels.name, notes)
    else:
        columns = chosen_columns(sheet, labels.name, features)
    numbers = [column.values for column in [labels, *columns] if not column.categories]
    if len(numbers) > 1 and all(np.isclose(v[-1], np.nansum(v[:-1])) for v in numbers):
        notes.append(tr(NO_SUMMARY, line=sheet.lines[-1]))  # a total with no label
    kinds = [replace(column, values=np.empty(0)) for column in [labels, *columns]]
    X, y = one_hot(columns, columns, notes), target_values(labels, continuous)
    has_header = sheet.header_line is not None
    return Table(X, y, notes, names, np.array(sheet.lines), continuous, kinds, has_header)


def alike(wanted: str, names: list[str]) -> str:
    """The one name that differs from this only in case or spacing, or else nothing."""
    matches = [name for name in names if fold(name).lower() == fold(wanted).lower()]
    return matches[0] if len(matches) == 1 else ""


def find_column(wanted: Choice, names: list[str]) -> str:
    if isinstance(wanted, str) and (name := wanted if wanted in names else alike(wanted, names)):
        return name
    if isinstance(wanted, Integral) and -len(names) <= int(wanted) < len(names):
        return names[wanted]
    raise bad_input(NO_COLUMN, name=wanted, names=listing(map(repr, names), 50))


def holds_dates(column: Column) -> bool:
    some = column.categories[:100]
    return sum(bool(DATE.fullmatch(text)) for text in some) > len(some) / 2


def counts_up(column: Column) -> bool:
    steps = np.diff(column.values[:1000])
    return not column.categories and len(steps) > 1 and (steps == 1).mean() > 0.9


def why_unusable(column: Column, sheet: Sheet) -> str | None:
    values, distinct = column.known, len(column.categories)
    if not len(values):
        return message("{name!r} is empty.")
    if holds_dates(column):
        return message("{name!r} holds dates.")
    if distinct > max(FEW_CATEGORIES, len(values) / 2) or distinct == len(values) > 3:
        return message("{name!r} holds names, or other text that seldom repeats.")
    # A row number's name must say so, since ages, years and doses count upwards too.
    if ID_NAME.fullmatch(column.name) or (sheet.header_line and column.name == "column 0"):
        is_whole = not distinct and (values % 1 == 0).all()
        return ROW_NUMBER if is_whole and len(np.unique(values)) > max(len(values) / 2, 2) else None
    return ROW_NUMBER if COUNTER_NAME.fullmatch(column.name) and counts_up(column) else None


def check_target(column: Column, sheet: Sheet, by_default: bool, notes: list[str]) -> bool:
    """Refuses a column that cannot be predicted, and returns whether it is a quantity."""
    distinct, problem = np.unique(column.known), why_unusable(column, sheet)
    if len(distinct) == 1:
        problem = message("{name!r} has the same value throughout.")
    if problem and (by_default or problem is not ROW_NUMBER):
        advice = tr("Choose another with target=: {names}.", names=listing(sheet.columns, 50))
        raise ValueError(sentences(tr(problem, name=column.name), advice))
    notes += column.notes
    if not column.categories and looks_continuous(column.known):
        notes.append(tr(QUANTITY, name=column.name))
        return True
    classes = listing(column.categories or [f"{value:.15g}" for value in distinct])
    note = message("{name!r} has {count:,} classes: {classes}.")
    notes.append(tr(note, name=column.name, count=len(distinct), classes=classes))
    if len(distinct) > FEW_CATEGORIES and not column.categories:
        notes.append(tr("If they measure a quantity, such as marks, use adaboost_r2 instead."))
    return False


def target_values(column: Column, continuous: bool) -> np.ndarray:
    y, missing = np.nan_to_num(column.values), np.isnan(column.values)
    if column.categories:
        is_long = max(map(len, column.categories)) > 40  # numpy would pad every row to that length
        y = np.array(column.categories, object if is_long else str)[y.astype(int)]
    elif not continuous and (y % 1 == 0).all() and np.abs(y).max() < 2**53:
        y = y.astype(int)
    return np.where(missing, np.array(None), y) if missing.any() else y


def chosen_columns(sheet: Sheet, target: str, features: Iterable[Choice]) -> list[Column]:
    wanted = [features] if isinstance(features, str | int) else features
    if not (names := dict.fromkeys(find_column(choice, [*sheet.columns]) for choice in wanted)):
        raise bad_input("features= is empty. Name at least one column, or leave it out.")
    if target in names:
        raise bad_input("{name!r} is the target, so take it out of features=.", name=target)
    columns = [read_column(sheet, name) for name in names]
    return [as_days(sheet, c.name) if holds_dates(c) else c for c in columns]


def usable_columns(sheet: Sheet, target: str, notes: list[str]) -> list[Column]:
    columns = [read_column(sheet, name) for name in sheet.columns if name != target]
    crowded = message("{name!r} has over 100 categories.")
    reasons = {c: crowded for c in columns if len(c.categories) > MOST_CATEGORIES}
    reasons |= {c: reason for c in columns if (reason := why_unusable(c, sheet))}
    counters = [c for c in columns if reasons.get(c) is ROW_NUMBER]
    usable = [c for c in columns if c not in reasons] or counters  # a textbook's x is 1, 2, 3
    why = [tr(reason, name=c.name) for c, reason in reasons.items() if c not in usable]
    if not usable:
        raise ValueError(sentences(*why[:8], tr("No feature is left. Choose with features=.")))
    notes += [sentences(sentence, tr("It was left out.")) for sentence in why]
    notes += [tr(COUNTS_UP, name=c.name) for c in usable if counts_up(c)]
    return usable


def one_hot(columns: list[Column], kinds: list[Column], notes: list[str]) -> NamedColumns:
    """A column for each number, and a 0/1 column for each of the categories in `kinds`."""
    names = [n for k in kinds for n in [f"{k.name} = {c}" for c in k.categories] or [k.name]]
    check_size(len(columns[0].values) * len(names), "features")
    blocks, gaps = [], []
    for column, kind in zip(columns, kinds):
        notes += column.notes
        block, missing = column.values, np.isnan(column.values)
        if kind.categories:
            block = np.where(missing, np.nan, block == np.c_[: len(kind.categories)])
            note = message("{name!r} became a 0/1 column for each of: {categories}.")
            notes.append(tr(note, name=kind.name, categories=listing(kind.categories)))
        blocks.append(block)
        if missing.any():
            gaps.append(f"{kind.name!r} ({missing.sum():,})")
    if gaps:
        notes.append(tr("Rows with gaps are kept. Missing values: {gaps}.", gaps=listing(gaps)))
    return NamedColumns(np.vstack(blocks).T, names)
