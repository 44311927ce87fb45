"""load_table on small files, written here in the ways that people save and type them."""

import io
import re
import zipfile
from contextlib import nullcontext
from datetime import datetime

import numpy as np
import openpyxl
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from adaboost_course.tables.files import LIMITS
from adaboost_course.tables.rows import Rows
from adaboost_lesson import adaboost, load_table, table_columns

CLEAN = "size,mass,kind\n1.5,20,cat\n-2.25,7,dog\n3,,cat\n4.5,1200,dog\n0.5,9,cat\n"
CLEAN_X = [[1.5, 20], [-2.25, 7], [3, nan], [4.5, 1200], [0.5, 9]]
ID_NAMES = ["用户ID", "工号", "studentid", "S.No", "Roll No", "student_number", "Unnamed: 0"]
CLEAN_Y = ["cat", "dog", "cat", "dog", "cat"]
HEADER, BODY = CLEAN.split("\n", 1)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
SPACES = CLEAN.replace(",,", ",NA,").replace(",", "   ")


def load(text, encoding="utf-8", **options):
    return load_table(io.BytesIO(text.encode(encoding)), **options)


def with_column(cells, name="v", separator=",", **options):
    """A table of these cells, a harmless feature and a target."""
    rows = [[name, "other", "y"]]
    rows += [[f'"{cell}"', str(i * 7 % 5), "ab"[i % 2]] for i, cell in enumerate(cells)]
    return load("\n".join(map(separator.join, rows)), **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file


def noted(table, *words):
    return any(all(word in note for word in words) for note in table.notes)


FORMS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS,
    "thousands points": SEMICOLONS.replace("1200", "1.200"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "thousands spaces": SEMICOLONS.replace("1200", "1\xa0200"),
    "spaces": SPACES,
    "spaces and decimal commas": SPACES.replace(".", ","),
    "spaces below a title": "Pets that we weighed\n" + SPACES,
    "spaces below a title of three words": "Pets we weighed\n\n" + SPACES,
    "savetxt": "# " + SPACES,
    "padded": CLEAN.replace(",", " , "),
    "padded quotes": CLEAN.replace("1.5,", ' "1.5" ,'),
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": "Pets, weighed\n\n" + CLEAN,
    "padded details": "Pets,,\nRows,5,\nBy,Ann,\n,,\n" + CLEAN,
    "comments": "# a, b, c\n# more\n" + CLEAN.replace("3,,", "# check this\n3,,"),
    "empty rows": CLEAN.replace("\n", "\n \n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on one row": CLEAN.replace("7,dog", "7,dog,,"),
    "trailing separators below the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "footer": CLEAN + "\nSource: our vet\n",
    "total": CLEAN + "Total,1236,\n",
    "total with no label": CLEAN + "7.25,1236,\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "pandas index": f",{HEADER}\n" + "".join(f"{i},{r}\n" for i, r in zip("40312", BODY.split())),
    "R row names": f"{HEADER}\n" + "".join(f'"{i}",{r}\n' for i, r in enumerate(BODY.split(), 1)),
    "label spellings": CLEAN.replace("9,cat", "9, Cat. "),
    "typographic minus": CLEAN.replace("-", "−"),
    **{f"gap {gap}": CLEAN.replace(",,", f",{gap},") for gap in ["?", "NA", "None", "-", "#N/A"]},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_file(form):
    table = load(FORMS[form])
    assert_array_equal(table.X, CLEAN_X)
    assert table.y.tolist() == CLEAN_Y
    assert (table.feature_names, table.target_name) == (["size", "mass"], "kind")


@pytest.mark.parametrize("text", [CLEAN, SEMICOLONS, SPACES, SPACES.replace(".", ",")])
@pytest.mark.parametrize("title", ["", "Pets\n"])
def test_no_header(text, title):
    table = load(title + text.split("\n", 1)[1])
    assert_array_equal(table.X, CLEAN_X)
    assert table.columns == ["column 0", "column 1", "column 2"]


@pytest.mark.parametrize(
    ("encoding", "name", "label"),
    [
        *[(encoding, "密度", "好瓜") for encoding in ["utf-8", "utf-8-sig", "utf-16", "gbk"]],
        ("utf-8", "<b>x</b>", "$cost$"),
    ],
)
def test_encodings(encoding, name, label):
    table = load(CLEAN.replace("size", name).replace("cat", label), encoding)
    assert (table.feature_names[0], table.y[0]) == (name, label)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("sky,play\nsun,no\nrain,yes\nsun,yes\nrain,no\n", ["sky", "play"]),
        ("sun,no\nrain,yes\nsun,yes\nrain,no\n", ["column 0", "column 1"]),
        ("2014,red\n2009,red\n2001,blue\n2010,tan\n", ["column 0", "column 1"]),
        ("# a, b\nsky,play\nsun,no\nrain,yes\nsun,yes\nrain,no\n", ["sky", "play"]),
        ("# of rooms,y\n5,a\n2,b\n3,a\n4,b\n", ["# of rooms", "y"]),
        ("0,1,2,3\n.5,.7,4,1\n.2,.1,8,0\n.3,.9,5,1\n.4,.4,7,0\n", ["0", "1", "2", "3"]),
        ("x,x,,y\n5,7,3,a\n2,1,8,b\n3,9,1,a\n4,4,2,b\n", ["x", "x (2)", "column 2", "y"]),
        ("#,x,y\n1,7,a\n2,1,b\n3,9,a\n4,4,b\n", ["#", "x", "y"]),
    ],
)
def test_headers(text, columns):
    table = load(text)
    assert (table.columns, len(table.X)) == (columns, 4)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["5%", "12.5 %", "?"], [5, 12.5, nan]),
        (["$1,200.50", "-$3", "7"], [1200.5, -3, 7]),
        (["1,5 kg", "2kg", "1.000,25 kg"], [1.5, 2, 1000.25]),
        (["(1.5)", "2.5-", "3"], [-1.5, -2.5, 3]),
        (["1.234", "5.678", "1e3"], [1.234, 5.678, 1000]),
        (["1,234", "1,234,567", "5"], [1234, 1234567, 5]),
    ],
)
def test_spellings_of_numbers(cells, values):
    assert_array_equal(with_column(cells).X[:, 0], values)


