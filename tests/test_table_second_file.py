"""New rows reach a model in the columns that it was trained on, or are refused."""

import copy
import io
import pickle

import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from adaboost_lesson import adaboost, load_table

FIRST = "id,hue,size,ripe\n" + "".join(
    f"{k},{hue},{k % 4}.5,{'yes' if hue == 'red' else 'no'}\n"
    for k, hue in enumerate(["blue", "green", "red"] * 4)
)
NAMELESS = "1,5,0\n4,7,1\n3,6,0\n"


def file(text):
    return io.BytesIO(text.encode())


@pytest.fixture
def table():
    return load_table(file(FIRST))


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("id,hue,size,ripe\n1,red,2,yes.\n2,tan,,No\n3,Green,7,maybe\n", ["yes", "no", "maybe"]),
        ("Size;extra;HUE\n2,0;a;red\n;b;tan\n7;c;green\n", None),
        ("ripe,size,hue\n,2,red\n?,,tan\n,7,green\n", None),
        ("hue,size,ripe\nred,2,yes\ntan,,\ngreen,7,no\n", ["yes", None, "no"]),
    ],
)
def test_columns_categories_and_labels_are_those_of_the_first_file(table, text, y):
    other = table.read(file(text))
    assert other.feature_names == ["hue = blue", "hue = green", "hue = red", "size"]
    assert_array_equal(other.X, [[0, 0, 1, 2], [0, 0, 0, nan], [0, 1, 0, 7]])
    assert (None if other.y is None else other.y.tolist()) == y
    assert any("tan" in note for note in other.notes)
    assert adaboost(table.X, table.y).predict(other.X).tolist() == ["yes", "no", "no"]


@pytest.mark.parametrize(
    ("first", "second", "X"),
    [
        ("v,y\n0,a\n3+,b\n0,a\n3+,b\n", "v\n0\n", [[1, 0]]),
        ("v,y\nEU,a\nNA,b\nEU,a\nNA,b\n", "v\nNA\n", [[0, 1]]),
        ("v,y\nbig cat,a\nold dog,b\nold dog,b\n", "v\nold dog\nbig cat\n", [[0, 1], [1, 0]]),
        ("v;y\n1,5;a\n2,5;b\n", "v,y\n1.125,\n", [[1.125]]),
        ("v;y\n1,5;a\n2,5;b\n", "v\n1.125\n", [[1.125]]),
        ("v,y\n" + "0,a\n1,b\n2,a\n3+,b\n" * 2, "v,y\n1.0,\n", [[0, 1, 0, 0]]),
        ("v;y\n1,5;a\n2,5;b\n", "v\n1,5\n7,25\n", [[1.5], [7.25]]),
        ("v,y\n1,a\n2,b\n", "v,y\n,a\n", [[nan]]),
        ("1,5,a\n2,7,b\n3,6,a\n", "4,8\n", [[4, 8]]),
        ("v,y\n" + "1.10,a\n1.1,b\nx,a\n" * 2, "v,y\n1.10,\n", [[0, 1, 0]]),
        (NAMELESS, "4,8,\n", [[4, 8]]),
        (NAMELESS, "4,NA,1\n", [[4, nan]]),
    ],
)
def test_the_first_file_settles_what_a_few_rows_cannot(first, second, X):
    assert_array_equal(load_table(file(first)).read(file(second)).X, X)


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (FIRST, "hue,ripe\nred,yes\n", "lacks these columns: 'size'"),
        (FIRST, "hue,size\nred,big\n", "Line 2 has 'big'"),
        ("a,A,y\n1,2,p\n3,4,q\n", "A,y\n5,p\n", "lacks these columns: 'a'"),
        ("v,y\n1 kg,a\n2 kg,b\n", "v,y\n300 g,a\n", "Line 2 has '300 g'"),
        ("v,y\n10%,a\n20%,b\n", "v,y\n0.15,a\n", "Line 2 has '0.15'"),
        ("v;y\n1,5;a\n2,5;b\n", "v;y\n1.125;a\n", "1.125 or 1125.*decimal="),
        ("u,v,y\n1,2,a\n3,4,b\n", "u,v\n1,5,7\n8,5,2\n", "a cell short"),
        ("1,5,a\n2,7,b\n3,6,a\n", "4,8,1,a\n", "must have 3 columns"),
        *[(NAMELESS, row, "Write NA in one that is empty") for row in ("4,,1", ",8,1", "4,,")],
    ],
)
def test_a_file_that_does_not_fit_is_refused(first, second, message):
    with pytest.raises(ValueError, match=message):
        load_table(file(first)).read(file(second))


def test_a_last_person_called_max_gets_a_row():
    table = load_table(file("who,height,y\nAl,170,0\nBo,160,1\nCy,180,0\nDi,150,1\n"))
    assert table.read(file("who,height\nEd,175\nFlo,150\nMax,175\n")).lines.tolist() == [2, 3, 4]


def test_files_loaded_apart_are_never_misaligned(table):
    other = load_table(file(FIRST.replace("blue", "tan")))
    run = adaboost(table.X[:9], table.y[:9])
    with pytest.raises(ValueError, match="hue = blue"):
        run.predict(other.X[:3])
    swapped = load_table(file(FIRST), features=["size", "hue"])
    assert run.predict(swapped.X).tolist() == table.y.tolist()


def test_names_follow_rows_and_copies_but_no_change_of_columns(table):
    X = table.X
    same = [X[2:], X[[0, 3]], X[table.y == "no", :], X.copy(), copy.deepcopy(X), copy.copy(X)]
    for part in [*same, pickle.loads(pickle.dumps(X)), X.astype("float32")]:
        assert list(part.columns) == table.feature_names
    for part in [X[:, ::-1], X[:, [1, 0, 2, 3]], X[..., :2], X.T, X[0], X @ np.eye(4)]:
        assert not getattr(part, "columns", ())
    assert isinstance(X.sum(), float)
