"""What the text of a cell means."""

import re
import unicodedata
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from adaboost_lesson.language import listed

MISSING = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "#N/A"}
MISSING |= {"#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "NAN", "-nan"}
# Among words, these can be real categories.
GAPS = MISSING | {"None", "none", "na", "n.a.", "missing", "Missing", "-", "--", "–", "—", "."}
FEW_CATEGORIES, MOST_CATEGORIES = 10, 100
NUMBER_START = re.compile(r"[-+−($€£¥₹￥ .,]*\d")
AMOUNT = re.compile(
    r"([-+]?)([$€£¥₹]?) ?(-?[.,]?\d[\d.,' ]{0,40}?(?:[eE][-+]?\d+)?)"
    r"( ?(?:[%$€£¥₹]|[一-鿿]{1,3}|°[CF]?|[kcm]?m|[km]?g|lbs?|ml|m?s)| [^\d ]{1,12})?"
)
NUMBER = r"[-+]?([1-9]\d{0,2}([%s' ]\d{3})+|\d*)([%s]\d*)?([eE][-+]?\d+)?"
SPELLINGS = {".": re.compile(NUMBER % (",", ".")), ",": re.compile(NUMBER % (".", ","))}


class Number(NamedTuple):
    readings: dict[str, float]  # for each decimal mark that fits: two for 1,234, none for a word
    unit: str


def read_number(text: str) -> Number:
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("’", "'")
    if text.endswith((")", "-")):  # accountants write (5) and 5.00-, but 2- is a grade
        text = re.sub(r"^\((.+)\)$|^([\d.,]+[.,]\d+)-$", r"-\1\2", text)
    if not (match := AMOUNT.fullmatch(text)):
        return Number({}, "")
    sign, currency, digits, unit = match.groups("")
    readings = {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", sign + digits).replace(",", "."))
        for mark, spelling in SPELLINGS.items()
        if spelling.fullmatch(sign + digits)
    }
    return Number({} if inf in map(abs, readings.values()) else readings, currency + unit.strip())


def shown_mark(cells: Iterable[str]) -> str | None:
    """The first decimal mark that is beyond doubt: 1,5 shows one, and 1,234 does not."""
    for cell in cells:
        if ("." in cell or "," in cell) and len(readings := read_number(cell).readings) == 1:
            return next(iter(readings))
    return None


def is_word(text: str) -> bool:
    return text not in GAPS and not NUMBER_START.match(text)


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """What two spellings of one category have in common: Cat and cat., or 1 and 1.0."""
    text = re.sub(r"(?<=\d)[.,]00?$", "", tidy(unicodedata.normalize("NFKC", text))).rstrip(".")
    is_symbol = re.fullmatch(r"(?!no$|ok$)([a-z]{1,2}|(([a-z])\3)+)", text, re.IGNORECASE)
    return text if is_symbol else text.casefold()  # the genotype Aa is not AA


def listing(items: Iterable[object], most: int = 8) -> str:
    texts = [str(item)[:60] for item in items]
    return listed(texts[:most] + ["…"] * (len(texts) > most))