@pytest.mark.parametrize(
    ("cells", "separator", "message"),
    [
        (["1", "about 2", "3", "4"], ",", "Line 3 has 'about 2' in the column 'v'"),
        (["1 kg", "2 kg", "300 g"], ",", "Line 4 has '300 g'"),
        (["5%", "0.5", "7%"], ",", "Line 3 has '0.5'"),
        (["$5", "€6", "$7"], ",", "Line 3 has '€6'"),
        (["5", "1e999", "7"], ",", "Line 3 has '1e999'"),
        (["5", "inf", "7"], ",", "Line 3 has 'inf'"),
        (["5", "1,234", "7"], ",", "Line 3 has '1,234'.*1.234 or 1234"),
        (["5", "1.234", "7"], ";", "Line 3 has '1.234'.*1.234 or 1234"),
        (["1.5", "2,5", "3.5"], ",", "Line 3 has '2,5'.*like '1.5'"),
        (["1", "未知", "3", "4"], ",", "Line 3 has '未知'.*missing, write NA"),
        (["1", "2", "/", "4"], ",", "Line 4 has '/'.*missing, write NA"),
    ],
)
def test_doubtful_numbers_are_refused(cells, separator, message):
    with pytest.raises(ValueError, match=message):
        with_column(cells, separator=separator)


def test_categories_are_one_hot_and_none_is_one_of_them():
    table = with_column(["None", "Mild", "NA", "mild ", "Mild"])
    assert table.feature_names == ["v = Mild", "v = None", "other"]
    assert_array_equal(table.X[:, :2], [[0, 1], [1, 0], [nan, nan], [1, 0], [1, 0]])
    assert noted(table, "'mild' → 'Mild'")


@pytest.mark.parametrize("cells", [["0", "1", "3+"], ["1st", "2nd", "3rd"], ["1_1", "1_2", "2_1"]])
def test_grades_are_categories(cells):
    assert with_column(cells * 2).feature_names[:3] == [f"v = {cell}" for cell in cells]


@pytest.mark.parametrize(
    ("name", "cells", "why"),
    [
        ("No.", range(1, 7), "numbers the rows"),
        ("编号", range(1001, 1031), "numbers the rows"),
        ("", [4, 0, 3, 1], "numbers the rows"),
        ("PatientId", [907, 15, 433, 28], "numbers the rows"),
        ("who", ["Ann", "Bo", "Cy", "Di"], "names"),
        ("ticket", [f"A/{i}" if i % 4 == 0 else i * 37 for i in range(60)], "names"),
        ("day", ["31/01/2024", "01/02/2024"] * 3, "dates"),
        ("town", [f"t{i % 101}" for i in range(303)], "100 categories"),
        ("blank", [""] * 4, "empty"),
        *[(name, [907, 15, 433, 28], "numbers the rows") for name in ID_NAMES],
        ("身份证", [f"1101011990030{k:04}{'7X'[k % 11 == 0]}" for k in range(40)], "names"),
        ("card", [f"1101011990030{k:04}7" for k in range(40)], "names"),
        ("学号", [*range(2001, 2030), "T17"], "names"),
    ],
)
def test_columns_left_out(name, cells, why):
    table = with_column(cells, name)
    assert table.feature_names == ["other"]
    assert noted(table, repr(name or "column 0"), why)


