"""A file's bytes and its text, and the limits on a table's size."""

import io
import os
import re
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import chardet

from adaboost_lesson.language import bad_input, message, tr

Source = str | os.PathLike[str] | BinaryIO

LIMITS = {
    "bytes": (10**8, message("The file is too large: over {limit:,} bytes.")),
    "unpacked": (2 * 10**8, message("The workbook is too large: over {limit:,} bytes unpacked.")),
    "rows": (500_000, message("The table is too large: over {limit:,} rows.")),
    "columns": (2_000, message("The table is too large: over {limit:,} columns.")),
    "line": (130_000, message("A line of the file is too long: over {limit:,} characters.")),
    "cells": (10**7, message("The table is too large: over {limit:,} cells.")),
    "features": (2 * 10**7, message("Its categories make the table over {limit:,} cells large.")),
}
ENCODINGS = ["utf-8", "utf-16", "gbk", "big5", "shift_jis", "cp949"]
ENCODINGS += [f"cp{number}" for number in range(1250, 1258)]
UNICODE = ["ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]
CANDIDATES = [*ENCODINGS, *UNICODE, "cp932", "euc_jp"]
LEAST_CONFIDENCE = 0.015  # a few words give little: chardet is seldom wrong above this
OTHER_FORMATS = re.compile(
    r'\A\s*(<[?!]|<html|<table|\{\s*"|\[\s*[{[]|\{\\rtf)|^@attribute\s'
    r"|\A(#.*\n)*[-+\d.,]+([ \t]+(qid|\d+):[-+\d.e]+)+\s*(#.*)?$",
    re.IGNORECASE | re.MULTILINE,
)


class TooLarge(ValueError):
    pass


def check_size(count: int, what: str) -> None:
    limit, problem = LIMITS[what]
    if count > limit:
        raise TooLarge(tr(problem, limit=limit))


def read_bytes(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source)).absolute()  # noqa: PTH111 (Path's fails on ~$a.xlsx)
        if not path.exists():
            raise FileNotFoundError(tr("There is no file {path}. Check its spelling.", path=path))
        if path.is_dir() or not os.access(path, os.R_OK):
            raise bad_input("{path} is a folder, or may not be read.", path=path)
        with path.open("rb") as file:
            return read_bytes(file)
    if not hasattr(source, "read") or isinstance(source, io.TextIOBase):
        raise bad_input("Give a path, or a binary file such as open(path, 'rb').")
    if source.seekable():
        source.seek(0)
    data = source.read(LIMITS["bytes"][0] + 1)
    check_size(len(data), "bytes")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise bad_input("The file is an old .xls workbook, or has a password. Save it as CSV.")
    return data


def foreign_words(data: bytes) -> bytes:
    """The first words that are not ASCII. UTF-16 has NULs between its letters, and so has none."""
    if data.isascii() or b"\0" in data:
        return b""
    lines = islice((line for line in io.BytesIO(data) if not line.isascii()), 1000)
    words = dict.fromkeys(re.findall(rb"[@-\xff]+", b"".join(lines)))
    return b"\t".join(word for word in words if not word.isascii())  # spaces would suggest Korean


def find_encoding(data: bytes, notes: list[str]) -> str:
    data = data.rstrip(b"\0")  # some programs pad a file with them
    # The words alone, since a table's digits would drown them.
    found = chardet.detect(foreign_words(data) or data, include_encodings=CANDIDATES)
    if (name := found["encoding"]) is None or found["confidence"] < LEAST_CONFIDENCE:
        raise bad_input(
            "The file is binary, or its encoding is unclear. If it is text, give the encoding, "
            "such as encoding='gbk' for Chinese or encoding='cp1252' for Western European."
        )
    if not name.lower().startswith(("ascii", "utf")):
        notes.append(tr("The text was read as {name}. If it is garbled, set encoding=.", name=name))
    return name


def text_lines(data: bytes, encoding: str) -> list[str]:
    try:
        text = data.decode(encoding).strip("\ufeff\x1a").replace("\0", "")
    except (UnicodeError, LookupError):
        problem = tr("The file is not all {name!r}. Give another encoding=.", name=encoding)
        raise ValueError(problem) from None
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    lines = text.split("\n", 3 * (LIMITS["rows"][0] + 1))
    check_size(len(lines) // 3, "rows")  # early, and allowing for blank lines
    if OTHER_FORMATS.search("\n".join(lines[:300])):
        raise bad_input("The file is a web page, JSON, ARFF or libsvm. Save the table as CSV.")
    check_size(max(map(len, lines)), "line")  # the csv module has a limit too
    return lines
