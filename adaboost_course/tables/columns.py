"""One column of a sheet in, numbers or categories out."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pandas as pd

from adaboost_lesson.language import bad_input, message, tr

from .cells import FEW_CATEGORIES, GAPS, MISSING, Number, fold, listing, read_number
from .sheet import Sheet

REGIONS = {"EU", "EMEA", "APAC", "Europe", "Asia"}  # beside these, NA is North America
CURRENCIES = set("$€£¥₹元")
LONG_ID = re.compile(r"\d{17}[\dXx]")
ID_NAME = re.compile(  # less some words that only end like one
    r"(?!.*(\bbid|paid|roid|acid|lipid|[lq]uid|solid|humid|covid|信号)$)"
    r"(.*id|.*号码?|id[ _].*|unnamed: \d+|.+[ ._]no\.?|(sl?|student|roll|row)[ _]?(no|number))",
    re.IGNORECASE,
)
STRAY = message(
    "Line {line} has {cell!r} in the column {name!r}, which otherwise holds numbers like {like!r}. "
    "If it means that the value is missing, write NA. If not, correct it or delete the line, "
    "or leave the column out with features=."
)
DOUBTFUL = message(
    "Line {line} has {cell!r} in the column {name!r}, which could be {small:g} or {large:g}. "
    "Give the decimal mark, with decimal='.' or decimal=','."
)
NO_DATE = message("Line {line} has {cell!r} in the column {name!r}. Write dates year first.")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: np.ndarray  # numbers, or positions in `categories`; NaN where missing
    notes: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    unit: str = ""
    is_days: bool = False

    @property
    def known(self) -> np.ndarray:
        return self.values[~np.isnan(self.values)]


def read_column(sheet: Sheet, name: str, like: Column | None = None) -> Column:
    """`like` is the same column in an earlier file, which settles what kind it is."""
    if like and like.is_days:
        return as_days(sheet, name)
    if sheet.values[name].dtype == float and not (like and (like.categories or like.unit)):
        return Column(name, sheet.values[name])
    places, texts = pd.factorize(sheet.cells(name))  # to read each text once
    stripped, texts = pd.factorize(np.array(list(map(str.strip, texts)), object))
    counts = Counter(dict(zip(texts, np.bincount(stripped[places]).tolist())))
    if like.categories if like else are_categories(name, counts):
        column = as_categories(name, counts, like.categories if like else [])
    else:
        column = as_numbers(sheet, name, list(counts), like)
    return replace(column, values=column.values[stripped[places]])


def refusal(problem: str, sheet: Sheet, name: str, cell: str, **details: object) -> ValueError:
    line = sheet.lines[[text.strip() for text in sheet.cells(name)].index(cell)]
    return bad_input(problem, line=line, cell=cell[:60], name=name, **details)


def are_categories(name: str, counts: Counter[str]) -> bool:
    """Whether a column is mostly words, or has numbers that are names all the same."""
    numbers = {text: read_number(text) for text in islice(counts, 300) if text not in GAPS}
    words = sum(not number.readings for number in numbers.values())
    strays = find_unit(numbers, None)[1]
    if words > len(numbers) / 2 or words > max(FEW_CATEGORIES, len(numbers) / 6):
        return True
    if any(map(LONG_ID.fullmatch, numbers)) or (strays and ID_NAME.fullmatch(name)):
        return True
    if strays:  # 0, 1, 2, 3+
        return len(numbers) <= FEW_CATEGORIES and all(counts[text] > 1 for text in strays)
    codes = [text.lstrip("0") for text in numbers if text.isdigit()]
    return len(set(codes)) < len(codes) == len(numbers)  # 01 beside 1


def find_unit(numbers: dict[str, Number], like: Column | None) -> tuple[str, list[str]]:
    """A column's unit, and the cells that are not numbers in that unit."""
    units = Counter(number.unit for number in numbers.values() if number.readings)
    unit = like.unit if like else max(units, key=units.__getitem__, default="")
    unit = unit or min(CURRENCIES & set(units), default="")
    # A bare amount among dollars is dollars, but 0.5 among percentages is anyone's guess.
    allowed = {unit, ""} if unit in CURRENCIES else {unit}
    return unit, [text for text, n in numbers.items() if not n.readings or n.unit not in allowed]


def as_numbers(sheet: Sheet, name: str, cells: list[str], like: Column | None) -> Column:
    numbers = {cell: read_number(cell) for cell in cells if cell not in GAPS}
    unit, strays = find_unit(numbers, like)
    mark, value = sheet.decimal_mark(numbers, signs="".join(numbers)), {}
    strays += [cell for cell in numbers if mark and mark not in numbers[cell].readings]
    if strays:
        example = next((cell for cell in numbers if cell not in strays), f"5 {unit}")
        raise refusal(STRAY, sheet, name, strays[0], like=example.strip())
    for cell, (readings, _) in numbers.items():
        small, large = min(readings.values()), max(readings.values())
        if small != large and mark is None:
            raise refusal(DOUBTFUL, sheet, name, cell, small=small, large=large)
        value[cell] = readings.get(mark or ".", small)
    notes = [tr("{name!r} was read without its {unit!r}.", name=name, unit=unit)] if unit else []
    values = np.array([value.get(cell, np.nan) for cell in cells])
    return Column(name, values, notes, unit=unit)


def as_categories(name: str, counts: Counter[str], earlier: list[str]) -> Column:
    """Categories from an earlier file keep their places and spellings. New ones follow them."""
    is_region = "NA" in earlier if earlier else not REGIONS.isdisjoint(counts)
    missing = MISSING - {"NA"} if is_region else MISSING
    category = {text: text for text, _ in counts.most_common() if text not in missing}
    if earlier or len(category) < 1000:  # more are names, and not worth the time
        usual = {fold(text): text for text in earlier}
        category = {text: usual.setdefault(fold(text), text) for text in category}
    categories = earlier + sorted(set(category.values()) - set(earlier))
    place = {text: k for k, text in enumerate(categories)}
    value = {text: place[new] for text, new in category.items()}
    merged = listing(f"{a!r} → {b!r}" for a, b in category.items() if a != b)
    note = tr("In {name!r}, spellings were merged: {merged}.", name=name, merged=merged)
    values = np.array([value.get(cell, np.nan) for cell in counts], float)
    return Column(name, values, [note] if merged else [], categories)


def as_days(sheet: Sheet, name: str) -> Column:
    cells = pd.Series(sheet.cells(name)).str.strip()
    dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
    if len(strays := cells[dates.isna() & ~cells.isin(GAPS)]):
        raise refusal(NO_DATE, sheet, name, strays.iloc[0])
    days = (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    note = tr("{name!r} was read as days since 1970.", name=name)
    return Column(name, days.to_numpy(float), [note], is_days=True)