def test_a_lone_feature_may_count_up():
    assert load("x,y\n0,1\n1,1\n2,-1\n3,1\n").X.tolist() == [[0], [1], [2], [3]]


def test_chosen_features_are_kept_and_others_are_not_read():
    text = "id,day,junk,y\n1,1970-01-03,1,a\n2,,x,b\n3,1970-02-01,2,a\n"
    table = load(text, features=["day", 0])
    assert table.feature_names == ["day", "id"]
    assert_array_equal(table.X, [[2, 1], [nan, 2], [31, 3]])
    with pytest.raises(ValueError, match="year first"):
        with_column(["01/02/2024", "03/04/2024"], features=["v"])


@pytest.mark.parametrize("target", ["size", " Size", 0, -3, np.int64(0)])
def test_a_quantity_as_target(target):
    table = load(CLEAN, target=target)
    assert table.y.tolist() == [1.5, -2.25, 3, 4.5, 0.5]
    assert table.continuous and noted(table, "adaboost_r2")


def test_whole_labels_and_the_lines_of_rows():
    table = load('Title\n\nx,c,y\n5,"a\nb",1.0\n2,c,\n\n9,c,-1.0\n')
    assert table.y.tolist() == [1, -1] and table.y.dtype.kind == "i" and not table.continuous
    assert table.lines.tolist() == [4, 8]
    assert noted(table, "no target", "6") and noted(table, "last column", "'y'")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN, {"target": "kin"}, "no column 'kin'.*'size', 'mass', 'kind'"),
        (CLEAN, {"target": 3}, "no column 3.*position from 0"),
        (CLEAN, {"features": ["kind"]}, "is the target"),
        (CLEAN, {"features": []}, "is empty"),
        (CLEAN.replace("dog", "cat"), {}, "same value"),
        ("x,id\n5,1\n3,2\n9,3\n", {}, "numbers the rows"),
        ("x,who\n5,Al\n3,Bo\n9,Cy\n1,Di\n", {}, "holds names"),
        ("", {}, "empty"),
        (HEADER, {}, "no rows of data"),
        ("x\n1\n2\n", {}, "only one column"),
        (CLEAN.replace("3,,", "3,"), {}, "Line 4 has 2 cells"),
        (CLEAN.replace("1.5", "1,5"), {}, "Line 2 has 4 cells"),
        (CLEAN.replace("7,dog", '7,"dog'), {}, "Line 3 has a quotation mark"),
        (f"{HEADER}\ncm,g,\n{BODY}", {}, "Line 2 is a second row of names or units"),
        (BODY.replace("1.5", "big"), {"header": False}, "Line 1 has 'big'"),
        (CLEAN, {"header": 0}, "True or False"),
        ("<!DOCTYPE html>\n<p>a, b</p>", {}, "web page"),
    ],
)
def test_refusals_name_the_cause(text, options, message):
    with pytest.raises(ValueError, match=message):
        load(text, **options)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old .xls"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (bytes(range(256)) * 4, "binary"),
    ],
)
def test_files_that_are_no_table(data, message):
    with pytest.raises(ValueError, match=message):
        load_table(io.BytesIO(data))


def test_paths(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "pets.csv").write_text(CLEAN)
    assert_array_equal(load_table("~/pets.csv").X, CLEAN_X)
    with pytest.raises(FileNotFoundError, match="nope.csv"):
        load_table(tmp_path / "nope.csv")
    with pytest.raises(ValueError, match="folder"):
        load_table(tmp_path)


def test_an_upload_offers_its_columns_and_is_read_again():
    upload = io.BytesIO(b"y,x,remark\na,5,\nb,2,\n")
    assert table_columns(upload) == ["y", "x", "remark"]
    with pytest.raises(ValueError, match="is empty"):
        load_table(upload)
    assert load_table(upload, "y").X.tolist() == [[5], [2]]


