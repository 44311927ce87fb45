import io
import json

import lessons
import openpyxl
import pytest
from sklearn.datasets import load_breast_cancer

from adaboost_course.tables.table_picker import TablePicker
from adaboost_lesson import adaboost, choose_table, language

ROWS = "1.5,cat,x\n2.5,dog,y\n0.5,cat,y\n3.5,dog,x\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_named_by_path_is_read_again_after_each_edit(tmp_path):
    path, picker = tmp_path / "pets.csv", TablePicker()
    path.write_text("")
    picker.path.value = f'"{path}"'
    with pytest.raises(ValueError, match="empty"):
        _ = picker.table

    path.write_text(f"size,kind,side\n{ROWS}")
    assert picker.table.target_name == "side"
    picker.target.value = "kind"
    path.write_text(f"size,kind,side\n{ROWS}{ROWS}")
    assert picker.table.y.tolist() == ["cat", "dog"] * 4

    path.write_text(f"size,species,side\n{ROWS}")
    for _ in range(2):
        with pytest.raises(ValueError, match="no column 'kind'"):
            _ = picker.table
    picker.target.value = "species"
    assert picker.table.target_name == "species"

    picker.example.click()
    assert picker.table.target_name == "diagnosis"


def as_bytes(text):
    return text.encode() if isinstance(text, str) else text


def upload(chooser, name, text):
    chooser._uploaded(None, {"name": name}, [] if text is None else [as_bytes(text)])


def test_an_upload_and_its_choices_outlive_the_kernel():
    picker = TablePicker()
    upload(picker, "pets.csv", "size;kind;side\n1.500;cat;x\n850;dog;y\n2.400;cat;y\n")
    assert "decimal=" in picker.report.value and "<td>850</td>" in picker.report.value
    picker.decimal.value = ","
    picker.target.value = "kind"
    picker.features.value = ["size"]
    table = TablePicker().table
    assert table.X.tolist() == [[1500], [850], [2400]] and table.target_name == "kind"
    picker.example.click()
    assert TablePicker().table.target_name == "diagnosis"


def test_a_second_upload_of_one_name_overwrites_nothing(tmp_path):
    picker = TablePicker()
    for rows in ROWS, ROWS * 2, ROWS * 2:
        upload(picker, "pets.csv", f"size,kind,side\n{rows}")
    assert sorted(path.name for path in tmp_path.glob("uploads/p*")) == ["pets (2).csv", "pets.csv"]
    assert len(picker.table.y) == 8


def run_lesson(namespace):
    return [cell for cell, _ in lessons.run(lessons.numbered(11), namespace=namespace)]


def test_the_lesson_leaves_no_file_and_shows_no_other_tables_results(tmp_path, capsys):
    cells = run_lesson(namespace := {})
    assert not list(tmp_path.iterdir())
    sources = [cell.source for cell in cells if "check(" not in cell.source]
    below = sources[next(k for k, text in enumerate(sources) if "picker.table" in text) :]
    for name, text in ("bad.csv", "x\n1\n"), ("huge.csv", None):
        upload(namespace["picker"], name, text)
        capsys.readouterr()
        for source in below:
            with pytest.raises(ValueError, match=name):
                lessons.run_cell(source, namespace)
        assert not capsys.readouterr().out
        with pytest.raises(ValueError, match=name):
            _ = TablePicker().table

    upload(namespace["picker"], "pets.csv", f"size,kind,side\n{ROWS * 5}")
    lessons.run_cell(below[0], namespace)
    for source in reversed(below[2:]):
        with pytest.raises(ValueError, match="has changed"):
            lessons.run_cell(source, namespace)


@pytest.mark.parametrize("rare", [1, 2, 3])
def test_a_rare_class_is_always_trained_on(rare, capsys):
    rows = [f"{k * 37 % 100},{'rare' if k < rare else 'usual'}" for k in range(100)]
    upload(choose_table(), "rare.csv", "\n".join(["x,y", *rows]))
    run_lesson(namespace := {})
    assert "rare" in namespace["y_train"] and "Table: rare.csv" in capsys.readouterr().out
    parts = [namespace[name].tolist() for name in ("train", "valid", "test")]
    assert sorted(sum(parts, [])) == list(range(100))


def test_predictions_are_shown_and_saved_as_plain_text(tmp_path):
    picker = TablePicker()
    upload(picker, "pets.csv", "size,kind\n1,=cat\n2,=cat\n8,<b>dog\n9,<b>dog\n")
    predictor = picker.predict_new_rows(adaboost(picker.table.X, picker.table.y), picker.table)
    upload(predictor, "new.csv", "@who,size\n+Al,-1.50\n猫,9\n")
    assert "<td>3</td><td>猫</td><td>&lt;b&gt;dog</td>" in predictor.report.value
    saved = (tmp_path / "new_predictions.csv").read_text(encoding="utf-8-sig").splitlines()
    assert saved == ["'@who,size,predicted kind", "'+Al,-1.50,'=cat", "猫,9,<b>dog"]

    picker.example.click()
    upload(predictor, "newer.csv", "size\n1\n")
    assert "has changed" in predictor.report.value and "cat" not in predictor.report.value


def predictor_for(text):
    picker = TablePicker()
    upload(picker, "first.csv", text)
    return picker.predict_new_rows(adaboost(picker.table.X, picker.table.y), picker.table)