def test_a_workbook_with_an_offset_table_on_its_second_sheet():
    rows = [
        ["Pets"],
        [],
        [None, "size", "mass", "seen", "tame"],
        [None, 1.234, "2,5", datetime(2024, 1, 5), True, None, "ask Ann"],
        [None, 5.678, None, datetime(2024, 1, 6), False],
        [None, 2, "7", datetime(2024, 1, 7), True],
    ]
    table = load_table(workbook(About=[["By", "Ann"]], Data=rows))
    assert_array_equal(table.X, [[1.234, 2.5], [5.678, nan], [2, 7]])
    assert table.y.tolist() == ["True", "False", "True"]
    assert table.lines.tolist() == [4, 5, 6]
    assert noted(table, "About", "Data") and noted(table, "ask Ann")


@pytest.mark.parametrize("what", LIMITS)
def test_limits(what, monkeypatch):
    file = workbook(Data=[line.split(",") for line in CLEAN.split()])
    if what == "line":
        file = io.BytesIO(CLEAN.encode())
    assert len(load_table(file).X) == 5
    monkeypatch.setitem(LIMITS, what, (2, LIMITS[what][1]))
    with pytest.raises(ValueError, match="over 2 "):
        load_table(file)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("age", range(20, 45)),
        ("year", range(1990, 2020)),
        ("dose", [1, 2, 3]),
        ("NO", [41, 7, 230, 18]),
        ("index", [41, 7, 230, 18]),
        ("amount paid", [41, 7, 230, 18]),
        ("uric acid", [41, 7, 230, 18]),
    ],
)
def test_a_feature_that_counts_up_or_has_an_unlucky_name_is_kept(name, cells):
    table = with_column(cells, name)
    assert table.X[:, 0].tolist() == list(cells)
    assert noted(table, repr(name), "counts up by one") == (name in ("age", "year", "dose"))


SIZES = "size,n,y\nlow,3,yes\nhigh,5,no\nlow,2,no\nhigh,1,yes\n"
COUNTS = "who,n,y\nlow,3,1\nhigh,5,0\nlow,2,0\nhigh,1,1\n"
NUMBERS = "a,b,y\n1,0,0\n0,1,0\n0,0,1\n0,0,0\n"


@pytest.mark.parametrize(
    "text",
    [
        SIZES + "average,11,yes",
        SIZES + "total,11,no",
        SIZES + "#13,4,no",
        COUNTS + "average,9,1",
        COUNTS + "average,11,1",
        COUNTS + "Max,175,1",
        COUNTS + "Max,5,1",
        COUNTS + "SD,4,1",
        COUNTS + "Total,12,1",
        COUNTS + "#####,4,1",
        COUNTS + "# word,4,1",
        NUMBERS + "1,1,1",
        "x,y\n1,a\n5,b\n2,a\n7,b\n,b",
        "x,y\n1,a\n5,b\n2,a\n7,b\n,c",
    ],
)
def test_a_last_row_of_data_is_kept(text):
    assert load(text).lines.tolist() == [2, 3, 4, 5, 6]


def test_a_last_row_called_average_is_kept_in_a_long_table_too():
    assert len(load(COUNTS + COUNTS.split("\n", 1)[1] * 50 + "average,9,1").y) == 205


@pytest.mark.parametrize(
    "text",
    [
        NUMBERS + "Total (n=4),1,1",
        NUMBERS + "Mean,0.25,0.25\nSD,0.5,0.5",
        COUNTS + "Min,1,0\nMax,5,1",
        COUNTS + "Total (n=4),11,2\nMean,2.75,0.5\nSD,1.71,0.58",
        SIZES + "Mean,2.75,\nSD,1.7,",
        NUMBERS + "Mean,0.25,\nSD,0.5,\nN,4,",
        COUNTS + "合计：,11",
        'who,n,y\nlow,"$1,200.50",1\nhigh,$5,0\nlow,,0\nhigh,$1,1\nTotal,$1206.5,2',
        COUNTS.replace(",", ";") + "Mean;2,75;0,5",
    ],
)
def test_summaries_below_the_table_are_left_out(text):
    table = load(text)
    assert table.lines.tolist() == [2, 3, 4, 5]
    assert noted(table, f"totals: {text.count(chr(10)) - 4} (line 6")


def test_a_mean_may_be_the_only_number_with_a_decimal_comma():
    assert len(load("who;n;y\n" + "low;3;1\nhigh;4;0\n" * 20 + "Mean;3,5;0,5").y) == 40


def test_a_person_called_max_is_kept_above_a_total():
    table = load(COUNTS + "Max,175,1\nTotal,186,3")
    assert table.lines.tolist() == [2, 3, 4, 5, 6] and noted(table, "totals: 1 (line 7)")


@pytest.mark.parametrize(
    "text", ["a,b,y\n1,5,1\n4,1,0\n2,2,1\n3,3,1\n10,11,3", COUNTS + "Total,9,2", COUNTS + ",11,2"]
)
def test_a_total_that_cannot_be_shown_to_be_one_is_kept_and_pointed_out(text):
    table = load(text)
    assert len(table.y) == 5 and noted(table, "Line 6 was kept as data")


def test_notes_count_the_rows_that_were_left_out():
    table = load("x,y\n" + "1,a\n# checked\n2,\n3,b\n" * 12)
    assert noted(table, "comments or totals: 12 (line 3, 7,") and noted(table, "no target: 12 (")


def test_a_row_with_no_target_adds_no_category():
    assert load(SIZES + "odd,2,\nlow,1,no").feature_names == ["size = high", "size = low", "n"]


def test_a_full_row_of_hashes_among_numbers_is_refused():
    with pytest.raises(ValueError, match="Line 4 has '#####'"):
        load(CLEAN.replace("3,,", "#####,5,"))


@pytest.mark.parametrize("classes", [("PASS", "FAIL"), ("POS", "NEG"), ("OK", "NG")])
def test_na_among_classes_in_capitals_is_missing(classes):
    table = load("x,y\n1,{0}\n5,{1}\n2,NA\n7,{0}\n3,{1}\n".format(*classes))
    assert table.y.tolist() == [*classes, *classes] and noted(table, "no target: 1 (line 4)")


def merged(rows, *spans):
    book = openpyxl.load_workbook(workbook(Data=rows))
    for span in spans:
        book["Data"].merge_cells(span)
    book.save(file := io.BytesIO())
    return file


def test_years_under_a_title_of_several_cells_are_not_taken_for_data():
    text = b"Sales,north,,\n2019,2020,2021,kind\n5,7,1,a\n6,9,2,b\n8,3,1,a\n2,2,2,b\n"
    with pytest.raises(ValueError, match="Line 2 could be names or data"):
        load_table(io.BytesIO(text))
    table = load_table(io.BytesIO(text), header=True)
    assert table.feature_names == ["2019", "2020", "2021"] and table.y.tolist() == list("abab")


def test_a_value_fills_its_merged_cells_but_a_title_does_not():
    rows = [["Pets"], ["u", "v", "kind"], [1, 9, "cat"], [5, 2], [3, 7], [8, None, "dog"], [4, 6]]
    table = load_table(merged(rows, "A1:C1", "C3:C5", "C6:C7", "A6:B6"))
    assert table.y.tolist() == ["cat", "cat", "cat", "dog", "dog"]
    assert table.X.tolist() == [[1, 9], [5, 2], [3, 7], [8, 8], [4, 6]]


@pytest.mark.parametrize("below", [["期中", "期末"], [2019, 2020]])
def test_a_header_of_two_merged_rows_is_named_as_the_cause(below):
    rows = [["姓名", "成绩", None, "结果"], [None, *below]]
    rows += [[f"学生{k}", 60 + k, 90 - k, "是否"[k % 2]] for k in range(9)]
    with pytest.raises(ValueError, match="Line 2 is a second row of names.*Keep one"):
        load_table(merged(rows, "A1:A2", "B1:C1", "D1:D2"))


HABITS = "smoker,drinker,ill\nnever,never,well\nsmoker,never,ill\nnever,drinker,well\n"


@pytest.mark.parametrize(
    "text",
    [
        "smoker,drinker,outcome\n" + HABITS,
        "never,sometimes,well\n" + HABITS,
        "2019,2020,2021\n1990,2300,1\n2100,1800,0\n2040,2010,1\n1700,2200,0\n",
        "2019,2020,y\n5,7,a\n2,1,b\n3,9,a\n4,4,b\n",
        "big,20,cat\n2,7,dog\n3,1,cat\n4,12,dog\n5,9,cat\n",
    ],
)
def test_a_first_row_that_could_be_either_needs_header(text):
    with pytest.raises(ValueError, match="Line 1 .* header=True or header=False"):
        load(text)
    assert load(text, header=True).columns == text.split()[0].split(",")
    assert load(text, header=False, features=[1]).lines.tolist() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("labels", ["abab", "1010"])