@pytest.mark.parametrize(
    ("name", "encoding", "text", "saved"),
    [
        ("a.csv", "cp1252", "id;size\n01001;1,5\nCafé;9\n", "01001;1,5;+\nCafé;9;-"),
        ("a.tsv", "utf-16", "id\tsize\n=1+1\t-1.5\n", "'=1+1\t-1.5\t+"),
        ("a.txt", "utf-8-sig", "id size\n-1+SUM(A:A) 9\n", "'-1+SUM(A:A) 9 -"),
    ],
)
def test_predictions_are_saved_in_the_files_own_form(name, encoding, text, saved, tmp_path):
    (tmp_path / name).write_text(text, encoding=encoding)
    predictor_for("size,kind\n1,+\n2,+\n8,-\n9,-\n").choose(name, encoding=encoding)
    lines = (tmp_path / name.replace(".", "_predictions.")).read_text(encoding).splitlines()
    assert lines[1:] == saved.split("\n")


def test_a_workbook_gets_its_predictions_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ["New pets"], ["id", "size"], ["01001", 1.125], [], ["=A1", 9]:
        book.active.append(row)
    book.active["A5"].data_type = "s"
    book.save(file := io.BytesIO())
    predictor = predictor_for("size,kind\n1,+\n2,+\n8,=dog\n9,=dog\n")
    upload(predictor, "new.xlsx", file.getvalue())
    assert "<td>3</td><td>01001</td><td>+</td>" in predictor.report.value
    saved = openpyxl.load_workbook(tmp_path / "new_predictions.xlsx").active
    assert list(saved.values)[1:3] == [("id", "size", "predicted kind"), ("01001", 1.125, "+")]
    assert [(cell.value, cell.data_type) for cell in saved[5][::2]] == [("=A1", "s"), ("=dog", "s")]


def test_the_box_refuses_once_the_model_is_fitted_again(tmp_path):
    upload(picker := TablePicker(), "pets.csv", "size,kind\n1,cat\n2,cat\n8,dog\n9,dog\n")
    notebook = {"picker": picker, "table": picker.table, "adaboost": adaboost}
    fit = "model = adaboost(table.X, table.y)"
    offer = "box = picker.predict_new_rows(model, table)"
    exec(f"{fit}; _ = model; {offer}; _ = None; {fit}", notebook)
    upload(notebook["box"], "new.csv", "size\n1\n")
    assert "fitted again" in repr(notebook["box"]) and not list(tmp_path.glob("*.csv"))
    exec(f"_ = model; {offer}; _ = None", notebook)
    upload(notebook["box"], "new.csv", "size\n1\n")
    assert "saved in new_predictions.csv" in repr(notebook["box"])


def test_enter_on_the_same_path_reads_it_again_and_keeps_the_choices(tmp_path):
    picker, path = TablePicker(), tmp_path / "pets.csv"
    path.write_text(f"size,kind,side\n{ROWS}")
    picker.choose("pets.csv", target="kind")
    path.write_text(f"size,kind,side\n{ROWS}{ROWS}")
    picker.path._handle_custom_msg({"event": "submit"}, [])
    assert "8 rows" in repr(picker) and "“kind”" in repr(picker)


def test_unticking_a_refused_feature_does_not_bring_in_the_id():
    rows = "".join(f"{k},{k % 3},{'?!' if k == 2 else k * k},{k % 2}\n" for k in range(9))
    upload(picker := TablePicker(), "pets.csv", f"id,size,mass,y\n{rows}")
    assert "Line 4" in repr(picker) and picker.features.value == ["size", "mass"]
    picker.features.value = ["size"]
    assert picker.table.feature_names == ["size"]
    assert picker.features.options == ["id", "size", "mass"]


def test_an_unclear_encoding_is_shown_as_each_would_read_it():
    text = "x,y\n" + "".join(f"{k}.5,{['Łódź', 'Lublin'][k % 2]}\n" for k in range(60))
    upload(picker := TablePicker(), "pets.csv", text.encode("cp1250"))
    assert "unclear" in repr(picker) and "<td>cp1250</td><td>Łódź</td>" in picker.report.value
    picker.encoding.value = "cp1250"
    assert TablePicker().table.y[:2].tolist() == ["Łódź", "Lublin"]


def test_a_saved_choice_keeps_its_format(tmp_path):
    saved = {"path": "uploads/pets.csv", "target": "kind", "features": ["size"]}
    saved |= {"header": True, "decimal": None, "encoding": "shift_jis"}
    (tmp_path / "uploads").mkdir()
    (tmp_path / "uploads/pets.csv").write_text(f"size,kind,side\n{ROWS}")
    (record := tmp_path / "uploads/.choices.json").write_text(json.dumps(saved))
    table = TablePicker().table
    assert (table.feature_names, table.target_name) == (["size"], "kind")
    assert json.loads(record.read_text()) == saved


def test_the_example_has_its_usual_names_in_the_current_language(monkeypatch):
    cancer, table = load_breast_cancer(), TablePicker().table
    assert table.feature_names == cancer.feature_names.tolist()
    assert table.y.tolist() == cancer.target_names[cancer.target].tolist()
    chinese = {"radius": "半径", "mean {measure}": "平均{measure}", "malignant": "恶性"}
    monkeypatch.setattr(language.catalogue, "gettext", lambda text: chinese.get(text, text))
    table = TablePicker().table
    assert (table.feature_names[0], table.y[0]) == ("平均半径", "恶性")