@pytest.mark.parametrize("separator", ", \t")
def test_a_header_one_short_above_rows_that_start_with_their_class(labels, separator):
    rows = [f"{label},{k}.5,{k * k}" for k, label in enumerate(labels)]
    text = "\n".join(["u,v", *rows]).replace(",", separator)
    with pytest.raises(ValueError, match="Line 1 is a cell short.*header=True"):
        load(text, target=0)
    table = load(text, target=0, header=True)
    assert table.feature_names == ["u", "v"] and "".join(map(str, table.y)) == labels
    assert table.X[3].tolist() == [3.5, 9]


@pytest.mark.parametrize(
    ("text", "decimal", "values"),
    [
        ("v\ty\n1.200\ta\n850\tb\n2.400\ta\n", ",", [1200, 850, 2400]),
        ("v\tw\ty\n1.200\t.5\ta\n850\t.5\tb\n2.400\t1\ta\n", ".", [1.2, 850, 2.4]),
        ('v,w,y\n"45,000","1,5",a\n"52,125","2,5",b\n', ",", [45, 52.125]),
        ('v;w;y\n"45,000";1,5;a\n"52,500";2,5;b\n', ",", [45, 52.5]),
        ('v,y\n"45,000",a\n"52,500",b\n', ".", [45000, 52500]),
    ],
)
def test_thousands_or_decimals_need_decimal(text, decimal, values):
    with pytest.raises(ValueError, match="Line 2 .* decimal="):
        load(text)
    assert load(text, decimal=decimal).X[:, 0].tolist() == values


def test_decimal_settles_only_the_columns_in_doubt():
    table = load('v,w,y\n"45,000","1,5",a\n"52,125","2,5",b\n', decimal=".")
    assert table.X.tolist() == [[45000, 1.5], [52125, 2.5]]


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "2-"],
        ["01", "1", "2"],
        ["AA", "Aa", "aa"],
        ["AABB", "AaBb", "aabb"],
        ["APAC", "EU", "NA"],
        ["Asia", "Europe", "NA"],
    ],
)
def test_different_codes_stay_different(cells):
    rows = [f"{cell},{'ab'[k % 2]}" for k, cell in enumerate(cells * 2)]
    table = load(text := "\n".join(["v,y", *rows]), header=True)
    assert table.feature_names == [f"v = {cell}" for cell in cells]
    assert_array_equal(table.X[:3], np.eye(3))
    assert load(text, target="v", header=True).y.tolist() == cells * 2


@pytest.mark.parametrize(
    ("rare", "message"),
    [
        *[(code, None) for code in ["01", '"01"', " 01"]],
        ("oops", "Line 4503 has 'oops'"),
        ("1.200", "decimal="),
        ("1\t2", "Line 4503 has 3 cells"),
    ],
)
def test_one_odd_cell_deep_in_a_long_column_is_noticed(rare, message):
    rows = [f"{rare if k == 4501 else k % 3}\t{'ab'[k % 2]}" for k in range(5000)]
    text = "\n".join(["v\ty", *rows])
    if message:
        with pytest.raises(ValueError, match=message):
            load(text)
    else:
        assert load(text).feature_names == ["v = 0", "v = 01", "v = 1", "v = 2"]


@pytest.mark.parametrize("line", [2, 2048, 2049, 2050, 2100])  # pandas cuts 2,048 such rows at once
@pytest.mark.parametrize(("ending", "count"), [(",a,7", 301), (",a,,7", 302), ("", 299)])
def test_an_uneven_row_is_named_wherever_it_is(line, ending, count):
    start = ",".join("1" * 299)
    rows = [",".join(f"v{j}" for j in range(300))] + [f"{start},a"] * 2099
    rows[line - 1] = start + ending
    with pytest.raises(ValueError, match=f"Line {line} has {count} cells"):
        load("\n".join(rows))


def test_stray_quotes_never_join_two_rows():
    rows = ['a,1,5","open', 'b,2,x,say "hi"'] + ["a,3,x,x", "b,4,x,x"] * 2
    table = load("\n".join(["y,n,u,v", *rows]), target="y", features=["n"])
    assert table.X[:, 0].tolist() == [1, 2, 3, 4, 3, 4] and table.y.tolist() == list("ababab")


def test_each_column_may_show_its_own_decimal_mark():
    table = load("u;v;w;y\n1,5;2.5;0,25;a\n7,125;3.125;4;b\n")
    assert table.X.tolist() == [[1.5, 2.5, 0.25], [7.125, 3.125, 4]]


def test_long_whole_numbers_are_not_rounded_into_one():
    cells = [2**53 + 10**17 + k for k in range(300)]
    assert with_column(cells).feature_names == ["other"]


def test_inch_marks_and_cells_over_several_lines_in_a_long_table():
    cells = ['5"', '"a,b"', '"two\nlines"', '"say ""hi"""'] * 1500
    table = load("v,n,y\n" + "".join(f"{v},{k},{k % 2}\n" for k, v in enumerate(cells)))
    assert table.feature_names == ['v = 5"', "v = a,b", 'v = say "hi"', "v = two lines", "n"]
    assert table.X[:, -1].tolist() == list(range(6000))
    assert table.lines[[0, 3, -1]].tolist() == [2, 6, 7501]


@pytest.mark.parametrize("unit", ["岁", "万", "公斤"])
def test_chinese_units(unit):
    table = with_column([f"{k}{unit}" for k in range(20, 97)])
    assert table.X[:, 0].tolist() == list(range(20, 97)) and noted(table, unit)


@pytest.mark.parametrize(
    ("encoding", "name", "labels"),
    [
        ("gbk", "x", "是否"),
        ("gbk", "x", "男女"),
        ("gbk", "x", ["张伟", "王芳"]),
        ("cp949", "몸무게", "남여"),
        ("big5", "x", "是否"),
        ("big5", "體重", "男女"),
        ("cp1252", "Größe", "ab"),
        ("cp1252", "°C", "ab"),
        ("cp1252", "£ €", ["café", "thé"]),
        ("cp1250", "x", ["Łódź", "Kraków"]),
        ("cp1250", "Łódź", "ab"),
        ("cp737", "ύψος", "ab"),
        ("cp1253", "ύψος", ["ναι", "όχι"]),
        ("cp1254", "yaş", ["kadın", "erkek"]),
        ("gbk", "x", "猫狗"),
        ("shift_jis", "身長", ["男性", "おんな"]),
        ("cp1251", "рост", ["муж", "жен"]),
        ("utf-16-le", "x", "ab"),
    ],
)
def test_a_few_foreign_words_are_read_right_or_need_encoding(encoding, name, labels):
    text = "\n".join([f"{name},y", *(f"{k}.5,{labels[k % 2]}" for k in range(60))])
    file = io.BytesIO(text.encode(encoding))
    try:
        table = load_table(file)
    except ValueError as refusal:
        assert "encoding='gbk'" in str(refusal)
        table = load_table(file, encoding=encoding)
    assert table.feature_names == [name] and table.y[:2].tolist() == list(labels)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "年龄 合格 不合格"),
        ("big5", "體重 台北 高雄"),
        ("shift_jis", "都道府県の名前 東京都 神奈川県"),
        ("cp949", "몸무게 서울 부산"),
        ("cp1251", "рост Москва Казань"),
        ("cp1250", "płeć mężczyzna kobieta"),
        ("cp1252", "Größe männlich weiblich"),
    ],
)
def test_encodings_are_told_from_ordinary_words(encoding, words):
    name, *labels = words.split()
    table = load(f"{name},y\n" + "".join(f"{k % 7},{labels[k % 2]}\n" for k in range(40)), encoding)
    assert table.feature_names == [name] and table.y[:2].tolist() == labels


@pytest.mark.parametrize("plain_rows", [0, 30_000])
@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("gbk", ["是", "否"]),
        ("gbk", ["好瓜", "坏瓜"]),
        ("cp949", ["남", "여"]),
        ("cp1252", ["männlich", "weiblich"]),
        ("cp1252", ["café", "thé"]),
        ("utf-8", ["是", "否"]),
    ],
)
def test_two_words_among_many_digits_show_their_encoding(encoding, labels, plain_rows):
    rows = [f"{k}.25,{labels[k % 2] if k >= plain_rows else 'x'}" for k in range(plain_rows + 300)]
    assert load("\n".join(["v,y", *rows]), encoding).y[-2:].tolist() == labels


def test_nuls_at_the_end_are_padding_and_elsewhere_need_encoding():
    assert load(CLEAN + "\0" * 99).y.tolist() == CLEAN_Y
    padded = io.BytesIO(CLEAN.replace("9,cat", "9,cat\0\0").encode() + b"\0" * 9)
    assert load_table(padded, encoding="utf-8").y.tolist() == CLEAN_Y
    with pytest.raises(ValueError, match="another encoding="):
        load_table(padded, encoding="klingon")


def test_no_break_spaces_part_cells_as_spaces_do():
    assert load(SPACES.replace("   ", "\xa0")).columns == ["size", "mass", "kind"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+1 3:1 7:0.5\n-1 2:1\n", "libsvm"),
        ("% pets\n@RELATION pets\n@ATTRIBUTE size REAL\n@DATA\n1,a\n", "ARFF"),
        (SIZES + "#13,4\n" + "low,3,yes\n", "Line 6 has 2 cells"),
        (SIZES + "#13,4\n", "Line 6 has 2 cells"),
        ('who,n,y\nAl,1,a\n"Bo, Jr",b\nCy,2,a\n', "Line 3 has 2 cells"),
        (SIZES + '5",7",9,no\n' + "low,3,yes\n", "Line 6 has 4 cells"),
        (SIZES + 'a "b,c",9,no\n' + "low,3,yes\n", "Line 6 has 4 cells"),
        (SIZES + 'low",",3\n' + "low,3,yes\n", "Line 6 has 2 cells|quotation mark"),
        ("size,kind\n1,5,cat\n2,5,dog\n1,7,cat\n", "Line 1 is a cell short"),
        (SIZES + "x" * 200_000, "line of the file is too long"),
    ],
)
def test_other_formats_and_short_rows_are_refused(text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


def test_another_format_is_named_however_long_its_lines():
    wide = "".join(f" {k}:0.5" for k in range(1000, 2500))
    for pad in range(9):  # wherever a cut by length might fall
        with pytest.raises(ValueError, match="libsvm"):
            load(f"1{'0' * pad}{wide}{wide}\n" * 3)
    with pytest.raises(ValueError, match="ARFF"):
        load(f"% {'about the data ' * 10}\n" * 200 + "@ATTRIBUTE size REAL\n@DATA\n1\n")


def test_one_long_label_does_not_widen_every_row():
    table = load("x,y\n" + "1,a\n2,b\n" * 500 + "3," + "long " * 400)
    assert table.y.nbytes < 10_000 and table.y[-1].startswith("long long")


def test_a_workbook_with_no_default_style_gives_no_warning(recwarn):
    plain, bare = (
        zipfile.ZipFile(workbook(Data=[r.split(",") for r in CLEAN.split()])),
        io.BytesIO(),
    )
    with zipfile.ZipFile(bare, "w") as archive:
        for name in plain.namelist():
            archive.writestr(name, re.sub(rb"<cellStyles.*</cellStyles>", b"", plain.read(name)))
    assert load_table(bare).y.tolist() == CLEAN_Y and not recwarn


@pytest.mark.parametrize(
    ("targets", "continuous"),
    [
        (np.random.default_rng(0).integers(12, 101, 2000), True),
        (np.random.default_rng(0).integers(55, 86, 2000), True),
        (np.random.default_rng(0).normal(11, 4, 2000).clip(0, 20).astype(int), False),
        (np.arange(420) % 21 / 2, False),
        (np.arange(420) % 41 / 2, True),
        (np.arange(400) % 20, False),
        (np.random.default_rng(0).integers(1, 27, 2000), False),
        (np.arange(400) % 40, False),
    ],
)
def test_the_target_is_a_quantity_just_when_adaboost_would_refuse_it(targets, continuous):
    table = load("x,y\n" + "".join(f"{k % 7},{y}\n" for k, y in enumerate(targets)))
    assert table.continuous == continuous and noted(table, "quantity", "adaboost_r2")
    assert table.y.tolist() == targets.tolist()
    with pytest.raises(ValueError, match="continuous") if continuous else nullcontext():
        adaboost(table.X, table.y, rounds=1)


@pytest.mark.parametrize("count", [6, 9000])
@pytest.mark.parametrize("odd", ["NA", "", "-", " 7 ", "1e2", "1_0", "inf", "True", '7"', "0x1F"])
def test_short_and_long_columns_read_a_cell_alike(odd, count):
    text = "v,y\n" + "".join(f"{k}.5,{k % 2}\n" for k in range(count)) + f"{odd},1\n"
    values = {"NA": nan, "": nan, "-": nan, " 7 ": 7, "1e2": 100}
    if odd in values:
        assert_array_equal(load(text).X[-2:, 0], [count - 0.5, values[odd]])
    else:
        with pytest.raises(ValueError, match=f"Line {count + 2} has"):
            load(text)


def test_rows_for_a_class_list_are_text_and_nothing_is_decided():
    file = io.BytesIO('Class 3\n\n"Smith,\nJo";01001\n# Li Na ; 2\n'.encode("utf-16"))
    rows = Rows(file, None, [], ";,")
    assert rows.lines == [1, 3, 5]
    assert [*map(rows.cells, rows.lines)] == [["Class 3"], ["Smith, Jo", "01001"], ["# Li Na", "2"]]
